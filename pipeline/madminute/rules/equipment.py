"""The loads that a weapon can fire, and its accessories' bonuses."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from madminute.rules.rulebook import Rules
from madminute.rules.to_hit import list_range_bands
from madminute_schemas.equipment import Accessory, Load
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.stats import Penetration
from madminute_schemas.notation.text import normalize_equipment_name, normalize_key
from madminute_schemas.notation.vocabularies import SIGHTS
from madminute_schemas.rule_tables import Calibre


class UsableLoad(NamedTuple):
    """A load, in a calibre that a weapon can fire."""

    # With blank PEN and DC filled in.
    load: Load
    calibre: Calibre
    # The load's name, followed by `calibre` if that is a compatible calibre.
    label: str


def resolve_calibres(rules: Rules, spellings: Iterable[str]) -> list[Calibre]:
    names = dict.fromkeys(map(rules.calibre_index.find, spellings))
    return [rules.calibres[name] for name in names if name]


def list_usable_loads(
    rules: Rules, calibre: str | None, pen: Penetration | None, dc: Number | None
) -> list[UsableLoad]:
    """Return the loads in `calibre`, then any others in its compatible calibres.

    The former default to the weapon's `pen` and `dc`, and the latter to their own calibre's.
    """
    if calibre is None or not rules.ammunition:
        return []
    weapon_calibre, loads_by_calibre = rules.calibres[calibre], _group_loads_by_calibre(rules)
    usable_loads = {
        load: UsableLoad(load.fill_from_weapon(pen, dc), weapon_calibre, load.name)
        for load in loads_by_calibre.get(calibre, ())
    }
    for compatible in resolve_calibres(rules, weapon_calibre.compatible or ()):
        for load in loads_by_calibre.get(compatible.name, ()):
            label = f"{load.name} ({compatible.abbreviation or compatible.name})"
            usable_loads.setdefault(
                load, UsableLoad(load.fill_from_weapon(compatible.pen, compatible.dc), compatible, label)
            )
    return list(usable_loads.values())


@lru_cache(maxsize=4)  # Measured: saves 0.6 ms for each weapon, with 60 loads.
def _group_loads_by_calibre(rules: Rules) -> dict[str, list[Load]]:
    loads = defaultdict(list)
    for load in rules.ammunition:
        for calibre in resolve_calibres(rules, load.calibres):
            loads[calibre.name].append(load)
    return loads


def find_accessory(rules: Rules, name: str) -> Accessory | None:
    """Return the accessory table's row for `name`, or else the rulebook's sight of that name."""
    if custom_accessory := rules.accessories.get(normalize_equipment_name(name)):
        return custom_accessory
    sight = SIGHTS.codes_by_spelling.get(normalize_key(name))
    if sight is None:
        return None
    full_name = SIGHTS.labels[sight]
    return rules.accessories.get(normalize_equipment_name(full_name), Accessory(full_name, sight))


def find_accessories(rules: Rules, names: Iterable[str]) -> tuple[Accessory, ...]:
    """Return the distinct accessories for `names`. Unknown names are skipped."""
    accessories = dict.fromkeys(find_accessory(rules, name) for name in names)
    return tuple(accessory for accessory in accessories if accessory)


def compute_sight_bonus(rules: Rules, accessory: Accessory, fires_as: str, metres: Number) -> int:
    """Return the bonus of the sight `accessory` at `metres`, including its ACC."""
    if accessory.sight == "telescopic":
        bonus = _compute_telescope_bonus(rules, fires_as, metres)
    elif accessory.sight == "laser":
        bonus = list_range_bands(rules, fires_as, metres)[-1].range_band.laser or 0
    else:
        bonus = rules.modifiers[normalize_key(accessory.sight or "")].value
    return bonus + (accessory.acc or 0)


def _compute_telescope_bonus(rules: Rules, fires_as: str, metres: Number) -> int:
    bands = list_range_bands(rules, fires_as, metres)
    target, numbers = bands[-1], rules.numbers
    if not numbers.telescope_bands:
        return target.range_band.telescopic or 0
    # The house rule `telescope bands` uses the difficulty of a nearer band.
    if metres <= numbers.telescope_beyond or target.difficulty is None:
        return 0
    difficulties = [band.difficulty for band in bands if band.difficulty is not None]
    nearer_difficulty = difficulties[max(0, len(difficulties) - 1 - numbers.telescope_bands)]
    # A cannon's nearest band is harder than the next, but the bonus is never negative.
    return max(0, target.difficulty - nearer_difficulty)
