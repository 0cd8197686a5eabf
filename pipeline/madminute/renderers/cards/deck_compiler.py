"""Compiles pages of card faces with `typst/deck.typ`, and collects each face's layout reports."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from itertools import islice
from typing import NamedTuple, TypeVar

import msgspec

from madminute.findings.errors import MadminuteError
from madminute.renderers.cards.card_sizes import CARD_SIZES
from madminute.renderers.cards.faces import Face
from madminute.renderers.cards.imposition import Layout, Page, Slot
from madminute.renderers.problems import collect_rare_characters, create_overflow
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderProblem
from madminute.renderers.typst.compiler import CompileResult
from madminute.renderers.typst.layout_reports import LayoutReport
from madminute.renderers.typst.literals import to_typst_literal
from madminute.renderers.typst.source import TypstSource
from madminute.renderers.typst.source_map import strip_line_markers

T = TypeVar("T")
# Small enough to limit memory and keep a rebuild quick, and large enough that each chunk's fonts cost little.
FACES_PER_CHUNK = 54
_DECK_SOURCE = '#import "/typst/deck.typ": deck\n#deck(() => json("data.json"))'


class PendingChunk(NamedTuple):
    faces: list[Face]
    future: Future[CompileResult]


class CompiledChunk(NamedTuple):
    faces: list[Face]
    files: list[bytes]
    # By `Face.key`.
    reports: dict[str, list[LayoutReport]]

    def collect_problems(self, face: Face) -> list[RenderProblem]:
        """Return the overflows and the rare characters on `face`."""
        reports = self.reports[face.key]
        container_phrase = "on its card" if face.weapon else f"on the {face.key}"
        overflows = [
            create_overflow(report, container_phrase)._replace(weapon_id=face.weapon.id if face.weapon else None)
            for report in reports
            if report.too_long or report.overflow
        ]
        return [*overflows, collect_rare_characters(reports)]


def iter_batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def build_single_face_source(context: RenderContext, faces: Sequence[Face], bleed: float = 0) -> TypstSource:
    """Return a document with a page for each of `faces`. `bleed` is in points."""
    size = CARD_SIZES[context.settings.cards_size]
    pages = [Page([Slot(face, bleed, bleed, (bleed, bleed, bleed, bleed))]) for face in faces]
    return build_deck_source(context, Layout(size.width + 2 * bleed, size.height + 2 * bleed, pages))


def build_deck_source(context: RenderContext, layout: Layout) -> TypstSource:
    def serialize_slot(slot: Slot) -> dict[str, object]:
        return slot._asdict() | {"face": _serialize_face(slot.face) | {"source": strip_line_markers(slot.face.source)}}

    data = {
        "width": layout.width,
        "height": layout.height,
        "card": CARD_SIZES[context.settings.cards_size]._asdict(),
        "marks": [mark._asdict() for mark in layout.marks],
        "pages": [
            {"slots": list(map(serialize_slot, page.slots)), "has_marks": page.has_marks} for page in layout.pages
        ],
    }
    return TypstSource(layout.faces[0].template, _DECK_SOURCE, msgspec.json.encode(data))


def wait_for_chunk(context: RenderContext, chunk: PendingChunk) -> CompiledChunk:
    try:
        files, reports = chunk.future.result()
    except MadminuteError:
        _raise_located_compile_error(context, chunk.faces)
        raise
    return CompiledChunk(chunk.faces, files, _group_reports_by_face(reports))


def collect_overflow_notes(chunks: Iterable[CompiledChunk]) -> dict[str, str]:
    """Return the notes that did not fit, by `Face.key`. The text is empty for a full face that has no notes."""
    overflow_notes = {}
    for chunk in chunks:
        for face_key, reports in chunk.reports.items():
            if texts := [report.left_over for report in reports if report.left_over is not None]:
                overflow_notes[face_key] = "\n".join(filter(None, texts))
    return overflow_notes


def _serialize_face(face: Face) -> dict[str, object]:
    return {
        "key": face.key,
        "type": face.weapon.type if face.weapon else None,
        "number": face.number,
        "notes": face.notes,
        "is_measured": face.is_measured,
        "is_own": face.is_custom,
    }


def _group_reports_by_face(reports: Iterable[LayoutReport]) -> dict[str, list[LayoutReport]]:
    """Copies of a face have identical reports, so only the last copy's are kept."""
    reports_by_face: dict[str, list[LayoutReport]] = {}
    face_reports: list[LayoutReport] = []
    for report in reports:
        if report.face:
            face_reports = reports_by_face[report.face] = []
        else:
            face_reports.append(report)
    return reports_by_face


def _raise_located_compile_error(context: RenderContext, faces: Iterable[Face]) -> None:
    """Compile each custom face as its own file, since an error in a deck's evaluated string has no line number."""
    size = to_typst_literal(CARD_SIZES[context.settings.cards_size]._asdict())
    for face in faces:
        if face.is_custom:
            text = (
                '#import "/typst/face.typ": face\n'
                f"#let template(card-look, card-number, card-free-height) = [\n{face.source}\n]\n"
                f"#context face(template, {to_typst_literal(_serialize_face(face))}, {size})"
            )
            context.start_compile(TypstSource(face.template, text, export_pdf=False)).result()
