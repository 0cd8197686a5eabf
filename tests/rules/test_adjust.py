"""The Adjust column."""

from fractions import Fraction
from pathlib import Path

import pytest

import madminute
from madminute_schemas.notation.adjustments import format_adjustments, parse_adjustments
from madminute_schemas.notation.text import NotationError
from support.direct_rules import collect_codes_by_row, derive_record, make_rules
from support.factories import KNIFE, export_weapons, list_cells_and_codes, make_book, make_weapon_row

SNUB = make_weapon_row(Name="Snub", Adjust="PEN -1: short barrel", Silhouette="none")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("PEN -1: short barrel", [("pen", -1, "short barrel")]),
        ("pen−1", [("pen", -1, None)]),
        ("DC – ½: light; slow", [("dc", Fraction(-1, 2), "light; slow")]),
        ("PEN +1: long\nDC +2", [("pen", 1, "long"), ("dc", 2, None)]),
        ("PEN -1, DC -1: short", [("pen", -1, "short"), ("dc", -1, "short")]),
        ("PEN -1 and DC -1", [("pen", -1, None), ("dc", -1, None)]),
    ],
)
def test_parse_adjustments(text, expected):
    adjustments = parse_adjustments(text)
    assert list(adjustments) == expected
    assert parse_adjustments(format_adjustments(adjustments)) == adjustments


@pytest.mark.parametrize(
    "text",
    [
        *("PEN 1", "ACC -1: worn", "PEN +0", "PEN -1/2", "PEN -1; PEN -2", "-1", ";", ": why", "PEN -1 short"),
        *("PEN -1: short, DC -1: light", "PEN -1: short; ACC -1", "PEN -1: short; DC 1"),
    ],
)
def test_invalid_adjustments_are_rejected(text):
    with pytest.raises(NotationError):
        parse_adjustments(text)


@pytest.mark.parametrize("calibre_pen", [3, 6])
def test_an_adjustment_follows_the_calibre(calibre_pen):
    record = derive_record(SNUB, make_rules(f"Calibre,PEN,DC\n9mm Parabellum,{calibre_pen},2"))
    assert (record["pen"], record["dc"]) == (calibre_pen - 1, 2)
    assert record["origins"]["pen"]["working"][-1].endswith(f"by -1, to {calibre_pen - 1}: short barrel.")
    assert record["adjust"] == [{"stat": "pen", "change": -1, "reason": "short barrel"}]


def test_an_adjustment_moves_no_rof():
    rules = make_rules("Calibre,PEN,DC\nWildcat,5,2")
    record = derive_record(make_weapon_row(CAL="Wildcat", Adjust="PEN -3"), rules)
    assert (record["pen"], record["rof"]["single"]) == (2, 1)


def test_an_impossible_adjustment_is_one_error():
    rows = [
        make_weapon_row(SNUB, PEN="3"),
        make_weapon_row(SNUB, PEN="9"),
        make_weapon_row(Adjust="PEN -9"),
        make_weapon_row(Adjust="DC -2"),
        make_weapon_row(SNUB, Type="SHG", CAL="12ga", RNG="32m/yd", WT="3kg"),
        make_weapon_row(KNIFE, PEN="", Adjust="PEN +1"),
    ]
    assert collect_codes_by_row(rows) == [["not-applicable"]] * len(rows)


def test_an_error_is_reported_once_at_the_cell_of_the_base():
    book = make_book(make_weapon_row(SNUB, PEN="3"), {"Name": "Variant", "Based on": "Snub"})
    assert list_cells_and_codes(book) == [("R2", "not-applicable")]


def test_an_adjustment_is_inherited_like_a_typed_figure_and_survives_the_workbook():
    variants = {
        "Blank": ({}, (3, 2)),
        "Cleared": ({"Adjust": "-"}, (4, 2)),
        "Cleared stat": ({"PEN": "-"}, (4, 2)),
        "Other calibre": ({"CAL": ".45 ACP"}, (3, 3)),
        "Typed": ({"PEN": "6", "Override": "PEN: hot load"}, (6, 2)),
        "Replaced": ({"Adjust": "PEN +1"}, (5, 2)),
        "Merged": ({"Adjust": "DC +1"}, (3, 3)),
        "Adjusts typed": ({"Based on": "Typed", "Adjust": "PEN -2"}, (2, 2)),
    }
    book = make_book(SNUB, *({"Name": name, "Based on": "Snub"} | cells for name, (cells, _) in variants.items()))
    Path("copy.xlsx").write_bytes(book.render("xlsx")["weapons.xlsx"])
    copy = madminute.load("copy.xlsx")
    assert book.findings == copy.findings == []
    weapons, copied_weapons = export_weapons(book), export_weapons(copy)
    assert [(weapon["pen"], weapon["dc"]) for weapon in weapons[1:]] == [stats for _, stats in variants.values()]
    for key in ("profile", "adjust", "silhouette"):
        assert [weapon[key] for weapon in copied_weapons] == [weapon[key] for weapon in weapons]
