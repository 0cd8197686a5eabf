"""Converting markdown-it's flat list of block tokens to nested blocks."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from madminute.findings import prose_codes
from madminute.findings.messages import quote_value
from madminute.findings.problem import Problem
from madminute.prose.blocks import (
    Aside,
    Block,
    Heading,
    Image,
    Items,
    PageBreak,
    Paragraph,
    Rule,
    Span,
    Table,
    Verbatim,
    join_span_text,
)
from madminute.prose.document import Document, ParseOptions
from madminute.prose.inline_converter import UNPRINTABLE, FootnoteGetter, InlineConverter
from madminute.prose.markup_checks import check_item_numbers, create_ignored_problem, create_unprinted_problem
from madminute_schemas.notation.text import normalize_line

# Lists and asides at a deeper level are flattened into their parent.
_MAX_NESTING_LEVEL = 8
# Widths in a table cell, in characters: an image, an icon or a footnote's number, and a link that has no text yet.
_IMAGE_LENGTH, _MARK_LENGTH, _NAME_LENGTH = 30, 2, 25
# The Homebrewery classes that draw a box.
_ASIDE_CLASSES = {"note", "descriptive", "quote", "monster", "frame"}
_COLON_FENCE_TITLE = re.compile(r":+ *[\w-]+ *(.*)")


class _Fence(NamedTuple):
    """An open `{{` or `:::` block. If it is an aside, its content starts at `start_index` among its siblings."""

    token: Token
    start_index: int
    is_aside: bool


class BlockConverter:
    """Converts `tokens` in one pass, and adds their links and problems to `document`."""

    def __init__(
        self, tokens: Sequence[Token], options: ParseOptions, document: Document, get_footnote: FootnoteGetter
    ) -> None:
        self._tokens = iter(tokens)
        self._options, self._document, self._get_footnote = options, document, get_footnote
        self._aside_depth = 0

    def convert(self) -> list[Block | PageBreak]:
        elements: list[Block | PageBreak] = []
        while True:
            blocks, page_break = self._convert_until_break(allows_page_breaks=self._options.allows_page_breaks)
            elements += blocks
            if page_break is None:
                return elements
            elements.append(page_break)

    def _report(self, problem: Problem, token: Token) -> None:
        self._document.problems.append((problem, token.map[0] if token.map else 0))

    def _iter_until_close(self) -> Iterator[Token]:
        for token in self._tokens:
            if token.nesting < 0:
                return
            yield token

    def _convert_children(self) -> list[Block]:
        """Return the blocks up to the closing token of the current container."""
        return self._convert_until_break(allows_page_breaks=False)[0]

    def _convert_until_break(self, *, allows_page_breaks: bool) -> tuple[list[Block], PageBreak | None]:
        blocks: list[Block] = []
        fences: list[_Fence] = []
        page_break = None
        for token in self._iter_until_close():
            if token.type != "directive":
                blocks += self._convert_block(token)
            elif token.info == "page_break" and allows_page_breaks and token.map:
                page_break = PageBreak(token.map[0])
                break
            else:
                self._apply_directive(token, blocks, fences)
        while fences:
            self._report(prose_codes.UNCLOSED_BLOCK(value=quote_value(fences[-1].token.content)), fences[-1].token)
            self._close_fence(fences.pop(), blocks)
        return blocks, page_break

    def _apply_directive(self, token: Token, blocks: list[Block], fences: list[_Fence]) -> None:
        open_kind = fences[-1].token.info if fences else None
        match token.info:
            case "open_braces" | "open_colons":
                fences.append(self._open_fence(token, blocks))
            case "close_braces" if open_kind == "open_braces":
                self._close_fence(fences.pop(), blocks)
            case "colons" if open_kind == "open_colons" and len(token.content) >= 3:
                self._close_fence(fences.pop(), blocks)
            case "close_braces":
                self._report(create_ignored_problem(token.content, "no block is open here"), token)
            case "page_break":
                self._report(create_ignored_problem(token.content, "no page can start here"), token)
            case "column_break" | "colons":
                self._report(create_ignored_problem(token.content, "the book sets its own columns and spacing"), token)

    def _open_fence(self, token: Token, blocks: list[Block]) -> _Fence:
        start_index, is_aside = len(blocks), True
        if token.info == "open_braces":
            classes = set(token.content.removeprefix("{{").split(",")) - {""}
            is_aside = bool(classes & _ASIDE_CLASSES)
            if unsupported_classes := classes - _ASIDE_CLASSES:
                self._report(create_ignored_problem(",".join(sorted(unsupported_classes))), token)
        elif (match := _COLON_FENCE_TITLE.fullmatch(token.content)) and (title := match[1].strip("[]: ")):
            text = "".join(self._options.convert_quotes(normalize_line(title)))
            blocks.append(Paragraph([Span(text, bold=True)], True))
        is_aside = is_aside and self._aside_depth < _MAX_NESTING_LEVEL
        self._aside_depth += is_aside
        return _Fence(token, start_index, is_aside)

    def _close_fence(self, fence: _Fence, blocks: list[Block]) -> None:
        if fence.is_aside:
            self._aside_depth -= 1
            blocks[fence.start_index :] = [Aside(blocks[fence.start_index :])]

    def _convert_block(self, token: Token) -> list[Block]:
        is_too_deep = token.level > _MAX_NESTING_LEVEL
        match token.type:
            case "inline":
                return InlineConverter(token, self._options, self._document, self._get_footnote).convert()
            case "heading_open":
                return self._convert_heading(token)
            case "bullet_list_open" | "ordered_list_open" if not is_too_deep:
                return [self._convert_list(token)]
            case "blockquote_open" if not is_too_deep:
                return [Aside(self._convert_children())]
            case "table_open":
                return [self._convert_table()]
            case "fence" | "code_block":
                return self._convert_code(token)
            case "hr":
                return [Rule()]
            case _:
                return self._convert_children()

    def _convert_code(self, token: Token) -> list[Block]:
        """The Homebrewery starts a file with a `metadata` block, and then a `css` block if it has styles."""
        if token.info.strip() == "metadata" and token.map and token.map[0] == 0:
            return []
        if token.info.strip() in ("metadata", "css"):
            self._report(create_ignored_problem(token.markup + token.info), token)
            return []
        return [Verbatim(UNPRINTABLE.sub("", token.content.rstrip().expandtabs(4)))]

    def _convert_list(self, token: Token) -> Items:
        items = [(item, self._convert_children()) for item in self._iter_until_close()]
        start = None
        if token.tag == "ol":
            start = int(token.attrs.get("start", 1))
            self._document.problems += check_item_numbers([item for item, _ in items])
        return Items(start, [blocks for _, blocks in items])

    def _convert_heading(self, token: Token) -> list[Block]:
        blocks = self._convert_children()
        spans = [span for block in blocks if isinstance(block, Paragraph) for span in block.spans]
        images: list[Block] = [block for block in blocks if isinstance(block, Image)]
        if token.level > 0 or self._aside_depth:
            for span in spans:
                span.bold = True
            return [Paragraph(spans, is_title=True), *images] if spans else images
        # An outline heading is plain text, so its icons and footnotes follow it.
        if attachments := [span for span in spans if span.icon or span.footnote]:
            images.insert(0, Paragraph(attachments))
        if any(not (span.text or span.icon or span.footnote) for span in spans):
            self._report(create_unprinted_problem("[]()", "a heading cannot look up a name", "Type the name."), token)
        text = normalize_line(join_span_text(spans))
        return [Heading(int(token.tag.removeprefix("h")), text, token.info), *images] if text else images

    def _convert_table(self) -> Table:
        alignments, rows = [], []
        for _head_or_body in self._iter_until_close():
            for _row in self._iter_until_close():
                cells = []
                for cell in self._iter_until_close():
                    if cell.tag == "th":
                        alignments.append(str(cell.attrs.get("style", "left")).removeprefix("text-align:"))
                    cells.append(self._convert_children())
                rows.append(cells)
        return Table(alignments, [_measure_column(column) for column in zip(*rows, strict=True)], rows)


def _measure_column(column: Sequence[list[Block]]) -> int:
    blocks = [block for cell in column for block in cell]
    return max(map(_measure_block, blocks), default=0)


def _measure_block(block: Block) -> int:
    if not isinstance(block, Paragraph):
        return _IMAGE_LENGTH
    return sum(len(span.text) or (_MARK_LENGTH if span.icon or span.footnote else _NAME_LENGTH) for span in block.spans)
