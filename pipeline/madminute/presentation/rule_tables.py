"""The views of the rule tables: a group for each table, with a line for each row."""

from collections.abc import Iterable, Mapping

import msgspec

from madminute.config.labels import Labels
from madminute.models.records.rule_tables import PrintedCalibre
from madminute.models.rule_tables import format_row
from madminute.presentation.stat_group import StatGroup, StatLine
from madminute.rules.rulebook import Rules, normalize_row_name
from madminute_schemas.column import TableKind
from madminute_schemas.rule_tables import ABSENT_LOADERS, CALIBRES, NUMBERS, AbsentLoader

# The columns that only affect reading the sources, or that document a row for editors.
_EDITORIAL_COLUMNS = {CALIBRES: ("aliases", "like", "kept_names"), NUMBERS: ("allowed", "meaning")}


def build_rule_table_view(kind: TableKind, rules: Rules, labels: Labels) -> StatGroup:
    return _build_table_view(kind, (format_row(kind, row) for row in rules.tables[kind].values()), labels)


def build_calibre_view(calibres: Iterable[PrintedCalibre], labels: Labels) -> StatGroup:
    return _build_table_view(CALIBRES, map(msgspec.structs.asdict, calibres), labels)


def build_absent_loader_view(loaders: Iterable[str], labels: Labels) -> StatGroup:
    rows = (format_row(ABSENT_LOADERS, AbsentLoader(loader, None)) for loader in loaders)
    return _build_table_view(ABSENT_LOADERS, rows, labels)


def is_column_printed(kind: TableKind, column_key: str) -> bool:
    return not kind.is_advisory and column_key not in _EDITORIAL_COLUMNS.get(kind, ())


def _build_table_view(kind: TableKind, rows: Iterable[Mapping[str, str]], labels: Labels) -> StatGroup:
    """A line's key is the normalized row name, as in `Rules.tables`."""
    lines = []
    for row in rows:
        name = row[kind.key_column.key]
        lines.append(StatLine(normalize_row_name(kind, name), name, "", cells={key: row[key] for key in kind.columns}))
    headers = {key: column.header for key, column in kind.columns.items()}
    return StatGroup(kind.name, labels.format(f"errata.table.{kind.name}"), lines, headers)
