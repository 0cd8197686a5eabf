"""Detects that a file is open in an office program, whose next save would overwrite it."""

from pathlib import Path

from madminute.config.project import format_path
from madminute.findings.errors import MadminuteError


def raise_if_open_in_office(path: Path) -> None:
    for lock in _list_lock_paths(path):
        if lock.exists():
            raise MadminuteError(
                f"{format_path(path)} is open in another program, so nothing was changed. Close it, and try again. "
                f"If it is not open, a crash has left {lock.name} beside it: delete that."
            )


def _list_lock_paths(path: Path) -> list[Path]:
    """Return the possible lock files of `path`. Word drops up to two leading characters of the name."""
    names = [f"~${path.name}", f".~lock.{path.name}#"]
    if path.suffix.lower() == ".docx":
        names += [f"~${path.name[1:]}", f"~${path.name[2:]}"]
    return [path.with_name(name) for name in names]
