"""Renders a `Difference` as a workbook and as CSV."""

from collections.abc import Iterator

from madminute.config.labels import load_labels
from madminute.diffing.records import Difference, TableDifference
from madminute.models.weapons import PROFILE_SEPARATOR
from madminute.output.checksums import embed_checksum
from madminute.renderers.report_tables import (
    Cell,
    NumberCell,
    ReportTable,
    build_report_csv,
    build_report_workbook,
    create_integer_cell,
)


def render_difference_workbook(difference: Difference) -> bytes:
    rows: list[list[Cell]] = [
        [
            summary.cause,
            create_integer_cell(summary.weapon_count),
            create_integer_cell(len(summary.moves)),
            f"{move.weapon}: {move.field}",
            move.old,
            move.new,
        ]
        for summary in difference.summary
        for move in summary.moves[:1]
    ]
    headers = ["Cause", "Weapons moved", "Changes", "Largest move", "Was", "Now"]
    added, removed, changed = map(len, (difference.added, difference.removed, difference.changed))
    notes = [f"Weapons: {added:,} added, {removed:,} removed, {changed:,} changed."]
    tables = [ReportTable("Summary", "Summary by cause", headers, rows, notes), _build_change_table(difference)]
    return embed_checksum(build_report_workbook(tables), "xlsx")


def render_difference_csv(difference: Difference) -> bytes:
    return build_report_csv(_build_change_table(difference))


def _build_change_table(difference: Difference) -> ReportTable:
    rows: list[list[Cell]] = [
        [move.weapon, move.field, move.old, move.new, _create_size_cell(move.size), summary.cause]
        for summary in difference.summary
        for move in summary.moves
    ]
    rows += ([*cells, "", ""] for cells in _iter_other_rows(difference))
    return ReportTable("Changes", "Every change", ["Entry", "Field", "Was", "Now", "Move", "Cause"], rows)


def _create_size_cell(size: float | None) -> Cell:
    return "" if size is None else NumberCell(size, "0%", f"{size:.0%}")


def _iter_other_rows(difference: Difference) -> Iterator[tuple[str, str, str, str]]:
    """Yield the entry, field, old value and new value of each change that is not a move of a weapon."""
    yield from (("House rule", "Added", "", rule) for rule in difference.house_rules_added)
    yield from (("House rule", "Removed", rule, "") for rule in difference.house_rules_removed)
    tables = {
        "": TableDifference(difference.added, difference.removed, ()),
        "Ammunition: ": difference.ammunition,
        "Accessory: ": difference.accessories,
    }
    for name, table in difference.rule_tables.items():
        tables[f"{load_labels().format(f'errata.table.{name}')}: "] = table
    for prefix, table in tables.items():
        for row in table.added:
            yield prefix + row.name, "Added", "", row.profile.replace(PROFILE_SEPARATOR, ", ")
        for row in table.removed:
            yield prefix + row.name, "Removed", row.profile.replace(PROFILE_SEPARATOR, ", "), ""
        for changed in table.changed:
            yield from ((prefix + changed.name, change.field, change.old, change.new) for change in changed.changes)
