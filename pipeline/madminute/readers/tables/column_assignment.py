"""Map each column of a table block to a declared or custom column."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from madminute.findings import cell_codes, file_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.readers.formats.grid import append_unit
from madminute.readers.tables.header_units import parse_header_unit
from madminute.readers.tables.headers import HeaderMatch, get_text_qualifier, match_header
from madminute.readers.tables.table import SourceTable, TextColumn
from madminute.readers.tables.table_detection import TableBlock
from madminute_schemas.column import Column, TableKind
from madminute_schemas.equipment import EQUIPMENT_TABLES
from madminute_schemas.notation.text import (
    NotationError,
    find_closest_matches,
    is_blank_value,
    normalize_key,
    normalize_line,
    normalize_stat,
)
from madminute_schemas.rule_tables import CALIBRES
from madminute_schemas.weapons import WEAPONS

_DITTO_MARKS = frozenset(['"', "''", "”", "“", "〃", '-"-', "ditto", "Ditto", "do."])


class _Header(NamedTuple):
    text: str
    location: SourceLocation


def assign_columns(table: SourceTable, block: TableBlock, cells: Sequence[Sequence[str]]) -> Iterator[Finding]:
    """Populate the declared and custom columns of `table` from `cells`: one sequence per column of `block`."""
    custom_headers = []
    for column_index, column_cells in zip(block.column_indexes, cells, strict=True):
        location = table.header_location._replace(column=column_index)
        header = _Header(normalize_line(block.headers[column_index]), location)
        column = TextColumn(column_index, column_cells)
        if not header.text:
            yield from _report_headerless_column(table, column)
            continue
        match = match_header(table.kind, header.text)
        if match and column_index not in block.qualified_custom_indexes:
            yield from _assign_column(table, match, header, column)
        else:
            table.add_custom_column(header.text, column)
            custom_headers.append(header)
        # In a stat, a ditto mark is an error like any other text.
        if match is None or match.column.notation.is_text:
            yield from _report_ditto_mark(table, column)
    for header in custom_headers:
        yield from _report_unknown_header(table, header)
    yield from _report_missing_headers(table)


def _assign_column(table: SourceTable, match: HeaderMatch, header: _Header, column: TextColumn) -> Iterator[Finding]:
    key = match.column.key
    try:
        column = column._replace(unit=parse_header_unit(match.column, match.qualifier))
    except NotationError as error:
        table.invalid_header_keys.add(key)
        problem = cell_codes.UNREADABLE_VALUE(column="The header", value=quote_value(header.text), hint=error)
        yield create_finding(problem, header.location)
        return
    existing_column = table.columns.get(key)
    if existing_column is None:
        table.columns[key] = column
        if get_text_qualifier(table.kind, header.text):
            table.qualified_headers[key] = header.text
    elif {existing_column.unit, column.unit} in ({"kg", "lb"}, {"km", "mi"}):
        table.columns[key] = _merge_unit_columns(existing_column, column)
    else:
        existing_cell = header.location._replace(column=existing_column.column_index).cell
        yield create_finding(
            file_codes.DUPLICATE_HEADER(value=quote_value(header.text), other=existing_cell), header.location
        )


def _merge_unit_columns(first: TextColumn, second: TextColumn) -> TextColumn:
    """Merge two columns that give one measure in different units, such as `WT (kg)` and `WT (lb)`."""
    cells = []
    for first_cell, second_cell in zip(first.cells, second.cells, strict=True):
        measures = (_append_column_unit(first_cell, first), _append_column_unit(second_cell, second))
        # If both cells are blank, a dash is preserved, because it clears a variant's inherited value.
        cells.append("/".join(filter(None, measures)) or normalize_stat(first_cell) or normalize_stat(second_cell))
    return TextColumn(first.column_index, cells)


def _append_column_unit(cell: str, column: TextColumn) -> str:
    value = normalize_stat(cell)
    if is_blank_value(value):
        return ""
    if any(map(str.isalpha, value)):
        return value
    # Pass `cell` itself if normalization left it unchanged, to preserve a `StoredDecimal`.
    return append_unit(cell if cell == value else value, column.unit or "")


def _report_headerless_column(table: SourceTable, column: TextColumn) -> Iterator[Finding]:
    for index, cell in enumerate(column.cells):
        if cell.strip():
            yield create_finding(file_codes.NO_HEADER(value=quote_value(cell)), table.get_location(index, column))
            return


def _report_ditto_mark(table: SourceTable, column: TextColumn) -> Iterator[Finding]:
    # The first row has nothing above it to repeat.
    for index, cell in enumerate(column.cells[1:], 1):
        if cell in _DITTO_MARKS:
            yield create_finding(file_codes.DITTO_MARK(value=quote_value(cell)), table.get_location(index, column))
            return


def _report_unknown_header(table: SourceTable, header: _Header) -> Iterator[Finding]:
    """Report a custom `header` that is ambiguous, resembles a missing column, or is unsupported in this table kind."""
    kind, header_key, value = table.kind, normalize_key(header.text), quote_value(header.text)
    candidate_keys = {"cal", "cap"} - table.columns.keys()
    if kind is WEAPONS and header_key in ("ammo", "ammunition") and candidate_keys:
        table.invalid_header_keys |= candidate_keys
        yield create_finding(file_codes.AMBIGUOUS_HEADER(value=value), header.location)
    elif not match_header(kind, header.text) and (similar_column := _find_similar_missing_column(table, header_key)):
        if similar_column.key in _list_missing_required_keys(table):
            table.invalid_header_keys.add(similar_column.key)
            hint = f"Did you mean {similar_column.header} for {value}?"
            yield create_finding(
                file_codes.MISSING_HEADER(column=similar_column.header, cause="", hint=hint), header.location
            )
        else:
            yield create_finding(file_codes.SIMILAR_HEADER(value=value, column=similar_column.header), header.location)
    elif _is_unsupported_rule_header(kind, header_key):
        headers = ", ".join(column.header for column in kind.columns.values())
        yield create_finding(file_codes.UNKNOWN_HEADER(value=value, headers=headers), header.location)


def _is_unsupported_rule_header(kind: TableKind, header_key: str) -> bool:
    """Weapon, equipment and calibre tables accept custom columns. The other rule tables do not."""
    if kind is CALIBRES:
        return header_key in ("rof", "rateoffire")
    return kind not in (WEAPONS, *EQUIPMENT_TABLES)


def _find_similar_missing_column(table: SourceTable, header_key: str) -> Column | None:
    missing_columns = {
        spelling: column
        for spelling, column in table.kind.columns_by_spelling.items()
        if column.key not in table.columns
    }
    close_matches = find_closest_matches(header_key, list(missing_columns), min_similarity_percent=80)
    # A transposition in a short word falls below the similarity threshold.
    anagrams = [
        spelling for spelling in missing_columns if len(header_key) > 2 and sorted(spelling) == sorted(header_key)
    ]
    matches = close_matches or anagrams
    return missing_columns[matches[0]] if matches else None


def _list_missing_required_keys(table: SourceTable) -> list[str]:
    """Return the keys of the required columns that are missing and not yet reported."""
    if table.kind not in (WEAPONS, *EQUIPMENT_TABLES):
        return []
    # A table of variants inherits its Type.
    required = ("name",) if "based_on" in table.columns else table.kind.required
    return [key for key in required if key not in table.columns and key not in table.invalid_header_keys]


def _report_missing_headers(table: SourceTable) -> Iterator[Finding]:
    for key in _list_missing_required_keys(table):
        table.invalid_header_keys.add(key)
        header = table.kind.columns[key].header
        hint = (
            f"Add a column headed {header}. If these are not {table.kind.name}, "
            "list the tab or file under skip in madminute.toml."
        )
        yield create_finding(file_codes.MISSING_HEADER(column=header, cause="", hint=hint), table.header_location)
