"""Cell values in workbooks: numbers, dates, formulas and errors."""

import datetime
import shutil

import openpyxl
import pytest
import xlsxwriter

import madminute
from support.factories import (
    SAMPLE_DIRECTORY,
    UZI,
    convert_with_libreoffice,
    export_weapons,
    get_checked_book,
    get_record_json,
    list_cells_and_codes,
    make_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)
from support.formatted_workbooks import copy_workbook


@pytest.mark.parametrize("file_format", ["original", "xls", "ods"])
def test_superscripts_number_formats_and_merged_cells_are_read(file_format):
    book = madminute.load(copy_workbook("number-formats", file_format))
    first, second = (weapon["printed"] for weapon in export_weapons(book))
    assert book.findings == []
    assert [first[key] for key in ("section", "cap", "price", "wt")] == ["Pocket pistols", "20", "£15", "1.125kg/2.5lb"]
    assert [second[key] for key in ("type", "cap", "price", "rng")] == ["HG", "8", "€1.13", "12.13m/yd"]


@pytest.mark.parametrize("file_format", ["xlsx", "xls", "ods", "csv"])
def test_an_error_cell_is_never_a_blank(file_format):
    path = copy_workbook("error-cell", file_format)
    assert list_cells_and_codes(madminute.load(path)) == [("H2", "broken-cell")]


def test_a_formula_that_was_never_calculated_is_not_read_as_its_placeholder():
    with xlsxwriter.Workbook("a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for row_index, row in enumerate(make_grid(make_weapon_row(ACC="=1+1"))):
            sheet.write_row(row_index, 0, row)
    assert list_cells_and_codes(madminute.load("a.xlsx")) == [("E2", "broken-cell")]


def test_stored_dates_times_and_booleans_are_not_read_as_numbers():
    weapon = make_weapon_row(
        UZI, ROF=datetime.date(2026, 2, 20), CAP=datetime.date(2026, 10, 20), ACC=True, DC=datetime.time(1, 2)
    )
    expected_findings = [
        ("E2", "unreadable-value"),
        ("I2", "unreadable-value"),
        ("K2", "date-damaged"),
        ("L2", "date-restored"),
    ]
    assert list_cells_and_codes(make_book(weapon, file_name="a.xlsx")) == expected_findings


@pytest.mark.parametrize("file_format", ["xlsx", "xls", "ods"])
def test_the_sample_saved_again_by_libreoffice_gives_the_same_json(file_format):
    converted_book = madminute.load(copy_workbook("sample", file_format))
    assert converted_book.findings == []
    assert [weapon["printed"] for weapon in export_weapons(converted_book)] == [
        weapon["printed"] for weapon in export_weapons(madminute.load(SAMPLE_DIRECTORY))
    ]


def test_the_sample_retyped_by_libreoffice_is_never_silently_misread():
    # These import options have it detect dates and other special numbers, as it does while typing.
    path = convert_with_libreoffice(
        SAMPLE_DIRECTORY / "weapons.csv", "xlsx", "--infilter=CSV:44,34,76,1,,1033,false,true"
    )
    for table in ("calibres.csv", "ammunition.csv", "accessories.csv"):
        shutil.copy(SAMPLE_DIRECTORY / table, path.parent)
    book, sample = madminute.load(path.parent), madminute.load(SAMPLE_DIRECTORY)
    invalid_names = {finding.weapon for finding in book.findings if finding.severity == "error"}
    assert {finding.code for finding in book.findings} <= {"date-damaged", "date-restored"}
    assert len(invalid_names) < 8
    for index, name in enumerate(get_checked_book(sample).rows.values["name"]):
        assert (
            name in invalid_names
            or get_record_json(book, index)["printed"] == get_record_json(sample, index)["printed"]
        )


def test_worksheet_in_the_skip_setting_is_not_read():
    workbook = openpyxl.load_workbook(write_spreadsheet("a.xlsx", make_grid(make_weapon_row())))
    for row in (["Name", "Type", "WT"], ["Helmet", "Rigid", "1kg"]):
        (workbook["Armour"] if "Armour" in workbook else workbook.create_sheet("Armour")).append(row)
    workbook.save("a.xlsx")
    assert not madminute.load("a.xlsx").ok
    write_text_file("madminute.toml", 'skip = ["armour"]')
    assert "Skipped: a.xlsx Armour." in run_cli("check", "a.xlsx", "--strict").stdout


def test_a_stored_decimal_has_no_thousands_mark_under_a_format_in_grams():
    workbook = openpyxl.load_workbook(write_spreadsheet("a.xlsx", make_grid(make_weapon_row(WT=870.125))))
    workbook.active["N2"].number_format = '0.000" g"'
    workbook.save("a.xlsx")
    assert export_weapons(madminute.load("a.xlsx"))[0]["wt"]["kg"] == 0.87
