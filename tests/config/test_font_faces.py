"""A font family that lacks a bold or italic face is reported."""

import shutil
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

import madminute
from madminute.config.themes import BUILT_IN_THEMES_DIRECTORY
from madminute.renderers.typst.fonts import find_built_in_font
from support.factories import make_grid, make_weapon_row, run_cli, write_spreadsheet, write_text_file


def write_font(style, is_variable=False):
    pen, font = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0)), pen.lineTo((500, 700)), pen.lineTo((1000, 0)), pen.closePath()
    font.setupGlyphOrder([".notdef", "triangle"])
    font.setupCharacterMap(dict.fromkeys(range(33, 127), "triangle"))
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "triangle": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (1000, 0), "triangle": (1000, 0)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangle", "styleName": style, "psName": f"Triangle-{style}"})
    font.setupOS2(usWeightClass=700 if "Bold" in style else 400, fsSelection=int("Italic" in style))
    font.setupPost()
    if is_variable:
        font.setupFvar([("wght", 400, 400, 700, "Weight")], [])
        font.setupGvar({"triangle": [TupleVariation({"wght": (0, 1, 1)}, [(0, 0), (400, 0), *[(0, 0)] * 5])]})
    font.save(write_text_file(f"fonts/{style}.ttf", ""))


def load_messages(settings):
    write_text_file("madminute.toml", settings)
    write_spreadsheet("raw/weapons.csv", make_grid(make_weapon_row()))
    return [finding.message for finding in madminute.load(".").findings]


@pytest.mark.parametrize(
    ("role", "styles", "expected"),
    [
        ("body", ["Regular"], "no bold, italic or bold italic face"),
        ("body", ["Regular", "Bold"], "no italic or bold italic face"),
        ("body", ["Regular", "Bold", "Italic"], "no bold italic face"),
        ("body", ["Regular", "Bold", "Italic", "BoldItalic"], None),
        ("heading", ["Regular"], "no bold face"),
        ("heading", ["Bold"], None),
    ],
)
def test_missing_faces_are_reported_once_per_family(role, styles, expected):
    for style in styles:
        write_font(style)
    messages = load_messages(f'[fonts]\n{role} = "triangle"')
    assert [expected in message for message in messages] == ([True] if expected else [])


def test_variable_weight_axis_supplies_bold():
    write_font("Regular", is_variable=True)
    assert load_messages('[fonts]\nheading = "Triangle"') == []


@pytest.mark.parametrize("command", [["check"], ["build", "--only", "json"]])
def test_check_and_build_print_the_warning(command):
    write_font("Regular")
    load_messages('[fonts]\nheading = "Triangle"')
    assert "missing-font-face" in run_cli(*command).output


@pytest.mark.parametrize("theme", sorted(path.stem for path in BUILT_IN_THEMES_DIRECTORY.glob("*.toml")))
def test_built_in_themes_have_every_face(theme):
    write_font("Regular")
    shutil.copy(find_built_in_font("Source Sans Pro", "Regular"), Path("fonts"))
    assert load_messages(f'theme = "{theme}"') == []
