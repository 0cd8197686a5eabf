"""Warnings about low-resolution images and text outside the safe area."""

import re
from pathlib import Path

import pytest
from PIL import Image

from support.factories import KNIFE, LUGER, UZI, make_book, make_weapon_row, run_cli, write_text_file
from support.press import BOOK_FILE, CARDS_FILE, COVER_FILE, write_card_front_template, write_noise_image
from support.press_subset import render_press_subset

BLURRED_SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 60">
<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>
<rect x="10" y="10" width="80" height="40" fill="green" filter="url(#f)"/></svg>"""


def collect_findings(*weapons, file_names=(CARDS_FILE, BOOK_FILE, COVER_FILE), **settings):
    book = make_book(*(weapons or [LUGER]))
    render_press_subset(book, *file_names, press_spine_mm=5, **settings)
    return book.findings


def test_svg_filter_is_not_reported_as_low_resolution():
    write_text_file("blur.svg", BLURRED_SVG)
    write_card_front_template(
        "#for width in (3pt, 1in) { for angle in (0deg, 1deg) { "
        'rotate(angle, image({{ picture("blur.svg") }}, width: width)) } }'
    )
    assert collect_findings(make_weapon_row(Image="blur.svg"), logo="blur.svg") == []


def test_image_that_a_template_generates_is_reported_at_the_template():
    write_card_front_template('#image(bytes(range(64)), format: (encoding: "rgba8", width: 4, height: 4), width: 1in)')
    [finding] = collect_findings(file_names=[CARDS_FILE])
    assert (finding.code, finding.file) == ("low-resolution", "card_front.typ.j2")


def test_low_resolution_image_is_reported_at_its_cell():
    Image.new("RGB", (90, 60), "navy").save("flat.png")
    Image.linear_gradient("L").resize((3000, 2000)).save("fine.jpg")
    findings = collect_findings(
        make_weapon_row(Image=write_noise_image("photo.jpg", 300, 200)),
        make_weapon_row(UZI, Image="fine.jpg"),
        make_weapon_row(KNIFE, Image=write_noise_image("cut-out.png", 300, 200, "RGBA")),
        make_weapon_row(Name="P08", Image="flat.png"),
    )
    assert [(finding.code, finding.weapon, finding.cell) for finding in findings] == [
        ("low-resolution", "Luger", "R2"),
        ("low-resolution", "Knife", "R4"),
        ("low-resolution", "P08", "R5"),
    ]


@pytest.mark.parametrize(
    ("name", "mode"),
    [("art.jpg", "RGB"), ("art.jpg", "CMYK"), ("art.png", "L"), ("art.png", "RGBA"), ("art.webp", "RGB")],
)
def test_image_with_many_uses_is_reported_once(name, mode):
    write_noise_image(name, 90, 60, mode)
    weapons = [make_weapon_row(Name=f"Pistol {index}", Image=name) for index in range(4)]
    findings = collect_findings(
        make_weapon_row(), *weapons, book_size="a5", logo=name, book_cover=name, book_blurb=f"![Art]({name})"
    )
    assert [(finding.code, finding.weapon) for finding in findings] == [("low-resolution", "Pistol 0")]


@pytest.mark.parametrize("pixel_size", [(900, 600), (3000, 300)])
def test_a_high_resolution_logo_is_not_reported_on_the_widest_page(pixel_size):
    Image.linear_gradient("L").resize(pixel_size).save("logo.png")
    assert collect_findings(logo="logo.png", book_size="letter") == []


def test_image_of_the_suggested_size_is_not_reported():
    [finding] = collect_findings(make_weapon_row(Image=write_noise_image("art.jpg", 300, 200)))
    width, height = map(int, re.findall("[0-9]+", finding.hint))
    assert collect_findings(make_weapon_row(Image=write_noise_image("art.jpg", width + 1, height + 1))) == []


def test_template_image_is_checked_at_its_printed_size():
    # 288 dpi with alpha is also the resolution of a rasterized SVG filter.
    images = [(300, "RGB"), (290, "RGB"), (288, "RGBA")]
    names = [write_noise_image(f"{size}.png", size, size, mode) for size, mode in images]
    write_card_front_template(
        "".join(f'#place(rotate(30deg, image({{{{ picture("{name}") }}}}, width: 1in)))' for name in names)
    )
    findings = collect_findings(file_names=[CARDS_FILE])
    assert {(finding.file, re.search("[0-9]+ dpi .* of", finding.message)[0]) for finding in findings} == {
        ("290.png", "290 dpi on page 2 of"),
        ("288.png", "288 dpi on page 2 of"),
    }


@pytest.mark.parametrize("size", [(2600, 5000), (6000, 3700)])
def test_high_resolution_cover_image_is_not_downsampled_below_300_dpi(size):
    Image.linear_gradient("L").resize(size).save("cover.jpg")
    assert (
        collect_findings(file_names=[COVER_FILE], book_cover="cover.jpg", book_cover_title=False, press_bleed_mm=6)
        == []
    )


def test_text_within_an_eighth_of_an_inch_of_a_card_edge_is_reported():
    cases = [
        ("#place(dx: -1pt)[Serial]", False),
        ("#place(dx: -3pt)[Serial]", True),
        ("#place(right, dx: 3pt)[Serial]", True),
        ("#place(dy: -3pt)[Serial]", True),
        ("#place(dy: 230pt)[Serial]", True),
        ("#place(dy: 220pt)[Serial]", False),
        ("#place(dy: 220pt, rotate(90deg, reflow: true)[Serial])", True),
    ]
    write_card_front_template(
        "".join(
            f'{{% if weapon.name == "Gun {index}" %}}{typst}{{% endif %}}' for index, (typst, _) in enumerate(cases)
        )
    )
    weapons = [make_weapon_row(Name=f"Gun {index}") for index in range(len(cases))]
    findings = collect_findings(*weapons, file_names=[CARDS_FILE])
    message = "“Serial” comes within 3.2 mm of the cut on page {} of press/cards.pdf."
    assert [(finding.code, finding.weapon, finding.message) for finding in findings] == [
        ("outside-safe-area", f"Gun {index}", message.format(2 * index + 2))
        for index, (_, is_reported) in enumerate(cases)
        if is_reported
    ]


def test_text_near_the_edge_of_a_page_is_reported_with_its_page():
    write_text_file("templates/book.typ.j2", "Fine #pagebreak() #place(dy: -50pt)[Too high]")
    [finding] = collect_findings(file_names=[BOOK_FILE])
    assert finding.message == "“Too high” comes within 12.7 mm of the cut on page 2 of press/book.pdf."


def test_build_prints_warnings_and_strict_build_fails():
    make_book(make_weapon_row(Image=write_noise_image("art.jpg", 90, 60)))
    strict_result = run_cli("build", "weapons.csv", "--only", "press", "--strict")
    assert strict_result.exit_code == 1 and "[low-resolution]" in strict_result.output
    assert not Path("build/press").exists()
    result = run_cli("build", "weapons.csv", "--only", "press")
    assert result.exit_code == 0 and "[low-resolution]" in result.output
    assert Path("build/press/cover.pdf").exists()


def test_a_warning_can_be_ignored():
    write_text_file("madminute.toml", 'ignore = ["low-resolution", "estimated-spine"]')
    make_book(make_weapon_row(Image=write_noise_image("art.jpg", 90, 60)))
    assert run_cli("build", "--only", "press", "--strict").exit_code == 0


def test_the_api_holds_the_warnings_of_the_last_build_only():
    book = make_book(make_weapon_row(Image=write_noise_image("art.jpg", 90, 60)))
    book.build("press", press_spine_mm=5)
    assert book.ok and [finding.code for finding in book.findings] == ["low-resolution"]
    book.build("json")
    assert book.findings == []
