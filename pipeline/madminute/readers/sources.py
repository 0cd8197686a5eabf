"""Read all of a project's source files into one `ReadResult`."""

import contextlib
from collections.abc import Collection
from pathlib import Path

from madminute.config import limits
from madminute.config.project import Project, format_path
from madminute.config.settings import SETTINGS_FILE, Settings
from madminute.findings import file_codes
from madminute.findings.finding import SourceLocation, create_finding
from madminute.readers.file_types import (
    MARKDOWN_SUFFIXES,
    PROSE_SUFFIXES,
    UNSUPPORTED_SUFFIXES,
    WORKBOOK_SUFFIXES,
    is_workbook,
    normalize_suffix,
)
from madminute.readers.formats.delimited import detect_delimiter, has_name_and_type_headers, read_delimited
from madminute.readers.formats.grid import UnreadableFileError, create_too_large_error, create_unreadable_error
from madminute.readers.formats.text_encoding import BYTE_ORDER_MARKS, check_assumed_encoding, decode_text
from madminute.readers.output_detection import discard_if_output, has_report_checksum, list_weapon_names
from madminute.readers.prose.profiles import read_profiles
from madminute.readers.prose.stat_lines import BULLET_PATTERN
from madminute.readers.source_discovery import SourceFile, discover_sources
from madminute.readers.tables.comments import clear_obsidian_comments
from madminute.readers.tables.custom_columns import unify_custom_columns
from madminute.readers.tables.library_rows import find_library_header_rows
from madminute.readers.tables.table import ReadResult
from madminute.readers.tables.worksheet_reader import read_worksheet
from madminute.readers.unlisted_chapters import format_unlisted_chapter, is_possible_chapter, iter_unlisted_chapters
from madminute_schemas.notation.text import normalize_key

_SAVE_AS_SPREADSHEET = "Save it as .xlsx, .ods or .csv."
_SAVE_AS_UTF_8 = 'Save it as “CSV UTF-8”, or name its encoding in madminute.toml, such as encoding = "cp1251".'


def read_sources(project: Project, library_names: Collection[str] = ()) -> ReadResult:
    """A row with one of the normalized `library_names` is a weapon, even if it has no other cell."""
    listing = discover_sources(project)
    combined_result = ReadResult(findings=listing.findings, skipped=listing.skipped)
    for source in listing.files:
        combined_result.merge(_read_source(source, project, library_names))
    for path in listing.possible_output:
        result = _read_source(SourceFile(path, requires_table=False), project, library_names)
        combined_result.merge(discard_if_output(path, result, set(list_weapon_names(combined_result))))
    if (project.root / SETTINGS_FILE).is_file() and not project.library_path:
        unlisted_paths = (
            path for path in iter_unlisted_chapters(project) if not is_skipped_file(path, project.settings)
        )
        combined_result.skipped += map(format_unlisted_chapter, unlisted_paths)
    unify_custom_columns(combined_result.tables)
    return combined_result


def _is_in_skip_list(name: str, settings: Settings) -> bool:
    return normalize_key(name) in map(normalize_key, settings.skip)


def is_skipped_file(path: Path, settings: Settings) -> bool:
    return any(_is_in_skip_list(name, settings) for name in (path.name, path.stem))


def _read_source(source: SourceFile, project: Project, library_names: Collection[str]) -> ReadResult:
    path, file = source.path, format_path(source.path)
    if not source.requires_table and is_skipped_file(path, project.settings):
        return ReadResult(skipped=[file])
    try:
        result = read_file(source, file, project.settings, library_names)
    except UnreadableFileError as error:
        return ReadResult(findings=[create_finding(error.problem, SourceLocation(file, line=error.line))])

    if result.tables:
        result.files[file] = path
    elif not result.findings:
        if source.requires_table:
            code = file_codes.NO_RULE_TABLE if path.parent == project.rules_directory else file_codes.NO_TABLE
            result.findings.append(create_finding(code(), SourceLocation(file)))
        else:
            result.skipped = [format_unlisted_chapter(path) if is_possible_chapter(path) else file]
    return result


def read_file(source: SourceFile, file: str, settings: Settings, library_names: Collection[str] = ()) -> ReadResult:
    """Read `source`, which findings refer to as `file`. Raises `UnreadableFileError`."""
    suffix = normalize_suffix(source.path)
    if suffix in UNSUPPORTED_SUFFIXES:
        raise create_unreadable_error(f"Files of the kind {suffix} cannot be read.", _SAVE_AS_SPREADSHEET)
    data = _read_source_bytes(source.path)
    if not data or data in BYTE_ORDER_MARKS:
        if suffix in PROSE_SUFFIXES and not source.requires_table:
            return ReadResult()
        raise create_unreadable_error("The file is empty.", "Save it again, or delete it.")

    if has_report_checksum(data):
        return ReadResult(skipped=[file])
    if is_workbook(data):
        from madminute.readers.formats.workbook import read_workbook

        result = ReadResult()
        for grid in read_workbook(
            source.path, data, file, lambda worksheet_name: not _is_in_skip_list(worksheet_name, settings)
        ):
            result.merge(read_worksheet(grid, settings.private_columns, library_names))
        return result

    hint = _SAVE_AS_SPREADSHEET if suffix in WORKBOOK_SUFFIXES else _SAVE_AS_UTF_8
    text, is_unicode = decode_text(data, settings.encoding, hint)
    result = _read_text(text, source, file, settings, library_names)
    if result.tables and not is_unicode and not settings.encoding:
        result.findings += check_assumed_encoding(text, file)
    return result


def _read_source_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.MAX_FILE_BYTES:
            raise create_too_large_error("The file", f"{limits.MAX_FILE_BYTES // 10**6} MB")
        with path.open("rb") as stream:
            return stream.read(limits.MAX_FILE_BYTES)
    except OSError as error:
        if path.is_symlink() and isinstance(error, FileNotFoundError):
            raise create_unreadable_error(
                "This is a link to a file that is not there.", "Mend the link, or delete it."
            ) from None
        reason = f"The file cannot be opened: {error.strerror}."
        raise create_unreadable_error(reason, "Close it elsewhere, and try again.") from None


def _read_text(
    text: str, source: SourceFile, file: str, settings: Settings, library_names: Collection[str]
) -> ReadResult:
    if max(text.count("\n"), text.count("\r")) > limits.MAX_LINES:
        raise create_too_large_error("The file", f"{limits.MAX_LINES:,} lines")
    suffix = normalize_suffix(source.path)

    def read_as_prose() -> ReadResult:
        visible_text = clear_obsidian_comments(text) if suffix in MARKDOWN_SUFFIXES else text
        return read_profiles(visible_text, file, is_markdown=suffix != ".txt", include_generated=source.requires_table)

    if suffix in MARKDOWN_SUFFIXES:
        return read_as_prose()
    delimiter = detect_delimiter(text)
    if delimiter is None and library_names and suffix not in PROSE_SUFFIXES:
        delimiter = _detect_library_table_delimiter(text, file, library_names)
    if delimiter is None:
        if suffix in WORKBOOK_SUFFIXES:
            raise create_unreadable_error(
                f"The name ends in {suffix}, but this is not a workbook.", _SAVE_AS_SPREADSHEET
            )
        # The rows of a spreadsheet with no header are not profiles, whatever their order.
        return read_as_prose() if suffix in PROSE_SUFFIXES or BULLET_PATTERN.search(text) else ReadResult()
    # A sentence or a table in a chapter may resemble a header row.
    if suffix in PROSE_SUFFIXES and not has_name_and_type_headers(text):
        prose_result = read_as_prose()
        if prose_result.tables:
            return prose_result
    return read_worksheet(read_delimited(text, file, delimiter), settings.private_columns, library_names)


def _detect_library_table_delimiter(text: str, file: str, library_names: Collection[str]) -> str | None:
    """Return the delimiter with which `text` has a Name column that contains one of `library_names`."""
    for delimiter in sorted(",;\t|", key=text.count, reverse=True):
        with contextlib.suppress(UnreadableFileError):
            if find_library_header_rows(read_delimited(text, file, delimiter), library_names):
                return delimiter
    return None
