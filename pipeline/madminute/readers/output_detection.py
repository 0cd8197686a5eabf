"""Distinguish sources from output files that the manifest does not identify.

A built workbook may have been edited, or its manifest deleted. A file with an output's name counts as a source if it
shares no weapon with the rest of the book.
"""

import os
import re
import zipfile
from pathlib import Path

from madminute.config.project import Project, format_path
from madminute.config.report_markers import CHECKSUM_PREFIX
from madminute.findings import file_codes
from madminute.findings.finding import SourceLocation, create_finding
from madminute.readers.file_types import normalize_suffix
from madminute.readers.tables.table import ReadResult
from madminute_schemas.notation.text import normalize_line
from madminute_schemas.weapons import WEAPONS

# Built workbooks have a fixed date, so that builds repeat. Any program that saves one changes it.
_FIXED_MODIFIED_DATE = b">2000-01-01T00:00:00Z</dcterms:modified>"
# The last line of a text or CSV report, as any program saves it, or the archive comment of a workbook.
_FINAL_CHECKSUM = re.compile(CHECKSUM_PREFIX + rb'[0-9a-f]{32}[\s",;]*\Z')


def has_output_name(path: Path, project: Project) -> bool:
    """Return whether `path` is in an output directory, and is named `weapons.xlsx` or after a custom template."""
    if path.name != "weapons.xlsx" and not os.path.exists(project.templates_directory / f"{path.name}.j2"):
        return False
    output_directories = {
        os.path.realpath(directory) for directory in (project.output_directory, project.root / project.settings.out)
    }
    return os.path.realpath(path.parent) in output_directories or os.path.exists(path.parent / "weapons.schema.json")


def is_unmodified_output_workbook(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive, archive.open("docProps/core.xml") as properties:
            return _FIXED_MODIFIED_DATE in properties.read(10_000)
    except Exception:
        # A workbook written by madminute always opens.
        return False


def has_report_checksum(data: bytes) -> bool:
    """Return whether `data` ends as a report from `compare`, `balance` or `diff` does."""
    return _FINAL_CHECKSUM.search(data[-200:]) is not None


def is_edited_workbook(path: Path) -> bool:
    return normalize_suffix(path) == ".xlsx" and not is_unmodified_output_workbook(path)


def list_weapon_names(read_result: ReadResult) -> list[str]:
    return [normalize_line(name) for table in read_result.tables if table.kind is WEAPONS for name in table.names]


def discard_if_output(path: Path, read_result: ReadResult, names_in_book: set[str]) -> ReadResult:
    """Return `read_result` if `path` is a source. Otherwise return a result with only a skip entry or a warning."""
    file, names = format_path(path), list_weapon_names(read_result)
    skipped_result = ReadResult(skipped=[f"{file} (built by madminute)"])
    if not names_in_book:
        return read_result
    if is_unmodified_output_workbook(path):
        return skipped_result
    if names_in_book.isdisjoint(names):
        return read_result

    unique_names = [name for name in names if name not in names_in_book]
    if unique_names:
        loss = f"Only this file has {file_codes.format_truncated_names(unique_names)}."
    elif is_edited_workbook(path):
        loss = "Any changes made in it are not in the book."
    else:
        return skipped_result
    return ReadResult(findings=[create_finding(file_codes.EDITED_OUTPUT(loss=loss), SourceLocation(file))])
