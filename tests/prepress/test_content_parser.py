"""Parsing Typst's content streams, in which repeated objects share one drawing."""

import io

import pypdf
import pytest
import typst

from madminute.prepress.content_parser import ContentParser
from madminute.prepress.content_stream import parse_text_operands
from madminute.prepress.graphics_objects import flatten_groups

TRANSLUCENT_GROUP_SVG = """<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 20'>
<g opacity='.5'><rect width='10' height='10'/><rect x='10' y='10' width='10' height='10'/></g></svg>"""


def parse_pages(source):
    """Return the graphics objects of each page. A page is 100 pt square, and has no margin."""
    preamble = "#set page(width: 100pt, height: 100pt, margin: 0pt)\n"
    pdf = typst.compile((preamble + source).encode(), ignore_system_fonts=True)
    parser = ContentParser()
    return [parser.parse_page(page) for page in pypdf.PdfReader(io.BytesIO(pdf)).pages]


@pytest.mark.parametrize(
    ("operands", "expected_codes", "expected_kerning"),
    [
        (rb"(\000\001\000\n\000\b\000\f\000\r\000\t)", b"\0\1\0\n\0\b\0\f\0\r\0\t", 0),
        (rb"[(\0001)-60.5(\000\))10(\000\()]", b"\x001\0)\0(", -50.5),
        (rb"(\000(\000[\000))", b"\0(\0[\0)", 0),
        (rb"(\000\\\000\\n\\\))", b"\0\\\0\\n\\)", 0),
        (rb"[<005C6E80>7(\000\002)<5C28>]", b"\0\\n\x80\0\2\\(", 7),
    ],
)
def test_text_operands(operands, expected_codes, expected_kerning):
    assert parse_text_operands(operands) == (expected_codes, expected_kerning)


def test_repeated_object_shares_its_drawing_but_not_its_position():
    [[first], [second]] = parse_pages(
        "#square(size: 10pt, fill: red) #page(move(dx: 30pt, square(size: 10pt, fill: red)))"
    )
    assert first.drawing is second.drawing
    assert (first.bounds, second.bounds) == ((0, 90, 10, 100), (30, 90, 40, 100))


def test_equal_operations_in_different_fonts_are_not_shared():
    [[first], [second]] = parse_pages('A #page(text(font: "DejaVu Sans Mono")[B])')
    assert first.drawing.operations == second.drawing.operations
    assert (first.drawing.runs[0].text, second.drawing.runs[0].text) == ("A", "B")


def test_equal_operations_at_different_scales_are_not_shared():
    [objects] = parse_pages("#set text(10pt)\n#place[A] #place(scale(300%)[A])")
    assert [graphics_object.drawing.font_size for graphics_object in objects] == [10, 30]


def test_repeated_object_has_its_own_clip():
    square = "place(square(size: 40pt, fill: red))"
    [objects] = parse_pages(f"#{square} #place(dx: 50pt, block(width: 10pt, height: 20pt, clip: true, {square}))")
    assert [graphics_object.bounds for graphics_object in objects] == [(0, 60, 40, 100), (50, 80, 60, 100)]


def test_children_of_a_repeated_group_have_page_coordinates():
    image = f'image(bytes("{TRANSLUCENT_GROUP_SVG}"), width: 20pt)'
    [objects] = parse_pages(f"#place({image}) #place(dx: 50pt, dy: 30pt, {image})")
    assert {graphics_object.drawing.kind for graphics_object in objects} == {"group"}
    expected_bounds = [(0, 90, 10, 100), (10, 80, 20, 90), (50, 60, 60, 70), (60, 50, 70, 60)]
    assert [child.bounds for child in flatten_groups(objects)] == [
        pytest.approx(box, abs=0.01) for box in expected_bounds
    ]
