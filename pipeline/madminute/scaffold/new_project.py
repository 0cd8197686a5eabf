"""Creating a project from the starter files."""

import contextlib
import csv
import io
import json
import re
import string
import sys
from functools import partial
from importlib import metadata
from pathlib import Path

import jinja2
from anyascii import anyascii

from madminute.config.settings import SETTINGS_FILE
from madminute.findings.errors import MadminuteError
from madminute.renderers.jinja.template_files import BUILT_IN_DIRECTORY
from madminute.renderers.workbook import WorksheetData, build_workbook
from madminute.scaffold.new_files import UTF8_BOM, create_new_files
from madminute.version import __version__
from madminute_schemas.equipment import EQUIPMENT_TABLES
from madminute_schemas.rule_tables import CALIBRES
from madminute_schemas.weapons import WEAPONS

STARTER_DIRECTORY = BUILT_IN_DIRECTORY / "starter"
_FIRST_CHAPTER = "chapters/introduction.md"
# These cannot affect the output's bytes. Every other direct dependency is pinned.
_UNPINNED_LIBRARIES = {"click", "rapidfuzz", "rich", "watchfiles"}
# MarkupSafe implements Jinja's escaping.
_PINNED_INDIRECT_LIBRARIES = {"markupsafe"}
_GIT_URL = re.compile(r"(?:git\+)?((?:https://|ssh://git@|file://)[\w.~%:/+-]+(?:@[\w./+-]+)?)")


def create_project(directory: Path, *, as_csv: bool, git_url: str | None) -> list[Path]:
    title = string.capwords(re.sub("[-_]+", " ", directory.resolve().name)) or "Weapons"
    files = {
        directory / SETTINGS_FILE: _render_starter_template("madminute.toml.j2", title=title, chapter=_FIRST_CHAPTER)
    }
    if not (directory / _FIRST_CHAPTER).exists():
        # The chapter refers to no weapon, so the book still builds after the examples are deleted.
        files[directory / _FIRST_CHAPTER] = (STARTER_DIRECTORY / "introduction.md").read_bytes()
    files |= _render_github_files(directory.resolve(), _parse_install_url(git_url))
    if not (directory / ".gitattributes").exists():
        files[directory / ".gitattributes"] = _render_starter_template("gitattributes.j2")
    # The examples could conflict with existing weapons.
    if not any((directory / "raw").glob("[!.]*")):
        files |= _build_example_tables(directory / "raw", as_csv=as_csv)
    return create_new_files(files)


def _render_starter_template(template: str, **variables: object) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(STARTER_DIRECTORY), keep_trailing_newline=True, trim_blocks=True
    )
    # A JSON string is a TOML string and a YAML string too.
    environment.filters["quoted"] = partial(json.dumps, ensure_ascii=False)
    return environment.get_template(template).render(variables).encode()


def _render_github_files(directory: Path, url: str | None) -> dict[Path, bytes]:
    """GitHub reads workflows only at the repository root, which may be an ancestor of `directory`."""
    repository_root = next((path for path in (directory, *directory.parents) if (path / ".git").exists()), directory)
    book_path = directory.relative_to(repository_root).as_posix()
    if "${{" in book_path:
        raise MadminuteError("GitHub would run the ${{ in this directory's name. Choose another name.")
    name = "-".join(["madminute", *re.findall("[a-z0-9]+", anyascii(book_path).lower())])
    versions_path = f".github/{name}-versions.txt"
    python_version = f"{sys.version_info.major}.{sys.version_info.minor}"
    workflow = _render_starter_template(
        "workflow.yml.j2", name=name, book=book_path, versions=versions_path, python=python_version, url=url or ""
    )
    return {
        repository_root / ".github" / "workflows" / f"{name}.yml": workflow,
        repository_root / versions_path: _render_starter_template("versions.txt.j2", pins=_list_version_pins()),
    }


def _list_version_pins() -> list[str]:
    requirements = [line for line in metadata.requires("madminute") or [] if "extra ==" not in line]
    libraries = {re.split(r"[^\w.-]", requirement)[0].lower() for requirement in requirements}
    pins = [f"madminute=={__version__}"]
    for library in sorted((libraries | _PINNED_INDIRECT_LIBRARIES) - _UNPINNED_LIBRARIES):
        with contextlib.suppress(metadata.PackageNotFoundError):
            pins.append(f"{library}=={metadata.version(library)}")
    return pins


def _build_example_tables(raw_directory: Path, *, as_csv: bool) -> dict[Path, bytes]:
    kinds = (WEAPONS, CALIBRES, *EQUIPMENT_TABLES)
    texts = {kind: (STARTER_DIRECTORY / f"{kind.name}.csv").read_text(encoding="utf-8") for kind in kinds}
    if as_csv:
        return {raw_directory / f"{kind.name}.csv": (UTF8_BOM + text).encode() for kind, text in texts.items()}
    worksheets = []
    for kind, text in texts.items():
        header, *rows = csv.reader(io.StringIO(text))
        worksheets.append(WorksheetData(kind, header, rows))
    return {raw_directory / "weapons.xlsx": build_workbook(worksheets)}


def _parse_install_url(git_url: str | None) -> str | None:
    if git_url is None:
        return None
    match = _GIT_URL.fullmatch(re.sub(r"^git@([\w.-]+):", r"ssh://git@\1/", git_url))
    if not match or re.match(r"https://[^/]*@", match[1]):
        raise MadminuteError(
            "--git-url must be the address of madminute's git repository, "
            "such as https://example.org/madminute.git@v1, "
            "with no password or token in it."
        )
    return f"git+{match[1]}"
