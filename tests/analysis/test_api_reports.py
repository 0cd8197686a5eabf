import json
from pathlib import Path

import msgspec

import madminute
from support.factories import LUGER, UZI, make_book, make_weapon_row, run_cli


def test_compare_matches_the_command():
    comparison = make_book(LUGER, UZI).compare("luger", "uzi", skill=4, stat=5)
    arguments = ["luger", "uzi", "--from", "weapons.csv", "--skill", 4, "--stat", 5, "--format", "json"]
    assert isinstance(comparison, madminute.WeaponComparison)
    assert msgspec.to_builtins(comparison.weapons) == json.loads(run_cli("compare", *arguments).stdout)["weapons"]


def test_balance_matches_the_command():
    report = make_book(LUGER, make_weapon_row(Name="Worse", REL="B")).balance()
    assert [(entry.id, entry.dominated_by) for entry in report.dominated] == [("worse", ["luger"])]
    run_cli("balance", "weapons.csv", "--out", "balance.xlsx")
    assert Path("balance.xlsx").read_bytes() == report.render_workbook()
