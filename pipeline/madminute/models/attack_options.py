"""The modifiers, accessories and sights that the catalogue's attack panel offers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from madminute.config.labels import Labels
from madminute.models.records.attack import Option, OptionGroup
from madminute.rules.equipment import find_accessories
from madminute.rules.rulebook import Rules
from madminute.rules.situation import create_dim_light_modifier, create_running_target_modifier
from madminute.rules.weapon import Weapon
from madminute_schemas.equipment import Accessory
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.notation.vocabularies import SIGHTS
from madminute_schemas.rule_tables import Modifier

_AGILITIES = range(1, 21)


class SightOption(NamedTuple):
    label: str
    # More than one if they are fitted to the same weapon.
    accessories: tuple[Accessory, ...] = ()
    # A sight that a project has added to the modifier table.
    modifier: Modifier | None = None


def list_sight_options(rules: Rules, weapons: Sequence[Weapon], labels: Labels) -> list[SightOption]:
    """Return the options: no sight, each known sight, and each set of sights fitted to one of `weapons`."""
    custom_sights = [accessory for accessory in rules.accessories.values() if accessory.sight]
    single_sights = [*find_accessories(rules, SIGHTS.labels), *custom_sights]
    sight_sets: list[tuple[Accessory, ...]] = [(accessory,) for accessory in single_sights]
    sight_sets += [weapon.sights for weapon in weapons]
    sights = [SightOption(labels.format("sight_option.none"))]
    for accessories in filter(None, dict.fromkeys(sight_sets)):
        names = [accessory.label for accessory in accessories]
        sights.append(
            SightOption(
                names[0] if len(names) == 1 else labels.format("sight_option.best", sights=labels.format_list(names)),
                accessories,
            )
        )
    for key, modifier in rules.modifiers.items():
        if modifier.is_sight and key not in SIGHTS.codes_by_spelling:
            sights.append(SightOption(modifier.label, modifier=modifier))
    return sights


def list_accessory_options(rules: Rules) -> list[Option]:
    """Return the accessories that have an ACC bonus and are not sights."""
    return [
        Option(accessory.name, accessory.label, accessory.acc)
        for accessory in rules.accessories.values()
        if accessory.acc and not accessory.sight
    ]


def build_modifier_groups(rules: Rules) -> list[OptionGroup]:
    titles: dict[str, str] = {}
    grouped: dict[str, list[Option]] = {}
    ungrouped = []
    for key, modifier in _iter_modifiers(rules):
        option = Option(key, modifier.label, modifier.value)
        if modifier.group:
            title = titles.setdefault(normalize_key(modifier.group), modifier.group[0].upper() + modifier.group[1:])
            grouped.setdefault(title, []).append(option)
        else:
            ungrouped.append(OptionGroup(None, [option]))
    return [*(OptionGroup(title, options) for title, options in grouped.items()), *ungrouped]


def _iter_modifiers(rules: Rules) -> Iterator[tuple[str, Modifier]]:
    """Yield the key and modifier for each table row, and for each value of `dim-light` and `target-agility`."""
    for modifier in rules.modifiers.values():
        if not modifier.is_sight:
            yield modifier.name, modifier
    for penalty in range(1, rules.numbers.dimmest_light + 1):
        yield f"dim-light={penalty}", create_dim_light_modifier(rules, penalty)
    for agility in _AGILITIES:
        yield f"target-agility={agility}", create_running_target_modifier(rules, agility)
