"""Normalizing a manuscript's table into sections that each have one header row and one record per row."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from madminute.chapters.printed_stats.grid import Cell, Grid, Row, get_cell, get_texts
from madminute.chapters.printed_stats.headers import HeaderIndex, get_column_key, is_figure, is_non_stat_header
from madminute.chapters.weapon_names import WeaponNameIndex


class Section(NamedTuple):
    # Empty if the rows have no header.
    header: Row
    # A row with one non-empty cell is a title.
    rows: list[Row]


class LayoutParser:
    def __init__(self, names: WeaponNameIndex, headers: HeaderIndex) -> None:
        self._names, self._headers = names, headers

    def split_sections(self, grid: Grid) -> Iterator[Section]:
        rows = [row for row in grid.rows if get_texts(row)]
        if len(rows) > 1 and not self.is_label_row(rows[1]) and self._has_group_column(rows[0], rows[1]):
            rows = [row[1:] for row in rows if get_texts(row[1:])]
        starts = [index for index, pair in enumerate(pairwise(rows)) if self._is_transposed_header(*pair)]
        yield from self._split_at_headers(rows[: starts[0]] if starts else rows)
        for start, end in pairwise([*starts, len(rows)]):
            yield _transpose_rows(rows[start:end])

    def is_label_row(self, row: Row) -> bool:
        """Return whether `row` starts with a stat's label and its value, as in `PEN | 4`."""
        label, value, *_ = *get_texts(row), "", ""
        header = self._headers.find_stat(label)
        if header is None or self._names.find_by_any_name(label):
            return False
        return self._headers.is_value(header, value) or (is_figure(value) and not is_non_stat_header(value))

    def _has_group_column(self, row: Row, next_row: Row) -> bool:
        """Return whether a transposed table has a column of group names before its labels."""
        has_names = any(self._names.find_by_any_name(cell.text) for cell in row[2:])
        return has_names and self.is_label_row(next_row[1:]) and not self._names.find_by_any_name(next_row[0].text)

    def _is_transposed_header(self, row: Row, next_row: Row) -> bool:
        """Return whether `row` lists weapons, each with its stats in the column below."""
        texts, next_texts = get_texts(row), get_texts(next_row)
        if (
            len(row) < 2
            or len(next_texts) < 2
            or self.is_label_row(row)
            or any(map(self._names.find_by_any_name, next_texts))
        ):
            return False
        name_count = sum(1 for cell in row[1:] if self._names.find_by_any_name(cell.text))
        if not name_count:
            has_several_values = len(next_texts) > 2 and all(map(is_figure, next_texts[1:]))
            return has_several_values and self.is_label_row(next_row) and not any(map(is_figure, texts))
        if len(texts) - name_count > 1 and any(map(is_figure, texts)):
            return False
        if self.is_label_row(next_row):
            return len(next_texts) < 3 or not self._headers.find_stat(next_texts[2])
        return not is_figure(texts[0]) and not is_figure(next_texts[0]) and all(map(is_figure, next_texts[1:]))

    def _split_at_headers(self, rows: list[Row]) -> Iterator[Section]:
        section = Section([], [])
        for index, row in enumerate(rows):
            texts = get_texts(row)
            has_name = any(map(self._names.find_by_any_name, texts))
            known_count = sum(1 for text in texts if get_column_key(text) or self._headers.find_stat(text))
            has_figure = any(is_figure(text) and not is_non_stat_header(text) for text in texts)
            is_last = index + 1 == len(rows)
            if self.is_label_row(row) or (len(texts) == 2 and not is_last and self.is_label_row(rows[index + 1])):
                if section.header:
                    yield section
                    section = Section([], [])
                section.rows.append(row)
            elif has_name:
                # In `Luger | PEN | DC`, the corner cell is the title of the table.
                if known_count == len(texts) - 1 > 0 and not has_figure and not section.header and not is_last:
                    yield Section([], [*section.rows, row[:1]])
                    section = Section([Cell("", row[0].location), *row[1:]], [])
                else:
                    section.rows.append(row)
            elif section.header and not section.rows and not has_figure and self._is_subheader(section.header, row):
                section = Section(self._merge_headers(section.header, row), [])
            elif known_count > 1 or (
                not section.header and (known_count or (len(texts) > 1 and not has_figure)) and len(row) > 1
            ):
                yield section
                section = Section(row, [])
            else:
                section.rows.append(row)
        yield section

    def _is_subheader(self, header: Row, row: Row) -> bool:
        return row[0].text in ("", header[0].text) or any(map(self._headers.find_stat, get_texts(row)))

    def _merge_headers(self, upper_row: Row, lower_row: Row) -> Row:
        merged = []
        for index in range(max(len(upper_row), len(lower_row))):
            upper, lower = get_cell(upper_row, index).text, get_cell(lower_row, index).text
            candidates = (f"{upper} {lower}".strip(), lower, upper if re.match(r"\(|$", lower) else "")
            text = next(filter(self._headers.find_stat, candidates), lower or upper)
            merged.append(Cell(text, lower_row[0].location))
        return merged


def _transpose_rows(rows: list[Row]) -> Section:
    name_row, *stat_rows = rows
    if len(name_row) + 1 == len(stat_rows[0]):
        name_row = [Cell("", name_row[0].location), *name_row]
    stat_rows = [row for row in stat_rows if len(get_texts(row)) > 1]
    header = [Cell("Name", name_row[0].location), *(row[0] for row in stat_rows)]
    columns = [[get_cell(row, index) for row in (name_row, *stat_rows)] for index in range(1, len(name_row))]
    return Section(header, [column for column in columns if not is_non_stat_header(column[0].text)])
