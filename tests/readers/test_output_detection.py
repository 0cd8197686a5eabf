"""Sources in an output directory are read, and output files are not."""

from pathlib import Path

import openpyxl
import pytest

import madminute
from madminute.config.manifest import MANIFEST_FILE
from support.factories import LUGER, UZI, make_grid, run_cli, write_spreadsheet, write_text_file
from support.readers import list_skipped_sources, list_weapon_names


def run_build(*options):
    result = run_cli("build", ".", *options)
    assert result.exit_code == 0, result.output
    return result.stdout


def delete_manifest(directory):
    Path(directory, MANIFEST_FILE).unlink(missing_ok=True)


def add_row(path, row):
    workbook = openpyxl.load_workbook(path)
    workbook.active.append(row)
    workbook.save(path)


@pytest.mark.parametrize("out", [".", "build", "sheets"])
def test_repeated_builds_into_a_source_directory_read_the_same_book(out):
    write_spreadsheet("a.csv", make_grid(LUGER))
    write_spreadsheet("sheets/b.csv", make_grid(UZI))
    write_text_file("templates/list.csv.j2", "Name,Type\n{% for w in weapons %}{{ w.name }},{{ w.type }}\n{% endfor %}")
    for _ in range(2):
        summary = run_build("--only", "xlsx,markdown,json,list", "--out", out)
        assert "Read 2 weapons, 0 calibres, 0 sections: no problems" in summary
    delete_manifest(out)
    book = madminute.load(".")
    assert (list_weapon_names(book), book.findings) == (["Luger", "Uzi"], [])
    assert any("weapons.xlsx (built by madminute)" in entry for entry in list_skipped_sources(book))


@pytest.mark.parametrize("has_manifest", [True, False])
def test_edited_output_workbook_is_reported_and_not_read_twice(has_manifest):
    write_spreadsheet("a.csv", make_grid(LUGER))
    run_build("--only", "xlsx")
    add_row("build/weapons.xlsx", ["Club", "MEL", "B"])
    if not has_manifest:
        delete_manifest("build")
    book = madminute.load(".")
    [finding] = book.findings
    assert (list_weapon_names(book), finding.code, "“Club”" in finding.message) == (["Luger"], "edited-output", True)
    Path("a.csv").unlink()
    assert list_weapon_names(madminute.load(".")) == ["Luger", "Club"]


def test_source_with_an_output_name_is_read_in_the_output_directory():
    write_spreadsheet("a.csv", make_grid(LUGER))
    write_spreadsheet("build/weapons.xlsx", make_grid(UZI))
    book = madminute.load(".")
    assert (list_weapon_names(book), book.findings) == (["Luger", "Uzi"], [])
