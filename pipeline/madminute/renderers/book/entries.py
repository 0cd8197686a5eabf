"""Building the data of each weapon's entry, which `typst/book_entries.typ` lays out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from madminute.config.labels import Labels
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.variant_changes import describe_removed_stats
from madminute.presentation.weapon_view import WeaponView, build_weapon_view
from madminute.prose.blocks import Block, Paragraph, Span, estimate_text_length, renumber_heading_levels
from madminute.prose.smart_quotes import apply_smart_quotes
from madminute.renderers.book import entry_stats
from madminute.renderers.book.entry_stats import EntryStat
from madminute.renderers.book.images import BookImages, serialize_image
from madminute.renderers.cell_text import format_cell_text
from madminute.renderers.documents.index_sorting import compute_index_sort_key
from madminute.renderers.render_context import RenderContext

# A tile with a longer label or value moves to the details, and a longer detail moves to the small print.
_MAX_TILE_LENGTH, _MAX_DETAIL_LENGTH = 18, 32
# The column that a headline line also states, by the line's key. The caption of DC says whether it is lethal.
_RESTATED_COLUMN_KEYS = {"dc": "lethal", "rof.burst": "burst"}


class EntryColumns(NamedTuple):
    """The field keys of the columns in each part of an entry."""

    tiles: Sequence[str] = ()
    details: Sequence[str] = ()
    small_print: Sequence[str] = ()


class CrossReference(NamedTuple):
    """A link to an entry. Typst inserts the page number, or prints only `name` if the entry is not in the document."""

    name: str
    weapon_id: str
    text_before_page: str
    text_after_page: str


class BookEntry(msgspec.Struct, kw_only=True):
    id: str
    name: str
    type: str
    # The sort key in the index, which lists only a weapon's first entry.
    index: str
    is_first: bool
    # The heading level.
    level: int
    # The line under the name.
    kind: str
    art: dict[str, object] | None
    silhouette: str | None
    price: str = ""
    figures: list[EntryStat] = []
    details: list[EntryStat] = []
    prose: list[Block] = []
    # The estimated length of `prose`, in characters.
    length: int = 0
    # The label and link for a base that is not directly above the entry.
    base: tuple[str, CrossReference] | None = None
    small_print: list[EntryStat] = []
    variants: list["BookEntry"] = []
    # The sentence that lists what a variant lacks.
    removed: str = ""
    # Whether exactly one entry follows this one in its section.
    is_penultimate: bool = False
    # Whether it is the last entry of its section, and the next part starts a new page.
    precedes_page_break: bool = False


class EntryBuilder:
    """Builds entries with the current `columns`, and records each weapon's id in `emitted_ids`."""

    def __init__(self, context: RenderContext, images: BookImages) -> None:
        self._images, self._weapon_images = images, images.weapon_images
        self._all_weapons, self._labels = context.catalogue.full_catalogue.records, context.catalogue.labels
        self.columns = EntryColumns()
        self.emitted_ids: set[str] = set()

    def build_entries(self, weapons: Sequence[WeaponRecord], heading_level: int) -> list[BookEntry]:
        """A variant is nested under its base if the base is in `weapons`. Otherwise it gets a full entry."""
        entries = []
        for base, variants in _group_variants_by_base(weapons):
            entry = self._build_full_entry(base, heading_level)
            entry.variants = [self._build_variant_entry(variant, heading_level + 1) for variant in variants]
            entries.append(entry)
        if len(entries) > 1:
            entries[-2].is_penultimate = True
        return entries

    def _build_full_entry(self, weapon: WeaponRecord, level: int) -> BookEntry:
        view = build_weapon_view(weapon, self._labels)
        entry = self._create_entry(weapon, view, level, view.kind)
        tile_lines = entry_stats.list_tile_lines(view, self.columns.tiles)
        long_lines = [line for line in tile_lines if max(len(line.label), len(line.value)) > _MAX_TILE_LENGTH]
        entry.figures = [entry_stats.create_tile(line) for line in tile_lines if line not in long_lines]
        printed_keys = {*self.columns.tiles, *_list_restated_keys(line.key for line in tile_lines)}
        if (price := view.get_column("price")) and len(price.text) <= _MAX_TILE_LENGTH:
            entry.price = format_cell_text(price.text)
            printed_keys.add("price")
        detail_keys = [key for key in dict.fromkeys([*self.columns.details, "price"]) if key not in printed_keys]
        details = [*map(entry_stats.create_detail, long_lines), *entry_stats.list_column_stats(view, detail_keys)]
        entry.details = list(filter(_is_short_detail, details))
        entry.small_print = _remove_duplicates(
            [
                *details,
                *entry_stats.iter_rule_stats(view),
                *entry_stats.list_note_stats(view, self._labels),
                *self._list_small_print_columns(view),
            ],
            entry.details,
        )
        if weapon.based_on:
            reference = create_cross_reference(self._all_weapons[weapon.based_on], self._labels)
            entry.base = (self._labels.format("weapons.based_on"), reference)
        return entry

    def _build_variant_entry(self, variant: WeaponRecord, level: int) -> BookEntry:
        labels = self._labels
        base_record = self._all_weapons[variant.based_on or ""]
        view, base = build_weapon_view(variant, labels), build_weapon_view(base_record, labels)
        details, removed_columns = entry_stats.compare_columns(view, base, [*self.columns.tiles, *self.columns.details])
        rules, removed_rules = entry_stats.compare_rules(view, base)
        # `rules` has each fitted accessory and weapon in full.
        restated_keys = {"fitted", *_list_restated_keys(stat.field_key for stat in details)}
        if set(variant.features or ()) ^ set(base_record.features or ()) == {"burst-only"}:
            # The special rule or the automatic ROF states this change.
            restated_keys.add("features")
            removed_columns.pop("features", None)
        details = [stat for stat in details if stat.field_key not in restated_keys]
        label_key = "book.variant.different" if details or rules else "book.variant.identical"
        entry = self._create_entry(variant, view, level, labels.format(label_key, base=format_cell_text(base.name)))
        entry.details = list(filter(_is_short_detail, details))
        entry.removed = format_cell_text(describe_removed_stats(view, base, removed_columns | removed_rules, labels))
        base_columns = self._list_small_print_columns(base)
        columns = [stat for stat in self._list_small_print_columns(view) if stat not in base_columns]
        entry.small_print = _remove_duplicates(
            details + rules + entry_stats.list_note_stats(view, self._labels) + columns, entry.details
        )
        if "image" in variant.inherited:
            # The base's entry, directly above, has the same image.
            entry.art = None
        return entry

    def _list_small_print_columns(self, view: WeaponView) -> list[EntryStat]:
        return entry_stats.list_column_stats(view, self.columns.small_print)

    def _create_entry(self, weapon: WeaponRecord, view: WeaponView, level: int, kind: str) -> BookEntry:
        is_first = weapon.id not in self.emitted_ids
        self.emitted_ids.add(weapon.id)
        prose = self._build_prose(view)
        renumber_heading_levels(prose, top_level=level + 1)
        return BookEntry(
            id=weapon.id,
            name=format_cell_text(weapon.name),
            type=weapon.type,
            index=compute_index_sort_key(weapon.name, self._labels.language),
            is_first=is_first,
            level=level,
            kind=kind,
            art=serialize_image(self._weapon_images.get(weapon.id)),
            silhouette=weapon.silhouette,
            prose=prose,
            length=estimate_text_length(prose),
        )

    def _build_prose(self, view: WeaponView) -> list[Block]:
        """Return the Description, parsed as Markdown, or else the Notes as plain text."""
        if not view.prose:
            return []
        line = view.prose[0]
        if line.key != "description":
            return [Paragraph([Span(apply_smart_quotes(text, self._labels))]) for text in line.value.splitlines()]
        return self._images.load_description(view.id)


def create_cross_reference(weapon: WeaponRecord, labels: Labels) -> CrossReference:
    name = format_cell_text(weapon.name)
    before, _, after = labels.format("book.cross_reference", name=name, page="\0").partition("\0")
    return CrossReference(name, weapon.id, before, after)


def _group_variants_by_base(weapons: Sequence[WeaponRecord]) -> Iterator[tuple[WeaponRecord, list[WeaponRecord]]]:
    """Yield each weapon whose base is not in `weapons`, with its descendants in depth-first order."""
    ids = {weapon.id for weapon in weapons}
    variants_by_base = defaultdict(list)
    for weapon in weapons:
        variants_by_base[weapon.based_on].append(weapon)
    for weapon in weapons:
        if weapon.based_on in ids:
            continue
        descendants, stack = [], variants_by_base[weapon.id][::-1]
        while stack:
            descendants.append(stack.pop())
            stack += variants_by_base[descendants[-1].id][::-1]
        yield weapon, descendants


def _list_restated_keys(line_keys: Iterable[str]) -> list[str]:
    return [_RESTATED_COLUMN_KEYS[key] for key in line_keys if key in _RESTATED_COLUMN_KEYS]


def _is_short_detail(stat: EntryStat) -> bool:
    return max(len(stat.label), len(stat.value)) <= _MAX_DETAIL_LENGTH


def _remove_duplicates(stats: Sequence[EntryStat], printed_stats: Sequence[EntryStat]) -> list[EntryStat]:
    """Return `stats` with each label and value once, and without those in `printed_stats`."""
    printed = {(stat.label, stat.value) for stat in printed_stats}
    unique = {(stat.label, stat.value): stat for stat in stats}
    return [stat for text, stat in unique.items() if text not in printed]
