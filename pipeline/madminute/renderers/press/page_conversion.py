"""Conversion of the pages of a Typst PDF to opaque CMYK."""

import io
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import pypdf

from madminute.prepress.cmyk_conversion import CmykConverter
from madminute.prepress.content_parser import ContentParser
from madminute.prepress.content_stream import format_numbers
from madminute.prepress.geometry import Matrix, Rectangle
from madminute.prepress.graphics_objects import Drawing, GraphicsObject
from madminute.prepress.images import PressImage, encode_press_image, open_image
from madminute.prepress.pdfx import PressPage
from madminute.renderers.press.flattening import (
    Patch,
    build_patch_image,
    compute_patch_key,
    group_into_patches,
    start_rasterizing,
)
from madminute.renderers.typst.compiler import CompileResult, TypstCompiler
from madminute.renderers.typst.process_pool import WORKER_COUNT

# Keeps both image conversion threads busy, with bounded memory.
_MAX_PENDING_PAGES = 6


class ConvertedPage(NamedTuple):
    page: PressPage
    # The page's objects before conversion.
    objects: list[GraphicsObject]


class _PendingPage(NamedTuple):
    converted: ConvertedPage
    images: dict[str, Future[PressImage]]

    def wait_for_images(self) -> ConvertedPage:
        images = {name: image.result() for name, image in self.images.items()}
        return self.converted._replace(page=self.converted.page._replace(images=images))


def convert_pages_to_cmyk(pdf: bytes, converter: CmykConverter, compiler: TypstCompiler) -> Iterator[ConvertedPage]:
    """A page's fonts and objects are valid only until the iterator is exhausted."""
    with pypdf.PdfReader(io.BytesIO(pdf)) as reader, ThreadPoolExecutor(WORKER_COUNT) as executor:
        page_converter = _PageConverter(converter, compiler, executor)
        pending_pages: deque[_PendingPage] = deque()
        for page in reader.pages:
            pending_pages.append(page_converter.start_page(page))
            if len(pending_pages) > _MAX_PENDING_PAGES:
                yield pending_pages.popleft().wait_for_images()
        for pending_page in pending_pages:
            yield pending_page.wait_for_images()


class _PageConverter:
    def __init__(self, converter: CmykConverter, compiler: TypstCompiler, executor: ThreadPoolExecutor) -> None:
        self._converter, self._compiler, self._executor = converter, compiler, executor
        self._parser = ContentParser()
        self._converted_drawings: dict[Drawing, bytes] = {}
        self._patches: dict[Hashable, Future[PressImage]] = {}
        # Keyed by object number in the source PDF.
        self._images: dict[int, Future[PressImage]] = {}

    def start_page(self, page: Any) -> _PendingPage:
        objects = self._parser.parse_page(page)
        layers = group_into_patches(objects)
        patches = iter(self._start_patches(page, [layer for layer in layers if isinstance(layer, Patch)]))
        content: list[bytes] = []
        images: dict[str, Future[PressImage]] = {}
        for layer in layers:
            if isinstance(layer, Patch):
                images[name := f"/p{len(images)}"] = next(patches)
                placement = Matrix(a=layer.area.width, d=layer.area.height, x=layer.area.left, y=layer.area.bottom)
                content.append(b"q %b cm %b Do Q" % (format_numbers(placement), name.encode()))
                continue
            drawing, _, _, outer_state, transform = layer
            if drawing.kind == "image":
                images[name := f"/p{len(images)}"] = self._start_image(drawing.image_xobject)
                operations = b"%b %b Do" % (drawing.state.colourless_setup, name.encode())
            else:
                operations = self._converted_drawings.get(drawing) or self._convert_drawing(drawing)
            content.append(b"q %b %b %b Q" % (outer_state.colourless_setup, transform, operations))
        media_box, trim_box = Rectangle(*map(float, page.mediabox)), Rectangle(*map(float, page.trimbox))
        press_page = PressPage(media_box, trim_box, b"\n".join(content), _collect_used_fonts(page, layers))
        return _PendingPage(ConvertedPage(press_page, objects), images)

    def _convert_drawing(self, drawing: Drawing) -> bytes:
        fill, stroke, operations = drawing.state.fill, drawing.state.stroke, [drawing.state.colourless_setup]
        if drawing.is_filled and fill:
            cmyk = (
                self._converter.convert_text_colour(fill, drawing.font_size)
                if drawing.runs
                else self._converter.convert_fill(fill)
            )
            operations.append(format_numbers(cmyk) + b" k")
        if drawing.is_stroked and stroke:
            operations.append(format_numbers(self._converter.convert_stroke(stroke, drawing.line_width)) + b" K")
        self._converted_drawings[drawing] = b" ".join([*operations, drawing.operations])
        return self._converted_drawings[drawing]

    def _start_image(self, xobject: Any) -> Future[PressImage]:
        object_number = xobject.indirect_reference.idnum
        if object_number not in self._images:
            image = open_image(xobject)
            assert image is not None
            self._images[object_number] = self._executor.submit(encode_press_image, image, self._converter)
        return self._images[object_number]

    def _start_patches(self, page: Any, patches: Sequence[Patch]) -> list[Future[PressImage]]:
        keys = [compute_patch_key(patch, page) for patch in patches]
        new_patches = {key: patch for key, patch in zip(keys, patches, strict=True) if key not in self._patches}
        if new_patches:
            rasterization = start_rasterizing(self._compiler, page, list(new_patches.values()))
            for index, (key, patch) in enumerate(new_patches.items()):
                self._patches[key] = self._executor.submit(self._convert_patch, patch, rasterization, index)
        return [self._patches[key] for key in keys]

    def _convert_patch(self, patch: Patch, rasterization: Future[CompileResult], index: int) -> PressImage:
        composite_png, isolated_png = rasterization.result().files[2 * index : 2 * index + 2]
        return build_patch_image(patch, composite_png, isolated_png, self._converter)


def _collect_used_fonts(page: Any, layers: Sequence[GraphicsObject | Patch]) -> dict[str, Any]:
    used_fonts = {run.font for layer in layers if isinstance(layer, GraphicsObject) for run in layer.drawing.runs}
    references = {font.dictionary.indirect_reference for font in used_fonts}
    return {name: font for name, font in page["/Resources"].get("/Font", {}).items() if font in references}
