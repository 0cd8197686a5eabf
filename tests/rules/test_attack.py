import json
from fractions import Fraction

import pytest

from madminute.rules.attack import sum_terms
from madminute.rules.situation import InvalidAttackError
from support.direct_rules import CORE_RULES, compute_attack, derive_record, make_rules
from support.factories import (
    BOW,
    KNIFE,
    LUGER,
    UZI,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

PEACEMAKER = make_weapon_row(ACT="SA", CAL=".45LC", CAP="6", Feed="gate")
RIFLE = make_weapon_row(Type="RIF", ACT="BA", CAL=".303", RNG="2mi", ACC="0")
MUSKET = make_weapon_row(RIFLE, Type="MZL", ACT="SS", CAP="1", Feed="", Fires_as="rifle")
SLOW_UZI = make_weapon_row(UZI, RPM="150", RM="-1")
X = None


def run_attack(weapon, options):
    path = write_spreadsheet("weapons.csv", make_grid(weapon))
    result = run_cli("attack", weapon["Name"], path, "--format", "json", *options.split())
    return json.loads(result.stdout) | {"status": result.exit_code}


@pytest.mark.parametrize(
    ("column", "difficulties"),
    [
        ("handgun", [10, 15, 20, 25, 30, 35, 40, X, X, X]),
        ("smg", [10, 15, 20, 25, 25, 30, 35, 40, X, X]),
        ("carbine", [10, 15, 20, 25, 25, 30, 35, 40, X, X]),
        ("shotgun", [10, 15, 20, 25, X, X, X, X, X, X]),
        ("rifle", [15, 20, 20, 20, 25, 25, 30, 35, 40, 45]),
        ("bow", [15, 20, 20, 25, 25, 30, 35, X, X, X]),
        ("thrown", [15, 20, 25, 30, 35, X, X, X, X, X]),
        ("cannon", [X, 25, 20, 20, 20, 25, 30, 30, 35, 40]),
        ("missile", [X, X, 20, 20, 20, 20, 25, 25, 30, 35]),
    ],
)
def test_range_table(column, difficulties):
    bands = derive_record(make_weapon_row(RIFLE, Fires_as=column, ROF="1"))["ranges"]["bands"]
    assert [band["difficulty"] for band in bands] == difficulties
    assert [band["up_to"] for band in bands] == [1, 12, 25, 50, 100, 200, 400, 800, 1600, 3200]


def test_band_limits_are_inclusive_and_rng_truncates_the_table():
    assert [compute_attack(LUGER, metres).band for metres in (0, 12, 12.5, 100)] == [
        "Point Blank",
        "Close",
        "Short",
        "Long",
    ]
    last = derive_record(make_weapon_row(RNG="32"))["ranges"]["bands"][-1]
    assert (last["band"], last["up_to"], last["difficulty"]) == ("Medium", 32, 25)
    assert derive_record(make_weapon_row(RIFLE, RNG="1km"))["ranges"]["bands"][-1]["up_to"] == 1000


@pytest.mark.parametrize(
    ("weapon", "mode", "recoil"),
    [
        (make_weapon_row(), "single", [(0, -1), (-2, -3)]),
        (make_weapon_row(), "two-handed", [(0, 0), (-1, -2)]),
        (make_weapon_row(CAL=".22LR"), "single", [(0, 0, -1), (-1, -2, -2)]),
        (make_weapon_row(CAL=".22LR"), "two-handed", [(0, 0, 0), (0, -1, -1)]),
        (make_weapon_row(CAL=".380"), "single", [(0, -1), (-2, -3)]),
        (make_weapon_row(CAP="3"), "single", [(0, -1), (-2,)]),
        (PEACEMAKER, "fanning", [(0, -2), (-4, -6)]),
        (make_weapon_row(UZI, RPM="300"), "long-burst", [(0, 0, -1, -1, -2, -2, -3, -3, -4, -4)]),
        (make_weapon_row(UZI, RPM="300", RM="-3"), "short-burst", [(0, -3, -6), (-9, -12, -15)]),
        (make_weapon_row(UZI, RM="-1", Burst="2"), "controlled-burst", [(0, -1, -2, -3), (-4, -5, -6, -7)]),
    ],
)
def test_recoil_counts_shots_across_the_round(weapon, mode, recoil):
    assert (
        list(
            map(tuple, next(record for record in derive_record(weapon)["penalties"] if record["id"] == mode)["recoil"])
        )
        == recoil
    )


MODIFIERS = {
    "unaimed": -5, "hip": -2, "two-weapons": -3, "darkness": -10, "smoke": -3, "glare": -3,
    "no-stress": 5, "ambush": 3, "aiming": 3, "rest": 2, "laser": 1, "cybersight": 2, "cybersight-reticule": 3,
    "walking": -3, "running": -6, "passenger": -2, "driving": -3, "target-still": 3, "target-walking": -1, "huge": 10,
    "very-large": 6, "large": 4, "small": -4, "tiny": -6, "arm": -4, "leg": -4, "hand": -6, "foot": -6, "chest": -2,
    "abdomen": -2, "heart": -6, "head": -6, "eye": -10, "prone": 0, "telescopic": 0,
}  # fmt: skip


def test_every_situational_modifier_has_the_books_value_and_is_in_the_help():
    assert {name: 20 - compute_attack(RIFLE, 20, name).shots[0].needed for name in MODIFIERS} == MODIFIERS
    listed = run_cli("attack", "--help").stdout.partition("Modifiers for --with:")[2].partition("Example")[0]
    assert set(MODIFIERS) <= set(listed.replace(",", " ").split())


@pytest.mark.parametrize(
    ("weapon", "arguments", "options", "expected"),
    [
        (LUGER, [10], {}, [14, 15, 19, 20]),
        (LUGER, [10, "aiming"], {}, [11, 15, 19, 20]),
        (LUGER, [10], {"two_handed": True}, [14, 14, 18, 19]),
        (LUGER, [10, "running"], {}, [20, 21]),
        (LUGER, [10, "second-target"], {}, [14, 15, 22, 23]),
        (LUGER, [10], {"phase": 2}, [17, 18]),
        (RIFLE, [20], {"dim_light": 4, "target_agility": 8}, [26, 30]),
        (RIFLE, [100, "laser", "hip"], {}, [24, 28]),
        (RIFLE, [101, "laser", "hip"], {}, [27, 31]),
        (SLOW_UZI, [10], {"mode": "long-burst"}, [14, 15, 16, 17, 18]),
        (MUSKET, [20], {"rushed": True}, [21]),
        (BOW, [20, "aiming"], {}, [16]),
    ],
)
def test_number_needed_for_each_shot(weapon, arguments, options, expected):
    assert [shot.needed for shot in compute_attack(weapon, *arguments, **options).shots] == expected


@pytest.mark.parametrize(
    ("weapon", "options", "expected"),
    [
        (LUGER, "--range 12.5 --two-handed --phase 2", [22, 22]),
        (MUSKET, "--range 20 --rushed --dim-light 4 --target-agility 8 --with laser,hip", [26]),
    ],
)
def test_cli_options_reach_the_situation(weapon, options, expected):
    assert [shot["needed"] for shot in run_attack(weapon, options)["shots"]] == expected


@pytest.mark.parametrize(
    ("rules", "expected"),
    [(CORE_RULES, [0, 1, 2, 2, 3, 4, 5, 5]), (make_rules("Rule,Value\ntelescope bands,1"), [0, 0, 5, 0, 5, 5, 5, 5])],
)
def test_telescopic_bonus_is_graded_unless_the_house_rule_replaces_it(rules, expected):
    distances = (25, 50, 100, 200, 400, 800, 1600, 3200)
    assert [
        sum_terms(compute_attack(RIFLE, metres, "telescopic", rules=rules).terms) for metres in distances
    ] == expected


@pytest.mark.parametrize(("metres", "percent"), [(1, 90), (20, 55), (100, 15), (3000, 0)])
def test_exact_chance_on_two_dice(metres, percent):
    assert compute_attack(RIFLE, metres, skill_and_stat=9).shots[0].chance == Fraction(percent, 100)


@pytest.mark.parametrize(
    ("weapon", "arguments", "options", "reason"),
    [
        (LUGER, [201], {}, "out of range"),
        (make_weapon_row(Type="SHG", CAL="12ga"), [60], {}, "N/A"),
        (make_weapon_row(RIFLE, RNG="5km"), [4000], {}, "table ends"),
        (BOW, [10, "running"], {}, "while running"),
        (BOW, [10, "prone"], {}, "while prone"),
        (LUGER, [10, "running"], {"phase": 1}, "second phase"),
        (UZI, [10, "running"], {"mode": "long-burst"}, "whole Round"),
        (PEACEMAKER, [10], {"mode": "fanning", "two_handed": True}, "no hand"),
        (LUGER, [10], {"mode": "fanning"}, "no fanning mode"),
        (LUGER, [10, "head", "leg"], {}, "not both"),
        (LUGER, [10, "hed"], {}, r"Did you mean head\?"),
        (LUGER, [10], {"dim_light": 6}, "1 to 5"),
        (make_weapon_row(ACC=""), [10], {}, "ACC is blank"),
        (KNIFE, [1], {}, "melee"),
    ],
)
def test_invalid_attack_raises_with_a_reason(weapon, arguments, options, reason):
    with pytest.raises(InvalidAttackError, match=reason):
        compute_attack(weapon, *arguments, **options)


def test_cli_reports_an_invalid_attack_with_status_2():
    result = run_attack(LUGER, "--range 201")
    assert (result["allowed"], result["status"]) == (False, 2)
    assert "out of range" in result["reason"]


def test_explain_matches_a_substring_and_prints_the_derivation():
    write_spreadsheet(
        "raw/weapons.csv",
        make_grid(make_weapon_row(Name="Luger P08", Features="heavy"), make_weapon_row(Name="Luger Navy"), UZI),
    )
    text = run_cli("explain", "p08").stdout
    for expected_text in (
        "ROF 3: from the rule tables",
        "lists 9mm Parabellum at ROF 2",
        "1 up for heavy",
        "19  20",
        "Best possible",
    ):
        assert expected_text in text
    assert "2 weapons match" in run_cli("explain", "luger").stderr
    assert "Did you mean Uzi?" in run_cli("explain", "uzzi").stderr
    assert json.loads(run_cli("explain", "uzi", "--format", "json").stdout)["origins"]["pen"]["origin"] == "table"


def test_explain_omits_stats_that_depend_on_an_error():
    write_spreadsheet("raw/weapons.csv", make_grid(make_weapon_row(CAP="x"), UZI))
    assert "Mad Minute" not in run_cli("explain", "luger").stdout
    other = run_cli("explain", "uzi")
    assert ("200/175/224" in other.stdout, other.exit_code) == (True, 1)
    write_text_file("raw/rules.csv", "Rule,Value\nbelt,x\n")
    assert "200/175/224" not in run_cli("explain", "uzi").stdout
