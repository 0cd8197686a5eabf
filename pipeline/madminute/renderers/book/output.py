"""`book.pdf`."""

from madminute.renderers.book.document import build_book_document
from madminute.renderers.documents.pdf import start_pdf
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResults


def render_book(context: RenderContext) -> RenderResults:
    yield start_pdf(context, "book.pdf", build_book_document(context))
