"""Finds each weapon's page and card number in the old version, which is the printing that a reader holds."""

import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from madminute.config.labels import Labels
from madminute.config.manifest import MANIFEST_FILE, read_manifest
from madminute.diffing.changes import compute_difference
from madminute.diffing.matching import match_weapons
from madminute.diffing.pdf_locations import read_card_numbers, read_page_numbers
from madminute.diffing.records import BookVersion
from madminute.diffing.versions import build_comparable_catalogue, read_export_file
from madminute.findings.errors import MadminuteError
from madminute.output.content_comparison import compute_content_digest
from madminute.output.fingerprint import InputFingerprint
from madminute.output.renderer import Renderer
from madminute.pipeline import CheckedBook
from madminute.renderers.cards.faces import CardBuilder
from madminute.renderers.render_context import RenderContext
from madminute.renderers.resources import RenderResources

_BOOK_FILE, _CARDS_FILE, _EXPORT_FILE = "book.pdf", "cards.pdf", "weapons.json"


class PrintedNumbers(NamedTuple):
    """Each mapping is by the weapon's id in the old version. An unknown number is absent."""

    pages: Mapping[str, int] = {}
    cards: Mapping[str, int] = {}


def format_locations(old: BookVersion, new: BookVersion, labels: Labels) -> dict[str, str]:
    """Return a phrase such as `page 12, card 7`, by the weapon's name in `new`, or in `old` if it was removed."""
    if old.open_book:
        with old.open_book() as book:
            numbers = _compute_source_numbers(book, old, labels)
    else:
        numbers = _read_export_numbers(old, labels, new)
    match_result = match_weapons(old.weapons, new.weapons)
    locations = {}
    for old_weapon, weapon in (*match_result.pairs, *((weapon, weapon) for weapon in match_result.removed)):
        values = {"page": numbers.pages.get(old_weapon.id), "card": numbers.cards.get(old_weapon.id)}
        if key := "_and_".join(name for name, value in values.items() if value):
            locations[weapon.name] = labels.format(f"errata.location.{key}", **values)
    return locations


def _compute_source_numbers(book: CheckedBook, version: BookVersion, labels: Labels) -> PrintedNumbers:
    """Render `book` with its own settings and templates. Omit the numbers that a build of it contradicts."""
    numbers = PrintedNumbers(_typeset_page_numbers(book), _list_card_numbers(book))
    try:
        export = read_export_file(book.project.output_directory / _EXPORT_FILE)
    except (OSError, MadminuteError):
        return numbers
    if not compute_difference(export, version).is_empty:
        return numbers
    # Another release, or an option of `build`, may have laid out the same weapons differently.
    pairs = zip(numbers, _read_export_numbers(export, labels), strict=True)
    return PrintedNumbers(*(computed if built.items() <= computed.items() else {} for computed, built in pairs))


def _typeset_page_numbers(book: CheckedBook) -> dict[str, int]:
    try:
        catalogue = book.build_catalogue()
        with Renderer(book.project, catalogue.settings) as renderer:
            files = {file.name: file.data for file in renderer.render_files(book, catalogue, ["book"])}
    except MadminuteError:
        return {}
    return read_page_numbers(files[_BOOK_FILE], catalogue.weapons)


def _list_card_numbers(book: CheckedBook) -> dict[str, int]:
    """A custom front may omit the Typst variable `card-number`, and is then unnumbered."""
    catalogue = build_comparable_catalogue(book)
    try:
        with RenderResources(book.project, catalogue.settings) as resources:
            cards = list(CardBuilder(RenderContext(catalogue, resources)).iter_initial_cards("cards"))
    except MadminuteError:
        return {}
    return {card.id: card.front.number for card in cards if card.front.number and "card-number" in card.front.source}


def _read_export_numbers(export: BookVersion, labels: Labels, new: BookVersion | None = None) -> PrintedNumbers:
    """Read the PDFs that the manifest beside `export` lists with it, unless they were rebuilt from `new`."""
    with tempfile.TemporaryDirectory(prefix="madminute-") as directory:
        Path(directory, MANIFEST_FILE).write_bytes(export.read_sibling(MANIFEST_FILE))
        manifest = read_manifest(Path(directory))
    export_entry = manifest.get(_EXPORT_FILE)
    if export_entry is None or export_entry.content != export.export_digest:
        return PrintedNumbers()

    def read_pdf(name: str) -> bytes | None:
        data = export.read_sibling(name)
        return data if name in manifest and manifest[name].content == compute_content_digest(data) else None

    book_pdf, cards_pdf = read_pdf(_BOOK_FILE), read_pdf(_CARDS_FILE)
    if book_pdf and new and new.open_book:
        with new.open_book() as book:
            if manifest[_BOOK_FILE].made_from == InputFingerprint(book).compute_digest("book", _BOOK_FILE):
                book_pdf = None
    return PrintedNumbers(
        read_page_numbers(book_pdf, export.weapons) if book_pdf else {},
        read_card_numbers(cards_pdf, export.weapons, labels) if cards_pdf else {},
    )
