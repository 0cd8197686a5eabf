"""Detecting changes to the input files of a build."""

import contextlib
import os
import stat
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import watchfiles

from madminute.config.manifest import MANIFEST_FILE, list_manifest_paths
from madminute.config.project import Project
from madminute.config.settings import SETTINGS_FILE
from madminute.images.lookup import list_candidate_paths
from madminute.output.book_dependencies import iter_book_dependencies
from madminute.pipeline import CheckedBook
from madminute.readers.source_discovery import iter_source_files

# A save is complete after this interval with no events.
_DEBOUNCE_MS = 15
# Events only trigger a comparison of file states, so a missed event delays it by this interval at most.
_POLL_MS = 500
# Excel renames the old file, then the new one. A virus scanner can delay the second rename.
_RENAME_TIMEOUT_SECONDS = 1.5

# A signature that changes when a file is saved, or None if the path does not exist.
FileState = tuple[int, ...] | None


class InputTracker:
    """Records the state of each input file just before it is read.

    Sources are few, and are listed again on each poll. Referenced files, mostly images, may number thousands, and are
    polled separately so that they do not delay a saved spreadsheet.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        # None until valid settings have been read.
        self._project: Project | None = None
        self._table_paths: set[Path] = set()
        self._source_states: dict[Path, FileState] = {}
        self._reference_states: dict[Path, FileState] = {}
        self._reference_directories: set[Path] = set()

    def record_settings_state(self) -> None:
        self._source_states = _read_file_states(self._list_source_paths())

    def record_source_states(self, project: Project) -> None:
        settings_path = self._root / SETTINGS_FILE
        self._project = project
        self._source_states = _read_file_states(self._list_source_paths()) | {
            settings_path: self._source_states[settings_path]
        }

    def record_table_paths(self, book: CheckedBook) -> None:
        self._table_paths = set(book.read_result.files.values())

    def track_references(self, referenced_paths: Iterable[Path]) -> None:
        """Replace the tracked references with `referenced_paths`. A path already tracked keeps its recorded state."""
        paths = set(referenced_paths) - self._list_output_paths()
        if paths != self._reference_states.keys():
            self._reference_states = {
                path: self._reference_states[path] if path in self._reference_states else read_file_state(path)
                for path in paths
            }
            self._reference_directories = {path.parent for path, state in self._reference_states.items() if state}

    def has_source_changes(self) -> bool:
        return _read_file_states(self._list_source_paths()) != self._source_states

    def poll_reference_changes(self) -> bool:
        """Return whether a referenced file has changed since the previous call."""
        previous_states, self._reference_states = self._reference_states, _read_file_states(self._reference_states)
        return previous_states != self._reference_states

    def wait_for_renames(self) -> None:
        """Wait, up to a timeout, for missing source files to reappear."""
        existing_paths = [path for path, state in self._source_states.items() if state]
        deadline = time.monotonic() + _RENAME_TIMEOUT_SECONDS
        while not all(map(os.path.exists, existing_paths)) and time.monotonic() < deadline:
            time.sleep(_DEBOUNCE_MS / 1000)

    def list_watched_directories(self) -> set[Path]:
        return {
            self._root,
            *(path.parent for path, state in self._source_states.items() if state),
            *self._reference_directories,
        }

    def _list_source_paths(self) -> set[Path]:
        paths = {self._root / SETTINGS_FILE}
        if self._project:
            paths.update(_iter_project_files(self._project))
            for library in self._project.list_libraries():
                paths.update(_iter_source_paths(library))
        return paths - self._list_output_paths()

    def _list_output_paths(self) -> set[Path]:
        """Return the paths to ignore, because the output directory may overlap the sources."""
        if self._project is None:
            return set()
        return {
            *list_manifest_paths(self._project.output_directory),
            self._project.output_directory / MANIFEST_FILE,
        } - self._table_paths


def _iter_source_paths(project: Project) -> Iterator[Path]:
    yield from (project.root / SETTINGS_FILE, *project.sources)
    with contextlib.suppress(OSError):
        yield from (path for path, _ in iter_source_files(project))


def _iter_project_files(project: Project) -> Iterator[Path]:
    yield from _iter_source_paths(project)
    yield from project.templates_directory.glob("*.j2")
    yield from project.themes_directory.glob("*.toml")
    yield from project.fonts_directory.rglob("*")


def iter_referenced_paths(book: CheckedBook) -> Iterator[Path]:
    """Yield every candidate path of the images and chapters of `book`, including those that do not exist yet."""
    yield from book.image_paths.values()
    yield from iter_book_dependencies(book)
    library_roots = [library.root for library in book.project.list_libraries()]
    for table in book.rows.tables:
        if "image" in table.columns and table.row_numbers:
            directory = book.read_result.files[table.get_location(0, table.columns["image"]).file].parent
            for name in {cell.strip() for cell in table.columns["image"].cells} - {""}:
                yield from list_candidate_paths(book.project, name, directory, *library_roots)


def _read_file_states(paths: Iterable[Path]) -> dict[Path, FileState]:
    return {path: read_file_state(path) for path in paths}


def read_file_state(path: Path) -> FileState:
    """Excel saves by renaming a new file, which changes the inode even if the size and times are equal."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    if stat.S_ISDIR(status.st_mode):
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def iter_poll_ticks(list_directories: Callable[[], set[Path]]) -> Iterator[None]:
    """Yield after each burst of file system events in `list_directories()`, and at least every `_POLL_MS`."""
    while True:
        directories = list_directories()
        existing_directories = [directory for directory in directories if directory.is_dir()]
        with contextlib.suppress(FileNotFoundError):
            events = watchfiles.watch(
                *existing_directories, watch_filter=None, step=_DEBOUNCE_MS, debounce=_POLL_MS, recursive=False,
                rust_timeout=_POLL_MS, yield_on_timeout=True, ignore_permission_denied=True,
            )  # fmt: skip
            for _ in events:
                yield
                if list_directories() != directories:
                    break
