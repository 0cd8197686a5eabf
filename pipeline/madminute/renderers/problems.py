"""Converts Typst's layout reports to render problems."""

from collections.abc import Iterable, Sequence

from madminute.renderers.results import Overflow, RareCharacters, RenderProblem
from madminute.renderers.typst.layout_reports import LayoutReport


def collect_layout_problems(reports: Sequence[LayoutReport], container_phrase: str) -> list[RenderProblem]:
    """Return an `Overflow` for each text in `reports` that is too long, and then the rare characters."""
    overflows = [create_overflow(report, container_phrase) for report in reports if report.too_long]
    return [*dict.fromkeys(overflows), collect_rare_characters(reports)]


def create_overflow(report: LayoutReport, container_phrase: str) -> Overflow:
    """Return the overflow in `report`, without the marks that isolate right-to-left text."""
    text = report.too_long and report.too_long.strip("\u2068\u2069")
    return Overflow(text, container_phrase, *report.origin or (None, None))


def collect_rare_characters(reports: Iterable[LayoutReport]) -> RareCharacters:
    return RareCharacters(frozenset("".join(report.rare for report in reports)))
