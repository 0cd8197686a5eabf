"""The notation of each column type: its parser, formatter and dtype."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter

from madminute_schemas.column import ColumnPart, Notation
from madminute_schemas.notation import adjustments, measures, numbers, prices, silhouettes, stats, text, vocabularies
from madminute_schemas.notation.numbers import Number

_TEXT = (ColumnPart("string"),)
_INTEGER = (ColumnPart("Int64"),)
_FRACTION = (ColumnPart("float64", extract=float),)
_OBJECT = (ColumnPart("object"),)


def _create_decimal_part(name: str, *, is_bounded: bool = True) -> ColumnPart:
    def extract_float(value: object) -> float | None:
        number = getattr(value, name)
        return None if number is None else float(number)

    return ColumnPart("float64", name, extract_float, is_bounded=is_bounded)


def _create_number_extractor(word: str) -> Callable[[float | str], tuple[float, ...]]:
    """Return an `extract_bounded_values` for a column of numbers or `word`. Any other string is out of bounds."""

    def extract_numbers(value: float | str) -> tuple[float, ...]:
        if isinstance(value, str):
            return () if value == word else (float("nan"),)
        return (value,)

    return extract_numbers


def _is_plausible_rate(rate: stats.Rate) -> bool:
    return (rate.single or 0) <= 4 and (rate.auto or 0) % 5 == 0


def _is_simple_fraction(value: Number) -> bool:
    return value.denominator <= 8


def create_code_notation(vocabulary: vocabularies.Vocabulary) -> Notation:
    return Notation(parse=vocabulary.parse_code, parts=(ColumnPart("category"),), vocabulary=vocabulary)


def create_none_as_zero_notation(notation: Notation) -> Notation:
    """Return a copy of `notation` that reads `none` and `nil` as 0, where other columns read them as blank."""

    def is_zero_word(value: str) -> bool:
        return value.casefold() in ("none", "nil")

    return replace(
        notation,
        parse=lambda value: 0 if is_zero_word(value) else notation.parse(value),
        is_blank=lambda value: notation.is_blank(value) and not is_zero_word(value),
    )


SINGLE_LINE = Notation(parse=str, parts=_TEXT, normalize_text=text.normalize_line)
NAME = replace(SINGLE_LINE, is_blank=text.is_blank_name)
PARAGRAPHS = replace(SINGLE_LINE, normalize_text=text.normalize_paragraphs)
NAMES = Notation(parse=text.parse_names, format_value="; ".join, parts=_OBJECT, normalize_text=text.normalize_line)
MARKDOWN = replace(SINGLE_LINE, normalize_text=text.normalize_line_endings, is_blank=text.is_blank_markdown)
WEAPON_NAMES = replace(NAMES, parse=text.parse_weapon_names, normalize_text=text.normalize_paragraphs)
CALIBRE = Notation(parse=str, parts=_TEXT)
SILHOUETTE = replace(SINGLE_LINE, parse=silhouettes.parse_silhouette, is_blank=silhouettes.is_blank_silhouette)

INTEGER = Notation(parse=numbers.parse_integer, parts=_INTEGER)
SIGNED_INTEGER = replace(INTEGER, format_value=numbers.format_signed)
CYCLIC_RATE = replace(INTEGER, parse=stats.parse_cyclic_rate)
PRODUCTION = replace(INTEGER, parse=stats.parse_production_count, format_value="{:,}".format)

DECIMAL = Notation(parse=numbers.parse_signed_number, format_value=numbers.format_decimal, parts=_FRACTION)
RECOIL = replace(DECIMAL, parse=numbers.parse_fraction, format_value=numbers.format_slashed_fraction)
DAMAGE = replace(
    DECIMAL, parse=numbers.parse_fraction, format_value=numbers.format_vulgar_fraction, is_plausible=_is_simple_fraction
)
SINGLE_RATE = replace(DECIMAL, parse=stats.parse_single_rate, format_value=numbers.format_vulgar_fraction)

PENETRATION = Notation(
    parse=stats.parse_penetration,
    parts=(ColumnPart("object", extract_bounded_values=_create_number_extractor(stats.BY_SHOT)),),
)
DIFFICULTY = Notation(
    parse=stats.parse_difficulty,
    parts=(ColumnPart("object", extract_bounded_values=_create_number_extractor(stats.NOT_POSSIBLE)),),
    is_blank=text.is_dash,
)
SHOTS = Notation(
    parse=stats.parse_integer_list,
    format_value=stats.format_integer_list,
    parts=(ColumnPart("object", "shots", extract_bounded_values=tuple),),
)
CAPACITY = Notation(
    parse=stats.parse_capacity,
    format_value=stats.format_capacity,
    parts=(
        ColumnPart("object", "sizes", attrgetter("sizes"), extract_bounded_values=tuple),
        ColumnPart("boolean", "plus_one", attrgetter("plus_one"), is_bounded=False),
    ),
)
RATE = Notation(
    parse=stats.parse_rate,
    format_value=stats.format_rate,
    parts=(_create_decimal_part("single"), ColumnPart("Int64", "auto", attrgetter("auto"))),
    is_plausible=_is_plausible_rate,
)
RELOAD_TIME = Notation(
    parse=stats.parse_reload_time,
    format_value=stats.format_reload_time,
    parts=(ColumnPart("Int64", extract=attrgetter("actions")),),
    normalize_text=text.normalize_line,
)
DISTANCE = Notation(
    parse=measures.parse_range,
    format_value=measures.format_range,
    # Metres and kilometres share a bound. A larger number of metres is probably a date's serial number.
    parts=(_create_decimal_part("metres"), _create_decimal_part("km"), _create_decimal_part("mi")),
    takes_unit=True,
)
RANGE = replace(
    DISTANCE,
    parse=measures.parse_range_with_minimum,
    parts=(*DISTANCE.parts, ColumnPart("object", "minimum", attrgetter("minimum"), is_bounded=False)),
)
WEIGHT = Notation(
    parse=measures.parse_weight,
    format_value=measures.format_weight,
    # The bounds are in kilograms. A plausibility check compares the pounds with the kilograms.
    parts=(_create_decimal_part("kg"), _create_decimal_part("lb", is_bounded=False)),
    takes_unit=True,
)
PRICE = Notation(
    parse=prices.parse_price,
    format_value=prices.format_price,
    parts=(_create_decimal_part("amount"), ColumnPart("string", "currency", attrgetter("currency"), is_bounded=False)),
    takes_unit=True,
)
FEATURES = Notation(
    parse=vocabularies.FEATURES.parse_codes, format_value=", ".join, parts=_OBJECT, vocabulary=vocabularies.FEATURES
)
OVERRIDES = Notation(
    parse=vocabularies.parse_overrides,
    format_value=vocabularies.format_overrides,
    parts=_OBJECT,
    normalize_text=text.normalize_paragraphs,
)
ADJUSTMENTS = replace(OVERRIDES, parse=adjustments.parse_adjustments, format_value=adjustments.format_adjustments)
