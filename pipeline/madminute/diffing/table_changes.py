"""Compares the views of the ammunition, accessory, calibre and rule tables."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from madminute.config.labels import Labels
from madminute.diffing.records import BookVersion, Change, Changed, Listed, TableDifference
from madminute.models.equipment import build_accessory_records
from madminute.models.records.equipment import AccessoryRecord, LoadRecord
from madminute.models.weapons import PROFILE_SEPARATOR
from madminute.presentation import rule_tables as views
from madminute.presentation.equipment import build_accessory_group, build_load_group
from madminute.presentation.stat_group import StatGroup, StatLine
from madminute.rules.rulebook import build_rules
from madminute_schemas.column import TableKind
from madminute_schemas.equipment import ACCESSORIES, AMMUNITION
from madminute_schemas.notation.text import DASH
from madminute_schemas.rule_tables import ABSENT_LOADERS, CALIBRES, RULE_TABLES


def diff_ammunition(old: Sequence[LoadRecord], new: Sequence[LoadRecord], labels: Labels) -> TableDifference:
    """Rows are matched by name, and also by calibre where either version has several rows of one name."""
    name_counts = Counter(load.name.casefold() for load in old) | Counter(load.name.casefold() for load in new)

    def build_view(loads: Sequence[LoadRecord]) -> StatGroup:
        group, lines = build_load_group(loads, labels), []
        for load, line in zip(loads, group.lines, strict=True):
            name = f"{load.name} ({', '.join(load.calibres)})" if name_counts[load.name.casefold()] > 1 else load.name
            lines.append(replace(line, key=name.casefold(), label=name))
        return replace(group, lines=lines)

    return _diff_table(AMMUNITION, build_view(old), build_view(new))


def diff_accessories(old: Sequence[AccessoryRecord], new: Sequence[AccessoryRecord], labels: Labels) -> TableDifference:
    def build_view(accessories: Sequence[AccessoryRecord]) -> StatGroup:
        # An export of 0.1.0 lacks the core sights, which every book has.
        records = [*build_accessory_records(build_rules(()), "both"), *accessories]
        group, lines = build_accessory_group(records, labels), []
        for record, line in zip(records, group.lines, strict=True):
            # Both units, so that the setting `units` causes no change.
            weight = f"{record.wt.kg}kg/{record.wt.lb}lb" if record.wt else DASH
            lines.append(replace(line, key=line.key.casefold(), cells={**line.cells, "wt": weight}))
        return replace(group, lines=lines)

    return _diff_table(ACCESSORIES, build_view(old), build_view(new))


def diff_rule_tables(old: BookVersion, new: BookVersion, labels: Labels) -> dict[str, TableDifference]:
    """Return the differences by table name, for the tables that both versions have."""
    calibres = _diff_table(CALIBRES, *(views.build_calibre_view(version.calibres, labels) for version in (old, new)))
    # An export omits the unused calibres, the absent loaders and the advisory tables.
    differences = {CALIBRES: replace(calibres, added=[], removed=[])}
    if old.settings and new.settings:
        loader_views = (
            views.build_absent_loader_view(settings.absent_loaders, labels) for settings in (old.settings, new.settings)
        )
        differences = {CALIBRES: calibres, ABSENT_LOADERS: _diff_table(ABSENT_LOADERS, *loader_views)}
    for kind in RULE_TABLES:
        if (
            old.rule_set
            and new.rule_set
            and kind is not CALIBRES
            and (not kind.is_advisory or (old.settings and new.settings))
        ):
            table_views = (views.build_rule_table_view(kind, rules, labels) for rules in (old.rule_set, new.rule_set))
            # A house rule sentence states the removal of a row.
            difference = _diff_table(kind, *table_views)
            differences[kind] = difference if kind.is_advisory else replace(difference, removed=[])
    return {kind.name: difference for kind, difference in differences.items() if difference}


def _diff_table(kind: TableKind, old: StatGroup, new: StatGroup) -> TableDifference:
    old_lines, new_lines = ({line.key: line for line in group.lines} for group in (old, new))
    changed = []
    for row_key, line in new_lines.items():
        old_cells = old_lines.get(row_key, line).cells
        changes = [
            Change(
                header,
                old_cells[key],
                line.cells[key],
                derived=False,
                key=key,
                printed=views.is_column_printed(kind, key),
            )
            for key, header in new.headers.items()
            if old_cells[key] != line.cells[key] and not _is_stated_by_house_rule(kind, row_key, key)
        ]
        if changes:
            changed.append(Changed(line.label, changes))
    return TableDifference(
        added=[_summarize_row(kind, new, line) for key, line in new_lines.items() if key not in old_lines],
        removed=[_summarize_row(kind, old, line) for key, line in old_lines.items() if key not in new_lines],
        changed=changed,
    )


def _is_stated_by_house_rule(kind: TableKind, row_key: str, column_key: str) -> bool:
    """Return whether the cell is a core value, each departure from which is a sentence of `Rules.house_rules`."""
    core_row = build_rules(()).tables.get(kind, {}).get(row_key)
    has_core_value = getattr(core_row, column_key, None) is not None
    return has_core_value and not kind.is_advisory and not kind.columns[column_key].notation.is_text


def _summarize_row(kind: TableKind, group: StatGroup, line: StatLine) -> Listed:
    stats = [
        f"{header} {line.cells[key]}"
        for key, header in group.headers.items()
        if key not in (kind.key_column.key, "notes", "source") and line.cells[key] != DASH
    ]
    return Listed(line.label, PROFILE_SEPARATOR.join(stats) or DASH)
