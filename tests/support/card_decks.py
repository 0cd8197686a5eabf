"""Rendering decks of cards for tests."""

from dataclasses import replace
from functools import cache

import madminute
from madminute.output.renderer import Renderer
from support.factories import SAMPLE_DIRECTORY, extract_page_texts, get_checked_book, make_book

# The sample's fullest cards, and one of each family: they fill one sheet with the key card.
DENSEST_WEAPON_NAMES = (
    "Colt 1851 Navy", "Colt Python", "Colt M4, special operations", "Barrett M82", "Bren gun", "Browning M2HB",
    "Winchester Model 1912 riot/trench gun", "Bowie knife",
)  # fmt: skip


@cache
def load_sample_book():
    return madminute.load(SAMPLE_DIRECTORY)


def render_deck(book, **settings):
    return book.render("cards", **settings)["cards.pdf"]


def extract_face_texts(weapon, **settings):
    return extract_page_texts(render_deck(make_book(weapon), **settings))


def render_densest_cards(book, *extra_names, **settings):
    """Render `DENSEST_WEAPON_NAMES` and `extra_names` as a whole deck, so that it can have a key card."""
    checked_book = get_checked_book(book)
    catalogue = checked_book.build_catalogue(**settings)
    records = {weapon.name: weapon for weapon in catalogue.weapons}
    selected = [records[name] for name in (*DENSEST_WEAPON_NAMES, *extra_names)]
    catalogue = replace(catalogue, records={weapon.id: weapon for weapon in selected})
    with Renderer(checked_book.project, catalogue.settings) as renderer:
        [file] = renderer.render_files(checked_book, catalogue, ["cards"])
    return file.data
