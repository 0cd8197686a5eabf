"""Creates the findings of `build --check`, grouping the files of each subdirectory."""

from collections import defaultdict
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from madminute.config.project import format_path
from madminute.findings import output_codes
from madminute.findings.file_codes import format_truncated_names
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.problem import Severity


class StaleReason(Enum):
    MISSING = "missing"
    OUT_OF_DATE = "out of date"
    OBSOLETE = "no longer built"
    FROM_EARLIER_BUILD = "out of date, from an earlier build"


class StaleFile(NamedTuple):
    # A POSIX path relative to the output directory.
    name: str
    reason: StaleReason
    rebuild_command: str = "build"


def create_stale_findings(files: Iterable[StaleFile], output_directory: Path) -> list[Finding]:
    """Return a finding for each top-level file, and one for each subdirectory and `StaleReason`."""
    groups: defaultdict[StaleFile, list[str]] = defaultdict(list)
    for file in files:
        groups[file._replace(name=file.name.partition("/")[0])].append(file.name)
    return [_create_group_finding(group, names, output_directory) for group, names in groups.items()]


def create_orphan_finding(output_directory: Path, name: str, severity: Severity) -> Finding:
    """Return the finding for the file `name`, whose custom template was deleted."""
    problem = output_codes.STALE_OUTPUT(subject=name, state="is out of date: its template is gone", command="build")
    finding = create_finding(problem, SourceLocation(format_path(output_directory / name)))
    return finding._replace(severity=severity, hint="Delete the file, or restore its template.")


def _create_group_finding(group: StaleFile, names: list[str], output_directory: Path) -> Finding:
    if len(names) == 1:
        subject, state, path = names[0], f"is {group.reason.value}", output_directory / names[0]
    else:
        examples = format_truncated_names([name.removeprefix(f"{group.name}/") for name in names])
        subject = f"{len(names):,} files in {group.name}/"
        state, path = f"are {group.reason.value}: {examples}", output_directory / group.name
    if group.reason is StaleReason.FROM_EARLIER_BUILD:
        state += ". Delete what you no longer want"
    problem = output_codes.STALE_OUTPUT(subject=subject, state=state, command=group.rebuild_command)
    return create_finding(problem, SourceLocation(format_path(path)))
