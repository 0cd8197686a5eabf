"""Detecting text that the parser discards, and markup that it leaves as text."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token
from markdown_it.utils import EnvType

from madminute.findings import prose_codes
from madminute.findings.messages import quote_value
from madminute.findings.problem import Problem
from madminute.prose.syntax import MAX_TOKEN_LEVEL

_RAW_MARKUP_PATTERNS = {
    "a link or an image": r"\]\([^\s)]*\)?|!\[[^\[\]]*\]|\[[^\[\]]+\]\[[^\[\]]*\]|\[\[|^\[[^\[\]]+\]:",
    "a callout": r"\[![\w-]+\]|^!!! \w+",
    "a footnote": r"\^\[|\[\^",
    "a task list's checkbox": r"^\[[ xX]\](?= )",
    "emphasis": r"\*\*+[^\s*]+|(?<=[^\s*])\*\*+|(?<![\w_])__[^\W_]+|~~",
    "a superscript or a subscript": r"\^\w{1,20}\^|(?<=\w)~\w{1,20}~",
    "a heading or a tag": r"(?<!\S)#{2,6}(?!#)\S*|(?<!\S)#[a-zA-Z]{2}[\w/-]*",
    "a table row": r"^\|.*|^:?-{3,}:? ?\|.*",
    "a Homebrewery block": r"\{\{\S*|\}\}",
    "a list of attributes": r"\{(?:[#.][a-z][\w-]*|[a-z-]+[:=][^\s{}]+)(?: [^{}]{1,200})?\}",
    "an HTML tag": r"</?[a-z]+ [a-z-]+=",
    "a TeX command": r"(?<![\w:])\\[a-z]{3,}|\$\$(?=[^\s$])",
}
_RAW_MARKUP = re.compile("|".join(f"({pattern})" for pattern in _RAW_MARKUP_PATTERNS.values()))
# Each pattern above contains one of these. Searching for them first is thirty times as fast on plain prose.
_MARKUP_CHARACTER = re.compile(r"[][!^*_~#|{}<\\$]")
_CELL_SEPARATOR = re.compile(r"(?<!\\)\|")
# The languages of code blocks that Obsidian's plugins render.
_RENDERED_LANGUAGES = re.compile(r"mermaid|dataview\w*|statblock|ad-\w+|math")


def find_raw_markup(text: str) -> Problem | None:
    """Return a problem for the first markup in `text`, which the parser has treated as plain text."""
    if _MARKUP_CHARACTER.search(text) and (match := _RAW_MARKUP.search(text)):
        kind = list(_RAW_MARKUP_PATTERNS)[(match.lastindex or 1) - 1]
        return prose_codes.RAW_MARKUP(value=quote_value(match[0]), subject=kind)
    return None


def create_unprinted_problem(text: str, why: str, advice: str) -> Problem:
    return prose_codes.UNPRINTED_TEXT(value=quote_value(text), cause=why, hint=advice)


def create_ignored_problem(markup: str, why: str = "the book's theme sets all styles and positions") -> Problem:
    return prose_codes.IGNORED_MARKUP(value=quote_value(markup), cause=why)


def check_block_tokens(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[tuple[Problem, int]]:
    """Yield each problem with its index in `lines`, the source of `tokens`."""
    column_count = 0
    for token in tokens:
        line_index = token.map[0] if token.map else 0
        if token.type in ("table_open", "th_open"):
            column_count = column_count + 1 if token.type == "th_open" else 0
        elif token.type == "tr_open" and column_count:
            cells = _CELL_SEPARATOR.split(lines[line_index].lstrip("> \t").removeprefix("|"))
            if extra_text := "|".join(cells[column_count:]).strip("| \t"):
                yield prose_codes.EXTRA_TABLE_CELL(value=quote_value(extra_text)), line_index
        elif token.type in ("fence", "code_block") and (problem := _check_code_block(token)):
            yield problem, line_index
        if token.nesting > 0 and token.map and token.level >= MAX_TOKEN_LEVEL - 1:
            yield create_unprinted_problem(lines[line_index], "it is nested too deeply", "Indent it less."), line_index


def _check_code_block(token: Token) -> Problem | None:
    if token.type == "code_block":
        problem = find_raw_markup(token.content)
        return problem and problem._replace(hint="Remove the indent, which makes this paragraph a block of code.")
    start, end = token.map or (0, 0)
    opening_line = token.markup + token.info
    if len(token.info.split()) > 1:
        return create_unprinted_problem(token.info, "it is on the first line of a block of code", "Move it down.")
    if len(token.content.splitlines()) == end - start - 1:
        return prose_codes.UNCLOSED_BLOCK(value=quote_value(opening_line))
    if _RENDERED_LANGUAGES.fullmatch(token.info.strip()):
        return prose_codes.RAW_MARKUP(value=quote_value(opening_line), subject="a block for a plugin")
    return None


def check_link_definitions(
    environment: EnvType, used_labels: set[str], lines: Sequence[str]
) -> Iterator[tuple[Problem, int]]:
    """Yield a problem for each unused `[label]: target`, which may be a line of prose such as `[Note]: Unreliable`."""
    unused = [value for label, value in environment.get("references", {}).items() if label not in used_labels]
    for definition in (*unused, *environment.get("duplicate_refs", ())):
        start, end = definition["map"]
        why, advice = "it defines a link that nothing uses", "Remove it, or type a backslash before its first bracket."
        yield create_unprinted_problem(" ".join(lines[start:end]), why, advice), start


def check_item_numbers(items: Sequence[Token]) -> Iterator[tuple[Problem, int]]:
    """Yield a problem for the first item of an ordered list that is renumbered, unless all have one number."""
    numbers = [int(item.info) for item in items]
    if len(set(numbers)) == 1:
        return
    for printed_number, (number, item) in enumerate(zip(numbers, items, strict=True), numbers[0]):
        if number != printed_number and item.map:
            why = f"a list counts up from its first number, which makes this item {printed_number}"
            yield create_unprinted_problem(item.info + item.markup, why, "Renumber it, or use a table."), item.map[0]
            return
