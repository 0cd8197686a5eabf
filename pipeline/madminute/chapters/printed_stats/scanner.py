"""Scanning a manuscript in reading order for every stat outside profile lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from madminute.chapters.printed_stats.grid import Cell, Grid, Row, get_cell, get_texts
from madminute.chapters.printed_stats.headers import HeaderIndex, is_figure, report_unchecked_columns
from madminute.chapters.printed_stats.layouts import LayoutParser, Section
from madminute.chapters.printed_stats.manuscript_parser import ParsedManuscript
from madminute.chapters.printed_stats.printed_weapon import PrintedWeapon
from madminute.chapters.printed_stats.reference_tables import REFERENCE_KINDS
from madminute.chapters.printed_stats.text_stats import TextReader, TextResult
from madminute.chapters.printed_stats.weapon_tables import WeaponTable, split_side_by_side
from madminute.chapters.weapon_names import WeaponNameIndex
from madminute.findings.finding import SourceLocation
from madminute.readers.prose.lines import ProseLine
from madminute.readers.tables.headers import detect_table_kind
from madminute_schemas.column import TableKind
from madminute_schemas.notation.text import normalize_line
from madminute_schemas.rule_tables import CALIBRES
from madminute_schemas.weapons import WEAPONS

_CAPTION = re.compile(r"(?:table|figure)\b", re.IGNORECASE)
# After a heading or more lines than this, a table without a header may be unrelated to the previous table.
_MAX_CONTINUATION_DISTANCE = 2


class ReferenceTable(NamedTuple):
    """A table of calibres, ammunition or accessories."""

    kind: TableKind
    header: Row
    rows: list[Row]


ScanResult = TextResult | ReferenceTable


class Scanner:
    def __init__(self, manuscript: ParsedManuscript, names: WeaponNameIndex, headers: HeaderIndex) -> None:
        self._manuscript, self._names, self._headers = manuscript, names, headers
        self._layouts = LayoutParser(names, headers)
        self._text = TextReader(names, headers)
        # The most recent table with weapon names, and the number of lines since it.
        self._previous_table: WeaponTable | None = None
        self._distance = 0
        self.table_count = 0
        self.table_row_locations: set[SourceLocation] = set()

    def scan_blocks(self) -> Iterator[ScanResult]:
        blocks = list(self._manuscript.blocks)
        for index, block in enumerate(blocks):
            following = blocks[index + 1] if index + 1 < len(blocks) else None
            if isinstance(block, Grid):
                has_title = self._text.subject.is_awaiting_stats
                if not has_title and isinstance(following, ProseLine) and _CAPTION.match(following.text):
                    # The caption is below its table, so it is read first.
                    blocks[index + 1] = Grid([])
                    yield from self._scan_line(following)
                yield from self._scan_grid(block)
            elif block.text:
                yield from self._scan_line(block)
            else:
                self._text = TextReader(self._names, self._headers)

    def _scan_line(self, line: ProseLine) -> list[TextResult]:
        self._distance += _MAX_CONTINUATION_DISTANCE + 1 if line.is_heading else 1
        return self._text.read_line(line, self._manuscript.locate_line(line.number))

    def _scan_grid(self, grid: Grid) -> Iterator[ScanResult]:
        has_figures = False
        for section in self._layouts.split_sections(grid):
            for part in split_side_by_side(section) if section.header else [section]:
                for result in self._scan_section(part):
                    has_figures |= isinstance(result, PrintedWeapon)
                    yield result
        self.table_count += has_figures

    def _scan_section(self, section: Section) -> Iterator[ScanResult]:
        if not section.header:
            yield from self._scan_headerless_rows(section.rows)
            return
        header, rows = section
        first_row = next((row for row in rows if len(get_texts(row)) > 1), [])
        if len(first_row) == len(header) + 1 and self._headers.find_stat(header[0].text):
            # A table aligned with spaces has no cell for an empty corner.
            section = Section([Cell("", header[0].location), *header], rows)
        table = WeaponTable(section, self._names, self._headers)
        kind = detect_table_kind([cell.text for cell in section.header])
        is_subjects_row = len(table.data_rows) == 1 and self._text.subject.is_awaiting_stats
        if kind in REFERENCE_KINDS and kind and not table.has_known_name and not (is_subjects_row and kind is CALIBRES):
            self._previous_table = None
            yield ReferenceTable(kind, section.header, table.data_rows)
            return
        if table.has_known_name or (table.name_index is not None and table.weapon_key_count):
            self._previous_table, self._distance = table, 0
        elif first_row:
            self._previous_table = None
        is_rule_table = kind not in (None, WEAPONS) and not table.has_known_name and not is_subjects_row
        if not table.stats or not first_row:
            yield from self._scan_row_as_text(section.header)
        for row in rows:
            if is_rule_table or len(get_texts(row)) == 1:
                yield from self._scan_row_as_text(row)
            else:
                yield from self._scan_data_row(table, row)
        yield from report_unchecked_columns(table.unchecked_headers, header[0].location)

    def _scan_data_row(self, table: WeaponTable, row: Row, *, is_ambiguous: bool = False) -> Iterator[ScanResult]:
        subject = self._text.subject
        if table.name_index is None:
            name = Cell(subject.name, row[0].location)
            has_figure = any(map(is_figure, get_texts(row)))
            is_weapon_row = table.weapon_key_count > 1 or bool(subject.weapon and table.weapon_key_count)
            is_weapon_row |= subject.is_awaiting_stats and has_figure and len(table.data_rows) == 1
            # A second row under one title may describe another mode, range or weapon.
            shares_title = len(table.data_rows) > 1 and (subject.has_stats or not table.has_titles)
            is_ambiguous = not subject.is_in_scope or shares_title
            subject.has_stats |= is_weapon_row
        else:
            name = get_cell(row, table.name_index)
            is_weapon_row = self._is_weapon_row(table, name.text)
        if is_weapon_row and not any(self._layouts.is_label_row(row[index:]) for index in range(1, min(len(row), 3))):
            if table.stats:
                self.table_row_locations.add(name.location)
            yield from table.read_row(row, name, is_ambiguous=is_ambiguous)
            if not table.stats:
                yield from self._scan_cells(row)
            elif weapon := self._names.find_by_any_name(name.text):
                for cell in table.get_remark_cells(row):
                    yield from self._text.read_remark(cell.text, weapon, cell.location)
        else:
            yield from self._scan_row_as_text(row)

    def _is_weapon_row(self, table: WeaponTable, name: str) -> bool:
        """Return whether the row of `name` must be checked, or reported if the book has no such weapon."""
        if self._names.find_by_any_name(name) or table.weapon_key_count > 1:
            return True
        if table.stats and self._names.find_mentions(name):
            return True
        has_pen = any(stat.column.key in ("pen", "rof", "cal", "mad_minute") for stat in table.stats.values())
        if table.weapon_key_count and (table.has_known_name or (table.has_name_header and has_pen)):
            return True
        return bool(table.stats) and self._names.is_misspelling(name)

    def _scan_headerless_rows(self, rows: list[Row]) -> Iterator[ScanResult]:
        table = self._previous_table
        has_labels = any(map(self._layouts.is_label_row, rows))
        is_continuation = (
            table is not None
            and table.name_index is not None
            and not has_labels
            and any(self._is_continuation_row(table, row) for row in rows)
        )
        if table and is_continuation:
            is_ambiguous = self._distance > _MAX_CONTINUATION_DISTANCE
            table.unchecked_headers.clear()
            for row in rows:
                if len(get_texts(row)) > 1:
                    yield from self._scan_data_row(table, row, is_ambiguous=is_ambiguous)
                else:
                    yield from self._scan_row_as_text(row)
            yield from report_unchecked_columns(table.unchecked_headers, rows[0][0].location)
            self._distance = self._distance if is_ambiguous else 0
            return
        for row in rows:
            yield from self._scan_row_as_text(row)

    def _is_continuation_row(self, table: WeaponTable, row: Row) -> bool:
        name = get_cell(row, table.name_index or 0).text
        has_value = any(self._headers.is_value(stat, get_cell(row, index).text) for index, stat in table.stats.items())
        is_adjacent = self._distance <= _MAX_CONTINUATION_DISTANCE
        if len(row) == len(table.header):
            return has_value and (is_adjacent or self._names.find_by_any_name(name) is not None)
        return (
            has_value
            and is_adjacent
            and len(row) < len(table.header)
            and self._names.find_by_any_name(name) is not None
        )

    def _scan_row_as_text(self, row: Row) -> Iterator[ScanResult]:
        texts, location = get_texts(row), row[0].location
        if self._layouts.is_label_row(row):
            # A cell after the value is either the next label or a remark.
            has_more_labels = len(texts) > 3 and not is_figure(texts[2])
            pairs = zip(texts[::2], texts[1::2], strict=False) if has_more_labels else [(texts[0], texts[1])]
            lines = [f"{label.rstrip(':')}: {value}" for label, value in pairs]
            if not has_more_labels and any(map(is_figure, texts[2:])):
                lines = [f"{lines[0]} ({', '.join(texts[2:])})", " ".join(texts[1:])]
        elif any("\n" in text for text in texts) or all(map(self._text.is_stat_list, texts)):
            yield from self._scan_cells(row)
            return
        elif len(texts) == 2:
            lines = [f"{texts[0].rstrip(':')}: {texts[1]}"]
        else:
            lines = [" ".join(texts)]
        for text in lines:
            yield from self._text.read_line(ProseLine(0, normalize_line(text)), location)

    def _scan_cells(self, row: Row) -> Iterator[ScanResult]:
        for cell in row:
            for text in cell.text.splitlines():
                yield from self._text.read_line(ProseLine(0, text), cell.location)
