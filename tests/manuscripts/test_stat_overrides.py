"""Stats that apply only with a load, a drill or a condition. `@` is the placeholder for the value."""

import pytest

import madminute
from support.factories import SAMPLE_DIRECTORY, write_text_file

NAMES = {"musket": "Brown Bess musket", "navy": "Colt 1851 Navy", "magnum": "Colt Python", "garand": "M1 Garand"}
MAD_MINUTE_TABLE = "| Name | Mad Minute |\n|--|--|\n| {musket} | @ |"


@pytest.fixture(scope="module")
def book():
    return madminute.load(SAMPLE_DIRECTORY)


def proof_text(book, layout, value):
    return book.proof(write_text_file("a.md", layout.format(**NAMES).replace("@", value)))


@pytest.mark.parametrize(
    ("layout", "correct_values", "stale_values", "expected"),
    [
        (MAD_MINUTE_TABLE, ["4", "4 (rushed)", "4 (Rushed)*"], ["3", "3 (rushed)", "4 (careful)"], "4 (rushed)"),
        ("| Ammunition | DC |\n|--|--|\n| Blank | @ |", ["none", "0", "Nil"], ["1", "–"], "0"),
        ("| Name | Load | DC |\n|--|--|--|\n| {garand} | Blank | @ |", ["none", "0"], ["4"], "0"),
        ("## {garand}\n\nBlank (PEN 0, DC @)", ["none", "0"], ["4"], "0"),
        ("| Ammunition | DC |\n|--|--|\n| Tracer | @ |", ["–"], ["none"], "–"),
        ("| Ammunition | PEN |\n|--|--|\n| Wadcutter (.38Spl) | @ |", ["1"], ["2"], "1"),
        ("| Name | Load | PEN |\n|--|--|--|\n| {magnum} | Wadcutter (.38Spl) | @ |", ["1"], ["4"], "1"),
        ("## {magnum}\n\nWadcutter (.38Spl) (PEN @, DC 2)", ["1"], ["4"], "1"),
        ("## {navy}\n\nRushed loading: PEN @, ACC 0", ["1"], ["2"], "1"),
        ("## {navy}\n\nFanning: REL @", ["B"], ["A"], "B"),
        ("**{garand}**\n\nFitted: Bipod\n\nAmmunition: Armour-piercing (PEN @, DC 3)", ["9"], ["7"], "9"),
    ],
    ids=range(11),
)
def test_value_is_compared_with_its_load_drill_or_condition(book, layout, correct_values, stale_values, expected):
    for value in correct_values:
        assert proof_text(book, layout, value).findings == []
    for value in stale_values:
        assert [(stat.printed, stat.right) for stat in proof_text(book, layout, value).stale] == [(value, expected)]


def test_stat_that_a_drill_does_not_list_is_not_an_error(book):
    result = proof_text(book, "## {navy}\n\nFanning: Mad Minute @", "99")
    assert [finding.code for finding in result.findings] == ["possibly-stale-figure"]
