"""Validate manuscript paths and read their bytes."""

from collections.abc import Iterable
from pathlib import Path

from madminute.config import limits
from madminute.config.project import format_path
from madminute.findings.errors import MadminuteError
from madminute.readers.file_types import SPREADSHEET_SUFFIXES, is_temporary_file, normalize_suffix

_UNSUPPORTED_DOCUMENT_SUFFIXES = (
    ".doc",
    ".docm",
    ".dot",
    ".dotx",
    ".odt",
    ".rtf",
    ".pages",
    ".gdoc",
    ".pdf",
    ".indd",
    ".idml",
)


def is_word_document(path: Path) -> bool:
    return normalize_suffix(path) == ".docx"


def deduplicate_manuscript_paths(paths: Iterable[str | Path]) -> list[Path]:
    """Return each file in `paths` once, without the lock files that `*.docx` matches while Word is open."""
    unique_paths = {Path(path).resolve(): Path(path) for path in paths if not is_temporary_file(Path(path))}
    if not unique_paths:
        raise MadminuteError("Name at least one manuscript.")
    return list(unique_paths.values())


def read_manuscript_bytes(path: Path) -> bytes:
    name = format_path(path)
    if not path.is_file():
        raise MadminuteError(f"There is no file {name}.")
    if normalize_suffix(path) in _UNSUPPORTED_DOCUMENT_SUFFIXES:
        raise MadminuteError(f"{name} cannot be read. Save it as a Word document (.docx), Markdown or plain text.")
    if normalize_suffix(path) in SPREADSHEET_SUFFIXES:
        raise MadminuteError(f"{name} is a spreadsheet, not a manuscript. To name the book, put --from before it.")
    if path.stat().st_size > limits.MAX_MANUSCRIPT_BYTES:
        raise MadminuteError(f"{name} is over {limits.MAX_MANUSCRIPT_BYTES // 10**6} MB. Split it into chapters.")
    return path.read_bytes()
