"""Stats that are valid but implausible for the weapon's type."""

import json

import madminute
from benchmarks.books import write_book
from support.case_books import (
    collect_codes_per_row,
    collect_findings_per_row,
    make_case_book,
)
from support.factories import (
    CASES_DIRECTORY,
    KNIFE,
    export_weapons,
    list_cells_and_codes,
    make_book,
    make_weapon_row,
    write_text_file,
)


def test_implausible_stats_get_warnings_and_print_unchanged():
    book = madminute.load(CASES_DIRECTORY / "faults/unlikely.csv")
    assert list_cells_and_codes(book) == [
        ("O2", "far-from-assumed"),
        ("P2", "far-from-assumed"),
        ("J3", "unlikely-figure"),
    ]
    assert [weapon["printed"]["wt"] for weapon in export_weapons(book)[1:]] == ["100kg/220.5lb", "0.45kg/1lb"]


def test_an_override_suppresses_a_plausibility_warning():
    cases = [
        (make_weapon_row(WT="100kg"), "WT"),
        (make_weapon_row(WT="1g"), "WT"),
        (make_weapon_row(RNG="5km"), "RNG"),
        (make_weapon_row(RNG="3mi"), "RNG"),
        (make_weapon_row(RNG="50-100m"), "RNG"),
        (make_weapon_row(CAP="8/800"), "CAP"),
        (make_weapon_row(KNIFE, PEN="70"), "PEN"),
        (make_weapon_row(CAL="10mm Auto", PEN="4", DC="30"), "DC"),
    ]
    row_findings = collect_findings_per_row([weapon for weapon, _ in cases])
    actual = [(finding.code, finding.message.split()[0]) for [finding] in row_findings]
    assert actual == [("unlikely-figure", header) for _, header in cases]
    overridden_rows = [weapon | {"Override": f"{header}: made for a giant"} for weapon, header in cases]
    assert make_case_book(overridden_rows).findings == []


def test_a_stat_gets_at_most_one_finding():
    cases = [
        (make_weapon_row(Override="WT: heavy"), ["unused-override"]),
        (make_weapon_row(PEN="70"), ["contradicts-rules"]),
        (make_weapon_row(WT="100kg/2lb"), ["weights-differ"]),
        (make_weapon_row(Fires_as="missile", ROF="1", RNG="5km"), []),
    ]
    assert collect_codes_per_row([weapon for weapon, _ in cases]) == [codes for _, codes in cases]


def test_an_implausible_custom_calibre_is_reported_at_its_first_weapon():
    write_text_file("rules/calibres.csv", "Calibre,PEN,DC\nWildcat,40,2\n")
    weapons = [
        make_weapon_row(Name=f"Gun {index}", Type=type_code, CAL="Wildcat")
        for index, type_code in enumerate(["HVY", "HG", "HG"])
    ]
    assert list_cells_and_codes(make_book(*weapons)) == [("J3", "unlikely-calibre")]


def test_custom_limits_are_exported_in_the_workbook_but_not_as_house_rules(tmp_path_factory):
    write_text_file("rules/likely.csv", "Likely for,Most kg\nhandgun,150\n")
    book = make_book(make_weapon_row(WT="100kg"))
    files = book.render("json", "xlsx")
    assert (book.findings, json.loads(files["weapons.json"])["house_rules"]) == ([], [])
    workbook_path = tmp_path_factory.mktemp("alone") / "weapons.xlsx"
    workbook_path.write_bytes(files["weapons.xlsx"])
    assert madminute.load(workbook_path).findings == []


def test_benchmark_books_have_no_implausible_stats(tmp_path):
    book = madminute.load(write_book(tmp_path / "weapons.csv", 1000, seed=1))
    # A few of their random capacities, such as 12/15/21, look like dates.
    assert {finding.code for finding in book.findings} <= {"possible-date"}
