"""The notation of prices, in any currency."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from madminute_schemas.notation.numbers import (
    NUMBER_PATTERN,
    Number,
    format_vulgar_fraction,
    parse_number,
    round_to_multiple,
    simplify_number,
)
from madminute_schemas.notation.text import NotationError

_PRICE = re.compile(rf"([^0-9 .,-]*(?:(?<=[a-zA-Z])\.(?= ))?) ?({NUMBER_PATTERN})(?:[.,]-)? ?([^0-9 .,-][^0-9]*)?")
_PREDECIMAL_PRICE = re.compile(
    r"(?:£ ?(?P<pounds>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)[ ,.]+)?"
    r"(?:(?P<shillings>[0-9]+) ?s\.?,? ?)?(?:(?P<pence>[0-9]+) ?d\.?)?"
)
_SLASHED_POUNDS = re.compile(r"£ ?([0-9]+)/([0-9]+|-)/([0-9]+|-)")
_SLASHED_SHILLINGS = re.compile(r"([0-9]+)/-")
_PENCE_IN_SHILLING, _PENCE_IN_POUND = 12, 240
_POUNDS_PER_UNIT = {"£": Fraction(1), "s": Fraction(1, 20), "d": Fraction(1, _PENCE_IN_POUND)}
_NOT_CURRENCIES = re.compile(
    r"k|m|mn|mil|bn|x|e|c|ca|(?:hundred|thousand|million|billion|grand|each|ea|per|about|approx|from|or|up)s?",
    re.IGNORECASE,
)


class Price(NamedTuple):
    amount: Number
    currency: str | None = None
    # Whether the parts of a pound were typed as shillings and pence, and so print that way.
    is_predecimal: bool = False


def is_currency(text: str) -> bool:
    """Return whether `text` is a symbol such as `£` or `R$`, or one or two words such as `GBP` or `gold crowns`."""
    words = text.removesuffix(".").split()
    if any(map(_is_currency_symbol, text)):
        return (
            len(text) <= 4
            and _is_currency_symbol(text[-1])
            and all("A" <= character <= "Z" or _is_currency_symbol(character) for character in text)
        )
    if len(text) == 1:
        # Any other lone letter is a footnote mark, or a symbol in the wrong encoding.
        return text in "CFGKLPRdps円元圓р"
    return 0 < len(words) < 3 and all(word.isalpha() and not _NOT_CURRENCIES.fullmatch(word) for word in words)


def _is_currency_symbol(character: str) -> bool:
    return unicodedata.category(character) == "Sc"


def parse_price(text: str, unit: str | None = None) -> Price:
    text = _expand_slash_notation(text)
    if predecimal_price := _parse_predecimal_price(text):
        return predecimal_price
    match = _PRICE.fullmatch(text)
    if not match or (match[1] and match[3]) or "/" in text:
        raise NotationError
    currency = match[1] or match[3] or unit
    if currency and not is_currency(currency):
        raise NotationError(f"“{currency}” is not a currency. Type it like $1,200 or 1,200 credits, and save as UTF-8.")
    amount = parse_number(match[2], allow_thousands_separator=True)
    return Price(amount if isinstance(amount, int) else round_to_multiple(amount, Fraction(1, 100)), currency)


def _expand_slash_notation(text: str) -> str:
    """Rewrite `£4/10/-` as `£4 10s 0d`, and `15/-` as `15s`. `2/6` is unchanged, since it may be two prices."""
    if match := _SLASHED_POUNDS.fullmatch(text):
        return match.expand(r"£\1 \2s \3d").replace("-", "0")
    if match := _SLASHED_SHILLINGS.fullmatch(text):
        return f"{match[1]}s"
    return text


def _parse_predecimal_price(text: str) -> Price | None:
    """Parse `£3 10s` or `12s 6d`. Return None for any other `text`, including a single part such as `12s`."""
    match = _PREDECIMAL_PRICE.fullmatch(text)
    if match is None or match.groups().count(None) > 1:
        return None
    pounds, shillings, pence = (int(part.replace(",", "")) for part in match.groups(default="0"))
    if pence >= _PENCE_IN_SHILLING or (pounds and shillings * _PENCE_IN_SHILLING >= _PENCE_IN_POUND):
        raise NotationError("A pound has 20 shillings, and a shilling 12 pence. Type it like £3 10s 6d.")
    amount = pounds + Fraction(shillings * _PENCE_IN_SHILLING + pence, _PENCE_IN_POUND)
    return Price(simplify_number(amount), "£", is_predecimal=amount.denominator > 1)


def add_prices(first: Price, second: Price) -> Price | None:
    """Return the sum, or None if the currencies differ. Pounds, shillings and pence count as one currency."""
    first_unit, second_unit = ((price.currency or "").casefold() for price in (first, second))
    if first_unit == second_unit and not (first.is_predecimal or second.is_predecimal):
        return Price(simplify_number(Fraction(first.amount + second.amount)), first.currency)
    if first_unit not in _POUNDS_PER_UNIT or second_unit not in _POUNDS_PER_UNIT:
        return None
    pounds = first.amount * _POUNDS_PER_UNIT[first_unit] + second.amount * _POUNDS_PER_UNIT[second_unit]
    amount = round_to_multiple(pounds, _POUNDS_PER_UNIT["d"])
    return Price(amount, "£", is_predecimal=amount.denominator > 1)


def _format_predecimal_price(amount: Number) -> str:
    pounds, all_pence = divmod(int(amount * _PENCE_IN_POUND), _PENCE_IN_POUND)
    shillings, pence = divmod(all_pence, _PENCE_IN_SHILLING)
    if not pounds:
        return f"{shillings}s {pence}d"
    return f"£{pounds:,} {shillings}s {pence}d" if pence else f"£{pounds:,} {shillings}s"


def format_price(price: Price) -> str:
    if price.is_predecimal:
        return _format_predecimal_price(price.amount)
    integer_part, cents = divmod(int(price.amount * 100), 100)
    amount = f"{integer_part:,}.{cents:02}" if cents else f"{integer_part:,}"
    if not price.currency:
        return amount
    if price.currency == "d" and cents in (25, 50, 75):
        return f"{format_vulgar_fraction(price.amount)}d"
    if price.currency in ("¢", "s", "d"):
        return amount + price.currency
    return price.currency + amount if _is_currency_symbol(price.currency[-1]) else f"{amount} {price.currency}"
