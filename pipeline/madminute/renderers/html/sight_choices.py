"""The sights that the web catalogue's attack panel offers for each weapon."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from madminute.models.catalogue import Catalogue
from madminute.models.records.attack import Attacks
from madminute.rules.equipment import find_accessories
from madminute_schemas.notation.vocabularies import SIGHTS


class SightChoices(NamedTuple):
    """Indexes into the attack tables' sights."""

    # Offered for every weapon: open sights, the rulebook's, and any that is fitted to no weapon.
    common: Sequence[int]
    fitted_by_weapon_id: Mapping[str, Sequence[int]]


def build_sight_choices(catalogue: Catalogue, attacks: Attacks) -> SightChoices:
    indexes = {label: index for index, label in enumerate(attacks.tables.sights)}
    fitted_by_weapon_id = {}
    for weapon_id, attack in attacks.weapons.items():
        fitted = catalogue.derived_weapons[weapon_id].fitted
        fitted_by_weapon_id[weapon_id] = sorted({attack.sight, *(indexes[item.label] for item in fitted if item.sight)})
    rulebook_sights = find_accessories(catalogue.rule_set, SIGHTS.labels)
    custom_fitted = {index for fitted_indexes in fitted_by_weapon_id.values() for index in fitted_indexes}
    custom_fitted -= {0, *(indexes[sight.label] for sight in rulebook_sights)}
    return SightChoices(sorted(set(indexes.values()) - custom_fitted), fitted_by_weapon_id)
