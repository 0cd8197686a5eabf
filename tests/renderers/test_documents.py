"""Properties of the JSON, Markdown, Word and Excel outputs, and of the options that all outputs share."""

import io
import json
from pathlib import Path

import docx
import jsonschema
import openpyxl
import pypdfium2
import pytest
from markdown_it import MarkdownIt

import madminute
from support.factories import (
    SAMPLE_DIRECTORY,
    SPECIAL_CHARACTERS,
    UZI,
    convert_with_libreoffice,
    export_weapons,
    extract_page_texts,
    get_checked_book,
    get_record_json,
    make_book,
    make_weapon_row,
    write_text_file,
)
from support.shared_books import load_sample


def test_the_json_follows_its_schema_and_names_no_paths():
    files = load_sample().render("json")
    document, schema = (json.loads(files[name]) for name in ("weapons.json", "weapons.schema.json"))
    validator = jsonschema.validators.validator_for(schema)(schema)
    validator.check_schema(schema)
    validator.validate(document)
    assert set(document["weapons"][0]) == set(schema["properties"]["weapons"]["items"]["properties"])
    uzi = next(weapon for weapon in document["weapons"] if weapon["id"] == "imi-uzi")
    assert (uzi["pen"], uzi["rm"], uzi["rof"], uzi["mad_minute"]["shots"]) == (
        4,
        -0.5,
        {"single": 2, "auto": 20},
        [200, 175, 224],
    )
    assert b"weapons.csv" not in files["weapons.json"]
    uzi["rel"] = "Z"
    with pytest.raises(jsonschema.ValidationError):
        validator.validate(document | {"weapons": [uzi]})


def test_markdown_shows_users_text_as_typed():
    names = [
        SPECIAL_CHARACTERS,
        "# Heading",
        "1. List",
        "www.example.org :smile: a::b",
        "\\page",
        "- dash",
        "![x](y) &amp; ~~s~~",
    ]
    source = (
        make_book(*(make_weapon_row(Name=name, Notes=name) for name in names)).render("markdown")["tables.md"].decode()
    )
    inline = [
        token
        for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source)
        if token.type == "inline"
    ]
    assert {child.type for token in inline for child in token.children} == {"text", "strong_open", "strong_close"}
    printed_texts = ["".join(child.content for child in token.children) for token in inline]
    assert [printed_texts.count(name) for name in names] == [3] * len(names)
    assert "||" not in source.replace("\\|", "")


def test_the_markdown_profiles_read_back():
    book = load_sample()
    reloaded = madminute.load(
        write_text_file("tables.md", book.render("markdown", types=["SMG", "MEL"])["tables.md"].decode()),
        SAMPLE_DIRECTORY / "calibres.csv",
    )
    assert get_checked_book(reloaded).counts["weapon"] == sum(
        weapon["type"] in ("SMG", "MEL") for weapon in export_weapons(book)
    )
    assert get_record_json(reloaded, 10)["profile"] in {weapon["profile"] for weapon in export_weapons(book)}


def test_the_docx_has_real_tables_and_named_styles():
    Path("tables.docx").write_bytes(
        make_book(make_weapon_row(Name=SPECIAL_CHARACTERS), UZI).render("docx")["tables.docx"]
    )
    document = docx.Document("tables.docx")
    assert [(table.style.name, table.cell(1, 0).text) for table in document.tables] == [
        ("Weapon Table", SPECIAL_CHARACTERS),
        ("Weapon Table", "Uzi"),
    ]
    assert {"Title", "Heading 1", "Weapon Profile"} <= {paragraph.style.name for paragraph in document.paragraphs}


def test_the_workbook_holds_only_text_and_reads_back_with_its_rules():
    write_text_file("book/rules/custom.csv", "Rule,Value\ninsert magazine,3\n")
    write_text_file("book/rules/calibres.csv", "Calibre,PEN,DC\nWildcat,5,1/2\n")
    write_text_file("book/madminute.toml", 'units = "metric"')
    texts = ["=1+1", "@SUM(A1)", "http://example.org", "<r>x</r>", "{=A1}", "_x0041_"]
    book = make_book(
        *(make_weapon_row(UZI, Name=text, CAL="Wildcat", Era=text) for text in texts), file_name="book/a.csv"
    )
    Path("again.xlsx").write_bytes(data := book.render("xlsx")["weapons.xlsx"])
    cells = [cell for sheet in openpyxl.load_workbook(io.BytesIO(data)) for row in sheet for cell in row if cell.value]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    reloaded = madminute.load("again.xlsx")
    assert reloaded.findings == []
    assert [(weapon["printed"], weapon["extra"]) for weapon in export_weapons(reloaded)] == [
        (weapon["printed"], weapon["extra"])
        for weapon in json.loads(book.render("json", units="both")["weapons.json"])["weapons"]
    ]


def test_outputs_can_be_filtered_and_a_term_that_matches_nothing_is_an_error():
    book = load_sample()

    def list_names(**terms):
        return [weapon["name"] for weapon in json.loads(book.render("json", **terms)["weapons.json"])["weapons"]]

    assert list_names(types=["crossbow", "EW"]) == ["Hunting crossbow", "Laser pistol"]
    assert list_names(sections=["pistols"], names=["colt", "luger"]) == ["Luger P08", "Colt M1911A1"]
    with pytest.raises(madminute.MadminuteError, match="Did you mean PISTOLS"):
        list_names(sections=["shotguns", "pistol"])


@pytest.mark.parametrize(("units", "line"), [("metric", "200m • 4"), ("imperial", "J • 2.25lb • C")])
def test_units_choose_the_half_that_is_printed(units, line):
    assert line in make_book(make_weapon_row()).render("markdown", units=units)["tables.md"].decode()


def test_the_low_ink_theme_uses_far_less_ink_and_colours_can_be_set():
    def render_first_page(**settings):
        return (
            pypdfium2.PdfDocument(make_book(make_weapon_row()).render("cards", **settings)["cards.pdf"])[0]
            .render()
            .to_pil()
        )

    def measure_ink(image):
        return sum((255 - shade) * count for shade, count in enumerate(image.convert("L").histogram()))

    assert measure_ink(render_first_page(theme="low-ink")) < measure_ink(render_first_page()) / 2
    assert render_first_page(colours_band="#0000ff").convert("RGB").getpixel((30, 44)) == (0, 0, 255)


def test_a_number_is_never_broken_between_its_digits():
    wide = make_weapon_row(
        UZI, Name="A very long name " * 3, CAP="100/200/300/1000+1", RNG="3km/1.875mi", WT="1234.5kg/2721.5lb"
    )
    book = make_book(
        make_weapon_row(wide, Price="¥25,000,000", CAL="7.62mm Nagant", PEN="3", DC="2"),
        make_weapon_row(Name=SPECIAL_CHARACTERS, Price="1,250,000 Eurodollars"),
        UZI,
    )
    numbers = [
        "¥25,000,000",
        "1,250,000",
        "Eurodollars",
        "1234.5kg",
        *export_weapons(book)[0]["printed"]["mad_minute"].split("/"),
    ]
    Path("tables.docx").write_bytes(book.render("docx")["tables.docx"])
    tables = " ".join(extract_page_texts(convert_with_libreoffice("tables.docx", "pdf")))
    sheets = " ".join(extract_page_texts(book.render("sheets")["sheets.pdf"]))
    assert [number for number in numbers if number not in sheets] == []
    assert [tables.count(number) for number in numbers[:4]] == [2] * 4
    assert "200/175/224" in tables
