"""Converts between `Rules` and the house rule values of `weapons.json`."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from madminute.models.records.rule_tables import HouseRuleRow
from madminute.rules.rulebook import Rules, build_rules, normalize_row_name
from madminute_schemas.column import TableKind
from madminute_schemas.rule_tables import CALIBRES, NUMBERS, RULE_TABLES

# Calibres are exported separately, so that a subset build can omit the unused ones.
HOUSE_RULE_TABLES = {kind.name: kind for kind in RULE_TABLES if kind is not CALIBRES and not kind.is_advisory}


def build_house_rule_values(rules: Rules) -> list[HouseRuleRow]:
    core_tables = build_rules(()).tables
    return [
        HouseRuleRow(kind.name, _encode_cells(kind, row))
        for kind in HOUSE_RULE_TABLES.values()
        for key, row in rules.tables[kind].items()
        if row != core_tables[kind].get(key)
    ]


def parse_house_rule_values(rows: Iterable[HouseRuleRow]) -> Rules:
    """Return the core rules with `rows` applied. Ignore an unknown table, and raise `ValueError` for an invalid row."""
    rows_by_kind: defaultdict[TableKind, list[Any]] = defaultdict(list)
    for row in rows:
        if kind := HOUSE_RULE_TABLES.get(row.table):
            rows_by_kind[kind].append(_parse_cells(kind, row))
    return build_rules(tuple((kind, tuple(parsed_rows)) for kind, parsed_rows in rows_by_kind.items()))


def _encode_cells(kind: TableKind, row: Iterable[Any]) -> dict[str, int | str]:
    return {
        column.key: value if isinstance(value, int) else column.notation.format_value(value)
        for column, value in zip(kind.columns.values(), row, strict=True)
        if value is not None
    }


def _parse_cells(kind: TableKind, row: HouseRuleRow) -> Any:
    values = {
        key: column.notation.parse(str(row.cells[key])) for key, column in kind.columns.items() if key in row.cells
    }
    if not values.keys() >= {kind.key_column.key, *kind.required}:
        raise ValueError(f"A row of the {kind.name} table lacks a required cell: {row.cells}")
    if kind is NUMBERS:
        core_row = build_rules(()).tables[kind].get(normalize_row_name(kind, values["name"]))
        if core_row and not core_row.is_allowed(values["value"]):
            raise ValueError(f"The value of the rule {core_row.name} is outside {core_row.allowed}.")
    return kind.row_type._make(map(values.get, kind.columns))
