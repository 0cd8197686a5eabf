"""`--out` on `compare` and `balance` replaces only an unedited report."""

from pathlib import Path

import openpyxl
import pytest

from support.factories import LUGER, UZI, make_book, make_grid, run_cli, write_spreadsheet, write_text_file

COMMANDS = [["balance", "raw"], ["compare", "luger", "uzi", "--from", "raw"]]


@pytest.fixture(autouse=True)
def _create_book():
    make_book(LUGER, UZI, file_name="raw/weapons.csv")


def append_note(path):
    if path.suffix == ".xlsx":
        workbook = openpyxl.load_workbook(path)
        workbook.active.append(["My note"])
        workbook.save(path)
    else:
        write_text_file(path, path.read_text("utf-8") + "My note\n")


@pytest.mark.parametrize("name", ["report.xlsx", "report.json", "report.txt"])
@pytest.mark.parametrize("command", COMMANDS, ids=["balance", "compare"])
def test_an_edited_report_is_replaced_only_with_overwrite(command, name):
    path = Path("raw", name)
    assert [run_cli(*command, "--out", path).exit_code for _ in range(2)] == [0, 0]
    original = path.read_bytes()
    append_note(path)
    edited = path.read_bytes()
    result = run_cli(*command, "--out", path)
    assert (result.exit_code, "would-be-lost" in result.stdout, path.read_bytes()) == (1, True, edited)
    assert (run_cli(*command, "--out", path, "--overwrite").exit_code, path.read_bytes()) == (0, original)


def test_overwrite_never_replaces_a_weapon_table_even_outside_the_book():
    path = write_spreadsheet("library/guns.xlsx", make_grid(LUGER))
    original = path.read_bytes()
    assert (run_cli("balance", "raw", "--out", path, "--overwrite").exit_code, path.read_bytes()) == (2, original)
