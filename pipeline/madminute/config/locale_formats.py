"""A language's plurals, numbers and prices, from Babel. An English build does not import this."""

import re
from decimal import Decimal
from functools import cache

from babel import Locale, localedata
from babel.numbers import format_currency, format_decimal

from madminute.config.languages import strip_region

# The built-in fonts have no narrow no-break space.
_SPACES = str.maketrans({"\u202f": "\xa0"})
# Every category that a count of shots or Actions can have occurs below this.
_MAX_SAMPLE_COUNT = 200


@cache
def _load_locale(language: str) -> Locale:
    identifier = language.replace("-", "_")
    return Locale.parse(identifier if localedata.exists(identifier) else strip_region(language))


def get_plural_category(count: int, language: str) -> str:
    return _load_locale(language).plural_form(count)


def list_plural_categories(language: str) -> list[str]:
    return list(dict.fromkeys(get_plural_category(count, language) for count in range(1, _MAX_SAMPLE_COUNT)))


def convert_number(english_number: str, language: str) -> str:
    """Convert a number such as `1,200.50`. Its decimal places, and whether it is grouped, are unchanged."""
    pattern = ("#,##0" if "," in english_number else "0") + _build_fraction_pattern(english_number)
    return format_decimal(_parse_decimal(english_number), pattern, _load_locale(language)).translate(_SPACES)


def format_price(english_number: str, symbol: str, language: str) -> str:
    """Return the amount `english_number` with the currency `symbol` on the side that `language` puts it."""
    locale = _load_locale(language)
    pattern = re.sub(r"\.0+", _build_fraction_pattern(english_number), locale.currency_formats["standard"].pattern)
    price = format_currency(_parse_decimal(english_number), symbol, pattern, locale, currency_digits=False)
    return price.translate(_SPACES)


def _parse_decimal(english_number: str) -> Decimal:
    return Decimal(english_number.replace(",", ""))


def _build_fraction_pattern(english_number: str) -> str:
    _, point, decimals = english_number.partition(".")
    return point + "0" * len(decimals)
