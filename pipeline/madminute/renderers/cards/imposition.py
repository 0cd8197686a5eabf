"""Positions cards on sheets so that backs align with fronts. Lengths are in points."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from madminute.config.settings import Settings
from madminute.renderers.cards.card_sizes import CARD_SIZES
from madminute.renderers.cards.faces import Card, Face
from madminute.renderers.paper_sizes import PAPER_SIZES, POINTS_PER_MM, PaperSize

# Home printers cannot reach the paper's edge.
_UNPRINTABLE_MARGIN = 14
_MARK_GAP, _MARK_LENGTH = 2, 12


class Slot(NamedTuple):
    """A face on a page. The position is that of its trimmed corner, and `bleed` is left, top, right, bottom."""

    face: Face
    x: float
    y: float
    bleed: tuple[float, float, float, float]
    turned: bool = False


class CropMark(NamedTuple):
    x: float
    y: float
    dx: float
    dy: float
    is_fold: bool = False


class Page(NamedTuple):
    slots: list[Slot]
    has_marks: bool = False


class Layout(NamedTuple):
    width: float
    height: float
    pages: list[Page]
    marks: Sequence[CropMark] = ()

    @property
    def faces(self) -> list[Face]:
        return [slot.face for page in self.pages for slot in page.slots]


class Imposition:
    """A grid centred on the paper, which is turned to landscape if that fits more cards."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.card_size = CARD_SIZES[settings.cards_size]
        self._bleed = settings.cards_bleed_mm * POINTS_PER_MM
        self._is_folded = settings.cards_layout == "fold" and not settings.cards_fronts_only
        # The size of one grid cell.
        self._cell_width = self.card_size.width * (2 if self._is_folded else 1) + 2 * self._bleed
        self._cell_height = self.card_size.height + 2 * self._bleed

        portrait = PAPER_SIZES[settings.paper]
        landscape = PaperSize(portrait.height, portrait.width)
        paper = max(portrait, landscape, key=lambda size: math.prod(self._compute_grid_size(size)))
        self.width, self.height = paper
        self.column_count, self.row_count = self._compute_grid_size(paper)
        self.cards_per_sheet = self.column_count * self.row_count
        self._left = (self.width - self.column_count * self._cell_width) / 2
        self._top = (self.height - self.row_count * self._cell_height) / 2
        # Turned on a side edge, the sheet swaps left and right. Turned on the top edge, it swaps top and bottom.
        self._flips_horizontally = (settings.cards_flip == "long-edge") == (paper is portrait)

    def _compute_grid_size(self, paper: PaperSize) -> tuple[int, int]:
        columns = (paper.width - 2 * _UNPRINTABLE_MARGIN) // self._cell_width
        rows = (paper.height - 2 * _UNPRINTABLE_MARGIN) // self._cell_height
        return int(columns), int(rows)

    def build_layout(self, sheets: Iterable[Sequence[Card]]) -> Layout:
        """Each item of `sheets` holds the cards on one sheet of paper."""
        pages = [page for cards in sheets for page in self._impose_sheet(cards)]
        return Layout(self.width, self.height, pages, self._build_crop_marks())

    def _impose_sheet(self, cards: Sequence[Card]) -> list[Page]:
        bleed = self._bleed
        full_bleed = (bleed, bleed, bleed, bleed)
        fronts, backs = [], []
        for index, card in enumerate(cards):
            row, column = divmod(index, self.column_count)
            x = self._left + column * self._cell_width + bleed
            y = self._top + row * self._cell_height + bleed
            if card.back and self._is_folded:
                fronts.append(Slot(card.front, x, y, (bleed, bleed, 0, bleed)))
                fronts.append(Slot(card.back, x + self.card_size.width, y, (0, bleed, bleed, bleed)))
                continue
            fronts.append(Slot(card.front, x, y, full_bleed))
            if card.back:
                x, y = self.map_to_back_page(x, y, self.card_size.width, self.card_size.height)
                backs.append(Slot(card.back, x, y, full_bleed, turned=not self._flips_horizontally))
        front_page = Page(fronts, self._settings.cards_crop_marks)
        return [front_page, Page(backs)] if backs else [front_page]

    def map_to_back_page(self, x: float, y: float, width: float = 0, height: float = 0) -> tuple[float, float]:
        """Return the back page's position for a rectangle on the front page, with the printer's offset."""
        if self._flips_horizontally:
            x = self.width - x - width
        else:
            y = self.height - y - height
        x += self._settings.cards_offset_x_mm * POINTS_PER_MM
        y += self._settings.cards_offset_y_mm * POINTS_PER_MM
        return x, y

    def _build_crop_marks(self) -> list[CropMark]:
        marks = []
        for y, length in _compute_mark_extents(self._top, self.height):
            marks += [
                CropMark(x, y, 0, length)
                for x in self._compute_cut_positions(self._left, self._cell_width, self.column_count)
            ]
            if self._is_folded:
                folds = [self._left + (column + 0.5) * self._cell_width for column in range(self.column_count)]
                marks += [CropMark(x, y, 0, length, is_fold=True) for x in folds]
        for x, length in _compute_mark_extents(self._left, self.width):
            marks += [
                CropMark(x, y, length, 0)
                for y in self._compute_cut_positions(self._top, self._cell_height, self.row_count)
            ]
        return marks

    def _compute_cut_positions(self, start: float, pitch: float, count: int) -> list[float]:
        """With no bleed, adjacent cards share a cut."""
        edges = (self._bleed, pitch - self._bleed)
        return sorted({round(start + index * pitch + edge, 3) for index in range(count) for edge in edges})


def _compute_mark_extents(margin: float, page_length: float) -> list[tuple[float, float]]:
    """Return a crop mark's start and signed length in each of two opposite margins."""
    # In a narrow margin, only the part next to the cards is printable.
    gap = _MARK_GAP if margin > _UNPRINTABLE_MARGIN + _MARK_LENGTH else 0
    return [(margin - gap, -_MARK_LENGTH), (page_length - margin + gap, _MARK_LENGTH)]
