"""Deriving PEN, DC, ACC and AV, and adjusting REL."""

from madminute.rules.rulebook import Rules
from madminute.rules.stat_value import StatValue
from madminute_schemas.notation.adjustments import Adjustment
from madminute_schemas.notation.numbers import format_signed, simplify_number
from madminute_schemas.notation.vocabularies import AVAILABILITY, RELIABILITY
from madminute_schemas.rule_tables import Calibre
from madminute_schemas.weapons import COLUMNS

STEADYING_FEATURES = ("compensator", "layout", "heavy")


def derive_calibre_stat(rules: Rules, calibre: Calibre | None, key: str) -> StatValue | None:
    """Return the column `key` (`pen` or `dc`) of `calibre`, or None if it is blank."""
    if calibre is None or (value := getattr(calibre, key)) is None:
        return None
    stat_text = f"{COLUMNS[key].header} {COLUMNS[key].notation.format_value(value)}"
    if rules.is_assumed(calibre, key):
        similar_calibre = calibre.like if rules.is_inherited(calibre, key) else "similar calibres"
        return StatValue(value, "assumed", (f"{calibre.name} is assumed to have {stat_text}, like {similar_calibre}.",))
    return StatValue(value, "table", (f"The calibre table gives {calibre.name} {stat_text}.",))


def apply_adjustment(stat: StatValue, adjustment: Adjustment) -> StatValue:
    """Return the derived, numeric `stat` plus `adjustment.change`."""
    value = simplify_number(stat.value + adjustment.change)
    value_text = COLUMNS[adjustment.key].notation.format_value(value)
    reason = f": {adjustment.reason.removesuffix('.')}" if adjustment.reason else ""
    step = f"Adjust changes that by {adjustment.format_change()}, to {value_text}{reason}."
    return StatValue(value, stat.origin, (*stat.derivation, step))


def derive_accuracy(rules: Rules, base_acc: int | None, features: tuple[str, ...]) -> StatValue | None:
    if base_acc is None:
        return None
    extra_features = [feature for feature in features if feature in STEADYING_FEATURES][1:]
    bonus, max_acc = rules.numbers.feature_acc, max(rules.numbers.highest_acc, base_acc)
    derivation = [f"Base ACC is {format_signed(base_acc)}."]
    derivation += [f"A further steadying feature ({feature}) adds {bonus}." for feature in extra_features]
    total = base_acc + bonus * len(extra_features)
    if total > max_acc:
        derivation.append(f"ACC stops at {format_signed(max_acc)}.")
    return StatValue(min(total, max_acc), "table", tuple(derivation))


def derive_availability(rules: Rules, produced: int | None) -> StatValue | None:
    if produced is None:
        return None
    uncommon, common, everywhere = (
        rules.numbers.uncommon_from,
        rules.numbers.common_from,
        rules.numbers.everywhere_above,
    )
    if produced < uncommon:
        code, span = "R", f"under {uncommon:,}"
    elif produced < common:
        code, span = "U", f"from {uncommon:,} to under {common:,}"
    elif produced <= everywhere:
        code, span = "C", f"from {common:,} to {everywhere:,}"
    else:
        code, span = "E", f"over {everywhere:,}"
    return StatValue(code, "table", (f"{produced:,} were made, and a run {span} is {AVAILABILITY.labels[code]}.",))


def adjust_reliability(code: str, levels: int) -> str:
    codes = list(RELIABILITY.labels)
    return codes[max(0, codes.index(code) + levels)]


def compute_rushed_pen(rules: Rules, pen: int) -> int:
    """Return `pen` after the penalty for rushed muzzle-loading."""
    return max(0, pen + rules.numbers.rushed_pen)
