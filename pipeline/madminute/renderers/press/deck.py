"""The press deck: one card face per page, back before front."""

from madminute.prepress.pdfx import PressPage
from madminute.renderers.cards.deck import CompiledDeck
from madminute.renderers.cards.faces import Face, expand_copies
from madminute.renderers.press.job import PressJob
from madminute.renderers.press.preflight import PreflightPage
from madminute.renderers.results import RenderResult

DECK_FILE = "press/cards.pdf"
# An eighth of an inch, in points.
_SAFE_MARGIN = 9


def convert_deck(job: PressJob, deck: CompiledDeck) -> RenderResult:
    """A repeated face, such as a copy or a common back, is converted once."""
    cards, chunks, problems = deck
    face_keys = [face.key for card in expand_copies(cards) for face in reversed(card.faces)]
    first_page_numbers: dict[str, int] = {}
    for page_number, key in enumerate(face_keys, 1):
        first_page_numbers.setdefault(key, page_number)

    writer, stored_pages = job.create_writer(), {}
    for faces, files, _ in job.context.iter_with_progress(DECK_FILE, chunks):
        for face, (untrimmed_page, objects) in zip(faces, job.convert_pages(files[0], faces[0].template), strict=True):
            page = untrimmed_page._replace(trim_box=untrimmed_page.media_box.expand(-job.bleed))
            stored_pages[face.key] = writer.store_page(page)
            problems += job.preflight.inspect_page(
                objects, _build_preflight_page(face, page, first_page_numbers[face.key])
            )
    return RenderResult({DECK_FILE: writer.to_bytes(stored_pages[key] for key in face_keys)}, problems)


def _build_preflight_page(face: Face, page: PressPage, page_number: int) -> PreflightPage:
    safe_area, weapon_id = page.trim_box.expand(-_SAFE_MARGIN), face.weapon.id if face.weapon else None
    return PreflightPage(f"page {page_number} of {DECK_FILE}", face.template, [safe_area], _SAFE_MARGIN, weapon_id)
