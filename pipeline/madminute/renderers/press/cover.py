"""The press cover: back, spine and front on one page."""

import msgspec

from madminute.findings import press_codes
from madminute.findings.finding import create_finding
from madminute.prepress.geometry import Rectangle
from madminute.renderers.book.covers import build_cover_data
from madminute.renderers.book.document import BOOK_TEMPLATE
from madminute.renderers.book.images import BookImages
from madminute.renderers.book.page_sizes import get_book_page_size
from madminute.renderers.documents.pdf import Document, start_chunk_pdfs
from madminute.renderers.paper_sizes import POINTS_PER_MM
from madminute.renderers.press.job import PressJob
from madminute.renderers.press.preflight import PreflightPage
from madminute.renderers.press.spine import compute_spine, is_plausible_spine
from madminute.renderers.results import RenderResult
from madminute.renderers.typst.literals import format_typst_call
from madminute.renderers.typst.source import TypstSource

COVER_FILE = "press/cover.pdf"
# The minimum distance from the spine's text to each fold, in points.
_SPINE_MARGIN = 3


def render_cover(job: PressJob, interior_page_count: int) -> RenderResult:
    context, printer = job.context, job.printer
    size, spine = get_book_page_size(context.settings), compute_spine(context.settings, printer, interior_page_count)
    images = BookImages(context)
    cover_data_path = context.resources.compiler.store_data(msgspec.json.encode(build_cover_data(context, images)))
    layout = size._asdict() | {
        "spine": round(spine.width_mm * POINTS_PER_MM, 3),
        "spine-margin": _SPINE_MARGIN,
        "bleed": job.bleed,
        "barcode-height": printer.barcode_height,
    }
    text = '#import "/typst/press_cover.typ": wrap-round\n' + format_typst_call("wrap-round", cover_data_path, layout)
    [pdf], problems = start_chunk_pdfs(context, Document(TypstSource(BOOK_TEMPLATE, text), problems=images.problems))()
    if spine.estimate_basis:
        problem = press_codes.ESTIMATED_SPINE(
            width_mm=spine.width_mm, page_count=interior_page_count, basis=spine.estimate_basis, printer=printer.name
        )
        problems.append(create_finding(problem, context.settings_location))
    elif not is_plausible_spine(spine.width_mm, interior_page_count):
        problem = press_codes.UNLIKELY_SPINE(
            width_mm=spine.width_mm, page_count=interior_page_count, printer=printer.name
        )
        problems.append(create_finding(problem, context.settings_location))

    writer, converted_pages = job.create_writer(), job.convert_pages(pdf, BOOK_TEMPLATE)
    page, objects = next(converted_pages)
    back = page.trim_box._replace(right=page.trim_box.left + size.width)
    front = page.trim_box._replace(left=page.trim_box.right - size.width)
    spine_safe_area = Rectangle(back.right, back.bottom, front.left, front.top).expand(-_SPINE_MARGIN)
    safe_areas = [back.expand(-printer.safe_margin), spine_safe_area, front.expand(-printer.safe_margin)]
    problems += job.preflight.inspect_page(
        objects, PreflightPage(COVER_FILE, BOOK_TEMPLATE, safe_areas, printer.safe_margin)
    )
    return RenderResult({COVER_FILE: writer.to_bytes([writer.store_page(page)])}, problems)
