"""The stage that rebuilds a catalogue with an edition's labels and translated text. No stat changes."""

from collections.abc import Mapping
from dataclasses import replace

import msgspec

from madminute.config.labels import Labels
from madminute.config.settings import TRANSLATED_SETTINGS, Settings
from madminute.models.catalogue import Catalogue
from madminute.models.edition_labels import load_edition_labels
from madminute.models.records.weapon import WeaponRecord
from madminute.models.rule_tables import translate_printed_rules
from madminute.models.translations import find_translated_texts
from madminute.models.weapons import VariantBase, build_weapon_record
from madminute.presentation.record_text import add_view_text
from madminute.rules.weapon import Weapon


def translate_catalogue(catalogue: Catalogue) -> Catalogue:
    """Return the full `catalogue` in the language of its settings, or `catalogue` itself if no text would change."""
    settings = catalogue.settings
    labels = load_edition_labels(catalogue.root, settings)
    originals = {record.id: record for record in catalogue.source_weapons}
    texts = {
        weapon_id: find_translated_texts(record, settings.language)
        for weapon_id, record in originals.items()
        if record.translations
    }
    if labels is catalogue.labels and not any(texts.values()):
        return catalogue
    names = {record.name: texts.get(record.id, {}).get("name", record.name) for record in originals.values()}
    weapons = {
        weapon_id: _translate_weapon(weapon, texts.get(weapon_id, {}), names, labels)
        for weapon_id, weapon in catalogue.derived_weapons.items()
    }
    bare_records = {
        weapon_id: _rebuild_record(catalogue, record, weapons, labels) for weapon_id, record in originals.items()
    }
    records = {}
    for weapon_id, original in originals.items():
        attacks = [add_view_text(bare_records[attack.id], labels) for attack in original.secondary_attacks]
        record = msgspec.structs.replace(bare_records[weapon_id], secondary_attacks=attacks)
        records[weapon_id] = add_view_text(record, labels)
    return replace(
        catalogue,
        settings=translate_settings(settings, labels),
        records={weapon_id: records[weapon_id] for weapon_id in catalogue.records},
        integral_records={weapon_id: records[weapon_id] for weapon_id in catalogue.integral_records},
        rules=translate_printed_rules(catalogue.rules, labels),
        edition_labels=labels,
        original_catalogue=catalogue,
    )


def translate_settings(settings: Settings, labels: Labels) -> Settings:
    texts = {field: labels.translate(getattr(settings, field)) for field in TRANSLATED_SETTINGS}
    return settings._replace(**texts, book_credits=tuple(map(labels.translate, settings.book_credits)))  # type: ignore[arg-type]


def _translate_weapon(weapon: Weapon, texts: Mapping[str, str], names: Mapping[str, str], labels: Labels) -> Weapon:
    """`texts` has the weapon's translations by column key, and `names` has every weapon's name by its original."""
    entry = weapon.entry
    entry = entry._replace(
        name=names.get(entry.name, entry.name),
        notes=texts.get("notes", entry.notes),
        description=texts.get("description", entry.description),
        section=entry.section and labels.translate(entry.section),
        source=entry.source and labels.translate(entry.source),
    )
    secondary_weapons = tuple(_translate_weapon(secondary, {}, names, labels) for secondary in weapon.secondary_weapons)
    return weapon._replace(entry=entry, secondary_weapons=secondary_weapons)


def _rebuild_record(
    catalogue: Catalogue,
    original: WeaponRecord,
    weapons: Mapping[str, Weapon],
    labels: Labels,
) -> WeaponRecord:
    """Return the record for the translated `weapons[original.id]`, without its secondary attacks or view text."""
    weapon, base = weapons[original.id], None
    if original.based_on:
        base = VariantBase(original.based_on, weapons[original.based_on], tuple(original.inherited))
        weapon = weapon._replace(entry=weapon.entry._replace(based_on=base.weapon.entry.name))
    custom_cells = tuple((header, text and labels.translate(text)) for header, text in original.extra.items())
    record = build_weapon_record(
        catalogue.rule_set, weapon, original.id, custom_cells, catalogue.settings.units, labels, base
    )
    return msgspec.structs.replace(
        record,
        former_ids=original.former_ids,
        translations=original.translations,
        original_name=None if record.name == original.name else original.name,
    )
