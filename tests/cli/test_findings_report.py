"""How findings are printed."""

import json
import re
from pathlib import Path

import openpyxl
import pytest

from support.factories import make_grid, make_weapon_row, run_cli, write_spreadsheet, write_text_file

CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
HOSTILE_NAME = "::a\n::notice::b\x1b]0;c\x07\x9b\u202e ##[group]d"


def write_column_values(header, cells):
    write_spreadsheet(
        "raw/a.csv",
        make_grid(*(make_weapon_row(Name=f"Gun {number}", **{header: cell}) for number, cell in enumerate(cells))),
    )


def list_reported_cells(*arguments):
    return re.findall(r"(?m)^raw/a\.csv (\w+):", run_cli("check", *arguments).stdout)


@pytest.mark.parametrize("cells", [["3d6"] * 5, ["3d6", "", "2d6+1", "lots", "1d4"]])
def test_fully_invalid_column_is_collapsed_in_text_format_only(cells):
    write_column_values("DC", cells)
    non_blank_count = len(list(filter(None, cells)))
    assert list_reported_cells() == ["I2"]
    assert f"The whole column is affected: {non_blank_count - 1} more, down to I6." in run_cli("check").stdout
    assert len(list_reported_cells("--all")) == non_blank_count
    assert len(json.loads(run_cli("check", "--format", "json").stdout)["findings"]) == non_blank_count
    assert run_cli("check", "--format", "github").stdout.count("::error") == non_blank_count


def test_partly_invalid_column_is_collapsed_only_above_the_threshold():
    write_column_values("REL", ["Z", "Z", "Z", "A"])
    assert list_reported_cells() == ["D2", "D3", "D4"]
    write_column_values("REL", ["Z"] * 20 + ["A"])
    assert list_reported_cells() == ["D2", "D3"]
    assert "And 18 more of this kind" in run_cli("check").stdout


def test_collapsed_findings_about_a_whole_file_list_no_cells():
    assert run_cli("init", ".", "--csv").exit_code == 0
    output = run_cli("check", "--language", "fr").stdout
    assert re.search(r"And \d+ more of this kind\. ", output) and "None" not in output


def assert_escaped(text):
    assert not CONTROLS.search(text)
    for line in text.split("\n"):
        if not re.match("::(error|warning) file=", line):
            assert not line.lstrip().startswith("::") and "##[" not in line


@pytest.mark.parametrize("arguments", [["check"], ["check", "--format", "github"], ["build"]])
def test_file_names_worksheet_names_and_cells_are_escaped(arguments, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.log")
    write_text_file("madminute.toml", "")
    write_text_file(f"{HOSTILE_NAME}.txt", "No table here.")
    write_spreadsheet(f"{HOSTILE_NAME}.csv", make_grid(make_weapon_row(Name=HOSTILE_NAME, REL=HOSTILE_NAME)))
    workbook = openpyxl.load_workbook(write_spreadsheet("b.xlsx", make_grid(make_weapon_row(REL="Z"))))
    workbook.active.title = "a\nb\x9b"
    workbook.create_sheet("c\nd\x9b").append(["Notes"])
    workbook.save("b.xlsx")
    result = run_cli(*arguments)
    assert result.exit_code == 1 and "notice" in result.output
    assert_escaped(result.output)
    if "github" in arguments:
        assert not CONTROLS.search(Path("summary.log").read_text(encoding="utf-8"))


def test_written_and_missing_paths_are_escaped():
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row()))
    manuscript = write_text_file(f"{HOSTILE_NAME}.md", "<!-- madminute: table -->\n<!-- /madminute -->\n")
    for arguments in (
        ["check", HOSTILE_NAME],
        ["init", HOSTILE_NAME],
        ["build", "--only", "json", "--out", HOSTILE_NAME],
        ["sync", manuscript],
    ):
        output = run_cli(*arguments).output
        assert "notice" in output
        assert_escaped(output)


def test_github_annotations_and_summary(monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(write_text_file("summary.txt", "earlier\n")))
    write_spreadsheet(
        "raw/a,b.csv", make_grid(make_weapon_row(Notes="two\nlines"), make_weapon_row(Name="100% | x", REL="Z"))
    )
    write_spreadsheet("raw/c.xlsx", make_grid(make_weapon_row(Name="C", Feed="")))
    result = run_cli("check", "--format", "github")
    error, warning, _ = result.stdout.splitlines()
    assert (
        error.startswith("::error file=raw/a%2Cb.csv,line=4,title=D3 unknown-code::100%25 | x: REL is “Z”")
        and "%0A" in error
    )
    assert warning.startswith("::warning file=raw/c.xlsx,title=Sheet!Q2 missing-feed::")
    assert result.exit_code == 1
    assert (
        Path("summary.txt").read_text().startswith("earlier\n") and r"| 100% \| x |" in Path("summary.txt").read_text()
    )


def test_warnings_fail_only_when_strict_and_can_be_ignored():
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Feed="")))
    assert [
        run_cli("check").exit_code,
        run_cli("check", "--strict").exit_code,
        run_cli("check", "absent.csv").exit_code,
    ] == [
        0,
        1,
        2,
    ]
    write_text_file("madminute.toml", 'ignore = ["missing-feed"]')
    assert run_cli("check", "--strict").exit_code == 0


def test_ambiguous_matches_are_listed_one_per_line():
    write_column_values("ACC", ["+1", "+2"])
    assert run_cli("explain", "gun").stderr.splitlines()[1:] == ["  Gun 0", "  Gun 1"]


def test_explain_escapes_ci_runner_commands():
    write_spreadsheet("raw/##[group]a.csv", make_grid(make_weapon_row(Name="::notice::Luger")))
    first_line = run_cli("explain", "luger").stdout.splitlines()[0]
    assert first_line.startswith(r":\:notice::Luger (raw/##\[group]a.csv")
