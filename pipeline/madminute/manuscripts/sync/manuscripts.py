"""Updating several manuscripts atomically."""

from collections.abc import Iterable
from pathlib import Path

from madminute.config.project import format_path
from madminute.findings.errors import DataError, MadminuteError
from madminute.findings.finding import SourceLocation
from madminute.manuscripts.sync.markdown import sync_markdown
from madminute.manuscripts.sync.region_renderer import RegionRenderer, SyncResult
from madminute.output.atomic_write import write_atomically
from madminute.output.office_locks import raise_if_open_in_office
from madminute.output.renderer import Renderer
from madminute.pipeline import CheckedBook
from madminute.readers.file_types import PROSE_SUFFIXES, normalize_suffix
from madminute.readers.manuscript_files import deduplicate_manuscript_paths, is_word_document, read_manuscript_bytes
from madminute.readers.regions import create_bad_marker_finding


def sync_manuscripts(
    book: CheckedBook, manuscripts: Iterable[str | Path], *, check: bool = False, overwrite: bool = False
) -> list[Path]:
    """Rewrite the manuscripts that are out of date, and return their paths. With `check`, raise instead."""
    paths = deduplicate_manuscript_paths(manuscripts)
    originals = {path: _read_manuscript(path) for path in paths}
    with Renderer(book.project, book.project.settings) as renderer:
        region_renderer = RegionRenderer(book.build_catalogue(), renderer, overwrite=overwrite)
        results = {path: _sync_manuscript(path, data, region_renderer) for path, data in originals.items()}

    errors = [finding for result in results.values() for finding in result.errors]
    if not errors and not any(result.has_regions for result in results.values()):
        errors.append(create_bad_marker_finding("There are no markers.", SourceLocation(format_path(paths[0]))))
    stale_findings = [finding for result in results.values() for finding in result.stale_findings]
    if errors or (check and stale_findings):
        raise DataError("No manuscript was changed.", errors or stale_findings)
    if check:
        return []
    changed = {path: result.data for path, result in results.items() if result.data != originals[path]}
    for path in changed:
        book.project.raise_if_in_library(path)
    for path in paths:
        raise_if_open_in_office(path.resolve())
    for path in changed:
        if read_manuscript_bytes(path) != originals[path]:
            raise MadminuteError(f"{format_path(path)} was saved while `sync` ran, so nothing was changed. Try again.")
    # Resolving a symbolic link replaces its target and preserves the link.
    return write_atomically((path.resolve(), data) for path, data in changed.items())


def _read_manuscript(path: Path) -> bytes:
    data = read_manuscript_bytes(path)
    if not is_word_document(path) and normalize_suffix(path) not in PROSE_SUFFIXES:
        suffixes = ", ".join([".docx", *PROSE_SUFFIXES])
        raise MadminuteError(f"{format_path(path)} is not a file type that `sync` writes. Use one of: {suffixes}.")
    return data


def _sync_manuscript(path: Path, data: bytes, region_renderer: RegionRenderer) -> SyncResult:
    display_name = format_path(path)
    if not is_word_document(path):
        return sync_markdown(data, display_name, region_renderer)
    # Markdown manuscripts do not need python-docx.
    from madminute.manuscripts.sync.word import sync_word

    return sync_word(data, display_name, region_renderer)
