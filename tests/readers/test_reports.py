"""A report is never a source, even if its cells resemble a header row."""

import openpyxl
import pytest

import madminute
from support.factories import LUGER, make_book, make_weapon_row, run_cli, write_text_file


@pytest.mark.parametrize(
    ("name", "is_resaved"),
    [("a.xlsx", False), ("a.xlsx", True), ("a.csv", False), ("a.csv", True), ("a.txt", False)],
)
def test_a_report_is_skipped(name, is_resaved, tmp_path):
    make_book(make_weapon_row(Name="Weapon"), file_name="old/weapons.csv")
    make_book(make_weapon_row(Name="Weapon", Type="SMG"), LUGER, file_name="new/weapons.csv")
    path = tmp_path / "new" / name
    assert run_cli("diff", "old", "new", "--out", path).exit_code == 0
    if is_resaved and path.suffix == ".xlsx":
        openpyxl.load_workbook(path).save(path)
    elif is_resaved:
        write_text_file(path, path.read_text("utf-8").replace('"', "").rstrip() + ",,,,,\r\n")
    book = madminute.load("new")
    assert (book.findings, list(book.to_dataframe()["name"])) == ([], ["Weapon", "Luger"])
