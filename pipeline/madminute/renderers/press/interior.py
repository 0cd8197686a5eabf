"""The press interior: the book without its covers."""

import math
from collections.abc import Callable

from pypdf.generic import DictionaryObject

from madminute.findings import press_codes
from madminute.findings.finding import create_finding
from madminute.prepress.content_stream import format_numbers
from madminute.prepress.geometry import Matrix, Rectangle
from madminute.prepress.pdfx import PressPage
from madminute.renderers.book.document import BOOK_TEMPLATE, build_book_document
from madminute.renderers.book.page_sizes import get_book_page_size
from madminute.renderers.documents.pdf import ChunkPdfs, start_chunk_pdfs
from madminute.renderers.press.job import PressJob, create_press_error
from madminute.renderers.press.preflight import PreflightPage
from madminute.renderers.results import RenderResult

INTERIOR_FILE = "press/book.pdf"


def start_interior(job: PressJob) -> Callable[[], ChunkPdfs]:
    """Start compiling the interior. Return a function that waits for Typst's PDFs."""
    document = build_book_document(job.context, has_covers=False, bleed=job.bleed)
    source = document.source._replace(is_tagged=False, pdf_standards=())
    return start_chunk_pdfs(job.context, document._replace(source=source))


def convert_interior(job: PressJob, chunks: ChunkPdfs) -> tuple[RenderResult, int]:
    """Return the interior as PDF/X-1a, and its page count after padding."""
    settings, printer = job.context.settings, job.printer
    size = get_book_page_size(settings)
    media_box = Rectangle(0, 0, size.width + 2 * job.bleed, size.height + 2 * job.bleed)
    blank = PressPage(media_box, trim_box=media_box.expand(-job.bleed))
    writer, problems = job.create_writer(), list(chunks.problems)
    pages: list[DictionaryObject] = []

    def add_page(page: PressPage) -> None:
        pages.append(
            writer.store_page(page if printer.has_bleed_at_spine else _remove_inner_bleed(page, len(pages) + 1))
        )

    converted_pages = (page for pdf in chunks.pdfs for page in job.convert_pages(pdf, BOOK_TEMPLATE))
    for page_number, (page, objects) in enumerate(converted_pages, 1):
        name = f"page {page_number} of {INTERIOR_FILE}"
        if math.dist(page.media_box, blank.media_box) + math.dist(page.trim_box, blank.trim_box) > 0.1:
            reason = f"It gives {name} a size or a bleed of its own, and a bound book's pages must all be alike."
            raise create_press_error(
                reason, "Set them in madminute.toml: size under [book], bleed_mm under [press].", BOOK_TEMPLATE
            )
        safe_areas = [page.trim_box.expand(-printer.safe_margin)]
        problems += job.preflight.inspect_page(
            objects, PreflightPage(name, BOOK_TEMPLATE, safe_areas, printer.safe_margin)
        )
        add_page(page)

    blank_count = printer.get_padded_page_count(len(pages), settings.book_size) - len(pages)
    if len(pages) + printer.page_multiple < printer.minimum_page_count:
        problem = press_codes.TOO_FEW_PAGES(
            printer=printer.name, minimum=printer.minimum_page_count, file=INTERIOR_FILE, blank_count=blank_count
        )
        problems.append(create_finding(problem, job.context.settings_location))
    for _ in range(blank_count):
        add_page(blank)
    return RenderResult({INTERIOR_FILE: writer.to_bytes(pages)}, problems), len(pages)


def _remove_inner_bleed(page: PressPage, page_number: int) -> PressPage:
    """A recto's content is translated, so that every page's MediaBox has its origin at (0, 0)."""
    bleed = page.trim_box.left
    media_box = page.media_box._replace(right=page.media_box.right - bleed)
    if page_number % 2 == 0:
        return page._replace(media_box=media_box)
    trim_box = page.trim_box._replace(left=0, right=page.trim_box.width)
    return page._replace(
        media_box=media_box, trim_box=trim_box, content=b"%b cm\n%b" % (format_numbers(Matrix(x=-bleed)), page.content)
    )
