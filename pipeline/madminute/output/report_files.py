"""Writing a report to a file, without replacing content that madminute did not write."""

from collections.abc import Callable, Sequence
from pathlib import Path

from madminute.config.chapters import list_chapter_paths
from madminute.config.project import Project, format_path
from madminute.config.report_markers import CHECKSUM_PREFIX
from madminute.findings import output_codes
from madminute.findings.errors import DataError, MadminuteError
from madminute.findings.finding import SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.output.atomic_write import write_atomically
from madminute.output.checksums import verify_checksum
from madminute.output.office_locks import raise_if_open_in_office
from madminute.readers.file_types import PROSE_SUFFIXES, SPREADSHEET_SUFFIXES, is_workbook, normalize_suffix
from madminute.readers.formats.grid import UnreadableFileError
from madminute.readers.source_discovery import SourceFile, iter_source_files
from madminute.readers.sources import read_file, read_sources

_MAX_QUOTED_LINES = 3


def list_lines(data: bytes) -> list[str]:
    """Return the non-blank lines of `data`."""
    return [line for line in data.decode("utf-8-sig", errors="replace").splitlines() if line.strip()]


def save_report(
    path: Path,
    data: bytes,
    project: Project,
    versions: Sequence[str] = (),
    find_unrecognized_lines: Callable[[bytes], list[str]] | None = None,
    *,
    overwrite: bool,
) -> None:
    """Write `data` to `path`. Even with `overwrite`, a source, a chapter or one of `versions` is never replaced.

    A file with no checksum is replaced if `find_unrecognized_lines` returns none of its lines.
    """
    project.raise_if_in_library(path)
    if path.exists():
        _raise_if_input(path, project, versions)
        raise_if_open_in_office(path)
        if not overwrite and (reason := _describe_loss(path.read_bytes(), data, find_unrecognized_lines or list_lines)):
            problem = output_codes.WOULD_BE_LOST(subject=path.name, cause=reason, action="replaced")
            raise DataError("Nothing was written.", [create_finding(problem, SourceLocation(format_path(path)))])
    write_atomically([(path.resolve(), data)])


def _raise_if_input(path: Path, project: Project, versions: Sequence[str]) -> None:
    inputs = [file for name in versions for file in (Path(name), Path(name, "weapons.json"))]
    if normalize_suffix(path) in PROSE_SUFFIXES:
        inputs += [*read_sources(project).files.values(), *list_chapter_paths(project)]
    elif normalize_suffix(path) in SPREADSHEET_SUFFIXES:
        # A table that this command did not read may belong to a library, or to another part of the book.
        try:
            inputs += [path] if read_file(SourceFile(path, False), path.name, project.settings).tables else []
        except UnreadableFileError:
            inputs += (source.path for source in iter_source_files(project))
    if path.resolve() in {file.resolve() for file in inputs}:
        raise MadminuteError(f"{format_path(path)} is part of the book, or one of its versions. Choose another --out.")


def _describe_loss(
    old_data: bytes, new_data: bytes, find_unrecognized_lines: Callable[[bytes], list[str]]
) -> str | None:
    """Describe the content of `old_data` that madminute did not write. Return None if there is none."""
    is_valid = verify_checksum(old_data)
    if is_valid:
        return None
    unrecognized_lines = find_unrecognized_lines(old_data)
    if is_valid is None and not unrecognized_lines:
        return None
    reason = "has content that madminute did not write" if is_valid is None else "was edited after madminute wrote it"
    if old_data.startswith(b"%PDF") or is_workbook(old_data):
        return reason
    new_lines = set(list_lines(new_data))
    for candidates in (unrecognized_lines, list_lines(old_data)):
        if lost_lines := [
            line for line in candidates if line not in new_lines and CHECKSUM_PREFIX.decode() not in line
        ]:
            ellipsis = ", ..." if len(lost_lines) > _MAX_QUOTED_LINES else ""
            return f"{reason} ({', '.join(map(quote_value, lost_lines[:_MAX_QUOTED_LINES]))}{ellipsis})"
    return reason
