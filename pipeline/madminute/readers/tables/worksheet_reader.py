"""Read the tables of a grid in order, and assign each entry to its section."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from madminute.config.report_markers import REPORT_TITLE_SUFFIX
from madminute.findings import file_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding, format_column_letters
from madminute.findings.messages import quote_value
from madminute.readers.formats.grid import Grid
from madminute.readers.tables.column_assignment import assign_columns
from madminute.readers.tables.comments import strip_description_comments
from madminute.readers.tables.custom_columns import find_private_column_indexes, mark_qualified_columns_as_custom
from madminute.readers.tables.emphasis import apply_description_emphasis
from madminute.readers.tables.formatting_checks import remove_struck_cells, report_embedded_images, report_hidden_rows
from madminute.readers.tables.library_rows import normalize_weapon_name
from madminute.readers.tables.merged_cells import fill_merged_cells, join_rows_with_merged_name
from madminute.readers.tables.row_alignment import find_misaligned_rows
from madminute.readers.tables.row_classifier import HeadingCandidate, RowClassifier
from madminute.readers.tables.table import Heading, ReadResult, SourceTable
from madminute.readers.tables.table_detection import TableBlock, find_table_blocks
from madminute_schemas.notation.text import normalize_line
from madminute_schemas.notation.vocabularies import TYPES
from madminute_schemas.weapons import WEAPONS


def read_worksheet(grid: Grid, private_columns: Sequence[str], library_names: Collection[str] = ()) -> ReadResult:
    fill_merged_cells(grid)
    blocks = [] if grid.get_cell(1, 0).endswith(REPORT_TITLE_SUFFIX) else find_table_blocks(grid, library_names)
    location = SourceLocation(grid.file, grid.sheet)
    if not blocks:
        return ReadResult(skipped=[str(location)])

    classifier = RowClassifier(grid, blocks)
    reader = _TableReader(grid, classifier, private_columns, library_names)
    tables = [reader.read_table(block) for block in blocks]
    reader.discard_pending_heading()
    if reader.headings_precede_headers and (title := _find_heading_above(grid, blocks[0])):
        # Headings precede the other header rows, so the title above the first one is a heading too.
        tables[0].sections = [section or title for section in tables[0].sections]

    result = ReadResult(
        tables, [*reader.findings, *_report_weapons_above_header(grid, blocks[0]), *report_hidden_rows(grid, tables)]
    )
    if not grid.metadata.is_formatting_read:
        result.findings.append(create_finding(file_codes.UNSEEN_FORMATTING(), location))
    if grid.metadata.has_conditional_strikethrough:
        result.findings.append(create_finding(file_codes.CONDITIONAL_STRIKE(), location))
    # Headers that belong to no table.
    outside_columns = [
        index
        for index, cell in enumerate(blocks[0].headers)
        if cell.strip() and index not in classifier.table_column_indexes
    ]
    if outside_columns:
        result.skipped.append(
            f"{location} column {', '.join(map(format_column_letters, outside_columns))} (beside the table)"
        )
    return result


class _PendingHeading(NamedTuple):
    heading: Heading
    row: int
    # False if the row could also be an incomplete weapon.
    is_unambiguous: bool


class _TableReader:
    """Reads one grid's blocks. A heading stays pending until a weapon follows it, possibly in the next block."""

    def __init__(
        self, grid: Grid, classifier: RowClassifier, private_columns: Sequence[str], library_names: Collection[str]
    ) -> None:
        self._private_columns, self._library_names = private_columns, library_names
        # The hidden or private custom columns of the current block. They supply no section heading.
        self._private_custom_indexes: set[int] = set()
        self._grid, self._grid_width = grid, max(map(len, grid.rows.values()))
        self._classifier = classifier
        self._pending_heading: _PendingHeading | None = None
        self.findings: list[Finding] = []
        self.headings_precede_headers = False

    def read_table(self, block: TableBlock) -> SourceTable:
        grid = self._grid
        private_indexes = find_private_column_indexes(block, grid.metadata, self._private_columns)
        mark_qualified_columns_as_custom(block, grid.metadata, private_indexes)
        self._private_custom_indexes = private_indexes - block.keys_by_column.keys()
        self.findings += remove_struck_cells(grid, block)
        self.findings += join_rows_with_merged_name(grid, block)
        self._resolve_pending_heading_at_header(block)

        table = SourceTable(block.kind, grid.get_location(block.header_row, block.left))
        misaligned_rows = find_misaligned_rows(grid, block)
        entries = []
        for row_number, cells, section in self._iter_entries(block, table):
            if row_number in misaligned_rows:
                self.findings.append(misaligned_rows[row_number])
                continue
            entries.append(cells)
            table.row_numbers.append(row_number)
            table.line_numbers.append(grid.get_line_number(row_number))
            table.sections.append(section)

        cells_by_column = list(zip(*entries, strict=True)) or [() for _ in block.column_indexes]
        self.findings += assign_columns(table, block, cells_by_column)
        table.hidden_headers = {
            header
            for header, column in table.custom_columns.items()
            # If the formatting is unreadable, any column may be hidden.
            if column.column_index in grid.metadata.hidden_columns or not grid.metadata.is_formatting_read
        }
        apply_description_emphasis(grid, table)
        self.findings += strip_description_comments(table)
        self.findings += self._report_adjacent_cells(block, table)
        self.findings += report_embedded_images(grid, block, table)
        return table

    def discard_pending_heading(self) -> None:
        if self._pending_heading:
            heading = self._pending_heading.heading
            self.findings.append(
                create_finding(file_codes.EMPTY_SECTION(value=quote_value(heading.text)), heading.location)
            )
            self._pending_heading = None

    def _resolve_pending_heading_at_header(self, block: TableBlock) -> None:
        if self._pending_heading is None:
            return
        if self._pending_heading.row > block.header_row:
            # The heading belongs to a horizontally adjacent table.
            self.discard_pending_heading()
        elif block.kind is WEAPONS:
            self.headings_precede_headers = True
        elif self._pending_heading.is_unambiguous:
            # The heading is the title of this rule table.
            self._pending_heading = None

    def _iter_entries(self, block: TableBlock, table: SourceTable) -> Iterator[tuple[int, list[str], str | None]]:
        """Yield the row number, cells and section of each entry in `block`."""
        section = block.repeated_headers.get(block.header_row)
        width = len(block.column_indexes)
        starts_with_known_columns = block.left in block.keys_by_column and block.left + 1 in block.keys_by_column
        for row_number in block.row_numbers:
            if row_number in block.repeated_headers:
                self.headings_precede_headers |= self._pending_heading is not None
                section = block.repeated_headers[row_number] or section
                continue
            cells = self._grid.rows[row_number][block.left : block.right]
            cells += [""] * (width - len(cells))
            # Fast path: a row with text in its first two declared columns is an entry.
            is_obvious_entry = starts_with_known_columns and cells[1].isalpha() and cells[0][:1].isalnum()
            if not is_obvious_entry and not self._classify_row(block, row_number, cells):
                continue
            if self._pending_heading and block.kind is WEAPONS:
                section = self._start_section(self._pending_heading, table)
            yield row_number, cells, section

    def _classify_row(self, block: TableBlock, row_number: int, cells: list[str]) -> bool:
        """Return whether the row is an entry. A heading in a weapon table becomes the pending heading."""
        candidate = self._classifier.classify_row(block, row_number, cells)
        if not isinstance(candidate, HeadingCandidate):
            return candidate
        if not candidate.is_explicit_heading and candidate.column in self._private_custom_indexes:
            return False
        if block.kind is not WEAPONS:
            # In a rule table, a row with only a name is an entry with no effect, unless it is clearly a heading.
            is_uppercase_words = candidate.is_uppercase and candidate.text.replace(" ", "").isalpha()
            return not (candidate.is_in_margin or candidate.is_explicit_heading or is_uppercase_words)
        is_name_cell = block.keys_by_column.get(candidate.column) == "name" and not candidate.is_explicit_heading
        if is_name_cell and normalize_weapon_name(candidate.text) in self._library_names:
            return True
        self.discard_pending_heading()
        # A table with a Section column rarely has heading rows.
        can_use_letter_case = candidate.is_only_filled_cell and block.find_column_index("section") is None
        is_unambiguous = candidate.is_explicit_heading or (can_use_letter_case and candidate.is_uppercase)
        self._pending_heading = _PendingHeading(
            Heading(candidate.text, self._grid.get_location(row_number, candidate.column)), row_number, is_unambiguous
        )
        return False

    def _start_section(self, pending_heading: _PendingHeading, table: SourceTable) -> str:
        heading = pending_heading.heading
        if not pending_heading.is_unambiguous:
            self.findings.append(
                create_finding(file_codes.POSSIBLE_SECTION(value=quote_value(heading.text)), heading.location)
            )
        table.headings.append(heading)
        self._pending_heading = None
        return heading.text

    def _report_adjacent_cells(self, block: TableBlock, table: SourceTable) -> Iterator[Finding]:
        """Report the first non-blank cell in the headerless column on each side of `block`."""
        for column in (block.left - 1, block.right):
            if not 0 <= column < self._grid_width or column in self._classifier.table_column_indexes:
                continue
            for row_number in filter(None, table.row_numbers):
                text = self._grid.get_cell(row_number, column)
                if text.strip():
                    yield create_finding(
                        file_codes.NO_HEADER(value=quote_value(text)), self._grid.get_location(row_number, column)
                    )
                    break


def _report_weapons_above_header(grid: Grid, block: TableBlock) -> Iterator[Finding]:
    type_column = block.find_column_index("type")
    if type_column is None:
        return
    min_cell_count = min(4, len(block.keys_by_column))
    for row_number in grid.rows:
        if row_number >= block.header_row:
            return
        has_type = TYPES.parse_code(normalize_line(grid.get_cell(row_number, type_column))) in TYPES.labels
        if has_type and len(_list_filled_cells(grid, block, row_number)) >= min_cell_count:
            yield create_finding(file_codes.ABOVE_HEADER(), grid.get_location(row_number, block.left))


def _find_heading_above(grid: Grid, block: TableBlock) -> str | None:
    """Return the text of a single-cell row above the header of `block`, allowing one blank row between them."""
    previous_row = block.header_row - 1
    filled_cells = _list_filled_cells(grid, block, previous_row if previous_row in grid.rows else previous_row - 1)
    hidden_cells = {
        grid.get_cell(row, column)
        for row in (previous_row, previous_row - 1)
        for column in grid.metadata.hidden_columns
    }
    is_merged = any(merge.top in (previous_row, previous_row - 1) for merge in grid.metadata.merged_ranges)
    return (
        normalize_line(filled_cells[0])
        if len(filled_cells) == 1 and (is_merged or filled_cells[0] not in hidden_cells)
        else None
    )


def _list_filled_cells(grid: Grid, block: TableBlock, row_number: int) -> list[str]:
    return [cell for cell in grid.rows.get(row_number, [])[block.left : block.right] if cell.strip()]
