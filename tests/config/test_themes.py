from pathlib import Path

import pypdfium2
import pytest

import madminute
from support.factories import make_book, make_weapon_row, run_cli, write_text_file

THEMES = ["default", "low-ink", "dossier", "chrome"]


def render_page_colour(book, output, **settings):
    page = pypdfium2.PdfDocument(book.render(output, **settings)[f"{output}.pdf"])[1]
    return page.render().to_pil().convert("RGB").getpixel((5, 5))


@pytest.mark.parametrize("theme", THEMES)
def test_every_built_in_theme_is_readable(theme):
    write_text_file("madminute.toml", f'theme = "{theme}"')
    assert make_book(make_weapon_row()).findings == []


def test_a_copied_theme_can_change_the_colour_of_the_page():
    write_text_file("madminute.toml", "")
    assert run_cli("copy", "theme", "dossier", "trenches").exit_code == 0
    path = Path("themes/trenches.toml")
    path.write_text(path.read_text().replace("#f4ecd8", "#eeffee"))
    book = make_book(make_weapon_row())
    assert render_page_colour(book, "sheets", theme="trenches") == (0xEE, 0xFF, 0xEE)
    assert render_page_colour(book, "sheets", theme="Dossier") == (0xF4, 0xEC, 0xD8)
    assert run_cli("copy", "theme", "default", "trenches").exit_code == 2


def test_a_partial_theme_inherits_the_defaults():
    write_text_file("themes/mint.toml", 'page = "#eeffee"\n[fonts]\nbody = "IBM Plex Serif"')
    assert render_page_colour(make_book(make_weapon_row()), "rules", theme="mint") == (0xEE, 0xFF, 0xEE)


@pytest.mark.parametrize(
    ("settings", "theme", "file", "expected"),
    [
        ('[colours]\nink = "#dddddd"', "", "madminute.toml", "ink (#dddddd) is hard to read on tint"),
        ('[colours]\naccent = "#ffff00"', "", "madminute.toml", "accent (#ffff00)"),
        ('theme = "custom"', 'band = "#f0f0f0"', "themes/custom.toml", "band_text (#ffffff) is hard to read on band"),
    ],
)
def test_low_contrast_text_gets_one_warning(settings, theme, file, expected):
    write_text_file("madminute.toml", settings)
    write_text_file("themes/custom.toml", theme)
    [finding] = make_book(make_weapon_row()).findings
    assert (finding.code, finding.file, expected in finding.message) == ("low-contrast", file, True)


@pytest.mark.parametrize(
    ("theme", "expected"),
    [('page = "red"', "page"), ("inc = '#000000'", "inc"), ("[types]\nGUN = '#000000'", "GUN"), ("page =", "read")],
)
def test_an_invalid_theme_is_reported_at_its_file(theme, expected):
    write_text_file("madminute.toml", 'theme = "custom"')
    write_text_file("themes/custom.toml", theme)
    with pytest.raises(madminute.MadminuteError) as raised:
        make_book(make_weapon_row())
    [finding] = raised.value.findings
    assert (finding.file, expected in finding.message) == ("themes/custom.toml", True)


def test_an_unknown_theme_suggests_a_known_one():
    with pytest.raises(madminute.MadminuteError) as raised:
        make_book(make_weapon_row()).render("cards", theme="crome")
    assert "Did you mean chrome?" in raised.value.findings[0].hint
