"""Parse the unit in a header's qualifier, as in `Weight (kg, loaded)` or `Price (US $)`."""

import re

from madminute_schemas.column import Column
from madminute_schemas.notation.measures import find_unit
from madminute_schemas.notation.prices import is_currency
from madminute_schemas.notation.text import NotationError, normalize_key

_DISTANCE_KEYS = ("rng", "blast_radius")
_SCALE = re.compile(r"(?:hundred|thousand|million|billion)s?|[x×]?'?(?:1,?)?000(?:,?000)?'?s?|k|x10+|k[$£€]|[$£€][km]")
_REMARK = re.compile(r"in|or|and|max(?:imum)?|eff(?:ective)?|optional|approx")
_UNSUPPORTED_WEIGHT_UNIT = re.compile(r"t|tons?|tonnes?|st|stones?|cwt|gr|grains?")
_CURRENCY_NAME = re.compile(
    r"cr|eb|[gsc]p|kr|yen|pence|(?:credit|dollar|cent|pound|shilling|euro|franc|mark|crown|peso|rouble)s?",
    re.IGNORECASE,
)
# Three capitals are as often a remark, such as AVG or RRP, so only these ISO 4217 codes count.
_CURRENCY_CODE = re.compile(
    "AED|ARS|ATS|AUD|BEF|BGN|BRL|CAD|CHF|CLP|CNY|COP|CZK|DEM|DKK|EGP|ESP|EUR|FIM|FRF|GBP|HKD|HUF|IDR|ILS|INR|ISK|ITL|"
    "JPY|KRW|MXN|MYR|NGN|NLG|NOK|NZD|PHP|PKR|PLN|RON|RSD|RUB|SAR|SEK|SGD|SUR|THB|TRY|TWD|UAH|USD|VND|ZAR"
)
# The space in `US $` and the comma in `1,000` are not word boundaries.
_INTRA_WORD_SEPARATOR = re.compile(r"(?<=\b[A-Z]{2}) (?=[$£€])|(?<=\b[A-Z]) (?=[$£€])|(?<=[0-9]),(?=[0-9])")
_WORD = re.compile(r"[^\s/,;:.()\[\]]+")


def is_unit_word(column: Column, word: str) -> bool:
    if column.key == "price":
        return _is_currency_symbol(word) or _is_currency_name(word)
    return all(map(find_unit, word.split("/"))) or word.lower() in ("ft", "feet")


def parse_header_unit(column: Column, qualifier: str | None) -> str | None:
    """Return the unit or currency in `qualifier`. Raise `NotationError` for a scale or an unsupported unit."""
    if not qualifier or not column.bounds or normalize_key(qualifier) in map(normalize_key, column.spellings):
        return None
    words = _WORD.findall(_INTRA_WORD_SEPARATOR.sub("", qualifier))
    is_in_millions = column.key == "produced" and normalize_key(qualifier) == "m"
    if is_in_millions or any(_SCALE.fullmatch(word.lower()) for word in words):
        raise NotationError("Type the figures in full, and take the scale out of the header.")
    if column.key == "price":
        return _find_currency(words)
    if column.key in _DISTANCE_KEYS and not all(find_unit(word) or _REMARK.fullmatch(word.lower()) for word in words):
        raise NotationError("Give ranges in metres, yards, km or miles, and say so in the header or in each cell.")
    if column.key == "wt" and any(_UNSUPPORTED_WEIGHT_UNIT.fullmatch(word.lower()) for word in words):
        raise NotationError("Give weights in kg, g, lb or oz, and say so in the header or in each cell.")
    if not column.notation.takes_unit:
        return None
    units = dict.fromkeys(filter(None, map(find_unit, words)))
    return "/".join(units) or None


def _find_currency(words: list[str]) -> str | None:
    """Return the only currency in `words`, preferring symbols to names. Return None for several, as in `£ or $`."""
    currencies = set(filter(_is_currency_symbol, words)) or set(filter(_is_currency_name, words))
    return currencies.pop() if len(currencies) == 1 else None


def _is_currency_symbol(word: str) -> bool:
    return is_currency(word) and not word.isalpha()


def _is_currency_name(word: str) -> bool:
    return bool(_CURRENCY_NAME.fullmatch(word) or _CURRENCY_CODE.fullmatch(word))
