"""The commands, on a book that has libraries."""

import json
import re
import shlex
from pathlib import Path

import pytest

import madminute
from madminute.config.project import open_project
from madminute.watch.input_tracker import InputTracker
from support.factories import LUGER, ROOT, UZI, run_cli, run_git, write_text_file
from support.library_books import load_library_book, write_project


def read_exported_weapons(directory):
    return json.loads(Path(directory, "weapons.json").read_text(encoding="utf-8"))["weapons"]


def test_manual_recipe_builds_two_books_and_a_translated_edition():
    manual = (ROOT / "docs/libraries.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"^`([\w/.]+)`\n\n```\w+\n(.*?)```", manual, re.DOTALL | re.MULTILINE):
        write_text_file(name, text)
    for command in re.search(r"```sh\n(.*?)```", manual, re.DOTALL)[1].splitlines():
        result = run_cli(*shlex.split(command)[1:])
        assert result.exit_code == 0, result.output
        assert "warning" not in result.output or "--language" in command
    western, cyberpunk, french = map(read_exported_weapons, ["western/build", "cyberpunk/build", "western/build/fr"])
    assert [(weapon["name"], weapon["printed"]["price"]) for weapon in western] == [
        ("Coach gun", "$300"),
        ("Army revolver", "$17"),
    ]
    assert [weapon["name"] for weapon in cyberpunk] == ["AK-47", "Street sweeper"]
    assert (french[0]["name"], french[0]["notes"]) == ("Fusil de diligence", "Rangé sous le siège.")
    assert not Path("core/build").exists()


@pytest.mark.parametrize(
    ("core_libraries", "book_libraries", "expected_message"),
    [
        ([], ["../absent"], "book/madminute.toml lists ../absent under libraries, but there is no file or directory"),
        (["../book"], ["../core"], "book/madminute.toml -> core/madminute.toml -> book/madminute.toml"),
        ([], ["."], "a loop of libraries"),
        ([], ["raw"], "it is one of that project's sources"),
    ],
)
def test_invalid_library_list_is_an_error(core_libraries, book_libraries, expected_message):
    write_project("core", LUGER, libraries=core_libraries)
    with pytest.raises(madminute.MadminuteError, match=re.escape(expected_message)):
        load_library_book(UZI, libraries=book_libraries)


def test_library_without_tables_is_an_error():
    Path("empty").mkdir()
    [finding] = load_library_book(UZI, libraries=["../empty"]).findings
    assert (finding.file, finding.code) == ("empty", "no-table")


@pytest.mark.parametrize(
    "arguments", [["build", "book", "--only", "json", "--out", "core/raw"], ["balance", "book", "--out", "core/a.txt"]]
)
def test_output_path_in_a_library_is_rejected(arguments):
    write_project("core", LUGER)
    load_library_book({"Name": "Luger"})
    paths = set(Path("core").rglob("*"))
    result = run_cli(*arguments)
    assert result.exit_code != 0
    assert "part of the library core" in result.output
    assert set(Path("core").rglob("*")) == paths


def test_build_check_and_watch_detect_a_library_change():
    write_project("core", LUGER)
    load_library_book({"Name": "Luger"}).build("json", "markdown")
    tracker = InputTracker(Path("book").resolve())
    for name, text in [("madminute.toml", 'currency = "$"'), ("rules/new.csv", "Calibre,PEN\n9mmP,3\n")]:
        tracker.record_settings_state()
        tracker.record_source_states(open_project(["book"]))
        assert not tracker.has_source_changes()
        write_text_file(f"core/{name}", text)
        assert tracker.has_source_changes()
    with pytest.raises(madminute.DataError) as error:
        madminute.load("book").build("json", check=True)
    assert {Path(finding.file).name for finding in error.value.findings} == {"weapons.json", "tables.md"}


def test_diff_reads_the_library_at_the_revision(monkeypatch):
    write_project("core", LUGER, UZI)
    write_project("book", {"Name": "Luger"}, libraries=["../core"])
    for arguments in (["init"], ["add", "."], ["commit", "-m", "First"]):
        run_git(*arguments)
    write_project("core", LUGER | {"Price": "$77"}, UZI | {"Price": "$88"})
    monkeypatch.chdir("book")
    output = run_cli("diff", "HEAD", ".").output
    assert "$1,200" in output and "$77" in output
    assert "Uzi" not in output

    write_project(".", libraries=[Path("../core").resolve().as_posix()])
    run_git("commit", "-am", "Second")
    assert "is not part of the revision" in run_cli("diff", "HEAD", ".").output
