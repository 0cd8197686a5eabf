"""Transparency flattening: replacing transparency, gradients and patterns with opaque images.

Typst rasterizes each patch twice: over its backdrop for the colours, and in isolation for a stencil mask. Text and
strokes outside the mask remain vectors.
"""

import io
import math
import zlib
from collections.abc import Hashable, Sequence
from concurrent.futures import Future
from itertools import groupby
from typing import Any, NamedTuple

import pypdf
from PIL import Image
from pypdf.generic import ContentStream, NameObject, RectangleObject

from madminute.prepress.cmyk_conversion import MAX_SMALL_TYPE_SIZE, CmykConverter, find_black_tint
from madminute.prepress.content_parser import Resources
from madminute.prepress.geometry import Rectangle, compute_bounding_box
from madminute.prepress.graphics_objects import Drawing, GraphicsObject
from madminute.prepress.images import PressImage, encode_press_image
from madminute.renderers.typst.compiler import CompileResult, TypstCompiler
from madminute.renderers.typst.literals import format_typst_call
from madminute.renderers.typst.source import TypstSource

_MAX_DPI, _MIN_DPI = 600, 300
# The resolution is reduced towards `_MIN_DPI` to keep a patch within this size.
_TARGET_PIXEL_COUNT = 3_000_000


class Patch(NamedTuple):
    """Consecutive objects that need rasterization. `backdrop` holds the earlier objects that overlap `area`."""

    objects: list[GraphicsObject]
    backdrop: list[GraphicsObject]
    area: Rectangle

    @property
    def pixel_size(self) -> tuple[int, int]:
        target_dpi = 72 * math.sqrt(_TARGET_PIXEL_COUNT / (self.area.width * self.area.height))
        dpi = min(_MAX_DPI, max(_MIN_DPI, target_dpi))
        return math.ceil(self.area.width * dpi / 72), math.ceil(self.area.height * dpi / 72)

    @property
    def is_small_grey_type(self) -> bool:
        return all(_is_small_grey_type(graphics_object.drawing) for graphics_object in self.objects)


def group_into_patches(objects: Sequence[GraphicsObject]) -> list[GraphicsObject | Patch]:
    """Return `objects` in painting order, with each sequence of PDF/X-incompatible objects replaced by a patch."""
    layers: list[GraphicsObject | Patch] = []
    preceding_objects: list[GraphicsObject] = []
    for (is_compatible, _), consecutive_objects in groupby(objects, key=_get_group_key):
        group = list(consecutive_objects)
        if is_compatible:
            layers += group
        elif visible_objects := [graphics_object for graphics_object in group if not graphics_object.bounds.is_empty]:
            area = compute_bounding_box(graphics_object.bounds for graphics_object in visible_objects)
            # Anything narrower than a point would be lost in rounding.
            area = area.expand(0.5) if min(area.width, area.height) < 1 else area
            backdrop = [earlier for earlier in preceding_objects if not earlier.bounds.intersect(area).is_empty]
            layers.append(Patch(visible_objects, backdrop, area))
        preceding_objects += group
    return layers


def compute_patch_key(patch: Patch, page: Any) -> Hashable:
    """Return a key that is equal for identical patches within one PDF, such as a logo on every card."""
    contents = _build_content_stream(patch.backdrop), _build_content_stream(patch.objects)
    return contents, Resources(page["/Resources"]).find_object_numbers(b"".join(contents))


def start_rasterizing(
    compiler: TypstCompiler, page: pypdf.PageObject, patches: Sequence[Patch]
) -> Future[CompileResult]:
    """The result has two PNG files for each of `patches`: composited over its backdrop, then isolated."""
    writer = pypdf.PdfWriter()
    resources = page["/Resources"].clone(writer)
    sizes = []
    for patch in patches:
        for objects in (patch.backdrop + patch.objects, patch.objects):
            content = ContentStream(None, writer)
            content.set_data(_build_content_stream(objects))
            patch_page = writer.add_blank_page(1, 1)
            patch_page.mediabox = RectangleObject(patch.area)
            patch_page[NameObject("/Resources")] = resources.indirect_reference or resources
            patch_page.replace_contents(content)
        sizes.append(patch.pixel_size)
    pdf = io.BytesIO()
    writer.write(pdf)
    text = '#import "/typst/patches.typ": patches\n' + format_typst_call(
        "patches", compiler.store_data(pdf.getvalue()), sizes
    )
    return compiler.submit(TypstSource("patches.typ", text, ppi=72))


def build_patch_image(patch: Patch, composite_png: bytes, isolated_png: bytes, converter: CmykConverter) -> PressImage:
    colours = Image.open(io.BytesIO(composite_png)).convert("L" if patch.is_small_grey_type else "RGB")
    opacity = Image.open(io.BytesIO(isolated_png)).convert("RGBA").getchannel("A")
    stencil = opacity.point(lambda value: 255 if value else 0, mode="1")
    return encode_press_image(colours, converter)._replace(stencil=zlib.compress(stencil.tobytes()))


def _build_content_stream(objects: Sequence[GraphicsObject]) -> bytes:
    return b"".join(
        b"q %b %b %b %b Q\n" % (outer_state.setup, transform, drawing.state.setup, drawing.operations)
        for drawing, _, _, outer_state, transform in objects
    )


def _get_group_key(graphics_object: GraphicsObject) -> tuple[bool, bool]:
    drawing = graphics_object.drawing
    return (True, False) if drawing.is_pdfx_compatible else (False, _is_small_grey_type(drawing))


def _is_small_grey_type(drawing: Drawing) -> bool:
    if drawing.kind != "text" or drawing.state.fill is None or not all(run.font.is_monochrome for run in drawing.runs):
        return False
    return drawing.font_size <= MAX_SMALL_TYPE_SIZE and find_black_tint(drawing.state.fill) is not None
