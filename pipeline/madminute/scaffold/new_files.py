"""Creating files without overwriting any."""

from collections.abc import Mapping
from pathlib import Path

from madminute.config.project import format_path
from madminute.findings.errors import MadminuteError
from madminute.output.atomic_write import write_atomically

# Excel reads a CSV file as UTF-8 only if it starts with this.
UTF8_BOM = "\ufeff"


def create_new_files(files: Mapping[Path, bytes]) -> list[Path]:
    if existing_paths := [format_path(path) for path in files if path.exists() or path.is_symlink()]:
        raise MadminuteError(f"Nothing was written, because this is already there: {', '.join(existing_paths)}.")
    return write_atomically(files.items())
