"""The comments that mark generated regions in a manuscript."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKER = re.compile(
    r"\s*<!--\s*(?:(?P<closing>/\s*madminute\s*)|madminute\s*:(?P<request>(?:(?!-->).)*))-->\s*", re.IGNORECASE
)
_MARKER_LIKE = re.compile(r"<!--+\s*(?:[/\\]|end\W*)?\s*mad\W?minute\s*(?::|-->|table|profile|end)", re.IGNORECASE)
_HTML_CODE = re.compile(r"\s*<(?:pre|code|textarea|script)\b", re.IGNORECASE)


class Marker(NamedTuple):
    """`request` is the text after `madminute:`, or None for a closing marker. `error` is set for a malformed marker."""

    line_index: int
    request: str | None = None
    error: str | None = None


@cache
def get_markdown_parser(*, blocks_only: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": 100}).disable(["inline"] if blocks_only else [])


def iter_markers(lines: Sequence[str]) -> Iterator[Marker]:
    """Yield each marker outside code. Malformed ones are included, since ignoring one could put prose in a region."""
    candidates = [marker for index, line in enumerate(lines) if (marker := parse_marker(line, index))]
    blocks = _get_blocks_by_line(lines) if candidates else {}
    opening_indent = None
    for marker in candidates:
        block, indent = blocks.get(marker.line_index), get_indent(lines[marker.line_index])
        if block and block.type == "code_block" and marker == Marker(marker.line_index) and indent == opening_indent:
            # 0.2.0 did not indent a region in a list item. That ends the list, so the closing marker parses as code.
            block = None
        elif block and block.map and _is_unclosed_fence(block):
            yield Marker(
                block.map[0], error="This opens a block of code that is never closed, which hides the markers below."
            )
            return
        elif block and (block.type in ("fence", "code_block") or _HTML_CODE.match(block.content)):
            continue
        elif not marker.error and not (block and block.type == "html_block"):
            yield Marker(
                marker.line_index, error="This marker is indented so far that it continues the paragraph above."
            )
            continue
        opening_indent = indent if marker.request is not None else None
        yield marker


def get_indent(line: str) -> str:
    return line.removesuffix(line.lstrip(" \t"))


def _get_blocks_by_line(lines: Sequence[str]) -> dict[int, "Token"]:
    """Map the index of each line in a code block or an HTML block, at any depth, to that block's token."""
    text = "".join(line.rstrip("\r\n") + "\n" for line in lines).removeprefix("\ufeff")
    return {
        index: token
        for token in get_markdown_parser(blocks_only=True).parse(text)
        if token.map and token.type in ("fence", "code_block", "html_block")
        for index in range(*token.map)
    }


def _is_unclosed_fence(token: "Token") -> bool:
    """Return whether `token` is a top-level fence with no closing line. A nested fence ends with its container."""
    start, end = token.map or (0, 0)
    return token.type == "fence" and token.level == 0 and token.content.count("\n") == end - start - 1


def parse_marker(line: str, line_index: int) -> Marker | None:
    if "<!--" not in line or not _MARKER_LIKE.search(_strip_inline_code(line)):
        return None
    match = _MARKER.fullmatch(line.removeprefix("\ufeff"))
    if match is None:
        return Marker(line_index, error="This is nearly a marker, but it is misspelt or not alone on its line.")
    if match["closing"]:
        return Marker(line_index)
    return Marker(line_index, match["request"].strip())


def _strip_inline_code(line: str) -> str:
    if "`" not in line:
        return line
    tokens = get_markdown_parser().parseInline(line)[0].children or ()
    return "".join(token.content for token in tokens if token.type != "code_inline")


def strip_generated_regions(lines: list[str]) -> list[str]:
    """Return `lines` with the lines of each closed region emptied, so that line numbers are unchanged."""
    stripped_lines = list(lines)
    start_index = None
    for marker in iter_markers(lines):
        if marker.request is not None:
            start_index = marker.line_index
            continue
        if start_index is not None and not marker.error:
            stripped_lines[start_index : marker.line_index + 1] = [""] * (marker.line_index + 1 - start_index)
        start_index = None
    return stripped_lines
