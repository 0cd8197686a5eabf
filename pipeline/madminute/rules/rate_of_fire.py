"""Single-shot and automatic ROF."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from madminute.rules.rulebook import Rules
from madminute.rules.stat_value import Origin, StatValue
from madminute.rules.stats import STEADYING_FEATURES, derive_calibre_stat
from madminute_schemas.notation.numbers import (
    Number,
    format_decimal,
    format_slashed_fraction,
    format_vulgar_fraction,
    round_to_multiple,
    simplify_number,
)
from madminute_schemas.notation.stats import BY_SHOT, Penetration
from madminute_schemas.notation.vocabularies import ACTIONS
from madminute_schemas.weapon_types import AUTOMATIC_ACTIONS, WEAPON_TYPES
from madminute_schemas.weapons import WeaponEntry

RECOIL_TABLES = {"handgun": "handgun", "smg": "handgun", "carbine": "rifle", "shotgun": "rifle", "rifle": "rifle"}


class Mechanism(Struct, frozen=True):
    """The inputs of single-shot ROF."""

    type: str
    act: str | None
    fires_as: str | None
    # Of a single-shot (SS) mechanism.
    barrels: int | None
    features: tuple[str, ...]
    calibre: str | None
    pen: Penetration | None
    dc: Number | None
    power_is_assumed: bool = False

    @property
    def is_auto_only(self) -> bool:
        return self.act == "GA" or "auto-only" in self.features

    @property
    def has_automatic_rate(self) -> bool:
        return self.act in AUTOMATIC_ACTIONS and "burst-only" not in self.features


def build_mechanism(entry: WeaponEntry) -> Mechanism:
    """Return the mechanism of `entry`, with its entered PEN and DC. `entry` may be unvalidated."""
    weapon_type = WEAPON_TYPES.get(entry.type)
    default_fires_as = weapon_type.fires_as if weapon_type else None
    return Mechanism(
        type=entry.type,
        act=entry.act,
        fires_as=entry.fires_as or default_fires_as,
        barrels=entry.cap.sizes[0] if entry.cap and entry.act == "SS" else None,
        features=entry.features or (),
        calibre=entry.cal,
        pen=entry.pen,
        dc=entry.dc,
    )


def apply_calibre_stats(rules: Rules, mechanism: Mechanism) -> Mechanism:
    """Return `mechanism` with its calibre's PEN and DC. Recoil depends on those even if the weapon overrides them."""
    calibre = rules.calibres.get(mechanism.calibre or "")
    pen, dc = derive_calibre_stat(rules, calibre, "pen"), derive_calibre_stat(rules, calibre, "dc")
    return replace(
        mechanism,
        pen=pen.value if pen else mechanism.pen,
        dc=dc.value if dc else mechanism.dc,
        power_is_assumed=any(stat.origin == "assumed" for stat in (pen, dc) if stat),
    )


def derive_single_rate(rules: Rules, mechanism: Mechanism) -> StatValue | None:
    """Return the single-shot ROF, or None if no rule applies or an input is missing."""
    numbers = rules.numbers
    if mechanism.type in ("BOW", "XBW"):
        weapon_noun, interval = ("bow", numbers.bow) if mechanism.type == "BOW" else ("crossbow", numbers.crossbow)
        derivation = f"A {weapon_noun} shoots once in {interval} Actions, loading included."
        return StatValue(simplify_number(Fraction(1, interval)), "table", (derivation,))
    if mechanism.type in ("EW", "THR") or mechanism.act is None or mechanism.fires_as not in (*RECOIL_TABLES, None):
        return None
    fixed_rates = {
        "SA": numbers.single_action_rof,
        "BA": numbers.bolt_action_rof,
        "PA": numbers.pump_action_rof,
        "LA": numbers.lever_action_rof,
    }
    if rate := fixed_rates.get(mechanism.act):
        origin: Origin = "assumed" if mechanism.act == "LA" else "table"
        verb = "is assumed to have" if origin == "assumed" else "has"
        return StatValue(rate, origin, (f"A {ACTIONS.labels[mechanism.act].lower()} gun {verb} ROF {rate}.",))
    if mechanism.act == "SS":
        return _derive_rate_from_barrels(rules, mechanism)
    if mechanism.fires_as is None:
        return None
    base_rate = _derive_rate_from_recoil(rules, mechanism, RECOIL_TABLES[mechanism.fires_as])
    return _adjust_rate_for_features(rules, base_rate, mechanism.features) if base_rate else None


def _derive_rate_from_barrels(rules: Rules, mechanism: Mechanism) -> StatValue | None:
    if mechanism.barrels is None:
        return None
    if mechanism.barrels == 1:
        rate = rules.numbers.single_barrel_rof
        return StatValue(rate, "table", (f"A gun with one barrel has ROF {rate}.",))
    rate = rules.numbers.multi_barrel_rof
    if mechanism.barrels == 2 and mechanism.fires_as == "shotgun":
        return StatValue(rate, "table", (f"A double-barrelled shotgun has ROF {rate}.",))
    return StatValue(
        rate, "assumed", (f"A gun with several barrels is assumed to have ROF {rate}, like a double shotgun.",)
    )


def _derive_rate_from_recoil(rules: Rules, mechanism: Mechanism, table: str) -> StatValue | None:
    is_handgun = table == "handgun"
    if calibre := rules.calibres.get(mechanism.calibre or ""):
        listed_rate = calibre.handgun_rof if is_handgun else calibre.rifle_rof
        if listed_rate and rules.is_inherited(calibre, f"{table}_rof"):
            derivation = (
                f"{calibre.name} is assumed to have ROF {format_slashed_fraction(listed_rate)}, like {calibre.like}."
            )
            return StatValue(listed_rate, "assumed", (derivation,))
        if listed_rate:
            derivation = f"The {table} recoil table lists {calibre.name} at ROF {format_slashed_fraction(listed_rate)}."
            return StatValue(listed_rate, "table", (derivation,))
    if mechanism.pen is None or mechanism.dc is None:
        return None
    score = mechanism.dc if mechanism.pen == BY_SHOT else max(int(mechanism.pen), mechanism.dc)
    row = next((row for row in rules.recoil if score <= row.score), rules.recoil[-1])
    rate = row.handgun_rof if is_handgun else row.rifle_rof
    assumed = (row.handgun_assumed if is_handgun else row.rifle_assumed) == "yes"
    measure = "DC" if mechanism.pen == BY_SHOT else "The higher of PEN and DC"
    basis = f"{measure} is {format_vulgar_fraction(score)}"
    if is_handgun and mechanism.pen == mechanism.dc == rules.numbers.even_recoil:
        rate, assumed = rules.numbers.even_recoil_rof, True
        basis = f"PEN and DC are both {mechanism.pen}, like the .380"
    verb = "is assumed to give" if assumed else "gives"
    derivation = f"{basis}, for which the {table} recoil table {verb} ROF {format_slashed_fraction(rate)}."
    return StatValue(rate, "assumed" if assumed or mechanism.power_is_assumed else "table", (derivation,))


def _adjust_rate_for_features(rules: Rules, base_rate: StatValue, features: tuple[str, ...]) -> StatValue:
    steadying = [feature for feature in features if feature in STEADYING_FEATURES]
    levels_up = rules.numbers.steadying_levels if steadying else 0
    levels_down = rules.numbers.light_levels if "light" in features else 0
    if not levels_up and not levels_down:
        return base_rate
    # Apply the net adjustment once, so that a feature cancels `light` at the highest and lowest levels too.
    levels = sorted({*rules.levels, base_rate.value})
    level = levels.index(base_rate.value) + levels_up - levels_down
    rate = levels[min(max(level, 0), len(levels) - 1)]
    adjustments = []
    if levels_up:
        adjustments.append(f"{levels_up} up for {' and '.join(steadying)}")
    if levels_down:
        adjustments.append(f"{levels_down} down for light")
    return StatValue(
        rate,
        base_rate.origin,
        (*base_rate.derivation, f"Levels: {', '.join(adjustments)}, giving {format_slashed_fraction(rate)}."),
    )


def derive_automatic_rate(rules: Rules, rpm: int | None) -> StatValue | None:
    if rpm is None:
        return None
    divisor, step = rules.numbers.rpm_divisor, rules.numbers.automatic_step
    quotient = Fraction(rpm, divisor)
    rate = max(int(round_to_multiple(quotient, step)), step)
    quotient_text = format_decimal(round_to_multiple(quotient, Fraction(1, 100)))
    rounding = f"to the nearest {step}" if 2 * quotient >= step else "raised to the lowest automatic ROF"
    return StatValue(rate, "table", (f"{rpm:,} RPM / {divisor} is {quotient_text}, which {rounding} is {rate}.",))
