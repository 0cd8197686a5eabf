"""A command imports only the parsers that its input needs."""

import subprocess
import sys

import pytest

from support.factories import make_grid, make_weapon_row, write_spreadsheet

UNUSED_BY_PLAIN_BOOKS = {
    "markdown_it",
    "rapidfuzz",
    "madminute.chapters.printed_stats",
    "madminute.chapters.sentence_figures",
    "madminute.diffing",
}


@pytest.mark.parametrize("command", [["check"], ["build", "--only", "json"]])
@pytest.mark.parametrize(
    ("path", "used_module", "unused_module"),
    [("raw/a.csv", "bs4", "python_calamine"), ("raw/a.xlsx", "python_calamine", "bs4")],
)
def test_plain_book_imports_no_unused_parser(command, path, used_module, unused_module):
    write_spreadsheet(path, make_grid(make_weapon_row()))
    arguments = [sys.executable, "-X", "importtime", "-m", "madminute", *command]
    report = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    modules = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert used_module in modules
    assert modules & {unused_module, *UNUSED_BY_PLAIN_BOOKS} == set()
