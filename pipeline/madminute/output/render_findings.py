"""Converts the problems from a render to findings with source locations."""

import html
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from madminute.config.project import format_path
from madminute.findings import output_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding, sort_findings
from madminute.findings.messages import quote_value
from madminute.findings.problem import Problem
from madminute.output.overflow_messages import describe_overflow
from madminute.pipeline import CheckedBook
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import FieldProblem, Overflow, RareCharacters, RenderProblem
from madminute.renderers.typst.missing_glyphs import format_characters
from madminute_schemas.weapons import COLUMNS


def collect_render_findings(
    book: CheckedBook, context: RenderContext, problems: Iterable[RenderProblem]
) -> list[Finding]:
    """Return the distinct findings for `problems`, sorted, without the codes that the project ignores."""
    findings = dict.fromkeys(_iter_render_findings(book, context, problems))
    return sort_findings(finding for finding in findings if finding.code not in book.project.settings.ignore)


def _iter_render_findings(
    book: CheckedBook, context: RenderContext, problems: Iterable[RenderProblem]
) -> Iterator[Finding]:
    def locate_problem(problem: Problem, weapon_id: str | None, field_key: str | None) -> Finding:
        if weapon_id is None:
            return create_finding(problem, context.settings_location)
        column_key = (field_key or "").partition(".")[0]
        location = book.locate_field(weapon_id, column_key if column_key in COLUMNS else "name")
        return create_finding(problem, location, context.catalogue.records[weapon_id].name)

    rare_characters: set[str] = set()
    for problem in problems:
        if isinstance(problem, RareCharacters):
            rare_characters |= problem.characters
        elif isinstance(problem, Overflow):
            yield locate_problem(describe_overflow(problem, context.settings), problem.weapon_id, problem.field_key)
        elif isinstance(problem, FieldProblem):
            yield locate_problem(*problem)
        else:
            yield problem
    if missing := context.find_missing_glyphs(rare_characters):
        yield from _locate_missing_characters(book, context, missing)


def _locate_missing_characters(book: CheckedBook, context: RenderContext, missing: set[str]) -> Iterator[Finding]:
    unlocated = set(missing)
    for text, get_location in _iter_input_texts(book, context):
        # Markdown may have a character reference such as `&#x706B;`, and some labels are printed in capitals.
        text = html.unescape(text)
        if characters := missing.intersection(unicodedata.normalize("NFC", text + text.upper())):
            unlocated -= characters
            problem = output_codes.MISSING_CHARACTER(characters=format_characters(characters), value=quote_value(text))
            yield create_finding(problem, get_location())
    if unlocated:
        problem = output_codes.MISSING_CHARACTER(characters=format_characters(unlocated), value="a template")
        yield create_finding(problem, SourceLocation(format_path(book.project.templates_directory)))


def _iter_input_texts(book: CheckedBook, context: RenderContext) -> Iterator[tuple[str, Callable[[], SourceLocation]]]:
    """Yield each cell, text setting and chapter line, with a function that returns its location."""
    for table in book.read_result.tables:
        yield from table.iter_cells()
    for value in (*context.settings, *context.settings.book_credits):
        if isinstance(value, str):
            yield value, lambda: context.settings_location
    for chapter in context.catalogue.manuscript.files:
        path = format_path(chapter.path)
        for line_number, line in enumerate(chapter.lines, 1):
            yield line, partial(SourceLocation, path, line=line_number)
