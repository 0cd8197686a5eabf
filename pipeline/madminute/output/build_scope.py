"""Determines which of a project's sources a build covers, and which files it must not overwrite."""

import contextlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from madminute.config.project import Project, get_file_identity, open_project
from madminute.config.settings import SETTINGS_FILE
from madminute.findings.errors import MadminuteError
from madminute.pipeline import CheckedBook
from madminute.readers.file_types import PROSE_SUFFIXES
from madminute.readers.source_discovery import iter_source_files
from madminute.readers.sources import read_sources


class BuildScope:
    """A build covers a full project, a subset of a project's files, or files that belong to no project."""

    def __init__(self, book: CheckedBook) -> None:
        self._book = book
        self._full_project: Project | None = None
        self._project_files: set[Path] = set()
        root = book.project.root
        has_settings = (root / SETTINGS_FILE).is_file()
        is_in_project = has_settings or (root / "raw").is_dir()
        if is_in_project:
            # The project may list a source that is missing, which need not stop a build of another file.
            with contextlib.suppress(MadminuteError, OSError):
                self._full_project = open_project(
                    [root if has_settings else root / "raw"], book.project.output_directory
                )
                self._project_files = _resolve_source_paths(self._full_project)
        is_full_project = is_in_project and self._project_files == _resolve_source_paths(book.project)
        self.is_project_subset = is_in_project and not is_full_project
        # The source names for the manifest. Empty for a full project.
        self.sources = () if is_full_project else tuple(sorted(map(self._to_portable_name, book.project.sources)))

    def contains_sources(self, sources: Sequence[str]) -> bool:
        """Return whether this build covers all `sources`, the source names of a manifest entry."""
        if not self.sources:
            return True
        if not sources:
            return False
        return all(
            any(PurePosixPath(source).is_relative_to(covered_source) for covered_source in self.sources)
            for source in sources
        )

    def is_source_file(self, path: Path) -> bool:
        """Return whether this build, or a build of the full project, reads `path`."""
        if not path.is_file():
            return False
        if get_file_identity(path) in self._known_source_identities:
            return True
        # A text file is a source only if it contains weapons. A generated `tables.md` is not one.
        if self._full_project and self.is_project_subset and path.resolve() in self._project_files:
            return path.resolve() in {source.resolve() for source in read_sources(self._full_project).files.values()}
        return False

    @cached_property
    def _known_source_identities(self) -> set[object]:
        book = self._book
        spreadsheets = [path for path in self._project_files if path.suffix.lower() not in PROSE_SUFFIXES]
        paths = {*book.read_result.files.values(), *book.image_paths.values(), *book.project.sources, *spreadsheets}
        paths.add(book.project.root / SETTINGS_FILE)
        return {get_file_identity(path) for path in paths if path.exists()}

    def _to_portable_name(self, source: Path) -> str:
        project = self._book.project
        return (
            source.resolve().relative_to(project.root).as_posix()
            if source.resolve().is_relative_to(project.root)
            else source.name
        )


def _resolve_source_paths(project: Project) -> set[Path]:
    return {path.resolve() for path, _ in iter_source_files(project)}
