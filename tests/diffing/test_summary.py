"""The summary by cause, and the spreadsheets of `diff`."""

import csv
from pathlib import Path

import openpyxl
import pytest

import madminute
from support.factories import KNIFE, LUGER, UZI, make_book, make_weapon_row, run_cli, write_text_file

COLT = make_weapon_row(Name="Colt", CAL=".45 ACP", CAP="30")


def write_versions(old_weapons, new_weapons, **rule_tables):
    for name, weapons in (("old", old_weapons), ("new", new_weapons)):
        write_text_file(f"{name}/madminute.toml", "")
        make_book(*weapons, file_name=f"{name}/weapons.csv")
    for name, text in rule_tables.items():
        write_text_file(f"new/rules/{name}.csv", text)


def test_each_change_is_under_its_cause_with_the_largest_moves_first():
    write_versions(
        [COLT, LUGER, KNIFE, UZI | {"CAL": ".380"}],
        [COLT, LUGER, KNIFE | {"Price": "$120"}, UZI | {"CAL": ".380"}],
        calibres="Calibre,PEN,Handgun ROF\n9mmP,4,1\n",
        numbers="Rule,Value\ninsert magazine,2\n",
    )
    difference = madminute.diff("old", "new").difference
    price, calibre, rule = difference.summary
    assert (price.cause, price.moves[0].size) == ("Changes to Price", 0.9)
    assert calibre.cause.startswith("Calibre 9") and [move.field for move in calibre.moves[:2]] == ["ROF", "Mad Minute"]
    assert rule.cause == "House rule: insert magazine is 2, not 1"
    assert {move.weapon for move in rule.moves} == {"Colt", "Uzi", "Luger"}
    sizes = [move.size for move in rule.moves if move.field == "Mad Minute"]
    assert len(sizes) == 2 and sizes[0] > sizes[1]
    assert sum(len(summary.moves) for summary in difference.summary) == sum(
        len(weapon.changes) for weapon in difference.changed
    )
    text = run_cli("diff", "old", "new").stdout
    assert text.startswith("Summary by cause\n  Changes to Price (1 weapon, 1 change)\n    Knife: Price $1,200 -> $120")


def test_deleting_an_entered_value_is_not_attributed_to_a_house_rule():
    overridden = KNIFE | {"Produced": "500"}
    write_versions([overridden], [overridden | {"AV": ""}], numbers="Rule,Value\ninsert magazine,2\n")
    assert [summary.cause for summary in madminute.diff("old", "new").difference.summary] == ["Changes to AV"]


def test_spreadsheets_keep_text_as_text_and_are_not_sources():
    renamed = UZI | {"Name": "=Uzi"}
    write_versions([renamed], [renamed | {"RPM": "900", "Notes": "@SUM(A1)"}, LUGER])
    for name in ("new/what-if.xlsx", "new/what-if.csv") * 2:
        assert run_cli("diff", "old", "new", "--out", name).exit_code == 0
    rows = list(openpyxl.load_workbook("new/what-if.xlsx")["Changes"].iter_rows(max_col=4))
    assert ["=Uzi", "ROF", "2/20", "2/30"] in [[cell.value for cell in row] for row in rows]
    assert {cell.data_type for row in rows for cell in row if cell.value} == {"s"}
    rows = [row[:4] for row in csv.reader(Path("new/what-if.csv").read_text("utf-8-sig").splitlines())]
    assert ["'=Uzi", "ROF", "'2/20", "'2/30"] in rows and ["'=Uzi", "Notes", "–", "'@SUM(A1)"] in rows
    assert ["Luger", "Added"] in [row[:2] for row in rows]
    book = madminute.load("new")
    assert (book.findings, list(book.to_dataframe()["name"])) == ([], ["=Uzi", "Luger"])


@pytest.mark.parametrize("style", ["text", "json"])
def test_a_redirected_result_with_a_summary_is_replaced(style):
    write_versions([LUGER], [LUGER | {"CAP": "9"}])
    write_text_file("result", run_cli("diff", "old", "new", "--format", style).stdout)
    assert run_cli("diff", "new", "old", "--out", "result").exit_code == 0


@pytest.mark.parametrize("old_version", ["old", "export"])
def test_a_changed_live_figure_is_not_reported_as_an_edit(old_version):
    luger = LUGER | {"Notes": "It holds [about] {CAP}.", "Description": "It holds *{CAP}*."}
    uzi = UZI | {"Notes": "The Luger holds {Luger: CAP}."}
    write_versions([luger, uzi], [luger | {"CAP": "9"}, uzi | {"Notes": "A Luger holds {Luger: CAP}."}])
    assert run_cli("build", "old", "--only", "json", "--out", "export").exit_code == 0
    summaries = madminute.diff(old_version, "new").difference.summary
    assert {summary.cause: {move.weapon for move in summary.moves} for summary in summaries} == {
        "Changes to CAP": {"Luger"},
        "Live figures in Notes": {"Luger"},
        "Live figures in Description": {"Luger"},
        "Changes to Notes": {"Uzi"},
    }
