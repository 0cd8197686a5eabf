"""Settling ROF. Each of its halves, single-shot and automatic, may be derived, assumed or unknown."""

from functools import lru_cache
from typing import NamedTuple, TypeVar

from madminute.findings import row_codes
from madminute.rules.rate_of_fire import Mechanism, apply_calibre_stats, derive_automatic_rate, derive_single_rate
from madminute.rules.rulebook import Rules
from madminute.rules.stat_value import Origin, StatValue
from madminute.validation.derivation.reconciliation import (
    ENTERED_VALUE_PRECEDENCE_NOTE,
    EnteredStat,
    ReconciledStat,
    reconcile_stat,
    resolve_agreement,
    resolve_conflict,
)
from madminute_schemas.notation.numbers import Number, format_slashed_fraction
from madminute_schemas.notation.stats import Rate, format_rate

# Fractions are slow, and each half has far fewer distinct cases than the two have together.
_derive_automatic_rate_cached = lru_cache(maxsize=1024)(derive_automatic_rate)


@lru_cache(maxsize=1024)
def _derive_single_rate_cached(rules: Rules, mechanism: Mechanism) -> StatValue | None:
    return derive_single_rate(rules, apply_calibre_stats(rules, mechanism))


class DerivedRates(NamedTuple):
    """Which halves a weapon has, and what the rules give for those."""

    has_single: bool
    has_auto: bool
    single: StatValue | None
    auto: StatValue | None

    @property
    def derivation(self) -> tuple[str, ...]:
        return tuple(line for half in (self.single, self.auto) if half for line in half.derivation)


def reconcile_rate(
    rules: Rules, entered_rate: Rate | None, mechanism: Mechanism, rpm: int | None, override_reason: str | None
) -> ReconciledStat:
    """`reason` is from the row's Override."""
    is_automatic = mechanism.has_automatic_rate
    typed = entered_rate.resolve_ambiguity(is_automatic=is_automatic) if entered_rate else None
    is_lone_figure = typed is not None and typed.single is None
    is_auto_only = is_automatic and (mechanism.is_auto_only or is_lone_figure)
    halves = DerivedRates(
        has_single=not is_auto_only,
        has_auto=is_automatic,
        single=None if is_auto_only else _derive_single_rate_cached(rules, mechanism),
        auto=_derive_automatic_rate_cached(rules, rpm) if is_automatic else None,
    )
    claim = EnteredStat("rof", typed, override_reason)
    if typed is None:
        return reconcile_stat(claim, _combine_rates(halves))
    return _check_entered_rate(rules, claim, typed, halves)


def _combine_rates(halves: DerivedRates) -> StatValue | None:
    """The derived ROF, if the rules give every half that the weapon has."""
    single, auto = halves.single, halves.auto
    if (halves.has_single and not single) or (halves.has_auto and not auto):
        return None
    origin: Origin = "assumed" if single and single.origin == "assumed" else "table"
    rate = Rate(single.value if single else None, auto.value if auto else None)
    return StatValue(rate, origin, halves.derivation)


def _check_entered_rate(rules: Rules, claim: EnteredStat, typed: Rate, halves: DerivedRates) -> ReconciledStat:
    fastest_single, slowest_auto = rules.levels[-1], rules.numbers.automatic_step
    possible_single = typed.single if typed.single and typed.single <= fastest_single else None
    possible_auto = typed.auto if typed.auto and typed.auto >= slowest_auto else None
    expected = Rate(
        single=_choose_expected_rate(possible_single, halves.single) if halves.has_single else None,
        auto=_choose_expected_rate(possible_auto, halves.auto) if halves.has_auto else None,
    )
    working = halves.derivation
    if not halves.has_single and typed.single is not None:
        working += ("It fires only automatically, so it has one figure.",)

    if halves.has_auto and expected.auto is None:
        derived = f"an automatic ROF of at least {slowest_auto}"
    elif halves.has_single and expected.single is None:
        derived = f"a single-shot ROF of at most {format_slashed_fraction(fastest_single)}"
    elif expected != typed:
        derived = format_rate(expected)
    else:
        return _accept_entered_rate(rules, claim, typed, halves)
    return resolve_conflict(claim, row_codes.CONTRADICTS_RULES, derived, working)


RateT = TypeVar("RateT", bound=Number)


def _choose_expected_rate(typed: RateT | None, derived: StatValue | None) -> RateT | None:
    """The derived half, unless it is unknown or only assumed and there is a typed one to take its place."""
    if derived is None or (derived.origin == "assumed" and typed is not None):
        return typed
    value: RateT = derived.value
    return value


def _accept_entered_rate(rules: Rules, claim: EnteredStat, typed: Rate, halves: DerivedRates) -> ReconciledStat:
    """Nothing in the rules forbids the typed ROF, though it may differ from an assumed one."""
    working = halves.derivation
    if halves.single and typed.single and halves.single.value != typed.single:
        assumed = halves.single.value
        if _count_levels_between(rules, typed.single, assumed) > rules.numbers.assumed_levels:
            return resolve_conflict(claim, row_codes.FAR_FROM_ASSUMED, format_rate(Rate(assumed, typed.auto)), working)
        working += (ENTERED_VALUE_PRECEDENCE_NOTE,)
    return resolve_agreement(
        claim, StatValue(typed, "typed", working), "the rules have nothing against the typed figure"
    )


def _count_levels_between(rules: Rules, one: Number, other: Number) -> int:
    """A rate that lies between two levels counts as a level of its own."""
    levels = sorted({*rules.levels, one, other})
    return abs(levels.index(one) - levels.index(other))
