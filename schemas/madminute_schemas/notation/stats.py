"""The notation of PEN, CAP, ROF and the other stats that have no unit."""

import re
from fractions import Fraction
from typing import Final, Literal, NamedTuple

from madminute_schemas.notation.numbers import (
    VULGAR_FRACTIONS,
    Number,
    format_slashed_fraction,
    format_vulgar_fraction,
    parse_fraction,
    parse_integer,
    parse_number,
)
from madminute_schemas.notation.text import NotationError, normalize_key

BY_SHOT: Final = "by shot"
NOT_POSSIBLE: Final = "N/A"
Penetration = int | Literal["by shot"]
Difficulty = int | Literal["N/A"]

_LIST = re.compile(r" ?(?:,? or |[/,;|]) ?", re.IGNORECASE)
_PLUS_ONE = re.compile(r" ?(?:\+ ?1|\( ?\+ ?1 ?\))$")
_ROUNDS = re.compile(r" ?(?:rounds?|rds?\.?|shots?)$", re.IGNORECASE)
_RATE = re.compile(rf"(?:([0-9]+|[{VULGAR_FRACTIONS}]|1/[0-9]+|0[.,][0-9]+) ?/ ?)([1-9][0-9]*)")
_AS_DECIMAL = re.compile(r"(?P<first>[0-9]{1,3})(?P<mark>[,.])(?P<second>[1-9]{1,2})")
_PER_MINUTE = re.compile(r" ?(?:rpm|(?:rounds|rds?|r|shots)? ?(?:/|per) ?min(?:ute)?\.?)$", re.IGNORECASE)
_RELOAD = re.compile(r"(?P<actions>[0-9]{1,9})(?: ?actions?)?(?: ?[:,–—-] ?(?P<description>.+))?", re.IGNORECASE)
_BRACKETED_DESCRIPTION = re.compile(r"^([0-9]{1,9})(?: ?actions?)? ?\((.+)\)$", re.IGNORECASE)
_APPROXIMATION_PREFIX = re.compile(r"^(?:~|c\.|ca\.?|approx\.?|about) ?", re.IGNORECASE)
_YEAR = re.compile(r"(?:1[3-9]|20)[0-9]{2}")
_MILLIONS = re.compile(r"(.+?) ?(?:millions?|m)", re.IGNORECASE)


class Capacity(NamedTuple):
    """The shots in each size of magazine, and whether one more fits in the chamber."""

    sizes: tuple[int, ...]
    plus_one: bool = False


class Rate(NamedTuple):
    """Single shots in an Action, and automatic shots in a Round."""

    single: Number | None
    auto: int | None = None

    def resolve_ambiguity(self, *, is_automatic: bool) -> "Rate":
        """Resolve an ambiguous ROF: `20` is automatic if `is_automatic`, and otherwise `1/10` is a fraction."""
        if is_automatic and self.auto is None and isinstance(self.single, int):
            return Rate(None, self.single)
        if not is_automatic and self.single == 1 and self.auto:
            return Rate(Fraction(1, self.auto))
        return self


class ReloadTime(NamedTuple):
    """The Actions of a full reload, and the editor's description of it."""

    actions: int
    description: str | None = None


def parse_reload_time(text: str) -> ReloadTime:
    match = _RELOAD.fullmatch(_BRACKETED_DESCRIPTION.sub(r"\1: \2", text))
    # A description cannot start with a digit, as it would in `2:30` or `2-3 Actions`.
    if match is None or (match["description"] and match["description"][0].isdigit()):
        raise NotationError
    return ReloadTime(int(match["actions"]), match["description"])


def format_reload_time(time: ReloadTime) -> str:
    return f"{time.actions}: {time.description}" if time.description else str(time.actions)


def parse_penetration(text: str) -> Penetration:
    return BY_SHOT if text == "*" or normalize_key(text) in ("byshot", "shot") else parse_integer(text)


def parse_difficulty(text: str) -> Difficulty:
    return NOT_POSSIBLE if normalize_key(text) == "na" else parse_integer(text)


def parse_integer_list(text: str) -> tuple[int, ...]:
    """Parse integers such as `20/25/32`, `10,20,50` or `10 or 20`."""
    if re.fullmatch(r"[1-9][, ][0-9]{3}", text):
        if text[1] == "," and text[2] != "0":
            raise NotationError(f"Type {text.replace(',', '')} for one figure, or {text.replace(',', '/')} for two.")
        return (parse_integer(text),)
    parts = _LIST.split(text)
    if any(len(part) > 1 and part.startswith("0") for part in parts):
        raise NotationError
    return tuple(map(parse_integer, parts))


def format_integer_list(values: tuple[int, ...]) -> str:
    return "/".join(map(str, values))


def parse_capacity(text: str) -> Capacity:
    text = _ROUNDS.sub("", text)
    if text.startswith("+"):
        raise NotationError
    if pair := _AS_DECIMAL.fullmatch(text):
        _raise_if_trailing_zero_lost(pair["first"], pair["mark"], pair["second"])
    parts = _LIST.split(text)
    if len(parts) > 1 and all(_PLUS_ONE.search(part) for part in parts):
        text = "/".join(_PLUS_ONE.sub("", part) for part in parts) + "+1"
    sizes_text = _PLUS_ONE.sub("", text)
    sizes = parse_integer_list(sizes_text)
    if len(set(sizes)) < len(sizes):
        raise NotationError
    return Capacity(sizes, plus_one=sizes_text != text)


def _raise_if_trailing_zero_lost(first: str, separator: str, second: str) -> None:
    """Raise `NotationError` for 20,3 or 20.3, which a decimal-comma spreadsheet saves for the capacities 20,30."""
    restored = second
    while int(restored) <= int(first):
        restored += "0"
    if restored != second:
        alternatives = f"{first}/{restored} or {first}/{second}" if separator == "," else f"{first}/{restored}"
        raise NotationError(
            f"A spreadsheet makes that number of {first},{restored}. "
            f"Format the column as Text, and type {alternatives}."
        )


def format_capacity(capacity: Capacity) -> str:
    return format_integer_list(capacity.sizes) + ("+1" if capacity.plus_one else "")


def parse_single_rate(text: str) -> Number:
    """Parse an integer number of shots per Action, or a unit fraction."""
    value = parse_fraction(text)
    if 1 not in (value.numerator, value.denominator):
        raise NotationError
    return value


def parse_rate(text: str) -> Rate:
    match = _RATE.fullmatch(text)
    if not match or (match[1] == "1" and int(match[2]) % 5):
        return Rate(parse_single_rate(text))
    return Rate(parse_single_rate(match[1]), int(match[2]))


def format_rate(rate: Rate) -> str:
    if rate.single is None:
        return str(rate.auto)
    return (
        format_slashed_fraction(rate.single)
        if rate.auto is None
        else f"{format_vulgar_fraction(rate.single)}/{rate.auto}"
    )


def parse_cyclic_rate(text: str) -> int:
    return parse_integer(_PER_MINUTE.sub("", _APPROXIMATION_PREFIX.sub("", text)))


def is_per_minute(text: str) -> bool:
    return _PER_MINUTE.search(text) is not None


def is_probable_year(text: str) -> bool:
    """Return whether `text` looks like a year: `1908` does, and `1,908` does not."""
    return _YEAR.fullmatch(text) is not None


def parse_production_count(text: str) -> int:
    match = _MILLIONS.fullmatch(text)
    value = parse_number(match[1]) * 1_000_000 if match else parse_integer(text)
    if value.denominator != 1:
        raise NotationError
    return int(value)
