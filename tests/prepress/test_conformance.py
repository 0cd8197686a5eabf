"""The press files are PDF/X-1a, whatever the theme and the templates."""

import io
from pathlib import Path

import pypdf
import pytest

import madminute
from support.factories import KNIFE, UZI, make_weapon_row, write_text_file
from support.press import (
    BOOK_FILE,
    CARDS_FILE,
    COVER_FILE,
    measure_max_total_ink,
    read_poppler_table,
    read_swop_profile,
    render_press_files,
    write_card_front_template,
    write_noise_image,
)
from support.press_subset import render_press_file

ALL_PAINT_TYPES_TEMPLATE = """
#set text(7pt)
#rect(width: 100%, height: 10pt, fill: rgb("#000010"), stroke: cmyk(100%, 100%, 100%, 100%))
#rect(width: 100%, height: 10pt, fill: cmyk(100%, 100%, 100%, 100%))
#rect(width: 100%, height: 10pt, fill: gradient.linear(black, blue, red))
#rect(width: 100%, height: 10pt, fill: gradient.conic(red, blue.transparentize(100%)))
#rect(width: 100%, height: 10pt, fill: tiling(size: (4pt, 4pt), circle(radius: 2pt, fill: olive)))
#rect(width: 100%, height: 10pt, fill: oklch(40%, 0.1, 20deg, 50%), stroke: luma(40%))
#text(fill: gradient.linear(red, blue))[Graded] #text(stroke: 0.2pt + red)[(((outlined)))] #text(fill: luma(90))[grey]
#image({{ picture("art/photo.jpg") }}, width: 30pt)
#image({{ picture("art/cut-out.png") }}, width: 30pt)
#image({{ picture("art/drawing.svg") }}, width: 30pt)
"""
DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 20"><rect width="20" height="20" fill="navy"/>
<g opacity=".5" style="mix-blend-mode:multiply"><circle cx="20" cy="10" r="9"/><circle cx="9" cy="9" r="5"/></g>
</svg>"""
RGB_AND_TRANSPARENCY = {b"rg", b"RG", b"cs", b"CS", b"sc", b"SC", b"scn", b"SCN", b"gs", b"sh"}


def create_illustrated_weapons():
    write_text_file("art/drawing.svg", DRAWING)
    photo, cut_out = (
        write_noise_image("art/photo.jpg", 240, 160),
        write_noise_image("art/cut-out.png", 240, 160, "RGBA"),
    )
    return (
        make_weapon_row(Image=photo),
        make_weapon_row(UZI, Image=cut_out),
        make_weapon_row(KNIFE, Image="art/drawing.svg"),
    )


def assert_conforms(pdf):
    reader = pypdf.PdfReader(io.BytesIO(pdf), strict=True)
    assert pdf.startswith(b"%PDF-1.4\n")
    assert reader.trailer["/ID"]
    assert reader.metadata["/GTS_PDFXVersion"] == "PDF/X-1a:2003"
    assert reader.metadata["/Trapped"] == "/False"
    assert reader.metadata.title and reader.metadata.creation_date and reader.metadata.modification_date
    assert set(reader.root_object) == {"/Type", "/Pages", "/OutputIntents"}
    for page in reader.pages:
        assert set(page) == {"/Type", "/Parent", "/MediaBox", "/BleedBox", "/TrimBox", "/Resources", "/Contents"}
        assert set(page["/Resources"]) == {"/Font", "/XObject"}
        assert all(xobject.get_object()["/Subtype"] == "/Image" for xobject in page["/Resources"]["/XObject"].values())
        assert not RGB_AND_TRANSPARENCY & {operator for _, operator in page.get_contents().operations}
    kinds = {(row[2], row[5]) for row in read_poppler_table("pdfimages", pdf, "-list")}
    assert kinds <= {("image", "cmyk"), ("image", "gray"), ("mask", "-")}
    assert {row[-5] for row in read_poppler_table("pdffonts", pdf)} == {"yes"}
    assert measure_max_total_ink(pdf) <= 240


@pytest.mark.parametrize("theme", ["default", "low-ink", "dossier", "chrome"])
def test_every_theme_conforms_with_every_image_format(theme):
    files = render_press_files(
        *create_illustrated_weapons(), theme=theme, logo="art/cut-out.png", book_size="a5", book_cover="art/photo.jpg"
    )
    assert set(files) == {CARDS_FILE, BOOK_FILE, COVER_FILE}
    for pdf in files.values():
        assert_conforms(pdf)


@pytest.mark.parametrize("profile", ["", "swop.icc"])
def test_every_paint_type_conforms(profile):
    create_illustrated_weapons()
    Path("swop.icc").write_bytes(read_swop_profile())
    write_card_front_template(ALL_PAINT_TYPES_TEMPLATE)
    deck = render_press_file(CARDS_FILE, press_profile=profile)
    assert_conforms(deck)
    assert 220 < measure_max_total_ink(deck, dpi=600) <= 240


def test_output_is_reproducible(no_cache):
    weapons = create_illustrated_weapons()
    assert render_press_files(*weapons) == render_press_files(*weapons)


def read_output_intent(pdf):
    [intent] = pypdf.PdfReader(io.BytesIO(pdf)).root_object["/OutputIntents"]
    assert intent["/S"] == "/GTS_PDFX"
    return intent


def test_default_output_intent_is_swop():
    intent = read_output_intent(render_press_file(COVER_FILE))
    assert (intent["/OutputConditionIdentifier"], intent["/RegistryName"]) == ("CGATS TR 001", "http://www.color.org")


def test_custom_profile_is_embedded_in_each_file():
    Path("press.icc").write_bytes(read_swop_profile())
    for pdf in render_press_files(settings_toml='[press]\nprofile = "press.icc"').values():
        assert read_output_intent(pdf)["/DestOutputProfile"].get_data() == read_swop_profile()
        assert "/RegistryName" not in read_output_intent(pdf)


@pytest.mark.parametrize(
    ("corrupt", "expected_reason"),
    [
        (None, "there is no such file"),
        (lambda profile: b"Not a profile", "is not an ICC profile"),
        (lambda profile: profile[:2000], "damaged"),
        (lambda profile: profile[:12] + b"mntrRGB " + profile[20:], "not for a CMYK press"),
        (lambda profile: profile[:8] + b"\4" + profile[9:], "only version 2"),
    ],
)
def test_invalid_profile_is_rejected(corrupt, expected_reason):
    if corrupt:
        Path("press.icc").write_bytes(corrupt(read_swop_profile()))
    with pytest.raises(madminute.DataError) as raised:
        render_press_files(press_profile="press.icc")
    [finding] = raised.value.findings
    assert (finding.code, finding.file) == ("bad-setting", "madminute.toml")
    assert expected_reason in finding.message


def test_a_profile_outside_the_project_is_not_read():
    with pytest.raises(madminute.DataError) as raised:
        render_press_files(press_profile="../press.icc")
    assert "outside the project" in raised.value.findings[0].message
