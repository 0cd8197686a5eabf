"""Reads each weapon's page and card number from the PDFs of a build."""

import re
from collections import defaultdict
from collections.abc import Sequence

import pypdfium2

from madminute.config.labels import Labels
from madminute.models.records.weapon import WeaponRecord
from madminute.renderers.pdfium import PDFIUM_LOCK

# The maximum count of characters between the end of a card's name and its number.
_MAX_CAPTION_LENGTH = 80


def read_page_numbers(book_pdf: bytes, weapons: Sequence[WeaponRecord]) -> dict[str, int]:
    """Return the page of each of `weapons`, by id, from its bookmark. One under its section's is preferred.

    A weapon with bookmarks on several pages is omitted. If one has no bookmark, the PDF is of another version.
    """
    pages_by_title: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    section_title = ""
    with PDFIUM_LOCK, pypdfium2.PdfDocument(book_pdf) as document:
        for bookmark in document.get_toc():
            title, destination = _normalize_text(bookmark.get_title()), bookmark.get_dest()
            if bookmark.level == 0:
                section_title = title
            elif destination and (index := destination.get_index()) is not None:
                page_label = document.get_page_label(index)
                pages_by_title[title].append((section_title, int(page_label) if page_label.isdecimal() else index + 1))
    pages = {}
    for weapon in weapons:
        bookmarks = pages_by_title[_normalize_text(weapon.name)]
        pages_in_section = {page for section, page in bookmarks if section == _normalize_text(weapon.section_title)}
        pages[weapon.id] = pages_in_section or {page for _, page in bookmarks}
    if not all(pages.values()):
        return {}
    return {weapon_id: min(numbers) for weapon_id, numbers in pages.items() if len(numbers) == 1}


def read_card_numbers(cards_pdf: bytes, weapons: Sequence[WeaponRecord], labels: Labels) -> dict[str, int]:
    """Return each weapon's 1-based index in the deck, by id, if `cards_pdf` prints that number after its name."""
    deck = [weapon for weapon in weapons if weapon.copies != 0]
    with PDFIUM_LOCK, pypdfium2.PdfDocument(cards_pdf) as document:
        text = "\n".join(page.get_textpage().get_text_range() for page in document)
    prefix, _, suffix = labels.format("card.number").partition("{number}")
    prefix, suffix = (r"\s*".join(map(re.escape, part.replace(" ", ""))) for part in (prefix, suffix))
    numbers = {}
    for match in re.finditer(rf"{prefix}\s*(\d+(?: \d\b)*)\s*{suffix}", text, re.IGNORECASE):
        number = int(match[1].replace(" ", ""))
        for weapon in deck[number - 1 : number]:
            title_start = max(0, match.start() - 2 * len(weapon.name) - _MAX_CAPTION_LENGTH)
            if _normalize_text(weapon.name) in _normalize_text(text[title_start : match.start()]):
                numbers[weapon.id] = number
    # A partial match is a coincidence: the deck is a subset, or has other numbers.
    return numbers if len(numbers) == len(deck) else {}


def _normalize_text(text: str) -> str:
    """Keep only letters and digits, since typesetting changes spaces, quotation marks and case."""
    return "".join(filter(str.isalnum, text.casefold()))
