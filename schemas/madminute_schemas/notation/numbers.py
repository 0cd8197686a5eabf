"""Parsing and formatting exact numbers."""

import re
import unicodedata
from fractions import Fraction

from madminute_schemas.notation.text import NotationError

# Integers are stored as int, which hashes and compares many times faster than Fraction.
Number = int | Fraction

VULGAR_FRACTIONS = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
NUMBER_PATTERN = rf"(?:[0-9]+[ -][0-9]+/[0-9]+|[0-9]* ?[{VULGAR_FRACTIONS}]|[0-9.,](?:[0-9.,' ]*[0-9])?)"

_VALUES_BY_GLYPH = {glyph: Fraction(unicodedata.numeric(glyph)).limit_denominator(8) for glyph in VULGAR_FRACTIONS}
_GLYPHS_BY_VALUE = {value: glyph for glyph, value in _VALUES_BY_GLYPH.items()}
_WITH_GLYPH = re.compile(rf"([0-9]*) ?([{VULGAR_FRACTIONS}])")
_WITH_SLASH = re.compile(r"(?:([0-9]+)[ -])?([0-9]+) ?/ ?([0-9]+)")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([,.' ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_DECIMAL = re.compile(r"([0-9]*)[.,]([0-9]+)")


def simplify_number(value: Number) -> Number:
    return value.numerator if value.denominator == 1 else value


def parse_number(text: str, *, allow_thousands_separator: bool = False) -> Number:
    """Parse an unsigned number.

    With `allow_thousands_separator`, a comma or point before exactly three digits is a thousands separator. Without it,
    such a point is a decimal point, and such a comma raises `NotationError`.
    """
    if text.isascii() and text.isdigit():
        return int(text)
    if match := _WITH_GLYPH.fullmatch(text):
        return int(match[1] or 0) + _VALUES_BY_GLYPH[match[2]]
    if match := _WITH_SLASH.fullmatch(text):
        numerator, denominator = int(match[2]), int(match[3])
        # 4/2 or 2/4 is far more likely to be two figures than a fraction.
        if not 0 < numerator < denominator or Fraction(numerator, denominator).numerator != numerator:
            raise NotationError
        return int(match[1] or 0) + Fraction(numerator, denominator)
    if match := _GROUPED.fullmatch(text):
        integer_part, separator, decimals = match.groups()
        if allow_thousands_separator or decimals or separator in " '" or integer_part.count(separator) > 1:
            return _parse_decimal_digits(integer_part.replace(separator, ""), decimals or "")
        if separator == ",":
            alternatives = f"{integer_part.replace(',', '')} or {integer_part.replace(',', '.')}"
            raise NotationError(f"The comma could mean {alternatives}. Type the one that you mean.")
    if match := _DECIMAL.fullmatch(text):
        return _parse_decimal_digits(match[1], match[2])
    raise NotationError


def _parse_decimal_digits(integer_part: str, decimals: str) -> Number:
    return (
        simplify_number(Fraction(int(integer_part + decimals), 10 ** len(decimals))) if decimals else int(integer_part)
    )


def parse_signed_number(text: str, *, allow_thousands_separator: bool = False) -> Number:
    sign = -1 if text.startswith("-") else 1
    return sign * parse_number(
        text[1:].lstrip() if text[:1] in "+-±" else text, allow_thousands_separator=allow_thousands_separator
    )


def parse_integer(text: str) -> int:
    value = parse_signed_number(text, allow_thousands_separator=True)
    if not isinstance(value, int):
        raise NotationError
    return value


def parse_fraction(text: str) -> Number:
    """Parse a signed number. A rounded decimal such as 0.1666667 or 0.33 gives the exact fraction."""
    value = parse_signed_number(text)
    if value.denominator < 50:
        return value
    approximation = Fraction(value).limit_denominator(12)
    return approximation if approximation.denominator > 1 and abs(approximation - value) < Fraction(1, 250) else value


def format_signed(value: int) -> str:
    return f"{value:+d}" if value else "0"


def format_slashed_fraction(value: Number) -> str:
    """Format `value` like `-1/2`, the notation of RM and ROF."""
    return str(value) if -1 < value < 1 else format_vulgar_fraction(value)


def format_vulgar_fraction(value: Number) -> str:
    """Format `value` like `½` or `1½`, the notation of DC."""
    if value.denominator == 1:
        return str(value)
    integer_part, remainder = divmod(abs(Fraction(value)), 1)
    text = f"{integer_part or ''}{_GLYPHS_BY_VALUE.get(remainder) or f' {remainder}'}".strip()
    return f"-{text}" if value < 0 else text


def format_decimal(value: Number) -> str:
    if value.denominator == 1:
        return str(value)
    return f"{value.numerator / value.denominator:.6f}".rstrip("0").rstrip(".")


def to_json_number(value: Number) -> int | float:
    return value.numerator if value.denominator == 1 else value.numerator / value.denominator


def round_to_multiple(value: Number, step: Number) -> Number:
    """Round `value` to the nearest multiple of `step`, with ties upward."""
    return simplify_number((2 * value + step) // (2 * step) * step)
