"""Masking the parts of prose that hold no figures: code and comments."""

import re

from madminute.readers.tables.comments import find_comment_spans

MASK = "\ufffc"
# An escape is matched first, so that an escaped backtick opens no code span. A span ends with its paragraph.
_CODE_SPAN = re.compile(r"\\.|(?P<ticks>`++)(?:(?!\n[ \t>]*+\n).)+?(?<!`)(?P=ticks)(?!`)|`++", re.DOTALL)
_BLOCK_CODE_SYNTAX = re.compile(r"```|~~~| {4}|\t")


def mask_literal_text(text: str, *, is_cell: bool) -> str:
    """Return `text` with `MASK` for each character of code or a comment, so that offsets and lines are unchanged.

    With `is_cell`, indented lines are not code.
    """
    text = _mask_code_blocks(text, is_cell=is_cell)
    text = _CODE_SPAN.sub(lambda match: _mask_text(match[0]) if match["ticks"] else match[0], text)
    segments, start = [], 0
    for span in find_comment_spans(text):
        segments += [text[start : span.start], _mask_text(text[span.start : span.stop])]
        start = span.stop
    return "".join([*segments, text[start:]])


def _mask_code_blocks(text: str, *, is_cell: bool) -> str:
    if not _BLOCK_CODE_SYNTAX.search(text):
        return text
    # This imports the parser's plugins, which most cells do not need.
    from madminute.prose.syntax import get_parser

    lines = text.split("\n")
    for token in get_parser(is_cell=is_cell, blocks_only=True).parse(text.replace("\r", " ")):
        if token.map and token.type in ("fence", "code_block"):
            start, end = token.map
            lines[start:end] = map(_mask_text, lines[start:end])
    return "\n".join(lines)


def _mask_text(text: str) -> str:
    return re.sub(r"\S", MASK, text)
