"""Tables among titles, legends and headings."""

import functools

import pytest

import madminute
from support.factories import KNIFE, UZI, export_weapons, list_cells_and_codes, make_grid, make_weapon_row
from support.readers import (
    BLANK_ROW,
    FAULTS_DIRECTORY,
    FIRST_ROW,
    HEADER_ROW,
    SECOND_ROW,
    export_clean_weapons,
    load_rows,
)

get_clean_weapons = functools.cache(export_clean_weapons)

LAYOUTS = {
    "titles": [["My book"], ["Second printing", "2027"], [], HEADER_ROW, FIRST_ROW, SECOND_ROW],
    "offset": [[], *(["", "", *row] for row in (HEADER_ROW, FIRST_ROW, SECOND_ROW))],
    "blank rows": [HEADER_ROW, BLANK_ROW, FIRST_ROW, [" "], ["-"] * len(HEADER_ROW), SECOND_ROW, BLANK_ROW],
    "repeated header": [HEADER_ROW, FIRST_ROW, [cell.lower() for cell in HEADER_ROW], SECOND_ROW],
    "reversed": [row[::-1] for row in (HEADER_ROW, FIRST_ROW, SECOND_ROW)],
    "legend": [
        [*HEADER_ROW, "", "Type", "Means"],
        [*FIRST_ROW, "", "HG", "Handgun"],
        [*SECOND_ROW, "", "", ""],
        [*BLANK_ROW, "", "SMG", "Sub"],
    ],
    "legend on the left": [["Key", "", *HEADER_ROW], ["HG: handgun", "", *FIRST_ROW], ["", "", *SECOND_ROW]],
    "spacer column": [[*row[:4], "", *row[4:]] for row in (HEADER_ROW, FIRST_ROW, SECOND_ROW)],
    "spelt out": [
        ["Weapon", "type", "Action (ACT)", " Reliability ", *HEADER_ROW[4:13], "Weight (kg)", *HEADER_ROW[14:]],
        FIRST_ROW,
        SECOND_ROW,
    ],
    "two-line header": [["Name", "Type", *BLANK_ROW[2:]], HEADER_ROW, FIRST_ROW, SECOND_ROW],
    "other headers below": [*make_grid(make_weapon_row(Name="Modèle £")), [], *(row[::-1] for row in make_grid(UZI))],
}


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_gives_the_same_book(layout, suffix):
    book = load_rows(LAYOUTS[layout], f"messy.{suffix}")
    assert (book.findings, export_weapons(book)) == ([], get_clean_weapons())


@pytest.mark.parametrize(
    ("rows", "sections", "expected_findings"),
    [
        ([HEADER_ROW, ["PISTOLS"], FIRST_ROW, ["SMGS"], SECOND_ROW], ["PISTOLS", "SMGS"], []),
        ([HEADER_ROW, FIRST_ROW, ["Sten"], SECOND_ROW], [None, "Sten"], [("A3", "possible-section")]),
        ([HEADER_ROW, FIRST_ROW, SECOND_ROW, ["AK-47"]], [None, None], [("A4", "empty-section")]),
        ([["PISTOLS"], HEADER_ROW, FIRST_ROW, ["SMGS"], HEADER_ROW, SECOND_ROW], ["PISTOLS", "SMGS"], []),
        ([HEADER_ROW, FIRST_ROW, ["Automatics", *HEADER_ROW[1:]], SECOND_ROW], [None, "Automatics"], []),
        ([["Pistols", *HEADER_ROW[1:]], FIRST_ROW, ["SMGs", *HEADER_ROW[1:]], SECOND_ROW], ["Pistols", "SMGs"], []),
        (
            [HEADER_ROW, FIRST_ROW, ["BLADES"], *(row[:10] for row in make_grid(KNIFE))],
            [None, "BLADES"],
            [("A4", "missing-stat")] * 4,
        ),
    ],
)
def test_heading_rows_assign_sections(rows, sections, expected_findings):
    book = load_rows(rows)
    assert ([weapon["section"] for weapon in export_weapons(book)], list_cells_and_codes(book)) == (
        sections,
        expected_findings,
    )


def test_calibre_table_may_be_beside_or_under_the_weapon_table():
    weapons, calibres = make_grid(make_weapon_row(CAL="Wildcat")), [["Calibre", "PEN", "DC"], ["Wildcat", "5", "1"]]
    beside = [[*left, "", *right] for left, right in zip(weapons, calibres, strict=True)]
    for rows in (beside, [*weapons, [], ["CALIBRES"], *calibres]):
        book = load_rows(rows)
        assert (book.findings, export_weapons(book)[0]["pen"]) == ([], 5)


def test_no_row_is_lost_above_or_beside_the_table():
    assert list_cells_and_codes(load_rows([FIRST_ROW, HEADER_ROW, SECOND_ROW])) == [("A1", "above-header")]
    offset = load_rows([["", *HEADER_ROW], ["", *FIRST_ROW], ["SMGS"], ["", *SECOND_ROW]])
    assert ([weapon["section"] for weapon in export_weapons(offset)], offset.findings) == ([None, "SMGS"], [])
    numbered = load_rows([["No.", *HEADER_ROW], ["1", "PISTOLS"], ["2", *FIRST_ROW]])
    assert (export_weapons(numbered)[0]["section"], list_cells_and_codes(numbered)) == (
        "PISTOLS",
        [("B2", "possible-section")],
    )
    assert export_weapons(load_rows([[*HEADER_ROW, "", "Notes"], [*FIRST_ROW, "", "A is average"]]))[0]["notes"] is None


def test_uppercase_heading_with_a_digit_is_ambiguous():
    assert list_cells_and_codes(madminute.load(FAULTS_DIRECTORY / "half-entered.csv")) == [("A3", "possible-section")]


def test_uppercase_heading_is_ambiguous_in_a_table_with_a_section_column():
    header, row = make_grid(make_weapon_row(Section=""))
    assert list_cells_and_codes(load_rows([header, ["FAMAS"], row])) == [("A2", "possible-section")]
    assert list_cells_and_codes(load_rows([header, [""] * header.index("Section") + ["WW2"], row])) == []


def test_a_code_fence_around_pasted_rows_is_not_a_heading():
    book = load_rows([["```csv"], HEADER_ROW, FIRST_ROW, SECOND_ROW, ["```"]])
    assert (book.findings, export_weapons(book)) == ([], get_clean_weapons())
