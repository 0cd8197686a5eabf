"""Discovering the source files in a directory."""

import os
import sys
from pathlib import Path

import pytest

import madminute
from support.factories import KNIFE, LUGER, UZI, make_grid, make_weapon_row, run_cli, write_spreadsheet, write_text_file
from support.readers import PROFILE, list_skipped_sources, list_weapon_names


def test_directory_is_read_without_lock_files_output_or_generated_regions():
    write_spreadsheet("book/a.csv", make_grid(LUGER))
    write_spreadsheet("book/more/b.xlsx", make_grid(UZI))
    write_text_file("book/~$b.xlsx", "locked")
    write_text_file("book/notes.md", "Nothing here.")
    write_text_file("book/chapter.md", f"<!-- madminute: profiles -->\nLuger\n{PROFILE}\n<!-- /madminute -->\n")
    for _ in range(2):
        result = run_cli("build", "book", "--only", "markdown,xlsx", "--out", "book/printed")
        assert "Read 2 weapons" in result.stdout
    assert "Skipped: book/chapter.md; book/notes.md (to print it, list it under [book] chapters)." in result.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf_8_can_still_be_reported():
    write_spreadsheet(os.fsdecode(b"mod\xe8le.csv"), make_grid(make_weapon_row(REL="Z")))
    assert '"file": "mod\ufffdle.csv"' in run_cli("check", ".", "--format", "json").stdout


requires_symlinks = pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")


def test_a_name_that_starts_with_a_calibre_is_not_hidden():
    write_spreadsheet("raw/.22 pistols.csv", make_grid(LUGER))
    write_spreadsheet("raw/.45 calibre/a.csv", make_grid(UZI))
    assert list_weapon_names(madminute.load("raw")) == ["Luger", "Uzi"]


@pytest.mark.parametrize(
    ("path", "expected_skipped"),
    [
        (".old.csv", ".old.csv"),
        ("~draft.csv", "~draft.csv"),
        (".drafts/deep/a.csv", ".drafts"),
        ("more.xltx", "more.xltx"),
        ("more.csv.gz", "more.csv.gz"),
        (".more.xlsx.icloud", ".more.xlsx.icloud"),
        ("._a.csv", None),
        (".git/a.csv", None),
        ("art/a.png", None),
    ],
)
def test_unread_files_that_may_contain_weapons_are_listed_as_skipped(path, expected_skipped):
    write_spreadsheet("raw/a.csv", make_grid(LUGER))
    write_spreadsheet(f"raw/{path}", make_grid(UZI))
    book = madminute.load("raw")
    assert list_weapon_names(book) == ["Luger"]
    assert [entry.partition(" (")[0] for entry in list_skipped_sources(book)] == (
        [f"raw/{expected_skipped}"] if expected_skipped else []
    )


@requires_symlinks
def test_symlinks_are_followed_once_and_cyclic_or_dangling_ones_are_skipped():
    write_spreadsheet("raw/a.csv", make_grid(LUGER))
    write_spreadsheet("elsewhere/b.csv", make_grid(UZI))
    write_spreadsheet("outside.csv", make_grid(KNIFE))
    targets = {"linked": "../elsewhere", "twice": "../elsewhere", "up": "..", "gone": "nowhere", "self": "self"}
    for link, target in targets.items():
        Path("raw", link).symlink_to(target)
    book = madminute.load("raw")
    assert list_weapon_names(book) == ["Luger", "Uzi"]
    assert [entry.partition(" (")[0] for entry in list_skipped_sources(book)] == ["raw/gone", "raw/self", "raw/up"]
    Path("raw/gone.csv").symlink_to("nowhere.csv")
    assert "link" in madminute.load("raw").findings[0].message


def test_unreadable_directory_is_an_error():
    write_spreadsheet("raw/a.csv", make_grid(LUGER))
    Path("raw/locked").mkdir(mode=0)
    if os.access("raw/locked", os.R_OK):
        pytest.skip("this user can read anything")
    [finding] = madminute.load("raw").findings
    assert (finding.file, finding.code) == ("raw/locked", "unreadable-file")
