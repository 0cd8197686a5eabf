"""Classify a file by its name or its signature."""

from pathlib import Path

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
MARKDOWN_SUFFIXES = (".md", ".markdown")
PROSE_SUFFIXES = (".txt", *MARKDOWN_SUFFIXES)
# Unsupported spreadsheet formats. Such a file in a source directory is probably part of the book, so it is an error.
UNSUPPORTED_SUFFIXES = (".xlsb", ".numbers", ".fods", ".gsheet")
SPREADSHEET_SUFFIXES = (*WORKBOOK_SUFFIXES, ".csv", ".tsv", ".tab", *UNSUPPORTED_SUFFIXES)
# Other formats that may contain weapons. They are reported as skipped.
SKIPPED_SUFFIXES = (
    *(".xlt", ".xltx", ".xltm", ".ots", ".sxc", ".gnumeric", ".et", ".wks", ".xlr", ".dif", ".slk", ".dbf", ".psv"),
    *(".doc", ".docx", ".odt", ".rtf", ".pages", ".gdoc"),
    *(".zip", ".gz", ".7z", ".rar", ".lnk", ".url", ".icloud"),
)
# Lock files and metadata files of Office, LibreOffice, Emacs and macOS.
_TEMPORARY_FILE_PREFIXES = ("~$", ".~lock.", ".#", "._")
_ZIP_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"


def normalize_suffix(path: Path) -> str:
    return path.suffix.lower().strip()


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP_SIGNATURE, XLS_SIGNATURE))


def is_temporary_file(path: Path) -> bool:
    return path.name.startswith(_TEMPORARY_FILE_PREFIXES)


def is_hidden(path: Path) -> bool:
    """Return whether the name starts with `.` or `~`, unless it starts with a calibre, as `.22 pistols.csv` does."""
    is_calibre = path.name.startswith(".") and path.name[1:2].isdigit()
    return path.name.startswith((".", "~")) and not is_calibre
