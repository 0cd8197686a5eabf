import json

import pytest

import madminute
from madminute.rules.attack import sum_terms
from madminute.rules.situation import InvalidAttackError
from support.direct_rules import compute_attack, derive_record, make_rules
from support.factories import (
    UZI,
    list_cells_and_codes,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

RIFLE = make_weapon_row(Name="Rifle", Type="RIF", ACT="BA", CAL=".303", RNG="800m", ACC="+1")
MAGNUM = make_weapon_row(Name="Magnum", ACT="DA", CAL=".357 Magnum", CAP="6", Feed="swing-out")
AMMUNITION = "Ammunition,Calibre,PEN,DC\nAP,.303; .357 Mag,9,\nHollow,.38 Special,1,3\nHollow,.357 Magnum,2,4\n"
ACCESSORIES = "Accessory,Sight,ACC\nZeiss,scope,+1\nDot,laser,\nBipod,,+2\nSling,,\n"
RULES = make_rules(AMMUNITION, ACCESSORIES)


def load_book(*weapons, ammunition=AMMUNITION, accessories=ACCESSORIES):
    write_spreadsheet("raw/weapons.csv", make_grid(*weapons))
    write_text_file("raw/ammunition.csv", ammunition)
    write_text_file("raw/accessories.csv", accessories)
    return madminute.load("raw")


def run_attack(weapon, options):
    load_book(weapon)
    return json.loads(run_cli("attack", weapon["Name"], "raw", "--format", "json", *options.split()).stdout)


def test_a_load_is_listed_on_each_weapon_that_can_fire_it_and_changes_no_profile():
    rows = RIFLE, MAGNUM, make_weapon_row(MAGNUM, CAL=".38Spl"), make_weapon_row()
    rifle, magnum, special, luger = (derive_record(row, RULES) for row in rows)

    def list_loads(weapon):
        return [(load["printed"]["name"], load["pen"], load["dc"]) for load in weapon["ammunition"]]

    assert (list_loads(rifle), rifle["pen"]) == ([("AP", 9, 4)], 7)
    assert list_loads(magnum) == [("AP", 9, 3), ("Hollow", 2, 4), ("Hollow (.38Spl)", 1, 3)]
    assert (list_loads(special), list_loads(luger)) == ([("Hollow", 1, 3)], [])


@pytest.mark.parametrize(
    ("table", "text", "problem"),
    [
        ("ammunition", "Ammunition,Calibre,PEN\nAP,.304,9", ("B2", "unknown-calibre")),
        ("ammunition", "Ammunition,Calibre,PEN\nAP,,9", ("B2", "missing-value")),
        ("ammunition", "Ammunition,PEN\nAP,9\nBall,7", ("A1", "missing-header")),
        ("ammunition", "Ammunition,Calibre,PEN\nAP,.303,+2", ("C2", "change-for-figure")),
        ("ammunition", "Ammunition,Calibre,PEN\nAP,.303,9\nap,.303 British,8", ("A3", "duplicate")),
        ("ammunition", "Ammunition,Calibre,Price\nAP,.303,9", ("C2", "no-currency")),
        ("accessories", "Accessory,Sight\nBipod,iron", ("B2", "unknown-code")),
        ("accessories", "Accessory,ACC\nBipod,9", ("B2", "out-of-range")),
        ("accessories", "Accessory,ACC\nBipod,1\nbipod,2", ("A3", "duplicate")),
        ("accessories", 'Accessory,ACC\nBipod,1\n"Scope, 4x",1', ("A3", "not-applicable")),
        ("accessories", "Accessory,ACC\nBipods,1", ("R2", "unknown-accessory")),
    ],
)
def test_invalid_equipment_cell_gives_one_finding(table, text, problem):
    assert list_cells_and_codes(load_book(make_weapon_row(RIFLE, Fitted="Bipod"), **{table: text})) == [problem]


def test_each_band_counts_acc_accessories_and_the_better_sight_as_attack_does():
    rifle = make_weapon_row(RIFLE, Fitted="Zeiss; Laser sight, bipod; Bipod; Sling")
    bands = derive_record(rifle, RULES)["ranges"]["bands"]
    assert [[sight["bonus"] for sight in band["sights"]] for band in bands[2:6]] == [[1, 1], [2, 1], [3, 1], [3, 0]]
    assert [band["to_hit"] for band in bands] == [11, 16, 16, 15, 19, 19, 23, 27]
    for band in bands[::3]:
        assert compute_attack(rifle, band["up_to"], rules=RULES).shots[0].needed == band["to_hit"]


@pytest.mark.parametrize(
    ("modifiers", "without", "total"),
    [
        ((), (), 7),
        (("telescopic", "bipod", "zeiss"), (), 7),
        ((), ("bipod",), 5),
        ((), ("scope", "Bipod"), 1),
        (("cybersight",), (), 5),
    ],
)
def test_accessory_counts_once_unless_excluded_or_replaced(modifiers, without, total):
    rifle = make_weapon_row(RIFLE, Fitted="Zeiss; Bipod")
    assert sum_terms(compute_attack(rifle, 400, *modifiers, without=without, rules=RULES).terms) == total


def test_cli_passes_the_excluded_accessories_and_the_load():
    result = run_attack(make_weapon_row(RIFLE, Fitted="Zeiss; Bipod"), "--range 400 --without scope,Bipod --load ap")
    assert [result[key] for key in ("sum", "load", "pen", "dc")] == [1, "AP", 9, 4]


def test_from_the_hip_a_fitted_laser_beats_a_scope_by_waiving_the_penalty():
    assert sum_terms(compute_attack(make_weapon_row(RIFLE, Fitted="Zeiss; Dot"), 50, "hip", rules=RULES).terms) == 2


@pytest.mark.parametrize(
    ("weapon", "load", "expected"),
    [
        (MAGNUM, None, (4, 3, None)),
        (MAGNUM, "hollow", (2, 4, "Hollow")),
        (MAGNUM, "38", (1, 3, "Hollow (.38Spl)")),
        (make_weapon_row(Type="SHG", CAL="12ga"), "large-buck", (4, 7, "Large buckshot")),
    ],
)
def test_attack_gives_the_pen_and_dc_of_the_load(weapon, load, expected):
    assert compute_attack(weapon, 10, load=load, rules=RULES).damage == expected


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"load": "hollow"}, "Choose AP."), ({"without": ("sling",)}, "is not fitted. It has Bipod.")],
)
def test_attack_rejects_an_unavailable_load_or_accessory(options, reason):
    with pytest.raises(InvalidAttackError, match=reason):
        compute_attack(make_weapon_row(RIFLE, Fitted="Bipod"), 10, rules=RULES, **options)


def test_attack_sums_the_chances_and_collapses_impossible_shots():
    uzi, options = make_weapon_row(UZI, RM="-3"), "--range 25 --mode long-burst --skill 4 --stat 5"
    result = run_attack(uzi, options)
    assert (len(result["shots"]), result["expected_hits"]) == (20, pytest.approx(0.64 + 0.36 + 0.15 + 0.03))
    assert "Shots 5 to 20 need 31 or more, and cannot hit." in run_cli("attack", "uzi", "raw", *options.split()).stdout


def test_diff_reports_a_changed_load_in_its_table_and_on_its_weapons():
    write_text_file("old.json", load_book(RIFLE).render("json")["weapons.json"].decode())
    load_book(RIFLE, ammunition=AMMUNITION.replace("9,", "8,"))
    report = run_cli("diff", "old.json", "raw").stdout
    assert "Ammunition: AP: PEN 9, DC 4 -> PEN 8, DC 4" in report
    assert "~ Ammunition: AP\n    PEN: 9 -> 8" in report


def test_a_telescope_that_brings_a_target_into_a_harder_band_is_no_penalty():
    rules = make_rules("Rule,Value\ntelescope bands,3")
    cannon = derive_record(make_weapon_row(Type="HVY", Fires_as="cannon", ROF="1", Fitted="scope"), rules)
    assert [band["sights"][0]["bonus"] for band in cannon["ranges"]["bands"]] == [0, 0, 0, 0, 0, 5]


def test_a_row_that_only_prices_one_of_the_rulebooks_sights_keeps_its_bonus():
    sniper = make_weapon_row(RIFLE, Fitted="Telescopic sight")
    without_row = derive_record(sniper)
    priced = derive_record(sniper, make_rules("Accessory,WT,Price\nTelescopic sight,0.5kg,$90"))
    assert priced["fitted"][0]["printed"]["price"] == "$90"
    assert priced["ranges"] == without_row["ranges"]
