"""Delimiters, quotation marks and misaligned rows in delimited text."""

import pytest

import madminute
from support.factories import (
    export_weapons,
    list_cells_and_codes,
    make_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)
from support.readers import FAULTS_DIRECTORY, FIRST_ROW, HEADER_ROW, SECOND_ROW, list_weapon_names, load_rows


@pytest.mark.parametrize(
    ("change", "cell"),
    [
        (lambda text: text.replace('"$1,200"', "$1,200", 1), "P2"),
        (lambda text: text.replace("Modèle £", "Modèle, early"), "S2"),
        (lambda text: text.replace('"$1,200",box,600', '"$1,200,box,600'), "line 3"),
        (lambda text: text[: text.rindex(",C,")], "N3"),
    ],
    ids=["split price", "split name", "unclosed quote", "cut off"],
)
def test_misaligned_row_is_an_error(change, cell):
    text = write_spreadsheet("a.csv", [HEADER_ROW, FIRST_ROW, SECOND_ROW]).read_text(encoding="utf-8")
    assert list_cells_and_codes(madminute.load(write_text_file("a.csv", change(text)))) == [(cell, "ragged-row")]


def test_a_price_split_into_the_last_column_is_not_read_as_one_dollar():
    text = "Name,Type,ACT,Price,Notes\nClub,MEL,B,$1,200\n"
    assert list_cells_and_codes(madminute.load(write_text_file("a.csv", text))) == [("D2", "ragged-row")]


def test_a_cell_is_addressed_as_a_spreadsheet_shows_it_and_its_line_is_kept_too():
    [finding] = make_book(make_weapon_row(Notes="Two\nlines"), make_weapon_row(Name="B", REL="Z")).findings
    assert (finding.cell, finding.line) == ("D3", 4)


@pytest.mark.parametrize(
    ("columns", "rows", "cells"),
    [
        ("Price,Source", ["$1,200"], ["D2"]),
        ("Produced,Era", ["350,000", "5000,Tudor"], ["D2"]),
        ("Price,Page", ["$900,120", "$15,87"], []),
    ],
)
def test_split_number_is_distinguished_from_an_adjacent_numeric_column(columns, rows, cells):
    text = f"Name,Type,ACT,{columns}\n" + "".join(f"Club {index},MEL,B,{row}\n" for index, row in enumerate(rows))
    assert [
        finding.cell
        for finding in madminute.load(write_text_file("a.csv", text)).findings
        if finding.severity == "error"
    ] == cells


@pytest.mark.parametrize(
    "row", [FIRST_ROW[:5] + FIRST_ROW[6:], [FIRST_ROW[0], "Model 400", *FIRST_ROW[1:-1]]], ids=["left", "right"]
)
def test_shifted_row_is_one_error(row):
    assert [finding.code for finding in load_rows([HEADER_ROW, row, SECOND_ROW], "a.xlsx").findings] == ["ragged-row"]


@pytest.mark.parametrize(
    ("weapon", "code"),
    [
        (make_weapon_row(Name="22-Oct"), "date-damaged"),
        (make_weapon_row(Name="10/22/2026"), "date-damaged"),
        (make_weapon_row(CAP="10/20/27"), "possible-date"),
    ],
)
def test_dates_in_a_csv_file_are_reported(weapon, code):
    assert [finding.code for finding in make_book(weapon, make_weapon_row(Name="AUG-77", CAP="10/20/30")).findings] == [
        code
    ]


def test_repeated_findings_are_collapsed_in_text_but_not_in_json():
    write_spreadsheet("a.csv", make_grid(*(make_weapon_row(Name=f"Gun {index}", REL="godo") for index in range(300))))
    text = run_cli("check", "a.csv").stdout
    assert len(text.splitlines()) < 15
    assert all(phrase in text for phrase in ("Did you mean G?", "299 more", "300 errors"))
    assert run_cli("check", "a.csv", "--format", "json").stdout.count('"unknown-code"') == 300
    assert run_cli("check", "a.csv", "--all").stdout.count("[unknown-code]") == 300


def test_ditto_marks_that_quote_a_row_are_an_error():
    assert list_cells_and_codes(madminute.load(FAULTS_DIRECTORY / "ditto.csv")) == [("line 3", "ragged-row")]


@pytest.mark.parametrize(
    "rows",
    [
        'Club, ", MEL, B\nMace, ", MEL, B\n',
        '"Club, old, MEL, B\nMace, 12" long, MEL, B\n',
        'Club,",",B\nMace,x,MEL,B\n',
    ],
)
def test_stray_quotation_mark_that_joins_cells_is_an_error(rows):
    assert list_cells_and_codes(madminute.load(write_text_file("a.csv", f"Name,Source,Type,ACT\n{rows}"))) == [
        ("line 2", "ragged-row")
    ]


def test_multiline_notes_with_commas_are_valid():
    notes = "Users:\n" + ", ".join(["France", "Italy", "rifle clubs"] * 8)
    assert export_weapons(make_book(make_weapon_row(Notes=notes)))[0]["notes"] == notes


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_escaped_ditto_mark_gets_a_warning(suffix):
    book = make_book(
        make_weapon_row(Source="Catalogue"), make_weapon_row(Name="B", Source='"'), file_name=f"a.{suffix}"
    )
    assert list_cells_and_codes(book) == [("R3", "ditto-mark")]


@pytest.mark.parametrize("name", ['"Baby" Browning', 'Colt "Peacemaker"', '"Long" Tom, "the" gun', '6" Python'])
def test_quotation_marks_in_a_name_are_kept_whether_or_not_they_were_escaped(name):
    assert list_weapon_names(make_book(make_weapon_row(Name=name))) == [name]
    assert list_weapon_names(madminute.load(write_text_file("a.csv", f"Type;Name;ACT\nMEL; {name};B\n"))) == [name]


def test_a_price_split_into_a_column_of_years_names_the_comma():
    [finding] = madminute.load(FAULTS_DIRECTORY / "split-price.csv").findings
    assert (finding.cell, finding.severity, "comma in $1,200" in finding.message) == ("M2", "error", True)


@pytest.mark.parametrize(("cells", "errors"), [("$1,200", 1), ("$12,000", 1), ("$1, 200", 0), ("$40,200", 0)])
def test_split_price_is_detected_next_to_page_numbers(cells, errors):
    text = f"Name,Type,ACT,Price,Page\nA,MEL,B,$90,87\nB,MEL,B,$700,123\nC,MEL,B,{cells}\n"
    assert [finding.code for finding in madminute.load(write_text_file("a.csv", text)).findings].count(
        "ragged-row"
    ) == errors
