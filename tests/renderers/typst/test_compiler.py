"""Storing data in Typst's root directory."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from madminute.config.project import open_project
from madminute.renderers.resources import RenderResources
from support.factories import make_grid, make_weapon_row, write_spreadsheet


def test_concurrently_stored_data_is_complete_for_both_threads(monkeypatch):
    """The book and the press interior are compiled on separate threads, and can store the same data."""
    project, write_bytes = (
        open_project([write_spreadsheet("weapons.csv", make_grid(make_weapon_row()))], None),
        Path.write_bytes,
    )

    def write_slowly(path, data):
        path.touch()
        time.sleep(0.2)
        return write_bytes(path, data)

    with RenderResources(project, project.settings) as resources, ThreadPoolExecutor(2) as executor:
        compiler = resources.compiler
        monkeypatch.setattr(Path, "write_bytes", write_slowly)

        def store_and_read(delay_seconds):
            time.sleep(delay_seconds)
            return compiler.read_stored_data(compiler.store_data(b"A plan."))

        assert list(executor.map(store_and_read, [0, 0.05])) == [b"A plan."] * 2


def test_closed_compiler_stores_no_data():
    project = open_project([write_spreadsheet("weapons.csv", make_grid(make_weapon_row()))], None)
    with RenderResources(project, project.settings) as resources:
        resources.compiler.close()
        with pytest.raises(RuntimeError, match="closed"):
            resources.compiler.store_data(b"A plan.")
