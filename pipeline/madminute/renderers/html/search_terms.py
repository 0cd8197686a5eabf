"""The terms by which the web catalogue's search finds a weapon."""

from anyascii import anyascii

from madminute.models.records.rule_tables import PrintedCalibre
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.weapon_view import WeaponView
from madminute.renderers.html.columns import SECONDARY_KEYS


def build_search_terms(weapon: WeaponRecord, view: WeaponView, calibre: PrintedCalibre | None) -> str:
    """Return the terms separated by `|`, followed by their ASCII transliteration if they are not ASCII."""
    names = [
        *(line.value for line in view.identity.lines),
        *weapon.formerly,
        weapon.type,
        weapon.subtype,
        weapon.section,
        *([calibre.name, calibre.abbreviation, *calibre.aliases.split(";")] if calibre else [weapon.cal]),
        weapon.feed,
        weapon.loader,
        *(weapon.features or ()),
        *(mode.label for mode in weapon.penalties or () if mode.id not in ("single", "two-handed")),
        *weapon.fitted_names,
        *(view.format_cell(key) for key in SECONDARY_KEYS if isinstance(weapon.get_value(key), str)),
        *weapon.extra.values(),
    ]
    terms = "|".join(dict.fromkeys(filter(None, names)))
    return terms if terms.isascii() else f"{terms}|{anyascii(terms)}"
