"""Which entered stats a variant inherits from its base: those whose inputs are unchanged."""

from collections.abc import Collection
from typing import Any, NamedTuple

from madminute.rules.rate_of_fire import (
    RECOIL_TABLES,
    apply_calibre_stats,
    build_mechanism,
    derive_automatic_rate,
    derive_single_rate,
)
from madminute.rules.rulebook import Rules
from madminute.rules.stat_value import unwrap_stat
from madminute.rules.stats import STEADYING_FEATURES
from madminute_schemas.notation.adjustments import Adjustments
from madminute_schemas.notation.stats import Rate
from madminute_schemas.weapon_types import EQUIVALENT_FEEDS
from madminute_schemas.weapons import WeaponEntry

# The columns that the rules can derive.
DERIVABLE_KEYS = ("pen", "dc", "acc", "av", "reload_actions", "rof", "mad_minute")
_RELOAD_DEPENDENCIES = ("feed", "cap", "clip", "loader", "crew")


class InheritedStats(NamedTuple):
    # By column key.
    values: dict[str, Any]
    # The columns whose Override is inherited with the value.
    override_keys: set[str]
    # The inherited half of ROF, if the other half is derived again.
    rof_half: str | None
    # The columns whose inputs differ from the base's, so that the base can never supply them.
    independent_keys: set[str]
    adjustments: Adjustments


def compute_inherited_stats(
    rules: Rules, base: WeaponEntry, variant: WeaponEntry, blank_keys: Collection[str]
) -> InheritedStats:
    """Return the derivable stats that `variant` inherits from `base`.

    `variant` has inherited every other cell already. `blank_keys` are the columns that its row left blank.
    """
    is_unchanged = {
        "pen": base.cal == variant.cal,
        "dc": base.cal == variant.cal,
        "acc": _collect_accuracy_inputs(base) == _collect_accuracy_inputs(variant),
        "av": base.produced == variant.produced,
        "reload_actions": all(getattr(base, key) == getattr(variant, key) for key in _RELOAD_DEPENDENCIES),
    }
    # A stat that the variant adjusts takes neither the entered value nor the adjustment of `base`.
    adjusted_keys = {adjustment.key for adjustment in variant.adjust or ()}
    values = {
        key: getattr(base, key)
        for key in is_unchanged
        if key in blank_keys and is_unchanged[key] and key not in adjusted_keys
    }
    adjustments = tuple(adjustment for adjustment in base.adjust or () if adjustment.key in values)
    override_keys, rof_half = set(values), None
    variant = variant._replace(**values)
    if "rof" in blank_keys and base.rof:
        rate = _compute_inherited_rate(rules, base, base.rof, variant)
        values["rof"], rof_half = rate.value, rate.half
        variant = variant._replace(rof=rate.value)
        if rate.keeps_override:
            override_keys.add("rof")
    if (
        "mad_minute" in blank_keys
        and base.mad_minute
        and _collect_mad_minute_inputs(rules, base) == _collect_mad_minute_inputs(rules, variant)
    ):
        values["mad_minute"] = base.mad_minute
        override_keys.add("mad_minute")
    independent_keys = {key for key in is_unchanged if not is_unchanged[key]}
    if variant.rof is None and _collect_single_rate_inputs(rules, base) != _collect_single_rate_inputs(rules, variant):
        independent_keys.add("rof")
    return InheritedStats(values, override_keys, rof_half, independent_keys, adjustments)


class _InheritedRate(NamedTuple):
    value: Rate | None = None
    half: str | None = None
    keeps_override: bool = False


def _compute_inherited_rate(
    rules: Rules, base: WeaponEntry, entered_rate: Rate, variant: WeaponEntry
) -> _InheritedRate:
    """Inherit the single-shot and automatic halves of `entered_rate` independently."""
    base_rate = entered_rate.resolve_ambiguity(is_automatic=build_mechanism(base).has_automatic_rate)
    mechanism = apply_calibre_stats(rules, build_mechanism(variant))
    has_auto = mechanism.has_automatic_rate
    # An automatic weapon whose ROF is one number has no single shots.
    stays_auto_only = has_auto and base_rate.single is None and not build_mechanism(base).is_auto_only
    has_single = not (mechanism.is_auto_only or stays_auto_only)
    has_same_single_inputs = _collect_single_rate_inputs(rules, base) == _collect_single_rate_inputs(rules, variant)
    inherited = Rate(
        single=base_rate.single if has_single and has_same_single_inputs else None,
        auto=base_rate.auto if has_auto and base.rpm == variant.rpm else None,
    )
    if inherited.single is None and inherited.auto is None:
        return _InheritedRate()
    derived = Rate(
        single=unwrap_stat(derive_single_rate(rules, mechanism)) if has_single else None,
        auto=unwrap_stat(derive_automatic_rate(rules, variant.rpm)) if has_auto else None,
    )
    rate = Rate(inherited.single or derived.single, inherited.auto or derived.auto)
    if (has_single and rate.single is None) or (has_auto and rate.auto is None):
        return _InheritedRate()
    if rate == base_rate == inherited:
        return _InheritedRate(entered_rate, keeps_override=True)
    # The Override is needed only if the inherited half differs from the derived one.
    differs_from_rules = rate != Rate(derived.single or rate.single, derived.auto or rate.auto)
    return _InheritedRate(rate, "single-shot" if inherited.single else "automatic", keeps_override=differs_from_rules)


def _collect_accuracy_inputs(entry: WeaponEntry) -> object:
    if entry.base_acc is None:
        return None
    return entry.base_acc, set(entry.features or ()).intersection(STEADYING_FEATURES)


def _collect_single_rate_inputs(rules: Rules, entry: WeaponEntry) -> object:
    """Return the inputs that the ROF rule for `entry` reads. For example, a bolt action's ROF ignores calibre."""
    mechanism = apply_calibre_stats(rules, build_mechanism(entry))
    if mechanism.type in ("BOW", "XBW", "EW", "THR"):
        return mechanism.type
    if mechanism.act is None or mechanism.fires_as not in RECOIL_TABLES or mechanism.act in ("SA", "BA", "PA", "LA"):
        return mechanism.act
    if mechanism.act == "SS":
        return mechanism.act, mechanism.barrels, mechanism.fires_as == "shotgun"
    rate_features = set(mechanism.features).intersection((*STEADYING_FEATURES, "light"))
    return RECOIL_TABLES[mechanism.fires_as], entry.cal, mechanism.pen, mechanism.dc, rate_features


def _collect_mad_minute_inputs(rules: Rules, entry: WeaponEntry) -> object:
    feed = EQUIVALENT_FEEDS.get(entry.feed or "", entry.feed)
    entered_actions = entry.reload_actions.actions if entry.reload_actions else None
    reloading = (feed, entry.loader, entry.clip, entry.crew, entered_actions)
    firing = (
        entry.act,
        entry.rof,
        entry.rpm,
        build_mechanism(entry).is_auto_only,
        entry.burst if "burst-only" in (entry.features or ()) else None,
        _collect_single_rate_inputs(rules, entry),
    )
    return entry.type == "MZL", entry.cap, reloading, firing
