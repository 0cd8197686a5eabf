"""Converting markdown-it's inline tokens to paragraphs and images."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from urllib.parse import unquote

from markdown_it.token import Token

from madminute.findings import output_codes, prose_codes
from madminute.findings.errors import InvalidImageError
from madminute.findings.messages import quote_value
from madminute.findings.problem import Problem
from madminute.prose.blocks import Block, Image, Paragraph, Span, join_span_text
from madminute.prose.document import Document, ImageReference, Link, LoadedImage, ParseOptions
from madminute.prose.image_sizes import parse_image_size, split_alt_size
from madminute.prose.markup_checks import create_ignored_problem, create_unprinted_problem, find_raw_markup
from madminute_schemas.notation.text import normalize_line

UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2060\ufeff\ufffe\uffff]")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
# Obsidian's `^a1b2c3`, which ends a paragraph that another note links to.
_BLOCK_ID = re.compile(r"(?:^| )\^(?=[a-z]*[0-9])[a-z0-9]{6}$")
# The separator of the Homebrewery's `Term :: definition`.
_DEFINITION_SEPARATOR = " :: "
# The limits for an icon: a requested width in points, and the shape and resolution of an image with no requested size.
_MAX_ICON_WIDTH, _MAX_ICON_ASPECT, _MAX_ICON_PIXELS = 48, 2, 512

# Takes a `footnote_ref` token and its line index, and returns the note. None means that the reference is invalid.
FootnoteGetter = Callable[[Token, int], list[Span] | None]


class InlineConverter:
    """Converts one `inline` token, and adds its links and problems to `document`."""

    def __init__(self, inline: Token, options: ParseOptions, document: Document, get_footnote: FootnoteGetter) -> None:
        self._options, self._document, self._get_footnote = options, document, get_footnote
        self._tokens, self._source = inline.children or [], inline.content
        self._line_index = inline.map[0] if inline.map else 0
        self._blocks: list[Block] = []
        self._spans: list[Span] = []
        self._open_tags: Counter[str] = Counter()
        self._link: Link | None = None

    def convert(self) -> list[Block]:
        """Return the paragraphs, which are split at each image that is not an icon and at each line of a cell."""
        offset = 0
        has_definitions = _DEFINITION_SEPARATOR in self._source
        for index, token in enumerate(self._tokens):
            if token.nesting:
                self._convert_tag(token, index)
            elif token.type == "image":
                self._convert_image(token, index)
            elif token.type == "footnote_ref":
                self._convert_footnote(token)
            elif token.type == "softbreak" and (self._options.is_cell or has_definitions):
                self._flush_paragraph()
            else:
                self._convert_text(token, is_last=index == len(self._tokens) - 1)
            end_offset = max(offset, token.meta.get("end_offset", 0))
            self._line_index += self._source.count("\n", offset, end_offset)
            offset = end_offset
        self._flush_paragraph()
        return self._blocks

    def _report(self, problem: Problem) -> None:
        self._document.problems.append((problem, self._line_index))

    def _add_span(self, text: str, *, is_code: bool = False) -> None:
        bold, italic, struck, highlighted = (self._open_tags[tag] > 0 for tag in ("strong", "em", "s", "mark"))
        self._spans.append(Span(text, bold, italic, struck, is_code, highlighted))
        if self._link:
            self._link.spans.append(self._spans[-1])

    def _convert_text(self, token: Token, *, is_last: bool) -> None:
        text = _get_token_text(token)
        if token.type == "text":
            text = (_BLOCK_ID.sub("", text) if is_last else text).replace(_DEFINITION_SEPARATOR, " ")
            if problem := find_raw_markup(text):
                self._report(problem)
        elif token.type == "html_inline" and text != "\n" and not text.startswith("</"):
            self._report(prose_codes.RAW_MARKUP(value=quote_value(text), subject="an HTML tag"))
        if text:
            self._add_span(text, is_code=token.type == "code_inline")

    def _convert_tag(self, token: Token, index: int) -> None:
        self._open_tags[token.tag] += token.nesting
        if token.type == "span_open" and token.info:
            self._report(create_ignored_problem("{{" + token.info))
        elif token.type == "link_close":
            self._link = None
        elif token.type == "link_open":
            self._link = Link(str(token.attrs["href"]), [], self._line_index)
            self._document.links.append(self._link)
            if self._tokens[index + 1].type == "link_close":
                self._add_span("")
            if title := token.attrs.get("title"):
                self._report(create_unprinted_problem(str(title), "it is a link's tooltip", "Move it into the text."))
            if token.markup == "![[":
                why = "only an image can be embedded. This prints as a link"
                self._report(create_ignored_problem(f"![[{unquote(self._link.target)}]]", why))

    def _convert_footnote(self, token: Token) -> None:
        note = self._get_footnote(token, self._line_index)
        if note is None:
            self._add_span(f"[^{token.meta.get('label', '')}]")
        elif self._options.allows_footnotes:
            self._spans.append(Span("", footnote=note))
        else:
            self._spans += [Span(" ("), *note, Span(")")]

    def _convert_image(self, token: Token, index: int) -> None:
        labels = self._options.labels
        reference = ImageReference(unquote(str(token.attrs["src"])), is_embed=token.markup == "![[")
        loaded_image = None
        try:
            loaded_image = self._options.load_image(reference)
        except InvalidImageError as error:
            self._report(output_codes.create_bad_image_problem(reference.name, error))
        alt, size_attributes = split_alt_size(_join_token_text(token.children or ()), is_embed=reference.is_embed)
        caption = "".join(self._options.convert_quotes(normalize_line(str(token.attrs.get("title", "")))))
        path, aspect = (loaded_image.path, loaded_image.aspect) if loaded_image else ("", 1.0)
        size = parse_image_size(size_attributes + token.info, aspect)
        if size.unsupported_attributes:
            self._report(create_ignored_problem(size.unsupported_attributes, "an image takes only a width or a height"))
        alt = alt.strip() or caption or labels.format("book.image_alt")
        image = Image(path, aspect, alt, caption, size.width, size.relative_width)
        if not _is_icon(image, loaded_image, self._count_sides_with_text(index)):
            self._flush_paragraph()
            if not loaded_image:
                image.caption = labels.format("prose.omitted_image", description=caption or alt)
            self._blocks.append(image)
        elif loaded_image:
            self._spans.append(Span("", icon=image))
        else:
            self._add_span(f"[{alt}]")

    def _count_sides_with_text(self, index: int) -> int:
        """Return 0, 1 or 2: the sides of the token at `index` that have text on the same line."""

        def has_text(indexes: range) -> bool:
            for token in map(self._tokens.__getitem__, indexes[:20]):
                if token.type in ("softbreak", "hardbreak"):
                    break
                if token.type in ("text", "text_special", "code_inline") and token.content.strip():
                    return True
            return False

        return has_text(range(index - 1, -1, -1)) + has_text(range(index + 1, len(self._tokens)))

    def _flush_paragraph(self) -> None:
        spans, self._spans = self._spans, []
        # An empty span is an icon, a footnote, or a link that will print its target's name.
        if join_span_text(spans).strip() or any(not span.text for span in spans):
            _convert_span_quotes(spans, self._options.convert_quotes)
            spans[0].text = spans[0].text.lstrip(" ")
            spans[-1].text = spans[-1].text.rstrip(" ")
            self._blocks.append(Paragraph(spans))


def _is_icon(image: Image, loaded_image: LoadedImage | None, text_side_count: int) -> bool:
    """At the start or the end of a line, an image with no requested size is an icon only if it is small."""
    if image.caption or image.relative_width or not text_side_count:
        return False
    if image.width:
        return image.width <= _MAX_ICON_WIDTH
    if text_side_count == 2 or loaded_image is None:
        return text_side_count == 2
    return image.aspect <= _MAX_ICON_ASPECT and (loaded_image.pixels_wide or 0) <= _MAX_ICON_PIXELS


def _get_token_text(token: Token) -> str:
    if token.type == "softbreak":
        return " "
    if token.type == "hardbreak" or (token.type == "html_inline" and _LINE_BREAK.fullmatch(token.content)):
        return "\n"
    return re.sub("[ \t\n]+", " ", unicodedata.normalize("NFC", UNPRINTABLE.sub("", token.content)))


def _join_token_text(tokens: Iterable[Token]) -> str:
    return normalize_line("".join(map(_get_token_text, tokens)))


def _convert_span_quotes(spans: Sequence[Span], convert_quotes: Callable[[str], list[str]]) -> None:
    """Convert the quotes across `spans`, since a quotation may cover several. Code and empty spans count as words."""
    texts = ["x" if span.code or not (span.text or span.footnote) else span.text for span in spans]
    replacements, start = convert_quotes("".join(texts)), 0
    for span, text in zip(spans, texts, strict=True):
        if span.text and not span.code:
            span.text = "".join(replacements[start : start + len(text)])
        start += len(text)
