"""Sources whose nearest settings file is not above the first requested path."""

import pytest

import madminute
from madminute.download.pull import pull_sources
from madminute.findings.errors import MadminuteError
from support.factories import UZI, export_weapons, make_grid, make_weapon_row, write_spreadsheet, write_text_file
from support.library_books import load_library_book, write_project


def write_raw_project(directory):
    write_spreadsheet(f"{directory}/raw/weapons.csv", make_grid(make_weapon_row(GM="cursed")))
    write_text_file(f"{directory}/raw/madminute.toml", 'private_columns = ["GM"]')


def test_directory_uses_the_settings_in_its_raw_directory():
    write_raw_project(".")
    assert export_weapons(madminute.load("."))[0]["extra"] == {}


def test_library_uses_the_settings_in_its_raw_directory():
    write_raw_project("core")
    assert export_weapons(load_library_book({"Name": "Luger"}))[0]["extra"] == {}


@pytest.mark.parametrize("paths", [["books"], ["uzi.csv", "books/a"]])
@pytest.mark.parametrize(
    ("settings", "expected_message"),
    [
        ('private_columns = ["GM"]', "withholds the column .GM."),
        ('skip = ["weapons"]', "skips .weapons."),
        ('sources = ["public"]', "does not list it under sources"),
    ],
)
def test_content_that_another_project_withholds_is_rejected(paths, settings, expected_message):
    write_project("books/a", make_weapon_row(GM="cursed"), settings=settings)
    write_spreadsheet("uzi.csv", make_grid(UZI))
    with pytest.raises(MadminuteError, match=expected_message):
        madminute.load(*paths)


def test_another_project_is_read_if_the_first_withholds_the_same_columns():
    write_project("a", UZI, settings='private_columns = ["GM"]')
    write_project("b", make_weapon_row(GM="cursed"), settings='private_columns = ["GM"]')
    assert [weapon["extra"] for weapon in export_weapons(madminute.load("a", "b"))] == [{}, {}]


def test_pull_rejects_a_target_in_a_library_before_it_downloads(tmp_path, monkeypatch):
    monkeypatch.setattr("madminute.download.pull.download_file", lambda *_: pytest.fail("A download started."))
    write_project("core", UZI)
    write_project(".", libraries=["core"], settings='[pull]\n"core/raw/weapons.csv" = "https://example.org/a.csv"')
    with pytest.raises(MadminuteError, match="is part of the library core"):
        pull_sources(tmp_path, timeout_seconds=1, overwrite=True)
