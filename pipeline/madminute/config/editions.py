"""Selecting the edition of a project in one language, and locating the files that translate it."""

import glob
import os
from collections.abc import Sequence
from pathlib import Path

from madminute.config.chapters import list_original_chapter_paths
from madminute.config.languages import ENGLISH, parse_language
from madminute.config.project import Project, format_path, open_project
from madminute.config.setting_types import LANGUAGE
from madminute.config.settings import SETTINGS_FILE, read_settings
from madminute.findings.errors import MadminuteError
from madminute.findings.messages import quote_value

_LABEL_FILE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods", ".xls")


def open_edition(paths: Sequence[str | Path], output_directory: str | Path | None, language: str | None) -> Project:
    """Open the project at `paths` in `language`. An explicit `output_directory` gets no subdirectory."""
    project = open_project(paths, output_directory)
    edition = select_edition(project, language)
    return edition._replace(output_directory=project.output_directory) if output_directory else edition


def select_edition(project: Project, language: str | None) -> Project:
    """Return `project` in `language`. A translated edition's output goes to a subdirectory named by its code."""
    code = project.settings.language if language is None else parse_language(language)
    if code is None:
        raise MadminuteError(f"The language must be {LANGUAGE.description}, not {quote_value(language or '')}.")
    if code == project.settings.language:
        return project
    return project._replace(
        settings=project.settings._replace(language=code), output_directory=project.output_directory / code
    )


def read_original_language(project: Project) -> str:
    """Return the `language` setting as it is in the settings file, whichever edition `project` is."""
    path = project.root / SETTINGS_FILE
    return read_settings(path, format_path(path)).language if path.is_file() else ENGLISH


def get_labels_directory(root: Path) -> Path:
    return root / "labels"


def list_label_paths(root: Path) -> list[Path]:
    """Return the spreadsheets in the labels directory of the project at `root`, without hidden and lock files."""
    paths = get_labels_directory(root).glob("[!.~]*")
    return sorted(path for path in paths if path.suffix.lower() in _LABEL_FILE_SUFFIXES and os.path.isfile(path))


def list_chapter_variants(project: Project) -> list[Path]:
    """Return every listed chapter, and each translation of one, such as `rules.fr.md` beside `rules.md`."""
    originals = list_original_chapter_paths(project)
    candidates = (
        candidate
        for path in originals
        if os.path.isdir(path.parent)
        for candidate in path.parent.glob(f"{glob.escape(path.stem)}.*{glob.escape(path.suffix)}")
    )
    return [*originals, *(path for path in candidates if parse_language(path.stem.rpartition(".")[2]))]
