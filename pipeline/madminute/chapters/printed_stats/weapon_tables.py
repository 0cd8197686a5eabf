"""Reading the rows of a weapon table, whichever column holds the names."""

import re
from collections.abc import Iterator
from itertools import pairwise

from madminute.chapters.printed_stats.grid import Cell, Row, get_cell, get_texts
from madminute.chapters.printed_stats.headers import WEAPON_ONLY_KEYS, HeaderIndex, get_column_key, is_figure
from madminute.chapters.printed_stats.layouts import Section
from madminute.chapters.printed_stats.printed_weapon import PrintedStat, PrintedWeapon
from madminute.chapters.printed_stats.stat_overrides import find_overrides
from madminute.chapters.weapon_names import WeaponNameIndex
from madminute.findings import manuscript_codes
from madminute.findings.finding import Finding, create_finding
from madminute.findings.messages import format_count, format_list
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.table_columns import TableColumn
from madminute_schemas.notation.text import normalize_key, normalize_line

_LOAD_HEADERS = ("ammunition", "ammo", "load")
_CODE = re.compile("[A-Z]{1,3}")


class WeaponTable:
    def __init__(self, section: Section, names: WeaponNameIndex, headers: HeaderIndex) -> None:
        self._names = names
        self.header = section.header
        self.data_rows = [row for row in section.rows if len(get_texts(row)) > 1]
        self.has_titles = len(self.data_rows) < len(section.rows)
        texts = [cell.text for cell in self.header]
        self._keys = [get_column_key(text) for text in texts]
        self.stats = {index: stat for index, text in enumerate(texts) if (stat := headers.find_stat(text))}
        self.weapon_key_count = len(WEAPON_ONLY_KEYS.intersection(self._keys))
        self._load_index = next(
            (index for index, text in enumerate(texts) if normalize_key(text) in _LOAD_HEADERS), None
        )
        self.name_index, self.has_known_name = self._find_name_column()
        self.has_name_header = "name" in self._keys
        # The headers above figures that `read_row` could not check.
        self.unchecked_headers: dict[str, None] = {}

    def _find_name_column(self) -> tuple[int | None, bool]:
        """Return the index of the column of names, and whether it has a weapon that is in the book."""
        counts = {
            index: sum(
                1 for row in self.data_rows if index < len(row) and self._names.find_by_any_name(row[index].text)
            )
            for index, key in enumerate(self._keys)
            if key == "name" or (key is None and index not in self.stats)
        }
        best_index = max(
            counts, key=lambda index: (counts[index] > 0, self._keys[index] == "name", counts[index]), default=None
        )
        if best_index is not None and (counts[best_index] or self._keys[best_index] == "name"):
            return best_index, counts[best_index] > 0
        text_columns = (
            index
            for index in counts
            if index < min(self.stats, default=0)
            and index != self._load_index
            and (not self.data_rows or any(_is_word(get_cell(row, index).text) for row in self.data_rows))
        )
        return next(text_columns, None), False

    def read_row(self, row: Row, name: Cell, *, is_ambiguous: bool) -> Iterator[PrintedWeapon | Finding]:
        weapon = self._names.find_by_any_name(name.text)
        if weapon and len(row) != len(self.header):
            yield from self._report_cell_count(row, weapon)
            row = self._restore_blank_cells(row, weapon)
        printed_stats = [
            PrintedStat(stat.column, row[index].text, row[index].location, stat.unit)
            for index, stat in self.stats.items()
            if index < len(row)
        ]
        load = "" if self._load_index is None else get_cell(row, self._load_index).text
        if weapon:
            for index, (header, cell) in enumerate(zip(self.header, row, strict=False)):
                is_read = index in self.stats or index == self.name_index or find_overrides(weapon, cell.text).name
                if not is_read and (is_figure(cell.text) or _CODE.fullmatch(cell.text)):
                    self.unchecked_headers[header.text] = None
        # With a Name column of other names, the weapon may be one that each row only refers to.
        is_reference = self.has_name_header and self.name_index is not None and self._keys[self.name_index] != "name"
        if printed_stats:
            text = name.text if weapon else normalize_line(name.text)
            yield PrintedWeapon(text, name.location, printed_stats, load, is_ambiguous or is_reference)

    def get_remark_cells(self, row: Row) -> list[Cell]:
        """Return the cells of `row` that are neither the name nor under a stat's header."""
        return [cell for index, cell in enumerate(row) if index not in self.stats and index != self.name_index]

    def _report_cell_count(self, row: Row, weapon: WeaponRecord) -> Iterator[Finding]:
        missing_headers = [
            stat.column.header
            for index, stat in self.stats.items()
            if index >= len(row) and _has_value(weapon, stat.column)
        ]
        if missing_headers or get_texts(row[len(self.header) :]):
            consequence = (
                f"nothing is under {format_list(missing_headers)}" if missing_headers else "some were not checked"
            )
            problem = manuscript_codes.UNCHECKED_STATS(
                reason=f"This row has {format_count(len(row), 'cell')} and its header has {len(self.header)}, "
                f"so {consequence}.",
                hint="Give the row one cell for each header. Type a dash for a blank.",
            )
            yield create_finding(problem, row[0].location, weapon.name)

    def _restore_blank_cells(self, row: Row, weapon: WeaponRecord) -> Row:
        """Insert a cell for each stat that `weapon` lacks, if exactly that many are missing from `row`."""
        blank_indexes = [index for index, stat in self.stats.items() if not _has_value(weapon, stat.column)]
        restored = list(row)
        for index in blank_indexes:
            restored.insert(index, Cell("", row[0].location))
        return restored if len(restored) == len(self.header) else row


def _has_value(weapon: WeaponRecord, column: TableColumn) -> bool:
    return weapon.has_value(column.key) if column.key else bool(weapon.extra.get(column.header))


def _is_word(text: str) -> bool:
    return bool(text) and not is_figure(text)


def split_side_by_side(section: Section) -> list[Section]:
    """Split a section whose header repeats, such as `Name | PEN | Name | PEN`, into one section per repetition."""
    first_text = section.header[0].text
    starts = [index for index, cell in enumerate(section.header) if cell.text == first_text]
    if not first_text or len(starts) == 1:
        return [section]
    return [
        Section(section.header[start:end], [row[start:end] for row in section.rows if get_texts(row[start:end])])
        for start, end in pairwise([*starts, None])
    ]
