"""Starting a project, and checking it in CI."""

import os
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import openpyxl
import pytest
import yaml

from support.factories import (
    ROOT,
    extract_page_texts,
    make_grid,
    make_weapon_row,
    run_cli,
    run_git,
    write_spreadsheet,
    write_text_file,
)


@pytest.mark.parametrize("options", [[], ["--csv"]])
def test_new_project_builds_and_is_never_overwritten(options):
    assert run_cli("init", "book", *options).exit_code == run_cli("build", "book", "--strict").exit_code == 0
    assert Path("book/build/cards.pdf").is_file()
    assert "as in {Luger P08: Mad Minute}" in " ".join(extract_page_texts("book/build/book.pdf"))
    write_text_file("book/madminute.toml", "mine")
    shutil.rmtree("book/raw")
    assert run_cli("init", "book", *options).exit_code == 2
    assert (Path("book/madminute.toml").read_text(), Path("book/raw").exists()) == ("mine", False)


def test_an_existing_first_chapter_is_kept():
    chapter = write_text_file("book/chapters/introduction.md", "# Mine\n")
    assert run_cli("init", "book").exit_code == 0
    assert chapter.read_text() == "# Mine\n"


def test_the_first_chapter_does_not_depend_on_the_example_weapons():
    write_spreadsheet("book/raw/a.csv", make_grid(make_weapon_row(Name="Mauser")))
    assert run_cli("init", "book").exit_code == run_cli("check", "book", "--strict").exit_code == 0


def test_unlisted_markdown_files_are_pointed_to_the_chapters_setting():
    run_cli("init", "book")
    for name in ("chapters/two.md", "raw/three.md", "four.md", "README.md"):
        write_text_file(f"book/{name}", "# Title\n\nText.\n")
    run_cli("diff", "book", "book", "--out", "book/errata.md")
    result = run_cli("check", "book", "--strict")
    hinted_names = re.findall(r"book/(\S+) \(to print it, list it under \[book\] chapters\)", result.stdout)
    assert (result.exit_code, sorted(hinted_names)) == (0, ["chapters/two.md", "four.md", "raw/three.md"])


def test_starter_workbook_has_text_format_and_data_validation():
    run_cli("init", "book")
    sheet = openpyxl.load_workbook("book/raw/weapons.xlsx")["Weapons"]
    formats = {
        index: dimension.number_format
        for dimension in sheet.column_dimensions.values()
        for index in range(dimension.min, dimension.max + 1)
    }
    assert formats == dict.fromkeys(range(1, 46), "@")
    rules = sheet.data_validations.dataValidation
    assert next(rule.formula1 for rule in rules if "D500" in rule.sqref) == '"D,B,A,G,X"'
    assert "Rate of Fire" in next(rule.prompt for rule in rules if "L1" in rule.sqref)


def test_the_workflow_installs_from_the_git_url_with_pinned_versions():
    run_cli("init", "book", "--git-url", "https://example.org/madminute.git@v1")
    job = yaml.safe_load(Path("book/.github/workflows/madminute.yml").read_text())["jobs"]["book"]
    assert job["env"]["MADMINUTE_URL"] == "git+https://example.org/madminute.git@v1"
    assert f"typst=={metadata.version('typst')}" in Path("book/.github/madminute-versions.txt").read_text()
    for url in ("madminute", "https://me:token@example.org/m.git", 'https://example.org/"; rm'):
        assert run_cli("init", "other", "--git-url", url).exit_code == 2


def test_pins_include_output_libraries_and_skip_missing_ones(monkeypatch):
    requirements = [*metadata.requires("madminute"), "no-longer-installed>=1"]
    monkeypatch.setattr(metadata, "requires", lambda _: requirements)
    assert run_cli("init", "book").exit_code == 0
    pinned = set(re.findall("(?m)^(.*)==", Path("book/.github/madminute-versions.txt").read_text()))
    assert pinned >= {"madminute", "typst", "jinja2", "markupsafe", "pillow", "xlsxwriter"}
    assert not pinned & {"click", "pytest", "no-longer-installed"}


def test_each_book_gets_a_workflow_at_the_repository_root():
    run_git("init", "-q")
    for directory in ("books/Old West: 1", "."):
        assert run_cli("init", directory).exit_code == 0
    assert sorted(os.listdir(".github/workflows")) == ["madminute-books-old-west-1.yml", "madminute.yml"]
    assert not Path("books/Old West: 1/.github").exists()
    workflow = yaml.safe_load(Path(".github/workflows/madminute-books-old-west-1.yml").read_text())
    checkout, python, install, check, build, upload = workflow["jobs"]["book"]["steps"]
    assert Path(install["run"].split()[3]).is_file()
    assert check["working-directory"] == build["working-directory"] == "books/Old West: 1"
    assert upload["with"]["path"] == "books/Old West: 1/build/"
    # Before version 6, some of these actions need Node 20, which GitHub has retired.
    assert all(int(step["uses"].partition("@v")[2]) >= 6 for step in (checkout, python, upload))


@pytest.mark.skipif(not os.environ.get("CI"), reason="pre-commit installs from the package index")
def test_pre_commit_hook_rejects_invalid_data():
    run_git("clone", "-q", str(ROOT), "tool")
    run_cli("init", "book", "--csv")
    hook = {
        "repo": str(Path("tool").resolve()),
        "rev": run_git("-C", "tool", "rev-parse", "HEAD").strip(),
        "hooks": [{"id": "madminute-check"}],
    }
    write_text_file("book/.pre-commit-config.yaml", yaml.safe_dump({"repos": [hook]}))
    run_git("-C", "book", "init", "-q")

    def run_pre_commit():
        run_git("-C", "book", "add", ".")
        environment = os.environ | {"PRE_COMMIT_HOME": str(Path("cache").resolve())}
        return subprocess.run(
            [sys.executable, "-m", "pre_commit", "run"], cwd="book", env=environment, capture_output=True, text=True
        )

    assert "Passed" in run_pre_commit().stdout
    run_git("-C", "book", "commit", "-qm", "Start")
    write_spreadsheet("book/raw/more.xlsx", make_grid(make_weapon_row(REL="Z")))
    result = run_pre_commit()
    assert (result.returncode, "unknown-code" in result.stdout) == (1, True)

    write_spreadsheet("book/raw/more.xlsx", make_grid(make_weapon_row(CAL="9mm Makarov")))
    assert "Passed" in run_pre_commit().stdout
    run_git("-C", "book", "commit", "-qm", "Add a pistol")
    Path("book/raw/calibres.csv").unlink()
    result = run_pre_commit()
    assert (result.returncode, "unknown-calibre" in result.stdout) == (1, True)
