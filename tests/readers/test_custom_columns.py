"""Which columns are custom, and how their headers are unified across files."""

import pytest

import madminute
from support.factories import LUGER, UZI, export_weapons, make_book, make_grid, write_spreadsheet


@pytest.mark.parametrize(
    ("header", "expected_header"),
    [("made in", "Made in"), ("MADE  IN ", "Made in"), ("MadeIn", "Made in"), ("Made in?", "Made in?")],
)
def test_headers_that_differ_in_case_or_spacing_take_the_first_spelling(header, expected_header):
    write_spreadsheet("raw/a.csv", make_grid(LUGER | {"Made in": "Germany"}))
    write_spreadsheet("raw/b.csv", make_grid(UZI | {header: "Israel"}))
    weapons = export_weapons(madminute.load("raw"))
    assert [weapon["extra"] for weapon in weapons] == [{"Made in": "Germany"}, {expected_header: "Israel"}]


def test_variant_inherits_a_column_with_another_spelling():
    write_spreadsheet("raw/a.csv", make_grid(LUGER | {"Country": "Germany"}))
    write_spreadsheet("raw/b.csv", make_grid({"Name": "Long Luger", "Based on": "Luger", "country": ""}))
    assert export_weapons(madminute.load("raw"))[1]["extra"] == {"Country": "Germany"}


def test_two_spellings_in_one_table_lose_no_value():
    [weapon] = export_weapons(make_book(LUGER | {"Country": "Germany", "country": "Switzerland"}))
    assert weapon["extra"] == {"Country": "Germany", "country (S)": "Switzerland"}


@pytest.mark.parametrize(
    ("cells", "expected_notes", "expected_extra"),
    [
        ({"Notes": "Plain", "Notes (GM)": "Qualified"}, "Plain", {"Notes (GM)": "Qualified"}),
        ({"Notes (GM)": "Qualified", "Notes": "Plain"}, "Plain", {"Notes (GM)": "Qualified"}),
        ({"Notes (optional)": "Qualified"}, "Qualified", {}),
    ],
)
def test_qualified_notes_are_custom_beside_notes(cells, expected_notes, expected_extra):
    book = make_book(LUGER | cells)
    [weapon] = export_weapons(book)
    assert (weapon["notes"], weapon["extra"], book.findings) == (expected_notes, expected_extra, [])
