import contextlib
import json
import shutil
from pathlib import Path

import pypdfium2
import pytest

import madminute
from madminute.diffing.changed_cards import select_changed_cards
from madminute.diffing.versions import create_version, load_version
from madminute.models.selection import WeaponSelector
from madminute.output.renderer import Renderer
from madminute.pipeline import check_paths
from support.factories import (
    CASES_DIRECTORY,
    KNIFE,
    SPECIAL_CHARACTERS,
    UZI,
    export_weapons,
    extract_page_texts,
    list_cells_and_codes,
    make_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

SWORD = make_weapon_row(KNIFE, Name="Sword")
LOADS = "Ammunition,Calibre,PEN,DC\nAP,9mmP,{},1\n"
ACCESSORIES = "Accessory,ACC,WT\nBipod,{},1kg\n"


@pytest.fixture(scope="module")
def first_printing(tmp_path_factory):
    directory = tmp_path_factory.mktemp("first-printing")
    with contextlib.chdir(directory):
        write_text_file("book/madminute.toml", "")
        write_weapons(make_weapon_row(), UZI, KNIFE, SWORD)
        export_old_version()
    return directory


@pytest.fixture(autouse=True)
def _copy_first_printing(first_printing, tmp_path):
    shutil.copytree(first_printing, tmp_path, dirs_exist_ok=True)


def write_weapons(*weapons):
    write_spreadsheet("book/raw/a.csv", make_grid(*weapons))


def export_old_version():
    assert run_cli("build", "book", "--only", "json", "--out", "old").exit_code == 0


def get_difference():
    return madminute.diff("old/weapons.json", "book").difference


def render_errata():
    return run_cli("diff", "old", "book", "--format", "markdown").stdout


def list_reprinted_ids(old_version="old/weapons.json", path="book", names=(), **settings):
    book = check_paths(path)
    catalogue = WeaponSelector(book.build_catalogue(**settings)).select((), (), names)
    with Renderer(book.project, catalogue.settings) as renderer:
        return sorted(
            select_changed_cards(catalogue, load_version(str(old_version)), create_version(book), renderer).copies
        )


def test_formerly_joins_a_renamed_weapon_so_that_its_real_changes_show():
    write_weapons(make_weapon_row(Name="Pistole 08", Price="$5"), UZI, KNIFE, SWORD)
    assert "Was Luger renamed Pistole 08? If so, put “Luger” in its Formerly" in run_cli("diff", "old", "book").stdout
    write_weapons(make_weapon_row(Name="Pistole 08", Price="$5", Formerly="P08; luger"), UZI, KNIFE, SWORD)
    difference = get_difference()
    assert (difference.added, difference.removed, difference.likely_renames) == ([], [], [])
    assert [(entry.field, entry.old) for entry in difference.changed[0].changes] == [
        ("Name", "Luger"),
        ("Price", "$1,200"),
    ]
    assert madminute.diff("book", "old").difference.added == []
    assert list_reprinted_ids() == ["pistole-08"]


def test_a_different_weapon_is_not_suggested_as_a_rename():
    write_weapons(
        make_weapon_row(Name="Colt", ACT="SA", CAL=".45LC", CAP="6", Feed="gate", Price="$5"), UZI, KNIFE, SWORD
    )
    assert get_difference().likely_renames == []


def test_former_names_give_the_ids_of_old_links_and_are_caught_in_a_manuscript():
    book = make_book(make_weapon_row(Formerly="Luger P08; Люгер; Uzi!"), UZI)
    old_weapons = export_weapons(
        make_book(
            make_weapon_row(Name="Luger P08"),
            make_weapon_row(Name="Люгер"),
            make_weapon_row(Name="Uzi!"),
            UZI,
            file_name="past.csv",
        )
    )
    assert export_weapons(book)[0]["former_ids"] == [weapon["id"] for weapon in old_weapons[:3]]
    [stale] = book.proof(write_text_file("a.md", "| Name | PEN |\n|--|--|\n| Luger P08 | 4 |")).stale
    assert (stale.column, stale.right) == ("Name", "Luger")


def test_a_former_name_that_does_not_lead_to_one_weapon_is_reported_and_not_followed():
    write_weapons(
        make_weapon_row(Name="A", Formerly="Luger"),
        make_weapon_row(Name="B", Formerly="Luger"),
        UZI,
        make_weapon_row(Name="C", Formerly="uzi; c"),
    )
    assert list_cells_and_codes(madminute.load("book")) == [("R3", "former-name-clash"), ("R5", "former-name-clash")]
    assert [weapon.name for weapon in get_difference().added] == ["A", "B", "C"]


def test_one_edit_to_rpm_is_one_row_under_the_corrected_profile():
    write_weapons(make_weapon_row(), make_weapon_row(UZI, RPM="900"), KNIFE, SWORD)
    text = render_errata()
    [row] = [line for line in text.splitlines() if line.startswith("| ") and "Entry" not in line]
    assert (
        row.startswith("| RPM | 600 | **900** | ROF is now 2/30, not 2/20. Mad Minute is now ") and "Each shot" in row
    )
    assert text.index("• 20/25/32 • **2/30** • J •") < text.index(row)
    assert "Best possible" not in text and text.count("2/30") == 2
    assert len(get_difference().changed[0].changes) > 3


def test_what_no_reader_sees_is_left_out_unless_the_settings_print_it():
    write_weapons(make_weapon_row(Section="Moved", Era="1908"), make_weapon_row(UZI, Copies="2"), KNIFE, SWORD)
    assert (len(get_difference().changed), "Nothing that is printed has changed." in render_errata()) == (2, True)
    write_text_file("book/madminute.toml", '[cards]\ndetails = ["era"]')
    assert "| Era | – | **1908** |" in render_errata()


def test_a_cause_that_many_weapons_share_is_given_once():
    write_text_file("book/rules/own.csv", "Modifier,Value\nhead,-8\n")
    write_text_file("book/raw/calibres.csv", "Calibre,PEN\n9mmP,5\n")
    text = render_errata()
    assert "Called blows: Head is now -8, not -6. This applies to: Knife; Sword." in text and "### Knife" not in text
    assert text.count("PEN is now 5, not 4.") == 1


def test_an_override_that_is_lifted_is_not_attributed_to_the_calibre():
    write_weapons(make_weapon_row(PEN="5", Override="PEN: long barrel"))
    export_old_version()
    write_weapons(make_weapon_row())
    assert "| PEN | 5 | **4** |" in render_errata() and "calibres" not in render_errata()


def test_loads_and_accessories_are_compared_and_listed_once():
    write_text_file("book/raw/loads.csv", LOADS.format(6))
    write_text_file("book/raw/accessories.csv", ACCESSORIES.format("+1"))
    write_weapons(make_weapon_row(), make_weapon_row(UZI, Fitted="Bipod"), KNIFE, SWORD)
    assert [
        [entry.name for entry in table.added] for table in (get_difference().ammunition, get_difference().accessories)
    ] == [
        ["AP"],
        ["Bipod"],
    ]
    export_old_version()
    write_text_file("book/raw/loads.csv", LOADS.format(7))
    write_text_file("book/raw/accessories.csv", ACCESSORIES.format("+2"))
    text = render_errata()
    assert "- AP: PEN is now 7, not 6." in text and "- Bipod: ACC is now +2, not +1." in text and "Uzi" not in text
    assert "~ Ammunition: AP\n    PEN: 6 -> 7\n" in run_cli("diff", "old", "book").stdout
    assert list_reprinted_ids() == ["luger", "uzi"]


def test_the_pdf_is_on_the_books_page_and_users_text_stays_text():
    write_text_file("book/madminute.toml", 'title = "Frontier"\ntheme = "dossier"\n[book]\nsize = "6x9"')
    write_weapons(
        make_weapon_row(Price="$5", Notes=SPECIAL_CHARACTERS), UZI, KNIFE, make_weapon_row(Name=SPECIAL_CHARACTERS)
    )
    assert run_cli("diff", "old", "book", "--out", "errata.pdf").stdout == "Wrote errata.pdf.\n"
    assert pypdfium2.PdfDocument("errata.pdf")[0].get_size() == (432, 648)
    text = " ".join(extract_page_texts("errata.pdf"))
    assert "Price $1,200 $5" in text and "Frontier" in text and "Sword" in text and text.count(SPECIAL_CHARACTERS) == 2
    assert Path("errata.pdf").read_bytes() == madminute.diff("old", madminute.load("book")).errata_pdf()


def test_a_character_that_no_font_has_stops_the_pdf():
    write_weapons(make_weapon_row(Name="拳銃"))
    result = run_cli("diff", "old", "book", "--out", "errata.pdf")
    assert (result.exit_code, "No font has" in result.stderr, Path("errata.pdf").exists()) == (1, True, False)


def test_out_writes_each_format_and_never_replaces_the_book_or_a_version():
    write_weapons(make_weapon_row(Price="$5"), UZI, KNIFE, SWORD, make_weapon_row(Name="Mauser"))
    for _ in range(2):
        assert run_cli("diff", "old", "book", "--out", "book/raw/errata.md").exit_code == 0
    assert madminute.load("book").findings == []
    run_cli("diff", "old", "book", "--out", "changes.json")
    assert json.loads(Path("changes.json").read_text("utf-8"))["added"][0]["name"] == "Mauser"
    chapter = write_text_file(
        "book/raw/chapter.txt", "Dirk\nMEL • C • A • 0 • – • 1 • 1 • – • – • – • J • 1kg • C • $5\n"
    )
    for path in (Path("old/weapons.json"), Path("book/raw/a.csv"), chapter):
        before = path.read_bytes()
        assert (run_cli("diff", "old", "book", "--out", path).exit_code, path.read_bytes()) == (2, before)
    assert run_cli("diff", "old", "book", "--format", "pdf").exit_code == 2


def test_only_what_a_face_shows_decides_a_reprint():
    unprinted_edits = make_weapon_row(Section="Moved", Era="1908", Description="Prose.")
    write_weapons(
        make_weapon_row(Name="First"),
        unprinted_edits,
        make_weapon_row(UZI, RPM="601"),
        make_weapon_row(KNIFE, Notes="New."),
        SWORD,
    )
    assert list_reprinted_ids() == list_reprinted_ids(units="metric") == ["first", "knife"]
    write_text_file("book/templates/card_back.typ.j2", '{{ card.title(weapon.extra.get("Era") or "") }}')
    assert list_reprinted_ids() == ["first", "knife", "luger"]


def test_an_export_from_the_first_release_shows_only_real_changes():
    shutil.copytree(CASES_DIRECTORY / "format-1", "stored")
    [export] = Path("stored").rglob("weapons.json")
    assert madminute.diff(export, "stored").difference.is_empty
    assert list_reprinted_ids(export, "stored") == []


def test_an_export_without_house_rule_values_errs_towards_reprinting():
    write_text_file("book/madminute.toml", "[cards]\nkey_card = true")
    write_text_file("book/rules/own.csv", "Modifier,Value\nhail,-2\n")
    export_old_version()
    export = json.loads(Path("old/weapons.json").read_text("utf-8"))
    assert export.pop("house_rule_values") == [{"table": "modifiers", "cells": {"name": "hail", "value": -2}}]
    del export["calibres"]
    write_text_file("old/weapons.json", json.dumps(export))
    assert (get_difference().is_empty, list_reprinted_ids()) == (True, ["deck--key"])
    write_text_file("book/rules/own.csv", "Rule,Value\nbelt,5\n")
    assert list_reprinted_ids() == ["deck--key", "knife", "luger", "sword", "uzi"]


@pytest.mark.parametrize(
    ("old_cells", "new_cells", "expected"),
    [
        ({"Type": "LMG"}, {"Type": "HMG"}, "| Type | Light machine gun | **Heavy machine gun** |"),
        ({"Reload Actions": "4: old way"}, {"Reload Actions": "4: new way"}, "| Old way (4) | **New way (4)** |"),
        ({"CON": "J"}, {"CON": "P"}, "| CON | Jacket | **Pocket** |"),
        ({"Blast radius": "5m"}, {"Blast radius": "8m"}, "| Blast radius | 5m/yd | **8m/yd** |"),
    ],
)
def test_a_change_outside_the_profile_is_one_row(old_cells, new_cells, expected):
    write_weapons(UZI | old_cells)
    export_old_version()
    write_weapons(UZI | new_cells)
    [row] = [line for line in render_errata().splitlines() if line.startswith("| ") and "Entry" not in line]
    assert row.endswith(expected)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Modifier,Value\nfog,{}\n", "- To hit (fog): now +3, not +1."),
        ("Modifier,Value,Meaning\nknee,{},Knee\n", "- To hit (Knee): now +3, not +1."),
    ],
)
def test_a_change_to_an_added_rule_is_reported_against_an_export(table, expected):
    write_text_file("book/rules/own.csv", table.format(1))
    export_old_version()
    write_text_file("book/rules/own.csv", table.format(3))
    assert expected in render_errata()


def test_an_override_is_named_when_its_derived_value_changes():
    write_weapons(make_weapon_row(PEN="5", Override="PEN: long barrel"))
    export_old_version()
    write_text_file("book/raw/calibres.csv", "Calibre,PEN\n9mmP,6\n")
    [change] = get_difference().changed[0].changes
    assert (change.field, "4" in change.old, "6" in change.new) == ("Override of PEN", True, True)


def test_a_link_without_text_prints_the_name_of_its_target():
    write_weapons(make_weapon_row(Description="See the [](#uzi) and [](#repair-fees)."), UZI, KNIFE, SWORD)
    write_text_file("book/one.md", "# Repair fees\n\nText.")
    write_text_file("book/madminute.toml", '[book]\nchapters = ["one.md"]')
    assert "See the Uzi and Repair fees." in render_errata()


def test_the_old_value_of_a_withheld_column_is_not_shown():
    write_weapons(make_weapon_row(GM_only="SECRET", Description="Fine."))
    export_old_version()
    # Release 0.2.0 exported the comments in a Description.
    write_text_file(
        "old/weapons.json", Path("old/weapons.json").read_text("utf-8").replace("Fine.", "Fine. %%SECRET%%")
    )
    write_text_file("book/madminute.toml", 'private_columns = ["GM only"]')
    run_cli("build", "book", "--only", "json", "--out", "new")
    for new_version in ("book", "new"):
        report = run_cli("diff", "old", new_version).stdout
        assert report.splitlines() == [
            "Summary by cause",
            "  Changes to GM only (1 weapon, 1 change)",
            "    Luger: GM only (not shown) -> –",
            "",
            "Every change",
            "~ Luger",
            "    GM only: (not shown) -> –",
            "0 added, 0 removed, 1 changed.",
        ]


@pytest.fixture(params=["old/weapons.json", "first"])
def old_version(request):
    """A first printing with a key card and house rules, as an export and as spreadsheets."""
    write_text_file("book/madminute.toml", "[cards]\nkey_card = true\ntitle_card = true")
    write_text_file("book/rules/own.csv", "Modifier,Value\nsmoke,-7\n")
    write_weapons(make_weapon_row(Copies="2"), make_weapon_row(UZI, Copies="3"))
    export_old_version()
    shutil.copytree("book", "first")
    return request.param


def extract_reprint_text(old_version):
    [pdf] = madminute.load("book", out="reprint").build("cards", changed_since=old_version, cards_fronts_only=True)
    return " ".join(extract_page_texts(pdf))


@pytest.mark.parametrize(
    ("house_rules", "expected"),
    [
        ("Modifier,Value\nsmoke,-7\n", []),
        ("Modifier,Value\nsmoke,-8\n", ["deck--key"]),
        ("Modifier,Value\n", ["deck--key"]),
        ("Modifier,Value\nsmoke,-7\nglare,-9\n", []),
        ("Modifier,Value,Group\nsmoke,-7,\nknee,-5,body location\n", ["deck--key"]),
        ("Modifier,Value\nsmoke,-7\n\nRule,Value\ndie sides,8\n", ["deck--key"]),
    ],
)
def test_the_key_card_is_reprinted_if_a_house_rule_shows_on_it(old_version, house_rules, expected):
    write_text_file("book/rules/own.csv", house_rules)
    assert list_reprinted_ids(old_version) == expected


def test_a_key_card_can_be_reprinted_alone_but_is_not_in_a_subset(old_version):
    write_text_file("book/rules/own.csv", "Modifier,Value\nsmoke,-8\n")
    assert list_reprinted_ids(old_version, names="uzi") == []
    for output in ("cards", "tts"):
        assert (
            run_cli("build", "book", "--only", output, "--changed-since", old_version, "--out", "reprint").exit_code
            == 0
        )
    text = " ".join(extract_page_texts("reprint/cards.pdf"))
    assert "Making an attack" in text and "Luger" not in text


def test_an_unchanged_key_card_is_left_out_even_if_every_weapon_has_changed(old_version):
    write_weapons(make_weapon_row(Price="$5"), make_weapon_row(UZI, Price="$5"))
    assert list_reprinted_ids(old_version) == ["luger", "uzi"]


def test_more_copies_of_the_same_card_give_just_the_extra_ones(old_version):
    write_weapons(make_weapon_row(Copies="5"), make_weapon_row(UZI, Copies="1"))
    text = extract_reprint_text(old_version)
    assert (text.count("Luger"), text.count("Uzi")) == (3, 0)
    write_weapons(make_weapon_row(Copies="5", Price="$5"), make_weapon_row(UZI, Copies="3"))
    assert extract_reprint_text(old_version).count("Luger") == 5


def test_a_rule_that_only_the_rules_reference_prints_is_listed():
    write_text_file("book/rules/own.csv", "Shot size,PEN\nrocksalt,1\n")
    export_old_version()
    write_text_file("book/rules/own.csv", "Shot size,PEN\nrocksalt,3\n")
    assert "PEN of “rocksalt” shot: now 3, not 1." in render_errata()


@pytest.mark.parametrize(
    ("table", "expected_cause"), [(LOADS, "The ammunition table"), (ACCESSORIES, "The accessory table")]
)
def test_an_edit_to_the_equipment_of_a_fitted_weapon_is_listed_once(table, expected_cause):
    barrel = make_weapon_row(Name="Barrel", Features="integral", Fitted="Bipod" if table is ACCESSORIES else "")
    write_weapons(make_weapon_row(KNIFE, Fitted="Barrel"), barrel)
    write_text_file("book/raw/equipment.csv", table.format(1))
    export_old_version()
    write_text_file("book/raw/equipment.csv", table.format(3))
    text = render_errata()
    assert text.count("is now") == 1 and "Barrel" not in text
    assert [summary.cause for summary in get_difference().summary] == [expected_cause]


def test_a_calibre_that_only_a_fitted_weapon_uses_is_listed():
    write_weapons(make_weapon_row(KNIFE, Fitted="Barrel"), make_weapon_row(Name="Barrel", Features="integral"))
    export_old_version()
    write_text_file("book/raw/calibres.csv", "Calibre,PEN\n9mmP,5\n")
    assert "PEN is now 5, not 4." in render_errata()
