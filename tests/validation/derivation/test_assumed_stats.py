"""Entered stats beside assumed ones, and the stats that an override does not affect."""

import pytest

from support.direct_rules import collect_codes_by_row, derive_record, make_rules
from support.factories import collect_finding_codes, make_weapon_row, write_text_file

SMLE = make_weapon_row(Type="RIF", ACT="BA", CAL=".303")


# The row, the entered column, and whether its value is far from the assumed one.
CASES = [
    (make_weapon_row(SMLE, PEN="9"), "PEN", False),
    (make_weapon_row(SMLE, PEN="10"), "PEN", True),
    (make_weapon_row(SMLE, PEN="*"), "PEN", True),
    (make_weapon_row(SMLE, DC="2"), "DC", False),
    (make_weapon_row(SMLE, DC="1½"), "DC", True),
    (make_weapon_row(ACT="LA", ROF="1/2"), "ROF", False),
    (make_weapon_row(ACT="LA", ROF="1/3"), "ROF", True),
    (make_weapon_row(ACT="LA", ROF="3"), "ROF", True),
]


def test_entered_stat_replaces_an_assumed_one_but_needs_an_override_if_far():
    assert {derive_record(row)["origins"][column.lower()]["origin"] for row, column, _ in CASES} == {"typed"}
    assert collect_codes_by_row([row for row, _, _ in CASES]) == [
        ["far-from-assumed"] if is_far else [] for _, _, is_far in CASES
    ]
    overridden_rows = [row | {"Override": f"{column}: tested"} for row, column, _ in CASES]
    assert collect_codes_by_row(overridden_rows) == [[] if is_far else ["unused-override"] for _, _, is_far in CASES]


def test_house_rule_changes_the_tolerance():
    write_text_file("rules/general.csv", "Rule,Value\nassumed gap,3\nassumed levels,2\n")
    assert collect_finding_codes(make_weapon_row(SMLE, PEN="10", ACT="LA", ROF="3")) == []


@pytest.mark.parametrize("calibre", ["9mmP", "Wildcat", "Guessed"])
@pytest.mark.parametrize("column", ["PEN", "DC"])
def test_overridden_pen_or_dc_never_changes_rof(calibre, column):
    rules = make_rules("Calibre,PEN,DC,Assumed\nWildcat,4,2,\nGuessed,4,2,yes\n")
    weapon = derive_record(make_weapon_row(CAL=calibre, Override=f"{column}: long barrel") | {column: "9"}, rules)
    assert (weapon[column.lower()], weapon["printed"]["rof"]) == (9, "2")


def test_entered_pen_sets_rof_if_the_calibre_has_none():
    rules = make_rules("Calibre,PEN,DC\nWildcat,,2\n")
    assert derive_record(make_weapon_row(CAL="Wildcat", PEN="5"), rules)["printed"]["rof"] == "1"
