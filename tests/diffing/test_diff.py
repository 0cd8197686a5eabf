import contextlib
import json
import shutil
from pathlib import Path

import pytest

from support.factories import (
    KNIFE,
    UZI,
    extract_page_texts,
    make_grid,
    make_weapon_row,
    run_cli,
    run_git,
    write_spreadsheet,
    write_text_file,
)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    directory = tmp_path_factory.mktemp("repository")
    with contextlib.chdir(directory):
        create_repository()
    return directory


@pytest.fixture(autouse=True)
def _copy_repository(repository, tmp_path):
    shutil.copytree(repository, tmp_path, dirs_exist_ok=True)


def create_repository():
    write_spreadsheet("book/raw/a.csv", make_grid(make_weapon_row(), UZI, KNIFE))
    write_text_file("book/madminute.toml", "")
    run_cli("build", "book", "--only", "json", "--out", "old")
    run_git("init", "-q")
    run_git("add", ".")
    run_git("commit", "-qm", "First printing")


def get_changes(old, new="book"):
    difference = json.loads(run_cli("diff", old, new, "--format", "json").stdout)
    return {
        weapon["name"]: {change["field"]: (change["old"], change["new"]) for change in weapon["changes"]}
        for weapon in difference["changed"]
    }


@pytest.mark.parametrize("old", ["old/weapons.json", "HEAD", "HEAD:book", "HEAD:old/weapons.json"])
def test_one_edit_to_a_calibre_names_every_weapon_that_it_moves(old):
    write_text_file("book/raw/calibres.csv", "Calibre,PEN,Handgun ROF\n9mmP,5,1\n")
    changes = get_changes(old)
    assert set(changes) == {"Luger", "Uzi"}
    assert [changes["Luger"][field] for field in ("PEN", "ROF", "Mad Minute")] == [("4", "5"), ("2", "1"), ("56", "32")]


def test_a_house_rule_names_the_weapons_that_it_moves_outside_their_profiles():
    write_text_file("book/rules/own.csv", "Modifier,Value\nhead,-8\n")
    assert get_changes("old/weapons.json") == {"Knife": {"Called blows: Head": ("-6", "-8")}}


def test_reordering_respelling_and_printing_other_units_are_no_change():
    write_spreadsheet(
        "book/raw/a.csv", make_grid(KNIFE, make_weapon_row(UZI, CAL="9x19mm"), make_weapon_row(Type="handgun"))
    )
    write_text_file("book/madminute.toml", 'units = "metric"')
    assert run_cli("diff", "old/weapons.json", "book").stdout == "No changes.\n"


def test_typing_the_derived_value_changes_only_its_origin():
    write_spreadsheet("book/raw/a.csv", make_grid(make_weapon_row(PEN="4"), UZI, KNIFE))
    assert get_changes("old") == {"Luger": {"Origin of PEN": ("from the rule tables", "typed")}}
    assert "Nothing that is printed has changed." in run_cli("diff", "old", "book", "--format", "markdown").stdout


def test_the_errata_sheet():
    write_spreadsheet(
        "book/raw/a.csv", make_grid(make_weapon_row(Price="$5"), UZI, make_weapon_row(Name="New | *gun*"))
    )
    text = run_cli("diff", "HEAD", "book", "--format", "markdown").stdout
    assert "### Luger" in text and "| Price | $1,200 | **$5** |" in text
    assert text.index("New weapons") < text.index(r"New \| \*gun\*") < text.index("Withdrawn") < text.index("- Knife")


def test_two_revisions_of_the_current_project(monkeypatch):
    write_spreadsheet("book/raw/a.csv", make_grid(make_weapon_row(Price="$5"), UZI, KNIFE))
    run_git("commit", "-qam", "Cheaper")
    monkeypatch.chdir("book")
    assert get_changes("HEAD~1", "HEAD") == {"Luger": {"Price": ("$1,200", "$5")}}


def test_only_changed_cards_are_printed():
    assert "No card has changed" in run_cli("build", "book", "--changed-since", "HEAD").stdout
    write_spreadsheet(
        "book/raw/a.csv",
        make_grid(
            make_weapon_row(Section="Moved"), make_weapon_row(UZI, RPM="900"), KNIFE, make_weapon_row(Name="Mauser")
        ),
    )
    full_deck = write_text_file("book/build/cards.pdf", "full deck")
    run_cli("build", "book", "--changed-since", "HEAD", "--overwrite")
    assert full_deck.read_text() == "full deck"
    front = extract_page_texts(Path("book/build/reprint/cards.pdf"))[0]
    assert [name in front for name in ("Luger", "Uzi", "Knife", "Mauser")] == [False, True, False, True]


def test_a_version_that_cannot_be_opened_gets_a_message():
    write_text_file("cut.json", Path("old/weapons.json").read_text()[:500])
    write_text_file("new.json", '{"format": 2}')
    for name, expected_text in (
        ("nowhere", "git revision"),
        ("cut.json", "not a whole"),
        ("new.json", "newer"),
        ("--output=x", "git revision"),
    ):
        result = run_cli("diff", "--", name, "book")
        assert (result.exit_code, expected_text in result.stderr) == (2, True)
    write_spreadsheet("book/raw/a.csv", make_grid(make_weapon_row(REL="Z")))
    run_git("commit", "-qam", "Broken")
    assert "HEAD:raw/a.csv D2" in run_cli("diff", "HEAD:book", "old/weapons.json").stdout


def write_edited_export(edit_weapon):
    export = json.loads(Path("old/weapons.json").read_text(encoding="utf-8"))
    for weapon in export["weapons"]:
        edit_weapon(weapon)
    return write_text_file("edited.json", json.dumps(export))


def create_column_remover(key):
    def edit_weapon(weapon):
        del weapon[key], weapon["printed"][key]
        weapon["words"].pop(key, None)

    return edit_weapon


@pytest.mark.parametrize("key", ["loader", "burst", "features", "image"])
def test_an_export_from_before_a_column_existed_reads_as_blank_there(key):
    assert run_cli("diff", write_edited_export(create_column_remover(key)), "book").stdout == "No changes.\n"


def test_a_value_in_a_column_that_the_export_lacks_is_a_change():
    assert get_changes(write_edited_export(create_column_remover("rpm"))) == {"Uzi": {"RPM": ("–", "600")}}


def test_an_export_without_the_decisions_on_what_to_show_is_no_change():
    def edit_weapon(weapon):
        del weapon["automatic"]
        for field in ("overridden", "timeline", "alternatives", "capacity", "remarks"):
            (weapon["mad_minute"] or {}).pop(field, None)

    older = write_edited_export(edit_weapon)
    assert run_cli("diff", older, "book").stdout == "No changes.\n"
    assert "No card has changed" in run_cli("build", "book", "--changed-since", older).stdout


def test_a_field_from_a_later_release_is_ignored():
    later = write_edited_export(lambda weapon: weapon.update(finish="blued"))
    assert run_cli("diff", later, "book").stdout == "No changes.\n"


@pytest.mark.parametrize(
    "invalid_fields",
    [{"name": None}, {"printed": []}, {"wt": {"kg": 1}}, {"mad_minute": 56}, {"reload": [{}]}, {"origins": {"pen": 4}}],
    ids=lambda invalid_fields: next(iter(invalid_fields)),
)
def test_an_invalid_value_anywhere_in_an_export_gets_a_message(invalid_fields):
    result = run_cli("diff", write_edited_export(lambda weapon: weapon.update(invalid_fields)), "book")
    assert (result.exit_code, "edited.json is not a whole weapons.json" in result.stderr) == (2, True)


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff\xfe{", b'{"format": 1, "x": ' + b"[" * 100_000], ids=range(4))
def test_a_file_that_is_no_export_gets_a_message(content):
    Path("other.json").write_bytes(content)
    result = run_cli("diff", "other.json", "book")
    assert (result.exit_code, "not a whole weapons.json" in result.stderr) == (2, True)


def test_a_card_whose_timeline_alone_has_changed_is_printed_again():
    write_spreadsheet(
        "book/raw/a.csv", make_grid(make_weapon_row(Type="MZL", ACT="SA", CAP="6", Feed="", Fires_as="handgun"))
    )
    run_cli("build", "book", "--only", "json", "--out", "old")
    write_text_file("book/rules/own.csv", "Rule,Value\nRound seconds,4\n")
    assert get_changes("old") == {
        "Luger": {"Ways to spend the Mad Minute: Best possible": ("8 (rushed)", "7 (rushed)")}
    }
    assert "Wrote to" in run_cli("build", "book", "--changed-since", "old").stdout


@pytest.mark.parametrize("attribute", ["export-ignore", "export-subst"])
def test_a_revision_is_read_regardless_of_export_attributes(attribute):
    write_spreadsheet("book/raw/b.csv", make_grid(make_weapon_row(Name="Mauser", Notes="$Format:%H$")))
    write_text_file(".gitattributes", f"b.csv {attribute}\n")
    run_git("add", ".")
    run_git("commit", "-qm", "Add attributes")
    run_git("add", write_text_file("staged.txt", ""))
    assert run_cli("diff", "HEAD", "book").stdout == "No changes.\n"
    assert run_git("status", "--porcelain") == "A  staged.txt\n"


@pytest.mark.parametrize(
    "cells", [{"name": "Round seconds", "value": 0}, {"name": "belt"}, {"name": "belt", "value": "x"}]
)
def test_an_invalid_house_rule_value_in_an_export_gets_a_message(cells):
    export = json.loads(Path("old/weapons.json").read_text(encoding="utf-8"))
    export["house_rule_values"] = [{"table": "numbers", "cells": cells}]
    result = run_cli("diff", write_text_file("edited.json", json.dumps(export)), "book")
    assert (result.exit_code, "not a whole weapons.json" in result.stderr) == (2, True)
