"""The JSON data that the web catalogue's scripts read."""

from collections.abc import Mapping

from madminute.models.attack_tables import build_attack_tables
from madminute.models.catalogue import Catalogue
from madminute.presentation.weapon_view import build_weapon_view
from madminute.renderers.html.columns import build_list_columns, build_numeric_series
from madminute.renderers.html.range_rows import list_range_bands
from madminute.renderers.html.script_labels import build_script_labels
from madminute.renderers.html.search_terms import build_search_terms
from madminute.renderers.html.sight_choices import build_sight_choices
from madminute.renderers.html.weapon_parts import PartPool
from madminute.renderers.silhouettes import load_silhouette
from madminute_schemas.notation.vocabularies import TYPES


def build_page_data(catalogue: Catalogue, image_indexes: Mapping[str, int]) -> dict[str, object]:
    """Return the page's data. `image_indexes` gives the index of each embedded image, by weapon id."""
    labels, attacks = catalogue.labels, build_attack_tables(catalogue)
    sights = build_sight_choices(catalogue, attacks)
    parts = PartPool(catalogue, attacks.weapons, sights.fitted_by_weapon_id)
    sections = {weapon.id: section.title for section in catalogue.sections for weapon in section.weapons}
    calibres = {calibre.name: calibre for calibre in catalogue.calibres}
    weapons = []
    for weapon in catalogue.weapons:
        view = build_weapon_view(weapon, labels)
        weapons.append(
            {
                "id": view.id,
                "name": view.name,
                "profile": view.profile,
                "type": weapon.type,
                "section": sections[weapon.id],
                "names": build_search_terms(weapon, view, calibres.get(weapon.cal or "")),
                "based_on": weapon.based_on,
                "former_ids": weapon.former_ids,
                "picture": image_indexes.get(weapon.id),
                "silhouette": weapon.silhouette,
                "parts": parts.add_weapon(weapon, view),
            }
        )
    types = {weapon.type for weapon in catalogue.weapons}
    silhouettes = dict.fromkeys(weapon.silhouette for weapon in catalogue.weapons if weapon.silhouette)
    return {
        "weapons": weapons,
        "parts": parts.to_raw_json(),
        "columns": build_list_columns(catalogue),
        "figures": build_numeric_series(catalogue),
        "types": {code: labels.format(f"weapons.type.{code}") for code in TYPES.labels if code in types},
        "sections": [section.title for section in catalogue.sections],
        "silhouettes": {name: load_silhouette(name)._asdict() for name in silhouettes},
        "attack": attacks.tables,
        "common_sights": sights.common,
        "bands": list_range_bands(catalogue),
        "round_actions": catalogue.numbers.round_actions,
        "labels": build_script_labels(labels),
    }
