"""Decoding text files."""

import csv
import shutil
from pathlib import Path

import pytest

import madminute
from support.factories import (
    KNIFE,
    SAMPLE_DIRECTORY,
    export_weapons,
    get_checked_book,
    list_cells_and_codes,
    make_book,
    make_grid,
    make_weapon_row,
    write_spreadsheet,
    write_text_file,
)
from support.readers import (
    FAULTS_DIRECTORY,
    FIRST_ROW,
    HEADER_ROW,
    SECOND_ROW,
    export_clean_weapons,
    list_weapon_names,
    load_rows,
)


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_separator_and_encoding_gives_the_same_book(delimiter, encoding):
    assert (
        export_weapons(
            load_rows([HEADER_ROW, FIRST_ROW, SECOND_ROW], "messy.txt", delimiter=delimiter, encoding=encoding)
        )
        == export_clean_weapons()
    )


def test_another_encoding_is_named_in_the_settings():
    rows = make_grid(make_weapon_row(Name="Пистолет Макарова", Notes="Самозарядный пистолет"))
    assert "cp1251" in load_rows(rows, encoding="cp1251").findings[0].hint
    write_text_file("madminute.toml", 'encoding = "cp1251"')
    assert export_weapons(load_rows(rows, encoding="cp1251"))[0]["name"] == "Пистолет Макарова"


def test_the_sample_as_windows_saves_it_gives_the_same_json():
    for path in SAMPLE_DIRECTORY.glob("*.csv"):
        rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
        write_spreadsheet(Path("windows", path.name), rows, delimiter=";", encoding="cp1252")
    assert export_weapons(madminute.load("windows")) == export_weapons(madminute.load(SAMPLE_DIRECTORY))


@pytest.mark.parametrize(("column", "text"), [("Name", "Glock™ №17"), ("Price", "€750"), ("DC", "⅙"), ("Notes", "−")])
def test_utf_8_is_never_taken_for_another_encoding(column, text):
    assert text in [
        cell
        for cell, _ in get_checked_book(make_book(make_weapon_row(KNIFE, **{column: text})))
        .read_result.tables[0]
        .iter_cells()
    ]


def test_assumed_encoding_is_reported_unless_the_setting_is_given():
    path = shutil.copy(FAULTS_DIRECTORY / "czech.csv", ".")
    [finding] = madminute.load(path).findings
    assert (finding.code, finding.severity, finding.line) == ("assumed-encoding", "warning", 2)
    assert "“ÈZ”" in finding.message
    for encoding, name in (("cp1250", "ČZ vz. 52"), ("cp1252", "ÈZ vz. 52")):
        write_text_file("madminute.toml", f'encoding = "{encoding}"')
        book = madminute.load(path)
        assert (list_weapon_names(book), book.findings) == ([name], [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Trébuchet", "cp850"), ("Böker", "cp850"), ("Épée", "mac_roman"), ("Łucznik", "cp1250"), ("Wąż", "cp1250")],
)
def test_accented_letter_decoded_as_a_symbol_is_reported(name, encoding):
    assert list_cells_and_codes(load_rows(make_grid(make_weapon_row(Name=name)), encoding=encoding)) == [
        ("line 2", "assumed-encoding")
    ]


def test_common_symbols_cause_no_encoding_warning():
    weapon = make_weapon_row(Price="£15", WT="2¼lb", Notes="The officer’s “best” pistol—or so it’s said…")
    assert load_rows(make_grid(weapon), encoding="cp1252").findings == []


def test_an_encoding_is_never_guessed():
    write_text_file("madminute.toml", 'encoding = "ascii"')
    [finding] = load_rows(make_grid(make_weapon_row(Name="Пистолет Макарова")), encoding="cp1251").findings
    assert finding.code == "unreadable-file"
