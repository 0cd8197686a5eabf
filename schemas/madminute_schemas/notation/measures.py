"""The notation of ranges and weights."""

import re
from fractions import Fraction
from typing import NamedTuple

from madminute_schemas.notation.numbers import (
    NUMBER_PATTERN,
    Number,
    format_decimal,
    parse_number,
    round_to_multiple,
    simplify_number,
)
from madminute_schemas.notation.text import NotationError

KG_PER_LB = Fraction(45359237, 10**8)
_THOUSANDTH = Fraction(1, 1000)
_UNITS = {
    "m": "m metre metres meter meters yd yds yard yards y m/yd m/yds m/y",
    "km": "km kms kilometre kilometres kilometer kilometers",
    "mi": "mi mile miles",
    "kg": "kg kgs kilo kilos kilogram kilograms kilogramme kilogrammes",
    "g": "g gram grams gramme grammes",
    "lb": "lb lbs pound pounds",
    "oz": "oz ounce ounces",
}
_UNITS_BY_SPELLING = {spelling: unit for unit, spellings in _UNITS.items() for spelling in spellings.split()}
_QUANTITY = re.compile(rf"([0-9]+/[0-9]+|{NUMBER_PATTERN}) ?(m ?/ ?y(?:ds?)?|[a-z]*)\.?(?: ?[/(,;=] ?| |$)")
# The hyphen of 1-1/2mi joins a fraction, and not two ranges.
_SPAN = re.compile(r"(?P<minimum>[0-9.][^-]*?) ?(?:-| to ) ?(?![0-9]+/[0-9])(?P<furthest>[0-9.][^-]*)")
_METRES_PER_KM_AND_MILE = (1000, 1609)


class MissingUnitError(NotationError):
    """A weight has no unit, and neither the header nor the settings give a default."""


class Range(NamedTuple):
    """Metres (the game's yards are the same), or else kilometres, miles or both, as typed."""

    metres: Number | None = None
    km: Number | None = None
    mi: Number | None = None
    # The minimum range, as of a mortar.
    minimum: "Range | None" = None

    def to_metres(self, metres_per_kilometre: int, metres_per_mile: int) -> Number:
        if self.metres is not None:
            return self.metres
        return simplify_number(
            self.km * metres_per_kilometre if self.km is not None else (self.mi or 0) * metres_per_mile
        )


class Weight(NamedTuple):
    kg: Number
    lb: Number


def find_unit(text: str) -> str | None:
    return _UNITS_BY_SPELLING.get(text.lower().replace(" ", "").rstrip("."))


def _parse_quantities(text: str, unit: str | None) -> list[tuple[str, str]]:
    """Return a (unit, number) pair for each quantity in `text`. Bare numbers take `unit`, such as `kg` or `kg/lb`."""
    text = text.lower().removesuffix(")")
    if unit and not re.search("[a-z]", text):
        names = [unit] if find_unit(unit) else unit.split("/")
        numbers = text.split("/") if len(names) > 1 else [text]
        if len(numbers) != len(names) or not all(map(find_unit, names)):
            raise NotationError(f"The header's unit, “{unit}”, does not settle it. Type the unit in the cell.")
        text = "/".join(number.strip() + name.strip().lower() for number, name in zip(numbers, names, strict=True))
    quantities, position = [], 0
    while position < len(text):
        match = _QUANTITY.match(text, position)
        if not match or (match[2] and not find_unit(match[2])):
            raise NotationError
        quantities.append((find_unit(match[2]) or "", match[1]))
        position = match.end()
    return quantities


def parse_range(text: str, unit: str | None = None) -> Range:
    quantities = _parse_quantities(text, unit)
    units = sorted(name or "m" for name, _ in quantities)
    if any("/" in number and name in ("", "m") for name, number in quantities):
        raise NotationError
    if set(units) == {"m"}:
        numbers = {
            round_to_multiple(parse_number(number, allow_thousands_separator=True), Fraction(1, 100))
            for _, number in quantities
        }
        if len(numbers) > 1:
            raise NotationError("The game counts metres and yards as equal. Type one figure, such as 100m/yd.")
        return Range(metres=numbers.pop())
    if units not in (["km"], ["mi"], ["km", "mi"]):
        raise NotationError
    by_unit = {name: round_to_multiple(parse_number(number), _THOUSANDTH) for name, number in quantities}
    return Range(km=by_unit.get("km"), mi=by_unit.get("mi"))


def parse_range_with_minimum(text: str, unit: str | None = None) -> Range:
    """Parse one range, or a minimum and a maximum such as `100-750m/yd` or `200m to 2km`."""
    span = _SPAN.fullmatch(text.lower())
    if span is None:
        return parse_range(text, unit)
    furthest = parse_range(span["furthest"], unit)
    # A minimum without a unit takes the maximum's first unit.
    shared_unit = _parse_quantities(span["furthest"], unit)[0][0]
    minimum = parse_range(span["minimum"], shared_unit or None)
    if minimum.to_metres(*_METRES_PER_KM_AND_MILE) >= furthest.to_metres(*_METRES_PER_KM_AND_MILE):
        raise NotationError("The minimum comes first, and is the shorter. Type both units, such as 200m-2km.")
    return furthest._replace(minimum=minimum) if minimum.to_metres(*_METRES_PER_KM_AND_MILE) else furthest


def format_range(value: Range, units: str = "both") -> str:
    furthest = _format_distance(value, units)
    if value.minimum is None:
        return furthest
    minimum = _format_distance(value.minimum, units)
    if value.minimum.metres is not None and value.metres is not None:
        minimum = minimum.rstrip("m/yd")
    return f"{minimum}-{furthest}"


def _format_distance(value: Range, units: str) -> str:
    if value.metres is not None:
        integer_part, point, decimals = format_decimal(value.metres).partition(".")
        return f"{int(integer_part):,}{point}{decimals}" + {"both": "m/yd", "metric": "m", "imperial": "yd"}[units]
    return _format_unit_pair(value.km, "km", value.mi, "mi", units)


def parse_weight(text: str, unit: str | None = None) -> Weight:
    quantities = _parse_quantities(text, unit)
    numbers = {name: parse_number(number, allow_thousands_separator=name == "g") for name, number in quantities}
    # 4/9lb is far more likely to be 4kg/9lb than four ninths of a pound.
    has_unusual_fraction = any(
        "/" in number and numbers[name].denominator not in (2, 3, 4, 8, 16) for name, number in quantities
    )
    if not numbers or len(numbers) < len(quantities) or has_unusual_fraction:
        raise NotationError
    if set(numbers) == {""}:
        raise MissingUnitError
    if not set(numbers) <= {"kg", "g", "lb", "oz"}:
        raise NotationError
    kg, lb = _sum_quantities(numbers, "kg", "g", 1000), _sum_quantities(numbers, "lb", "oz", 16)
    if kg is None:
        kg = _round_converted_weight((lb or 0) * KG_PER_LB, Fraction(1, 10))
    if lb is None:
        lb = _convert_to_pounds(kg)
    return Weight(kg, lb)


def _convert_to_pounds(kg: Number) -> Number:
    """Convert `kg`, rounding as the rulebook does: 1kg/2.25lb, 3kg/6.5lb and 4kg/9lb."""
    pounds = kg / KG_PER_LB
    step = Fraction(1, 4) if kg < 2 else Fraction(1, 2)
    rounded = round_to_multiple(pounds, step)
    # Under a pound a quarter is too coarse, unless it is close: 0.45kg is 1lb, but 0.3kg is 0.66lb.
    return rounded if abs(rounded - pounds) <= pounds / 20 else _round_converted_weight(pounds, step)


def _sum_quantities(
    numbers: dict[str, Number], major_unit: str, minor_unit: str, minor_per_major: int
) -> Number | None:
    if minor_unit not in numbers:
        amount = numbers.get(major_unit)
        return None if amount is None else round_to_multiple(amount, _THOUSANDTH)
    if major_unit in numbers and (numbers[minor_unit] >= minor_per_major or numbers[major_unit] < 1):
        raise NotationError
    return round_to_multiple(numbers.get(major_unit, 0) + Fraction(numbers[minor_unit], minor_per_major), _THOUSANDTH)


def _round_converted_weight(converted: Number, step: Fraction) -> Number:
    if converted < 1:
        step = Fraction(1, 100) if converted >= Fraction(1, 10) else _THOUSANDTH
    return round_to_multiple(converted, step)


def format_weight(value: Weight, units: str = "both") -> str:
    return _format_unit_pair(value.kg, "kg", value.lb, "lb", units)


def _format_unit_pair(
    metric: Number | None, metric_unit: str, imperial: Number | None, imperial_unit: str, units: str
) -> str:
    halves = [
        format_decimal(number) + unit
        for number, unit in ((metric, metric_unit), (imperial, imperial_unit))
        if number is not None
    ]
    if units == "both":
        return "/".join(halves)
    return halves[0] if units == "metric" else halves[-1]
