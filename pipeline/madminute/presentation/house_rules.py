"""The house rules in a reader's words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from madminute.config.labels import Labels
from madminute.models.records.weapon import WeaponRecord
from madminute.models.rule_tables import format_row
from madminute.presentation.house_rule_scope import RuleCell, is_rule_relevant
from madminute.rules.rulebook import Rules, build_rules, normalize_row_name
from madminute_schemas.column import TableKind
from madminute_schemas.rule_tables import MODIFIERS, NUMBERS, RULE_TABLES

_CHANGED_PHRASE = re.compile(r"(?P<subject>.+) is (?P<value>.+), not (?P<core_value>.+)")


class HouseRule(NamedTuple):
    """`core_value` is None in an added row. `value` is None there too if the export lacks `house_rule_values`."""

    value: str | None
    core_value: str | None


def parse_house_rules(phrases: Iterable[str], rules: Rules | None) -> dict[RuleCell, HouseRule]:
    """Parse the `Rules.house_rules` in `phrases`, which are an export's only record of some changed values."""
    house_rules = {}
    for phrase in phrases:
        match = _CHANGED_PHRASE.fullmatch(phrase)
        if match and (cell := _index_core_cells().get(match["subject"])):
            house_rules[cell] = HouseRule(match["value"], match["core_value"])
        for kind in RULE_TABLES:
            if match := re.fullmatch(f"{kind.key_column.header} (.+) is added", phrase, re.DOTALL):
                house_rules |= dict(_iter_added_cells(kind, match[1], rules))
    return house_rules


def describe_house_rules(rules: Rules, weapons: Sequence[WeaponRecord], labels: Labels) -> list[str]:
    """Return a phrase for each house rule that affects one of `weapons`."""
    return [
        labels.format(
            "house_rule.added" if rule.core_value is None else "house_rule.changed",
            subject=subject,
            new=rule.value,
            old=rule.core_value,
        )
        for cell, rule in parse_house_rules(rules.house_rules, rules).items()
        if (subject := format_rule_subject(cell, rules, labels)) and is_rule_relevant(cell, weapons)
    ]


def format_rule_subject(cell: RuleCell, rules: Rules | None, labels: Labels) -> str | None:
    """Return what the value of `cell` means, or None for a cell without a label, which concerns only editors."""
    kind, name, column_key = cell
    key = f"house_rule.{kind.name}.{cell.number_key if kind is NUMBERS else column_key}"
    if kind is MODIFIERS:
        modifier = (rules or build_rules(())).modifiers.get(normalize_row_name(kind, name))
        name = modifier.label if modifier else name
    return labels.format(key, name=labels.translate(name)) if key in labels else None


@cache
def _index_core_cells() -> dict[str, RuleCell]:
    """Return each cell of the core tables by its subject in `Rules.house_rules`."""
    return {
        str(row[0]) if key == "value" else f"{row[0]} {column.header}": RuleCell(kind, str(row[0]), key)
        for kind, table in build_rules(()).tables.items()
        for row in table.values()
        for key, column in kind.columns.items()
    }


def _iter_added_cells(kind: TableKind, name: str, rules: Rules | None) -> Iterator[tuple[RuleCell, HouseRule]]:
    row = rules.tables[kind].get(normalize_row_name(kind, name)) if rules else None
    texts = format_row(kind, row, blank="") if row else {}
    for key in kind.columns:
        if texts.get(key) != "":
            yield RuleCell(kind, name, key), HouseRule(texts.get(key), None)
