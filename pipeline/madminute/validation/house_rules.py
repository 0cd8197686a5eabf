"""Checking a project's calibres, house rules and equipment, and merging them into the core tables."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from madminute.config.settings import Settings
from madminute.findings import cell_codes
from madminute.findings.finding import Finding, create_finding
from madminute.findings.messages import quote_value
from madminute.readers.tables.table import SourceTable
from madminute.rules.rulebook import Rules, build_rules, normalize_row_name
from madminute.validation.equipment import check_equipment
from madminute.validation.house_rule_messages import HouseRuleMessages
from madminute.validation.parsed_rows import ParsedRows
from madminute.validation.schema_runner import get_default_units, run_schema
from madminute_schemas.column import TableKind
from madminute_schemas.equipment import ACCESSORIES
from madminute_schemas.pandera_schemas.rule_tables import SCHEMA_BUILDERS
from madminute_schemas.rule_tables import CALIBRES, RULE_TABLES


class CheckedRules(NamedTuple):
    rules: Rules
    findings: list[Finding]
    # Calibres whose rows have errors. No stat is derived from them, which prevents follow-on findings.
    invalid_calibres: set[str]
    # Whether any other non-advisory table has errors, which makes every derived stat unreliable.
    has_invalid_rule_tables: bool
    # By name, a warning for each new calibre that resembles a core one. It is reported only if no weapon uses it.
    similar_calibre_findings: dict[str, Finding]
    # The ammunition and accessory rows. Their findings are not in `findings`.
    equipment_rows: list[ParsedRows]


def check_rules(tables: Sequence[SourceTable], settings: Settings) -> CheckedRules:
    core_rules = build_rules(())
    rows_by_kind: dict[TableKind, ParsedRows] = {}
    for kind in RULE_TABLES:
        kind_tables = [table for table in tables if table.kind is kind and table.row_numbers]
        if kind_tables:
            rows_by_kind[kind] = _check_rule_table(kind, kind_tables, core_rules)
    calibre_rows = rows_by_kind.get(CALIBRES)
    stat_row_sets = [rows for kind, rows in rows_by_kind.items() if kind is not CALIBRES and not kind.is_advisory]
    replacements = tuple((kind, _select_usable_rows(rows)) for kind, rows in rows_by_kind.items())
    rules = build_rules(replacements)
    equipment = check_equipment(tables, rules, get_default_units(settings))
    if equipment:
        rules = build_rules((*replacements, *((rows.kind, _select_usable_rows(rows)) for rows in equipment)))
    return CheckedRules(
        rules=rules,
        findings=[finding for rows in rows_by_kind.values() for finding in rows.findings],
        invalid_calibres=_find_invalid_calibres(calibre_rows, rules) if calibre_rows else set(),
        has_invalid_rule_tables=any(rows.invalid_keys for rows in stat_row_sets),
        similar_calibre_findings=_find_similar_calibres(calibre_rows, core_rules) if calibre_rows else {},
        equipment_rows=equipment,
    )


def _check_rule_table(kind: TableKind, tables: list[SourceTable], core_rules: Rules) -> ParsedRows:
    rows = ParsedRows(kind, tables, {}, core_rules.calibre_index.find)
    schema = SCHEMA_BUILDERS[kind](core_rules.tables[kind].values())
    run_schema(rows, schema, HouseRuleMessages(rows, core_rules).build_problem_factories(), core_rules.calibre_index)
    return rows


def _select_usable_rows(rows: ParsedRows) -> tuple[Any, ...]:
    """Return the valid rows, and each calibre or accessory with a valid name, so that references to it resolve."""
    usable_rows = []
    for index, row in enumerate(rows.to_records()):
        invalid_keys = rows.invalid_keys.get(index, ())
        if not invalid_keys or (rows.kind in (CALIBRES, ACCESSORIES) and row.name and "name" not in invalid_keys):
            usable_rows.append(row)
    return tuple(usable_rows)


def _find_invalid_calibres(calibre_rows: ParsedRows, rules: Rules) -> set[str]:
    """Return the names of the calibres that have errors, or that inherit from such a calibre through Like."""
    names = {normalize_row_name(CALIBRES, calibre_rows.values["name"][index]) for index in calibre_rows.invalid_keys}
    for name in rules.inherited_calibre_keys:
        if rules.calibres[name].like in names:
            names.add(name)
    return names


def _find_similar_calibres(calibre_rows: ParsedRows, core_rules: Rules) -> dict[str, Finding]:
    findings = {}
    for index, name in enumerate(calibre_rows.values["name"]):
        if name is None or core_rules.calibre_index.find(name):
            continue
        same_diameter_names = core_rules.calibre_index.find_with_same_diameter(name)
        if not same_diameter_names:
            continue
        similar_names = [
            other
            for other in core_rules.calibre_index.find_similar(name, min_similarity_percent=90)
            if other in same_diameter_names
        ]
        if similar_names:
            problem = cell_codes.SIMILAR_CALIBRE(value=quote_value(name), other=similar_names[0])
            findings[name] = create_finding(problem, calibre_rows.get_location(index, "name"))
    return findings
