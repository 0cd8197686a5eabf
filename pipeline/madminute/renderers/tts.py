"""The `tts` output: deck sheets and a saved object for Tabletop Simulator."""

import math
import re
import zlib
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import msgspec
import numpy as np
from PIL import Image, ImageColor

from madminute.config.labels import Labels
from madminute.images.encoding import encode_card_png
from madminute.presentation.stat_group import summarize_lines
from madminute.presentation.weapon_view import build_weapon_view
from madminute.renderers.cards.card_sizes import CARD_SIZES, CardSize
from madminute.renderers.cards.deck_compiler import iter_batches
from madminute.renderers.cards.face_rasterizer import FaceRasterizer
from madminute.renderers.cards.faces import Card, Face
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResult, RenderResults

# A sheet has at most 10 x 7 slots, and the last is the image of a hidden card.
_COLUMNS, _ROWS, _MAX_SHEET_PIXELS = 10, 7, 4096
_FACE_DOWN = {
    "posX": 0,
    "posY": 1,
    "posZ": 0,
    "rotX": 0,
    "rotY": 180,
    "rotZ": 180,
    "scaleX": 1,
    "scaleY": 1,
    "scaleZ": 1,
}
# Tabletop Simulator reads these tags in a name or a description as formatting.
_TAG = re.compile(r"\[(?=/?(?:[bisuc-]|su[bp]|url[^\]]*|[0-9a-f]{6}|[0-9a-f]{8})\])", re.IGNORECASE)
GameObject = dict[str, Any]


class _DeckSheet(NamedTuple):
    png: bytes
    # A hash of the pixels, since PNG compression differs between platforms.
    digest: str
    column_count: int
    row_count: int


def render_tts(context: RenderContext) -> RenderResults:
    settings = context.settings
    rasterizer = FaceRasterizer(context, "cards", force_backs=True)
    batches = list(iter_batches(rasterizer.deck.cards, _COLUMNS * _ROWS - 1))
    # Two sheets per batch: its fronts, then its backs.
    faces_by_sheet = [faces for cards in batches for faces in zip(*(card.faces for card in cards), strict=True)]
    sheets = context.map_in_threads("tts", partial(_render_sheet, context, rasterizer), faces_by_sheet)
    base_url = settings.tts_base_url.rstrip("/") + "/" if settings.tts_base_url else ""
    objects: list[GameObject] = []

    for number, (cards, (fronts, backs)) in enumerate(zip(batches, iter_batches(sheets, 2), strict=True), 1):
        # Tabletop Simulator caches each URL permanently, so a changed sheet needs a new URL.
        fronts_name, backs_name = f"fronts-{number}-{fronts.digest}.png", f"backs-{number}-{backs.digest}.png"
        yield RenderResult({f"tts/{fronts_name}": fronts.png, f"tts/{backs_name}": backs.png})
        sheet = {
            "FaceURL": base_url + fronts_name,
            "BackURL": base_url + backs_name,
            "NumWidth": fronts.column_count,
            "NumHeight": fronts.row_count,
            "BackIsHidden": False,
            "UniqueBack": True,
        }
        objects += [
            _build_card_object(card, number, slot, sheet, context.catalogue.labels)
            for slot, card in enumerate(cards)
            for _ in range(card.copies)
        ]

    # Tabletop Simulator has no deck of one card.
    saved_object = objects[0] if len(objects) == 1 else _build_deck_object(settings.title, objects)
    document = msgspec.json.encode({"SaveName": settings.title, "ObjectStates": [saved_object]})
    yield RenderResult({"tts/deck.json": msgspec.json.format(document) + b"\n"}, rasterizer.deck.problems)


def _compute_ppi(size: CardSize) -> int:
    """The trimmed sizes are multiples of 18 points, so this gives whole pixels: 400 x 560 for poker cards."""
    max_width, max_height = _MAX_SHEET_PIXELS // _COLUMNS, _MAX_SHEET_PIXELS // _ROWS
    return 4 * min(max_width * 18 // size.width, max_height * 18 // size.height)


def _render_sheet(context: RenderContext, rasterizer: FaceRasterizer, faces: Sequence[Face]) -> _DeckSheet:
    size = CARD_SIZES[context.settings.cards_size]
    ppi = _compute_ppi(size)
    width, height = size.width * ppi // 72, size.height * ppi // 72
    slot_count = len(faces) + 1
    column_count = min(_COLUMNS, slot_count)
    row_count = max(2, math.ceil(slot_count / column_count))
    slots = np.empty((row_count, height, column_count, width, 3), np.uint8)
    images = rasterizer.iter_pixels(faces, bleed=0, ppi=ppi)
    background = np.full((width, 3), ImageColor.getrgb(context.resources.theme.band), np.uint8)
    for row, column in np.ndindex(row_count, column_count):
        slots[row, :, column] = next(images, background)
    pixels = slots.reshape(row_count * height, column_count * width, 3)
    digest = f"{zlib.crc32(pixels.data):08x}"
    return _DeckSheet(encode_card_png(Image.fromarray(pixels), ppi), digest, column_count, row_count)


def _escape_tags(text: str) -> str:
    return _TAG.sub("[\u200b", text)


def _format_description(card: Card, labels: Labels) -> str:
    """Return the card's tooltip, by which players can also search a deck."""
    if card.front.weapon is None:
        return ""
    view = build_weapon_view(card.front.weapon, labels)
    mad_minute = view.get_column("mad_minute")
    return f"{view.profile}\n{summarize_lines([mad_minute], labels)}" if mad_minute else view.profile


def _build_card_object(card: Card, sheet_number: int, slot: int, sheet: GameObject, labels: Labels) -> GameObject:
    return {
        "Name": "Card",
        "Nickname": _escape_tags(card.name),
        "Description": _escape_tags(_format_description(card, labels)),
        "Transform": _FACE_DOWN,
        "CardID": 100 * sheet_number + slot,
        "CustomDeck": {str(sheet_number): sheet},
    }


def _build_deck_object(title: str, cards: list[GameObject]) -> GameObject:
    return {
        "Name": "DeckCustom",
        "Nickname": _escape_tags(title),
        "Transform": _FACE_DOWN,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {number: sheet for card in cards for number, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }
