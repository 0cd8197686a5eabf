"""Weapons with no full-automatic setting, and weapons that are never reloaded."""

import pytest

from madminute.rules.situation import InvalidAttackError
from support.direct_rules import collect_codes_by_row, compute_attack, derive_record
from support.factories import UZI, export_weapons, make_book, make_weapon_row

BURST_PISTOL = make_weapon_row(ACT="AU", RM="-2", CAP="20", Burst="3", Features="burst-only")
DISPOSABLE = make_weapon_row(Feed="disposable")


@pytest.mark.parametrize("cells", [{}, {"ROF": "2"}, {"RPM": "150"}])
def test_a_burst_only_weapon_fires_controlled_bursts(cells):
    record = derive_record(BURST_PISTOL | cells)
    assert (record["rof"], record["printed"]["rof"]) == ({"single": 2, "auto": None}, "2")
    assert (record["mad_minute"]["shots"], record["mad_minute"]["best"]["shots"]) == ([140], [148])
    assert [mode["id"] for mode in record["penalties"]] == ["single", "two-handed", "controlled-burst"]
    assert record["words"]["act"] == "Burst-fire"


def test_a_burst_only_weapon_has_no_long_burst():
    assert len(compute_attack(BURST_PISTOL, 10, mode="controlled-burst").shots) == 12
    with pytest.raises(InvalidAttackError, match="no long-burst mode"):
        compute_attack(BURST_PISTOL, 10, mode="long-burst")


def test_each_contradiction_is_one_finding():
    cases = [
        (BURST_PISTOL, []),
        (make_weapon_row(BURST_PISTOL, Burst=""), ["missing-value"]),
        (make_weapon_row(BURST_PISTOL, ROF="2/20"), ["not-applicable"]),
        (make_weapon_row(BURST_PISTOL, ROF="20"), ["contradicts-rules"]),
        (make_weapon_row(BURST_PISTOL, Features="burst-only, auto-only"), ["not-applicable"]),
        (make_weapon_row(Features="burst-only"), ["not-applicable"]),
        (DISPOSABLE, []),
        (make_weapon_row(DISPOSABLE, Reload_Actions="4"), ["not-applicable"]),
        (make_weapon_row(DISPOSABLE, Loader="pair"), ["not-applicable"]),
    ]
    assert collect_codes_by_row([row for row, _ in cases]) == [codes for _, codes in cases]


def test_a_variant_gains_or_loses_the_automatic_rof():
    book = make_book(
        make_weapon_row(UZI, ROF="2/20", RPM="", CAP="20", Burst="3"),
        {"Name": "Restricted", "Based on": "Uzi", "Features": "burst-only", "Mad Minute": "140"},
        {"Name": "Four", "Based on": "Restricted", "Burst": "4"},
        {"Name": "Restored", "Based on": "Restricted", "Features": "-", "RPM": "900"},
    )
    stats = [(weapon["printed"]["rof"], weapon["mad_minute"]["shots"]) for weapon in export_weapons(book)]
    assert stats == [("2/20", [200]), ("2", [140]), ("2", [160]), ("2/30", [200])]


@pytest.mark.parametrize(("capacity", "shots"), [("1", 1), ("8", 8), ("100", 80)])
def test_a_disposable_weapon_fires_one_load(capacity, shots):
    record = derive_record(make_weapon_row(DISPOSABLE, CAP=capacity))
    minute = record["mad_minute"]
    assert minute["shots"] == minute["best"]["shots"] == [shots]
    assert (record["reload"], minute["alternatives"]) == (None, [])
    assert "reload" not in minute["timeline"]


def test_a_launcher_without_a_feed_is_told_of_disposable():
    launcher = make_weapon_row(Type="HVY", CAL="", PEN="9", DC="9", ROF="1", CAP="1", Feed="", Fires_as="cannon")
    [finding] = make_book(launcher).findings
    assert finding.hint == "Type single or break in the Feed column, or disposable if it is never reloaded."
