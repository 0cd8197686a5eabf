"""Fitting tables to the text width of a Word page. Lengths are in twips (twentieths of a point).

Word breaks a value that is wider than its column, and its text metrics are unavailable. So widths are overestimated,
and columns that do not fit continue in another table.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

TWIPS_PER_POINT = 20
# The size of the built-in Table Figure style.
DEFAULT_FONT_SIZE = 8.0

# Word's relative widths are in fiftieths of a per cent.
_FULL_WIDTH = 5000
# Both margins of a cell, and a safety margin.
_PADDING = 130
# Text wider than these limits wraps.
_MAX_NAME_EMS, _MAX_COLUMN_EMS = 10, 10
_MAX_UNBROKEN_LENGTH = 20
_ZERO_WIDTH_SPACE = "\u200b"
_BREAK_OPPORTUNITY = re.compile(f"[ {_ZERO_WIDTH_SPACE}]")


class WordTable(NamedTuple):
    headers: list[str]
    rows: list[list[str]]
    widths: list[int]

    @property
    def shares(self) -> list[int]:
        """The relative widths, with which the table still fits after a change of margins."""
        return [width * _FULL_WIDTH // sum(self.widths) for width in self.widths]


class WordArea(NamedTuple):
    """The width available to a table, and its font size. Templates receive this as `area`."""

    width: int
    type_size: float = DEFAULT_FONT_SIZE

    def tables(self, headers: Sequence[object], rows: Iterable[Sequence[object]]) -> list[WordTable]:
        """Split `headers` and `rows` into the fewest tables that fit. Each table repeats the first column."""
        titles = [str(header) for header in headers]
        cells = [[str(row[0]), *(_insert_break_opportunities(str(cell)) for cell in row[1:])] for row in rows]
        min_widths = [
            self._estimate_column_width(title, {row[index] for row in cells}) for index, title in enumerate(titles)
        ]
        min_name_width = min(min_widths[0], self._convert_to_twips(_MAX_NAME_EMS), self.width // 3)
        tables = []
        for group in _partition_columns(min_widths, self.width - min_name_width):
            columns = [0, *group]
            widths = self._distribute_widths(min_widths[0], [min_widths[index] for index in group], min_name_width)
            tables.append(
                WordTable(
                    [titles[index] for index in columns], [[row[index] for index in columns] for row in cells], widths
                )
            )
        return tables

    def _estimate_column_width(self, title: str, texts: set[str]) -> int:
        """Return the minimum width at which no word breaks and each short cell stays on one line."""
        words = [word for text in (title, *texts) for word in _BREAK_OPPORTUNITY.split(text)]
        longest_cell = max(map(_estimate_text_ems, texts), default=0)
        return self._convert_to_twips(max(*map(_estimate_text_ems, words), min(longest_cell, _MAX_COLUMN_EMS)))

    def _distribute_widths(self, preferred_name_width: int, min_widths: list[int], min_name_width: int) -> list[int]:
        """Return every column's width. The surplus is divided evenly, with a double share for the name column."""
        surplus = max(0, self.width - max(preferred_name_width, min_name_width) - sum(min_widths))
        widths = [
            min(min_width + surplus // (len(min_widths) + 2), self.width - min_name_width) for min_width in min_widths
        ]
        return [self.width - sum(widths), *widths]

    def _convert_to_twips(self, ems: float) -> int:
        return round(ems * self.type_size * TWIPS_PER_POINT) + _PADDING


def _partition_columns(min_widths: Sequence[int], available_width: int) -> list[list[int]]:
    """Divide the column indexes after 0 into the fewest groups that fit `available_width`, balanced by width."""

    def partition_greedily(max_width: int) -> list[list[int]]:
        groups: list[list[int]] = [[]]
        for index in range(1, len(min_widths)):
            if groups[-1] and sum(min_widths[member] for member in groups[-1]) + min_widths[index] > max_width:
                groups.append([])
            groups[-1].append(index)
        return groups

    greedy_groups = partition_greedily(available_width)
    for max_width in range(sum(min_widths[1:]) // len(greedy_groups), available_width, _PADDING):
        if len(balanced_groups := partition_greedily(max_width)) == len(greedy_groups):
            return balanced_groups
    return greedy_groups


def _insert_break_opportunities(text: str) -> str:
    """Allow a line break after each slash if `text` is long."""
    return text.replace("/", f"/{_ZERO_WIDTH_SPACE}") if len(text) > _MAX_UNBROKEN_LENGTH else text


def _estimate_text_ems(text: str) -> float:
    """Return the approximate width of `text` in bold Arial, which is wider than most fonts."""
    return sum(map(_estimate_character_ems, text))


def _estimate_character_ems(character: str) -> float:
    if character in " ./,:;'iIjl":
        return 0.3
    if character in "MWmw%@" or not character.isascii():
        return 0.95
    return 0.73 if character.isupper() else 0.59
