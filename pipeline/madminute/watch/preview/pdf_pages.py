"""Rasterizing PDF pages for the preview. A browser's PDF viewer would lose its scroll position on reload."""

import io

import pypdfium2

from madminute.renderers.pdfium import PDFIUM_LOCK

_POINTS_PER_INCH = 72
_PPI = 160


def render_page_png(pdf: bytes, page_number: int) -> bytes | None:
    """Return None if the 1-based `page_number` is out of range."""
    file = io.BytesIO()
    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
        if not 1 <= page_number <= len(document):
            return None
        bitmap = document[page_number - 1].render(scale=_PPI / _POINTS_PER_INCH)
        # The PNG is served over loopback, so speed matters more than size.
        bitmap.to_pil().save(file, "PNG", compress_level=1)
        bitmap.close()
    return file.getvalue()
