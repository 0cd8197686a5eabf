"""Loads a version of a book: source files, an exported `weapons.json` or a git revision."""

import hashlib
import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from madminute.config.editions import select_edition
from madminute.config.project import Project, format_path, open_project
from madminute.config.settings import SETTINGS_FILE, read_settings
from madminute.diffing.export_reader import read_export
from madminute.diffing.records import BookVersion
from madminute.findings.errors import DataError, MadminuteError
from madminute.findings.output_codes import BAD_IMAGE
from madminute.models.catalogue import Catalogue
from madminute.pipeline import CheckedBook, check_project


def is_source_path(name: str) -> bool:
    path = Path(name)
    return path.exists() and path.suffix.lower() != ".json" and not _is_output_directory(path)


def _is_output_directory(path: Path) -> bool:
    return (path / "weapons.schema.json").is_file() and not (path / SETTINGS_FILE).exists()


def load_version(name: str, source_paths: Sequence[str | Path] = (), language: str | None = None) -> BookVersion:
    """Load the version `name`. A revision without `:PATH` is read at `source_paths`, or else at the current project."""
    if is_source_path(name):
        return create_version(check_project(select_edition(open_project([name]), language)))
    if Path(name).is_dir():
        return read_export_file(Path(name, "weapons.json"), name)
    if Path(name).exists():
        return read_export_file(Path(name), name)
    return _load_revision(name, source_paths, language)


def read_export_file(path: Path, display_name: str = "") -> BookVersion:
    directory = path.absolute().parent

    def read_sibling(name: str) -> bytes:
        return (directory / name).read_bytes() if (directory / name).is_file() else b""

    return read_export(path.read_bytes(), display_name or format_path(path))._replace(read_sibling=read_sibling)


def _read_export_at_revision(name: str, revision: str, path: PurePosixPath) -> BookVersion:
    show_file = partial(_run_git, Path.cwd(), name, "show", "--end-of-options")

    def read_sibling(file_name: str) -> bytes:
        try:
            return show_file(f"{revision}:./{path.with_name(file_name)}")
        except MadminuteError:
            return b""

    return read_export(show_file(f"{revision}:./{path}"), name)._replace(read_sibling=read_sibling)


def _load_revision(name: str, source_paths: Sequence[str | Path], language: str | None) -> BookVersion:
    revision, _, path = name.partition(":")
    if path.lower().endswith(".json"):
        return _read_export_at_revision(name, revision, PurePosixPath(path))
    repository = open_project(source_paths).root if source_paths else Path.cwd()
    _run_git(repository, name, "rev-parse", "--verify", "--end-of-options", revision)
    if not path:
        project = open_project(source_paths)
        return _load_sources_at_revision(revision, project, project.requested_paths, language)
    # A deleted path is assumed to have been in the current project.
    project = open_project([path] if Path(path).exists() else [])
    return _load_sources_at_revision(revision, project, [Path(path).absolute()], language)


def build_comparable_catalogue(book: CheckedBook) -> Catalogue:
    """An uncommitted image must not prevent a comparison."""
    findings = [finding for finding in book.findings if finding.code != BAD_IMAGE.code]
    return replace(book, findings=findings).build_catalogue()


def create_version(book: CheckedBook) -> BookVersion:
    catalogue = build_comparable_catalogue(book)
    image_digests = {
        catalogue.records[weapon_id].name: hashlib.sha256(path.read_bytes()).hexdigest()
        for weapon_id, path in catalogue.image_paths.items()
    }
    return BookVersion(
        title=catalogue.settings.title,
        weapons=catalogue.weapons,
        house_rules=catalogue.rules.house_rules,
        ammunition=catalogue.ammunition,
        accessories=catalogue.accessories,
        calibres=catalogue.rules.calibres,
        rule_set=catalogue.rule_set,
        settings=catalogue.settings,
        image_digests=image_digests,
        entries={weapon_id: weapon.entry for weapon_id, weapon in catalogue.derived_weapons.items()},
        open_book=lambda: nullcontext(book),
    )


def _run_git(directory: Path, name: str, *arguments: str, index_file: Path | None = None) -> bytes:
    environment = os.environ | {"GIT_INDEX_FILE": str(index_file)} if index_file else None
    try:
        command = ["git", "-C", str(directory), *arguments]
        return subprocess.run(command, capture_output=True, check=True, env=environment).stdout
    except (OSError, subprocess.CalledProcessError):
        raise MadminuteError(f"{name} is not a file, a directory or a git revision of this book.") from None


def _load_sources_at_revision(
    revision: str, project: Project, paths: Sequence[Path], language: str | None
) -> BookVersion:
    open_book = partial(_open_book_at_revision, revision, project, paths, language)
    with open_book() as book:
        return create_version(book)._replace(open_book=open_book)


@contextmanager
def _open_book_at_revision(
    revision: str, project: Project, paths: Sequence[Path], language: str | None
) -> Iterator[CheckedBook]:
    repository_root = Path(
        _run_git(project.root, revision, "rev-parse", "--show-toplevel").decode().rstrip("\r\n")
    ).resolve()
    requested_paths = [path.resolve() for path in paths or [project.root]]
    if not all(path.is_relative_to(repository_root) for path in requested_paths):
        raise MadminuteError(f"The book is not all in one git repository, so {revision} does not name a version of it.")
    with tempfile.TemporaryDirectory(prefix="madminute-") as temporary_directory:
        export_files = partial(_export_revision, revision, temporary_directory=Path(temporary_directory).resolve())
        # Only the project directory is exported, unless a source is outside it or the revision has libraries.
        is_self_contained = all(
            path.resolve().is_relative_to(project.root) for path in (*requested_paths, *project.sources)
        )
        directory = project.root if is_self_contained else repository_root
        tree = export_files(directory)
        export_root = tree / project.root.relative_to(repository_root)
        try:
            if is_self_contained and _has_libraries(export_root):
                directory = repository_root
                export_files(directory)
            sources = [tree / path.relative_to(repository_root) for path in requested_paths]
            exported_project = open_project(sources, working_directory=export_root)
            for library in exported_project.list_libraries():
                if not library.owned_path.is_relative_to(tree):
                    raise MadminuteError(f"The library {format_path(library.owned_path)} is not part of the revision.")
            yield check_project(select_edition(exported_project, language))
        except MadminuteError as error:
            raise _add_revision_to_error(error, revision, tree / directory.relative_to(repository_root)) from None


def _has_libraries(root: Path) -> bool:
    path = root / SETTINGS_FILE
    return path.is_file() and bool(read_settings(path, format_path(path)).libraries)


def _export_revision(revision: str, directory: Path, temporary_directory: Path) -> Path:
    """Write the files under `directory` at `revision` to a temporary work tree, and return its root.

    `git archive` would apply `export-ignore` and `export-subst`. The repository's own index is not touched.
    """
    index_file, root = temporary_directory / "index", temporary_directory / "tree"
    # A symbolic link could resolve to the current version of its target.
    options = ("-c", "core.symlinks=false", "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false")
    for arguments in (
        ("read-tree", "--end-of-options", revision),
        ("checkout-index", "--all", "--force", f"--prefix={root.as_posix()}/"),
    ):
        _run_git(directory, revision, *options, *arguments, index_file=index_file)
    return root


def _add_revision_to_error(error: MadminuteError, revision: str, export_directory: Path) -> MadminuteError:
    """Return `error` with each path under `export_directory` rewritten, as in `HEAD:raw/a.csv`."""
    prefix = f"{format_path(export_directory)}/"
    findings = []
    for finding in error.findings:
        location = finding.location._replace(file=finding.file.replace(prefix, f"{revision}:"))
        findings.append(finding._replace(location=location))
    error_type = DataError if isinstance(error, DataError) else MadminuteError
    return error_type(f"At {revision}: {str(error).replace(prefix, '')}", findings)
