"""Inherited cells that depend on others: Reload Actions, WT, Price and the base's name."""

from pathlib import Path

import madminute
from support.factories import (
    export_weapons,
    list_cells_and_codes,
    make_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

RIFLE = make_weapon_row(Name="Rifle", Type="RIF", ACT="BA", CAL=".303", CAP="10", WT="3.6kg", Price="$1,200")
CLIP_RIFLE = make_weapon_row(RIFLE, Feed="clip", Clip="5", Reload_Actions="12: thumb rounds in")
ACCESSORIES = "Accessory,WT,Price\nLauncher,1.2kg,$800\nSling,0.2kg,$10.50\nBayonet,0.5kg,15s\nAnvil,90kg,$5000\n"


def make_variant(base="Rifle", **cells):
    return make_weapon_row({"Name": "Variant", "Based on": base}, **cells)


def load_book(*weapons):
    write_spreadsheet("raw/weapons.csv", make_grid(*weapons))
    write_text_file("raw/accessories.csv", ACCESSORIES)
    return madminute.load("raw")


def get_totals(book):
    printed = export_weapons(book)[-1]["printed"]
    return printed["wt"], printed["price"]


def test_reload_actions_are_not_inherited_once_the_loading_changes():
    cases = [
        (CLIP_RIFLE, {"Feed": "box", "Clip": "-"}),
        (CLIP_RIFLE, {"CAP": "20"}),
        (CLIP_RIFLE, {"Clip": "10"}),
        (make_weapon_row(CLIP_RIFLE, Feed="belt", Clip=""), {"Crew": "2"}),
        (make_weapon_row(CLIP_RIFLE, Feed="swing-out", Clip=""), {"Loader": "speed-loader"}),
    ]
    rows = []
    for index, (base, changes) in enumerate(cases):
        rows += [
            base | {"Name": f"Base {index}"},
            make_variant(f"Base {index}", Name=f"Variant {index}", **changes),
            base | changes | {"Name": f"Explicit {index}", "Reload Actions": ""},
        ]
    weapons = export_weapons(make_book(*rows))
    assert len(weapons) == len(rows)
    for variant, expected in zip(weapons[1::3], weapons[2::3], strict=True):
        assert (variant["reload_actions"], variant["reload"]) == (None, expected["reload"])
        assert variant["mad_minute"] == expected["mad_minute"]


def test_reload_actions_are_inherited_while_the_loading_is_unchanged():
    assert export_weapons(make_book(CLIP_RIFLE, make_variant(REL="G", CAP="10")))[1]["printed"]["mad_minute"] == "20"


def test_a_variant_left_without_any_reload_time_gets_a_warning():
    [finding] = make_book(make_weapon_row(CLIP_RIFLE, Feed="", Clip=""), make_variant(CAP="20")).findings
    assert (finding.weapon, finding.code) == ("Variant", "missing-feed")


def test_inherited_weight_and_price_follow_fitted():
    cases = [
        ({}, {"Fitted": "Launcher"}, ("4.8kg/10.75lb", "$2,000")),
        ({}, {"Fitted": "Launcher; launcher; Laser sight"}, ("4.8kg/10.75lb", "$2,000")),
        ({}, {"Fitted": "Launcher", "WT": "5kg"}, ("5kg/11lb", "$2,000")),
        ({}, {"Fitted": "Launcher", "Price": "-"}, ("4.8kg/10.75lb", "–")),
        ({"Fitted": "Launcher"}, {}, ("3.6kg/8lb", "$1,200")),
        ({"Fitted": "Launcher"}, {"Fitted": "-"}, ("2.4kg/5.25lb", "$400")),
        ({"Fitted": "Launcher"}, {"Fitted": "Sling"}, ("2.6kg/5.5lb", "$410.50")),
        ({"Price": "£3 10s"}, {"Fitted": "Bayonet"}, ("4.1kg/9lb", "£4 5s")),
    ]
    rows = []
    for index, (base_cells, variant_cells, _) in enumerate(cases):
        base = RIFLE | base_cells | {"Name": f"Base {index}"}
        rows += [base, make_variant(base["Name"], Name=f"Variant {index}", **variant_cells)]
    variants = [weapon["printed"] for weapon in export_weapons(load_book(*rows))[1::2]]
    assert [(variant["wt"], variant["price"]) for variant in variants] == [expected for _, _, expected in cases]


def test_totals_follow_a_chain_and_survive_the_workbook_round_trip():
    middle = make_variant(Name="Grenadier", Fitted="Launcher")
    book = load_book(RIFLE, middle, make_variant("Grenadier", Fitted="Sling; Launcher"))
    Path("copy.xlsx").write_bytes(book.render("xlsx")["weapons.xlsx"])
    assert get_totals(book) == get_totals(madminute.load("copy.xlsx")) == ("5kg/11.19lb", "$2,010.50")
    assert "WT is the base's, adjusted" in run_cli("explain", "Grenadier", "raw").stdout


def test_a_price_in_another_currency_is_omitted_with_a_warning():
    book = load_book(RIFLE, make_variant(Fitted="Bayonet; Launcher"))
    assert (list_cells_and_codes(book), get_totals(book)[1]) == ([("S3", "fitted-currency")], "$2,000")
    assert "“Bayonet”: its 15s" in book.findings[0].message


def test_removing_more_than_the_base_has_is_an_error():
    book = load_book(make_weapon_row(RIFLE, Fitted="Anvil"), make_variant(Fitted="-"))
    assert list_cells_and_codes(book) == [("R3", "negative-total")] * 2


def test_an_implausible_total_is_quoted_as_the_total():
    [finding] = load_book(make_weapon_row(Name="Rifle", WT="3kg"), make_variant(Fitted="Anvil")).findings
    assert finding.message.startswith("WT is “93kg/205lb”")


def test_based_on_follows_a_former_name_with_a_warning():
    book = make_book(make_weapon_row(RIFLE, Formerly="Musket"), make_variant("musket"))
    assert [(finding.code, finding.hint) for finding in book.findings] == [("renamed-base", "Change it to “Rifle”.")]
    assert export_weapons(book)[1]["based_on"] == "rifle"


def test_based_on_does_not_follow_an_ambiguous_former_name():
    book = make_book(
        make_weapon_row(RIFLE, Formerly="Musket"), make_weapon_row(Formerly="Musket"), make_variant("Musket")
    )
    assert "unknown-base" in [finding.code for finding in book.findings]
