"""Rasterizes card faces from their PDF pages, for the `png` and `tts` outputs."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from madminute.renderers.cards.deck import compile_face_pages
from madminute.renderers.cards.faces import Face
from madminute.renderers.pdfium import RgbPixels, rasterize_pages
from madminute.renderers.render_context import RenderContext

# In points. It equals the default bleed of `press`, so `png`, `tts` and `press` share one compilation.
_COMPILED_BLEED = 9.0


class FaceRasterizer:
    def __init__(self, context: RenderContext, progress_label: str, *, force_backs: bool = False) -> None:
        self.deck = compile_face_pages(context, progress_label, _COMPILED_BLEED, force_backs=force_backs)
        # The PDF and the page index of each face, by `Face.key`.
        self._pages = {
            face.key: (chunk.files[0], page_index)
            for chunk in self.deck.chunks
            for page_index, face in enumerate(chunk.faces)
        }

    def iter_pixels(self, faces: Iterable[Face], bleed: float, ppi: int) -> Iterator[RgbPixels]:
        """Yield an image of each of `faces`. `bleed` is in points, and at most 9. This method is thread-safe."""
        for pdf, pages in groupby((self._pages[face.key] for face in faces), key=lambda page: page[0]):
            yield from rasterize_pages(pdf, [page_index for _, page_index in pages], _COMPILED_BLEED - bleed, ppi)
