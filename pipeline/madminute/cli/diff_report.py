"""Formats a `Difference` as terminal text."""

from collections.abc import Iterator
from itertools import islice

import click

from madminute.cli.terminal_escaping import escape_terminal_text
from madminute.config.labels import load_labels
from madminute.diffing.records import CauseSummary, Difference, Move, TableDifference
from madminute.findings.messages import format_count

_MAX_SUMMARY_WEAPONS = 5
_MAX_SUMMARY_VALUES_LENGTH = 100


def format_difference_lines(difference: Difference) -> Iterator[str]:
    if difference.summary:
        yield click.style("Summary by cause", bold=True)
        for summary in difference.summary:
            yield from map(escape_terminal_text, _format_cause_summary(summary))
        yield ""
        yield click.style("Every change", bold=True)
    for rule in difference.house_rules_added:
        yield escape_terminal_text(f"New house rule: {rule}")
    for rule in difference.house_rules_removed:
        yield escape_terminal_text(f"House rule withdrawn: {rule}")
    for name, table in difference.rule_tables.items():
        yield from _format_table_difference(table, f"{load_labels().format(f'errata.table.{name}')}: ")
    tables = {
        "": TableDifference(difference.added, difference.removed, difference.changed),
        "Ammunition: ": difference.ammunition,
        "Accessory: ": difference.accessories,
    }
    for label, table in tables.items():
        yield from _format_table_difference(table, label)
    yield from format_rename_hints(difference)
    if difference.is_empty:
        yield "No changes."
        return
    added = sum(len(table.added) for table in tables.values())
    removed = sum(len(table.removed) for table in tables.values())
    changed = sum(len(table.changed) for table in tables.values())
    yield f"{added} added, {removed} removed, {changed} changed."


def format_rename_hints(difference: Difference) -> Iterator[str]:
    for rename in difference.likely_renames:
        hint = f"Was {rename.old} renamed {rename.new}? If so, put “{rename.old}” in its Formerly column."
        yield click.style(escape_terminal_text(hint), fg="cyan")


def _format_cause_summary(summary: CauseSummary) -> Iterator[str]:
    """Yield the cause, then the largest move of each of the weapons that it moves most."""
    counts = f"{format_count(summary.weapon_count, 'weapon')}, {format_count(len(summary.moves), 'change')}"
    yield f"  {summary.cause} ({counts})"
    moves_by_weapon: dict[str, Move] = {}
    for move in summary.moves:
        moves_by_weapon.setdefault(move.weapon, move)
    for move in islice(moves_by_weapon.values(), _MAX_SUMMARY_WEAPONS):
        values = f" {move.old} -> {move.new}"
        yield f"    {move.weapon}: {move.field}{values if len(values) <= _MAX_SUMMARY_VALUES_LENGTH else ''}"
    if summary.weapon_count > _MAX_SUMMARY_WEAPONS:
        yield f"    ... and {summary.weapon_count - _MAX_SUMMARY_WEAPONS:,} more"


def _format_table_difference(table: TableDifference, label: str) -> Iterator[str]:
    for sign, colour, entries in (("+", "green", table.added), ("-", "red", table.removed)):
        for entry in entries:
            yield click.style(escape_terminal_text(f"{sign} {label}{entry.name}"), fg=colour, bold=True)
            if entry.profile:
                yield escape_terminal_text(f"    {entry.profile}")
    for changed in table.changed:
        yield click.style(escape_terminal_text(f"~ {label}{changed.name}"), fg="yellow", bold=True)
        for change in changed.changes:
            origin = " (derived)" if change.derived else ""
            if change.inherited_from:
                origin = f" (inherited from {change.inherited_from})"
            yield escape_terminal_text(f"    {change.field}: {change.old} -> {change.new}{origin}")
