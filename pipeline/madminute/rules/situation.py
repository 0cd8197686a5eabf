"""The circumstances of an attack, and their modifiers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from madminute.findings.messages import format_suggestion, quote_value
from madminute.rules.rulebook import Rules
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.rule_tables import SIGHT_COLUMNS, Modifier

# By normalized name: `second-target` is `secondtarget`.
ActiveModifiers = Mapping[str, Modifier]


class InvalidAttackError(Exception):
    """The rules forbid the attack, or a required stat is missing."""


@dataclass(frozen=True)
class Situation:
    metres: Number
    mode: str | None = None
    modifiers: tuple[str, ...] = ()
    two_handed: bool = False
    rushed: bool = False
    # The phase of the Round's first shot, from 1. By default it is the earliest that the rules allow.
    phase: int | None = None
    dim_light: int | None = None
    target_agility: int | None = None
    skill_and_stat: int | None = None
    # The name of a special load, or of a size of shot.
    load: str | None = None
    # Fitted accessories that are not in use.
    without: tuple[str, ...] = ()


def resolve_modifiers(rules: Rules, situation: Situation, names: Iterable[str]) -> ActiveModifiers:
    """Return the modifiers for `names`, which exclude accessories, and for the numeric options of `situation`."""
    active_modifiers = {normalize_key(name): _lookup_modifier(rules, name) for name in names}
    if situation.dim_light:
        active_modifiers["dim light"] = create_dim_light_modifier(rules, situation.dim_light)
    if situation.target_agility is not None:
        active_modifiers["running target"] = create_running_target_modifier(rules, situation.target_agility)
    _raise_if_mutually_exclusive(active_modifiers.values())
    return active_modifiers


def _lookup_modifier(rules: Rules, name: str) -> Modifier:
    if normalize_key(name) not in rules.modifiers:
        names = [*SIGHT_COLUMNS, *(modifier.name for modifier in rules.modifiers.values())]
        names += (accessory.name for accessory in rules.accessories.values())
        raise InvalidAttackError(
            f"There is no modifier {quote_value(name)}. {format_suggestion(name, names)}"
            f"Choose from: {', '.join(names)}."
        )
    return rules.modifiers[normalize_key(name)]


def create_dim_light_modifier(rules: Rules, penalty: int) -> Modifier:
    if not 0 < penalty <= rules.numbers.dimmest_light:
        raise InvalidAttackError(
            f"Dim light is a penalty of 1 to {rules.numbers.dimmest_light}. Beyond that, use darkness."
        )
    return Modifier("dim light", -penalty, "light", "Dim light")


def create_running_target_modifier(rules: Rules, agility: int) -> Modifier:
    evasion = agility // rules.numbers.evasion_divisor
    return Modifier("a running target", -evasion, "target movement", f"Target running, Agility {agility}")


def _raise_if_mutually_exclusive(modifiers: Iterable[Modifier]) -> None:
    """Raise `InvalidAttackError` if two of `modifiers` have the same group."""
    by_group: dict[str, Modifier] = {}
    for modifier in modifiers:
        if not modifier.group:
            continue
        first = by_group.setdefault(normalize_key(modifier.group), modifier)
        if first is not modifier:
            raise InvalidAttackError(
                f"Choose {first.name} or {modifier.name}, not both: they are alternatives ({modifier.group})."
            )
