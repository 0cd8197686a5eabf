"""Renders the card templates to the Typst source of each face."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import msgspec

from madminute.findings.errors import MadminuteError
from madminute.images.bounding_box import BoundingBox
from madminute.models.records.weapon import WeaponRecord
from madminute.models.reprint import KEY_CARD_ID, TITLE_CARD_ID, Reprint
from madminute.presentation.weapon_view import WeaponView
from madminute.renderers.cards.blocks import CardBlocks
from madminute.renderers.cards.card_sizes import CARD_SIZES
from madminute.renderers.cards.deck_options import build_deck_options, resolve_detail_columns
from madminute.renderers.image_store import TypstImage
from madminute.renderers.jinja.template_variables import to_weapon_dict
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import FieldProblem
from madminute.renderers.text_origin import TextOrigin, TracedText
from madminute.renderers.weapon_images import WeaponImages, load_print_images
from madminute_schemas.notation.text import DASH

# By design. A front with at most this many characters of notes seldom overflows, so it is laid out without being
# measured first. The values affect only speed.
_MAX_UNMEASURED_NOTES_LENGTH = {"stats": 350, "illustrated": 45}


class Face(NamedTuple):
    """One side of a card."""

    key: str
    # None on the title card, the key card and the common back.
    weapon: WeaponRecord | None
    template: str
    # Whether `template` is the project's own, and so may contain any Typst.
    is_custom: bool
    source: str
    notes: str
    # Whether Typst searches for a layout that fits. If not, it uses the default layout and reports any overflow.
    is_measured: bool
    # Paragraphs that were carried, but followed by no `card.notes` block.
    pending_paragraphs: tuple[str, ...]
    # Not part of `source`, so that inserting a card does not change the sources of the later cards.
    number: int | None = None


class Card(NamedTuple):
    id: str
    name: str
    front: Face
    # None if the deck has fronts only.
    back: Face | None
    copies: int = 1

    @property
    def faces(self) -> list[Face]:
        return [self.front, self.back] if self.back else [self.front]


class CardBuilder:
    def __init__(self, context: RenderContext, *, force_backs: bool = False) -> None:
        """With `force_backs`, the setting `[cards] fronts_only` is ignored."""
        self.context, self._labels = context, context.catalogue.labels
        include_backs = force_backs or not context.settings.cards_fronts_only
        self.deck_options = build_deck_options(context, include_backs=include_backs)
        self._detail_columns = resolve_detail_columns(context)
        self._template_variables = context.common_variables | {"deck": self.deck_options}
        self._common_back = None
        if include_backs and not self.deck_options.has_own_backs:
            self._common_back = self._build_deck_face("common back", "card_title.typ.j2", is_back=True)

    @property
    def image_problems(self) -> list[FieldProblem]:
        return self._weapon_images[1]

    def iter_initial_cards(self, progress_label: str) -> Iterator[Card]:
        """Yield the deck without its continuation cards, which depend on Typst's layout."""
        catalogue = self.context.catalogue
        if isinstance(catalogue, Reprint):
            yield from (card for card in self.iter_opening_cards() if card.id in catalogue.copies)
            for card in self._iter_weapon_cards(progress_label) if catalogue.records else ():
                yield card._replace(copies=catalogue.copies[card.id])
            return
        if catalogue is catalogue.full_catalogue:
            yield from self.iter_opening_cards()
        yield from self._iter_weapon_cards(progress_label)

    def iter_opening_cards(self) -> Iterator[Card]:
        """Yield the title card and the key card, if the settings enable them."""
        settings = self.context.settings
        if settings.cards_title_card:
            yield Card(TITLE_CARD_ID, settings.title, *self._build_opening_faces("title"))
        if settings.cards_key_card:
            yield Card(KEY_CARD_ID, self._labels.format("table.key"), *self._build_opening_faces("key"))

    def build_continuation_face(self, weapon: WeaponRecord, index: int, paragraphs: Sequence[str]) -> Face:
        blocks = CardBlocks(self._labels, pending_paragraphs=paragraphs)
        variables = self._build_weapon_variables(weapon)
        return self._build_face(f"{weapon.id} continued {index}", weapon, "card_continued.typ.j2", blocks, variables)

    @cached_property
    def _weapon_images(self) -> WeaponImages[TypstImage]:
        size = CARD_SIZES[self.context.settings.cards_size]
        weapon_ids = [weapon.id for weapon in self.context.catalogue.weapons if weapon.copies != 0]
        return load_print_images(self.context, dict.fromkeys(weapon_ids, BoundingBox(size.width, size.window)))

    def _iter_weapon_cards(self, progress_label: str) -> Iterator[Card]:
        catalogue = self.context.catalogue
        deck_ids = [weapon.id for weapon in catalogue.full_catalogue.weapons if weapon.copies != 0]
        card_numbers = {weapon_id: number for number, weapon_id in enumerate(deck_ids, 1)}
        weapons = [weapon for weapon in catalogue.weapons if weapon.id in card_numbers]
        if not weapons:
            raise MadminuteError("There are no cards to make, since each of these weapons has 0 in its Copies column.")
        images, _ = self._weapon_images
        deck_key = (msgspec.json.encode(catalogue.rules), self.deck_options, self._detail_columns)
        for weapon in self.context.iter_with_progress(progress_label, weapons):
            image_path = images[weapon.id].path if weapon.id in images else None
            # Measured on 500 weapons: this cuts a rebuild in `watch` from 0.5 s to 0.01 s of processor time.
            card = self.context.resources.cache.get_or_compute(
                (deck_key, msgspec.json.encode(weapon), image_path),
                partial(self._build_weapon_card, weapon, image_path),
            )
            if catalogue.settings.cards_numbers:
                card = card._replace(front=card.front._replace(number=card_numbers[weapon.id]))
            yield card._replace(back=self._common_back or card.back)

    def _build_weapon_card(self, weapon: WeaponRecord, image_path: str | None) -> Card:
        variables = self._build_weapon_variables(weapon)
        blocks = CardBlocks(self._labels, image_path, weapon.silhouette, self.deck_options.logo)
        front = self._build_face(f"{weapon.id} front", weapon, "card_front.typ.j2", blocks, variables)
        max_length = _MAX_UNMEASURED_NOTES_LENGTH[self.deck_options.design]
        if blocks.printed_notes is not None and len(blocks.printed_notes) <= max_length:
            front = front._replace(is_measured=False)
        back = None
        if self.deck_options.has_own_backs:
            blocks = CardBlocks(self._labels, None, weapon.silhouette, self.deck_options.logo)
            back = self._build_face(f"{weapon.id} back", weapon, "card_back.typ.j2", blocks, variables)
        return Card(weapon.id, weapon.name, front, back, weapon.copies or 1)

    def _build_opening_faces(self, name: str) -> tuple[Face, Face | None]:
        template = f"card_{name}.typ.j2"
        front = self._build_deck_face(f"{name} front", template, is_back=False)
        if self.deck_options.has_own_backs:
            return front, self._build_deck_face(f"{name} back", template, is_back=True)
        return front, self._common_back

    def _build_deck_face(self, key: str, template: str, *, is_back: bool) -> Face:
        counts = Counter(weapon.silhouette for weapon in self.context.catalogue.full_catalogue.weapons)
        variables = {"is_back": is_back, "silhouettes": [name for name, _ in counts.most_common(3) if name]}
        return self._build_face(key, None, template, CardBlocks(self._labels, logo=self.deck_options.logo), variables)

    def _build_face(
        self, key: str, weapon: WeaponRecord | None, template: str, blocks: CardBlocks, variables: dict[str, Any]
    ) -> Face:
        templates = self.context.resources.templates
        source = templates.render(template, self._template_variables | variables | {"card": blocks})
        return Face(
            key=key,
            weapon=weapon,
            template=template,
            is_custom=template in templates.custom_sources,
            source=f"{source}\n{blocks.footer_code}",
            notes=blocks.printed_notes or "",
            is_measured=True,
            pending_paragraphs=tuple(blocks.pending_paragraphs),
        )

    def _build_weapon_variables(self, weapon: WeaponRecord) -> dict[str, Any]:
        weapon_dict = to_weapon_dict(weapon, self._labels)
        return {"weapon": weapon_dict, "details": self._format_details(weapon_dict.view)}

    def _format_details(self, view: WeaponView) -> list[tuple[str, str]] | None:
        """Return the label and value of each column in `[cards] details` that is not blank, or None if it is unset."""
        if self._detail_columns is None:
            return None
        return [
            (line.label, TracedText(text, TextOrigin(None, line.key)))
            for column in self._detail_columns
            if (line := view.get_column(column.field_key)) and (text := view.format_cell(line.key)) != DASH
        ]


def expand_copies(cards: Iterable[Card]) -> Iterator[Card]:
    for card in cards:
        yield from [card] * card.copies


def iter_distinct_faces(cards: Iterable[Card]) -> Iterator[Face]:
    seen_keys: set[str] = set()
    for card in cards:
        yield from (face for face in card.faces if face.key not in seen_keys)
        seen_keys.update(face.key for face in card.faces)
