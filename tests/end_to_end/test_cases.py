"""The rulebook's printed values, and small files with known expected results."""

import csv
import json
import shutil
from pathlib import Path

import pytest

import madminute
from madminute.rules.rulebook import CORE_TABLES_DIRECTORY
from madminute_schemas.notation import vocabularies
from support.factories import (
    CASES_DIRECTORY,
    SAMPLE_DIRECTORY,
    STORED_RELEASES,
    export_weapons,
    extract_page_texts,
    get_checked_book,
    get_record_json,
    list_cells_and_codes,
    make_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)
from support.word import read_word_tables

EXPECTED = list(csv.DictReader((CASES_DIRECTORY / "book/expected.csv").read_text(encoding="utf-8").splitlines()))
PROFILES = [row["Profile"] for row in EXPECTED if row["Profile"]]


def test_the_general_rules_give_every_printed_mad_minute_and_profile():
    weapons = export_weapons(madminute.load(CASES_DIRECTORY / "book/weapons.csv"))
    assert [(weapon["name"], weapon["printed"]["mad_minute"]) for weapon in weapons] == [
        (row["Name"], row["Mad Minute"]) for row in EXPECTED
    ]
    assert [weapon["profile"] for weapon in weapons[:5]] == PROFILES


def test_a_pasted_chapter_gives_its_profiles_and_says_why_it_has_no_mad_minutes():
    book = madminute.load(CASES_DIRECTORY / "book/chapter.txt")
    assert [(weapon["profile"], weapon["mad_minute"]) for weapon in export_weapons(book)] == [
        (profile, None) for profile in PROFILES
    ]
    assert list_cells_and_codes(book) == [(f"line {line}", "missing-feed") for line in (7, 11, 15, 19, 23)]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_an_irregular_workbook_gives_the_same_profiles(suffix):
    book = madminute.load(CASES_DIRECTORY / f"workbook/weapons.{suffix}")
    sections = ["HANDGUNS"] * 2 + ["LONG ARMS"] * 3
    assert [(weapon["profile"], weapon["section"]) for weapon in export_weapons(book)] == list(
        zip(PROFILES, sections, strict=True)
    )
    assert [(finding.sheet, finding.cell, finding.code) for finding in book.findings] == [
        ("Firearms ", "M10", "date-restored")
    ]
    assert [source.partition(f".{suffix} ")[2] for source in get_checked_book(book).read_result.skipped] == [
        "Read me",
        "Sheet3",
    ]


def test_damaged_cells_are_never_read_as_blanks_or_other_numbers():
    book = madminute.load(CASES_DIRECTORY / "workbook/damaged.xlsx")
    assert list_cells_and_codes(book) == [("H2", "broken-cell"), ("P3", "broken-cell"), ("J5", "ambiguous-calibre")]
    assert get_record_json(book, 2)["printed"]["cap"] == "20"
    assert get_record_json(book, 4)["printed"]["price"] == "£15"


def test_a_windows_file_with_semicolons_and_words_for_codes():
    pistol, knife = export_weapons(madminute.load(CASES_DIRECTORY / "semicolons.csv"))
    assert pistol["name"] == "Modèle 1935"
    assert pistol["profile"] == "HG • SL • A • +1 • 200m/yd • 4 • 2 • 9mmP • 8+1 • 2 • J • 0.9kg/2lb • C • £1,200"
    assert pistol["mad_minute"]["shots"] == [56]
    assert (knife["type"], knife["pen"], knife["dc"], knife["cap"]) == ("MEL", 1, 0.5, None)


def test_every_error_is_found_in_one_run_and_none_follows_from_another():
    result = run_cli("check", CASES_DIRECTORY / "errors.csv", "--format", "json")
    actual = [(finding["cell"], finding["severity"]) for finding in json.loads(result.stdout)["findings"]]
    cells = ["D2", "E3", "L4", "J6", "F7", "H8", "M8", "A9", "N10", "L11"]
    assert actual == [(cell, "warning" if cell == "N10" else "error") for cell in cells]
    assert result.exit_code == 1


def test_calibres_match_by_name_or_alias_alone():
    spellings = list(csv.reader((CASES_DIRECTORY / "calibre-spellings.csv").read_text(encoding="utf-8").splitlines()))[
        1:
    ]
    book = make_book(
        *(make_weapon_row(Name=f"Gun {index}", CAL=raw_value) for index, (raw_value, _) in enumerate(spellings))
    )
    errors = {
        finding.weapon: finding.code.removesuffix("-calibre")
        for finding in book.findings
        if finding.severity == "error"
    }
    actual = [
        errors.get(f"Gun {index}") or get_checked_book(book).rows.values["cal"][index]
        for index in range(len(spellings))
    ]
    assert actual == [expected for _, expected in spellings]


def test_the_sample_book_is_clean_and_uses_every_type_action_feed_and_loader():
    book = madminute.load(SAMPLE_DIRECTORY)
    assert book.findings == []
    for key, vocabulary in (
        ("type", vocabularies.TYPES),
        ("act", vocabularies.ACTIONS),
        ("feed", vocabularies.FEEDS),
        ("loader", vocabularies.LOADERS),
    ):
        assert {weapon[key] for weapon in export_weapons(book)} - {None} == set(vocabulary.labels)
    assert set(PROFILES) <= {weapon["profile"] for weapon in export_weapons(book)}


def test_the_core_tables_pass_the_checks_that_a_projects_must():
    book = madminute.load(write_spreadsheet("weapons.csv", make_grid(make_weapon_row())), CORE_TABLES_DIRECTORY)
    assert len(get_checked_book(book).read_result.tables) == 12
    assert (book.findings, get_checked_book(book).rules.house_rules) == ([], [])


@pytest.mark.parametrize("release", STORED_RELEASES)
def test_a_project_and_its_json_from_each_release_load_without_changes(release):
    result = run_cli("diff", CASES_DIRECTORY / release / "weapons.json", CASES_DIRECTORY / release)
    assert (result.exit_code, result.stdout) == (0, "No changes.\n")
    assert run_cli("build", CASES_DIRECTORY / release, "--out", "built").exit_code == 0


def test_the_synced_manuscripts_and_the_translation_from_0_3_0_are_still_read():
    shutil.copytree(CASES_DIRECTORY / "version-0.3.0", ".", dirs_exist_ok=True)
    write_text_file("core/more.csv", "Calibre,PEN,DC\n.303,6,4\n")
    assert run_cli("sync", "chapters/rifles.md", "manuscript.docx").exit_code == 0
    assert read_word_tables("manuscript.docx")[0][1] == ["Service rifle", "6", "4"]
    assert run_cli("build", "--only", "book", "--language", "fr").exit_code == 0
    text = " ".join(extract_page_texts(Path("build/fr/book.pdf")))
    assert "Fusil réglementaire" in text and "MINUTE DE FEU" in text and "coups par minute" in text
