"""Apply strikethrough to a table, and report its hidden rows and embedded images."""

from collections.abc import Iterator, Sequence

from madminute.findings import file_codes, output_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.readers.formats.grid import Grid
from madminute.readers.tables.table import SourceTable
from madminute.readers.tables.table_detection import TableBlock
from madminute_schemas.notation.text import normalize_line


def remove_struck_cells(grid: Grid, block: TableBlock) -> list[Finding]:
    """Remove rows with a struck name from `block`. Clear other struck cells, and columns with a struck header."""
    struck_cells = grid.metadata.struck_cells
    name_column = block.find_column_index(block.kind.key_column.key)
    findings = list(_clear_struck_columns(grid, block, name_column))
    remaining_rows = []
    for row_number in block.row_numbers:
        if row_number not in struck_cells or row_number in block.repeated_headers:
            remaining_rows.append(row_number)
            continue
        filled_columns = [column for column in block.column_indexes if grid.get_cell(row_number, column).strip()]
        columns = [column for column in filled_columns if column in struck_cells[row_number]]
        if columns and (name_column in columns or columns == filled_columns):
            reported_column = name_column if name_column in columns else columns[0]
            findings.append(_create_struck_out_finding(grid, row_number, reported_column, "its row is left out"))
            continue
        for column in columns:
            findings.append(_create_struck_out_finding(grid, row_number, column, "the cell is read as blank"))
            grid.rows[row_number][column] = ""
        remaining_rows.append(row_number)
    block.row_numbers = remaining_rows
    return findings


def _clear_struck_columns(grid: Grid, block: TableBlock, name_column: int | None) -> Iterator[Finding]:
    struck_headers = grid.metadata.struck_cells.get(block.header_row, set())
    # If the entire table is struck through, each row is reported instead.
    if name_column in struck_headers:
        return
    for column in sorted(struck_headers.intersection(block.column_indexes)):
        yield _create_struck_out_finding(grid, block.header_row, column, "its column is left out")
        block.headers[column] = ""
        block.keys_by_column.pop(column, None)
        for row_number in block.row_numbers:
            if grid.get_cell(row_number, column):
                grid.rows[row_number][column] = ""


def _create_struck_out_finding(grid: Grid, row: int, column: int, result: str) -> Finding:
    return create_finding(
        file_codes.STRUCK_OUT(value=quote_value(grid.get_cell(row, column)), result=result),
        grid.get_location(row, column),
    )


def report_embedded_images(grid: Grid, block: TableBlock, table: SourceTable) -> Iterator[Finding]:
    """Report images anchored to empty cells of `table`: each one in the Image column, and the first in any other."""
    rows = set(table.row_numbers)
    reported_columns = set()
    for row, column in sorted(grid.metadata.image_cells):
        if row not in rows or column not in block.column_indexes or grid.get_cell(row, column).strip():
            continue
        if block.keys_by_column.get(column) == "image":
            problem = output_codes.BAD_IMAGE(value="a picture placed in the workbook", cause="not the name of a file")
            yield create_finding(problem, grid.get_location(row, column))
        elif column not in reported_columns:
            reported_columns.add(column)
            yield create_finding(file_codes.UNUSED_IMAGE(), grid.get_location(row, column))


def report_hidden_rows(grid: Grid, tables: Sequence[SourceTable]) -> Iterator[Finding]:
    """Yield at most one warning for the worksheet, which names its hidden entries."""
    metadata = grid.metadata
    if not metadata.is_hidden and not metadata.hidden_rows:
        return
    hidden_entries: list[tuple[str, SourceLocation]] = []
    for table in tables:
        for index, name in enumerate(table.names):
            if metadata.is_hidden or table.row_numbers[index] in metadata.hidden_rows:
                hidden_entries.append((normalize_line(name), table.get_location(index, None)))
    if not hidden_entries:
        return
    if metadata.is_hidden:
        subject = "This tab is hidden, but it is"
    elif len(hidden_entries) == 1:
        subject = "This row is hidden, but it is"
    else:
        subject = f"{len(hidden_entries):,} rows are hidden, but they are"
    _, first_location = hidden_entries[0]
    yield create_finding(
        file_codes.HIDDEN_ROWS(
            subject=subject, names=file_codes.format_truncated_names([name for name, _ in hidden_entries])
        ),
        first_location,
    )
