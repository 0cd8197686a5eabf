"""Mapping a Typst error to the line of a custom template that generated the source.

Each line of a custom template emits a numbered marker. The markers are stripped before compilation.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from madminute.findings.finding import SourceLocation

_LINE_MARKER = re.compile("\x02([0-9]+)\x03")
_BRACKET = re.compile(r'\\.|"[^"]*"|([\[\]])')


class TemplateLine(NamedTuple):
    location: SourceLocation
    text: str


def strip_line_markers(source: str) -> str:
    return _LINE_MARKER.sub("", source)


class SourceMap:
    def __init__(self, display_paths: dict[str, str]) -> None:
        """`display_paths` maps each custom template's name to its path in findings."""
        self._display_paths = display_paths
        self._lines: list[TemplateLine] = []

    def create_extension(self) -> type[Extension]:
        """Return the Jinja extension that inserts the line markers."""
        insert_line_markers = self._insert_line_markers

        class LineMarkerExtension(Extension):
            def filter_stream(self, stream: TokenStream) -> Iterable[Token]:
                return insert_line_markers(stream)

        return LineMarkerExtension

    def _insert_line_markers(self, stream: TokenStream) -> Iterator[Token]:
        display_path = self._display_paths.get(stream.name or "")
        for token in stream:
            if display_path is None or token.type != "data":
                yield token
                continue
            marked_lines = []
            for line_number, text in enumerate(token.value.splitlines(keepends=True), token.lineno):
                marked_lines.append(f"\x02{len(self._lines)}\x03{text}")
                self._lines.append(TemplateLine(SourceLocation(display_path, line=line_number), text))
            yield token._replace(value="".join(marked_lines))

    def locate_error(
        self, source: str, line_numbers: list[int], *, is_unclosed_delimiter: bool
    ) -> SourceLocation | None:
        """`source` contains line markers. `line_numbers` are the 1-based lines of `source` that Typst reported."""
        if is_unclosed_delimiter and (bracket := self._find_unclosed_bracket(source)):
            return bracket
        lines = source.split("\n")
        for line_number in line_numbers:
            if marker := _LINE_MARKER.search(lines[line_number - 1]):
                return self._lines[int(marker[1])].location
        # Fall back to the nearest preceding marker.
        preceding_markers = (
            _LINE_MARKER.findall("\n".join(lines[: max(line_numbers, default=0)])) or _LINE_MARKER.findall(source)[:1]
        )
        return self._lines[int(preceding_markers[-1])].location if preceding_markers else None

    def _find_unclosed_bracket(self, source: str) -> SourceLocation | None:
        """An unclosed `[` consumes the `]` of its enclosing block, so Typst reports the wrong bracket."""
        open_brackets: list[SourceLocation] = []
        for marker in _LINE_MARKER.findall(source):
            line = self._lines[int(marker)]
            for bracket in _BRACKET.findall(line.text):
                if bracket == "[":
                    open_brackets.append(line.location)
                elif bracket == "]" and open_brackets:
                    open_brackets.pop()
        return open_brackets[0] if open_brackets else None
