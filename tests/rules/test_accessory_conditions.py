"""Which accessories count towards a roll: sights by name, and the `When` column."""

import json
from pathlib import Path

import pytest

import madminute
from support.direct_rules import compute_attack, derive_record, make_rules
from support.factories import (
    export_weapons,
    extract_page_texts,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

RIFLE = make_weapon_row(Name="Rifle", Type="RIF", ACT="BA", CAL=".303", RNG="200m", ACC="0")
CONDITIONAL_ROWS = "Bipod,,+2,prone\nStarlight,scope,+1,at night\nSling,,+1,\n"
HEADER = "Accessory,Sight,ACC,When\n"
RULES = make_rules(HEADER + CONDITIONAL_ROWS)


def load_book(fitted):
    write_spreadsheet("raw/weapons.csv", make_grid(make_weapon_row(RIFLE, Fitted=fitted)))
    write_text_file("raw/accessories.csv", HEADER + CONDITIONAL_ROWS)
    return madminute.load("raw")


@pytest.mark.parametrize(
    ("cells", "sight", "expected"),
    [
        ("Telescopic sight,,0", "telescopic", 23),
        ("Telescopic sight,,+1", "telescopic", 22),
        ("Scope,,-1", "telescopic", 24),
        ("Telescopic sight,laser,0", "laser", 25),
    ],
)
def test_a_row_named_as_a_sight_is_that_sight_whatever_its_acc(cells, sight, expected):
    rifle, rules = make_weapon_row(RIFLE, Fitted=cells.partition(",")[0]), make_rules(f"{HEADER}{cells},")
    record = derive_record(rifle, rules)
    assert (record["fitted"][0]["sight"], record["ranges"]["bands"][-1]["to_hit"]) == (sight, expected)
    assert compute_attack(rifle, 150, rules=rules).shots[0].needed == expected


@pytest.mark.parametrize(
    ("modifiers", "expected", "uncounted"),
    [
        ([], 24, ("Bipod (prone)", "Starlight (at night)")),
        (["prone"], 24, ("Bipod (prone)", "Starlight (at night)")),
        (["bipod", "Bipod"], 22, ("Starlight (at night)",)),
        (["starlight"], 21, ("Bipod (prone)",)),
    ],
)
def test_a_conditional_accessory_counts_only_when_it_is_named(modifiers, expected, uncounted):
    attack = compute_attack(make_weapon_row(RIFLE, Fitted="Bipod; Starlight; Sling"), 150, *modifiers, rules=RULES)
    assert (attack.shots[0].needed, attack.uncounted) == (expected, uncounted)


def test_naming_a_kind_of_sight_prefers_the_unconditional_one():
    rifle = make_weapon_row(RIFLE, Fitted="Starlight; Telescopic sight")
    assert compute_attack(rifle, 150, "scope", rules=RULES).shots[0].needed == 23


def test_to_hit_omits_conditional_accessories_and_every_output_gives_the_condition():
    book = load_book("Bipod; Starlight; Sling")
    band = export_weapons(book)[0]["ranges"]["bands"][-1]
    assert (band["to_hit"], band["sights"]) == (24, [])
    files = book.render("cards", "book", "sheets", "markdown", "merge")
    conditional = "Bipod (+2 to hit, prone); Starlight (Telescopic sight, +1 to hit, at night)"
    uncounted = f"Not counted: {conditional}."
    assert uncounted in " ".join(extract_page_texts(files["cards.pdf"]))
    assert uncounted in run_cli("explain", "rifle", "raw").stdout
    assert "Bipod (+2 to hit, prone)" in " ".join(extract_page_texts(files["book.pdf"]))
    assert conditional in " ".join(extract_page_texts(files["sheets.pdf"]))
    for name in ("tables.md", "merge/weapons-affinity.csv"):
        assert f"{conditional}; Sling (+1 to hit)" in files[name].decode()
    arguments = ["attack", "rifle", "raw", "--range", "150"]
    assert "Not counted unless --with names it: Bipod (prone); Starlight" in run_cli(*arguments).stdout
    assert json.loads(run_cli(*arguments, "--format", "json").stdout)["uncounted"][0] == "Bipod (prone)"


def test_the_condition_survives_the_workbook_round_trip():
    Path("copy.xlsx").write_bytes(load_book("Bipod").render("xlsx")["weapons.xlsx"])
    assert export_weapons(madminute.load("copy.xlsx"))[0]["fitted"][0]["when"] == "prone"
