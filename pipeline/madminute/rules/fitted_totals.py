"""Adjusting a variant's inherited WT and Price for the accessories and weapons that it adds or removes."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from madminute_schemas.equipment import Accessory
from madminute_schemas.notation.measures import Weight, format_weight, parse_weight
from madminute_schemas.notation.numbers import simplify_number
from madminute_schemas.notation.prices import Price, add_prices

_UNIT_SYSTEMS = ("metric", "imperial")
# Entered pounds are tenths or quarters. A finer fraction, such as 0.44lb, is a conversion from kilograms.
_ENTERED_POUND_STEP = Fraction(1, 20)


class FittedChange(NamedTuple):
    accessory: Accessory
    # 1 if the variant adds the accessory, and -1 if it removes it.
    sign: int


def get_fitted_changes(before: Sequence[Accessory], after: Sequence[Accessory]) -> list[FittedChange]:
    added = [FittedChange(accessory, 1) for accessory in after if accessory not in before]
    return added + [FittedChange(accessory, -1) for accessory in before if accessory not in after]


def adjust_weight(weight: Weight, changes: Sequence[FittedChange]) -> Weight:
    """Sum in the unit that the weights were entered in, and convert the total, so that rounding errors do not add up.

    Both units are summed if one weight is an entered pair, or if the entered unit is ambiguous.
    """
    kg, lb = Fraction(weight.kg), Fraction(weight.lb)
    for accessory, sign in changes:
        if accessory.wt:
            kg, lb = kg + sign * accessory.wt.kg, lb + sign * accessory.wt.lb
    total = Weight(simplify_number(kg), simplify_number(lb))
    terms = [weight, *(accessory.wt for accessory, _ in changes if accessory.wt)]
    source_units = [{units for units in _UNIT_SYSTEMS if _convert_weight(term, units) == term} for term in terms]
    common_units = set.intersection(*source_units)
    is_ambiguous = len(common_units) > 1 and lb % _ENTERED_POUND_STEP == 0
    if min(total) < 0 or not all(source_units) or is_ambiguous:
        return total
    return _convert_weight(total, "imperial" if common_units == {"imperial"} else "metric")


def _convert_weight(weight: Weight, source_units: str) -> Weight:
    """Return the weight that results from entering only the `source_units` half of `weight`."""
    return parse_weight(format_weight(weight, source_units))


def adjust_price(price: Price, changes: Sequence[FittedChange]) -> tuple[Price, list[Accessory]]:
    """Return the total, and the accessories that it omits because their currency is not that of `price`."""
    omitted = []
    for accessory, sign in changes:
        if accessory.price and accessory.price.amount:
            if total := add_prices(price, accessory.price._replace(amount=sign * accessory.price.amount)):
                price = total
            else:
                omitted.append(accessory)
    return price, omitted
