"""The Markdown dialect, and the findings for what it cannot print."""

from types import SimpleNamespace

import pytest

from madminute.config.labels import load_labels
from madminute.prose.blocks import Aside, Image, Paragraph, flatten_blocks, join_span_text
from madminute.prose.document import ParseOptions
from madminute.prose.parser import format_plain_text, parse_document
from support.generated_chapters import PRIVATE_WORD, find_lost_words, generate_chapter

LOSS_CODES = {"unprinted-text", "extra-table-cell", "ignored-markup"}


def load_image(reference):
    return SimpleNamespace(path=reference.name, aspect=2, pixels_wide=2000 if "photo" in reference.name else 64)


def parse_chapter(text):
    return parse_document(text, ParseOptions(load_labels(), load_image, allows_page_breaks=True, allows_footnotes=True))


def extract_text(document):
    return join_span_text(part for span in flatten_blocks(document.blocks) for part in (span, *(span.footnote or ())))


def list_codes_and_lines(document):
    return [(problem.code, line_index + 1) for problem, line_index in document.problems]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("2*D6 or 3*D6", "2*D6 or 3*D6"),
        ("*Roll D6*2 or (1+2)*3* or STR*DEX or INT*REF", "Roll D6*2 or (1+2)*3 or STR*DEX or INT*REF"),
        ("A %%private%%. B <!-- one\n\ntwo --> C\n%% line %%\nD", "A. B C D"),
        ("`%%code%%` and 50% or 60%", "%%code%% and 50% or 60%"),
        ("==Marked== a == b ^a1b2c3", "Marked a == b"),
        ("**Armour** :: 12\n**Speed** :: 3", "Armour 12\nSpeed 3"),
        ("## Fees {#prices}", "Fees"),
        ("#\xa0Title\n\n-\xa0Item", "Title\nItem"),
        ("| a |\n|-|\n%% private %%\n| b |", "a\nb"),
        ("1. a\n1. b\n\n<!-- -->\n\n5. c", "a\nb\nc"),
        ("\\*\\*a\\*\\* \\[^1] \\{{b}\\} \\#tag", "**a** [^1] {{b}} #tag"),
        ("#4 shot at $5 or $6, {sic}, [sic], ~5m, ____ and C:\\guns", None),
        ("[a][b]\n\n[b]: https://example.org\n[//]: # (private)", "a"),
    ],
)
def test_valid_markdown_prints_without_findings(source, expected):
    document = parse_chapter(source)
    assert (extract_text(document), document.problems) == (expected or source, [])


@pytest.mark.parametrize(
    ("source", "code", "line"),
    [
        ("| a |\n|-|\n| b | c |", "extra-table-cell", 3),
        ("a\n\n[^1]: unused", "unprinted-text", 3),
        ("a[^1]\n\n[^1]: first\n[^1]: second", "unprinted-text", 4),
        ("a\n\n[Note]: Unreliable", "unprinted-text", 3),
        ("1. a\n2. b\n5. c", "unprinted-text", 3),
        ('[a](#b "tooltip")', "unprinted-text", 1),
        ("```Once upon\na time\n```", "unprinted-text", 1),
        (">" * 120 + " deep", "unprinted-text", 1),
        ("a `b\nc` d\ne[^lost]", "raw-markup", 3),
        ("%%\none\ntwo\n%%\na <!-- b\nc --> d\n**open", "raw-markup", 7),
        ("a[^1]\n\n[^1]: b[^1]", "raw-markup", 3),
        ("a\n\n| b | c |", "raw-markup", 3),
        ("[a](my file.md)", "raw-markup", 1),
        ("- [ ] task", "raw-markup", 1),
        ("a <b>c</b>", "raw-markup", 1),
        ("#Title", "raw-markup", 1),
        ("a {{ 1 + 1 }}", "raw-markup", 1),
        ("a\n{color:red}", "raw-markup", 2),
        ("a\n\n    **indented**", "raw-markup", 3),
        ("```mermaid\na\n```", "raw-markup", 1),
        ("a\n\\column", "ignored-markup", 2),
        ("a\n\n::", "ignored-markup", 3),
        ("{{wide\na\n}}", "ignored-markup", 1),
        ("a\n}}", "ignored-markup", 2),
        ("![a](b.png){position:absolute,width:9px}", "ignored-markup", 1),
        ("![a](b.png){width=9furlongs}", "ignored-markup", 1),
        ("![[Another note]]", "ignored-markup", 1),
        ("a\n\n{{note\nb", "unclosed-block", 3),
        ("a\n\n```\nb", "unclosed-block", 3),
        ("a\nb %%private\n\nc", "unclosed-comment", 2),
    ],
)
def test_unsupported_markdown_is_reported_at_its_line(source, code, line):
    assert list_codes_and_lines(parse_chapter(source)) == [(code, line)]


@pytest.mark.parametrize(
    "source",
    ["> [!tip] Title\n> Body", "> [!title]-\n> Body", "{{note\n##### Title\nBody\n}}", "::: tip Title\nBody\n:::"],
)
def test_each_dialect_gives_a_titled_aside(source):
    [aside] = parse_chapter(source).blocks
    assert isinstance(aside, Aside)
    assert [(join_span_text(block.spans), block.is_title) for block in aside.blocks] == [
        ("Title", True),
        ("Body", False),
    ]


@pytest.mark.parametrize(
    ("source", "width", "relative_width"),
    [
        ("![a](b.png){width=20%}", 0, 0.2),
        ("![a](b.png) {width:100px}", 75, 0),
        ('![a](b.png){height="1in"}', 144, 0),
        ("![a|200](b.png)", 150, 0),
        ("![[b.png|200x40]]", 60, 0),
        ("Text ![a](photo.png)", 0, 0),
    ],
)
def test_a_picture_has_its_requested_width(source, width, relative_width):
    image = parse_chapter(source).blocks[-1]
    assert isinstance(image, Image) and (image.width, image.relative_width) == (width, relative_width)


@pytest.mark.parametrize("source", ["Add ![a](photo.png) here", "![a](b.png) Warning", "Roll ![[photo.png|20]]"])
def test_an_icon_stays_in_its_paragraph(source):
    [paragraph] = parse_chapter(source).blocks
    assert isinstance(paragraph, Paragraph) and sum(span.icon is not None for span in paragraph.spans) == 1


def test_plain_text_keeps_footnotes_titles_and_icon_descriptions():
    cell = '> [!tip] Aim\n> Add ![die](d.svg) "now".[^1]\n\n![Map](m.png)\n[^1]: Once.'
    document = parse_document(cell, ParseOptions(load_labels(), is_cell=True, has_smart_quotes=False))
    assert format_plain_text(document.blocks) == 'Aim Add [die] "now". (Once.)'


def test_every_generated_word_is_printed_or_reported():
    for seed in range(300):
        source = generate_chapter(seed, block_count=8)
        document = parse_chapter(source)
        text, findings = extract_text(document), list_codes_and_lines(document)
        reported_lines = {line for code, line in findings if code in LOSS_CODES}
        assert find_lost_words(source, text, reported_lines) == [], source
        assert not PRIVATE_WORD.search(text), source
        assert findings or not any(markup in text for markup in ("**", "[^", "](", "{{", "}}", "[!", "\\", "<")), source
