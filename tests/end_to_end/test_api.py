import json
from fractions import Fraction

import pytest

import madminute
from support.factories import UZI, make_book, make_weapon_row, run_cli


def test_every_public_name_exists():
    assert [getattr(madminute, name).__name__ for name in madminute.__all__] == madminute.__all__


def test_explain_matches_the_command_despite_an_error_in_another_row():
    explanation = make_book(make_weapon_row(REL="Z"), UZI).explain("uz")
    assert (explanation.place.cell, explanation.weapon.origins.rof.origin) == ("A3", "table")
    printed = json.loads(run_cli("explain", "uz", "weapons.csv", "--format", "json").stdout)
    assert explanation.weapon.profile == printed["profile"]


def test_attack_matches_the_command():
    attack = make_book(UZI).attack("uzi", 12.5, modifiers=["aiming", "chest"], skill=4, stat=5)
    arguments = ["--range", "12.5", "--with", "aiming,chest", "--skill", 4, "--stat", 5, "--format", "json"]
    printed = json.loads(run_cli("attack", "uzi", "weapons.csv", *arguments).stdout)
    assert [shot.needed for shot in attack.shots] == [shot["needed"] for shot in printed["shots"]]
    assert (attack.metres, float(attack.expected_hits)) == (Fraction(25, 2), pytest.approx(printed["expected_hits"]))


def test_invalid_attack_raises_with_the_reason():
    book = make_book(make_weapon_row())
    with pytest.raises(madminute.RefusedAttackError) as raised:
        book.attack("luger", 10, mode="long-burst")
    assert (raised.value.weapon, "no long-burst mode" in raised.value.reason) == ("Luger", True)
    for distance, options in [("far", {}), (-3, {}), (float("nan"), {}), (10, {"skill": 4}), (10, {"phase": 0})]:
        with pytest.raises(madminute.MadminuteError):
            book.attack("luger", distance, **options)
