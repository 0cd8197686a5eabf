import json
import math
import statistics
from itertools import permutations

import numpy as np
import openpyxl
import pytest

from benchmarks.books import HEADERS, generate_rows
from madminute.analysis import balance
from madminute.analysis.balance_report import BalanceReport
from madminute.analysis.dominance import find_dominators
from madminute.analysis.nearest_peers import find_nearest_rows
from support.factories import KNIFE, LUGER, UZI, export_weapons, get_checked_book, make_book, make_weapon_row, run_cli


def create_report(book):
    return BalanceReport(get_checked_book(book).build_catalogue())


def generate_weapons(count):
    return [dict(zip(HEADERS, row, strict=True)) for row in generate_rows(count, seed=24)]


def list_scores(weapon):
    """Return the stats of an exported `weapon`, signed so that higher is better."""
    cap, rof, minute = weapon["cap"], weapon["rof"] or {}, weapon["mad_minute"]
    return [
        *(weapon[key] for key in ("acc", "rm", "dc")),
        0 if weapon["pen"] == "by shot" else weapon["pen"],
        "DBAGX".index(weapon["rel"]),
        "NLJPV".index(weapon["con"]),
        "RUCE".index(weapon["av"]),
        weapon["rng"] and weapon["rng"]["metres"],
        cap and max(cap["sizes"]) + cap["plus_one"],
        rof.get("single") or 0,
        rof.get("auto") or 0,
        minute and max(minute["shots"]),
        -weapon["wt"]["kg"],
        -weapon["price"]["amount"],
    ]


def is_dominant(first_scores, second_scores):
    return first_scores != second_scores and all(
        first == second or (None not in (first, second) and first > second)
        for first, second in zip(first_scores, second_scores, strict=True)
    )


def test_dominance_agrees_with_brute_force_on_a_generated_book():
    book, expected = make_book(*generate_weapons(400)), {}
    weapons = [(weapon["id"], weapon["type"], list_scores(weapon)) for weapon in export_weapons(book)]
    for (first_id, first_type, first_scores), (second_id, second_type, second_scores) in permutations(weapons, 2):
        if first_type == second_type and is_dominant(first_scores, second_scores):
            expected.setdefault(second_id, set()).add(first_id)
    assert len(expected) > 20
    assert {entry.id: set(entry.dominated_by) for entry in create_report(book).dominated} == expected


def test_dominance_agrees_with_brute_force_across_blocks_and_ties():
    scores = np.random.default_rng(24).integers(-2, 3, (1100, 4)).astype(float)
    expected = {
        index: set(np.flatnonzero((scores >= row).all(axis=1) & (scores > row).any(axis=1)))
        for index, row in enumerate(scores)
    }
    actual = {result.row_index: set(result.listed_indexes) for result in find_dominators(scores, len(scores))}
    assert actual == {index: indexes for index, indexes in expected.items() if indexes}


def test_nearest_rows_agree_with_brute_force_across_blocks():
    values = np.random.default_rng(24).normal(size=(1100, 4)) * [1, 10, 1000, 0]
    points = values[:, :3] / values[:, :3].std(axis=0)
    distances = np.linalg.norm(points[:, None] - points, axis=2) + np.diag([math.inf] * len(points))
    actual = np.take_along_axis(distances, find_nearest_rows(values, 3), axis=1)
    # Each coordinate is rounded to 1/32 of a standard deviation.
    assert np.abs(actual - np.sort(distances)[:, :3]).max() < 2 * math.sqrt(3) / 32


def test_planted_faults_are_found_in_a_generated_book():
    weapons = [weapon | {"Price": f"${500 + index}"} for index, weapon in enumerate(generate_weapons(200))]
    original, copied, dear, cheap = [weapon for weapon in weapons if weapon["Type"] == "HG"][:4]
    original["Name"], copied["Name"] = "Original", "Copied"
    dear |= {"Name": "Dear", "Price": "$60,000"}
    cheap |= {"Name": "Cheap", "Price": "$60"}
    worse = original | {"Name": "Worse", "WT": "13kg", "Price": "$700"}
    book = make_book(*weapons, worse, copied | {"Name": "Copy", "Notes": "Licensed."})
    report, prices = create_report(book), {weapon["id"]: weapon["price"]["amount"] for weapon in export_weapons(book)}
    assert "original" in next(entry.dominated_by for entry in report.dominated if entry.id == "worse")
    assert [entry.ids for entry in report.duplicates] == [["copied", "copy"]]
    assert [entry.id for entry in report.price_outliers] == ["dear", "cheap"]
    for entry in report.price_outliers:
        assert entry.ratio == prices[entry.id] / statistics.median(map(prices.get, entry.peers))


@pytest.mark.parametrize(
    ("first", "second", "expected_keys"),
    [
        ({"Price": "$5"}, {"Price": "€9"}, None),
        ({"Price": "$5"}, {"WT": ""}, None),
        ({"Price": "$5"}, {"Type": "CAR"}, None),
        ({"Price": "$5", "Type": "SHG", "CAL": "12ga"}, {"Type": "SHG"}, None),
        (UZI, UZI | {"Features": "auto-only"}, ["rof"]),
        ({"Price": "5 Credits"}, {"Price": "9 credits"}, ["price"]),
        ({"Price": "19s"}, {"Price": "£1"}, ["price"]),
        ({"Price": "£1 1s"}, {"Price": "21s"}, None),
        ({"RNG": "1km"}, {"RNG": "900m/yd"}, ["rng"]),
        ({"RNG": "200m/yd"}, {"RNG": "10-200m/yd"}, ["rng"]),
        ({"RNG": "10-400m/yd"}, {"RNG": "200m/yd"}, None),
        ({"CAP": "8+1", "CON": "P"}, {}, ["cap", "con"]),
    ],
)
def test_comparability_of_a_pair(first, second, expected_keys):
    report = create_report(make_book(LUGER | first | {"Name": "First"}, LUGER | second | {"Name": "Second"}))
    expected = [("second", ["first"], expected_keys)] if expected_keys else []
    assert [(entry.id, entry.dominated_by, entry.worse_in) for entry in report.dominated] == expected


def test_equal_stats_with_another_action_or_blast_radius_are_not_duplicates():
    weapons = [KNIFE, KNIFE | {"Name": "Club", "ACT": "B"}, LUGER, make_weapon_row(Name="Gyro", Blast_radius="1m/yd")]
    assert create_report(make_book(*weapons)).duplicates == []


def test_a_truncated_list_keeps_the_cheapest_dominators_and_the_count(monkeypatch):
    monkeypatch.setattr(balance, "_MAX_LISTED_DOMINATORS", 12)
    report = create_report(make_book(*(make_weapon_row(Name=f"P{price}", Price=f"${price}") for price in range(6))))
    assert (report.dominated[-1].dominated_by, report.dominated[-1].dominator_count) == (["p0", "p1"], 5)


def test_text_json_and_workbook_report_the_same_weapons():
    make_book(LUGER, make_weapon_row(Name="=Copy"), make_weapon_row(Name="Worse", REL="B", Fitted="laser"), UZI)
    text = run_cli("balance", "weapons.csv").stdout
    assert "  Worse\n    by Luger: REL A against B\n    not counted: Fitted: Laser sight\n    also by =Copy\n" in text
    assert "  Luger; =Copy\n" in text and "Compared 3 of 4 weapons." in text
    result = json.loads(run_cli("balance", "weapons.csv", "--format", "json").stdout)
    assert [(entry["id"], entry["dominated_by"]) for entry in result["dominated"]] == [("worse", ["luger", "copy"])]
    assert run_cli("balance", "weapons.csv", "--out", "balance.xlsx").exit_code == 0
    workbook = openpyxl.load_workbook("balance.xlsx")
    values = [cell.value for cell in workbook["Dominated"][5]]
    assert values == ["Worse", "HG", "Luger", "REL A against B", "Fitted: Laser sight", 2, "=Copy"]
    assert (workbook["Duplicates"]["A4"].value, workbook["Duplicates"]["A4"].data_type) == ("=Copy", "s")
