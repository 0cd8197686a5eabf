"""Preflight checks: low-resolution images, and text outside the safe area."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from madminute.config.project import format_path
from madminute.findings import press_codes
from madminute.findings.finding import SourceLocation, create_finding
from madminute.findings.messages import format_count, quote_value
from madminute.prepress.geometry import Matrix, Rectangle
from madminute.prepress.graphics_objects import GraphicsObject, flatten_groups
from madminute.prepress.printers import POINTS_PER_INCH
from madminute.prepress.text_runs import TextRun
from madminute.renderers.paper_sizes import POINTS_PER_MM
from madminute.renderers.press.image_sources import ImageSourceIndex
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import FieldProblem, RenderProblem

_MIN_DPI = 300
# Typst rasterizes an SVG filter, such as a blur, to an image with alpha at this fixed resolution.
_SVG_FILTER_DPI = 288
# In points. Text that is set flush with the safe area's edge is inside it.
_SAFE_AREA_TOLERANCE = 0.3


class PreflightPage(NamedTuple):
    # Such as "page 4 of press/book.pdf".
    name: str
    template: str
    # Each text run must be inside one of these, which end `margin` points from a trim edge or a fold.
    safe_areas: Sequence[Rectangle]
    margin: float
    # Set for a weapon's card.
    weapon_id: str | None = None


class _LowResolutionImage(NamedTuple):
    dpi: float
    pixel_size: tuple[int, int]
    page: PreflightPage


class Preflight:
    def __init__(self, context: RenderContext) -> None:
        self._context = context
        self._image_sources = ImageSourceIndex(context.resources.image_store)
        # The lowest resolution of each file. An image with no file is keyed by its template's name.
        self._low_resolution_images: dict[Path | str, _LowResolutionImage] = {}

    def inspect_page(self, objects: Iterable[GraphicsObject], page: PreflightPage) -> list[RenderProblem]:
        """Return the safe area problems of `page`, and record its images for `iter_resolution_problems`."""
        unsafe_runs: list[TextRun] = []
        safe_areas = [area.expand(_SAFE_AREA_TOLERANCE) for area in page.safe_areas]
        for graphics_object in flatten_groups(objects):
            drawing = graphics_object.drawing
            if drawing.kind == "image" and not graphics_object.bounds.is_empty:
                self._record_image(drawing.image_xobject, drawing.state.matrix, page)
            for run in drawing.runs:
                if _is_outside_safe_area(run, graphics_object, safe_areas):
                    unsafe_runs.append(run)
        return [_create_safe_area_problem(unsafe_runs, page)] if unsafe_runs else []

    def iter_resolution_problems(self) -> Iterator[RenderProblem]:
        """Yield one problem per low-resolution file, for its largest use on the pages inspected so far."""
        catalogue = self._context.catalogue
        first_weapon_ids = {
            catalogue.image_paths.get(weapon_id): weapon_id for weapon_id in reversed(list(catalogue.records))
        }
        for source, (dpi, pixel_size, page) in self._low_resolution_images.items():
            width, height = (math.ceil(round(side * _MIN_DPI / dpi, 2)) for side in pixel_size)
            problem = press_codes.LOW_RESOLUTION(
                image=quote_value(source.name) if isinstance(source, Path) else "An image",
                dpi=round(dpi),
                container=page.name,
                size=f"{width} × {height}",
            )
            if isinstance(source, str):
                yield create_finding(problem, SourceLocation(source))
            elif source in first_weapon_ids:
                yield FieldProblem(problem, first_weapon_ids[source], "image")
            else:
                yield create_finding(problem, SourceLocation(format_path(source)))

    def _record_image(self, xobject: Any, matrix: Matrix, page: PreflightPage) -> None:
        width, height = int(xobject["/Width"]), int(xobject["/Height"])
        dpi = _compute_dpi(width, height, matrix)
        if round(dpi) >= _MIN_DPI:
            return
        paths = self._image_sources.find_source_paths(xobject)
        # Typst rounds a filter's size to whole pixels, so one pixel is added to each side.
        if not paths and "/SMask" in xobject and _compute_dpi(width + 1, height + 1, matrix) >= _SVG_FILTER_DPI:
            return
        sources: Iterable[Path | str] = paths or [page.template]
        for source in sources:
            if source not in self._low_resolution_images or dpi < self._low_resolution_images[source].dpi:
                self._low_resolution_images[source] = _LowResolutionImage(dpi, (width, height), page)


def _compute_dpi(pixel_width: int, pixel_height: int, matrix: Matrix) -> float:
    return POINTS_PER_INCH * min(pixel_width / matrix.x_scale, pixel_height / matrix.y_scale)


def _create_safe_area_problem(unsafe_runs: Sequence[TextRun], page: PreflightPage) -> RenderProblem:
    text = quote_value(unsafe_runs[0].text.strip())
    if len(unsafe_runs) > 1:
        text += f", with {format_count(len(unsafe_runs) - 1, 'more line')},"
    margin = f"{page.margin / POINTS_PER_MM:.1f}"
    problem = press_codes.OUTSIDE_SAFE_AREA(text=text, margin=margin, container=page.name, template=page.template)
    if page.weapon_id:
        return FieldProblem(problem, page.weapon_id, "name")
    return create_finding(problem, SourceLocation(page.template))


def _is_outside_safe_area(run: TextRun, graphics_object: GraphicsObject, safe_areas: Sequence[Rectangle]) -> bool:
    bounds = run.cap_height_bounds.translate(graphics_object.x, graphics_object.y)
    # Nearly every run passes this test, which is cheaper than clipping.
    if safe_areas[0].contains(bounds):
        return False
    visible_bounds = bounds.intersect(graphics_object.clip)
    if visible_bounds.is_empty or any(area.contains(visible_bounds) for area in safe_areas):
        return False
    return bool(run.text.strip())
