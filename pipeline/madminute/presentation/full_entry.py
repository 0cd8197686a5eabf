"""A weapon's view as stats, tables and timelines, for the outputs that have space for all of it."""

from collections.abc import Sequence
from typing import NamedTuple

from madminute.config.labels import Labels
from madminute.models.records.equipment import LoadRecord
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.equipment import build_load_group
from madminute.presentation.reloading import get_loading_condition
from madminute.presentation.stat_group import StatGroup, StatLine
from madminute.presentation.weapon_view import WeaponView
from madminute.rules.mad_minute import Timeline
from madminute_schemas.notation.text import DASH, normalize_line

# The groups whose first cell identifies a row, with the cells to which a line's condition must be appended.
_CONDITIONAL_CELLS = {"ranges": (), "loads": (), "accessories": (), "origins": (), "reloads": ("actions",)}


class TextTable(NamedTuple):
    key: str
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    remarks: Sequence[str]


def list_stat_lines(view: WeaponView) -> list[StatLine]:
    """Return the line of each non-blank column, except the name, the prose and those for editors only."""
    groups = (view.identity, view.headline, view.details, view.logistics, view.technical, view.custom)
    return [line for group in groups for line in group.lines if line.key != "name" and line.value != DASH]


def list_rule_groups(view: WeaponView) -> list[StatGroup]:
    """Return the groups of rules to print beside `view.drills`, which makes `view.other_minutes` redundant."""
    return [group for group in (*view.rule_groups, view.called_shots) if group and group.key != "other_minutes"]


def build_text_table(group: StatGroup, labels: Labels) -> TextTable:
    """Return `group` with each condition in a cell, notes as remarks, and no source column or blank column."""
    headers = {key: header for key, header in group.headers.items() if key not in ("notes", "source")} or {"value": ""}
    if group.key not in _CONDITIONAL_CELLS:
        headers = {"label": ""} | headers
    conditional_keys = _CONDITIONAL_CELLS.get(group.key, () if "value" in headers else ("label",))
    rows = [
        [append_condition(line.get_cell(key), line.condition if key in conditional_keys else "") for key in headers]
        for line in group.lines
    ]
    columns = [column for column in zip(headers.values(), *rows, strict=True) if set(column[1:]) - {"", DASH}]
    header_row, *body_rows = zip(*columns, strict=True)
    remarks = group.remarks or [
        labels.format("line", label=line.label, text=normalize_line(line.cells["notes"]))
        for line in group.lines
        if line.cells.get("notes", DASH) != DASH
    ]
    return TextTable(group.key, group.title, header_row, body_rows, remarks)


def append_condition(text: str, condition: str) -> str:
    return StatLine("", "", text, condition).text


def format_load_remark(load: LoadRecord, labels: Labels) -> str:
    """Return the lethality and notes of `load`, on one line."""
    [line] = build_load_group([load], labels).lines
    return ". ".join(filter(None, [line.condition.capitalize(), normalize_line(load.notes or "")]))


def format_timeline_title(weapon: WeaponRecord, labels: Labels) -> str:
    return append_condition(labels.format("timeline.title"), get_loading_condition(weapon, labels))


def list_captioned_timelines(weapon: WeaponRecord, labels: Labels) -> list[tuple[str, Timeline]]:
    """Return a caption and the standard drill's timeline for each capacity. A sole capacity's caption is empty."""
    timelines = weapon.mad_minute.timelines if weapon.mad_minute else ()
    capacities = weapon.cap.sizes if weapon.cap else ()
    return [
        (labels.format("timeline.capacity", capacity=capacities[index]) if capacities[1:] else "", timeline)
        for index, timeline in enumerate(timelines)
    ]


def describe_timeline(timeline: Timeline, condition: str, labels: Labels) -> str:
    """Return the text alternative for a drawing of `timeline`, whose shot count holds under `condition`."""
    shots = append_condition(str(sum(beat for beat in timeline if isinstance(beat, int))), condition)
    return labels.format("timeline.description", shots=shots, reloading=timeline.count("reload"), total=len(timeline))
