"""The Markdown files that `[book]` lists as `chapters`, `introductions` and `appendices`."""

import os
from collections.abc import Iterable
from pathlib import Path

from madminute.config.languages import list_fallback_languages
from madminute.config.project import Project


def list_chapter_paths(project: Project) -> list[Path]:
    """Return the path of every listed file, whether or not it exists, or else of its translation."""
    return [_prefer_translation(path, project) for path in list_original_chapter_paths(project)]


def list_original_chapter_paths(project: Project) -> list[Path]:
    settings = project.settings
    names = (*settings.book_chapters, *settings.book_introductions, *settings.book_appendices)
    return list(dict.fromkeys(_resolve_path(project, name) for name in names))


def resolve_chapter_paths(project: Project, names: Iterable[str]) -> list[Path]:
    """Return an absolute path for each of `names`, which are relative to the project's root, or its translation."""
    return [_prefer_translation(_resolve_path(project, name), project) for name in names]


def find_chapter_translation(path: Path, language: str) -> Path | None:
    """Return the file such as `rules.fr.md` beside the chapter at `path`, if there is one."""
    candidates = (path.parent / f"{path.stem}.{code}{path.suffix}" for code in list_fallback_languages(language))
    return next(filter(os.path.isfile, candidates), None)


def strip_language_suffix(path: Path, language: str) -> Path:
    """Return the original of the chapter at `path` if it is a translation into `language`, or else `path`."""
    stem, _, code = path.stem.rpartition(".")
    return path.with_stem(stem) if stem and code in list_fallback_languages(language) else path


def _prefer_translation(path: Path, project: Project) -> Path:
    return find_chapter_translation(path, project.settings.language) or path


def _resolve_path(project: Project, name: str) -> Path:
    return Path(os.path.abspath(project.root / name.replace("\\", "/")))
