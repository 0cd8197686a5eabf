"""The lines for a weapon's columns, and its headline stats."""

from collections.abc import Iterator
from fractions import Fraction

from madminute.config.labels import Labels
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.equipment import format_accessory
from madminute.presentation.reloading import get_loading_condition
from madminute.presentation.stat_group import StatLine
from madminute_schemas.notation.text import DASH
from madminute_schemas.weapons import COLUMNS

CUSTOM_KEY_PREFIX = "extra."


def build_column_line(weapon: WeaponRecord, labels: Labels, key: str) -> StatLine | None:
    """Return the line for the column `key`, or None if `weapon` has no value in it.

    The key of a custom column is `CUSTOM_KEY_PREFIX` and its header.
    """
    if key.startswith(CUSTOM_KEY_PREFIX):
        header = key.removeprefix(CUSTOM_KEY_PREFIX)
        text = weapon.extra.get(header)
        return StatLine(key, labels.translate(header), text) if text else None
    if not weapon.has_value(key):
        return None
    label, notation = labels.format(f"weapons.{key}"), weapon.printed.get_text(key)
    if key == "fitted":
        items = [format_accessory(accessory, labels) for accessory in weapon.fitted]
        items += (format_secondary_attack(attack, labels) for attack in weapon.secondary_attacks)
        return StatLine(key, label, labels.join_items(items))
    if key == "act" and weapon.has_feature("burst-only"):
        return StatLine(key, label, labels.format("weapons.act.burst-only"), code=notation)
    if key == "mad_minute":
        return StatLine(key, label, notation, get_loading_condition(weapon, labels))
    word_key = f"weapons.{key}.{weapon.subtype if key == 'type' and weapon.subtype else notation}"
    if word_key in labels:
        # A lower-case code, such as the Feed `box`, is an English word.
        code = notation if labels.is_english or notation.isupper() else ""
        return StatLine(key, label, labels.format(word_key), code=code)
    return StatLine(key, label, notation)


def format_secondary_attack(attack: WeaponRecord, labels: Labels) -> str:
    """Return its name and headline stats, such as `Bayonet: ACC 0, PEN 2, DC 2`."""
    stats = ", ".join(f"{line.label} {line.text}" for line in iter_headline_lines(attack, labels))
    return labels.format("line", label=attack.name, text=stats)


def iter_headline_lines(weapon: WeaponRecord, labels: Labels) -> Iterator[StatLine]:
    """Yield the stats that are printed large. Each half of ROF has its own line, and a missing stat is a dash."""
    for key, column in COLUMNS.items():
        if column.group != "headline":
            continue
        label, notation = labels.format(f"weapons.{key}"), weapon.printed.get_text(key) or DASH
        if key == "rof":
            yield from _iter_rate_lines(weapon, labels)
        elif key == "pen" and weapon.shot_pen:
            pen_range = f"{min(weapon.shot_pen.values())}–{max(weapon.shot_pen.values())}"
            yield StatLine(key, label, pen_range, labels.format("pen.by_shot"))
        elif key == "dc" and weapon.lethal is not None:
            yield StatLine(key, label, notation, labels.format("dc.lethal" if weapon.lethal else "dc.non_lethal"))
        else:
            yield StatLine(key, label, notation)


def _iter_rate_lines(weapon: WeaponRecord, labels: Labels) -> Iterator[StatLine]:
    if weapon.rof and weapon.rof.single:
        rate = Fraction(weapon.rof.single).limit_denominator()
        unit = labels.format("rof.single_unit", count=rate.denominator)
        yield StatLine("rof.single", labels.format("weapons.rof"), str(rate), unit=unit)
    if weapon.rof and weapon.rof.auto:
        yield StatLine("rof.auto", labels.format("rof.auto"), str(weapon.rof.auto), unit=labels.format("rof.auto_unit"))
    if weapon.has_feature("burst-only"):
        yield StatLine(
            "rof.burst", labels.format("weapons.burst"), str(weapon.burst), unit=labels.format("rof.burst_unit")
        )
