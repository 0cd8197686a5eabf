"""Converting parsed stats to record values and to printed text."""

from fractions import Fraction
from typing import Any

from madminute.config.labels import Labels
from madminute.models.records.base import Quantity
from madminute.models.records.stats import CapacityRecord, PriceRecord, RangeRecord, RateRecord, WeightRecord
from madminute_schemas.column import Column
from madminute_schemas.notation.measures import Range, Weight, format_range, format_weight
from madminute_schemas.notation.numbers import Number, to_json_number
from madminute_schemas.notation.prices import Price, format_price
from madminute_schemas.notation.stats import BY_SHOT, Capacity, Rate


def to_quantity(number: Number | None) -> Quantity | None:
    return None if number is None else to_json_number(number)


def build_weight_record(weight: Weight | None) -> WeightRecord | None:
    return WeightRecord(to_json_number(weight.kg), to_json_number(weight.lb)) if weight else None


def build_price_record(price: Price | None) -> PriceRecord | None:
    return PriceRecord(to_json_number(price.amount), price.currency) if price else None


def to_record_value(value: object) -> object:
    """Convert a parsed cell `value` to the type that a record holds it as."""
    match value:
        case Range():
            return RangeRecord(to_quantity(value.metres), to_quantity(value.km), to_quantity(value.mi))
        case Weight():
            return build_weight_record(value)
        case Price():
            return build_price_record(value)
        case Capacity():
            return CapacityRecord(list(value.sizes), value.plus_one)
        case Rate():
            return RateRecord(to_quantity(value.single), value.auto)
        case Fraction():
            return to_json_number(value)
    return value


def format_column_value(column: Column, value: Any, units: str, labels: Labels) -> str:
    """Format `value` in the notation of `column`. `units` selects metric, imperial or both for a range or weight."""
    if isinstance(value, Range):
        return labels.convert_numbers(format_range(value, units))
    if isinstance(value, Weight):
        return labels.convert_numbers(format_weight(value, units))
    text = column.notation.format_value(value)
    if isinstance(value, Price) and not labels.is_english:
        return _convert_price(text, value, labels)
    if column.key == "calibres":
        return labels.join_items(value)
    if column.key == "produced":
        return labels.convert_numbers(text)
    return text.replace(BY_SHOT, labels.format("pen.by_shot")) if column.key == "pen" else text


def _convert_price(english_text: str, price: Price, labels: Labels) -> str:
    """A currency symbol moves to where the language puts it. Shillings, pence and words stay after their numbers."""
    # This imports Babel.
    from madminute.config import locale_formats

    currency, amount = price.currency or "", format_price(Price(price.amount))
    if currency and english_text == currency + amount and not price.is_predecimal:
        return locale_formats.format_price(amount, currency, labels.language)
    if english_text == f"{amount} {currency}":
        return f"{labels.convert_numbers(amount)} {labels.translate(currency)}"
    return labels.convert_numbers(english_text)
