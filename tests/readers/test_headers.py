"""Matching headers to columns, and parsing their units."""

import pytest

import madminute
from madminute.readers.tables.headers import find_header_cells
from madminute.readers.tables.table import TABLE_KINDS
from support.factories import (
    LUGER,
    export_weapons,
    list_cells_and_codes,
    make_book,
    make_grid,
    make_weapon_row,
    write_text_file,
)
from support.readers import FAULTS_DIRECTORY, FIRST_ROW, HEADER_ROW, list_printed_values, load_rows


@pytest.mark.parametrize(
    ("old", "new", "expected_finding"),
    [
        ("Type", "Kind", ("A1", "missing-header")),
        ("Name", "Nmae", ("A1", "missing-header")),
        ("CAP", "Ammo", ("K1", "ambiguous-header")),
        ("CAL", "Bore", ("A1", "missing-header")),
        ("RM", "Reliability", ("F1", "duplicate-header")),
        ("PEN", "Penetraton", ("H1", "similar-header")),
    ],
)
def test_a_bad_header_gives_one_finding(old, new, expected_finding):
    header, *rows = make_grid(make_weapon_row(Name="A"), make_weapon_row(Name="B"))
    assert list_cells_and_codes(load_rows([[new if cell == old else cell for cell in header], *rows])) == [
        expected_finding
    ]


def test_other_columns_are_carried_through_and_a_column_with_no_header_is_reported():
    assert export_weapons(make_book(make_weapon_row(Era="1908")))[0]["extra"] == {"Era": "1908"}
    assert list_cells_and_codes(load_rows([[*HEADER_ROW, ""], [*FIRST_ROW, "forgotten"]])) == [("S2", "no-header")]


@pytest.mark.parametrize(
    ("header", "raw_value", "key", "printed"),
    [
        ("Weight (kg, loaded)", "4", "wt", "4kg/9lb"),
        ("WT (kg/lb)", "1/2", "wt", "1kg/2lb"),
        ("WT [lb]", "9", "wt", "4.1kg/9lb"),
        ("WT [g]", "4000", "wt", "4kg/9lb"),
        ("RNG [km]", "2", "rng", "2km"),
        ("RNG [a]", "50", "rng", "50m/yd"),
        ("RNG（km）", "2", "rng", "2km"),
        ("weight_lb", "9", "wt", "4.1kg/9lb"),
        ("Range (metres/yards)", "50", "rng", "50m/yd"),
        ("Range (effective km)", "2", "rng", "2km"),
        ("Price (US $)", "12", "price", "US$12"),
        ("Price (1920 £)", "12", "price", "£12"),
        ("Price (retail)", "12", "price", "12"),
    ],
)
def test_header_unit_applies_to_bare_numbers(header, raw_value, key, printed):
    weapon = {name: cell for name, cell in LUGER.items() if name.lower() != key} | {header: raw_value}
    assert export_weapons(make_book(weapon))[0]["printed"][key] == printed


@pytest.mark.parametrize("header", ["Price (1000s)", "Produced (millions)", "Range (ft)", "Blast radius (ft)"])
def test_header_with_a_scale_or_unsupported_unit_is_one_error(header):
    weapon = {name: cell for name, cell in LUGER.items() if name not in ("Price", "RNG")} | {header: "3"}
    book = make_book(weapon, weapon | {"Name": "B"})
    assert [finding.cell for finding in book.findings if finding.severity == "error"] == ["P1"]


def test_units_may_be_in_a_second_header_row_or_in_two_columns():
    header, row = make_grid(make_weapon_row(WT="4"))
    assert (
        export_weapons(load_rows([header, ["(kg)" if cell == "WT" else "" for cell in header], row]))[0]["wt"]["lb"]
        == 9
    )
    both = [[*header[:13], "WT (kg)", "WT (lb)", *header[14:]], [*row[:14], "8.5", *row[14:]]]
    assert export_weapons(load_rows(both))[0]["printed"]["wt"] == "4kg/8.5lb"


def test_unit_row_may_have_dashes_and_repeat_the_header_unit():
    header, row = make_grid(make_weapon_row(WT="4"))
    units = ["kg" if cell == "WT" else "-" for cell in header]
    book = load_rows([["WT (kg)" if cell == "WT" else cell for cell in header], units, row])
    assert list_printed_values(book, "wt") == ["4kg/9lb"]


def test_a_remark_in_a_header_is_not_a_currency():
    assert list_printed_values(madminute.load(FAULTS_DIRECTORY / "header-note.csv"), "price") == ["$900"]


@pytest.mark.parametrize(
    ("header", "price"),
    [("Price (RRP $)", "$12"), ("Price (NEW, GBP)", "12 GBP"), ("Price (AVG)", "12"), ("Price (£ or $)", "12")],
)
def test_header_currency_applies_only_if_unambiguous(header, price):
    weapon = {name: cell for name, cell in LUGER.items() if name != "Price"} | {header: "12"}
    assert list_printed_values(make_book(weapon), "price") == [price]


def test_a_weight_in_tons_is_not_read_in_the_default_unit():
    write_text_file("madminute.toml", 'weight_unit = "kg"')
    weapon = {name: cell for name, cell in LUGER.items() if name != "WT"} | {"Weight (tons)": "2"}
    assert list_cells_and_codes(make_book(weapon)) == [("Q1", "unreadable-value")]


@pytest.mark.parametrize("kind", TABLE_KINDS, ids=lambda kind: kind.name)
def test_prefilter_accepts_every_spelling_with_punctuation(kind):
    spellings = [spelling for column in kind.columns.values() for spelling in column.spellings]
    headers = {
        header
        for spelling in spellings
        for header in (spelling, f" {spelling.upper()}:", f"{spelling[0]}.{spelling[1:]}")
    }
    assert find_header_cells([*headers, "Reliable, but heavy.", "art/luger.png"]) == headers
