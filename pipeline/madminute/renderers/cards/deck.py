"""Compiles a whole deck to PDF chunks."""

from collections.abc import Callable, Iterable
from itertools import tee
from typing import NamedTuple

from madminute.renderers.cards.continuation_cards import resolve_card_overflow
from madminute.renderers.cards.deck_compiler import (
    FACES_PER_CHUNK,
    CompiledChunk,
    PendingChunk,
    build_single_face_source,
    collect_overflow_notes,
    iter_batches,
    wait_for_chunk,
)
from madminute.renderers.cards.faces import Card, CardBuilder, iter_distinct_faces
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderProblem


class CompiledDeck(NamedTuple):
    cards: list[Card]
    chunks: list[CompiledChunk]
    problems: list[RenderProblem]


def start_deck(
    context: RenderContext,
    progress_label: str,
    start_chunks: Callable[[Iterable[Card]], list[PendingChunk]],
    *,
    force_backs: bool = False,
) -> Callable[[], CompiledDeck]:
    """Start compiling the deck with `start_chunks`, and return a function that waits for it.

    Notes seldom overflow, so the deck is compiled on that assumption. Chunks that then change are compiled again.
    """
    builder = CardBuilder(context, force_backs=force_backs)
    card_stream, card_stream_copy = tee(builder.iter_initial_cards(progress_label))
    pending_chunks = start_chunks(card_stream)
    initial_cards = list(card_stream_copy)

    def wait_for_deck() -> CompiledDeck:
        chunks = [wait_for_chunk(context, chunk) for chunk in pending_chunks]
        cards, problems = resolve_card_overflow(builder, initial_cards, collect_overflow_notes(chunks))
        if cards != initial_cards:
            chunks = [wait_for_chunk(context, chunk) for chunk in start_chunks(cards)]
        problems += [problem for chunk in chunks for face in chunk.faces for problem in chunk.collect_problems(face)]
        return CompiledDeck(cards, chunks, problems)

    return wait_for_deck


def compile_face_pages(
    context: RenderContext, progress_label: str, bleed: float, *, force_backs: bool = False
) -> CompiledDeck:
    """Compile the deck with one page for each distinct face. `bleed` is in points."""

    def start_chunks(cards: Iterable[Card]) -> list[PendingChunk]:
        return [
            PendingChunk(faces, context.start_compile(build_single_face_source(context, faces, bleed)))
            for faces in iter_batches(iter_distinct_faces(cards), FACES_PER_CHUNK)
        ]

    return start_deck(context, progress_label, start_chunks, force_backs=force_backs)()
