"""The book as a Typst document."""

from madminute.presentation.table_columns import resolve_columns
from madminute.renderers.book.blocks import BookBlocks
from madminute.renderers.book.chapter_roles import assign_chapter_roles, find_unprinted_chapters
from madminute.renderers.book.images import BookImages
from madminute.renderers.book.page_sizes import get_book_page_size
from madminute.renderers.documents.pdf import Document
from madminute.renderers.render_context import RenderContext
from madminute.renderers.typst.literals import to_typst_literal
from madminute.renderers.typst.source import TypstSource

BOOK_TEMPLATE = "book.typ.j2"
_IMPORT = '#import "/typst/book.typ" as book-blocks\n'
# The front cover and its inside are pages 1 and 2. The interior keeps its page numbers when printed without them.
_FIRST_INTERIOR_PAGE = 3


def build_book_document(context: RenderContext, *, has_covers: bool = True, bleed: float = 0) -> Document:
    """`bleed` is in points."""
    # Raise here for an unknown column in `book_details`. Inside the template it would be a template error.
    resolve_columns(context.settings.book_details, context.catalogue.full_catalogue.custom_headers)
    images = BookImages(context)
    roles = assign_chapter_roles(images.load_chapters(), context.resources.project, context.catalogue)
    blocks = BookBlocks(context, images, roles, has_covers=has_covers)
    text = context.render_template(BOOK_TEMPLATE, book=blocks, chapters=roles.chapters, appendices=roles.appendices)
    page = get_book_page_size(context.settings)._asdict() | {
        "title": context.settings.title or context.catalogue.labels.format("book.untitled"),
        "bleed": bleed,
        "is-compact": context.settings.book_layout == "compact",
        "first": 1 if has_covers else _FIRST_INTERIOR_PAGE,
    }
    preamble = (
        f"{_IMPORT}#show: book-blocks.setup.with({to_typst_literal(page)})\n#show: book-blocks.with-footnote-style\n"
    )
    source = TypstSource(BOOK_TEMPLATE, preamble + text, is_tagged=True, pdf_standards=("ua-1",))
    findings = [*roles.findings, *find_unprinted_chapters(roles, blocks.printed_chapters)]
    return Document(
        source, blocks.chunk_boundaries, [*findings, *context.catalogue.manuscript.errors, *images.problems]
    )
