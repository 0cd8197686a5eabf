"""Typed figures in a chapter's tables and under a profile, and live figures in the cells of equipment tables."""

import json
from pathlib import Path

import openpyxl
import pytest

import madminute
from support.factories import LUGER, UZI, make_weapon_row, run_cli, write_text_file
from support.library_books import list_locations_and_codes, write_project

CHAPTER_SETTINGS = '[book]\nchapters = ["c.md"]'
TABLE = "| Gun | PEN |\n|---|---|\n| Uzi | {Uzi: PEN} |\n| Luger | %s |\n"
PROFILE = "**Luger**\n\nHG • SL • A • +1 • 200m/yd • %s • 2 • 9mmP • 8 • 2 • J • 1kg/2.25lb • C • $1,200\n"


@pytest.mark.parametrize(
    ("text", "expected_lines"),
    [(TABLE % 9, [4]), (TABLE % 4, []), (f"```\n{TABLE % 9}```", []), (PROFILE % 9, [3]), (PROFILE % 4, [])],
)
def test_check_reports_a_stale_figure_in_a_chapter(text, expected_lines):
    write_project(".", LUGER, UZI, settings=CHAPTER_SETTINGS)
    write_text_file("c.md", text)
    findings = [(finding.line, finding.code, finding.weapon) for finding in madminute.load(".").findings]
    assert findings == [(line, "possibly-stale-figure", "Luger") for line in expected_lines]


def test_build_reports_a_stale_figure_in_a_table_in_a_chapter_or_description():
    write_project(".", LUGER, UZI | {"Description": TABLE % 8}, settings=CHAPTER_SETTINGS)
    write_text_file("c.md", TABLE % 9)
    assert run_cli("build", "--only", "book").output.count("[possibly-stale-figure]") == 2


@pytest.mark.parametrize(
    ("line", "expected_codes"),
    [
        ("Fitted: Bipod (+1 to hit, prone)", []),
        ("Fitted: Bipod", []),
        ("Fitted: Bipod (+4 to hit, prone)", ["stale-figure"]),
        ("Fitted: Bipod (-1 to hit, prone)", ["stale-figure"]),
        ("Fitted: a bipod, for +4", ["possibly-stale-figure"]),
    ],
)
def test_proof_checks_the_fitted_line_under_a_profile(line, expected_codes):
    write_project(".", make_weapon_row(Fitted="Bipod"), accessories="Accessory,ACC,When\nBipod,+1,prone\n")
    proof = madminute.load(".").proof(write_text_file("m.md", f"{PROFILE % 4}\n{line}\n"))
    assert [finding.code for finding in proof.findings] == expected_codes


def write_equipment_project(load_notes, **luger_cells):
    write_project(
        ".",
        make_weapon_row(Fitted="Bipod", **luger_cells),
        UZI | {"CAL": "10mm Own"},
        calibres="Calibre,PEN,DC,Handgun ROF,Rifle ROF\n10mm Own,7,3,2,3\n",
        loads=f"Ammunition,Calibre,PEN,Notes\nAP,9mmP,6,{load_notes}\n",
        accessories="Accessory,ACC,Notes\nBipod,+1,Holds {Uzi: CAP}\n",
    )


def test_live_figures_in_equipment_notes_are_expanded():
    write_equipment_project("Beats {Luger: PEN}")
    files = madminute.load(".").render("json", "markdown")
    export = json.loads(files["weapons.json"])
    for loads, accessories in [
        (export["ammunition"], export["accessories"]),
        map(export["weapons"][0].get, ["ammunition", "fitted"]),
    ]:
        assert (loads[0]["notes"], accessories[0]["printed"]["notes"]) == ("Beats 4", "Holds 20/25/32")
    assert not any(b"Luger: PEN" in data or b"Uzi: CAP" in data for data in files.values())


@pytest.mark.parametrize("notes", ["{Absent: PEN}", "{PEN}"])
def test_invalid_live_figure_in_equipment_notes_is_located(notes):
    write_equipment_project(notes)
    book = madminute.load(".")
    assert [(finding.file, finding.cell, finding.code) for finding in book.findings] == [
        ("raw/loads.csv", "D2", "bad-live-figure")
    ]
    assert not book.ok


@pytest.mark.parametrize("header", ["GM", "Description"])
def test_reference_without_a_name_to_an_unprintable_column_is_reported(header):
    write_project(".", make_weapon_row(GM="x", Notes=f"{{{header}}} {{other}}"), settings='private_columns = ["GM"]')
    assert [code for _, code in list_locations_and_codes(madminute.load("."))] == ["unknown-figure-column"]


def test_narrowed_workbook_has_the_value_of_a_reference_to_an_omitted_row(tmp_path_factory):
    text = "{Luger: PEN}, {Uzi: PEN}, {10mm Own: DC}, {9mmP: DC}"
    write_equipment_project(f'"{text}"', Notes=text, Description=text, **{"Notes (fr)": text})
    path = Path(tmp_path_factory.mktemp("export"), "exported.xlsx")
    path.write_bytes(madminute.load(".").render("xlsx", names=["Luger"])["weapons.xlsx"])
    cells = [cell for worksheet in openpyxl.load_workbook(path) for row in worksheet.values for cell in row]
    assert cells.count("{Luger: PEN}, 7, 3, {9mmP: DC}") == 4
    assert madminute.load(path).ok
