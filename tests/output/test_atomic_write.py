"""Files are replaced all together or not at all, and no staging directory is left."""

import os
from pathlib import Path

import pytest

from madminute.findings.errors import MadminuteError
from madminute.output.atomic_write import FileTransaction, write_atomically
from support.factories import write_text_file


def test_a_failure_during_commit_is_rolled_back(monkeypatch):
    for name in ("a", "gone", "locked"):
        write_text_file(f"out/{name}", "old")
    real_replace = Path.replace

    def replace_as_windows_does(path, target):
        if target.name == "locked":
            # A second name for an open file could not be deleted either.
            assert target.stat().st_nlink == 1
            raise PermissionError(13, "Access is denied")
        return real_replace(path, target)

    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    with (
        pytest.raises(MadminuteError, match=r"out/locked.*Nothing was changed.*close it"),
        FileTransaction() as transaction,
    ):
        transaction.remove(Path("out/gone"))
        for name in ("a", "deeper/b", "locked"):
            transaction.write(Path("out", name), b"new")
        transaction.commit()
    assert {path.name: path.read_text() for path in Path("out").iterdir()} == {
        "a": "old",
        "gone": "old",
        "locked": "old",
    }


def test_the_staging_directory_has_the_default_mode():
    Path("plain").mkdir()
    with FileTransaction() as transaction:
        transaction.write(Path("out/a"), b"new")
        (staging_directory,) = Path("out").iterdir()
        assert staging_directory.stat().st_mode == Path("plain").stat().st_mode


def test_only_abandoned_staging_directorys_are_deleted():
    for name in (".madminute-0badf00d/new-cards.pdf", ".madminute-my-notes/ideas.txt"):
        os.utime(write_text_file(f"out/{name}", "x").parent, (0, 0))
    write_atomically([(Path("out/a"), b"new")])
    assert sorted(os.listdir("out")) == [".madminute-my-notes", "a"]
