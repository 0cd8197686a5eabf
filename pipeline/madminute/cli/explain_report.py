"""Formatting the result of `explain` as text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

import click

from madminute.analysis.queries import Explanation
from madminute.analysis.value_sources import ValueSource
from madminute.cli.terminal_escaping import escape_terminal_text
from madminute.cli.terminal_table import format_table_lines
from madminute.config.labels import Labels
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation import full_entry
from madminute.presentation.house_rules import describe_house_rules
from madminute.presentation.stat_group import StatGroup, summarize_lines
from madminute.presentation.weapon_view import WeaponView, build_weapon_view
from madminute.rules.mad_minute import Timeline
from madminute_schemas.weapons import COLUMNS, PROFILE_KEYS

_BEAT_SYMBOLS = {"reload": "R", "wait": ".", "burst": ">"}


def format_explanation_lines(explanation: Explanation) -> Iterator[str]:
    weapon, location, rules, labels, sources = explanation
    view = build_weapon_view(weapon, labels)
    yield f"{click.style(escape_terminal_text(view.name), bold=True)} ({escape_terminal_text(str(location))})"
    other_stats = [line for line in full_entry.list_stat_lines(view) if line.column_key not in PROFILE_KEYS]
    yield from map(
        escape_terminal_text, [view.profile, *map(view.format_line, other_stats), *view.special_rules.remarks]
    )
    if weapon.based_on:
        yield from _format_section(view.variant.title, _format_inheritance(weapon, view, labels))
    yield from _format_section(view.origins.title, _format_origins(weapon, view))
    if sources:
        yield from _format_section("Source files", _format_sources(sources))
    if view.drills:
        timelines = _format_timelines(weapon, view, labels, rules.numbers.round_actions)
        yield from _format_section(full_entry.format_timeline_title(weapon, labels), timelines)
    for group in filter(None, [view.drills, *full_entry.list_rule_groups(view)]):
        yield from _format_section(group.title, _format_group(group, labels))
    if house_rules := describe_house_rules(rules, [weapon], labels):
        yield from _format_section(labels.format("reference.house_rules"), (f"  {rule}" for rule in house_rules))


def _format_section(title: str, lines: Iterable[str]) -> Iterator[str]:
    yield "\n" + click.style(escape_terminal_text(title), bold=True)
    yield from map(escape_terminal_text, lines)


def _wrap_text(text: str, indent: int) -> list[str]:
    return click.wrap_text(text, width=100, initial_indent=" " * indent, subsequent_indent=" " * 6).splitlines()


def _format_group(group: StatGroup, labels: Labels) -> Iterator[str]:
    table = full_entry.build_text_table(group, labels)
    yield from format_table_lines([table.headers, *table.rows])
    yield from (f"  {remark}" for remark in table.remarks)


def _format_inheritance(weapon: WeaponRecord, view: WeaponView, labels: Labels) -> Iterator[str]:
    inherited = ", ".join(COLUMNS[key].header for key in weapon.inherited)
    yield from _wrap_text(f"Inherited: {inherited or 'nothing'}.", indent=2)
    yield from _wrap_text(f"Different: {summarize_lines(view.variant.lines, labels) or 'no stat'}.", indent=2)
    for line in view.variant.lines:
        if line.column_key in ("wt", "price") and line.column_key in weapon.inherited:
            yield f"  {line.label} is the base's, adjusted for the accessories added to or removed from Fitted."


def _format_origins(weapon: WeaponRecord, view: WeaponView) -> Iterator[str]:
    for stat, origin, derivation in view.origins.list_rows():
        yield f"  {stat}: {origin}"
        for sentence in derivation.splitlines():
            yield from _wrap_text(sentence, indent=6)
    yield f"  Every other stat is as typed{' or inherited' if weapon.based_on else ''}."
    if weapon.ranges:
        yield f"  Difficulties are from the range table's {weapon.ranges.column} column."
    if weapon.family == "firearm" and not view.drills:
        yield f"  No Mad Minute can be worked out without {'ROF' if weapon.reload else 'a Feed or Reload Actions'}."


def _format_sources(sources: Sequence[ValueSource]) -> Iterator[str]:
    cells_by_file: defaultdict[str, list[str]] = defaultdict(list)
    for label, location in sources:
        cells_by_file[" ".join(filter(None, [location.file, location.sheet]))].append(f"{label} ({location.cell})")
    for file, cells in cells_by_file.items():
        yield f"  {file}"
        yield from _wrap_text(", ".join(cells), indent=6)


def _format_timelines(weapon: WeaponRecord, view: WeaponView, labels: Labels, round_actions: int) -> Iterator[str]:
    yield "  A figure is shots fired, R reloading, > a Long Burst going on, and . waiting."
    yield from (f"  {remark}" for remark in view.drills.remarks)
    for caption, timeline in full_entry.list_captioned_timelines(weapon, labels):
        if caption:
            yield f"  {caption}"
        yield from _format_timeline_table(timeline, round_actions)


def _format_timeline_table(timeline: Timeline, round_actions: int) -> Iterator[str]:
    rounds = [timeline[start : start + round_actions] for start in range(0, len(timeline), round_actions)]
    shots_by_round = [sum(beat for beat in beats if isinstance(beat, int)) for beats in rounds]
    rows: list[Sequence[object]] = [["Round", *range(1, len(rounds) + 1)]]
    for action, beats in enumerate(zip(*rounds, strict=True), 1):
        rows.append([f"Action {action}", *(_BEAT_SYMBOLS.get(beat, beat) for beat in beats)])
    rows.append(["Total", *accumulate(shots_by_round)])
    return format_table_lines(rows)
