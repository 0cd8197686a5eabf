"""Merging the chunks of a PDF."""

import gc
import io
from collections.abc import Sequence

# The URI prefix that `link-to` in `typst/pieces.typ` writes for a page in another chunk.
_PAGE_LINK_PREFIX = "page:"
_MIN_CHUNKS_FOR_GC = 26


def merge_pdfs(pdfs: Sequence[bytes]) -> bytes:
    """Concatenate `pdfs`, keeping bookmarks and links. Accessibility tags survive only if there is one PDF."""
    if len(pdfs) == 1:
        return pdfs[0]
    merged_pdf = _merge_with_pypdf(pdfs)
    # pypdf's objects form reference cycles, and take 150 MB for a large book.
    if len(pdfs) >= _MIN_CHUNKS_FOR_GC:
        gc.collect()
    return merged_pdf


def _merge_with_pypdf(pdfs: Sequence[bytes]) -> bytes:
    import pypdf
    from pypdf.generic import ArrayObject, NameObject

    writer = pypdf.PdfWriter()
    for pdf in pdfs:
        reader = pypdf.PdfReader(io.BytesIO(pdf))
        writer.append(reader)
        writer.metadata = reader.metadata
    pages = list(writer.pages)
    for page in pages:
        for annotation in page.annotations or ():
            link = annotation.get_object()
            uri = link["/A"].get("/URI", "") if "/A" in link else ""
            if uri.startswith(_PAGE_LINK_PREFIX):
                target = pages[int(uri.removeprefix(_PAGE_LINK_PREFIX)) - 1]
                del link["/A"]
                link[NameObject("/Dest")] = ArrayObject([target.indirect_reference, NameObject("/Fit")])
    output = io.BytesIO()
    writer.write(output)
    return output.getvalue()
