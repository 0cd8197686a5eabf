"""Overriding the built-in templates, custom exports, and template errors."""

import csv
import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

import madminute
from madminute.renderers.jinja.template_files import find_built_in_templates
from support.factories import (
    CASES_DIRECTORY,
    SAMPLE_DIRECTORY,
    SPECIAL_CHARACTERS,
    extract_page_texts,
    make_book,
    make_weapon_row,
    run_cli,
    write_text_file,
)


def capture_single_finding(book, *output_names):
    with pytest.raises(madminute.MadminuteError) as error:
        book.render(*output_names)
    [finding] = error.value.findings
    return finding


def test_copies_of_every_template_give_the_same_bytes(no_cache):
    book = make_book(make_weapon_row(Notes="word " * 200))
    outputs = "cards,sheets,rules,html,json,markdown,docx,calibration"
    before = book.render(outputs)
    for name in find_built_in_templates():
        assert run_cli("copy", "template", name).exit_code == 0
    assert book.render(outputs) == before
    assert run_cli("copy", "template", "sheets").exit_code == 2


RELEASED_TEMPLATES = CASES_DIRECTORY / "templates-0.2.0"
TEMPLATE_OUTPUTS = "book,cards,sheets,rules,html,json,markdown,docx,calibration"


def test_copies_of_the_released_templates_still_build():
    shutil.copytree(SAMPLE_DIRECTORY, "raw")
    shutil.copytree(RELEASED_TEMPLATES, "raw/templates")
    files = madminute.load("raw").render(
        TEMPLATE_OUTPUTS, names=["Uzi", "Navy", "special operations", "Bowie", "Saiga"]
    )
    cards = " ".join(extract_page_texts(files["cards.pdf"]))
    prices = [weapon["printed"]["price"] for weapon in json.loads(files["weapons.json"])["weapons"]]
    assert len(prices) == 5 and [price for price in prices if price not in cards] == []
    assert "MAD MINUTE 200/175/224" in cards and "Remove the magazine 1" in cards
    assert "IMI Uzi SMG AU G +1 -1/2" in " ".join(extract_page_texts(files["sheets.pdf"]))
    assert "IMI Uzi" in " ".join(extract_page_texts(files["book.pdf"])) and b"IMI Uzi" in files["tables.md"]


def test_copies_of_the_released_key_title_and_continuation_templates_still_build():
    shutil.copytree(RELEASED_TEMPLATES, "templates")
    files = make_book(make_weapon_row(Notes="word " * 200)).render("cards", cards_key_card=True, cards_title_card=True)
    fronts, _ = extract_page_texts(files["cards.pdf"])
    assert "Reading a card" in fronts and "NOTES, CONTINUED" in fronts and fronts.count("word") == 200


@pytest.mark.parametrize(
    ("template", "output"),
    [
        ("tables.md", "markdown"), ("markdown_parts.md", "markdown"), ("markdown_grid.md", "markdown"),
        ("word_document.xml", "docx"), ("word_parts.xml", "docx"), ("word_styles.xml", "docx"),
        ("index.html", "html"), ("web_style.css", "html"),
    ],
)  # fmt: skip
def test_a_released_template_builds_beside_the_current_ones_that_it_shares_macros_with(template, output):
    write_text_file(f"templates/{template}.j2", (RELEASED_TEMPLATES / f"{template}.j2").read_text(encoding="utf-8"))
    [data] = make_book(make_weapon_row()).render(output).values()
    assert b"Luger" in (zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml") if output == "docx" else data)


def test_one_template_can_be_overridden_to_show_a_custom_column():
    book = make_book(make_weapon_row(Era="Edwardian"))
    run_cli("copy", "template", "card_front")
    path = Path("templates/card_front.typ.j2")
    era = '{{ card.details(("Era", weapon.extra.Era)) }}'
    path.write_text(
        path.read_text(encoding="utf-8").replace("{{ card.footer(", era + "\n{{ card.footer("), encoding="utf-8"
    )
    assert "ERA Edwardian" in extract_page_texts(book.render("cards")["cards.pdf"])[0]


def test_an_author_never_has_to_escape():
    macro = "{% macro name(w) %}{{ w.name }}{% endmacro %}{% set w = weapons[0] %}"
    write_text_file(
        "templates/poster.typ.j2",
        macro + '{{ name(w) }}\n\n#text("{{ w.name }}")\n\n#text({{ w.name | code }})\n\n{{ name(w) ~ "" }}',
    )
    write_text_file("templates/list.csv.j2", "{% for w in weapons %}{{ w.name }},{{ w.printed.acc }}\n{% endfor %}")
    write_text_file("templates/data.json.j2", '{"name": {{ weapons[0].name }}, "rm": {{ weapons[0].rm }}}')
    write_text_file("templates/page.html.j2", macro + "{{ name(w) }}")
    write_text_file("templates/_part.txt.j2", "not an output")
    files = make_book(make_weapon_row(Name=SPECIAL_CHARACTERS), make_weapon_row(Name="=1+1")).render(
        "poster", "list", "data", "page"
    )
    assert extract_page_texts(files["poster.pdf"])[0].count(SPECIAL_CHARACTERS) == 3
    assert list(csv.reader(files["list.csv"].decode().splitlines())) == [[SPECIAL_CHARACTERS, "+1"], ["'=1+1", "+1"]]
    assert json.loads(files["data.json"]) == {"name": SPECIAL_CHARACTERS, "rm": None}
    assert b"&lt;b&gt;" in files["page.html"]
    assert "_part.txt" not in make_book(make_weapon_row()).render()


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.txt", "{{ weapons[0].nmae }}"),
        ("a.json", "{{ nothing }}"),
        ("a.json", "{{ [nothing] }}"),
        ("a.typ", "{{ nothing | code }}"),
        ("a.txt", "{% if %}"),
        ("a.txt", "{{ 1 / 0 }}"),
        ("a.txt", "{{ settings.__class__.__mro__ }}"),
        ("a.txt", "{{ weapons.pop() }}"),
        ("a.txt", '{% include "../../secret.txt" %}'),
        ("a.typ", "#nothing()"),
        ("a.typ", '#read("../secret.txt")'),
        ("a.typ", '#read("/etc/hostname")'),
        ("a.typ", '#image({{ picture("../secret.png") }})'),
        ("a.typ", '#import "@local/anything:1.0.0"'),
        ("a.typ", "#box[Never closed"),
        ("a.typ", "Only $5"),
        ("card_back.typ", "#box[Never closed"),
        ("card_back.typ", "A stray [ bracket"),
        ("card_back.typ", "Only $5"),
        ("card_back.typ", "#text(red, [a]"),
        ("sheets.typ", "#box[Never closed"),
        ("card_back.typ", "#nothing()"),
        ("card_back.typ", "{{ card.nothing() }}"),
    ],
)
def test_an_error_or_a_sandbox_violation_is_reported_at_its_template_line(name, line):
    write_text_file("secret.txt", "secret")
    write_text_file("book/madminute.toml", "")
    write_text_file(
        f"book/templates/{name}.j2", "{# one #}\n{% for n in range(3) %}\n\n{% endfor %}\n" + line + "\n\n#box[More]\n"
    )
    output = "cards" if name.startswith("card") else name.partition(".")[0]
    finding = capture_single_finding(
        make_book(make_weapon_row(), make_weapon_row(Name="Second"), file_name="book/a.csv"), output
    )
    assert (finding.code, finding.file, finding.line) == ("template-error", f"book/templates/{name}.j2", 5)


def test_a_template_cannot_be_a_link_out_of_the_project_or_take_another_outputs_name():
    write_text_file("book/madminute.toml", "")
    write_text_file("book/templates/cards.pdf.j2", "x")
    assert "cards.pdf" in capture_single_finding(make_book(make_weapon_row(), file_name="book/a.csv")).message
    Path("book/templates/a.txt.j2").symlink_to(write_text_file("secret.txt", "secret").resolve())
    assert "outside" in capture_single_finding(make_book(make_weapon_row(), file_name="book/a.csv")).message


@pytest.mark.parametrize(
    ("text", "line", "expected_hint"),
    [
        ('title = "A"\npapre = "a4"', 2, "Did you mean paper?"),
        ('[cards]\n\nsize = "huge"', 3, '"tarot"'),
        ('[cards]\ntitle = "A"', 2, "top of the file"),
        ('size = "tarot"', 1, "[cards]"),
        ("\ntitle = My book", 2, "quotation marks"),
        ('ignore = ["duplicate"]', 1, "errors cannot be switched off"),
        ('[colours]\naccent = "red"', 2, "#8a2b1d"),
        ('encoding = "base64"', 1, "cp1251"),
    ],
)
def test_an_error_in_the_settings_is_located(text, line, expected_hint):
    write_text_file("madminute.toml", text)
    result = run_cli("check", "--format", "json")
    [finding] = json.loads(result.stdout)["findings"]
    assert (result.exit_code, finding["file"], finding["line"]) == (2, "madminute.toml", line)
    assert expected_hint in finding["hint"]


def test_a_misnamed_override_is_not_taken_for_a_new_export():
    write_text_file("templates/card_frnt.typ.j2", "")
    assert "Did you mean card_front.typ.j2?" in capture_single_finding(make_book(make_weapon_row())).message


def test_an_unknown_font_lists_the_available_fonts():
    with pytest.raises(madminute.MadminuteError, match="Source Sans Pro"):
        make_book(make_weapon_row()).render("cards", fonts_body="Comic")
