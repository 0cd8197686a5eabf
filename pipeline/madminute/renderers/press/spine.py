"""The width of the cover's spine."""

from typing import NamedTuple

from madminute.config.settings import Settings
from madminute.prepress.printers import POINTS_PER_INCH, Printer
from madminute.renderers.paper_sizes import POINTS_PER_MM

_DEFAULT_PAPER_THICKNESS_MM = 0.1
# The limits of `press_paper_thickness_mm`, and the most that a paperback's cover and glue add.
_MIN_PAPER_THICKNESS_MM, _MAX_PAPER_THICKNESS_MM, _MAX_BINDING_MM = 0.04, 0.4, 4


class Spine(NamedTuple):
    width_mm: float
    # What the width was estimated from, worded for a finding. None if the width is the printer's own figure.
    estimate_basis: str | None = None


def is_plausible_spine(width_mm: float, page_count: int) -> bool:
    leaf_count = page_count / 2
    return leaf_count * _MIN_PAPER_THICKNESS_MM <= width_mm <= leaf_count * _MAX_PAPER_THICKNESS_MM + _MAX_BINDING_MM


def compute_spine(settings: Settings, printer: Printer, page_count: int) -> Spine:
    if quoted_mm := settings.press_spine_mm:
        quoted_page_count = settings.press_spine_pages or page_count
        if quoted_page_count == page_count:
            return Spine(quoted_mm)
        basis = f"spine_mm, which is for {quoted_page_count:g} pages"
        return Spine(quoted_mm * page_count / quoted_page_count, basis)
    if formula := printer.spine_formula:
        width_inches = page_count / formula.pages_per_inch + formula.extra_inches
        return Spine(width_inches * POINTS_PER_INCH / POINTS_PER_MM)
    thickness_mm = settings.press_paper_thickness_mm or _DEFAULT_PAPER_THICKNESS_MM
    return Spine(page_count / 2 * thickness_mm, f"paper {thickness_mm:g} mm thick")
