import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import madminute
from madminute.findings.registry import CODES
from madminute.renderers.registry import OUTPUTS
from support import generate_docs
from support.factories import ROOT, SAMPLE_DIRECTORY, make_book, make_weapon_row, run_cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_generated_pages_are_current():
    stale = [
        path.name for path, text in generate_docs.generate_pages().items() if path.read_text(encoding="utf-8") != text
    ]
    assert not stale, "Run `make docs`."


def test_readme_table_lists_every_page():
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Manual")[2]
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in table] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda path: path.name)
def test_link_targets_exist(page):
    outside_examples = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", outside_examples):
        path = page.parent / target if target else page
        assert path.is_file()
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.M) if anchor else []
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
        ]


def test_the_help_and_the_manual_name_every_output():
    manual, help_text = (ROOT / "docs/publishing.md").read_text(encoding="utf-8"), run_cli("build", "--help").stdout
    by_default, _, on_request = " ".join(help_text.split()).partition("By default:")[2].partition("On request:")
    for name, output in OUTPUTS.items():
        assert f"| `{name}` |" in manual
        assert re.search(rf" {name}[,.]", by_default if output.is_default else on_request)


def test_every_code_can_be_explained():
    for code, kind in CODES.items():
        assert kind.explanation.split() == run_cli("codes", code).stdout.split()[2:] != []
    assert "Did you mean duplicate?" in run_cli("codes", "duplicat").stderr


def test_the_api_example_runs(capsys):
    shutil.copytree(SAMPLE_DIRECTORY, "raw")
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL)[1], {})
    assert "Brown Bess" in capsys.readouterr().out
    assert sorted(path.name for path in Path("build").glob("[!.]*")) == [
        "sheets.pdf",
        "weapons.json",
        "weapons.schema.json",
    ]


def test_the_dataframe_holds_typed_values_and_a_book_with_errors_has_none():
    row = make_book(make_weapon_row(Era="1908")).to_dataframe().iloc[0]
    assert list(row[["pen", "rof.single", "wt.lb", "mad_minute.shots", "extra.Era"]]) == [4, 2, 2.25, [56], "1908"]
    with pytest.raises(madminute.DataError):
        make_book(make_weapon_row(REL="Z")).to_dataframe()


@pytest.mark.parametrize("arguments", [["--help"], ["--version"], ["build", "--help"]])
def test_help_imports_neither_pandas_nor_pandera(arguments):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "madminute", *arguments], capture_output=True, text=True, check=True
    )
    assert "click" in result.stderr
    assert not re.search("pandas|pandera", result.stderr)
