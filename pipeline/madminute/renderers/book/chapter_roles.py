"""Dividing parsed chapters among `[book] chapters`, `introductions` and `appendices`."""

from collections.abc import Iterable
from typing import NamedTuple

from madminute.config.chapters import resolve_chapter_paths
from madminute.config.project import Project, format_path
from madminute.findings import page_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import format_suggestion, quote_value
from madminute.models.catalogue import Catalogue
from madminute.prose.book_prose import Chapter
from madminute_schemas.notation.text import normalize_key


class ChapterRoles(NamedTuple):
    chapters: list[Chapter]
    # By section title. A subset build has only those of its own sections.
    introductions: dict[str, list[Chapter]]
    appendices: list[Chapter]
    findings: list[Finding]


def assign_chapter_roles(chapters: Iterable[Chapter], project: Project, catalogue: Catalogue) -> ChapterRoles:
    """An introduction whose title matches no section becomes an ordinary chapter, with a finding."""
    introduction_paths = resolve_chapter_paths(project, project.settings.book_introductions)
    appendix_paths = resolve_chapter_paths(project, project.settings.book_appendices)
    book = catalogue.full_catalogue
    # An untranslated introduction has its section's original title.
    weapons = (*book.untranslated.weapons, *book.weapons)
    titles = {normalize_key(weapon.section_title): book.records[weapon.id].section_title for weapon in weapons}
    selected_titles = {weapon.section_title for weapon in catalogue.weapons}
    roles = ChapterRoles([], {}, [], [])
    for chapter in chapters:
        if chapter.path not in introduction_paths:
            (roles.appendices if chapter.path in appendix_paths else roles.chapters).append(chapter)
        elif (title := titles.get(normalize_key(chapter.title))) is None:
            suggestion = format_suggestion(chapter.title, list(titles.values())).strip()
            advice = suggestion or "Head it with # and the title of its section."
            problem = page_codes.UNKNOWN_SECTION(title=quote_value(chapter.title), hint=advice)
            roles.findings.append(create_finding(problem, SourceLocation(format_path(chapter.path))))
            roles.chapters.append(chapter)
        elif title in selected_titles:
            roles.introductions.setdefault(title, []).append(chapter)
    return roles


def find_unprinted_chapters(roles: ChapterRoles, printed_chapters: list[Chapter]) -> list[Finding]:
    """Return a finding for each introduction or appendix that is not in `printed_chapters`."""
    introductions = [chapter for chapters in roles.introductions.values() for chapter in chapters]
    return [
        create_finding(
            page_codes.UNPRINTED_CHAPTER(title=quote_value(chapter.title)), SourceLocation(format_path(chapter.path))
        )
        for chapter in (*introductions, *roles.appendices)
        if chapter not in printed_chapters
    ]
