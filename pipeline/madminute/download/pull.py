"""The `pull` operation: download every file under `[pull]`, and write all of them or none."""

from pathlib import Path
from typing import NamedTuple

from madminute.config.project import find_project_root, format_path, open_without_sources, redirect_to_raw_project
from madminute.config.settings import SETTINGS_FILE, Settings, read_settings
from madminute.diffing.records import BookVersion
from madminute.diffing.versions import create_version
from madminute.download.errors import FetchError
from madminute.download.http_download import download_file
from madminute.download.manifest import PULL_MANIFEST_FILE, encode_pull_manifest, hash_content, read_pull_manifest
from madminute.download.urls import to_download_url
from madminute.download.validation import validate_download
from madminute.findings.errors import MadminuteError
from madminute.findings.messages import format_list, redact_urls
from madminute.output.atomic_write import write_atomically
from madminute.output.office_locks import raise_if_open_in_office
from madminute.pipeline import check_paths
from madminute.readers.file_types import PROSE_SUFFIXES, WORKBOOK_SUFFIXES, normalize_suffix

_SUFFIXES = (*WORKBOOK_SUFFIXES, ".csv", ".tsv", ".tab", *PROSE_SUFFIXES, ".docx")
_EXAMPLE = '[pull], and under it a line such as "raw/weapons.xlsx" = "https://docs.google.com/spreadsheets/d/..."'


class PullResult(NamedTuple):
    root: Path
    # The files that were created or modified.
    changed_paths: list[Path]
    # The book before the pull. None if no file changed, or if the book was invalid.
    previous_version: BookVersion | None


def pull_sources(project_path: Path, *, timeout_seconds: float, overwrite: bool = False) -> PullResult:
    """`project_path` is the project directory, or any path inside it."""
    root = find_project_root(redirect_to_raw_project(project_path).resolve())
    if root is None:
        raise MadminuteError(f"There is no {SETTINGS_FILE} here. Make one, with the heading {_EXAMPLE}.")
    settings = read_settings(root / SETTINGS_FILE, format_path(root / SETTINGS_FILE))
    urls = dict(settings.pull)
    if not urls:
        raise MadminuteError(f"There is nothing to pull. In {SETTINGS_FILE}, add the heading {_EXAMPLE}.")
    targets = {name: _resolve_target_path(root, name) for name in urls}
    if len(set(targets.values())) < len(targets):
        raise MadminuteError("Two lines under [pull] name the same file. Keep one of them.")
    project = open_without_sources(root, settings)
    for target in targets.values():
        project.raise_if_in_library(target)

    downloads = {
        name: _download_target(url, targets[name], settings, timeout_seconds, overwrite=overwrite)
        for name, url in urls.items()
    }
    changed = {
        name: data for name, data in downloads.items() if _hash_file_if_exists(targets[name]) != hash_content(data)
    }
    previous_version = _load_version_if_valid(root) if changed else None
    manifest = read_pull_manifest(root)
    for name in changed:
        raise_if_open_in_office(targets[name])
        if not overwrite:
            _raise_if_edited(targets[name], manifest.get(name))

    files = [(targets[name], data) for name, data in changed.items()]
    new_manifest = manifest | {name: hash_content(data) for name, data in downloads.items()}
    if new_manifest != manifest:
        files.append((root / PULL_MANIFEST_FILE, encode_pull_manifest(new_manifest)))
    write_atomically(files)
    return PullResult(root, [targets[name] for name in changed], previous_version)


def _resolve_target_path(root: Path, name: str) -> Path:
    """Resolve symbolic links first, so that `name` cannot escape `root`."""
    if "://" in name:
        raise MadminuteError(f"[pull] has a URL in place of a file name: {redact_urls(name)}")
    path = (root / name).resolve()
    if not path.is_relative_to(root):
        raise MadminuteError(
            f"[pull] names {name}, which is outside the project. Name a file such as raw/weapons.xlsx."
        )
    if any(directory_name.startswith(".") for directory_name in path.parent.relative_to(root).parts):
        raise MadminuteError(f"[pull] names {name}, in a hidden directory. Name a file such as raw/weapons.xlsx.")
    if normalize_suffix(path) not in _SUFFIXES:
        raise MadminuteError(f"[pull] names {name}, but only files that end in {format_list(_SUFFIXES)} can be pulled.")
    return path


def _download_target(url: str, target: Path, settings: Settings, timeout_seconds: float, *, overwrite: bool) -> bytes:
    try:
        download = download_file(to_download_url(url, normalize_suffix(target)), timeout_seconds)
        validate_download(download, target, settings, overwrite=overwrite)
    except FetchError as error:
        raise MadminuteError(f"Could not pull {format_path(target)}: {error} No file was changed.") from None
    return download.data


def _hash_file_if_exists(path: Path) -> str | None:
    return hash_content(path.read_bytes()) if path.is_file() else None


def _raise_if_edited(target: Path, pulled_digest: str | None) -> None:
    if _hash_file_if_exists(target) in (None, pulled_digest):
        return
    state = "has been edited since it was last pulled" if pulled_digest else "is already there, and was not pulled"
    raise MadminuteError(
        f"{format_path(target)} {state}, so no file was changed. "
        "Copy whatever you want to keep into the shared original, and then add --overwrite."
    )


def _load_version_if_valid(root: Path) -> BookVersion | None:
    try:
        return create_version(check_paths(root))
    except MadminuteError:
        return None
