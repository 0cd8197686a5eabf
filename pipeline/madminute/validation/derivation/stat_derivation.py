"""Settling each weapon's figures, in the order in which they depend on each other."""

from collections.abc import Collection, Mapping
from functools import cache, partial

from msgspec.structs import replace

from madminute.findings import row_codes
from madminute.findings.problem import Problem
from madminute.rules import stats
from madminute.rules.equipment import find_accessories
from madminute.rules.mad_minute import derive_mad_minute
from madminute.rules.mechanics import Mechanics
from madminute.rules.rate_of_fire import build_mechanism
from madminute.rules.rulebook import Rules
from madminute.rules.stat_value import unwrap_stat
from madminute.rules.weapon import Weapon
from madminute.validation.derivation.adjustments import adjust_weapon
from madminute.validation.derivation.rate_reconciliation import reconcile_rate
from madminute.validation.derivation.reconciliation import EnteredStat, ReconciledStat, reconcile_stat
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.stats import Penetration, Rate
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.weapons import WEAPONS, WeaponEntry

# The cells that each figure is worked out from. An error in one puts the figure in doubt.
_MECHANISM = ("type", "act", "fires_as", "features", "cal", "rpm")
STAT_DEPENDENCIES = {
    "pen": ("cal", "adjust"),
    "dc": ("cal", "adjust"),
    "acc": ("base_acc", "features"),
    "av": ("produced",),
    "rof": _MECHANISM,
    "mad_minute": (*_MECHANISM, "pen", "dc", "rof", "cap", "feed", "loader", "clip", "crew", "reload_actions", "burst"),
    "adjust": ("cal", "pen", "dc"),
}
# An error in one of these may be why no ROF could be derived. One that was derived in spite of it is sound.
ROF_OPTIONAL_DEPENDENCIES = ("pen", "dc", "cap")
_UNSETTLED = ReconciledStat(None)


class WeaponDeriver:
    """Each step is cached, since a book has far fewer distinct guns than rows."""

    def __init__(self, rules: Rules, absent_loaders: tuple[str, ...] = ()) -> None:
        self._absent_loaders = absent_loaders
        self._cached_accessories = cache(partial(find_accessories, rules))
        self._cached_calibre_stat = cache(partial(_reconcile_calibre_stat, rules))
        self._cached_accuracy = cache(partial(_reconcile_accuracy, rules))
        self._cached_availability = cache(partial(_reconcile_availability, rules))
        self._cached_rate = cache(partial(reconcile_rate, rules))
        self._cached_mad_minute = cache(partial(_reconcile_mad_minute, rules))

    def derive(self, entry: WeaponEntry) -> tuple[Weapon, dict[str, Problem]]:
        """Return the weapon, and its problems by column key, in dependency order."""
        reasons = _map_override_reasons(entry)
        mechanism = build_mechanism(entry)
        pen = self._cached_calibre_stat("pen", entry.pen, entry.cal, reasons.get("pen"))
        dc = self._cached_calibre_stat("dc", entry.dc, entry.cal, reasons.get("dc"))
        acc = self._cached_accuracy(entry.acc, entry.base_acc, mechanism.features, reasons.get("acc"))
        av = self._cached_availability(entry.av, entry.produced, reasons.get("av"))
        rof = self._cached_rate(entry.rof, mechanism, entry.rpm, reasons.get("rof"))
        mechanics = _build_mechanics(entry, mechanism.fires_as, unwrap_stat(rof.stat), self._absent_loaders)
        # A blank Mad Minute takes longer to work out than all the rest, so it waits until it is wanted.
        minute = _UNSETTLED
        if entry.mad_minute or "mad_minute" in reasons:
            minute = self._cached_mad_minute(entry.mad_minute, mechanics, reasons.get("mad_minute"))
        minute_stat = minute.stat if entry.mad_minute else None
        fitted = self._cached_accessories(entry.fitted) if entry.fitted else ()
        weapon = Weapon(entry, mechanics, pen.stat, dc.stat, rof.stat, acc.stat, av.stat, minute_stat, fitted)
        problems = {}
        if entry.adjust:
            weapon, adjust_problem = adjust_weapon(weapon)
            # An entered value beside an adjustment is one error, whether or not it also contradicts the calibre.
            if adjust_problem:
                problems["adjust"] = adjust_problem
        for key, stat in (("pen", pen), ("dc", dc), ("acc", acc), ("av", av), ("rof", rof), ("mad_minute", minute)):
            if stat.problem:
                problems[key] = stat.problem
        return weapon, problems


def _map_override_reasons(entry: WeaponEntry) -> dict[str, str]:
    """The row's overrides, by the figure's key."""
    if entry.override is None:
        return {}
    return {WEAPONS.columns_by_spelling[normalize_key(header)].key: reason for header, reason in entry.override}


def _build_mechanics(
    entry: WeaponEntry, fires_as: str | None, rof: Rate | None, absent_loaders: tuple[str, ...]
) -> Mechanics:
    return Mechanics(
        type=entry.type,
        act=entry.act,
        fires_as=fires_as,
        feed="muzzle" if entry.type == "MZL" else entry.feed,
        loader=entry.loader,
        clip=entry.clip,
        crew=entry.crew,
        burst=entry.burst,
        slam_fire="slam-fire" in (entry.features or ()),
        cap=entry.cap,
        rof=rof,
        reload_time=entry.reload_actions,
        recoilless="recoilless" in (entry.features or ()),
        burst_only="burst-only" in (entry.features or ()),
        absent_loaders=absent_loaders,
    )


def _reconcile_calibre_stat(
    rules: Rules, key: str, typed: Penetration | Number | None, calibre: str | None, reason: str | None
) -> ReconciledStat:
    derived = stats.derive_calibre_stat(rules, rules.calibres.get(calibre or ""), key)
    is_near = False
    # A figure is never near `by shot`.
    if derived and isinstance(typed, Number) and isinstance(derived.value, Number):
        gap = rules.numbers.assumed_gap
        is_near = derived.value - gap <= typed <= derived.value + gap
    return reconcile_stat(EnteredStat(key, typed, reason), derived, is_near=is_near)


def _reconcile_accuracy(
    rules: Rules, typed: int | None, base: int | None, features: tuple[str, ...], reason: str | None
) -> ReconciledStat:
    return reconcile_stat(EnteredStat("acc", typed, reason), stats.derive_accuracy(rules, base, features))


def _reconcile_availability(
    rules: Rules, typed: str | None, produced: int | None, reason: str | None
) -> ReconciledStat:
    return reconcile_stat(EnteredStat("av", typed, reason), stats.derive_availability(rules, produced))


def _reconcile_mad_minute(
    rules: Rules, typed: tuple[int, ...] | None, mechanics: Mechanics, reason: str | None
) -> ReconciledStat:
    if mechanics.effective_feed == mechanics.feed == "clip" and not mechanics.clip:
        # The missing Clip has its own error, and without it the gun cannot be reloaded.
        mechanics = replace(mechanics, feed=None)
    return reconcile_stat(EnteredStat("mad_minute", typed, reason), derive_mad_minute(rules, mechanics))


def filter_independent_problems(
    problems: Mapping[str, Problem], invalid_keys: Collection[str], accepted_implausible_keys: Collection[str]
) -> list[tuple[str, Problem]]:
    """The problems that do not merely follow from an error elsewhere in the row, each after its column's key.

    `broken` names the cells in error, and `accepted` those whose override is needed for an unlikely figure.
    """
    in_error, independent = set(invalid_keys), []
    for key, problem in problems.items():
        if not in_error.isdisjoint((key, "override", *STAT_DEPENDENCIES[key])):
            continue
        if problem.code == row_codes.UNUSED_OVERRIDE.code:
            may_be_needed = key == "rof" and not in_error.isdisjoint(ROF_OPTIONAL_DEPENDENCIES)
            if key not in accepted_implausible_keys and not may_be_needed:
                independent.append(("override", problem))
            continue
        independent.append((key, problem))
        if problem.severity == "error":
            in_error.add(key)
    return independent
