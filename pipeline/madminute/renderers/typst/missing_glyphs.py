"""Detecting characters for which no font has a glyph."""

from collections.abc import Iterable

from madminute.renderers.typst.compiler import CompileResult
from madminute.renderers.typst.literals import format_typst_call
from madminute.renderers.typst.source import TypstSource


def build_glyph_probe(characters: Iterable[str]) -> TypstSource:
    text = '#import "/typst/glyphs.typ": report-missing\n' + format_typst_call("report-missing", sorted(characters))
    return TypstSource("glyphs.typ", text, export_pdf=False)


def get_missing_characters(probe_result: CompileResult) -> set[str]:
    return {character for report in probe_result.reports for character in report.missing}


def format_characters(characters: Iterable[str]) -> str:
    return ", ".join(f"{character} (U+{ord(character):04X})" for character in sorted(characters)[:5])
