"""Factories for small test books, and functions that read their outputs."""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import msgspec
import openpyxl
import pypdfium2
import pytest
from click.testing import CliRunner

import madminute
from madminute.cli import main

ROOT = Path(__file__).parents[2]
CASES_DIRECTORY, SAMPLE_DIRECTORY = ROOT / "tests" / "cases", ROOT / "raw"
# The directories under `CASES_DIRECTORY` that hold a project and its JSON, as a release wrote them.
STORED_RELEASES = ("format-1", "version-0.2.0", "version-0.3.0")
CLI_PATH = os.environ.get("MADMINUTE") or str(Path(sys.executable).with_name("madminute"))
SPECIAL_CHARACTERS = '#x $y *z* "q" <b> {{ 1 }} \\ _u_ [l](m) | @a // `c` & ~ %'

LUGER = {
    "Name": "Luger", "Type": "HG", "ACT": "SL", "REL": "A", "ACC": "+1", "RM": "", "RNG": "200m/yd", "PEN": "",
    "DC": "", "CAL": "9mmP", "CAP": "8", "ROF": "", "CON": "J", "WT": "1kg/2.25lb", "AV": "C", "Price": "$1,200",
    "Feed": "box",
}  # fmt: skip
UZI = LUGER | {"Name": "Uzi", "Type": "SMG", "ACT": "AU", "RM": "-1/2", "CAP": "20/25/32", "RPM": "600"}
KNIFE = LUGER | {"Name": "Knife", "Type": "MEL", "ACT": "C", "PEN": "1", "DC": "1"}
KNIFE |= dict.fromkeys(["RNG", "CAL", "CAP", "Feed"], "")
BOW = KNIFE | {"Name": "Bow", "Type": "BOW", "ACT": "", "RNG": "200m/yd"}


def make_weapon_row(base=LUGER, /, **cells):
    """Return `base` updated with `cells`. The keyword `Fires_as` sets the header `Fires as`."""
    return base | {header.replace("_", " "): value for header, value in cells.items()}


def make_grid(*weapons):
    headers = list(dict.fromkeys(header for weapon in weapons for header in weapon))
    return [headers, *([weapon.get(header, "") for header in headers] for weapon in weapons)]


def write_spreadsheet(name, rows, **options):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".xlsx":
        workbook = openpyxl.Workbook()
        for row in rows:
            workbook.active.append([None if cell == "" else cell for cell in row])
        workbook.save(path)
    else:
        with path.open("w", newline="", encoding=options.pop("encoding", "utf-8")) as file:
            csv.writer(file, **options).writerows(rows)
    return path


def write_text_file(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode())
    return Path(name)


def make_book(*weapons, file_name="weapons.csv"):
    return madminute.load(write_spreadsheet(file_name, make_grid(*weapons)))


def export_weapons(book):
    assert book.ok, book.findings
    return json.loads(book.render("json")["weapons.json"])["weapons"]


def derive_weapon_json(weapon):
    """Return the exported record of `weapon`, which must have no errors."""
    return export_weapons(make_book(weapon))[0]


def get_checked_book(book):
    """Return the internal `CheckedBook` of the public `book`."""
    return book._checked_book


def get_record_json(book, row_index):
    """Return the record at `row_index`. Other rows of `book` may have errors."""
    return msgspec.to_builtins(get_checked_book(book).build_record(row_index, "both"))


def list_cells_and_codes(book):
    return [(finding.cell, finding.code) for finding in book.findings]


def collect_finding_codes(*weapons):
    return [finding.code for finding in make_book(*weapons).findings]


def run_cli(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, prog_name="madminute")


def extract_page_texts(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def require_program(program):
    if not (path := shutil.which(program)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path


@cache
def _create_libreoffice_profile_directory():
    """Return one directory per process, because LibreOffice is slow to initialize a profile."""
    return tempfile.TemporaryDirectory()


def convert_with_libreoffice(path, target_format, *options):
    """Convert `path` to `target_format`, and return the new file's path."""
    output_directory = Path.cwd() / f"as-{target_format.partition(':')[0]}"
    profile = f"-env:UserInstallation={Path(_create_libreoffice_profile_directory().name).as_uri()}"
    command = [
        require_program("soffice"),
        profile,
        "--headless",
        *options,
        "--convert-to",
        target_format,
        "--outdir",
        output_directory,
        path,
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=180)
    return output_directory / f"{Path(path).stem}.{target_format.partition(':')[0]}"


def run_git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True, text=True).stdout
