"""The Markdown dialect: CommonMark with tables and footnotes, and the common syntax of Obsidian and the Homebrewery."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

# markdown-it discards the content at this token level.
MAX_TOKEN_LEVEL = 100

# A line that is a command. The name of the matching group is the token's `info`.
_DIRECTIVE = re.compile(
    r"""
      (?P<page_break>\\(?:page|newpage|pagebreak|clearpage))(?:[ ]?\{[^{}]*\})?
    | (?P<column_break>\\column(?:break)?)
    | (?P<open_braces>\{\{(?:[\w#-](?:[^\s{}"]|"[^"{}]*")*+)?)
    | (?P<close_braces>\}\})
    | (?P<open_colons>:{3,}+[ ]*+(?:\{[^{}]*\}|[a-zA-Z][\w-]*+.*))
    | (?P<colons>:+)
    | (?P<separator><!--[ ]-->)
    """,
    re.VERBOSE,
)
_CALLOUT = re.compile(r"\[!(?P<kind>[\w-]+)(?:\|[^\]\n]*)?\][+-]?(?P<title>.*)\n?")
# pandoc's `## Fees {#prices}`.
_HEADING_ID = re.compile(r" \{#([\w-]+)\}$")
_WIKILINK = re.compile(r"(?P<embed>!?)\[\[(?P<target>[^\[\]|\n]+)(?:\|(?P<text>[^\[\]\n]*))?\]\](?!\()")
_IMAGE_SUFFIX = re.compile(r"\.(?!md$)[a-z]{3,4}$", re.IGNORECASE)
# The `attrs` plugin rejects both pandoc's `{width=20%}` and the Homebrewery's `{width:20%}`.
_IMAGE_ATTRIBUTES = re.compile(r"[ \n]?\{((?=[^{}\n]{0,200}(?:width|height|position)[:=])[^{}\n]{1,400})\}")
_HIGHLIGHT = re.compile(r"==(?P<content>[^\s=](?:[^=]*[^\s=])?)==")
# The Homebrewery's `{{class text}}`. Braces without a class, as in `{{ 1 + 1 }}`, are text.
_BRACED_SPAN = re.compile(r'\{\{(?P<info>(?:[^\s{}"]|"[^"{}]*")++) ?(?P<content>(?:[^{}]|\{[^{}]*\})*+)\}\}')
# An asterisk with a digit on one side, as in `2*D6`, or between capitals, as in `STR*DEX`.
_MULTIPLICATION = re.compile(r"(?<=[0-9])\*(?=[^\W_]|\()|(?<=[^\W_]|\))\*(?=[0-9])|(?<=[A-Z]{2})\*(?=[A-Z]{2})")

_InlineRule = Callable[[StateInline, bool], bool]


@cache
def get_parser(*, is_cell: bool, blocks_only: bool = False) -> MarkdownIt:
    """With `blocks_only`, the `inline` tokens get no children."""
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_TOKEN_LEVEL, "store_labels": True})
    # Without `text_join`, an escaped character keeps its own token, and so is never taken for raw markup.
    parser.enable(["table", "strikethrough"]).disable(["html_block", "text_join"])
    if is_cell:
        # In a cell, leading spaces are an editor's indent, not a code block.
        parser.disable("code")
    if blocks_only:
        parser.disable("inline")
    parser.use(footnote_plugin, move_to_end=False, always_match_refs=True)
    parser.block.ruler.before(
        "fence", "directive", partial(_parse_directive, is_cell), {"alt": ["paragraph", "reference", "blockquote"]}
    )
    parser.core.ruler.after("block", "callout", _split_callout_titles)
    parser.core.ruler.after("block", "heading_id", _extract_heading_ids)
    parser.inline.ruler.before("text", "end_offset", _record_end_offset)
    for name, pattern, push_tokens in (
        ("multiplication", _MULTIPLICATION, _push_text),
        ("wikilink", _WIKILINK, _push_wikilink),
        ("highlight", _HIGHLIGHT, _push_highlight),
        ("braced_span", _BRACED_SPAN, _push_braced_span),
    ):
        parser.inline.ruler.before("emphasis", name, _create_inline_rule(pattern, push_tokens))
    parser.inline.ruler.before("text", "image_attributes", _parse_image_attributes)
    return parser


def _parse_directive(is_cell: bool, state: StateBlock, start_line: int, _end_line: int, silent: bool) -> bool:
    line = state.src[state.bMarks[start_line] + state.tShift[start_line] : state.eMarks[start_line]].rstrip()
    # A cell's line of colons is text, as it was typed.
    match = None if is_cell and line.startswith(":") else _DIRECTIVE.fullmatch(line)
    if match and not silent:
        token = state.push("directive", "", 0)
        token.info, token.content, token.map = match.lastgroup or "", line, [start_line, start_line + 1]
        state.line = start_line + 1
    return match is not None


def _split_callout_titles(state: StateCore) -> None:
    """Convert the first line of `> [!tip] Title` to a heading. The `alerts` option accepts no title."""
    tokens: list[Token] = []
    for token in state.tokens:
        is_first_paragraph = [previous.type for previous in tokens[-2:]] == ["blockquote_open", "paragraph_open"]
        if is_first_paragraph and token.map and (match := _CALLOUT.match(token.content)):
            title = token.copy(content=match["title"].strip() or match["kind"].capitalize(), children=[])
            tokens[-1:-1] = [Token("heading_open", "h6", 1, level=1), title, Token("heading_close", "h6", -1)]
            token.content, token.map = token.content[match.end() :], [token.map[0] + 1, token.map[1]]
        tokens.append(token)
    state.tokens = tokens


def _extract_heading_ids(state: StateCore) -> None:
    for opening, inline in pairwise(state.tokens):
        if opening.type == "heading_open" and (match := _HEADING_ID.search(inline.content)):
            opening.info, inline.content = match[1], inline.content[: match.start()]


def _record_end_offset(state: StateInline, silent: bool) -> bool:
    """Store the source offset after the last token, since inline tokens have no line numbers. This never matches."""
    if not silent and state.tokens and not state.pending:
        state.tokens[-1].meta.setdefault("end_offset", state.pos)
    return False


def _parse_image_attributes(state: StateInline, silent: bool) -> bool:
    if silent or state.pending or not state.tokens or state.tokens[-1].type != "image":
        return False
    match = _IMAGE_ATTRIBUTES.match(state.src, state.pos, state.posMax)
    if match:
        state.tokens[-1].info += f" {match[1]}"
        state.tokens[-1].meta["end_offset"] = state.pos = match.end()
    return match is not None


def _create_inline_rule(
    pattern: re.Pattern[str], push_tokens: Callable[[StateInline, re.Match[str]], None]
) -> _InlineRule:
    def parse_inline(state: StateInline, silent: bool) -> bool:
        # `silent` is set while a link's label is scanned, where a match at `[` would count as a nested link.
        match = None if silent else pattern.match(state.src, state.pos, state.posMax)
        if match:
            push_tokens(state, match)
            state.pos = match.end()
        return match is not None

    return parse_inline


def _push_text(state: StateInline, match: re.Match[str]) -> None:
    state.push("text_special", "", 0).content = match[0]


def _push_wikilink(state: StateInline, match: re.Match[str]) -> None:
    target, text = match["target"].strip(), match["text"] or ""
    if match["embed"] and _IMAGE_SUFFIX.search(target):
        image = state.push("image", "img", 0)
        image.attrs, image.markup, image.children = {"src": quote(target)}, "![[", [Token("text", "", 0, content=text)]
        return
    link = state.push("link_open", "a", 1)
    link.attrs, link.markup = {"href": quote(target, safe="#/")}, f"{match['embed']}[["
    state.push("text", "", 0).content = text or target.rpartition("#")[2].rpartition("/")[2]
    state.push("link_close", "a", -1)


def _push_highlight(state: StateInline, match: re.Match[str]) -> None:
    _push_container(state, match, "mark")


def _push_braced_span(state: StateInline, match: re.Match[str]) -> None:
    _push_container(state, match, "span").info = match["info"]


def _push_container(state: StateInline, match: re.Match[str], tag: str) -> Token:
    """Tokenize the group `content` of `match` between a pair of tokens, and return the opening one."""
    opening, end = state.push(f"{tag}_open", tag, 1), state.posMax
    state.pos, state.posMax = match.span("content")
    state.md.inline.tokenize(state)
    state.posMax = end
    state.push(f"{tag}_close", tag, -1)
    return opening
