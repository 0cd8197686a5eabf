"""Parsing one Markdown text into blocks, links and problems."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate

from markdown_it.token import Token
from markdown_it.utils import EnvType

from madminute.findings import file_codes
from madminute.findings.messages import quote_value
from madminute.findings.problem import Problem
from madminute.prose.block_converter import BlockConverter
from madminute.prose.blocks import Block, PageBreak, flatten_blocks, join_span_text
from madminute.prose.document import Document, ParseOptions
from madminute.prose.footnotes import Footnotes
from madminute.prose.markup_checks import check_block_tokens, check_link_definitions
from madminute.prose.syntax import get_parser
from madminute.readers.tables.comments import find_comment_spans, strip_comments

# A no-break space after a heading's or a list item's marker. macOS types one if Option is still held for `#`.
_MARKER_BEFORE_NBSP = re.compile("^( *+(?:#{1,6}|[-*+]|[0-9]{1,9}[.)]))\xa0", re.MULTILINE)
# CommonMark's idiom for ending a list, which the parser needs to see.
_EMPTY_COMMENT_LINE = "<!-- -->\n"


def parse_document(source: str, options: ParseOptions) -> Document:
    """The links of the result are unresolved: pass it to a `LinkResolver`."""
    source = _MARKER_BEFORE_NBSP.sub(r"\1 ", source.replace("\r\n", "\n").replace("\r", "\n"))
    _, unclosed_comment = strip_comments(source)
    source = source.removesuffix(unclosed_comment or "")
    text, source_line_indexes = _remove_comments(source)
    document, lines = Document(), text.split("\n")
    environment: EnvType = {}
    tokens = get_parser(is_cell=options.is_cell).parse(text, environment)

    footnotes = Footnotes(tokens, environment, options, document)
    document.elements = BlockConverter(footnotes.body_tokens, options, document, footnotes.get_note).convert()
    footnotes.report_unused()
    document.problems += check_block_tokens(tokens, lines)
    document.problems += check_link_definitions(environment, set(_iter_link_labels(tokens, environment)), lines)

    document.problems = [(problem, source_line_indexes[index]) for problem, index in document.problems]
    document.links = [link._replace(line_index=source_line_indexes[link.line_index]) for link in document.links]
    for element in document.elements:
        if isinstance(element, PageBreak):
            element.line_index = source_line_indexes[element.line_index]
    if unclosed_comment:
        document.problems.append((_create_unclosed_comment_problem(unclosed_comment), source.count("\n")))
    return document


def format_plain_text(blocks: Iterable[Block]) -> str:
    return " ".join(join_span_text(flatten_blocks(blocks)).split())


def _remove_comments(source: str) -> tuple[str, list[int]]:
    """Return `source` without comments, and the index in `source` of each line of the result."""
    segments, start, line_index, is_line_start = [], 0, 0, True
    removed_line_counts: Counter[int] = Counter()
    for span in find_comment_spans(source):
        if source[span.start : span.stop] == _EMPTY_COMMENT_LINE:
            continue
        segment = source[start : span.start]
        segments.append(segment)
        line_index += segment.count("\n")
        is_line_start = segment.endswith("\n") if segment else is_line_start
        removed_line_counts[line_index + (not is_line_start)] += source.count("\n", span.start, span.stop)
        start = span.stop
    text = "".join([*segments, source[start:]])
    shifts = accumulate(removed_line_counts[index] for index in range(text.count("\n") + 2))
    return text, [index + shift for index, shift in enumerate(shifts)]


def _iter_link_labels(tokens: Iterable[Token], environment: EnvType) -> Iterator[str]:
    inline_notes = [note.get("tokens", ()) for note in environment.get("footnotes", {}).get("list", {}).values()]
    for children in (*(token.children or () for token in tokens), *inline_notes):
        yield from (child.meta.get("label", "") for child in children if child.type in ("link_open", "image"))


def _create_unclosed_comment_problem(comment: str) -> Problem:
    value = quote_value(comment)
    message = f"The comment {value} is not closed, so the rest of the text is not published."
    return file_codes.UNCLOSED_COMMENT(value=value)._replace(message=message)
