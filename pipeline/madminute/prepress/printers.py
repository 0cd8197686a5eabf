"""What each `[press] printer` requires of a book. `docs/press.md` gives the source of each figure."""

import math
from typing import NamedTuple

from madminute.config.settings import Settings

POINTS_PER_INCH = 72
_SMALL_BOOK_SIZES = ("a5", "6x9")


class SpineFormula(NamedTuple):
    pages_per_inch: float
    extra_inches: float


class Printer(NamedTuple):
    name: str
    has_bleed_at_spine: bool
    page_multiple: int = 2
    small_book_page_multiple: int = 2
    minimum_page_count: int = 0
    spine_formula: SpineFormula | None = None
    # The minimum distance from text to the trim edge, in points.
    safe_margin: float = 0.5 * POINTS_PER_INCH
    # The height above the back cover's bottom trim edge that is reserved for a barcode, in points: 1.25 in for the
    # barcode area and 0.375 in below it.
    barcode_height: float = 1.625 * POINTS_PER_INCH

    def get_padded_page_count(self, printed_page_count: int, book_size: str) -> int:
        """The interior's page count, with at least one blank page at the end for the printer's mark."""
        multiple = self.small_book_page_multiple if book_size in _SMALL_BOOK_SIZES else self.page_multiple
        return multiple * math.ceil(max(printed_page_count + 1, self.minimum_page_count) / multiple)


_PRINTERS = {
    "drivethru": Printer("DriveThruRPG", has_bleed_at_spine=False, page_multiple=4, small_book_page_multiple=6),
    "lulu": Printer("Lulu", has_bleed_at_spine=True, minimum_page_count=32, spine_formula=SpineFormula(444, 0.06)),
    "ingram": Printer("IngramSpark", has_bleed_at_spine=False),
}


def get_printer(settings: Settings) -> Printer:
    """The chosen printer, with `press_bleed_at_spine` and `press_paper_thickness_mm` overriding it where set."""
    printer = _PRINTERS[settings.press_printer]
    if settings.press_bleed_at_spine is not None:
        printer = printer._replace(has_bleed_at_spine=settings.press_bleed_at_spine)
    if settings.press_paper_thickness_mm is not None:
        printer = printer._replace(spine_formula=None)
    return printer
