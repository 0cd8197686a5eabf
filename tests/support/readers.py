"""Shared rows and functions for the readers' tests."""

import zipfile

import madminute
from support.factories import (
    CASES_DIRECTORY,
    UZI,
    export_weapons,
    get_checked_book,
    make_grid,
    make_weapon_row,
    write_spreadsheet,
)

FAULTS_DIRECTORY = CASES_DIRECTORY / "faults"
HEADER_ROW, FIRST_ROW, SECOND_ROW = make_grid(make_weapon_row(Name="Modèle £"), UZI)
BLANK_ROW = [""] * len(HEADER_ROW)
PROFILE = "HG • SL • A • +1 • 200m/yd • 4 • 2 • 9mmP • 8 • 2 • J • 1kg/2.25lb • C • $1,200"


def load_rows(rows, name="messy.csv", **options):
    return madminute.load(write_spreadsheet(name, rows, **options))


def export_clean_weapons():
    return export_weapons(load_rows([HEADER_ROW, FIRST_ROW, SECOND_ROW], "clean.csv"))


def list_weapon_names(book):
    return [weapon["name"] for weapon in export_weapons(book)]


def list_printed_values(book, key):
    return [weapon["printed"][key] for weapon in export_weapons(book)]


def list_skipped_sources(book):
    return get_checked_book(book).read_result.skipped


def rewrite_workbook_parts(path, transform):
    """Copy the workbook at `path`, replacing each part's name and content with `transform(name, content)`."""
    with zipfile.ZipFile(path) as original, zipfile.ZipFile("changed.xlsx", "w") as copy:
        for part in original.namelist():
            name, content = transform(part, original.read(part))
            # A name given to ZipInfo itself would lose its backslashes on Windows.
            info = zipfile.ZipInfo()
            info.filename = name
            copy.writestr(info, content)
    return "changed.xlsx"
