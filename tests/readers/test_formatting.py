"""Workbook formatting is read identically from XLSX, XLS and ODS."""

import pytest
import xlsxwriter
from PIL import Image
from python_calamine import CalamineWorkbook

import madminute
from madminute.readers.formats.xlsx import prefilter
from support.factories import (
    export_weapons,
    list_cells_and_codes,
    make_grid,
    make_weapon_row,
    write_text_file,
)
from support.formatted_workbooks import add_worksheet, copy_workbook, make_row
from support.readers import FAULTS_DIRECTORY, list_printed_values, list_weapon_names


@pytest.fixture(params=["original", "prefiltered", "xlsx", "xls", "ods"])
def load_worksheet(request, monkeypatch):
    """Return a function that loads one worksheet by name. `prefiltered` takes the code path for large worksheets."""
    if request.param == "prefiltered":
        monkeypatch.setattr(prefilter, "MIN_PREFILTER_BYTES", 0)
    path = copy_workbook("formatting", request.param.replace("prefiltered", "original"))
    # The suffix is deliberately the same for every format, since the content determines how a file is read.
    path.replace("book.xlsx")
    worksheet_names = set(CalamineWorkbook.from_path(copy_workbook("formatting")).sheet_names)

    def load_only(name):
        write_text_file("madminute.toml", f"skip = {sorted(worksheet_names - {name})}")
        return madminute.load("book.xlsx")

    return load_only


def test_rich_text_is_read_as_it_appears(load_worksheet):
    book = load_worksheet("Rich")
    assert (list_weapon_names(book), list_printed_values(book, "cap")[0]) == (
        ["First run", "CO₂ pistol", "Lettered[a]"],
        "8",
    )
    assert book.findings == []


def test_struck_row_cell_or_column_is_omitted_with_a_warning(load_worksheet):
    book = load_worksheet("Struck")
    assert [(weapon["name"], weapon["pen"], weapon["notes"]) for weapon in export_weapons(book)] == [
        ("Repriced", 4, None)
    ]
    assert list_cells_and_codes(book) == [(cell, "struck-out") for cell in ("R1", "A2", "A3", "H4")]


def test_a_conditional_format_gets_a_warning_only_if_it_strikes_out(load_worksheet):
    assert (
        list_cells_and_codes(load_worksheet("Ticked off")),
        list_cells_and_codes(load_worksheet("Highlighted")),
    ) == (
        [(None, "conditional-strike")],
        [],
    )


@pytest.mark.parametrize(("name", "weapon"), [("Hidden rows", "Tucked away"), ("Hidden tab", "Draft")])
def test_hidden_rows_and_worksheets_are_read_and_reported(load_worksheet, name, weapon):
    book = load_worksheet(name)
    [finding] = book.findings
    assert (finding.code, weapon in finding.message, weapon in list_weapon_names(book)) == ("hidden-rows", True, True)


def test_rows_that_a_filter_hides_get_no_warning(load_worksheet):
    book = load_worksheet("Filtered")
    assert (list_weapon_names(book), book.findings) == (["Passes", "Held back"], [])


def test_rows_under_one_merged_name_are_one_weapon(load_worksheet):
    book = load_worksheet("Merged")
    assert ([(weapon["name"], weapon["notes"]) for weapon in export_weapons(book)], book.findings) == (
        [("Tall", "One\nTwo")],
        [],
    )


def test_image_anchored_in_the_table_is_reported(load_worksheet):
    assert list_cells_and_codes(load_worksheet("Pictures")) == [("S2", "bad-image"), ("T2", "unused-picture")]


def test_in_cell_image_is_reported():
    Image.new("RGB", (8, 8), "red").save("a.png")
    with xlsxwriter.Workbook("a.xlsx") as workbook:
        sheet = add_worksheet(workbook, "Weapons", make_row("Placed"), make_row("Fetched"))
        sheet.embed_image("S2", "a.png")
        sheet.write_formula("S3", '=_xlfn.IMAGE("https://example.org/a.png")')
    assert list_cells_and_codes(madminute.load("a.xlsx")) == [("S2", "bad-image"), ("S3", "bad-image")]


def test_descriptions_under_a_merged_name_are_concatenated():
    header, row = make_grid(make_weapon_row(Description="One"))
    with xlsxwriter.Workbook("a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row("A1", header)
        sheet.write_row("B2", row[1:])
        sheet.merge_range("A2:A3", "Luger")
        sheet.write(2, header.index("Description"), "Two")
    assert export_weapons(madminute.load("a.xlsx"))[0]["description"] == "One\nTwo"


def test_two_values_for_one_stat_under_a_merged_name_are_an_error():
    with xlsxwriter.Workbook("a.xlsx") as workbook:
        add_worksheet(workbook, "Weapons", make_row(""), make_row("", CAP="32")).merge_range("A2:A3", "Luger")
    assert list_cells_and_codes(madminute.load("a.xlsx")) == [("K3", "merged-name")]


@pytest.mark.parametrize(
    ("file", "key", "values", "expected_findings"),
    [
        ("struck-first", "cap", ["8"], []),
        ("struck-row", "name", ["Luger P08"], [("A3", "struck-out")]),
        ("subscript", "name", ["CO₂ pistol"], []),
        ("hidden", "name", ["Luger P08", "Hidden row", "Hidden tab"], [("A2", "hidden-rows"), ("A3", "hidden-rows")]),
    ],
)
def test_formatting_regression_cases(file, key, values, expected_findings):
    book = madminute.load(FAULTS_DIRECTORY / f"{file}.xlsx")
    assert (list_printed_values(book, key), list_cells_and_codes(book)) == (values, expected_findings)
