"""One `madminute watch` process for several tests."""

import contextlib
from pathlib import Path

from support.factories import UZI, make_grid, make_weapon_row, write_spreadsheet, write_text_file
from support.watch_process import start_watch


def write_watched_project():
    write_text_file("madminute.toml", 'title = "Frontier Arms"')
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(), UZI))


@contextlib.contextmanager
def start_shared_watch(directory):
    with contextlib.ExitStack() as stack:
        with contextlib.chdir(directory):
            write_watched_project()
            watcher = stack.enter_context(start_watch())
        watcher.directory = directory
        watcher.wait_for_phase("done")
        yield watcher


@contextlib.contextmanager
def enter_shared_project(watcher):
    """Enter the project directory. On exit, restore the two source files if the test changed them."""
    with contextlib.chdir(watcher.directory):
        contents = {path: path.read_bytes() for path in map(Path, ["madminute.toml", "raw/a.csv"])}
        yield watcher
        for path, content in contents.items():
            if path.read_bytes() != content:
                previous_save = watcher.state["save"]
                path.write_bytes(content)
                watcher.wait_until(lambda previous_save=previous_save: watcher.state["save"] > previous_save)
        watcher.wait_for_phase("done")
