"""Reading the book's chapters, and resolving their markers to weapons."""

import re
from collections.abc import Callable
from pathlib import Path

from madminute.chapters.markdown_region import parse_markdown_region
from madminute.chapters.region_authorship import EditDetector
from madminute.config import limits
from madminute.config.chapters import list_chapter_paths
from madminute.config.project import Project, format_path
from madminute.config.settings import SETTINGS_FILE
from madminute.findings import output_codes
from madminute.findings.errors import MadminuteError
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.models.catalogue import Catalogue
from madminute.models.chapters import BookChapters, ChapterFile, LiveEntries, LiveTable
from madminute.models.selection import WeaponSelector
from madminute.presentation.table_columns import resolve_columns
from madminute.readers.file_types import PROSE_SUFFIXES, normalize_suffix
from madminute.readers.markers import iter_markers, strip_generated_regions
from madminute.readers.regions import RegionRequest, create_bad_marker_finding, find_regions

# The YAML settings that some Markdown editors keep at the top of a file. Each line is a key, or is part of a value.
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n(?=[\w-][\w -]*:)(?:(?:[\w-][\w -]*:.*|[ \t#].*|- .*|)\n)*?(?:---|\.\.\.)[ \t]*$", re.MULTILINE
)
# A line of prose such as `Caution: one shot can kill.` is valid YAML too, so one key must be lower-case or well-known.
_FRONT_MATTER_KEY = re.compile(
    r"^(?:[a-z][\w-]*|Title|Subtitle|Authors?|Date|Created|Updated|Tags|Aliases|Status|Type|Category):", re.MULTILINE
)
# Returns the content that a marker requests, or raises `MadminuteError`.
MarkerResolver = Callable[[RegionRequest], list[LiveTable | LiveEntries]]


class _InvalidChapterError(Exception):
    """A chapter is unreadable. The message is a clause that follows the chapter's path."""


def load_book_chapters(project: Project, catalogue: Catalogue) -> BookChapters:
    selector = WeaponSelector(catalogue)
    return read_chapters(
        project, lambda request: _resolve_marker_request(request, selector, catalogue), EditDetector(catalogue)
    )


def read_chapters(
    project: Project, resolve_marker: MarkerResolver, edit_detector: EditDetector | None = None
) -> BookChapters:
    files: list[ChapterFile] = []
    findings: list[Finding] = []
    for path in list_chapter_paths(project):
        try:
            lines = _read_chapter_lines(path, project)
        except _InvalidChapterError as error:
            problem = output_codes.BAD_CHAPTER(value=quote_value(format_path(path)), cause=error)
            findings.append(create_finding(problem, SourceLocation(format_path(project.root / SETTINGS_FILE))))
            continue
        file, file_findings = _parse_chapter_file(path, lines, resolve_marker, edit_detector)
        files.append(file)
        findings += file_findings
    return BookChapters(files, findings)


def _read_chapter_lines(path: Path, project: Project) -> list[str]:
    try:
        if not project.contains_path(path):
            raise _InvalidChapterError("which lies outside the project's folder")
        if not path.is_file():
            raise _InvalidChapterError("but there is no such file")
        if normalize_suffix(path) not in PROSE_SUFFIXES:
            raise _InvalidChapterError("which is not a Markdown file")
        if path.stat().st_size > limits.MAX_CHAPTER_BYTES:
            raise _InvalidChapterError(f"which is over {limits.MAX_CHAPTER_BYTES // 10**6} MB")
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise _InvalidChapterError("which is not text in UTF-8") from None
    except (OSError, ValueError):
        raise _InvalidChapterError("which cannot be opened") from None
    if (front_matter := _FRONT_MATTER.match(text)) and _FRONT_MATTER_KEY.search(front_matter[0]):
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    return text.split("\n")


def _parse_chapter_file(
    path: Path, lines: list[str], resolve_marker: MarkerResolver, edit_detector: EditDetector | None
) -> tuple[ChapterFile, list[Finding]]:
    regions, findings = find_regions(
        iter_markers(lines), lambda index: SourceLocation(format_path(path), line=index + 1)
    )
    live_content_by_line = {}
    for region in regions:
        try:
            live_content_by_line[region.start_index] = resolve_marker(region.request)
        except MadminuteError as error:
            findings.append(create_bad_marker_finding(str(error), region.location))
            continue
        content = parse_markdown_region(lines[region.start_index + 1 : region.end_index])
        if edit_detector and (edits := edit_detector.describe_edits(content, region.request)):
            findings.append(create_finding(output_codes.IGNORED_TEXT(subject=edits), region.location))
    return ChapterFile(path, strip_generated_regions(lines), live_content_by_line), findings


def _resolve_marker_request(
    request: RegionRequest, selector: WeaponSelector, catalogue: Catalogue
) -> list[LiveTable | LiveEntries]:
    ids = list(selector.select(request.types, request.sections, request.names).records)
    columns = resolve_columns(request.columns, catalogue.custom_headers) if request.columns else []
    headers = [column.header for column in columns]
    return [LiveTable(ids, headers) if kind == "table" else LiveEntries(ids) for kind in request.kinds]
