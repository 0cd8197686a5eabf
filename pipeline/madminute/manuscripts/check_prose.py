"""Checking the book's chapters, Descriptions, Notes, blurb and cover without typesetting them.

This is separate from `check_project`, because most errors in prose block only the `book` output.
"""

from dataclasses import replace

from madminute.chapters.stat_names import has_stat_name
from madminute.config.chapters import list_chapter_paths
from madminute.config.project import Project, format_path
from madminute.config.settings import SETTINGS_FILE
from madminute.findings import output_codes, prose_codes
from madminute.findings.errors import DataError, InvalidImageError
from madminute.findings.finding import Finding, SourceLocation, create_finding, sort_findings
from madminute.images.lookup import ImageFinder
from madminute.output.build_scope import BuildScope
from madminute.pipeline import CheckedBook


def add_prose_findings(book: CheckedBook) -> CheckedBook:
    descriptions = book.rows.values["description"]
    has_markdown = bool(list_chapter_paths(book.project) or book.project.settings.book_blurb or any(descriptions))
    # Notes are plain text, so only a live figure or a stat's name in them can have a finding.
    has_prose = has_markdown or any("{" in text or has_stat_name(text) for text in book.list_notes())
    findings = _check_cover(book.project)
    if not has_prose and not findings:
        return book
    catalogue = None
    if book.ok:
        try:
            catalogue = book.build_catalogue()
            findings += catalogue.manuscript.errors
        except DataError as error:
            findings += error.findings
    if has_markdown:
        # This imports the Markdown parser.
        from madminute.manuscripts.markdown_findings import check_chapters_alone, check_markdown

        findings += check_markdown(book, catalogue) if catalogue else check_chapters_alone(book.project)
    if findings and BuildScope(book).is_project_subset:
        # The chapters and the links may name weapons from the files that were left out.
        findings = [finding for finding in findings if finding.weapon and finding.code != prose_codes.DEAD_LINK.code]
    findings = [finding for finding in dict.fromkeys(findings) if finding.code not in book.project.settings.ignore]
    return replace(book, findings=sort_findings([*book.findings, *findings]))


def _check_cover(project: Project) -> list[Finding]:
    if not (name := project.settings.book_cover):
        return []
    # This imports Pillow.
    from madminute.images.preparation import validate_image_file

    try:
        validate_image_file(ImageFinder(project).locate(name))
    except InvalidImageError as error:
        problem = output_codes.create_bad_image_problem(name, error, "[book] cover")
        return [create_finding(problem, SourceLocation(format_path(project.root / SETTINGS_FILE)))]
    return []
