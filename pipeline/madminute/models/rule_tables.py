"""Builds the records of the rule tables and of the key to a profile."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from madminute.config.labels import Labels
from madminute.models.house_rules import build_house_rule_values
from madminute.models.records.rule_tables import (
    KeyEntry,
    PrintedBand,
    PrintedCalibre,
    PrintedMelee,
    PrintedModifier,
    PrintedRecoil,
    PrintedRules,
)
from madminute.rules.rulebook import Rules, build_rules
from madminute_schemas import rule_tables as kinds
from madminute_schemas.column import TableKind
from madminute_schemas.notation.text import DASH
from madminute_schemas.rule_tables import Calibre, Modifier
from madminute_schemas.weapons import COLUMNS, PROFILE_KEYS


class CustomTable(NamedTuple):
    """A project's rows of one `kind`, as spreadsheet cells."""

    kind: TableKind
    rows: Sequence[Sequence[str]]


def build_custom_tables(rules: Rules) -> list[CustomTable]:
    return [
        CustomTable(kind, [list(format_row(kind, row, blank="").values()) for row in rows])
        for kind, rows in rules.custom_rows.items()
    ]


@lru_cache(maxsize=4)
def build_printed_rules(rules: Rules) -> PrintedRules:
    """The cache returns one object for equal `rules`. `watch` detects changes by that identity."""
    modifiers = [_build_printed_modifier(row) for row in rules.modifiers.values()]
    return PrintedRules(
        numbers=rules.numbers_by_name,
        minute_actions=rules.minute_actions,
        calibres=[_build_printed_calibre(rules, calibre) for calibre in rules.calibres.values()],
        recoil=[PrintedRecoil(**format_row(kinds.RECOIL, row)) for row in rules.recoil],
        levels=[kinds.LEVELS.columns["rof"].notation.format_value(level) for level in rules.levels],
        ranges=[PrintedBand(**format_row(kinds.RANGES, row)) for row in rules.bands],
        modifiers=modifiers,
        modifier={row.name: row.value for row in modifiers},
        shot_sizes=[(size.name, size.pen) for size in rules.shot_sizes],
        melee=[PrintedMelee(**format_row(kinds.MELEE, row)) for row in rules.tables[kinds.MELEE].values()],
        house_rules=rules.house_rules,
        house_rule_values=build_house_rule_values(rules),
    )


def format_row(kind: TableKind, row: Iterable[Any], blank: str = DASH) -> dict[str, str]:
    return {
        column.key: blank if value is None else column.notation.format_value(value)
        for column, value in zip(kind.columns.values(), row, strict=True)
    }


def _build_printed_modifier(modifier: Modifier) -> PrintedModifier:
    return PrintedModifier(**format_row(kinds.MODIFIERS, modifier._replace(meaning=modifier.label)))


def _build_printed_calibre(rules: Rules, calibre: Calibre) -> PrintedCalibre:
    is_assumed = rules.is_assumed(calibre, "pen") or rules.is_assumed(calibre, "dc")
    resolved_calibre = calibre._replace(
        abbreviation=calibre.abbreviation or calibre.name,
        aliases=(*(calibre.aliases or ()), *(calibre.kept_names or ())) or None,
        assumed="yes" if is_assumed else "no",
    )
    return PrintedCalibre(
        **format_row(kinds.CALIBRES, resolved_calibre), is_core=calibre.name in build_rules(()).calibres
    )


@lru_cache(maxsize=4)
def translate_printed_rules(rules: PrintedRules, labels: Labels) -> PrintedRules:
    """Translate what is printed. Templates select rows by a modifier's name and group, so those are unchanged."""
    return replace(
        rules,
        ranges=[replace(band, name=labels.translate(band.name)) for band in rules.ranges],
        modifiers=[replace(row, meaning=labels.translate(row.meaning)) for row in rules.modifiers],
        shot_sizes=[(labels.translate(name), pen) for name, pen in rules.shot_sizes],
        melee=[replace(row, name=labels.translate(row.name)) for row in rules.melee],
    )


@lru_cache(maxsize=4)
def build_profile_key(labels: Labels) -> list[KeyEntry]:
    return [_build_key_entry(key, labels) for key in (*PROFILE_KEYS, "mad_minute")]


def _build_key_entry(key: str, labels: Labels) -> KeyEntry:
    header, meaning = labels.format(f"weapons.{key}"), labels.format(f"key.{key}")
    vocabulary = COLUMNS[key].notation.vocabulary
    if vocabulary is None:
        return KeyEntry(key, header, meaning, codes={}, explained=meaning)
    codes = {code: labels.format(f"weapons.{key}.{code}") for code in vocabulary.labels}
    legend = ", ".join(f"{code} {labels.to_lower_case(word)}" for code, word in codes.items())
    return KeyEntry(key, header, meaning, codes, labels.format("key.legend", meaning=meaning.rstrip("."), codes=legend))
