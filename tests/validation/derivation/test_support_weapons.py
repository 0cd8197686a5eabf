import pytest

import madminute
from support.direct_rules import collect_codes_by_row, derive_record
from support.factories import (
    CASES_DIRECTORY,
    KNIFE,
    UZI,
    collect_finding_codes,
    derive_weapon_json,
    export_weapons,
    make_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

MORTAR = make_weapon_row(Name="Mortar", Type="HVY", ACT="", CAL="", PEN="4", DC="20", ROF="1", CAP="1", Feed="")
MORTAR = make_weapon_row(MORTAR, RNG="100-750m/yd", Fires_as="cannon", Reload_Actions="2: drop a bomb down the tube")
REVOLVER = make_weapon_row(ACT="DA", CAP="6", Feed="top-break")


def test_a_muzzle_loaded_mortar_has_no_mad_minute_and_is_asked_for_its_reload():
    book = madminute.load(CASES_DIRECTORY / "faults" / "mortar.csv")
    [finding], [mortar] = book.findings, export_weapons(book)
    assert (finding.severity, "Reload Actions" in finding.message) == ("warning", True)
    assert (mortar["mad_minute"], mortar["reload"]) == (None, None)


@pytest.mark.parametrize("feed", ["", "muzzle", "belt"])
def test_reload_actions_replace_the_feeds_time_and_drills(feed):
    mortar = derive_record(make_weapon_row(MORTAR, Feed=feed))
    assert mortar["reload"][0]["steps"] == [{"step": "Drop a bomb down the tube", "actions": 2}]
    drills = [(drill["id"], drill["shots"], drill["changes"]) for drill in mortar["mad_minute"]["variants"]]
    assert drills == [("standard", [14], {}), ("unfamiliar", [8], {})]


def test_reload_actions_suit_any_feed():
    assert collect_codes_by_row([make_weapon_row(MORTAR, Feed=feed) for feed in ("", "muzzle", "belt")]) == [[]] * 3


def test_only_a_heavy_weapon_with_pen_dc_and_rof_needs_no_calibre_or_action():
    flamethrower = make_weapon_row(MORTAR, Fires_as="", RNG="25m")
    rows = [flamethrower, make_weapon_row(flamethrower, Type="RIF"), make_weapon_row(flamethrower, ROF="")]
    assert collect_codes_by_row(rows) == [[], ["missing-value"] * 2, ["missing-value"] * 2]


def test_nothing_within_the_minimum_range_can_be_attacked():
    mortar = derive_weapon_json(MORTAR)
    assert (mortar["minimum_range"], mortar["printed"]["rng"]) == (100, "100-750m/yd")
    assert [band["difficulty"] for band in mortar["ranges"]["bands"]] == [None] * 4 + [20, 25, 30, 30]
    assert "within minimum range" in run_cli("attack", "mortar", "weapons.csv", "--range", "99").stderr
    assert run_cli("attack", "mortar", "weapons.csv", "--range", "100").exit_code == 0


def test_a_recoilless_weapon_keeps_only_the_second_actions_penalty():
    laser = make_weapon_row(UZI, RM="", Features="recoilless")
    modes = {mode["id"]: mode["printed"][1:] for mode in derive_record(laser)["penalties"]}
    assert (modes["single"], modes["short-burst"]) == (["0, 0", "-3, -3"], ["0 each", "-3 each"])
    assert collect_codes_by_row([laser, make_weapon_row(laser, RM="-1")]) == [[], ["not-applicable"]]


def test_a_grenade_has_no_called_shots():
    knife = make_weapon_row(KNIFE, Type="THR", ACT="", RNG="30m", ROF="1")
    assert "Eye" in derive_record(knife)["handling"]["body_locations"]
    assert derive_record(make_weapon_row(knife, Blast_radius="10m"))["handling"]["body_locations"] == {}


@pytest.mark.parametrize(
    ("feed", "equivalent", "step"),
    [
        ("pan", {"Feed": "box"}, "Remove the pan"),
        ("drum", {"Feed": "box"}, "Remove the drum"),
        ("cell", {"Feed": "box"}, "Remove the cell"),
        ("strip", {"Feed": "belt"}, "Change the strip"),
        ("en bloc", {"Feed": "clip", "Clip": "8"}, "Load an en-bloc clip"),
        ("single", {"Feed": "break"}, "Open the breech and eject"),
    ],
)
def test_equivalent_feed_has_the_same_timing_and_its_own_label(feed, equivalent, step):
    record, equivalent_record = derive_record(make_weapon_row(Feed=feed)), derive_record(make_weapon_row(**equivalent))
    assert record["mad_minute"]["timelines"] == equivalent_record["mad_minute"]["timelines"]
    assert record["reload"][0]["steps"][0]["step"] == step


def test_alternative_spellings_are_printed_in_notation():
    cases = [
        (make_weapon_row(KNIFE, ACT="c/t"), "act", "C/T"),
        (make_weapon_row(Price="£3 10s"), "price", "£3 10s"),
        (make_weapon_row(Price="£4/10/6"), "price", "£4 10s 6d"),
        (make_weapon_row(Price="7s. 6d."), "price", "7s 6d"),
        (make_weapon_row(Price="1½d"), "price", "1½d"),
        (make_weapon_row(Price="15/-"), "price", "15s"),
        (make_weapon_row(RNG="0.1 to 1km"), "rng", "0.1km-1km"),
        (make_weapon_row(RNG="10 - 750 yds"), "rng", "10-750m/yd"),
        (make_weapon_row(CAL="7.63mm mauser"), "cal", "7.63mm Mauser"),
        (make_weapon_row(CAL="7.62mm Tokarev"), "cal", "7.62mmT"),
        (make_weapon_row(Reload_Actions="6 Actions (load and ram)"), "reload_actions", "6: load and ram"),
    ]
    records = export_weapons(make_book(*(row | {"Name": f"Gun {index}"} for index, (row, _, _) in enumerate(cases))))
    for record, (_, key, expected) in zip(records, cases, strict=True):
        assert record["printed"][key] == expected


def test_a_light_machine_gun_is_a_heavy_weapon_by_that_name_with_its_rates_in_words():
    record = derive_weapon_json(make_weapon_row(UZI, Type="lmg", CAL=".50 BMG"))
    words = [record["words"][key] for key in ("type", "rof_single", "rof_auto")]
    assert (record["type"], words) == ("HVY", ["Light machine gun", "1 in 4 Actions", "20 a Round"])


@pytest.mark.parametrize(
    ("cells", "expected_hint"),
    [
        ({"Features": "heavy, bipod"}, "Move “bipod” to a column headed Fitted"),
        ({"RM": "0"}, "recoilless"),
        ({"RPM": "500-600"}, "500 gives automatic ROF 15, and 600 gives 20"),
        ({"Type": "Mortar"}, "HVY"),
        ({"Feed": "internal magazine"}, "clip for stripper clips"),
        ({"Price": "£3 25s"}, "20 shillings"),
        ({"RNG": "750-100"}, "The minimum comes first"),
    ],
)
def test_invalid_cell_gets_a_specific_hint(cells, expected_hint):
    [finding] = make_book(UZI | cells).findings
    assert expected_hint in finding.hint


def test_a_loader_that_the_setting_lacks_is_neither_offered_nor_allowed():
    write_text_file("madminute.toml", 'absent_loaders = ["strip"]')
    drills = [drill["id"] for drill in derive_weapon_json(REVOLVER)["mad_minute"]["variants"]]
    assert drills == ["standard", "speed-loader", "unfamiliar"]
    assert collect_finding_codes(make_weapon_row(REVOLVER, Loader="strip")) == ["not-applicable"]


def load_with_calibres(rows, weapon):
    return madminute.load(
        write_spreadsheet("weapons.csv", make_grid(weapon)),
        write_text_file("calibres.csv", f"Calibre,Like,PEN\n{rows}"),
    )


def test_calibre_inherits_blank_stats_from_like_as_assumed():
    book = load_with_calibres("8mm Roth,8mm Nambu,\n8mm Nambu,.32 ACP,3", make_weapon_row(CAL="8mm Roth"))
    [record] = export_weapons(book)
    assert (book.findings, record["pen"], record["dc"], record["rof"]["single"]) == ([], 3, 1, 3)
    assert {record["origins"][key]["origin"] for key in ("pen", "dc", "rof")} == {"assumed"}


@pytest.mark.parametrize(
    ("equivalent", "code"),
    [("Nothing", "unknown-calibre"), ("8mm Roth", "not-applicable"), (".45", "ambiguous-calibre")],
)
def test_invalid_like_is_the_only_finding(equivalent, code):
    book = load_with_calibres(f"8mm Roth,{equivalent},\n8mm Nambu,8mm Roth,", make_weapon_row(CAL="8mm Nambu"))
    assert [(finding.cell, finding.code) for finding in book.findings] == [("B2", code)]


def test_overridden_pen_does_not_change_rof_in_a_custom_calibre():
    calibres = write_text_file("calibres.csv", "Calibre,PEN,DC\n9mm Steyr,4,2")
    weapons = write_spreadsheet(
        "weapons.csv", make_grid(make_weapon_row(CAL="9mm Steyr", PEN="6", Override="PEN: steel core"))
    )
    assert export_weapons(madminute.load(weapons, calibres))[0]["printed"]["rof"] == "2"
