"""Resolves notes that overflow: first with a tighter layout, and then with continuation cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from madminute.models.records.weapon import WeaponRecord
from madminute.renderers.cards.deck_compiler import (
    FACES_PER_CHUNK,
    PendingChunk,
    build_single_face_source,
    collect_overflow_notes,
    iter_batches,
    wait_for_chunk,
)
from madminute.renderers.cards.faces import Card, CardBuilder, Face
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import Overflow, RenderProblem


class Deck(NamedTuple):
    # Each card is followed by its continuation cards.
    cards: list[Card]
    # Invalid images, and notes that fit on no card. Compiling `cards` finds any other overflow.
    problems: list[RenderProblem]


@dataclass
class _Continuation:
    weapon: WeaponRecord
    pending_paragraphs: list[str]
    faces: list[Face] = field(default_factory=list)


def measure_overflow_notes(context: RenderContext, faces: Sequence[Face]) -> dict[str, str]:
    """Lay out `faces` without exporting them. Return the notes that do not fit, by `Face.key`."""
    chunks = [
        PendingChunk(batch, context.start_compile(build_single_face_source(context, batch)._replace(export_pdf=False)))
        for batch in iter_batches(faces, FACES_PER_CHUNK)
    ]
    return collect_overflow_notes(wait_for_chunk(context, chunk) for chunk in chunks)


def resolve_card_overflow(builder: CardBuilder, cards: Sequence[Card], overflow_notes: Mapping[str, str]) -> Deck:
    """Return the complete deck, given the `overflow_notes` from a first layout of `cards`."""
    remeasured_fronts = {
        card.front.key: card.front._replace(is_measured=True)
        for card in cards
        if card.front.key in overflow_notes and not card.front.is_measured
    }
    cards = [card._replace(front=remeasured_fronts.get(card.front.key, card.front)) for card in cards]
    overflow_notes = {key: text for key, text in overflow_notes.items() if key not in remeasured_fronts}
    overflow_notes |= measure_overflow_notes(builder.context, list(remeasured_fronts.values()))

    continuations = {
        card.id: _Continuation(card.front.weapon, paragraphs)
        for card in cards
        if card.front.weapon and (paragraphs := _collect_pending_paragraphs(card.faces, overflow_notes))
    }
    overflows = _fill_continuation_faces(builder, list(continuations.values()))
    complete_cards = []
    for card in cards:
        complete_cards.append(card)
        if card.id in continuations:
            complete_cards += _build_continuation_cards(builder, card, continuations[card.id])
    return Deck(complete_cards, [*builder.image_problems, *overflows])


def _fill_continuation_faces(builder: CardBuilder, unfinished: list[_Continuation]) -> list[Overflow]:
    """Append faces to each of `unfinished` until it has no pending paragraphs. Return the text that fits on no face."""
    overflows = []
    while unfinished:
        faces = [
            builder.build_continuation_face(
                continuation.weapon, len(continuation.faces), continuation.pending_paragraphs
            )
            for continuation in unfinished
        ]
        overflow_notes = measure_overflow_notes(builder.context, faces)
        for continuation, face in zip(unfinished, faces, strict=True):
            remaining = _collect_pending_paragraphs([face], overflow_notes)
            if len("\n".join(remaining)) >= len("\n".join(continuation.pending_paragraphs)):
                overflows.append(Overflow(remaining[0], "on a further card", continuation.weapon.id, "notes"))
                remaining = []
            continuation.faces.append(face)
            continuation.pending_paragraphs = remaining
        unfinished = [continuation for continuation in unfinished if continuation.pending_paragraphs]
    return overflows


def _collect_pending_paragraphs(faces: Sequence[Face], overflow_notes: Mapping[str, str]) -> list[str]:
    return [text for face in faces for text in (overflow_notes.get(face.key), *face.pending_paragraphs) if text]


def _build_continuation_cards(builder: CardBuilder, first_card: Card, continuation: _Continuation) -> list[Card]:
    faces = continuation.faces
    if not builder.deck_options.has_own_backs:
        sides = [(face, first_card.back) for face in faces]
    else:
        if len(faces) % 2:
            # The last back has no notes, and is ruled for handwriting.
            faces = [*faces, builder.build_continuation_face(continuation.weapon, len(faces), [])]
        sides = list(zip(faces[::2], faces[1::2], strict=True))
    return [
        Card(f"{first_card.id}--{number}", f"{first_card.name} ({number})", front, back, first_card.copies)
        for number, (front, back) in enumerate(sides, 2)
    ]
