"""House rules in a reader's words."""

import dataclasses

import pytest

from madminute.config.labels import load_labels
from madminute.presentation.house_rules import describe_house_rules
from madminute.rules.rule_numbers import RuleNumbers
from support.factories import KNIFE, UZI, get_checked_book, make_book, make_weapon_row, run_cli, write_text_file

BELT_FED_GUN = make_weapon_row(UZI, Name="Belt gun", Feed="belt")


@pytest.mark.parametrize(
    ("table", "affected_weapon", "expected"),
    [
        ("Rule,Value\nbelt,6", BELT_FED_GUN, "Actions to change a belt alone: 6 instead of 4"),
        ("Calibre,PEN\n9mmP,5", UZI, "PEN of 9mm Parabellum: 5 instead of 4"),
        (
            "Range band,SMG/Carbine\nClose,17",
            UZI,
            "Difficulty for an SMG or carbine at Close range: 17 instead of 15",
        ),
    ],
)
def test_a_rule_is_listed_only_with_a_weapon_that_it_affects(table, affected_weapon, expected):
    write_text_file("madminute.toml", "")
    write_text_file("rules/own.csv", table)
    catalogue = get_checked_book(make_book(KNIFE, affected_weapon)).build_catalogue()
    assert describe_house_rules(catalogue.rule_set, catalogue.weapons, catalogue.labels) == [expected]
    assert describe_house_rules(catalogue.rule_set, catalogue.weapons[:1], catalogue.labels) == []


def test_explain_lists_general_and_added_rules_but_no_tolerance():
    write_text_file("madminute.toml", "")
    write_text_file("rules/own.csv", "Rule,Value\ndie sides,8\nassumed gap,9\nbelt,6\n")
    write_text_file("rules/modifiers.csv", "Modifier,Value,Meaning\nhail,-2,In hail\n")
    make_book(UZI)
    lines = run_cli("explain", "Uzi").stdout.partition("House rules in force\n")[2].splitlines()
    assert lines == ["  Sides of each die: 8 instead of 10", "  To hit (In hail): -2"]


def test_every_number_has_a_label_except_the_tolerances_of_warnings():
    keys = {field.name for field in dataclasses.fields(RuleNumbers)}
    unlabelled_keys = {key for key in keys if f"house_rule.numbers.{key}" not in load_labels()}
    assert unlabelled_keys == {"weight_gap_grams", "weight_gap_percent", "assumed_gap", "assumed_levels"}
