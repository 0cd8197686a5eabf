"""List a project's source files, and the skipped files that might contain weapons."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from madminute.config.chapters import list_chapter_paths
from madminute.config.editions import list_chapter_variants, list_label_paths
from madminute.config.languages import parse_language
from madminute.config.manifest import list_manifest_paths
from madminute.config.project import Project, format_path
from madminute.config.settings import SETTINGS_FILE
from madminute.findings import file_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.readers.file_types import (
    PROSE_SUFFIXES,
    SKIPPED_SUFFIXES,
    SPREADSHEET_SUFFIXES,
    is_hidden,
    is_temporary_file,
    normalize_suffix,
)
from madminute.readers.output_detection import has_output_name, is_edited_workbook, is_unmodified_output_workbook

_TOOL_DIRECTORIES = (".git", ".hg", ".svn", ".tox", "node_modules", "__MACOSX")
# Files that mark a Python environment and a program's cache.
_TOOL_MARKERS = ("pyvenv.cfg", "CACHEDIR.TAG")


class SourceFile(NamedTuple):
    path: Path
    # True for a file that was named explicitly, and for a spreadsheet in the rules directory.
    requires_table: bool


@dataclass
class SourceListing:
    files: list[SourceFile] = field(default_factory=list)
    # Files that may be sources or output. `output_detection.discard_if_output` decides from their content.
    possible_output: list[Path] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def discover_sources(project: Project) -> SourceListing:
    scanner = _SourceScanner(project)
    for source in project.sources:
        if source.is_dir():
            scanner.scan_directory(source)
        else:
            scanner.add_source(source, requires_table=True)
    if project.has_settings and project.rules_directory.is_dir():
        scanner.scan_directory(project.rules_directory)
    return scanner.listing


def iter_source_files(project: Project) -> Iterator[SourceFile]:
    """Yield the files to watch and to protect from overwriting, with possible output directly in a source directory."""
    listing = discover_sources(project)
    yield from listing.files
    yield from (SourceFile(path, requires_table=False) for path in list_chapter_paths(project) if os.path.isfile(path))
    yield from (SourceFile(path, requires_table=False) for path in list_label_paths(project.root))
    for path in listing.possible_output:
        if path.parent in project.sources and not is_unmodified_output_workbook(path):
            yield SourceFile(path, requires_table=False)


class _SourceScanner:
    def __init__(self, project: Project) -> None:
        self.listing = SourceListing()
        self._project = project
        self._excluded_directories = {
            os.path.realpath(directory) for directory in (project.templates_directory, project.fonts_directory)
        }
        label_paths = [path for path in list_label_paths(project.root) if parse_language(path.stem)]
        # These have readers of their own.
        self._ignored_paths = {
            os.path.realpath(path) for path in (*label_paths, *(other.owned_path for other in project.list_libraries()))
        }
        self._chapters = {
            os.path.realpath(path)
            for path in list_chapter_variants(project)
            if normalize_suffix(path) in PROSE_SUFFIXES
        }
        # Resolved paths, so that symbolic links cause no duplicate visits.
        self._visited_paths: set[str] = set()
        self._generated_paths: set[Path] = set()

    def add_source(self, path: Path, *, requires_table: bool) -> None:
        if self._visit_once(path):
            self.listing.files.append(SourceFile(path, requires_table))

    def scan_directory(self, directory: Path) -> None:
        if not self._visit_once(directory):
            return
        try:
            paths = sorted(directory.iterdir(), key=lambda path: path.name)
        except OSError as error:
            problem = file_codes.UNREADABLE_FILE(
                reason=f"The folder cannot be opened: {error.strerror}.",
                hint="Give yourself permission to read it, or move it out of the book.",
            )
            self.listing.findings.append(create_finding(problem, SourceLocation(format_path(directory))))
            return
        self._generated_paths |= list_manifest_paths(directory)
        # Numbers can save a spreadsheet as a directory.
        subdirectories = [path for path in paths if os.path.isdir(path) and normalize_suffix(path) != ".numbers"]
        for path in sorted(set(paths) - set(subdirectories), key=lambda path: path.name):
            self._classify_file(path)
        for subdirectory in subdirectories:
            self._classify_directory(subdirectory)

    def _visit_once(self, path: Path) -> bool:
        real_path = os.path.realpath(path)
        is_new = real_path not in self._visited_paths
        self._visited_paths.add(real_path)
        return is_new

    def _record_skipped(self, path: Path, reason: str) -> None:
        self.listing.skipped.append(f"{format_path(path)} ({reason})")

    def _classify_directory(self, directory: Path) -> None:
        real_path = os.path.realpath(directory)
        # A project inside a library's directory is a book that draws on it.
        is_nested_project = self._project.library_path and os.path.isfile(directory / SETTINGS_FILE)
        if _is_tool_directory(directory) or real_path in self._ignored_paths or is_nested_project:
            return
        if is_hidden(directory) or real_path in self._excluded_directories:
            if _contains_spreadsheet(directory):
                self._record_skipped(directory, "hidden" if is_hidden(directory) else "not a folder for sources")
        elif Path(os.path.realpath(directory.parent)).is_relative_to(real_path):
            self._record_skipped(directory, "a link to a folder that holds it")
        else:
            self.scan_directory(directory)

    def _classify_file(self, path: Path) -> None:
        suffix = normalize_suffix(path)
        real_path = os.path.realpath(path)
        if is_temporary_file(path) or real_path in self._chapters or real_path in self._ignored_paths:
            return
        if path in self._generated_paths:
            self._classify_generated_file(path)
        elif suffix in SKIPPED_SUFFIXES:
            self._record_skipped(path, "not a kind of file that is read")
        elif suffix not in SPREADSHEET_SUFFIXES and suffix not in PROSE_SUFFIXES:
            if not os.path.exists(path):
                self._record_skipped(path, "a link that leads nowhere")
        elif is_hidden(path):
            self._record_skipped(path, "hidden")
        elif has_output_name(path, self._project):
            self._add_possible_output(path)
        else:
            self.add_source(
                path, requires_table=path.parent == self._project.rules_directory and suffix not in PROSE_SUFFIXES
            )

    def _classify_generated_file(self, path: Path) -> None:
        if is_edited_workbook(path):
            self._add_possible_output(path)
        elif normalize_suffix(path) in SPREADSHEET_SUFFIXES and path.parent in self._project.sources:
            self._record_skipped(path, "built by madminute")

    def _add_possible_output(self, path: Path) -> None:
        if path not in self._project.sources and self._visit_once(path):
            self.listing.possible_output.append(path)


def _is_tool_directory(directory: Path) -> bool:
    return directory.name in _TOOL_DIRECTORIES or any(os.path.exists(directory / name) for name in _TOOL_MARKERS)


def _contains_spreadsheet(directory: Path) -> bool:
    return any(name.lower().endswith(SPREADSHEET_SUFFIXES) for _, _, names in os.walk(directory) for name in names)
