"""The changes that `watch` detects, and how it responds."""

import time
from pathlib import Path

import psutil
import pytest
from PIL import Image

from benchmarks.books import write_book
from support.factories import UZI, make_grid, make_weapon_row, run_cli, write_spreadsheet, write_text_file
from support.watch_process import start_watch


@pytest.fixture
def watcher():
    write_text_file("madminute.toml", "")
    write_spreadsheet("raw/a.xlsx", make_grid(make_weapon_row(), UZI))
    with start_watch() as watcher:
        watcher.wait_for_card_text("Luger")
        yield watcher


def test_every_input_type_triggers_a_rebuild(watcher):
    complete_path = write_spreadsheet("raw/~tmp.xlsx", make_grid(make_weapon_row(Name="Renamed", Image="art.png"), UZI))
    Path("raw/a.xlsx").write_bytes(complete_path.read_bytes()[:900])
    watcher.wait_for_finding("unreadable-file")
    assert watcher.get("/cards.pdf")[0] == 404
    complete_path.replace("raw/a.xlsx")
    watcher.wait_for_finding("bad-image")
    Image.new("RGB", (30, 20), "red").save("art.png")
    watcher.wait_for_card_text("Renamed")
    write_text_file("rules/own.csv", "Rule,Value\ninsert magazine,3\n")
    watcher.wait_until(lambda: b"put in a full magazine" in watcher.get("/index.html")[1])
    write_text_file("madminute.toml", "papre = 1")
    watcher.wait_for_finding("bad-setting")
    write_text_file("madminute.toml", 'units = "metric"')
    watcher.wait_until(lambda: b'"200m"' in watcher.get("/index.html")[1])
    write_text_file("templates/card_back.typ.j2", "{{ oops }}")
    watcher.wait_for_finding("template-error")
    write_text_file("templates/card_back.typ.j2", '{{ card.title("My own back") }}')
    watcher.wait_for_card_text("My own back")
    Image.new("RGB", (30, 20), "blue").save("art.png")
    watcher.wait_until(lambda: run_cli("build", "--check").exit_code == 0)


def test_preview_serves_only_built_files_on_loopback(shared_watcher):
    write_text_file("build/mine.txt", "mine")
    for path in (
        "/madminute.toml",
        "/../madminute.toml",
        "/%2e%2e/raw/a.csv",
        "/mine.txt",
        "/.pages/index.html/1",
        "/.cards/x",
    ):
        assert shared_watcher.get(path)[0] == 404
    assert shared_watcher.get("/index.html", Host="elsewhere.example")[0] == 403
    listening = [
        connection
        for connection in psutil.Process(shared_watcher.process.pid).net_connections()
        if connection.status == "LISTEN"
    ]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]


def test_build_recovers_from_a_missing_image_and_a_deleted_output(watcher):
    write_text_file("templates/logo.typ.j2", '#image({{ picture("art/logo.png") }})')
    watcher.wait_for_finding("template-error")
    Path("art").mkdir()
    Image.new("RGB", (30, 20), "red").save("art/logo.png")
    watcher.wait_until(Path("build/logo.pdf").exists)
    Path("build/logo.pdf").unlink()
    watcher.wait_until(Path("build/logo.pdf").exists)


def test_edited_output_blocks_the_build_until_it_is_moved(shared_watcher):
    shared_watcher.wait_until(Path("build/.madminute.json").exists)
    write_text_file("build/tables.md", "edited")
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Name="Mauser")))
    shared_watcher.wait_for_finding("would-be-lost")
    assert Path("build/tables.md").rename("kept.md").read_text() == "edited"
    shared_watcher.wait_for_phase("done")
    assert "Mauser" in Path("build/tables.md").read_text(encoding="utf-8")


def test_output_in_the_source_directory_does_not_trigger_a_rebuild():
    write_spreadsheet("a.csv", make_grid(make_weapon_row()))
    write_text_file("index.html", "mine")
    with start_watch(".", "--out", ".", "--overwrite") as watcher:
        watcher.wait_until(Path(".madminute.json").exists)
        # Several polling intervals.
        time.sleep(2)
        assert watcher.stop().count("Wrote to") == 1
    assert "Luger" in Path("index.html").read_text(encoding="utf-8")


def test_excels_two_renames_raise_no_error(watcher):
    watcher.wait_for_phase("done")
    edited = write_spreadsheet("edited.xlsx", make_grid(make_weapon_row(Name="Mauser")))
    Path("raw/a.xlsx").rename("old.tmp")
    time.sleep(0.7)
    edited.rename("raw/a.xlsx")
    watcher.wait_for_card_text("Mauser")
    assert "error" not in watcher.stop()


def test_save_cancels_the_running_build():
    write_book(Path("a.csv"), 600, 1)
    with start_watch("a.csv") as watcher:
        watcher.wait_for_phase("building")
        write_spreadsheet("a.csv", make_grid(make_weapon_row(Name="Mauser")))
        watcher.wait_for_phase("done")
        output_before_build, _ = watcher.stop().split("Wrote to")
    assert "Read 600 weapons" in output_before_build and "Read 1 weapon," in output_before_build


def test_missing_path_is_rejected():
    result = run_cli("watch", "nowhere.xlsx")
    assert (result.exit_code, result.stderr.strip()) == (2, run_cli("check", "nowhere.xlsx").stderr.strip())
    assert "There is no file" in result.stderr


def test_second_watch_uses_another_port_unless_one_is_specified(shared_watcher):
    with start_watch("--out", "other") as second:
        assert second.url != shared_watcher.url
    result = run_cli("watch", "--port", shared_watcher.url.strip("/").rpartition(":")[2])
    assert result.exit_code == 2 and "Choose another with --port" in result.stderr


def test_missing_chapter_is_reported_until_it_is_created(shared_watcher):
    write_text_file("madminute.toml", '[book]\nchapters = ["one.md"]')
    shared_watcher.wait_until(lambda: shared_watcher.state["findings"]["errors"])
    write_text_file("one.md", "# One")
    shared_watcher.wait_for_phase("done")
