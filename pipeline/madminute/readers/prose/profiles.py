"""Read the profiles in a chapter into a weapon table."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from madminute.findings import file_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.findings.problem import Problem
from madminute.readers.markers import strip_generated_regions
from madminute.readers.prose.lines import (
    BOLD_RANK,
    ProseLine,
    parse_markdown_line,
    parse_markdown_lines,
    parse_plain_lines,
)
from madminute.readers.prose.profile_names import ProfileName, choose_profile_names
from madminute.readers.prose.stat_lines import is_profile_like, is_weapon_type, join_wrapped_profiles, split_stat_line
from madminute.readers.tables.table import ReadResult, SourceTable, TextColumn
from madminute_schemas.weapons import PROFILE_KEYS, WEAPONS

_RM_INDEX = PROFILE_KEYS.index("rm")
_NEGATIVE_NUMBER = re.compile("[-−–][0-9½⅓¼]")


class Profile(NamedTuple):
    line: ProseLine
    stats: list[str]
    # The lines between the previous profile and this one.
    preceding_lines: list[ProseLine]
    # A name that precedes the stats on the same line.
    inline_name: ProfileName | None


def read_profiles(text: str, file: str, *, is_markdown: bool, include_generated: bool) -> ReadResult:
    raw_lines = re.split("\r\n|\r|\n", text)
    if not include_generated:
        raw_lines = strip_generated_regions(raw_lines)
    lines = list(
        join_wrapped_profiles(parse_markdown_lines(raw_lines) if is_markdown else parse_plain_lines(raw_lines))
    )
    profiles = list(iter_profiles(lines, is_markdown=is_markdown))
    names = choose_profile_names([[] if profile.inline_name else profile.preceding_lines for profile in profiles])

    table = SourceTable(WEAPONS, SourceLocation(file))
    findings = []
    entries = []
    section = None
    for profile, preceding_name in zip(profiles, names, strict=True):
        name = profile.inline_name or preceding_name
        name_text = name.line.text if name else ""
        location = SourceLocation(file, line=profile.line.number)
        section = _find_section_heading(profile.preceding_lines, name) or section
        stats = insert_blank_rm(profile.stats)
        if profile.line.is_struck or (name and name.line.is_struck):
            findings.append(
                create_finding(file_codes.STRUCK_OUT(value=quote_value(name_text), result="it is left out"), location)
            )
        elif len(stats) != len(PROFILE_KEYS):
            findings.append(create_finding(create_stat_count_problem(len(stats)), location, name_text or None))
        else:
            if name and name.is_ambiguous:
                findings.append(create_finding(file_codes.DOUBTFUL_NAME(value=quote_value(name_text)), location))
            entries.append([name_text, *stats])
            table.row_numbers.append(None)
            table.line_numbers.append(profile.line.number)
            table.sections.append(section)

    findings += _report_unread_lines(lines, profiles, {entry[0] for entry in entries}, file)
    if not entries:
        return ReadResult(findings=findings)
    for key, cells in zip(("name", *PROFILE_KEYS), zip(*entries, strict=True), strict=True):
        table.columns[key] = TextColumn(None, cells)
    return ReadResult([table], findings)


def iter_profiles(lines: list[ProseLine], *, is_markdown: bool) -> Iterator[Profile]:
    preceding_lines: list[ProseLine] = []
    for line in lines:
        stats = split_stat_line(line.text)
        if stats is None:
            preceding_lines.append(line)
            continue
        inline_name = None
        if is_weapon_type(stats[1]) and (not is_weapon_type(stats[0]) or len(stats) > len(PROFILE_KEYS)):
            raw_name = stats.pop(0)
            inline_name = ProfileName(
                parse_markdown_line(line.number, raw_name) if is_markdown else ProseLine(line.number, raw_name),
                is_ambiguous=False,
            )
        yield Profile(line, stats, _drop_unrelated_table_cells(preceding_lines, line), inline_name)
        preceding_lines = []


def _drop_unrelated_table_cells(preceding_lines: list[ProseLine], stat_line: ProseLine) -> list[ProseLine]:
    """Drop table cells from `preceding_lines`, except the first in the row of `stat_line`, which gets `BOLD_RANK`."""
    prose_lines = [line for line in preceding_lines if not line.is_table_cell]
    same_row_cells = [line for line in preceding_lines if line.is_table_cell and line.number == stat_line.number]
    if same_row_cells:
        return [*prose_lines, same_row_cells[0]._replace(rank=BOLD_RANK)]
    # In a table of one column, the name is in the row above.
    if stat_line.is_table_cell and preceding_lines:
        return preceding_lines
    return prose_lines


def _find_section_heading(preceding_lines: list[ProseLine], name: ProfileName | None) -> str | None:
    for line in reversed(preceding_lines):
        if line.is_heading and not (name and line is name.line):
            return line.text
    return None


def insert_blank_rm(stats: list[str]) -> list[str]:
    """Insert a blank RM if `stats` is one short. A negative number at that index means that another stat is missing."""
    if len(stats) == len(PROFILE_KEYS) - 1 and not _NEGATIVE_NUMBER.match(stats[_RM_INDEX]):
        return [*stats[:_RM_INDEX], "", *stats[_RM_INDEX:]]
    return stats


def create_stat_count_problem(stat_count: int) -> Problem:
    order = " • ".join(WEAPONS.columns[key].header for key in PROFILE_KEYS)
    return file_codes.RAGGED_ROW(
        reason=f"This profile has {stat_count} stats. "
        f"A profile has {len(PROFILE_KEYS) - 1}, or {len(PROFILE_KEYS)} with RM.",
        hint=f"The order is {order}. Type a dash for a blank.",
    )


def _report_unread_lines(
    lines: list[ProseLine], profiles: list[Profile], names: set[str], file: str
) -> Iterator[Finding]:
    """Report each line with stats in an unsupported layout, unless it starts with one of `names`."""
    profile_line_numbers = {profile.line.number for profile in profiles}
    for line_number, group in groupby(lines, key=lambda line: line.number):
        parts = list(group)
        if line_number in profile_line_numbers or parts[0].text in names:
            continue
        # A chapter with only tables is print copy, and is reported as skipped.
        if parts[0].is_table_cell and not profiles:
            continue
        if is_profile_like(" ".join(part.text for part in parts)):
            yield create_finding(file_codes.UNREAD_PROFILE(), SourceLocation(file, line=line_number))
