"""Normalizing cell text, and detecting blank values."""

import re
import unicodedata
from collections.abc import Collection

DASH = "–"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
MAX_STAT_LENGTH = 200

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\ufffe\uffff\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")
_FULL_WIDTH = {0xFEE0 + code: code for code in range(ord("!"), ord("~"))}
_ASCII_TRANSLATION = _FULL_WIDTH | str.maketrans({**dict.fromkeys("‐‑‒–—―−﹣", "-"), "⁄": "/", "∕": "/", "’": "'"})
_FOOTNOTE = re.compile(rf"(?<=[^\s*])(?: ?(?:[*†‡§{SUPERSCRIPTS}](?:,(?=[{SUPERSCRIPTS}]))?|\[\w{{1,2}}\]))+$")
_NEWLINE_BETWEEN_DIGITS = re.compile(r"(?<=[0-9])[ \r]{0,9}\n\s{0,9}(?=[0-9])")
_DASHES = re.compile(r"[-‐‑‒–—―−]{0,3}")
_BLANK_VALUE = re.compile(rf"{_DASHES.pattern}|n/a|n\.a\.|na|none|nil", re.IGNORECASE)
_BRACKETED_NUMBER = re.compile(r"([0-9]+) ?\[([0-9]{1,2})\]\s*$")
_NON_ALPHANUMERIC = re.compile(r"[\W_]+")


class NotationError(ValueError):
    """Text that cannot be parsed. The message, if any, replaces the column's default hint."""


def normalize_line(text: str) -> str:
    """Return `text` without invisible characters, and with whitespace collapsed to single spaces."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    elif "  " not in text:
        return text.strip()
    return " ".join(text.split())


def normalize_paragraphs(text: str) -> str:
    """Normalize each line of `text`, and remove the empty ones."""
    if text.isprintable():
        return normalize_line(text)
    return "\n".join(line for line in map(normalize_line, text.splitlines()) if line)


def normalize_line_endings(text: str) -> str:
    """Convert the line endings in `text` to LF. Other whitespace is significant in Markdown."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def normalize_stat(text: str) -> str:
    """Return `text` with ASCII digits, dashes and slashes, and without footnote marks."""
    if "\n" in text:
        # Figures on separate lines are two figures, not one with a space for thousands.
        text = _NEWLINE_BETWEEN_DIGITS.sub("; ", text)
    text = normalize_line(text).translate(_ASCII_TRANSLATION).removeprefix("'")
    return text if len(text) > MAX_STAT_LENGTH else _FOOTNOTE.sub("", text)


def is_blank_value(text: str) -> bool:
    return len(text) < 5 and _BLANK_VALUE.fullmatch(text) is not None


def is_dash(text: str) -> bool:
    """Return whether `text` is empty or dashes. This is the blank test for columns in which N/A is a value."""
    return _DASHES.fullmatch(text) is not None


def is_blank_name(text: str) -> bool:
    """Return whether `text` is an empty name. `NA`, `Nil` and `None` are valid names."""
    return is_blank_value(text) and not text.isalpha()


def is_blank_markdown(text: str) -> bool:
    return is_blank_value(normalize_line(text))


def parse_weapon_names(text: str) -> tuple[str, ...]:
    """Split `text` at semicolons and line breaks. A weapon's name may contain a comma."""
    names = tuple(name.strip() for name in re.split("[;\n]", text) if name.strip())
    if not names:
        raise NotationError
    return names


def parse_names(text: str) -> tuple[str, ...]:
    """Split `text` at semicolons, and at commas that precede a space. `7,62mm` is one name."""
    names = (name.strip() for name in text.replace(";", ", ").split(", "))
    return tuple(name for name in names if name)


def find_ambiguous_footnote(text: str) -> int | None:
    """Return the 30 of `20 [30]`: a footnote mark that `normalize_stat` drops, but that may be a second value."""
    match = _BRACKETED_NUMBER.search(text) if len(text) <= MAX_STAT_LENGTH else None
    if match is None:
        return None
    number, mark = int(match[1]), int(match[2])
    is_first_footnote = mark <= 3
    is_far_smaller = mark * 10 <= number
    return None if is_first_footnote or is_far_smaller else mark


def normalize_equipment_name(name: str) -> str:
    """Return the lookup key of a load or accessory. A `name` without letters or digits is its own key."""
    return normalize_key(name) or name


def normalize_key(text: str) -> str:
    """Return the lookup key for `text`: its letters and digits, case-folded."""
    return _NON_ALPHANUMERIC.sub("", text.casefold())


def find_closest_matches(
    query: str, choices: Collection[str], *, min_similarity_percent: int, limit: int = 1
) -> list[str]:
    """Return up to `limit` of `choices` that are similar to `query`, the most similar first."""
    from rapidfuzz import fuzz, process

    matches = process.extract(query, choices, scorer=fuzz.ratio, score_cutoff=min_similarity_percent, limit=limit)
    return [choice for choice, _score, _position in matches]
