"""Renders a few cards as PNG images, for the preview."""

from madminute.renderers.cards.continuation_cards import measure_overflow_notes, resolve_card_overflow
from madminute.renderers.cards.deck_compiler import PendingChunk, build_single_face_source, wait_for_chunk
from madminute.renderers.cards.faces import Card, CardBuilder, iter_distinct_faces
from madminute.renderers.render_context import RenderContext


def build_weapon_cards(context: RenderContext) -> list[Card]:
    """Return the weapons' cards with their continuation cards, without exporting any face."""
    builder = CardBuilder(context)
    cards = [card for card in builder.iter_initial_cards("cards") if card.front.weapon]
    overflow_notes = measure_overflow_notes(context, list(iter_distinct_faces(cards)))
    return resolve_card_overflow(builder, cards, overflow_notes).cards


def render_face_pngs(context: RenderContext, cards: list[Card], ppi: float) -> list[bytes]:
    faces = [face for card in cards for face in card.faces]
    if not faces:
        return []
    source = build_single_face_source(context, faces)._replace(ppi=ppi)
    return wait_for_chunk(context, PendingChunk(faces, context.resources.compiler.submit(source))).files
