"""Choosing between a weapon and its secondary attacks."""

from collections.abc import Sequence
from dataclasses import replace

from madminute.findings.messages import format_list, quote_value
from madminute.rules.equipment import find_accessory
from madminute.rules.rulebook import Rules
from madminute.rules.situation import InvalidAttackError, Situation
from madminute.rules.weapon import Weapon
from madminute_schemas.notation.text import normalize_equipment_name, normalize_key


def select_attacking_weapon(rules: Rules, host: Weapon, situation: Situation) -> tuple[Weapon, Situation]:
    """Return the secondary weapon that `situation.modifiers` names, or else `host`, and the remaining situation."""
    requested = {name: _find_secondary_weapon(rules, host, name) for name in situation.modifiers}
    excluded = {name: _find_secondary_weapon(rules, host, name) for name in situation.without}
    weapons = list(dict.fromkeys(filter(None, requested.values())))
    if len(weapons) > 1:
        raise InvalidAttackError(f"Choose {_format_names(weapons)}: each is a separate attack.")
    if weapons and weapons[0] in excluded.values():
        raise InvalidAttackError(f"{weapons[0].entry.name} is both asked for and left off. Choose one.")
    return weapons[0] if weapons else host, replace(
        situation,
        modifiers=tuple(name for name, weapon in requested.items() if weapon is None),
        without=tuple(name for name, weapon in excluded.items() if weapon is None),
    )


def _find_secondary_weapon(rules: Rules, host: Weapon, name: str) -> Weapon | None:
    """Match `name` exactly or, unless it is a modifier or an accessory, as a unique substring."""
    key = normalize_equipment_name(name)
    matches = [weapon for weapon in host.secondary_weapons if key == normalize_equipment_name(weapon.entry.name)]
    if not matches and normalize_key(name) not in rules.modifiers and not find_accessory(rules, name):
        matches = [weapon for weapon in host.secondary_weapons if key in normalize_equipment_name(weapon.entry.name)]
    if len(matches) > 1:
        raise InvalidAttackError(
            f"Several of its secondary attacks match {quote_value(name)}. Choose {_format_names(matches)}."
        )
    return matches[0] if matches else None


def _format_names(weapons: Sequence[Weapon]) -> str:
    return format_list([weapon.entry.name for weapon in weapons])
