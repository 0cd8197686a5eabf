"""Builds the template variables. Records become plain dicts and lists, as in `weapons.json`."""

from typing import Any, NamedTuple

import msgspec

from madminute.config.labels import Labels
from madminute.models.catalogue import Catalogue
from madminute.models.records.export import FORMAT_VERSION
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.book_tables import build_book_tables, format_house_rules
from madminute.presentation.house_rules import describe_house_rules
from madminute.presentation.weapon_view import WeaponView, build_weapon_view
from madminute.renderers.text_origin import trace_printed_settings


class WeaponDict(dict[str, Any]):
    """A weapon's fields, as in `weapons.json`. Templates reach its view as `weapon.view`."""

    view: WeaponView


class TemplateSection(NamedTuple):
    title: str
    weapons: list[WeaponDict]


def to_weapon_dict(weapon: WeaponRecord, labels: Labels) -> WeaponDict:
    fields = WeaponDict(msgspec.to_builtins(weapon))
    fields.view = build_weapon_view(weapon, labels)
    return fields


def build_common_variables(catalogue: Catalogue) -> dict[str, Any]:
    """Return the variables of every template, including a card's."""
    return {
        "settings": trace_printed_settings(catalogue.settings),
        "rules": msgspec.to_builtins(catalogue.rules),
        "key": msgspec.to_builtins(catalogue.profile_key),
    }


def build_catalogue_variables(catalogue: Catalogue) -> dict[str, Any]:
    """Return the variables of a template that renders the whole catalogue."""
    weapons = {weapon.id: to_weapon_dict(weapon, catalogue.labels) for weapon in catalogue.weapons}
    sections = [
        TemplateSection(section.title, [weapons[weapon.id] for weapon in section.weapons])
        for section in catalogue.sections
    ]
    house_rules = describe_house_rules(catalogue.rule_set, catalogue.weapons, catalogue.labels)
    return build_common_variables(catalogue) | {
        "format": FORMAT_VERSION,
        "weapons": list(weapons.values()),
        "sections": sections,
        "tables": build_book_tables(catalogue, catalogue.labels),
        "house_rules": house_rules,
        "house_rules_sentence": format_house_rules(house_rules, catalogue.labels),
        "calibres": msgspec.to_builtins(catalogue.calibres),
        "ammunition": msgspec.to_builtins(catalogue.ammunition),
        "accessories": msgspec.to_builtins(catalogue.accessories),
    }
