"""Looking up weapons by their former names."""

from collections import defaultdict
from collections.abc import Sequence

from madminute.models.records.weapon import WeaponRecord


def index_by_former_name(weapons: Sequence[WeaponRecord]) -> dict[str, WeaponRecord]:
    """Map each case-folded former name to its weapon. Names in current use, or shared by two weapons, are omitted."""
    current_names = {weapon.name.casefold() for weapon in weapons}
    weapons_by_name: defaultdict[str, list[WeaponRecord]] = defaultdict(list)
    for weapon in weapons:
        for name in dict.fromkeys(map(str.casefold, weapon.formerly)):
            if name not in current_names:
                weapons_by_name[name].append(weapon)
    return {name: matches[0] for name, matches in weapons_by_name.items() if len(matches) == 1}
