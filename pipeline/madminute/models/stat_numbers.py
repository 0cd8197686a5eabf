"""A weapon's stats as numbers that can be ordered and subtracted."""

from madminute.models.records.stats import PriceRecord
from madminute.models.records.weapon import WeaponRecord
from madminute.rules.rule_numbers import RuleNumbers
from madminute_schemas.notation import vocabularies
from madminute_schemas.notation.prices import Price, add_prices

# The codes of each ordinal column, from worst to best.
ORDINAL_CODES = {
    "rel": list(vocabularies.RELIABILITY.labels),
    "con": list(reversed(vocabularies.CONCEALMENT.labels)),
    "av": list(vocabularies.AVAILABILITY.labels),
}
LOWER_IS_BETTER_KEYS = ("rng.minimum", "wt", "price")
_PENCE_PER_POUND = 240


def extract_stat_numbers(weapon: WeaponRecord, numbers: RuleNumbers, units: str) -> dict[str, float | None]:
    """Return each stat, or None if it is blank. Up to its first dot, a key is that of the stat's column.

    CAP and Mad Minute are the largest of their values. A missing half of ROF is 0. PEN `by shot` is None.
    """
    rng, cap, rof = weapon.rng, weapon.cap, weapon.rof
    ranks = {
        key: codes.index(code) if (code := weapon.get_value(key)) else None for key, codes in ORDINAL_CODES.items()
    }
    return {
        "acc": weapon.acc,
        "rel": ranks["rel"],
        "rm": weapon.rm,
        "rng": (rng.metres or (rng.km or 0) * numbers.kilometre or (rng.mi or 0) * numbers.mile) if rng else None,
        "rng.minimum": (weapon.minimum_range or 0) if rng else None,
        "pen": weapon.pen if isinstance(weapon.pen, int) else None,
        "dc": weapon.dc,
        "cap": max(cap.sizes) + cap.plus_one if cap else None,
        "rof.single": (rof.single or 0) if rof else None,
        "rof.auto": (rof.auto or 0) if rof else None,
        "mad_minute": max(weapon.mad_minute.shots) if weapon.mad_minute else None,
        "con": ranks["con"],
        "wt": (weapon.wt.lb if units == "imperial" else weapon.wt.kg) if weapon.wt else None,
        "av": ranks["av"],
        "price": normalize_price(weapon.price).amount if weapon.price else None,
    }


def normalize_price(price: PriceRecord) -> PriceRecord:
    """Return `price` in pence if it is in pounds, shillings or pence, and otherwise with a case-folded currency."""
    if unit_in_pounds := add_prices(Price(0, "£"), Price(1, price.currency)):
        return PriceRecord(round(price.amount * int(unit_in_pounds.amount * _PENCE_PER_POUND), 2), "d")
    return PriceRecord(price.amount, price.currency.casefold() if price.currency else None)
