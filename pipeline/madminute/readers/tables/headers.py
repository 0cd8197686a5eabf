"""Match headers to declared columns, and detect the table kind of a header row."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from madminute.readers.tables.header_units import is_unit_word
from madminute.readers.tables.table import TABLE_KINDS
from madminute_schemas.column import Column, TableKind
from madminute_schemas.equipment import EQUIPMENT_TABLES
from madminute_schemas.notation.text import normalize_key, normalize_stat
from madminute_schemas.rule_tables import ABSENT_LOADERS, CALIBRES, RULE_TABLES
from madminute_schemas.weapons import PROFILE_KEYS, WEAPONS

# A prefilter for `match_header`: a header starts with the first letters of a known spelling, ignoring punctuation.
# Measured: reading 10,000 weapons takes 12 times the processor time without it.
_STEM_LENGTH = 5
_STEMS_BY_KIND = {kind: tuple(key[:_STEM_LENGTH] for key in kind.columns_by_spelling) for kind in TABLE_KINDS}
_ANY_STEM = re.compile("|".join(sorted(set().union(*_STEMS_BY_KIND.values()))))
# `art/luger.png` starts like the header `Art`, and a book may have one in every row.
_IMAGE_FILE = re.compile(r".*\.(png|jpe?g|gif|webp|svg)", re.IGNORECASE)
# `normalize_stat` would remove these as footnote marks: `Notes [GM]`, `RNG [km]`, `WT [g]`.
_SHORT_QUALIFIER = re.compile(r"\[([A-Za-z]{2}|g)\]")
_BRACKETED = re.compile(r"(?P<name>.+?) ?[(\[（](?P<qualifier>.*)[)\]）]")
_SUFFIXED = re.compile(r"(?P<name>.+?)(?:,? in |[ _,/-]+)(?P<qualifier>\S+)")
_NUMERIC_KEYS = {"acc", "rm", "rng", "pen", "dc", "cap", "rof"}
_WEAPON_ONLY_KEYS = {"act", "cal", "pen", "dc", "rof", "cap"}
_MAX_HEADER_LENGTH = 60


class HeaderMatch(NamedTuple):
    column: Column
    # The text after the column name: `kg` in `Weight (kg)`, or `USD` in `price_USD`.
    qualifier: str | None


# Measured: this cache halves the processor time to read 200 files of 20 weapons.
@lru_cache(maxsize=1 << 12)
def match_header(kind: TableKind, header: str) -> HeaderMatch | None:
    header = normalize_stat(_SHORT_QUALIFIER.sub(r"(\1)", header)).rstrip(":")
    if suffixed := _SUFFIXED.fullmatch(header):
        column = kind.columns_by_spelling.get(normalize_key(suffixed["name"]))
        if column and column.notation.takes_unit and is_unit_word(column, suffixed["qualifier"]):
            return HeaderMatch(column, suffixed["qualifier"])
    exact_column = kind.columns_by_spelling.get(normalize_key(header))
    if bracketed := _BRACKETED.fullmatch(header):
        column = kind.columns_by_spelling.get(normalize_key(bracketed["name"]))
        # The full text takes precedence: `ROF (RPM)` is a spelling of RPM, not a qualified ROF.
        if column and exact_column in (None, column):
            return HeaderMatch(column, bracketed["qualifier"].strip())
    return HeaderMatch(exact_column, None) if exact_column else None


def get_text_qualifier(kind: TableKind, header: str) -> str | None:
    """Return the qualifier of a free-text column's `header`: `GM` for `Notes (GM)`, but None for `Note(s)`."""
    match = match_header(kind, header)
    if not (match and match.qualifier and match.column.notation.is_text and match.column.notation.parse is str):
        return None
    spelled_columns = [kind.columns_by_spelling.get(normalize_key(text)) for text in (header, match.qualifier)]
    return None if match.column in spelled_columns else match.qualifier


def find_header_cells(cells: Iterable[str]) -> set[str]:
    """Return the `cells` that match a column of any table kind."""
    header_cells = set()
    for cell in cells:
        if len(cell) < _MAX_HEADER_LENGTH:
            prefix = cell[:_STEM_LENGTH].casefold()
            prefix = prefix if prefix.isalnum() else normalize_key(cell)
            if _ANY_STEM.match(prefix) and not _IMAGE_FILE.fullmatch(cell):
                kinds = (kind for kind, stems in _STEMS_BY_KIND.items() if prefix.startswith(stems))
                if any(match_header(kind, cell) for kind in kinds):
                    header_cells.add(cell)
    return header_cells


def map_header_keys(kind: TableKind, row: Sequence[str]) -> dict[int, str]:
    """Map the index of each cell in `row` that matches a column of `kind` to that column's key."""
    return {
        column_index: match.column.key
        for column_index, cell in enumerate(row)
        if len(cell) < _MAX_HEADER_LENGTH and (match := match_header(kind, cell))
    }


def detect_table_kind(row: Sequence[str]) -> TableKind | None:
    """Return the table kind for which `row` is a header row, or None. A required column may still be missing."""
    weapon_keys = set(map_header_keys(WEAPONS, row).values())
    if {"name", "type"} <= weapon_keys or {"name", "based_on"} <= weapon_keys:
        return WEAPONS
    for kind in EQUIPMENT_TABLES:
        keys = set(map_header_keys(kind, row).values()) - {"source"}
        # A weapon table may have a column headed Ammunition.
        if kind.key_column.key in keys and len(keys) > 1 and not weapon_keys & {"name", "act", "cap"}:
            return kind
    for kind in RULE_TABLES:
        # Weapons have a calibre, PEN and DC too.
        if kind is CALIBRES and weapon_keys & {"name", "act", "cap"}:
            continue
        keys = set(map_header_keys(kind, row).values()) - {"source", "meaning"}
        if kind.key_column.key in keys and len(keys) > 1:
            return kind
    if ABSENT_LOADERS.key_column.key in map_header_keys(ABSENT_LOADERS, row).values():
        return ABSENT_LOADERS
    return WEAPONS if _has_weapon_stat_headers(weapon_keys) else None


def _has_weapon_stat_headers(keys: set[str]) -> bool:
    """Return whether `keys` has enough stat columns to identify a weapon table that lacks Name or Type."""
    stats = keys.intersection(PROFILE_KEYS)
    if "name" in keys:
        return len(stats) > 1 and bool(stats & _WEAPON_ONLY_KEYS)
    return len(stats) > 2 and bool(stats & _NUMERIC_KEYS)
