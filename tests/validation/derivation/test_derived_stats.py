"""Deriving ROF, PEN, DC, ACC and AV, and the findings for an entered value that differs."""

import pytest

import madminute
from madminute.models.identifiers import generate_weapon_ids
from support.direct_rules import collect_codes_by_row, derive_record, make_rules
from support.factories import (
    BOW,
    KNIFE,
    UZI,
    collect_finding_codes,
    export_weapons,
    list_cells_and_codes,
    make_book,
    make_weapon_row,
    write_text_file,
)

POWER = {
    (2, 1): ".22LR .25ACP .32ACP .32S&W", (2, 2): ".380ACP", (3, 2): ".38Special", (4, 2): "9mmP",
    (4, 3): ".357Magnum .45LC", (3, 3): ".45ACP", (5, 4): ".44Magnum", (5, 2): "5.56mmNATO 5.45mmSoviet",
    (6, 3): "7.62mmSoviet .30-30", (7, 4): "7.62mmNATO .303 .30-06 7.92mmMauser", (5, 3): ".44-40",
    ("by shot", 6): "20ga", ("by shot", 7): "12ga", ("by shot", 9): "10ga", (12, 10): ".50Browning",
}  # fmt: skip
RECOIL = {
    ("HG", "3"): "5.45mmPistol .22LR .22Magnum .25ACP .32ACP .41ShortRimfire",
    ("HG", "2"): "4.6mmH&K 5.7mmFN 7.62mmNagant 7.65mmLuger 7.62mmTokarev 9mmP 10mmAuto .380ACP .38Special .357Magnum "
    ".40S&W .41LongColt .41Magnum .44Special .45ACP .45Colt",
    ("HG", "1"): ".44Magnum .454Casull .50AE",
    ("HG", "1/2"): ".500S&WMagnum .500Maximum",
    ("RIF", "4"): ".22LR .22Magnum",
    ("RIF", "3"): "4.6mmH&K 4.73mmCaseless 5.45mmSoviet 5.56mmNATO 5.7mmFN .30Carbine",
    ("RIF", "2"): "7.62mmSoviet 7.62mmNATO 7.92mmMauser .30-30 .30-06 .303British",
    ("RIF", "1/2"): "9.3mmBrenneke .375Magnum .458Magnum",
    ("RIF", "1/4"): "12.7mmSoviet 14.5mmSoviet 15.5mmBRG .50BMG",
}


def derive_records(rows):
    return list(map(derive_record, rows))


def test_every_calibre_has_the_books_pen_and_dc():
    pairs = [(name, power) for power, names in POWER.items() for name in names.split()]
    assert [
        (record["pen"], record["dc"]) for record in derive_records(make_weapon_row(CAL=name) for name, _ in pairs)
    ] == [power for _, power in pairs]


def test_every_calibre_in_the_recoil_tables_takes_its_row():
    rows = [(kind, name, rate) for (kind, rate), names in RECOIL.items() for name in names.split()]
    weapons = derive_records(make_weapon_row(Type=kind, CAL=name) for kind, name, _ in rows)
    assert [weapon["printed"]["rof"] for weapon in weapons] == [rate for *_, rate in rows]


@pytest.mark.parametrize(
    ("kind", "pen", "dc", "rate", "origin"),
    [
        ("HG", 2, 1, "3", "table"), ("HG", 2, 2, "2", "assumed"), ("HG", 1, 4, "2", "table"),
        ("HG", 5, 1, "1", "table"), ("HG", 6, 1, "1/2", "assumed"), ("RIF", 2, 2, "4", "table"),
        ("RIF", 3, 1, "3", "assumed"), ("RIF", 5, 1, "3", "table"), ("RIF", 7, 1, "2", "table"),
        ("RIF", 8, 1, "1/2", "assumed"), ("RIF", 11, 1, "1/2", "assumed"), ("HVY", 12, 1, "1/4", "table"),
        ("SHG", "*", 6, "2", "table"),
    ],
)  # fmt: skip
def test_any_other_calibre_goes_by_the_higher_of_pen_and_dc(kind, pen, dc, rate, origin):
    rules = make_rules(f"Calibre,PEN,DC\nWildcat,{pen},{dc}\n")
    weapon = derive_record(make_weapon_row(Type=kind, CAL="Wildcat"), rules)
    assert (weapon["printed"]["rof"], weapon["origins"]["rof"]["origin"]) == (rate, origin)


ROF_CASES = [
    (make_weapon_row(ACT="SA", Features="heavy"), "1"),
    (make_weapon_row(ACT="BA"), "1"),
    (make_weapon_row(ACT="PA"), "1"),
    (make_weapon_row(ACT="LA"), "1"),
    (make_weapon_row(ACT="SS", CAP="1"), "1"),
    (make_weapon_row(ACT="SS", CAP="4"), "2"),
    (make_weapon_row(ACT="SC"), "2"),
    (BOW, "1/4"),
    (make_weapon_row(BOW, Type="XBW"), "1/8"),
    (make_weapon_row(Features="compensator"), "3"),
    (make_weapon_row(Features="compensator, layout, heavy"), "3"),
    (make_weapon_row(Features="light"), "1"),
    (make_weapon_row(Features="light, layout"), "2"),
    (make_weapon_row(Type="RIF", CAL=".22LR", Features="heavy"), "4"),
    (make_weapon_row(Type="RIF", CAL=".22LR", Features="light, layout"), "4"),
    (make_weapon_row(Type="RIF", CAL=".50BMG", Features="light"), "1/4"),
    (make_weapon_row(Type="RIF", CAL=".22LR", Fires_as="handgun"), "3"),
    (make_weapon_row(UZI, RPM="675"), "2/25"),
    (make_weapon_row(UZI, RPM="674"), "2/20"),
    (make_weapon_row(UZI, RPM="30"), "2/5"),
    (make_weapon_row(UZI, Features="auto-only"), "20"),
    (make_weapon_row(UZI, ROF="20"), "20"),
    (make_weapon_row(UZI, ACT="GA"), "20"),
    (make_weapon_row(UZI, RPM="", ROF="2/35"), "2/35"),
    (make_weapon_row(UZI, Type="RIF", CAL=".458 Magnum"), "½/20"),
    (make_weapon_row(Type="HVY", Fires_as="cannon", ROF="1/10"), "1/10"),
    (make_weapon_row(Type="EW", CAL="", ROF="3"), "3"),
]


def test_rof_cases_pass_validation():
    assert make_book(*(row | {"Name": f"Gun {index}"} for index, (row, _) in enumerate(ROF_CASES))).ok


@pytest.mark.parametrize(("weapon", "rate"), ROF_CASES)
def test_rof(weapon, rate):
    assert derive_record(weapon)["printed"]["rof"] == rate


@pytest.mark.parametrize(
    ("base", "features", "acc"),
    [("+1", "heavy", 1), ("+1", "heavy, layout, compensator", 3), ("5", "heavy, layout", 5)],
)
def test_each_further_feature_adds_to_acc(base, features, acc):
    assert derive_record(make_weapon_row(ACC="", Base_ACC=base, Features=features))["acc"] == acc


def test_availability_follows_production():
    runs = [9_999, 10_000, 99_999, 100_000, 1_000_000, 1_000_001]
    assert [weapon["av"] for weapon in derive_records(make_weapon_row(AV="", Produced=run) for run in runs)] == list(
        "RUUCCE"
    )


FINDING_CASES = [
    (make_weapon_row(PEN="5"), ["contradicts-rules"]),
    (make_weapon_row(PEN="5", Override="pen: long barrel"), []),
    (make_weapon_row(PEN="4", Override="PEN: long barrel"), ["unused-override"]),
    (make_weapon_row(Override="ROF: stiff"), ["unused-override"]),
    (make_weapon_row(Mad_Minute="57"), ["contradicts-rules"]),
    (make_weapon_row(Mad_Minute="56"), []),
    (make_weapon_row(Base_ACC="0"), ["contradicts-rules"]),
    (make_weapon_row(Produced="5"), ["availability-differs"]),
    (make_weapon_row(Produced="5", Override="AV: copied widely"), []),
    (make_weapon_row(Type="RIF", CAL=".303", PEN="6"), []),
    (make_weapon_row(ACT="LA", ROF="2"), []),
    (make_weapon_row(ACT="LA", ROF="9"), ["contradicts-rules"]),
    (make_weapon_row(Type="SHG", CAL="12ga", PEN="4"), ["contradicts-rules"]),
    (make_weapon_row(UZI, RPM="", ROF="2"), ["contradicts-rules"]),
    (make_weapon_row(UZI, RPM="", ROF="3/20"), ["contradicts-rules"]),
    (make_weapon_row(UZI, ACT="GA", ROF="2/20"), ["contradicts-rules"]),
    (make_weapon_row(UZI, RPM=""), ["missing-value"]),
    (make_weapon_row(UZI, RM=""), ["missing-stat"]),
    (make_weapon_row(UZI, RM="1"), ["out-of-range"]),
    (make_weapon_row(Feed=""), ["missing-feed"]),
    (make_weapon_row(CAL="10mm Auto"), ["missing-stat"] * 2),
    (make_weapon_row(ROF="2/20"), ["not-applicable"]),
    (make_weapon_row(Type="MZL", Feed=""), ["missing-fires-as"]),
    (make_weapon_row(Features="heavy, light"), ["not-applicable"]),
    (make_weapon_row(Features="slam-fire"), ["not-applicable"]),
    (make_weapon_row(Feed="sliding", Loader="speed-loader"), ["not-applicable"]),
    (make_weapon_row(ACT="C"), ["not-applicable"]),
    (make_weapon_row(KNIFE, CAP="1"), ["not-applicable"]),
    (make_weapon_row(KNIFE, ACT=""), ["missing-value"]),
    (make_weapon_row(BOW, CAL="9mmP"), ["not-applicable"]),
    (make_weapon_row(CAL=""), ["missing-value"]),
    (make_weapon_row(UZI, Mad_Minute="200"), ["not-applicable"]),
    (make_weapon_row(WT="1kg/2lb"), []),
    (make_weapon_row(WT="0.2kg/0.9lb"), []),
    (make_weapon_row(Type="HVY", WT="40kg/82lb"), []),
    (make_weapon_row(WT="2kg/3lb"), ["weights-differ"]),
    (make_weapon_row(WT="46073 kg"), ["out-of-range"]),
    (make_weapon_row(RNG="46073"), ["out-of-range"]),
    (make_weapon_row(DC="1/8"), ["out-of-range"]),
]


def test_each_row_gives_its_findings():
    rows = [row for row, _ in FINDING_CASES]
    assert list(zip(rows, collect_codes_by_row(rows), strict=True)) == FINDING_CASES


def test_missing_column_and_missing_name_are_reported():
    assert collect_finding_codes(make_weapon_row(Feed="clip")) == ["missing-header"]
    assert collect_finding_codes(make_weapon_row(Name="")) == ["missing-value"]


def test_one_cause_gives_one_finding():
    rows = [
        make_weapon_row(Type="pistle", RM="-1"),
        make_weapon_row(UZI, ACT="atuo"),
        make_weapon_row(CAL="9mm", ROF="2", Mad_Minute="56"),
        make_weapon_row(ROF="3", Mad_Minute="56"),
        make_weapon_row(Features="hevy", ROF="3"),
        make_weapon_row(PEN="5", Override="because"),
        make_weapon_row(Feed="bx", Mad_Minute="1"),
        make_weapon_row(CAP="x", Mad_Minute="1"),
        make_weapon_row(UZI, RPM="fast"),
        make_weapon_row(CAL=".32 S&W", PEN="5", ROF="3"),
        make_weapon_row(Fires_as="rifel", CAL=".22LR", ROF="4"),
    ]
    assert list(map(len, collect_codes_by_row(rows))) == [1] * len(rows)


def test_mad_minute_uses_an_overridden_rof():
    weapon = derive_record(make_weapon_row(ROF="4", Override="ROF: match trigger"))
    assert (weapon["origins"]["rof"]["origin"], weapon["mad_minute"]["shots"]) == ("overridden", [80])


def test_a_missing_feed_is_suggested_but_never_guessed():
    book = make_book(make_weapon_row(Type="SHG", CAL="12ga", Feed=""))
    assert "tube" in book.findings[0].hint
    assert export_weapons(book)[0]["mad_minute"] is None


def test_bare_weights_and_prices_are_reported_once_and_the_settings_supply_their_units():
    rows = [make_weapon_row(Name=name, WT="2", Price="15") for name in "AB"]
    assert list_cells_and_codes(make_book(*rows)) == [("N2", "missing-unit"), ("P2", "no-currency")]
    write_text_file("madminute.toml", 'weight_unit = "lb"\ncurrency = "£"')
    assert export_weapons(madminute.load("weapons.csv"))[0]["profile"].endswith("0.91kg/2lb • C • £15")


def test_ids_are_unique_whatever_the_order_of_the_rows():
    names = ["AK-47", "AK 47", "Наган", "Modèle 1935"]
    forward, backward = generate_weapon_ids(names), generate_weapon_ids(names[::-1])
    assert forward == backward[::-1]
    assert (len(set(forward)), forward[3]) == (4, "modele-1935")


def test_burst_with_an_automatic_only_rof_gives_a_warning():
    [finding] = make_book(make_weapon_row(UZI, ROF="20", Burst="3")).findings
    assert (finding.cell, finding.code) == ("S2", "unused-burst")
    assert "ROF of 20" in finding.message and "fires only automatically" in finding.message
    assert make_book(make_weapon_row(UZI, ROF="2/20", Burst="3")).findings == []


def test_unused_inherited_burst_is_reported_at_the_variant():
    [finding] = make_book(make_weapon_row(UZI, Burst="3"), {"Name": "Fixed", "Based on": "Uzi", "ROF": "20"}).findings
    assert (finding.weapon, finding.code) == ("Fixed", "unused-burst") and "inherited from Uzi" in finding.hint
