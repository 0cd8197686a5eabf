"""Collecting the loaders that a book excludes, from its settings and its Absent loader tables."""

from collections.abc import Sequence
from typing import NamedTuple

from madminute.config.settings import Settings
from madminute.findings.finding import Finding
from madminute.readers.tables.table import SourceTable
from madminute.rules.rulebook import Rules
from madminute.validation.parsed_rows import ParsedRows
from madminute.validation.schema_runner import run_schema
from madminute_schemas.pandera_schemas.rule_tables import build_absent_loader_schema
from madminute_schemas.rule_tables import ABSENT_LOADERS


class AbsentLoadersResult(NamedTuple):
    codes: tuple[str, ...]
    findings: list[Finding]


def check_absent_loaders(tables: Sequence[SourceTable], settings: Settings, rules: Rules) -> AbsentLoadersResult:
    """Return the unique loader codes of `settings.absent_loaders` and then `tables`, with the tables' findings."""
    loader_tables = [table for table in tables if table.kind is ABSENT_LOADERS and table.row_numbers]
    if not loader_tables:
        return AbsentLoadersResult(settings.absent_loaders, [])
    rows = ParsedRows(ABSENT_LOADERS, loader_tables, {}, rules.calibre_index.find)
    run_schema(rows, build_absent_loader_schema(), {}, rules.calibre_index)
    table_codes = [code for index, code in enumerate(rows.values["loader"]) if index not in rows.invalid_keys]
    return AbsentLoadersResult(tuple(dict.fromkeys([*settings.absent_loaders, *table_codes])), rows.findings)
