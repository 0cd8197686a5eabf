"""Filling a book's weapon rows from its libraries, and selecting the library weapons that they refer to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from madminute.findings.finding import Finding
from madminute.readers.libraries import LibrarySources
from madminute.readers.tables.library_rows import normalize_weapon_name
from madminute.readers.tables.table import SourceTable
from madminute.validation.cell_parser import CalibreFinder
from madminute.validation.libraries.row_index import LibraryRowIndex
from madminute.validation.libraries.table_rows import TableRow, group_into_tables, iter_table_rows
from madminute_schemas.notation.text import NotationError, normalize_equipment_name, parse_names
from madminute_schemas.weapons import COLUMNS, WEAPONS


class LinkedWeapons(NamedTuple):
    # The book's rows, followed by `unlisted_count` library weapons that are only bases or secondary attacks.
    tables: list[SourceTable]
    unlisted_count: int
    # Case-folded current or former name -> current name, for every library weapon.
    library_names: dict[str, str]
    findings: list[Finding]


def link_weapon_tables(
    book_tables: Sequence[SourceTable], libraries: Sequence[LibrarySources], find_calibre: CalibreFinder
) -> LinkedWeapons:
    index = LibraryRowIndex(libraries, WEAPONS, _list_name_keys, COLUMNS, find_calibre)
    rows, findings, included_keys = [], [], set()
    for row in iter_table_rows(table for table in book_tables if table.kind is WEAPONS):
        key = normalize_weapon_name(row.get_text("name"))
        included_keys.add(key)
        if key in index.candidates:
            base, conflicts = index.resolve_row(key)
            rows.append(index.override_row(row, base))
            findings += conflicts
        else:
            rows.append(row)
    listed_count = len(rows)

    references = _ReferenceResolver(index, included_keys)
    # A breadth-first search: the loop also visits the rows that it appends.
    for row in rows:
        for key in references.iter_referenced_keys(row):
            if key not in included_keys:
                included_keys.add(key)
                referenced_row, conflicts = index.resolve_row(key)
                rows.append(referenced_row)
                findings += conflicts
    tables = [*group_into_tables(rows[:listed_count]), *group_into_tables(rows[listed_count:])]
    return LinkedWeapons(tables, len(rows) - listed_count, references.names_by_spelling, findings)


def _list_name_keys(row: TableRow) -> list[str]:
    return [key] if (key := normalize_weapon_name(row.get_text("name"))) else []


def _parse_former_names(row: TableRow) -> Sequence[str]:
    try:
        return COLUMNS["formerly"].notation.parse(row.get_text("formerly")) or ()
    except NotationError:
        return ()


class _ReferenceResolver:
    """Finds the library weapons that `resolve_variants` and `resolve_fitted_weapons` may match."""

    def __init__(self, index: LibraryRowIndex[str], book_keys: set[str]) -> None:
        self._library_keys, self._book_keys = set(index.candidates), set(book_keys)
        self._loose_book_names = set(map(normalize_equipment_name, book_keys))
        self._keys_by_loose_name: dict[str, str] = {}
        self._keys_by_former_name: defaultdict[str, list[str]] = defaultdict(list)
        self.names_by_spelling: dict[str, str] = {}
        for key, candidates in index.candidates.items():
            self._keys_by_loose_name.setdefault(normalize_equipment_name(key), key)
            self.names_by_spelling[key] = candidates[0].row.get_text("name")
            for name in (name for candidate in candidates for name in _parse_former_names(candidate.row)):
                self._keys_by_former_name[name.casefold()].append(key)
                self.names_by_spelling.setdefault(name.casefold(), self.names_by_spelling[key])

    def iter_referenced_keys(self, row: TableRow) -> Iterator[str]:
        base_key = COLUMNS["based_on"].notation.normalize_text(row.get_text("based_on")).casefold()
        if base_key in self._library_keys:
            yield base_key
        elif base_key not in self._book_keys:
            yield from self._keys_by_former_name.get(base_key, ())
        for part in filter(None, map(str.strip, row.get_text("fitted").split(";"))):
            is_one_name = normalize_equipment_name(part) in self._keys_by_loose_name
            for name in [part] if is_one_name else parse_names(part):
                loose_name = normalize_equipment_name(name)
                if name.casefold() in self._library_keys:
                    yield name.casefold()
                elif loose_name in self._keys_by_loose_name and loose_name not in self._loose_book_names:
                    yield self._keys_by_loose_name[loose_name]
