"""PDF operations that use PDFium, which is not thread-safe."""

import io
import re
import threading
from collections.abc import Iterable, Sequence
from contextlib import closing

import numpy as np
import pypdfium2
from numpy.typing import NDArray

# Indexed by row, column and channel.
RgbPixels = NDArray[np.uint8]
PDFIUM_LOCK = threading.Lock()
_FILE_ID = re.compile(rb"/ID\[(?P<first>\(.*\)|<\w+>)<\w+>\]")
# RGB order, and the bundled text renderer even on macOS, so that every system produces the same pixels.
_RENDER_FLAGS = pypdfium2.raw.FPDF_REVERSE_BYTE_ORDER | pypdfium2.raw.FPDF_NO_NATIVETEXT


def concatenate_pdf_pages(pdfs: Sequence[bytes]) -> bytes:
    """Join `pdfs`. This is ten times as fast as `merge_pdfs`, but drops bookmarks and links."""
    if len(pdfs) == 1:
        return pdfs[0]
    output = io.BytesIO()
    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdfs[0]) as combined:
        for pdf in pdfs[1:]:
            with pypdfium2.PdfDocument(pdf) as document:
                combined.import_pages(document)
        combined.save(output)
    # PDFium randomises the second half of the file ID, which would make the output irreproducible.
    body, keyword, trailer = output.getvalue().rpartition(b"trailer")
    return body + keyword + _FILE_ID.sub(rb"/ID[\g<first>\g<first>]", trailer)


def rasterize_pages(pdf: bytes, page_indexes: Iterable[int], crop: float, ppi: int) -> list[RgbPixels]:
    """Return an image of each page, with `crop` points removed from every edge."""
    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
        return [_rasterize_page(document[page_index], crop, ppi) for page_index in page_indexes]


def _rasterize_page(page: pypdfium2.PdfPage, crop: float, ppi: int) -> RgbPixels:
    """`PdfPage.render` is unsuitable: it rounds the size and the crop up, which can change the size by a pixel."""
    left, bottom, right, top = page.get_mediabox()
    page.set_cropbox(left + crop, bottom + crop, right - crop, top - crop)
    width, height = (round(length * ppi / 72) for length in page.get_size())
    with closing(page), closing(pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGR)) as bitmap:
        pixels: RgbPixels = bitmap.to_numpy()
        pixels.fill(255)
        pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, _RENDER_FLAGS)
    return pixels
