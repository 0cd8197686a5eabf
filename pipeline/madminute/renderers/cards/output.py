"""The `cards` output: `cards.pdf`."""

from collections.abc import Iterable
from functools import partial

from madminute.renderers.cards.deck import start_deck
from madminute.renderers.cards.deck_compiler import FACES_PER_CHUNK, PendingChunk, build_deck_source, iter_batches
from madminute.renderers.cards.faces import Card, expand_copies
from madminute.renderers.cards.imposition import Imposition
from madminute.renderers.pdfium import concatenate_pdf_pages
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResult, RenderResults


def render_cards(context: RenderContext) -> RenderResults:
    wait_for_deck = start_deck(context, "cards", partial(_start_sheet_chunks, context))

    def wait_for_result() -> RenderResult:
        deck = wait_for_deck()
        pdf = concatenate_pdf_pages([chunk.files[0] for chunk in deck.chunks])
        return RenderResult({"cards.pdf": pdf}, deck.problems)

    yield wait_for_result


def _start_sheet_chunks(context: RenderContext, cards: Iterable[Card]) -> list[PendingChunk]:
    imposition = Imposition(context.settings)
    faces_per_sheet = imposition.cards_per_sheet * (1 if context.settings.cards_fronts_only else 2)
    sheets = iter_batches(expand_copies(cards), imposition.cards_per_sheet)
    layouts = map(imposition.build_layout, iter_batches(sheets, max(1, FACES_PER_CHUNK // faces_per_sheet)))
    return [PendingChunk(layout.faces, context.start_compile(build_deck_source(context, layout))) for layout in layouts]
