"""Workbooks with formatting, and their copies as LibreOffice saves them. One conversion per format serves all tests."""

import contextlib
import functools
import subprocess
import tempfile
from pathlib import Path

import openpyxl
import xlsxwriter
from PIL import Image

import madminute
from support.factories import SAMPLE_DIRECTORY, make_grid, make_weapon_row, require_program, write_spreadsheet

PRIVATE_LUGER = make_weapon_row(
    Section="Pistols", GM_only="SECRET-base", Nation="Germany", Description="Fine. <!-- SECRET --> %%SECRET%%"
)
LUGER_VARIANT = {"Name": "Long Luger", "Based on": "Luger", "Section": "Pistols"}
_HEADER_ROW = make_grid(make_weapon_row(Notes="", Image="", Photo=""))[0]


def make_row(name, **cells):
    return make_grid(make_weapon_row(Name=name, Notes="", Image="", Photo="") | cells)[1]


def add_worksheet(workbook, name, *rows):
    sheet = workbook.add_worksheet(name)
    for row_index, row in enumerate([_HEADER_ROW, *rows]):
        sheet.write_row(row_index, 0, row)
    return sheet


def _add_rich_text(workbook):
    struck, plain = workbook.add_format({"font_strikeout": True}), workbook.add_format({"bold": True})
    raised, lowered = (workbook.add_format({"font_script": script}) for script in (1, 2))
    sheet = add_worksheet(workbook, "Rich", make_row("First run"), make_row(""), make_row(""))
    # The last format is the cell's own, which the first run takes.
    sheet.write_rich_string("K2", "7", plain, "8", struck)
    sheet.write_rich_string("A3", "CO", lowered, "2", " pistol")
    sheet.write_rich_string("A4", "Lettered", raised, "a")


def _add_struck_cells(workbook):
    struck = workbook.add_format({"font_strikeout": True})
    sheet = add_worksheet(workbook, "Struck", make_row(""), make_row(""), make_row("Repriced", Notes="Old"))
    sheet.write_row("A2", make_row("Cut"), struck)
    sheet.write("A3", "Name only", struck)
    sheet.write_number("H4", 9, struck)
    sheet.write("R1", "Notes", struck)


def _add_conditional_formats(workbook):
    for name, font in (("Ticked off", {"font_strikeout": True}), ("Highlighted", {"bold": True})):
        rule = {"type": "formula", "criteria": '=$D2="A"', "format": workbook.add_format(font)}
        add_worksheet(workbook, name, make_row("Luger")).conditional_format("A2:A9", rule)


def _add_hidden_rows(workbook):
    add_worksheet(workbook, "Hidden rows", make_row("Shown"), make_row("Tucked away")).set_row(
        2, options={"hidden": True}
    )
    add_worksheet(workbook, "Hidden tab", make_row("Draft")).hide()
    sheet = add_worksheet(workbook, "Filtered", make_row("Passes"), make_row("Held back", REL="G"))
    sheet.autofilter("A1:T3")
    sheet.filter_column_list("D", ["A"])
    sheet.set_row(2, options={"hidden": True})


def _add_merged_cells(workbook):
    sheet = add_worksheet(workbook, "Merged", make_row("Tall", Notes="One"))
    for column, text in enumerate(make_row("Tall")[: _HEADER_ROW.index("Notes")]):
        sheet.merge_range(1, column, 2, column, text)
    sheet.write("R3", "Two")


def _add_images(workbook):
    Image.new("RGB", (8, 8), "red").save("a.png")
    sheet = add_worksheet(workbook, "Pictures", make_row("Pictured"))
    for cell in ("S2", "T2", "W9"):
        sheet.insert_image(cell, "a.png", {"object_position": 1, "x_offset": 3, "y_offset": 3})


def write_emphasis_workbook(**options):
    rows = make_grid(
        *(make_weapon_row(Name=name, Notes="", Description="") for name in ("Luger", "Mauser", "Borchardt"))
    )
    notes, description = rows[0].index("Notes"), rows[0].index("Description")
    with xlsxwriter.Workbook("emphasis.xlsx", options) as workbook:
        sheet = workbook.add_worksheet()
        bold, italic = workbook.add_format({"bold": True}), workbook.add_format({"italic": True})
        sheet.write_row(0, 0, rows[0], bold)
        sheet.write_row(1, 0, rows[1], bold)
        sheet.write_rich_string(1, notes, "A ", bold, "plain", " note.")
        sheet.write_rich_string(1, description, "It is ", bold, "very ", "good.\nThe ", italic, "Parabellum", ".")
        sheet.write_row(2, 0, rows[2])
        sheet.write(2, description, "All of it.", italic)
        sheet.write_row(3, 0, rows[3])
        sheet.write(3, description, "-", bold)
    return "emphasis.xlsx"


def _write_number_format_workbook():
    with xlsxwriter.Workbook("number-formats.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        header, first, second = make_grid(make_weapon_row(), make_weapon_row(Name="Second", Type=""))
        sheet.write_row("A1", header)
        sheet.merge_range("A2:Q2", "Pocket pistols")
        sheet.write_row("A3", first)
        sheet.write_row("A4", second)
        sheet.merge_range("B3:B4", "HG")
        sheet.write_rich_string("K3", "20", workbook.add_format({"font_script": 1}), "1")
        sheet.write_rich_string("K4", workbook.add_format({"font_strikeout": True}), "7", "8")
        sheet.write_number("P3", 15, workbook.add_format({"num_format": "[$£-809]#,##0"}))
        sheet.write_number("P4", 1.125, workbook.add_format({"num_format": "#,##0.00\\ [$€-407]"}))
        sheet.write_number("N3", 1.125, workbook.add_format({"num_format": '0.000" kg"'}))
        sheet.write_number("G4", 12.125)
        sheet.write_formula("H3", "=2*2", None, 4)


def save_workbook(path, *worksheets):
    """Each of `worksheets` is a tuple of its rows and the headers of its hidden columns."""
    with xlsxwriter.Workbook(path) as workbook:
        for rows, hidden_headers in worksheets:
            sheet = workbook.add_worksheet()
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
            for index in map(rows[0].index, hidden_headers):
                sheet.set_column(index, index, options={"hidden": True})
    return Path(path)


def write_stray_cell_workbook(cell, text):
    workbook = openpyxl.load_workbook(write_spreadsheet("stray-cell.xlsx", make_grid(make_weapon_row())))
    workbook.active[cell] = text
    workbook.active["B1048576"].font = openpyxl.styles.Font(bold=True)
    workbook.save("stray-cell.xlsx")
    return "stray-cell.xlsx"


@functools.cache
def _build_original_workbooks():
    with tempfile.TemporaryDirectory() as directory, contextlib.chdir(directory):
        with xlsxwriter.Workbook("formatting.xlsx") as workbook:
            for add_worksheets in (
                _add_rich_text,
                _add_struck_cells,
                _add_conditional_formats,
                _add_hidden_rows,
                _add_merged_cells,
                _add_images,
            ):
                add_worksheets(workbook)
        write_emphasis_workbook()
        _write_number_format_workbook()
        write_stray_cell_workbook("P1048576", " ")
        write_spreadsheet("error-cell.xlsx", make_grid(make_weapon_row(PEN="=1/0")))
        Path("sample.xlsx").write_bytes(madminute.load(SAMPLE_DIRECTORY).render("xlsx")["weapons.xlsx"])
        save_workbook(
            "private.xlsx",
            (make_grid(PRIVATE_LUGER), ["GM only", "Price"]),
            (make_grid(LUGER_VARIANT), []),
            ([["Accessory", "ACC", "Supplier"], ["Bipod", "+1", "SECRET-supplier"]], ["Supplier"]),
        )
        return {path.stem: path.read_bytes() for path in Path().glob("*.xlsx")}


@functools.cache
def _get_profile_directory():
    """Return the LibreOffice profile that all conversions share. It is deleted when the process exits."""
    return tempfile.TemporaryDirectory()


@functools.cache
def _convert_workbooks(file_format):
    originals = _build_original_workbooks()
    # Converting "stray-cell" is slow, and only its ODS copy is tested.
    names = [name for name in originals if name != "stray-cell" or file_format == "ods"]
    if file_format == "csv":
        names = ["error-cell"]
    with tempfile.TemporaryDirectory() as directory, contextlib.chdir(directory):
        for name in names:
            Path(f"{name}.xlsx").write_bytes(originals[name])
        profile_option = f"-env:UserInstallation={Path(_get_profile_directory().name).as_uri()}"
        options = [profile_option, "--headless", "--convert-to", file_format, "--outdir", "converted"]
        paths = [f"{name}.xlsx" for name in names]
        subprocess.run([require_program("soffice"), *options, *paths], check=True, capture_output=True, timeout=300)
        return {path.stem: path.read_bytes() for path in Path("converted").iterdir()}


def copy_workbook(name, file_format="original"):
    """Write the workbook `name` to the current directory, unconverted or as LibreOffice saves it in `file_format`."""
    is_original = file_format == "original"
    workbooks = _build_original_workbooks() if is_original else _convert_workbooks(file_format)
    path = Path(f"{name}.{'xlsx' if is_original else file_format}")
    path.write_bytes(workbooks[name])
    return path
