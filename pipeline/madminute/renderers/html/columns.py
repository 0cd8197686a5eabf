"""The columns of the web catalogue's list, and the numeric series that can be filtered and charted."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from madminute.models.catalogue import Catalogue
from madminute.models.records.mad_minute import MinuteRecord
from madminute.models.records.stats import CapacityRecord, PriceRecord, RangeRecord, RateRecord, WeightRecord
from madminute.presentation.columns import CUSTOM_KEY_PREFIX
from madminute.presentation.full_entry import append_condition
from madminute.presentation.reloading import get_loading_condition
from madminute.presentation.weapon_view import build_weapon_view
from madminute.rules.rule_numbers import RuleNumbers
from madminute_schemas.weapons import COLUMNS, PROFILE_KEYS

# Lists are compared item by item. Strings, such as `by shot`, sort after numbers and lists, and None sorts last.
SortValue = float | str | Sequence[float | str] | None

# The stats that the list adds to the profile's, and hides on a narrow screen.
SECONDARY_KEYS = [
    key
    for key, column in COLUMNS.items()
    if column.group in ("headline", "details", "logistics") and key not in (*PROFILE_KEYS, "mad_minute")
]
# The columns whose codes are ordered.
_ORDINAL_KEYS = ("rel", "con", "av")
_CUSTOM_NUMBER = re.compile(
    r"([^\w\s.,+−-]*)\s*([+−-]?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,15})(?:\.[0-9]+)?)\s*([^0-9]*)"
)
_GAUGE = re.compile(r"([1-9][0-9]?)[ -]?(?:ga|bore)", re.IGNORECASE)
_INCHES = re.compile(r"0?(\.[0-9]{2,3})")
_MILLIMETRES = re.compile(r"([0-9]{1,3}(?:\.[0-9]+)?) ?(?:mm|x|×)", re.IGNORECASE)
_MM_PER_INCH = 25.4
# A gauge is how many lead balls of the bore make a pound, and a one-pound ball is this wide.
_ONE_GAUGE_MM = 42.4
_CUSTOM_URL_PREFIX = "own."
_MAX_CELL_LENGTH = 30
# The characters that fit in 1 rem of a cell's width when its text wraps to two lines.
_CHARACTERS_PER_REM = 3.5
_COINS_PER_POUND = {"s": 20, "d": 240}


class ListColumn(msgspec.Struct, kw_only=True):
    """`texts` and `order` hold a cell and a sort value for each weapon, in source order."""

    key: str
    header: str
    meaning: str = ""
    codes: Mapping[str, str] = {}
    is_secondary: bool = True
    # A prose column is shown in a full-width row under each weapon's stats.
    is_prose: bool = False
    min_width_rem: float | None = None
    texts: Sequence[str | None]
    order: Sequence[SortValue]


class NumericSeries(msgspec.Struct):
    key: str
    label: str
    # The key of the source column, which the list may not have.
    column: str
    values: Sequence[float | None]
    # For an ordinal column such as REL, the label of each value from 0.
    steps: Sequence[str] = ()
    # By weapon index, the text of each value that has a condition.
    texts: Mapping[int, str] = {}


def build_list_columns(catalogue: Catalogue) -> list[ListColumn]:
    """Return the non-blank columns: the profile's, then those of `SECONDARY_KEYS`, then the custom ones."""
    views = [build_weapon_view(weapon, catalogue.labels) for weapon in catalogue.weapons]
    entries = {entry.key: entry for entry in catalogue.profile_key}

    def list_texts(key: str) -> list[str | None]:
        return [line.short_text if (line := view.get_column(key)) else None for view in views]

    columns = []
    for key in (*entries, *SECONDARY_KEYS):
        texts = list_texts(key)
        values = (
            _normalize_prices(catalogue) if key == "price" else [weapon.get_value(key) for weapon in catalogue.weapons]
        )
        order = [_compute_sort_value(key, value, text, catalogue) for value, text in zip(values, texts, strict=True)]
        column = ListColumn(key=key, header=catalogue.labels.format(f"weapons.{key}"), texts=texts, order=order)
        if entry := entries.get(key):
            column = msgspec.structs.replace(column, meaning=entry.meaning, codes=entry.codes, is_secondary=False)
        columns.append(column)
    for header in catalogue.custom_headers:
        texts = list_texts(CUSTOM_KEY_PREFIX + header)
        numbers = _parse_custom_numbers(texts)
        order = [text if number is None else number for number, text in zip(numbers, texts, strict=True)]
        max_length = max((len(text) for text in texts if text), default=0)
        columns.append(
            ListColumn(
                key=_CUSTOM_URL_PREFIX + header,
                header=header,
                texts=texts,
                order=order,
                is_prose=max_length > _MAX_CELL_LENGTH,
                min_width_rem=max_length / _CHARACTERS_PER_REM,
            )
        )
    return [column for column in columns if any(column.texts)]


def build_numeric_series(catalogue: Catalogue) -> list[NumericSeries]:
    """Return each series for which any weapon has a value."""
    all_series = [*_iter_stat_series(catalogue), *_iter_ordinal_series(catalogue)]
    for header in catalogue.custom_headers:
        values = _parse_custom_numbers([weapon.extra.get(header) for weapon in catalogue.weapons])
        all_series.append(NumericSeries(_CUSTOM_URL_PREFIX + header, header, _CUSTOM_URL_PREFIX + header, values))
    return [series for series in all_series if any(value is not None for value in series.values)]


def _iter_stat_series(catalogue: Catalogue) -> Iterator[NumericSeries]:
    weapons, numbers, labels = catalogue.weapons, catalogue.numbers, catalogue.labels

    def build_series(key: str, label: str, field: str, to_number: Callable[[Any], float | None]) -> NumericSeries:
        values = [to_number(weapon.get_value(field)) if weapon.has_value(field) else None for weapon in weapons]
        return NumericSeries(key, label, field, values)

    # No exchange rate is known, so each currency is a separate series. The page defaults to the first.
    prices = _normalize_prices(catalogue)
    for currency, _ in Counter(price.currency for price in prices if price).most_common():
        amounts = [price.amount if price and price.currency == currency else None for price in prices]
        yield NumericSeries(f"price{currency or ''}", f"Price ({currency})" if currency else "Price", "price", amounts)
    yield build_series("mad_minute", "Mad Minute", "mad_minute", lambda minute: minute.shots[0])
    if catalogue.settings.units != "imperial":
        yield build_series("kg", "WT (kg)", "wt", lambda weight: weight.kg)
    if catalogue.settings.units != "metric":
        yield build_series("lb", "WT (lb)", "wt", lambda weight: weight.lb)
    yield build_series("rng", "RNG (m/yd)", "rng", lambda distance: _to_metres(distance, numbers))
    yield build_series("cap", "CAP", "cap", lambda capacity: capacity.sizes[0])
    yield build_series("rof", "ROF, single shots", "rof", lambda rate: rate.single)
    yield build_series("auto", "ROF, automatic", "rof", lambda rate: rate.auto)
    reloads = build_series("reload", "Actions to reload", "reload", lambda reloads: reloads[0].actions)
    reloads.texts = {
        index: append_condition(str(reloads.values[index]), condition)
        for index, weapon in enumerate(weapons)
        if (condition := get_loading_condition(weapon, labels))
    }
    yield reloads
    yield build_series("blast", "Blast radius (m/yd)", "blast_radius", lambda distance: _to_metres(distance, numbers))
    for key, column in COLUMNS.items():
        if column.group != "editorial":
            yield build_series(key, column.header, key, lambda value: value if type(value) in (int, float) else None)


def _normalize_prices(catalogue: Catalogue) -> list[PriceRecord | None]:
    """Return each weapon's price. If any is in pounds, convert shillings and pence to pounds."""
    prices = [weapon.price for weapon in catalogue.weapons]
    if not any(price.currency == "£" for price in prices if price):
        return prices
    return [_convert_to_pounds(price) if price else None for price in prices]


def _convert_to_pounds(price: PriceRecord) -> PriceRecord:
    if price.currency not in _COINS_PER_POUND:
        return price
    return PriceRecord(price.amount / _COINS_PER_POUND[price.currency], "£")


def _iter_ordinal_series(catalogue: Catalogue) -> Iterator[NumericSeries]:
    for entry in catalogue.profile_key:
        if entry.key in _ORDINAL_KEYS:
            steps = {code: step for step, code in enumerate(entry.codes)}
            values = [steps.get(weapon.get_value(entry.key)) for weapon in catalogue.weapons]
            yield NumericSeries(entry.key, entry.header, entry.key, values, steps=list(entry.codes.values()))


def _compute_sort_value(key: str, value: object, text: str | None, catalogue: Catalogue) -> SortValue:
    """Return the sort value for `value` in the column `key`. A type with no natural order sorts by `text`."""
    match value:
        case str() if key in _ORDINAL_KEYS:
            return next(list(entry.codes) for entry in catalogue.profile_key if entry.key == key).index(value)
        case str() if key == "cal":
            bore = _parse_bore_mm(value)
            return value if bore is None else [bore, value]
        case None | str() | int() | float():
            return value
        case RangeRecord():
            return _to_metres(value, catalogue.numbers)
        case RateRecord(single=single, auto=auto):
            return [auto or 0, single or 0]
        case CapacityRecord(sizes=counts) | MinuteRecord(shots=counts):
            return counts[0]
        case WeightRecord(kg=kg):
            return kg
        case PriceRecord(amount=amount, currency=currency):
            return [currency or "", amount]
    return text


def _to_metres(distance: RangeRecord, numbers: RuleNumbers) -> float:
    return distance.metres or (distance.km or 0) * numbers.kilometre or (distance.mi or 0) * numbers.mile


def _parse_bore_mm(calibre: str) -> float | None:
    """Return the bore that the name `calibre` states, or None if it states none."""
    if gauge := _GAUGE.match(calibre):
        return round(_ONE_GAUGE_MM / float(int(gauge[1]) ** (1 / 3)), 2)
    if inches := _INCHES.match(calibre):
        return round(float(inches[1]) * _MM_PER_INCH, 2)
    if millimetres := _MILLIMETRES.match(calibre):
        return float(millimetres[1])
    return None


def _parse_custom_numbers(texts: Sequence[str | None]) -> list[float | None]:
    """Parse each of `texts` as a number. Return only None unless most are numeric and they share one unit."""
    matches = [_CUSTOM_NUMBER.fullmatch(text or "") for text in texts]
    numeric_matches = [match for match in matches if match]
    units = {(match[1] + match[3]).casefold() for match in numeric_matches} - {""}
    if len(units) > 1 or 2 * len(numeric_matches) <= sum(map(bool, texts)):
        return [None] * len(texts)
    return [float(match[2].replace(",", "").replace("−", "-")) if match else None for match in matches]
