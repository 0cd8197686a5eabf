"""Locating a project's root, settings, sources and output directory."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from madminute.config.settings import SETTINGS_FILE, Settings, read_settings
from madminute.findings.errors import MadminuteError


class Project(NamedTuple):
    """`root` contains the settings file and the `rules`, `templates`, `themes` and `fonts` directories."""

    root: Path
    settings: Settings
    sources: tuple[Path, ...]
    output_directory: Path
    # The absolute form of the `paths` given to `open_project`.
    requested_paths: tuple[Path, ...]
    # The direct dependencies.
    libraries: tuple["Project", ...] = ()
    # For a library: the resolved path that `libraries` lists.
    library_path: Path | None = None
    # False for a library that is not a project, and so has the settings of the project that lists it.
    has_settings: bool = True

    @property
    def templates_directory(self) -> Path:
        return self.root / "templates"

    @property
    def fonts_directory(self) -> Path:
        return self.root / "fonts"

    @property
    def themes_directory(self) -> Path:
        return self.root / "themes"

    @property
    def rules_directory(self) -> Path:
        return self.root / "rules"

    @property
    def source_directories(self) -> list[Path]:
        """The directories to search for a Description's images: this project's, and then its libraries'."""
        directories = [source if source.is_dir() else source.parent for source in self.sources]
        for library in self.libraries:
            directories += [self.root, *library.source_directories, library.root]
        return list(dict.fromkeys(directories))

    def contains_path(self, path: Path) -> bool:
        """Return whether `path` is under `root`, or under the root of a library."""
        return path.resolve().is_relative_to(self.root) or any(
            library.contains_path(path) for library in self.libraries
        )

    def list_libraries(self) -> list["Project"]:
        """Return the distinct direct and transitive libraries, each after its dependencies."""
        libraries = (library for direct in self.libraries for library in (*direct.list_libraries(), direct))
        return list({library.library_path: library for library in libraries}.values())

    @property
    def owned_path(self) -> Path:
        """The file or directory that contains everything that belongs to this project or library."""
        return self.root if self.has_settings or self.library_path is None else self.library_path

    def find_owner(self, path: Path) -> "Project":
        """Return the library that contains `path`, or else this project."""
        path = path.resolve()
        owners = [project for project in (self, *self.list_libraries()) if path.is_relative_to(project.owned_path)]
        # A book may be nested in its library's directory, or the reverse.
        return max(owners, key=lambda project: len(project.owned_path.parts), default=self)

    def raise_if_in_library(self, path: Path) -> None:
        """Raise `MadminuteError` if writing to `path` would modify a library."""
        if (owner := self.find_owner(path)) is not self:
            raise MadminuteError(
                f"{format_path(path.resolve())} is part of the library {format_path(owner.owned_path)}, "
                "which a book never writes to. Choose another path."
            )


def format_path(path: Path) -> str:
    """Format `path` for a message: relative to the working directory if inside it, and otherwise absolute."""
    path, working_directory = Path(os.path.abspath(path)), Path.cwd()
    text = (path.relative_to(working_directory) if path.is_relative_to(working_directory) else path).as_posix()
    return os.fsencode(text).decode(errors="replace")


def find_project_root(start_directory: Path) -> Path | None:
    return next(
        (
            directory
            for directory in (start_directory, *start_directory.parents)
            if (directory / SETTINGS_FILE).is_file()
        ),
        None,
    )


def redirect_to_raw_project(path: Path) -> Path:
    """Return `path / "raw"` if that has a settings file and `path` is in no project, or else `path`."""
    is_parent = os.path.isfile(path / "raw" / SETTINGS_FILE) and find_project_root(path.resolve()) is None
    return path / "raw" if is_parent else path


def get_file_identity(path: Path) -> tuple[int, int] | Path:
    """Return a key that is equal for all paths to one file. Some network drives report every inode as 0."""
    stat_result = path.stat()
    return (stat_result.st_dev, stat_result.st_ino) if stat_result.st_ino else path.resolve()


def open_project(
    paths: Sequence[str | Path] = (), output_directory: str | Path | None = None, working_directory: Path | None = None
) -> Project:
    """Open the project that contains `paths[0]` or, if `paths` is empty, `working_directory`."""
    working_directory = working_directory or Path.cwd()
    requested_paths = _resolve_requested_paths(paths, working_directory)
    start_directory = _resolve_directory(requested_paths[0]) if requested_paths else working_directory
    root = find_project_root(start_directory)
    if root is None:
        settings, sources, output_parent = Settings(), requested_paths, working_directory
        root = working_directory if start_directory.is_relative_to(working_directory) else start_directory
    else:
        settings = read_settings(root / SETTINGS_FILE, format_path(root / SETTINGS_FILE))
        sources = []
        for path in requested_paths or [root]:
            is_project_path = path.resolve() in (root, root / SETTINGS_FILE)
            sources += _resolve_source_paths(root, settings) if is_project_path else [path]
        # If the settings file is in `raw`, the default output directory is not created there.
        output_parent = working_directory if root.name == "raw" and settings.out == Settings().out else root
    # A path on the command line is read as a source, even if it is in a library inside the project.
    libraries = tuple(
        library
        for library in _open_libraries(settings, [root])
        if not library.owned_path.is_relative_to(root)
        or not any(path.resolve().is_relative_to(library.owned_path) for path in requested_paths)
    )
    return Project(
        root,
        settings,
        tuple(sources),
        Path(os.path.abspath(output_directory or output_parent / settings.out)),
        tuple(requested_paths),
        libraries,
    )


def open_without_sources(root: Path, settings: Settings) -> Project:
    """Return the project at `root` with its libraries. Its sources need not exist."""
    return Project(root, settings, (), root / settings.out, (), _open_libraries(settings, [root]))


def open_all_libraries(root: Path, settings: Settings) -> list[Project]:
    """Return `Project.list_libraries` for the project at `root`."""
    return open_without_sources(root, settings).list_libraries()


def _open_libraries(settings: Settings, dependent_roots: Sequence[Path]) -> tuple[Project, ...]:
    """`settings` belongs to the last of `dependent_roots`, each of which is a library of the previous one."""
    return tuple(_open_library(name, settings, dependent_roots) for name in settings.libraries)


def _open_library(name: str, dependent_settings: Settings, dependent_roots: Sequence[Path]) -> Project:
    dependent_root = dependent_roots[-1]
    prefix = f"{format_path(dependent_root / SETTINGS_FILE)} lists {name} under libraries"
    path = Path(os.path.realpath(redirect_to_raw_project(dependent_root / name.replace("\\", "/"))))
    if not path.exists():
        raise MadminuteError(f"{prefix}, but there is no file or directory {format_path(path)}.")
    if path.name == SETTINGS_FILE:
        path = path.parent
    root = find_project_root(_resolve_directory(path))
    if root is None or (root == dependent_root and path != root):
        if path in [(dependent_root / source).resolve() for source in dependent_settings.sources or ["raw"]]:
            raise MadminuteError(f"{prefix}, but it is one of that project's sources. It cannot be both.")
        root = root or _resolve_directory(path)
        settings = dependent_settings._replace(libraries=(), absent_loaders=())
        return Project(root, settings, (path,), root / settings.out, (path,), library_path=path, has_settings=False)
    if root in dependent_roots:
        cycle = [*dependent_roots[dependent_roots.index(root) :], root]
        chain = " -> ".join(format_path(directory / SETTINGS_FILE) for directory in cycle)
        raise MadminuteError(f"{prefix}, which makes a loop of libraries: {chain}. Remove one from its list.")
    settings = read_settings(root / SETTINGS_FILE, format_path(root / SETTINGS_FILE))
    sources = _resolve_source_paths(root, settings) if path == root else [path]
    libraries = _open_libraries(settings, [*dependent_roots, root])
    return Project(root, settings, tuple(sources), root / settings.out, (path,), libraries, library_path=path)


def find_project_directory(paths: Sequence[str | Path]) -> Path:
    """Return the project root for `paths`, or else the first path's directory, without reading the settings."""
    requested_paths = _resolve_requested_paths(paths, Path.cwd())
    start_directory = _resolve_directory(requested_paths[0]) if requested_paths else Path.cwd()
    return find_project_root(start_directory) or start_directory


def _resolve_requested_paths(paths: Sequence[str | Path], working_directory: Path) -> list[Path]:
    """Return `paths` as absolute paths. Default to `raw` if `paths` is empty and there is no project root."""
    requested_paths = [redirect_to_raw_project(Path(os.path.abspath(path))) for path in paths]
    if missing_paths := [path for path in requested_paths if not path.exists()]:
        raise MadminuteError(f"There is no file or folder {format_path(missing_paths[0])}.")
    if requested_paths or find_project_root(working_directory):
        return requested_paths
    if not (working_directory / "raw").is_dir():
        raise MadminuteError(
            f"There is no {SETTINGS_FILE} and no raw directory here. "
            "Name a spreadsheet or a directory, or start a book with `madminute init my-book`."
        )
    return [working_directory / "raw"]


def _resolve_directory(path: Path) -> Path:
    return path.resolve() if path.is_dir() else path.parent.resolve()


def list_source_paths(root: Path, settings: Settings) -> list[Path]:
    default_source = "raw" if (root / "raw").is_dir() else "."
    return [root / source for source in settings.sources or [default_source]]


def _resolve_source_paths(root: Path, settings: Settings) -> list[Path]:
    sources = list_source_paths(root, settings)
    if missing_paths := [path for path in sources if not path.exists()]:
        raise MadminuteError(
            f"{SETTINGS_FILE} lists {format_path(missing_paths[0])} under sources, "
            "but there is no such file or directory."
        )
    return sources


def open_current_project() -> Project:
    """Open the working directory's project, even if it has neither a settings file nor a `raw` directory."""
    return open_project([] if find_project_root(Path.cwd()) or Path("raw").is_dir() else ["."])
