"""Restricting a book's house rules to those that affect its weapons."""

from collections.abc import Mapping, Sequence
from typing import Any

from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.house_rule_scope import RuleCell, is_rule_relevant
from madminute.rules.rulebook import Rules, build_rules, normalize_row_name
from madminute_schemas.column import TableKind
from madminute_schemas.rule_tables import CALIBRES, LIKELY, RULE_TABLES


def remove_irrelevant_house_rules(
    rules: Rules, optional_row_counts: Mapping[TableKind, int], weapons: Sequence[WeaponRecord]
) -> Rules:
    """Return `rules` without the cells that affect none of `weapons`, in the first `optional_row_counts[kind]` rows."""
    custom_rows = dict(rules.custom_rows)
    for kind, count in optional_row_counts.items():
        if kind in RULE_TABLES and kind is not CALIBRES and kind in custom_rows:
            relevant_rows = (_select_relevant_cells(kind, row, weapons) for row in custom_rows[kind][:count])
            custom_rows[kind] = (*filter(None, relevant_rows), *custom_rows[kind][count:])
    if custom_rows == rules.custom_rows:
        return rules
    return build_rules(tuple((kind, rows) for kind, rows in custom_rows.items() if rows))


def _select_relevant_cells(kind: TableKind, row: Any, weapons: Sequence[WeaponRecord]) -> Any:
    """Return `row` with its irrelevant changes blank, or None if it has no relevant cell."""
    if kind is LIKELY:
        return row if any(weapon.type == row.type for weapon in weapons) else None
    core_row = build_rules(()).tables[kind].get(normalize_row_name(kind, row[0]))
    name = str((core_row or row)[0])
    filled_keys = [key for key in row._fields[1:] if getattr(row, key) is not None]
    irrelevant_keys = [key for key in filled_keys if not is_rule_relevant(RuleCell(kind, name, key), weapons)]
    if irrelevant_keys == filled_keys:
        return None
    return row._replace(**dict.fromkeys(irrelevant_keys)) if core_row else row
