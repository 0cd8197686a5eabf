"""Classifying a manuscript's headers, labels and values."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from madminute.chapters.printed_stats.stat_comparator import find_column_unit
from madminute.findings import manuscript_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import format_list, quote_value
from madminute.presentation.table_columns import TableColumn
from madminute.readers.tables.headers import match_header
from madminute.validation.cell_parser import CalibreFinder, is_valid_for_column, parse_cell
from madminute_schemas.notation.text import is_blank_value, normalize_key, normalize_stat
from madminute_schemas.weapons import COLUMNS, WEAPONS

# Armour and gear have none of these columns.
WEAPON_ONLY_KEYS = frozenset({"act", "acc", "rm", "rng", "pen", "dc", "cal", "cap", "rof", "mad_minute"})
UNLABELLED_STATS = manuscript_codes.UNCHECKED_STATS(
    reason="This looks like a weapon's stats, but they could not be told apart.",
    hint="Put • between the stats, or set them in a table with a header over each.",
)
# A manuscript may word these columns in its own way.
_FREE_TEXT_KEYS = ("name", "notes", "description", "source", "section", "image", "override", "formerly")
# Normalized headers of numeric columns that are not stats.
_NON_STAT_HEADER = re.compile(
    r"[0-9]*d[0-9]*|(?:die|dice|d[0-9]+)?(?:roll)?|no|number|id|pages?|pp?|pg|qty|quantity|years?|date|era|introduced"
    r"|(?:table|figure|chapter)[0-9]*"
)
_FIGURE = re.compile(r"[-+−–~$£€¥.(]{0,2}[0-9½⅓¼¾]\S*(?:\s\S+){0,2}")
_MAX_HEADER_LENGTH = 60


class StatHeader(NamedTuple):
    column: TableColumn
    unit: str | None = None


class HeaderIndex:
    """Resolves headers to the standard weapon columns and to the project's `extra_headers`."""

    def __init__(self, extra_headers: Sequence[str], find_calibre: CalibreFinder) -> None:
        self._extra_headers = {normalize_key(header): header for header in extra_headers}
        self._find_calibre = find_calibre

    def find_stat(self, text: str) -> StatHeader | None:
        key = get_column_key(text)
        if key is None:
            header = self._extra_headers.get(normalize_key(text))
            return StatHeader(TableColumn(header, None)) if header else None
        if key in _FREE_TEXT_KEYS:
            return None
        return StatHeader(TableColumn(COLUMNS[key].header, key), find_column_unit(WEAPONS, text))

    def is_value(self, header: StatHeader, text: str) -> bool:
        """Return whether all of `text` parses as a value of the column, or as an explicit blank."""
        if header.column.key is None:
            return is_figure(text)
        column = COLUMNS[header.column.key]
        if is_blank_value(normalize_stat(text)):
            return bool(text)
        if column.notation.is_numeric:
            has_value = parse_cell(column, text, header.unit, self._find_calibre).value is not None
            return has_value or re.fullmatch(r"[0-9][0-9.,]*", text) is not None
        return not column.notation.is_text and is_valid_for_column(column, text, None, self._find_calibre)


def get_column_key(text: str) -> str | None:
    match = match_header(WEAPONS, text) if 0 < len(text) < _MAX_HEADER_LENGTH else None
    return match.column.key if match else None


def is_figure(text: str) -> bool:
    """Return whether `text` is a number followed by at most two words, such as `+1` or `.45 ACP`."""
    return _FIGURE.fullmatch(text) is not None


def is_non_stat_header(text: str) -> bool:
    """Return whether `text` heads a column such as Notes, D6 or Page."""
    return bool(text) and (
        get_column_key(text) in _FREE_TEXT_KEYS or bool(_NON_STAT_HEADER.fullmatch(normalize_key(text)))
    )


def report_unchecked_columns(headers: Iterable[str], location: SourceLocation) -> Iterator[Finding]:
    """Yield one warning that names all of `headers`, unless none of them can be a stat."""
    names = [quote_value(text) if text else "a blank header" for text in headers if not is_non_stat_header(text)]
    if names:
        yield create_finding(
            manuscript_codes.UNCHECKED_COLUMNS(headers=format_list(dict.fromkeys(names), "and")), location
        )
