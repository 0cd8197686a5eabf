"""The manifest that lists the files written to an output directory.

Users commit the manifest, so it contains no timestamp or absolute path.
"""

from collections.abc import Mapping
from pathlib import Path

import msgspec

MANIFEST_FILE = ".madminute.json"


class ManifestEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    # The output's name, as given to `--only`.
    output: str
    # The digests of the file's content and of its inputs.
    content: str
    made_from: str
    # The names of the source files and directories. Empty if the full project was built.
    sources: tuple[str, ...] = ()


class _Manifest(msgspec.Struct):
    format: int
    files: dict[str, ManifestEntry]


def read_manifest(directory: Path) -> dict[str, ManifestEntry]:
    """Return the entries by relative POSIX path, omitting paths outside `directory`. An invalid manifest has none."""
    path = directory / MANIFEST_FILE
    try:
        if not path.is_file():
            return {}
        manifest = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_Manifest)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return {}
    return {name: entry for name, entry in manifest.files.items() if _is_safe_relative_path(name)}


def list_manifest_paths(directory: Path) -> set[Path]:
    return {directory / name for name in read_manifest(directory)}


def encode_manifest(files: Mapping[str, ManifestEntry]) -> bytes:
    manifest = _Manifest(format=1, files=dict(sorted(files.items())))
    return msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n"


def _is_safe_relative_path(name: str) -> bool:
    """Return whether `name` stays inside its directory, even on Windows, which strips trailing dots and spaces."""
    if any(character in name for character in "\\:\0"):
        return False
    return all(part.strip(". ") for part in name.split("/"))
