"""Author comments in Markdown: `<!-- -->`, Obsidian's `%% %%`, and the link definition `[//]: # (comment)`."""

import re
from collections.abc import Iterator

from madminute.findings import file_codes
from madminute.findings.finding import Finding, create_finding
from madminute.findings.messages import quote_value
from madminute.readers.tables.headers import match_header
from madminute.readers.tables.table import SourceTable

# Escapes and code come first, so that a delimiter inside them is consumed as literal text.
_TOKEN = re.compile(
    r"""
    \\.
    | ^[ \t]*+(?P<fence>```++|~~~++)[^`\n]*+\n.*?^[ \t]*+(?P=fence)
    | (?P<backticks>`++)[^\n]*?(?<!`)(?P=backticks)(?!`)
    | `++
    | (?P<comment><!--(?:-?>|.*?-->) | %%.*?%% | ^[ \t]*+\[[^\]\n]++\]:[ \t]*+(?:\#|<>)[ \t]++["'(][^\n]*+)
    | (?P<unclosed>(?:<!--|%%).*)
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_TRAILING_SPACE = re.compile(r"[ \t]*(?:\r?\n)?")


def _iter_tokens(markdown: str) -> Iterator[re.Match[str]]:
    """Yield nothing unless `markdown` has a comment's delimiter, because `_TOKEN` is slow to search for."""
    if any(delimiter in markdown for delimiter in ("<!--", "%%", "]:")):
        yield from _TOKEN.finditer(markdown)


def find_comment_spans(markdown: str) -> Iterator[range]:
    """Yield the character range of each closed comment, with the whitespace that its removal would leave over."""
    previous_end = 0
    is_line_start = True
    for token in _iter_tokens(markdown):
        if not token["comment"]:
            continue
        start, end = token.span()
        preceding = markdown[previous_end:start].rstrip(" \t")
        if preceding:
            is_line_start = preceding.endswith("\n")
        if is_line_start and (trailing := _TRAILING_SPACE.match(markdown, end)):
            end = trailing.end()
        elif not markdown[end : end + 1].isalnum():
            start = previous_end + len(preceding)
        yield range(start, end)
        previous_end = end


def strip_comments(markdown: str) -> tuple[str, str | None]:
    """Return the text without comments, and any unclosed comment, which extends to the end of `markdown`."""
    segments, start = [], 0
    unclosed = next((token["unclosed"] for token in _iter_tokens(markdown) if token["unclosed"]), None)
    if unclosed:
        markdown = markdown.removesuffix(unclosed).rstrip()
    for span in find_comment_spans(markdown):
        segments.append(markdown[start : span.start])
        start = span.stop
    return "".join([*segments, markdown[start:]]), unclosed


def strip_description_comments(table: SourceTable) -> Iterator[Finding]:
    """Remove the comments from Description, and from custom columns such as `Description (fr)`, in place."""
    targets = [(table.columns, "description")] if "description" in table.columns else []
    for header in table.custom_columns:
        match = match_header(table.kind, table.get_raw_header(header))
        if match and match.column.key == "description":
            targets.append((table.custom_columns, header))
    for columns, key in targets:
        results = list(map(strip_comments, columns[key].cells))
        columns[key] = columns[key]._replace(cells=[text for text, _ in results])
        for index, (_, unclosed) in enumerate(results):
            if unclosed:
                problem = file_codes.UNCLOSED_COMMENT(value=quote_value(unclosed))
                yield create_finding(problem, table.get_location(index, columns[key]))


def clear_obsidian_comments(markdown: str) -> str:
    """Reduce each closed `%% %%` comment to its line breaks, so that line numbers are unchanged."""

    def replace_token(token: re.Match[str]) -> str:
        return "\n" * token[0].count("\n") if token["comment"] and token[0].startswith("%%") else token[0]

    return _TOKEN.sub(replace_token, markdown) if "%%" in markdown else markdown
