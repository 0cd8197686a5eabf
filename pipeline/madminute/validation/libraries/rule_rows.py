"""Selecting the libraries' calibres, loads, accessories and house rules that a book does not replace."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from madminute.findings.finding import Finding
from madminute.readers.libraries import LibrarySources
from madminute.readers.tables.table import SourceTable
from madminute.rules.rulebook import build_rules, normalize_row_name
from madminute.validation.cell_parser import CalibreFinder
from madminute.validation.libraries.row_index import LibraryRowIndex
from madminute.validation.libraries.table_rows import TableRow, group_into_tables, iter_table_rows
from madminute.validation.parsed_rows import ParsedRows
from madminute_schemas.calibre_names import CalibreNameResolver
from madminute_schemas.column import TableKind
from madminute_schemas.equipment import ACCESSORIES, AMMUNITION, EQUIPMENT_TABLES
from madminute_schemas.notation.calibres import normalize_calibre_name
from madminute_schemas.notation.text import normalize_equipment_name, parse_names
from madminute_schemas.rule_tables import CALIBRES, RULE_TABLES

# A replaced calibre keeps its other spellings, because the library's weapons and loads may use them.
_CALIBRE_SPELLING_KEYS = ("abbreviation", "aliases", "kept_names")
# A normalized name and, for a load, one calibre.
_RowKey = tuple[str, str]


class LinkedRules(NamedTuple):
    # For each kind, the libraries' rows precede the book's.
    tables: list[SourceTable]
    library_row_counts: dict[TableKind, int]
    findings: list[Finding]
    find_calibre: CalibreFinder


def link_rule_tables(book_tables: Sequence[SourceTable], libraries: Sequence[LibrarySources]) -> LinkedRules:
    tables, row_counts, findings = [], {}, []
    find_calibre: CalibreFinder = build_rules(()).calibre_index.find
    for kind in (*RULE_TABLES, *EQUIPMENT_TABLES):
        list_keys = partial(_list_row_keys, find_calibre)
        inherited_keys = _CALIBRE_SPELLING_KEYS if kind is CALIBRES else ()
        index = LibraryRowIndex(libraries, kind, list_keys, inherited_keys, find_calibre)
        book_rows, replaced_keys = [], set()
        for row in iter_table_rows(table for table in book_tables if table.kind is kind):
            keys = [key for key in list_keys(row) if key in index.candidates]
            replaced_keys.update(keys)
            book_rows.append(index.override_row(row, index.resolve_row(keys[0]).row) if keys else row)

        # A load has one key for each calibre, so one row may be resolved several times.
        rows_by_id: dict[tuple[int, int], tuple[TableRow, set[_RowKey]]] = {}
        for key in index.candidates:
            if key not in replaced_keys:
                row, conflicts = index.resolve_row(key)
                rows_by_id.setdefault((id(row.table), row.row_index), (row, set()))[1].add(key)
                findings += conflicts
        library_rows = [_filter_load_calibres(row, keys, find_calibre) for row, keys in rows_by_id.values()]
        kind_tables = group_into_tables([*library_rows, *book_rows])
        tables += kind_tables
        row_counts[kind] = len(library_rows)
        if kind is CALIBRES:
            find_calibre = _create_calibre_finder(kind_tables)
    return LinkedRules(tables, row_counts, findings, find_calibre)


def _list_row_keys(find_calibre: CalibreFinder, row: TableRow) -> list[_RowKey]:
    kind = row.table.kind
    name = row.get_text(kind.key_column.key)
    if kind is AMMUNITION:
        spellings = parse_names(row.get_text("calibres"))
        return [(normalize_equipment_name(name), find_calibre(spelling) or spelling) for spelling in spellings]
    return [(normalize_rule_name(kind, name), "")]


def normalize_rule_name(kind: TableKind, name: str) -> str:
    """Return a key that is equal for all spellings of the `name` of a row of `kind`."""
    if kind in (ACCESSORIES, AMMUNITION):
        return normalize_equipment_name(name)
    if vocabulary := kind.key_column.notation.vocabulary:
        name = vocabulary.parse_code(name)
    return (
        normalize_calibre_name(normalize_row_name(kind, name)) if kind is CALIBRES else normalize_row_name(kind, name)
    )


def _filter_load_calibres(row: TableRow, keys: set[_RowKey], find_calibre: CalibreFinder) -> TableRow:
    """Return the load `row` without the calibres for which another row replaces it."""
    row_keys = _list_row_keys(find_calibre, row)
    if keys.issuperset(row_keys):
        return row
    [table] = group_into_tables([row])
    spellings = zip(parse_names(row.get_text("calibres")), row_keys, strict=True)
    text = "; ".join(spelling for spelling, key in spellings if key in keys)
    table.columns["calibres"] = table.columns["calibres"]._replace(cells=[text])
    return TableRow(table, 0)


def _create_calibre_finder(tables: Sequence[SourceTable]) -> CalibreFinder:
    core_rules = build_rules(())
    calibres = ParsedRows(CALIBRES, tables, {}, core_rules.calibre_index.find).to_records()
    named_calibres = {index: calibre for index, calibre in enumerate(calibres) if calibre.name}
    return CalibreNameResolver(core_rules.calibres.values(), named_calibres).index.find
