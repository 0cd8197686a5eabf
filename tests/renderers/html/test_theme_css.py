"""Themes, dark mode, and custom templates."""

import re
from pathlib import Path

import pytest

import madminute
from madminute.config.contrast import compute_contrast_ratio
from support.catalogue_page import open_catalogue_page
from support.factories import make_book, make_grid, make_weapon_row, run_cli, write_spreadsheet, write_text_file


@pytest.fixture(autouse=True)
def _write_project():
    write_text_file("madminute.toml", "")
    write_spreadsheet("weapons.csv", make_grid(make_weapon_row()))


def get_colour(page, selector, name):
    channels = page.locator(selector).first.evaluate(f"element => getComputedStyle(element).{name}")
    return "#" + bytes(map(int, re.findall("[0-9]+", channels)[:3])).hex()


def is_dark(page):
    return compute_contrast_ratio(get_colour(page, "body", "backgroundColor"), "#ffffff") > 10


@pytest.mark.parametrize(
    ("theme", "font"), [("default", "Source Serif Pro"), ("dossier", "IBM Plex Serif"), ("chrome", "Chakra Petch")]
)
def test_theme_embeds_its_font_and_has_enough_contrast_in_both_schemes(page, theme, font):
    write_text_file("madminute.toml", f'theme = "{theme}"')
    open_catalogue_page(page, madminute.load("."), "#luger")
    faces = (
        "async () => [...await document.fonts.ready].filter(face => face.status === 'loaded').map(face => face.family)"
    )
    assert font in page.evaluate(faces)
    schemes = []
    for _ in range(2):
        schemes.append(is_dark(page))
        for text in (".roll", ".working", ".needed"):
            assert (
                compute_contrast_ratio(get_colour(page, text, "color"), get_colour(page, "#attack", "backgroundColor"))
                > 4.5
            )
        page.dispatch_event("#scheme", "click")
    assert schemes == [theme == "chrome", theme != "chrome"]


def test_scheme_follows_the_system_until_toggled_and_print_is_light(page):
    page.emulate_media(color_scheme="dark")
    assert is_dark(open_catalogue_page(page, make_book(make_weapon_row())))
    page.emulate_media(media="print")
    assert not is_dark(page)
    page.emulate_media(media="screen")
    page.click("#scheme")
    page.reload()
    assert not is_dark(page)


def test_custom_css_overrides_the_built_in_styles(page):
    assert run_cli("copy", "template", "web_style").exit_code == run_cli("copy", "template", "index").exit_code == 0
    with Path("templates/web_style.css.j2").open("a", encoding="utf-8") as file:
        file.write(":root { --band: #010203; }")
    page.emulate_media(color_scheme="dark")
    assert get_colour(open_catalogue_page(page, madminute.load(".")), ".masthead", "backgroundColor") == "#010203"


def test_custom_index_template_can_use_the_documented_names():
    write_text_file("templates/index.html.j2", "{% for weapon in weapons %}<p>{{ weapon.name }}{% endfor %}")
    assert madminute.load(".").render("html")["index.html"] == b"<p>Luger"
