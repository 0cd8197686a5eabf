"""The accessories and the load that one attack is made with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from madminute.findings.messages import format_list, format_suggestion, quote_value
from madminute.rules.equipment import find_accessory, list_usable_loads
from madminute.rules.rulebook import Rules
from madminute.rules.situation import InvalidAttackError, Situation
from madminute.rules.stat_value import unwrap_stat
from madminute.rules.stats import compute_rushed_pen
from madminute.rules.weapon import Weapon
from madminute_schemas.equipment import Accessory, Load
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.stats import BY_SHOT, Penetration
from madminute_schemas.notation.text import normalize_equipment_name, normalize_key
from madminute_schemas.notation.vocabularies import SIGHTS


class Loadout(NamedTuple):
    # The available sights. Only the best counts.
    sights: list[Accessory]
    other_accessories: list[Accessory]
    # The names in `Situation.modifiers` that are not accessories.
    modifiers: list[str]
    # The fitted accessories whose bonus is not counted, because they have a `when` and were not named.
    uncounted: list[Accessory]


class Damage(NamedTuple):
    """The PEN and DC of one hit, with the name of its load."""

    pen: Penetration | None
    dc: Number | None
    load: str | None = None


def resolve_loadout(rules: Rules, weapon: Weapon, situation: Situation) -> Loadout:
    """Return the fitted accessories that `situation` does not exclude, and those that it requests.

    A requested sight replaces the fitted sights. An accessory with a `when` counts only if it is requested.
    """
    excluded = [accessory for name in situation.without for accessory in _resolve_excluded_accessories(weapon, name)]
    fitted = [accessory for accessory in weapon.fitted if accessory not in excluded]
    requested: dict[Accessory, None] = {}
    modifiers = []
    for name in situation.modifiers:
        if accessory := _find_requested_accessory(rules, fitted, name):
            requested[accessory] = None
        else:
            modifiers.append(name)

    if conflicting_names := [accessory.name for accessory in requested if accessory in excluded]:
        raise InvalidAttackError(f"{conflicting_names[0]} is both asked for and left off. Choose one.")
    requested_sights = [accessory for accessory in requested if accessory.sight]
    sight_names = [*(sight.name for sight in requested_sights), *_filter_sight_modifiers(rules, modifiers)]
    if len(sight_names) > 1:
        raise InvalidAttackError(
            f"Choose {sight_names[0]} or {sight_names[1]}, not both: they are alternatives (sight)."
        )
    unconditional = [accessory for accessory in fitted if not accessory.when]
    return Loadout(
        sights=requested_sights if sight_names else [accessory for accessory in unconditional if accessory.sight],
        other_accessories=[
            accessory for accessory in dict.fromkeys([*unconditional, *requested]) if not accessory.sight
        ],
        modifiers=modifiers,
        uncounted=[accessory for accessory in fitted if accessory.has_conditional_bonus and accessory not in requested],
    )


def _match_fitted_accessories(fitted: Sequence[Accessory], name: str) -> list[Accessory]:
    """Return the accessories in `fitted` called `name`, or else the sights of the kind `name`."""
    by_name = [
        accessory for accessory in fitted if normalize_equipment_name(accessory.name) == normalize_equipment_name(name)
    ]
    kind = SIGHTS.codes_by_spelling.get(normalize_key(name))
    return by_name or [accessory for accessory in fitted if kind and accessory.sight == kind]


def _resolve_excluded_accessories(weapon: Weapon, name: str) -> list[Accessory]:
    if matches := _match_fitted_accessories(weapon.fitted, name):
        return matches
    names = [accessory.name for accessory in weapon.fitted]
    hint = f"It has {format_list(names, 'and')}." if names else "It has no accessories."
    raise InvalidAttackError(f"{quote_value(name)} is not fitted. {hint}")


def _find_requested_accessory(rules: Rules, fitted: Sequence[Accessory], name: str) -> Accessory | None:
    if matches := _match_fitted_accessories(fitted, name):
        return max(matches, key=lambda accessory: (not accessory.when, accessory.acc or 0))
    is_plain_modifier = normalize_key(name) in rules.modifiers and normalize_key(name) not in SIGHTS.codes_by_spelling
    return None if is_plain_modifier else find_accessory(rules, name)


def _filter_sight_modifiers(rules: Rules, names: Iterable[str]) -> list[str]:
    """Return those of `names` that are rows of the modifier table in the group `sight`."""
    rows = dict.fromkeys(rules.modifiers.get(normalize_key(name)) for name in names)
    return [row.name for row in rows if row and row.is_sight]


def compute_damage(rules: Rules, weapon: Weapon, situation: Situation) -> Damage:
    damage = Damage(unwrap_stat(weapon.pen), unwrap_stat(weapon.dc))
    if situation.load is not None:
        label, load = _resolve_load(rules, weapon, situation.load)
        damage = Damage(load.pen, load.dc, label)
    if situation.rushed and isinstance(damage.pen, int):
        return damage._replace(pen=compute_rushed_pen(rules, damage.pen))
    return damage


def collect_weapon_loads(rules: Rules, weapon: Weapon) -> dict[str, Load]:
    """Return the special loads and shot sizes of `weapon` by label, with PEN and DC filled in."""
    pen, dc = unwrap_stat(weapon.pen), unwrap_stat(weapon.dc)
    loads = {usable.label: usable.load for usable in list_usable_loads(rules, weapon.entry.cal, pen, dc)}
    if pen == BY_SHOT:
        for size in rules.shot_sizes:
            loads.setdefault(size.name, Load(size.name, calibres=(), pen=size.pen, dc=dc))
    return loads


def _resolve_load(rules: Rules, weapon: Weapon, name: str) -> tuple[str, Load]:
    """Return the label and load that `name` matches exactly, or else as a unique substring."""
    loads = collect_weapon_loads(rules, weapon)
    if not loads:
        raise InvalidAttackError(f"It cannot fire {quote_value(name)}: the book has no loads for it.")
    requested_key = normalize_equipment_name(name)
    matches = [label for label in loads if requested_key == normalize_equipment_name(label)]
    matches = matches or [label for label in loads if requested_key in normalize_equipment_name(label)]
    if len(matches) > 1:
        raise InvalidAttackError(f"Several of its loads match {quote_value(name)}. Choose {format_list(matches)}.")
    if not matches:
        raise InvalidAttackError(
            f"It cannot fire {quote_value(name)}. {format_suggestion(name, list(loads))}Choose {format_list(loads)}."
        )
    return matches[0], loads[matches[0]]
