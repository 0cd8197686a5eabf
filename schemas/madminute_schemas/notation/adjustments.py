"""The notation of the Adjust column, such as `PEN -1: short barrel`."""

import re
from typing import NamedTuple

from madminute_schemas.notation.numbers import Number, format_vulgar_fraction, parse_fraction
from madminute_schemas.notation.text import MAX_STAT_LENGTH, NotationError, normalize_stat

ADJUSTABLE_KEYS = ("pen", "dc")
_STAT_CHANGE = re.compile(r"(PEN|DC) ?([-+].+)", re.IGNORECASE)
# The start of an attempted change to any stat, which must not be read as part of the previous reason.
_STAT_PREFIX = re.compile(r"[a-z]+ ?[-+] ?[0-9]|(?:PEN|DC) ?[-+0-9]", re.IGNORECASE)
_STAT_SEPARATOR = re.compile(r"(?:,| and| &)? ?(?<![a-z])(?=PEN|DC)", re.IGNORECASE)


class Adjustment(NamedTuple):
    # One of `ADJUSTABLE_KEYS`.
    key: str
    change: Number
    reason: str | None = None

    def format_change(self) -> str:
        return f"{'+' if self.change > 0 else ''}{format_vulgar_fraction(self.change)}"


Adjustments = tuple[Adjustment, ...]


def parse_adjustments(text: str) -> Adjustments:
    """Parse `PEN -1: short barrel; DC +1` or `PEN -1, DC -1: short barrel`. A reason may contain a semicolon."""
    clauses: list[str] = []
    for part in filter(None, map(str.strip, re.split("[;\n]", text))):
        if clauses and ":" in clauses[-1] and ":" not in part and not _STAT_PREFIX.match(normalize_stat(part)):
            clauses[-1] += f"; {part}"
        else:
            clauses.append(part)
    adjustments = []
    for clause in clauses:
        changes_text, _, reason = clause.partition(":")
        change_texts = list(filter(None, _STAT_SEPARATOR.split(normalize_stat(changes_text))))
        if not change_texts or len(changes_text) > MAX_STAT_LENGTH:
            raise NotationError
        if any(_STAT_CHANGE.match(part) for part in _STAT_SEPARATOR.split(normalize_stat(reason))):
            raise NotationError("Put a semicolon before the second change, as in “PEN -1: short barrel; DC +1”.")
        adjustments += [_parse_adjustment(change_text, reason.strip() or None) for change_text in change_texts]
    if not adjustments:
        raise NotationError
    if len({adjustment.key for adjustment in adjustments}) < len(adjustments):
        raise NotationError("Adjust each of PEN and DC at most once.")
    return tuple(adjustments)


def _parse_adjustment(change_text: str, reason: str | None) -> Adjustment:
    match = _STAT_CHANGE.fullmatch(change_text)
    if match is None:
        raise NotationError("Type PEN or DC, a change with its sign, and the reason: “PEN -1: short barrel”.")
    key, change = match[1].lower(), parse_fraction(match[2])
    if change == 0 or (key == "pen" and change.denominator != 1):
        raise NotationError("The change cannot be 0, and a change to PEN is a whole number.")
    return Adjustment(key, change, reason)


def format_adjustments(adjustments: Adjustments) -> str:
    return "; ".join(
        ": ".join(filter(None, [f"{adjustment.key.upper()} {adjustment.format_change()}", adjustment.reason]))
        for adjustment in adjustments
    )
