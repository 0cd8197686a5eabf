"""Weapons that are fitted to other weapons."""

import io
import json
import zipfile
from pathlib import Path

import jsonschema
import pytest

import madminute
from madminute.findings.errors import DataError, RefusedAttackError
from support.catalogue_page import open_catalogue_page
from support.factories import (
    KNIFE,
    export_weapons,
    extract_page_texts,
    list_cells_and_codes,
    make_book,
    make_weapon_row,
    run_cli,
    write_text_file,
)

RIFLE = make_weapon_row(Name="Rifle", Type="RIF", CAL="7.62mm NATO", WT="4kg/9lb", Price="$1,000")
LAUNCHER = make_weapon_row(
    Name="Rifle launcher", Type="HVY", ACT="SS", ACC="-2", CAL="", CAP="1", PEN="5", DC="13", ROF="1", Feed="single",
    Fires_as="cannon", Features="integral", CON="", AV="", WT="1.5kg/3lb", Price="$800", Notes="It kicks.",
)  # fmt: skip
BAYONET = make_weapon_row(KNIFE, Name="Bayonet, sword", WT="0.5kg/1lb", Price="$50")
GRENADIER = make_weapon_row(RIFLE, Name="Grenadier", Fitted="rifle launcher; laser; Bayonet, sword")


@pytest.fixture
def book():
    return make_book(GRENADIER, LAUNCHER, BAYONET)


def test_an_integral_weapon_is_exported_only_on_its_host(book):
    files = book.render("json")
    export = json.loads(files["weapons.json"])
    jsonschema.validate(export, json.loads(files["weapons.schema.json"]))
    host, bayonet = export["weapons"]
    assert [[attack[key] for key in ("id", "name", "pen", "dc")] for attack in host["secondary_attacks"]] == [
        ["rifle-launcher", "Rifle launcher", 5, 13],
        ["bayonet-sword", "Bayonet, sword", 1, 1],
    ]
    assert (host["wt"]["kg"], [item["name"] for item in host["fitted"]]) == (4, ["Laser sight"])
    assert bayonet["secondary_attacks"] == []
    assert "Read 2 weapons" in run_cli("check", "weapons.csv").output
    assert book.findings == []


def test_the_figures_reach_every_output_and_pass_proof(book):
    files = book.render("cards", "book", "sheets", "markdown", "docx", "merge")
    texts = [" ".join(extract_page_texts(files[name])) for name in ("cards.pdf", "book.pdf", "sheets.pdf")]
    texts += [zipfile.ZipFile(io.BytesIO(files["tables.docx"])).read("word/document.xml").decode()]
    texts += [files[name].decode() for name in ("tables.md", "merge/weapons-affinity.csv")]
    assert ["ACC -2, PEN 5, DC 13" in text.replace("−", "-") for text in texts] == [True] * len(texts)
    assert ["It kicks." in text for text in texts[:-1]] == [True] * len(texts[:-1])
    Path("tables.md").write_bytes(files["tables.md"])
    assert book.proof("tables.md").findings == []


def test_attacks_that_do_not_fit_the_card_continue_on_another():
    barrels = [make_weapon_row(LAUNCHER, Name=f"Barrel {letter}", Notes=f"End of {letter}.") for letter in "ABCDE"]
    book = make_book(make_weapon_row(RIFLE, Fitted="; ".join(barrel["Name"] for barrel in barrels)), *barrels)
    text = " ".join(extract_page_texts(book.render("cards")["cards.pdf"]))
    assert [f"End of {letter}." in text for letter in "ABCDE"] == [True] * 5


@pytest.mark.parametrize("names", [(), ("Grenadier",)])
def test_the_workbook_keeps_the_fitted_weapons(book, names):
    Path("copy.xlsx").write_bytes(book.render("xlsx", names=names)["weapons.xlsx"])
    copy = madminute.load("copy.xlsx")
    assert copy.findings == []
    assert [weapon["particulars"] for weapon in export_weapons(copy)] == [
        weapon["particulars"] for weapon in export_weapons(book)
    ]


def test_diff_reports_a_change_to_an_integral_weapon(book):
    Path("old.json").write_bytes(book.render("json")["weapons.json"])
    make_book(GRENADIER, make_weapon_row(LAUNCHER, DC="14"), BAYONET)
    assert "Rifle launcher: DC" in run_cli("diff", "old.json", "weapons.csv").output


def test_attack_uses_the_fitted_weapon_without_the_sights_of_its_host(book):
    attack = book.attack("grenadier", 25, modifiers="launcher,walking")
    assert (attack.secondary_attack, attack.damage[:2]) == ("Rifle launcher", (5, 13))
    assert [term.value for term in attack.terms] == [-2, -3]
    assert book.attack("grenadier", 25, without="launcher") == book.attack("grenadier", 25)
    output = run_cli("attack", "grenadier", "weapons.csv", "--range", "25", "--with", "launcher").output
    assert output.startswith("Grenadier with Rifle launcher at 25m/yd: single shots")
    with pytest.raises(RefusedAttackError, match=r"melee weapon.*It has ACC \+1, PEN 1 and DC 1"):
        book.attack("grenadier", 1, modifiers="Bayonet, sword")
    with pytest.raises(RefusedAttackError, match="each is a separate attack"):
        book.attack("grenadier", 25, modifiers="launcher,bayonet")


def test_an_error_in_a_fitted_weapon_blocks_queries_about_its_host():
    with pytest.raises(DataError):
        make_book(GRENADIER, make_weapon_row(LAUNCHER, DC="2d6"), BAYONET).explain("grenadier")


def test_the_attack_panel_offers_each_secondary_attack(page, book):
    open_catalogue_page(page, book).get_by_role("link", name="Grenadier", exact=True).click()
    page.locator("[name=weapon]").select_option(label="Rifle launcher")
    page.locator("[name=metres]").fill("25")
    [shot] = book.attack("grenadier", 25, modifiers="launcher").shots
    assert page.locator("#attack .needed").all_text_contents() == [str(shot.needed)]
    assert page.locator("#attack .damage b").text_content() == "PEN 5, DC 13"
    page.locator("[name=weapon]").select_option(label="Bayonet, sword")
    assert "not for melee" in page.locator("#attack").text_content()
    assert page.locator("#attack tr", has_text="PEN").locator("td").text_content() == "1"


def test_inherited_totals_follow_fitted_weapons_in_any_row_order():
    book = make_book(
        {"Name": "Stripped", "Based on": "Armed", "Fitted": "Bayonet, sword"},
        {"Name": "Armed", "Based on": "Rifle", "Fitted": "Long bayonet; Rifle launcher"},
        {"Name": "Long bayonet", "Based on": "Bayonet, sword", "Price": "$70"},
        *(RIFLE, LAUNCHER, BAYONET),
    )
    totals = [(weapon["printed"]["wt"], weapon["printed"]["price"]) for weapon in export_weapons(book)[:2]]
    assert totals == [("4.5kg/10lb", "$1,050"), ("6kg/13lb", "$1,870")]


def test_a_barrel_may_be_based_on_its_host():
    book = make_book(
        make_weapon_row(RIFLE, Fitted="Barrel"),
        {"Name": "Barrel", "Based on": "Rifle", "Features": "integral", "ACC": "0"},
        {"Name": "Plain", "Based on": "Rifle", "Fitted": "-"},
        {"Name": "Pistol", "Based on": "Barrel", "Features": "-", "WT": "2kg", "Price": "$1"},
    )
    host, plain, pistol = export_weapons(book)
    assert [(attack["acc"], attack["wt"]) for attack in host["secondary_attacks"]] == [(0, None)]
    assert (plain["wt"], plain["secondary_attacks"], pistol["based_on"]) == (host["wt"], [], None)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([make_weapon_row(RIFLE, Fitted="rifle")], [("R2", "fitted-to-itself")]),
        ([make_weapon_row(RIFLE, Fitted="Rifle lancher"), LAUNCHER], [("R2", "unknown-accessory")]),
        ([RIFLE, LAUNCHER], [("A3", "unfitted-integral")]),
        ([LAUNCHER], [("A2", "only-integral")]),
        (
            [make_weapon_row(RIFLE, Fitted="Rifle launcher"), make_weapon_row(LAUNCHER, Description="Long.")],
            [("V3", "unprinted-integral-cell")],
        ),
        (
            [
                make_weapon_row(RIFLE, Price=""),
                {"Name": "Armed", "Based on": "Rifle", "Fitted": "Part"},
                {"Name": "Bare", "Based on": "Armed", "Fitted": "-"},
                {"Name": "Part", "Based on": "Bare"},
            ],
            [("P2", "missing-stat"), ("N5", "circular-total")],
        ),
    ],
)
def test_findings(rows, expected):
    assert list_cells_and_codes(make_book(*rows)) == expected


def test_an_accessory_takes_precedence_over_a_weapon_of_the_same_name():
    make_book(make_weapon_row(RIFLE, Fitted="Knife"), KNIFE, file_name="raw/weapons.csv")
    write_text_file("raw/accessories.csv", "Accessory,ACC\nKnife,-1\n")
    book = madminute.load("raw")
    assert list_cells_and_codes(book) == [("R2", "ambiguous-fitted")]
    assert export_weapons(book)[0]["secondary_attacks"] == []
