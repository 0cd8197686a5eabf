"""The options and the result of parsing one Markdown text."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from madminute.config.labels import Labels
from madminute.findings.problem import Problem
from madminute.prose.blocks import Block, PageBreak, Span
from madminute.prose.smart_quotes import convert_quote_characters


class ImageReference(NamedTuple):
    name: str
    # True for Obsidian's `![[name]]`, whose file may be in any directory.
    is_embed: bool


class LoadedImage(Protocol):
    @property
    def path(self) -> str: ...
    @property
    def aspect(self) -> float: ...
    @property
    def pixels_wide(self) -> int | None: ...


class ParseOptions(NamedTuple):
    labels: Labels
    # Raises `InvalidImageError` for an invalid image, and returns None for one that the output omits.
    load_image: Callable[[ImageReference], LoadedImage | None] = lambda _reference: None
    # In a cell, each line is a paragraph.
    is_cell: bool = False
    allows_page_breaks: bool = False
    # If False, a footnote is set in parentheses at its reference.
    allows_footnotes: bool = False
    has_smart_quotes: bool = True

    def convert_quotes(self, text: str) -> list[str]:
        """Return the replacement for each character of `text`."""
        return convert_quote_characters(text, self.labels) if self.has_smart_quotes else list(text)


class Link(NamedTuple):
    """An unresolved link. `spans` are its text, and are a single empty span for `[](target)`."""

    target: str
    spans: list[Span]
    line_index: int


@dataclass
class Document:
    """Each line index is zero-based, and refers to the text before its comments were removed."""

    elements: list[Block | PageBreak] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    problems: list[tuple[Problem, int]] = field(default_factory=list)

    @property
    def blocks(self) -> list[Block]:
        return [element for element in self.elements if not isinstance(element, PageBreak)]
