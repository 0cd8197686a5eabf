"""Queries about one weapon: the derivation of its stats, and the result of an attack."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from madminute.analysis.value_sources import ValueSource, list_value_sources
from madminute.analysis.weapon_lookup import find_valid_weapon_row
from madminute.config.labels import Labels, load_labels
from madminute.findings.errors import MadminuteError, RefusedAttackError
from madminute.findings.finding import SourceLocation
from madminute.findings.messages import quote_value
from madminute.models.records.weapon import WeaponRecord
from madminute.pipeline import CheckedBook
from madminute.rules.attack import Attack, resolve_attack
from madminute.rules.rulebook import Rules
from madminute.rules.secondary_attacks import select_attacking_weapon
from madminute.rules.situation import InvalidAttackError, Situation
from madminute.rules.to_hit import convert_to_metres
from madminute_schemas.notation.measures import parse_range
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.text import NotationError, normalize_stat

_MAX_DISTANCE_LENGTH = 50
# A comma between digits is part of a name, as in `Zeiss 2,5x`.
_NAME_SEPARATOR = re.compile(r";|(?<![0-9]),|,(?![0-9])")


class Explanation(NamedTuple):
    weapon: WeaponRecord
    # The location of the weapon's Name cell.
    place: SourceLocation
    rules: Rules
    labels: Labels
    # Empty unless the book has libraries.
    sources: Sequence[ValueSource] = ()


def explain_weapon(book: CheckedBook, name: str) -> Explanation:
    units = book.project.settings.units
    row_index = find_valid_weapon_row(book, name)
    weapon = book.build_record(row_index, units)
    sources = list_value_sources(book, row_index, weapon) if book.project.libraries else []
    return Explanation(weapon, book.locate_field(weapon.id, "name"), book.rules, load_labels(units), sources)


def resolve_weapon_attack(book: CheckedBook, name: str, situation: Situation) -> Attack:
    if situation.phase is not None and situation.phase < 1:
        raise MadminuteError("Phases count from 1.")
    weapon = host = book.weapons[find_valid_weapon_row(book, name)]
    try:
        weapon, situation = select_attacking_weapon(book.rules, host, situation)
        attack = resolve_attack(book.rules, weapon, situation)
    except InvalidAttackError as error:
        raise RefusedAttackError(weapon.entry.name, str(error)) from None
    return attack if weapon is host else attack._replace(secondary_attack=weapon.entry.name)


def parse_distance_metres(distance: float | str, rules: Rules) -> Number:
    """Parse `distance`, which is a number of metres or text with an optional unit."""
    text = distance if isinstance(distance, str) else f"{distance:.2f}"
    try:
        return convert_to_metres(rules, parse_range(normalize_stat(text)[:_MAX_DISTANCE_LENGTH]))
    except NotationError:
        raise MadminuteError(f"The range is {quote_value(text)}. Give a distance such as 30, 12.5 or 1km.") from None


def parse_names(name_lists: str | Iterable[str]) -> tuple[str, ...]:
    """Split each of `name_lists` at commas and semicolons, and return all the names."""
    texts = [name_lists] if isinstance(name_lists, str) else name_lists
    names = (name.strip() for text in texts for name in _NAME_SEPARATOR.split(text))
    return tuple(name for name in names if name)


def sum_skill_and_stat(skill: int | None, stat: int | None) -> int | None:
    if skill is None and stat is None:
        return None
    if skill is None or stat is None:
        raise MadminuteError("Give both the skill and the stat, or neither.")
    return skill + stat
