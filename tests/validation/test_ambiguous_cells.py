"""Cells whose text is ambiguous, or was converted by a spreadsheet program."""

import pytest

import madminute
from support.case_books import (
    collect_codes_per_row,
    collect_findings_per_row,
    make_case_book,
)
from support.factories import (
    CASES_DIRECTORY,
    UZI,
    collect_finding_codes,
    derive_weapon_json,
    export_weapons,
    list_cells_and_codes,
    make_book,
    make_grid,
    make_weapon_row,
    write_spreadsheet,
    write_text_file,
)

FAULT_CASES_DIRECTORY = CASES_DIRECTORY / "faults"
GREASE_GUN = make_weapon_row(Type="SMG", ACT="AU", RM="-1", CAP="30", CAL=".45 ACP")


def test_a_lost_zero_a_date_and_a_bracketed_size_each_get_a_finding():
    book = madminute.load(FAULT_CASES_DIRECTORY / "capacities.csv")
    assert list_cells_and_codes(book) == [
        ("H2", "unreadable-value"),
        ("H3", "possible-date"),
        ("H4", "possible-footnote"),
    ]
    assert "20/30" in book.findings[0].hint


def test_ambiguous_capacities_get_findings():
    cases = [
        ("5,1", ["unreadable-value"]), ("30,1", ["unreadable-value"]), ("50,25", ["unreadable-value"]),
        ("7,8", []), ("20,30", []), ("30,20", []), ("8/12/28", ["possible-date"]), ("10/30/25", ["possible-date"]),
        ("5/10/20", []), ("10/20/30", []), ("6 [8]", ["possible-footnote"]), ("30[10]", ["possible-footnote"]),
        ("30 [2]", []), ("100 [7]", []), ("20 [a]", []),
    ]  # fmt: skip
    capacities = [cap for cap, _ in cases]
    codes = collect_codes_per_row([make_weapon_row(CAP=cap) for cap in capacities])
    assert list(zip(capacities, codes, strict=True)) == cases


def test_a_capacity_with_the_year_of_a_known_date_is_reported():
    others = [make_weapon_row(Name="Same year", CAP="10/20/30"), make_weapon_row(Name="Other year", CAP="10/20/32")]
    book = make_book(make_weapon_row(UZI, ROF="2/20/30", CAP="32"), *others)
    assert list_cells_and_codes(book) == [("L2", "date-restored"), ("K3", "possible-date")]


def test_a_rate_in_rounds_a_minute_is_rpm():
    book = madminute.load(FAULT_CASES_DIRECTORY / "real-rate.csv")
    [printed] = [weapon["printed"] for weapon in export_weapons(book)]
    assert (printed["rof"], printed["mad_minute"], book.findings) == ("2/15", "210", [])


@pytest.mark.parametrize("header", ["ROF (rds/min)", "Rate of fire, rounds per minute", "ROF [r/min]", "ROF (cyclic)"])
def test_cyclic_rate_headers_are_read_as_rpm(header):
    assert derive_weapon_json(GREASE_GUN | {header: "400"})["printed"]["rof"] == "2/15"


def test_a_bare_rof_that_may_be_rpm_gets_a_warning():
    cases = [{"ROF": "400"}, {"Type": "HVY", "ROF": "240"}, {"ROF": "2/400"}]
    accepted = {"ROF": "400", "Override": "ROF: stacked charges"}
    assert collect_codes_per_row([GREASE_GUN | cells for cells in (*cases, accepted)]) == [["possible-rpm"]] * 3 + [[]]


def test_an_out_of_range_rof_gets_a_hint_about_rpm():
    row_findings = collect_findings_per_row([make_weapon_row(GREASE_GUN, ROF=rate) for rate in ("600", "600 rpm")])
    assert all("RPM" in findings[0].hint for findings in row_findings)


def test_a_year_in_produced_gives_no_availability():
    book = madminute.load(FAULT_CASES_DIRECTORY / "year-produced.csv")
    assert (list_cells_and_codes(book), export_weapons(book)[0]["av"]) == ([("N2", "possible-year")], None)
    assert "1,908" in book.findings[0].hint
    counts_book = make_case_book(make_weapon_row(AV="", Produced=count) for count in ("1,908", "5000"))
    assert [weapon["av"] for weapon in export_weapons(counts_book)] == ["R", "R"]


def test_a_weapon_may_be_called_na():
    assert [weapon["name"] for weapon in export_weapons(madminute.load(FAULT_CASES_DIRECTORY / "name-na.csv"))] == [
        "NA"
    ]
    book = make_book(make_weapon_row(Name="None"), make_weapon_row(Name="Nil"))
    assert [weapon["name"] for weapon in export_weapons(book)] == ["None", "Nil"]
    assert collect_finding_codes(make_weapon_row(Name="-")) == ["missing-value"]


def test_a_stored_number_has_no_thousands_mark():
    assert export_weapons(madminute.load(FAULT_CASES_DIRECTORY / "grams.xlsx"))[0]["wt"]["kg"] == 0.87
    rows = make_grid(
        make_weapon_row(Name="Stored", RNG=100.125, DC=1.125, CAL="Wildcat"), make_weapon_row(Name="Typed", RNG="1.125")
    )
    write_text_file("rules/calibres.csv", "Calibre,PEN\nWildcat,2\n")
    stored, from_text = export_weapons(madminute.load(write_spreadsheet("a.xlsx", rows)))
    assert (stored["rng"]["metres"], stored["dc"], from_text["rng"]["metres"]) == (100.13, 1.125, 1125)
    assert list_cells_and_codes(
        madminute.load(write_spreadsheet("b.xlsx", make_grid(make_weapon_row(Mad_Minute=1.125))))
    ) == [("R2", "unreadable-value")]


def test_another_games_notation_gets_a_hint_and_is_not_reported_as_a_date():
    cases = [
        ({"RNG": "8/16/32"}, "furthest range"),
        ({"RNG": "5-10-20"}, "furthest range"),
        ({"PEN": "4/8/12"}, "from 0 to 100"),
        ({"DC": "3d6"}, "a blank is worked out from the calibre"),
    ]
    row_findings = collect_findings_per_row([make_weapon_row(**cells) for cells, _ in cases])
    for [finding], (_, expected_hint) in zip(row_findings, cases, strict=True):
        assert finding.code == "unreadable-value"
        assert expected_hint in finding.hint


def test_each_of_many_unknown_calibres_gets_its_suggestion():
    book = make_book(*(make_weapon_row(Name=f"Gun {index}", CAL=f"9mm Parabelum {index}") for index in range(2000)))
    assert sum("Did you mean 9mm Parabellum" in finding.hint for finding in book.findings) == 2000


def test_former_names_on_separate_lines_are_separate_names():
    [luger] = export_weapons(make_book(make_weapon_row(Formerly="Parabellum\nPistole 08; P08")))
    assert luger["formerly"] == ["Parabellum", "Pistole 08", "P08"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"Name": "n/a"}, "Name is “n/a”, which counts as blank, but every row needs one."),
        ({"Name": "-"}, "Name is “-”, which counts as blank, but every row needs one."),
        ({"Name": " "}, "Name is blank, but every row needs one."),
        ({"CAL": "none"}, "CAL is “none”, which counts as blank, but a handgun needs one."),
        ({"REL": "N/A"}, "REL is “N/A”, which counts as blank, so it prints as a dash."),
    ],
)
def test_a_blank_placeholder_is_quoted_in_its_message(cells, message):
    assert [finding.message for finding in make_book(UZI, make_weapon_row(**cells)).findings] == [message]
