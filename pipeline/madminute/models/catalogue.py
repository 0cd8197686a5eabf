"""The weapons to publish, with the rest of the book's data that renderers need."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from madminute.config.labels import Labels, load_labels
from madminute.config.settings import Settings
from madminute.models.chapters import BookChapters
from madminute.models.equipment import build_accessory_records, build_load_records, replace_notes
from madminute.models.records.equipment import AccessoryRecord, LoadRecord
from madminute.models.records.rule_tables import KeyEntry, PrintedCalibre, PrintedRules
from madminute.models.records.weapon import Printed, WeaponRecord
from madminute.models.rule_tables import build_profile_key
from madminute.models.used_equipment import include_secondary_attacks, select_rules
from madminute.models.weapons import format_in_both_units
from madminute.rules.rule_numbers import RuleNumbers
from madminute.rules.rulebook import Rules
from madminute.rules.weapon import Weapon


class Section(NamedTuple):
    title: str
    weapons: list[WeaponRecord]


class LiveFigure(NamedTuple):
    """A reference in a source text, with the text that replaces it and the weapon or calibre that it names."""

    start: int
    end: int
    replacement: str
    weapon_id: str | None = None
    calibre: str | None = None


def replace_live_figures(text: str, figures: Iterable[LiveFigure]) -> str:
    """Return `text` with the replacement of each of `figures`, which must be in source order."""
    segments, offset = [], 0
    for figure in figures:
        segments += [text[offset : figure.start], figure.replacement]
        offset = figure.end
    return "".join([*segments, text[offset:]])


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Each mapping is by weapon id."""

    settings: Settings
    # In source order.
    records: Mapping[str, WeaponRecord]
    # The rules and weapons that `records` were built from.
    rule_set: Rules
    derived_weapons: Mapping[str, Weapon]
    rules: PrintedRules
    # The project's directory, which contains every image.
    root: Path
    image_paths: Mapping[str, Path]
    # The integral weapons, which `records` omits.
    integral_records: Mapping[str, WeaponRecord] = field(default_factory=dict)
    manuscript: BookChapters = field(default_factory=BookChapters)
    # For each Description that comes from a library: the directories to search for its images.
    description_directories: Mapping[str, Sequence[Path]] = field(default_factory=dict)
    # The references in each source cell, by its column's key (`notes` or `description`) and its text.
    live_figures: Mapping[tuple[str, str], Sequence[LiveFigure]] = field(default_factory=dict)
    # The Notes of loads and accessories with their live figures expanded, by the unexpanded text.
    equipment_notes: Mapping[str, str] = field(default_factory=dict)
    # The catalogue that this one is a subset of.
    parent_catalogue: "Catalogue | None" = None
    # Both are None unless `translate_catalogue` made this catalogue, from the full `original_catalogue`.
    edition_labels: Labels | None = None
    original_catalogue: "Catalogue | None" = None

    @property
    def numbers(self) -> RuleNumbers:
        return self.rule_set.numbers

    @property
    def labels(self) -> Labels:
        return self.edition_labels or load_labels(self.settings.units)

    @property
    def untranslated(self) -> "Catalogue":
        """The same weapons with their original text, the English labels and the notation that sources use."""
        return self.original_catalogue.create_subset(self.records) if self.original_catalogue else self

    @cached_property
    def used_rule_set(self) -> Rules:
        """`rule_set`, in a subset without the custom calibres, loads and accessories that its weapons do not use."""
        return select_rules(self.rule_set, self.untranslated.source_weapons) if self.parent_catalogue else self.rule_set

    @cached_property
    def ammunition(self) -> list[LoadRecord]:
        return replace_notes(build_load_records(self.used_rule_set, self.labels), self.equipment_notes)

    @cached_property
    def accessories(self) -> list[AccessoryRecord]:
        records = build_accessory_records(self.used_rule_set, self.settings.units, self.labels)
        return replace_notes(records, self.equipment_notes)

    @cached_property
    def printed_in_both_units(self) -> dict[str, Printed]:
        """Each weapon's printed columns, with metric and imperial units regardless of the `units` setting."""
        return {
            weapon.id: format_in_both_units(self.derived_weapons[weapon.id], weapon.printed)
            for weapon in self.source_weapons
        }

    @property
    def full_catalogue(self) -> "Catalogue":
        """The catalogue that this is a subset of, or else this one."""
        return self.parent_catalogue or self

    @cached_property
    def weapons(self) -> list[WeaponRecord]:
        return list(self.records.values())

    @cached_property
    def source_weapons(self) -> list[WeaponRecord]:
        """The rows that reproduce this catalogue: `weapons`, the integral weapons, and any that `Fitted` refers to."""
        all_records = {**self.full_catalogue.records, **self.integral_records}
        if self.parent_catalogue is None:
            return list(all_records.values())
        weapons, weapon_ids = list(self.weapons), set(self.records)
        # A breadth-first search: the loop also visits the records that it appends.
        for weapon in weapons:
            for attack in weapon.secondary_attacks:
                if attack.id not in weapon_ids:
                    weapon_ids.add(attack.id)
                    weapons.append(all_records[attack.id])
        return weapons

    @cached_property
    def sections(self) -> list[Section]:
        """In the order of their first weapons. Titles that differ only in case are one section."""
        sections: dict[str, Section] = {}
        for weapon in self.weapons:
            title = weapon.section_title
            sections.setdefault(title.casefold(), Section(title, [])).weapons.append(weapon)
        return list(sections.values())

    @property
    def calibres(self) -> list[PrintedCalibre]:
        """The calibres that these weapons use."""
        used = {weapon.cal for weapon in include_secondary_attacks(self.weapons)}
        return [calibre for calibre in self.rules.calibres if calibre.name in used]

    @cached_property
    def custom_headers(self) -> list[str]:
        """The headers of the custom columns, in order of first appearance."""
        return list(dict.fromkeys(header for weapon in self.weapons for header in weapon.extra))

    @property
    def profile_key(self) -> Sequence[KeyEntry]:
        return build_profile_key(self.labels)

    def filter_weapons(self, predicate: Callable[[WeaponRecord], bool]) -> "Catalogue":
        return self.create_subset(weapon.id for weapon in self.weapons if predicate(weapon))

    def create_subset(self, weapon_ids: Iterable[str]) -> "Catalogue":
        records = {weapon_id: self.records[weapon_id] for weapon_id in weapon_ids}
        if len(records) == len(self.records):
            return self
        return replace(self, records=records, parent_catalogue=self.full_catalogue)
