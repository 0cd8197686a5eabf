"""A build is all or nothing, and repeats byte for byte."""

import contextlib
import os
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from benchmarks.books import write_book
from support.factories import (
    CLI_PATH,
    SAMPLE_DIRECTORY,
    UZI,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

DEFAULT_FILES = {
    "weapons.json",
    "weapons.schema.json",
    "sheets.pdf",
    "cards.pdf",
    "rules.pdf",
    "index.html",
    "tables.md",
}
DEFAULT_FILES |= {"book.pdf"}


def read_tree(directory="build"):
    return {
        path.relative_to(directory).as_posix(): path.is_dir() or path.read_bytes()
        for path in Path(directory).rglob("*")
    }


@pytest.fixture(scope="module")
def built_project(tmp_path_factory):
    directory = tmp_path_factory.mktemp("built")
    with contextlib.chdir(directory):
        write_spreadsheet("raw/a.csv", make_grid(make_weapon_row()))
        write_text_file("build/mine.txt", "mine")
        assert run_cli("build").exit_code == 0
        assert set(read_tree()) == DEFAULT_FILES | {"mine.txt", ".madminute.json"}
    return directory


@pytest.fixture
def previous_tree(built_project, tmp_path):
    shutil.copytree(built_project, tmp_path, dirs_exist_ok=True)
    return read_tree()


def test_errors_leave_the_last_output_intact(previous_tree):
    for weapon in (make_weapon_row(REL="Z"), make_weapon_row(Name="南")):
        write_spreadsheet("raw/a.csv", make_grid(weapon))
        assert (run_cli("build").exit_code, read_tree()) == (1, previous_tree)
    assert (run_cli("build", "--out", "new/folder").exit_code, Path("new").exists()) == (1, False)


def test_a_full_disk_leaves_the_last_output_intact(previous_tree):
    write_book(Path("raw/a.csv"), 40, 1)
    limit = (50_000, 50_000)
    result = subprocess.run(
        [CLI_PATH, "build", "--only", "markdown,json"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit),
    )
    assert (result.returncode, read_tree()) == (2, previous_tree)
    assert "Could not write build/" in result.stderr


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_the_last_output_intact(previous_tree, signal_number):
    write_book(Path("raw/a.csv"), 60, 1)
    reset_sigint = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        [CLI_PATH, "build", "--only", "json,png"], stderr=subprocess.PIPE, preexec_fn=reset_sigint
    ) as build:
        while build.poll() is None and not list(Path("build").glob("**/new-*.png")):
            time.sleep(0.02)
        build.send_signal(signal_number)
        assert build.stderr.read() == b"Stopped.\n"
    assert (build.returncode, read_tree()) == (2, previous_tree)


def test_only_images_of_cards_that_are_gone_are_removed():
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(), UZI))
    run_cli("build", "--only", "png")
    write_text_file("build/png/box-front.png", "mine")
    run_cli("build", "--only", "png", "--name", "uzi")
    assert len(read_tree("build/png")) == 5
    write_spreadsheet("raw/a.csv", make_grid(UZI))
    run_cli("build", "--only", "png")
    assert set(read_tree("build/png")) == {"box-front.png", "uzi-front.png", "uzi-back.png"}


def test_the_projects_workbook_is_safe_from_a_build_of_another_file():
    write_text_file("madminute.toml", "")
    original = write_spreadsheet("raw/weapons.xlsx", make_grid(make_weapon_row())).read_bytes()
    result = run_cli("build", write_spreadsheet("extra.csv", make_grid(UZI)), "--only", "xlsx", "--out", "raw")
    assert (result.exit_code, Path("raw/weapons.xlsx").read_bytes()) == (2, original)


@pytest.mark.parametrize("source", ["weapons.xlsx", "."])
def test_a_source_is_never_overwritten(source):
    original = write_spreadsheet("weapons.xlsx", make_grid(make_weapon_row())).read_bytes()
    result = run_cli("build", source, "--only", "xlsx", "--out", ".")
    assert (result.exit_code, Path("weapons.xlsx").read_bytes()) == (2, original)


def test_check_writes_nothing_and_fails_only_when_the_output_is_stale(previous_tree):
    assert run_cli("build", "--check").exit_code == 0
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Price="$5")))
    result = run_cli("build", "--check")
    assert (result.exit_code, read_tree()) == (1, previous_tree)
    assert "cards.pdf is out of date" in result.stdout and "rules.pdf is" not in result.stdout


def test_every_output_repeats_across_time_zones_locales_hash_seeds_and_directorys(no_cache):
    output_names = "json,sheets,cards,rules,html,markdown,docx,xlsx,png,tts,calibration"
    environments = [
        {"TZ": "UTC", "LC_ALL": "C", "PYTHONHASHSEED": "1"},
        {"TZ": "Asia/Tokyo", "LC_ALL": "C.UTF-8", "PYTHONHASHSEED": "2"},
    ]
    for index, environment in enumerate(environments):
        Path(str(index)).mkdir()
        command = [CLI_PATH, "build", SAMPLE_DIRECTORY, "--only", output_names, "--type", "SHG,MEL"]
        result = subprocess.run(command, env=os.environ | environment, cwd=str(index), check=True, capture_output=True)
        assert result.stderr == b""
    assert len(read_tree("0")) > 25
    assert read_tree("0") == read_tree("1")
