"""The result of a formatting pass: the properties of a worksheet that calamine does not report."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from madminute.readers.formats.grid import CellAddress, WorksheetMetadata, append_unit
from madminute.readers.formats.rich_text import PLAIN_FONT, Font, TextRun, is_struck_out, normalize_runs

_STORED_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


class CellStyle(NamedTuple):
    font: Font = PLAIN_FONT
    # The currency or unit that the number format shows.
    unit: str | None = None


@dataclass
class WorksheetFormatting:
    """`text_overrides` replace calamine's values, and `units` are appended. Both are keyed by row, then column."""

    metadata: WorksheetMetadata = field(default_factory=WorksheetMetadata)
    text_overrides: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    units: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))

    def record_text(self, address: CellAddress, text: str) -> None:
        self.text_overrides[address.row][address.column] = text

    def record_unit(self, address: CellAddress, unit: str) -> None:
        self.units[address.row][address.column] = unit

    def record_strikethrough(self, address: CellAddress) -> None:
        self.metadata.struck_cells.setdefault(address.row, set()).add(address.column)

    def record_runs(self, address: CellAddress, runs: Sequence[TextRun]) -> None:
        if is_struck_out(runs):
            self.record_strikethrough(address)
            return
        normalized_runs = normalize_runs(runs)
        if any(run.font.affects_text for run in runs):
            self.record_text(address, "".join(run.text for run in normalized_runs))
        if any(run.font.has_emphasis for run in normalized_runs):
            self.metadata.emphasis[address] = normalized_runs

    def record_font(self, address: CellAddress, font: Font) -> None:
        """Record the `font` of a cell that has no text runs."""
        if font.is_struck:
            self.record_strikethrough(address)
        elif font.has_emphasis:
            self.metadata.emphasis[address] = font

    def record_in_cell_image(self, address: CellAddress) -> None:
        """Record an image that is the value of a cell, and clear the error value that the file stores for it."""
        self.metadata.image_cells.add(address)
        self.record_text(address, "")

    def apply_to_row(self, row_number: int, cells: list[str]) -> None:
        """Apply the units and text overrides of `row_number` to `cells`, in place."""
        for column, unit in self.units.get(row_number, {}).items():
            if column < len(cells) and _STORED_NUMBER.fullmatch(cells[column]):
                cells[column] = append_unit(cells[column], unit)
        for column, text in self.text_overrides.get(row_number, {}).items():
            cells.extend([""] * (column + 1 - len(cells)))
            cells[column] = text
