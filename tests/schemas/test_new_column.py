"""One column declaration is enough for the column to reach every output."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from support.factories import ROOT, extract_page_texts, make_grid, make_weapon_row, write_spreadsheet

DECLARATION = """\
    finish: Annotated[str | None, Column("Finish", column_types.SINGLE_LINE, "The metal's surface.")]
"""
OLD_VALUE, VALUE = "Blued", "Parkerized"
# Only `madminute_schemas` is copied and edited. The rest of the source is imported unchanged.
SCRIPT = """
from pathlib import Path
from click.testing import CliRunner
import madminute
from madminute.cli import main

def run_cli(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert not result.stderr or result.exit_code == 0, result.output
    return result.stdout.encode()

book = madminute.load("new.csv")
assert book.findings == [], book.findings
files = dict(book.render("json", "cards", "book", "sheets", "html", "markdown", "docx", "merge", "xlsx"))
Path("old.json").write_bytes(madminute.load("old.csv").render("json")["weapons.json"])
files["dataframe"] = book.to_dataframe()["finish"][0].encode()
files["explain"] = run_cli("explain", "luger", "new.csv")
files["diff"] = run_cli("diff", "old.json", "new.csv")
run_cli("diff", "old.json", "new.csv", "--out", "errata.md")
for name, content in files.items():
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(content)
"""


@pytest.fixture(scope="module")
def output_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("new-column")
    shutil.copytree(ROOT / "schemas", directory / "source", ignore=shutil.ignore_patterns("__pycache__"))
    module_path = directory / "source" / "madminute_schemas" / "weapons.py"
    source = module_path.read_text(encoding="utf-8")
    module_path.write_text(source.replace("# fmt: on", DECLARATION + "# fmt: on"), encoding="utf-8")
    for name, value in (("old.csv", OLD_VALUE), ("new.csv", VALUE)):
        write_spreadsheet(directory / name, make_grid(make_weapon_row(Finish=value)))
    environment = os.environ | {"PYTHONPATH": str(directory / "source")}
    result = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=directory, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return directory


def extract_text(path):
    if path.suffix == ".pdf":
        return " ".join(extract_page_texts(path))
    if path.suffix == ".docx":
        with zipfile.ZipFile(path) as archive:
            return archive.read("word/document.xml").decode()
    if path.suffix == ".xlsx":
        return str([list(worksheet.values) for worksheet in openpyxl.load_workbook(path)])
    return path.read_text(encoding="utf-16" if path.read_bytes().startswith(b"\xff\xfe") else "utf-8")


@pytest.mark.parametrize(
    "pattern",
    [
        "dataframe", "cards.pdf", "book.pdf", "sheets.pdf", "tables.md", "tables.docx", "merge/weapons*",
        "weapons.xlsx", "explain", "diff", "errata.md",
    ],
)  # fmt: skip
def test_value_is_in_each_output(output_directory, pattern):
    paths = list(output_directory.glob(pattern))
    assert paths
    assert [path.name for path in paths if VALUE not in extract_text(path)] == []


def test_column_is_a_field_of_the_export_and_its_schema(output_directory):
    [weapon] = json.loads((output_directory / "weapons.json").read_bytes())["weapons"]
    assert (weapon["finish"], weapon["printed"]["finish"], weapon["extra"]) == (VALUE, VALUE, {})
    schema = json.loads((output_directory / "weapons.schema.json").read_bytes())
    assert schema["properties"]["weapons"]["items"]["properties"]["finish"]["title"] == "Finish"


def test_value_is_visible_in_the_catalogue(output_directory, page):
    page.goto((output_directory / "index.html").as_uri() + "#luger")
    page.get_by_text(VALUE).filter(visible=True).first.wait_for(timeout=10_000)
