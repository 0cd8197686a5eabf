"""Converts a block's arguments to printable text."""

from madminute.renderers.text_origin import TracedText
from madminute.renderers.typst.literals import isolate_rtl_text
from madminute.renderers.typst.source_map import strip_line_markers
from madminute_schemas.notation.stats import NOT_POSSIBLE


def format_cell_text(value: object) -> str:
    if type(value) in (str, TracedText):
        return isolate_rtl_text(str(value))
    if value is None:
        return NOT_POSSIBLE
    if isinstance(value, int | float):
        return f"{value:,}"
    return strip_line_markers(str(value))
