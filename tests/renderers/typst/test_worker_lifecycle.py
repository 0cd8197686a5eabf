"""Worker processes during real builds."""

import multiprocessing
import os
import subprocess
import sys
import time

import psutil
import pytest

from madminute.renderers.typst import process_pool
from support.factories import (
    CLI_PATH,
    extract_page_texts,
    make_book,
    make_grid,
    make_weapon_row,
    write_spreadsheet,
    write_text_file,
)

pytestmark = pytest.mark.usefixtures("no_cache")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Requires fork or signals.")
ENDLESS_TEMPLATE = "#for a in range(99999) { for b in range(99999) {} }"


def render_deck(name="Gun", weapon_count=1):
    weapons = [make_weapon_row(Name=f"{name} {index}") for index in range(weapon_count)]
    return make_book(*weapons, file_name=f"{name}.csv").render("cards")["cards.pdf"]


def list_workers(parent):
    return [child for child in parent.children() if "madminute.renderers.typst.worker_main" in child.cmdline()]


def kill_workers():
    for worker in list_workers(psutil.Process()):
        worker.kill()
        worker.wait()


def test_replacing_workers_over_the_memory_limit_does_not_change_the_output(monkeypatch):
    expected_pdf = render_deck(weapon_count=30)
    assert list_workers(psutil.Process())
    kill_workers()
    monkeypatch.setattr(process_pool, "_MAX_RSS_BYTES", 0)
    assert render_deck(weapon_count=30) == expected_pdf
    assert not list_workers(psutil.Process())


def test_replacing_a_killed_idle_worker_does_not_change_the_output():
    expected_pdf = render_deck()
    kill_workers()
    assert render_deck() == expected_pdf


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_processes_render_independently():
    expected_pdf, names = render_deck(), ["Alpha", "Bravo"]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        pdfs = pool.map(render_deck, names)
    assert [extract_page_texts(pdf)[0].split()[0] for pdf in pdfs] == names
    assert render_deck() == expected_pdf


def test_unguarded_script_runs_once_and_imports_nothing_from_the_book_directory():
    write_spreadsheet("book/weapons.csv", make_grid(make_weapon_row()))
    write_text_file("book/pickle.py", "raise SystemExit('pickle.py was imported from the working directory.')")
    script_path = write_text_file(
        "script.py", "import madminute, os\nos.chdir('book')\nprint(*madminute.load('weapons.csv').render('rules'))"
    )
    process = subprocess.run([sys.executable, "-X", "dev", script_path], capture_output=True, text=True)
    assert (process.returncode, process.stdout, process.stderr) == (0, "rules.pdf\n", "")


@posix_only
@pytest.mark.parametrize("command", [["build", "--only", "cards"], ["watch", "--no-preview"]], ids=" ".join)
@pytest.mark.parametrize("stop_method", ["terminate", "kill"])
def test_endless_compilation_exits_with_the_program(command, stop_method, tmp_path):
    write_spreadsheet("raw/weapons.csv", make_grid(make_weapon_row()))
    write_text_file("templates/card_back.typ.j2", ENDLESS_TEMPLATE)
    # A killed process does not delete its temporary directory.
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with psutil.Popen([CLI_PATH, *command], env=environment, stderr=subprocess.PIPE) as program:
        while not any(worker.cpu_times().user > 0.8 for worker in list_workers(program)):
            assert program.poll() is None
            time.sleep(0.05)
        getattr(program, stop_method)()
        program.wait(timeout=60)
        # The workers inherit stderr, so the pipe closes only when they have all exited.
        _, errors = program.communicate(timeout=60)
    assert b"Traceback" not in errors
