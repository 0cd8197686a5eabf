"""Find the Markdown files that look like chapters but that `[book]` does not list."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from madminute.config.editions import list_chapter_variants
from madminute.config.manifest import list_manifest_paths
from madminute.config.project import Project, format_path
from madminute.readers.file_types import MARKDOWN_SUFFIXES, is_hidden, normalize_suffix
from madminute.readers.markers import strip_generated_regions

_REPOSITORY_FILE_STEMS = ("readme", "changelog", "contributing", "license", "licence")
_MAX_SAMPLE_LENGTH = 1_000_000


def is_possible_chapter(path: Path) -> bool:
    is_markdown = normalize_suffix(path) in MARKDOWN_SUFFIXES and os.path.isfile(path)
    return (
        is_markdown
        and not is_hidden(path)
        and path.stem.lower() not in _REPOSITORY_FILE_STEMS
        and _has_authored_text(path)
    )


def _has_authored_text(path: Path) -> bool:
    """Return whether `path` has text outside its generated regions, which an errata sheet has not."""
    with contextlib.suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
        lines = strip_generated_regions(file.read(_MAX_SAMPLE_LENGTH).splitlines())
        return any(line.strip() and not line.startswith("<!--") for line in lines)
    return False


def format_unlisted_chapter(path: Path) -> str:
    return f"{format_path(path)} (to print it, list it under [book] chapters)"


def iter_unlisted_chapters(project: Project) -> Iterator[Path]:
    """Yield those outside the sources: in the project's root, in `chapters`, or beside a listed chapter."""
    listed_paths = list_chapter_variants(project)
    real_paths = set(map(os.path.realpath, listed_paths))
    for directory in dict.fromkeys([project.root, project.root / "chapters", *(path.parent for path in listed_paths)]):
        if not project.contains_path(directory):
            continue
        generated_paths = list_manifest_paths(directory)
        for path in sorted(directory.glob("*")):
            is_source = any(path.is_relative_to(source) for source in project.sources)
            is_known = is_source or path in generated_paths or os.path.realpath(path) in real_paths
            if not is_known and is_possible_chapter(path):
                yield path
