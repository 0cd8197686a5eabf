"""A load's stats, lethality and notes, in each output."""

import io
import json
import zipfile
from pathlib import Path

import pytest

import madminute
from support.direct_rules import compute_attack, derive_record, make_rules
from support.factories import (
    export_weapons,
    extract_page_texts,
    list_cells_and_codes,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

MAGNUM = make_weapon_row(Name="Magnum", ACT="DA", CAL=".357 Magnum", CAP="6", Feed="swing-out")
HEADER = "Ammunition,Calibre,PEN,DC,Lethal,Notes\n"
TEAR_GAS = "Tear gas,.38 Special,0,none,no,It stings the eyes.\n"


def load_book(ammunition_rows):
    write_spreadsheet("raw/weapons.csv", make_grid(MAGNUM))
    write_text_file("raw/ammunition.csv", HEADER + ammunition_rows)
    return madminute.load("raw")


BLANK_STAT_CASES = [
    (".38 Special,,", (3, 2)),
    (".38 Special,,1", (3, 1)),
    (".38 Special,-,n/a", (3, 2)),
    (".357 Magnum,,", (6, 3)),
    (".38 Special; .357 Magnum,,", (6, 3)),
    (".357 Magnum,-,–", (6, 3)),
    (".357 Magnum,0,0", (0, 0)),
    (".357 Magnum,None,NONE", (0, 0)),
    (".38 Special,,nil", (3, 0)),
]


@pytest.mark.parametrize(("cells", "expected"), BLANK_STAT_CASES)
def test_blank_stats_come_from_the_calibre_fired_and_none_is_zero(cells, expected):
    magnum, rules = make_weapon_row(MAGNUM, PEN="6", Override="PEN: long barrel"), make_rules(f"{HEADER}Wad,{cells},,")
    [load] = derive_record(magnum, rules)["ammunition"]
    assert (load["pen"], load["dc"]) == expected
    assert compute_attack(magnum, 10, load="wad", rules=rules).damage[:2] == expected


def test_blank_and_zero_stats_give_no_finding():
    assert (
        load_book("".join(f"Wad {index},{cells},,\n" for index, (cells, _) in enumerate(BLANK_STAT_CASES))).findings
        == []
    )


def test_compatible_calibre_without_stats_does_not_use_the_weapons():
    rules = make_rules(
        "Calibre,PEN,DC,Compatible\n11mm Long,5,4,11mm Short\n11mm Short,,,", HEADER + "Wad,11mm Short,,,,"
    )
    [load] = derive_record(make_weapon_row(MAGNUM, CAL="11mm Long"), rules)["ammunition"]
    assert (load["pen"], load["dc"]) == (None, None)


@pytest.mark.parametrize(
    ("cells", "expected"), [(",,maybe", ("E2", "unknown-code")), (",2d6,", ("D2", "unreadable-value"))]
)
def test_an_invalid_cell_is_one_finding(cells, expected):
    assert list_cells_and_codes(load_book(f"Wad,.38 Special,{cells},\n")) == [expected]


def test_a_harmless_load_is_listed_with_its_lethality_and_notes_in_every_output():
    files = load_book(TEAR_GAS).render("cards", "book", "sheets", "markdown", "docx", "merge", "html")
    remark = "Non-lethal. It stings the eyes."
    assert f"Tear gas (.38Spl) 0 0 Tear gas (.38Spl): {remark}" in " ".join(extract_page_texts(files["cards.pdf"]))
    assert remark in " ".join(extract_page_texts(files["book.pdf"]))
    assert "Tear gas 0 0 no .38Spl It stings the eyes." in " ".join(extract_page_texts(files["sheets.pdf"]))
    word_xml = zipfile.ZipFile(io.BytesIO(files["tables.docx"])).read("word/document.xml")
    for content in (files["tables.md"], word_xml):
        assert f"Tear gas (.38Spl) (no damage. {remark})" in content.decode()
    assert f"Tear gas (.38Spl) (no damage. {remark})" in files["merge/weapons-affinity.csv"].decode()
    assert remark in run_cli("explain", "magnum", "raw").stdout
    arguments = ["attack", "magnum", "raw", "--range", "5", "--load", "tear"]
    assert f"PEN 0, DC 0.\n  {remark}" in run_cli(*arguments).stdout
    assert json.loads(run_cli(*arguments, "--format", "json").stdout)["load_remark"] == remark


def test_a_harmless_load_survives_the_workbook_round_trip():
    book = load_book(TEAR_GAS)
    Path("copy.xlsx").write_bytes(book.render("xlsx")["weapons.xlsx"])
    [load] = export_weapons(madminute.load("copy.xlsx"))[0]["ammunition"]
    assert (load["pen"], load["dc"], load["lethal"]) == (0, 0, False)


def test_a_note_too_long_for_the_card_continues_on_another():
    book = load_book(f"Wad,.38 Special,,,,{'It is slow. ' * 90}Last words.\n")
    text = " ".join(extract_page_texts(book.render("cards")["cards.pdf"]))
    assert "Wad (.38Spl): PEN 3, DC 2" in text and "Last words." in text
