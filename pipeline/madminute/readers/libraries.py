"""Read each library of a project with its own reading settings."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from madminute.config.project import Project, format_path
from madminute.findings import file_codes
from madminute.findings.finding import SourceLocation, create_finding, has_errors
from madminute.readers.output_detection import list_weapon_names
from madminute.readers.sources import read_sources
from madminute.readers.tables.library_rows import normalize_weapon_name
from madminute.readers.tables.table import ReadResult


class LibrarySources(NamedTuple):
    project: Project
    read_result: ReadResult
    # The `library_path` of each direct or transitive dependency.
    dependency_paths: frozenset[Path | None]

    def has_dependency(self, other: "LibrarySources") -> bool:
        return other.project.library_path in self.dependency_paths


def read_libraries(project: Project) -> list[LibrarySources]:
    """Return the direct and transitive libraries of `project`, each after its dependencies."""
    libraries: list[LibrarySources] = []
    for library in project.list_libraries():
        # A column that the book withholds, such as `Notes (GM)`, must not be read as the library's Notes.
        private_columns = (*library.settings.private_columns, *project.settings.private_columns)
        sources = LibrarySources(
            library._replace(settings=library.settings._replace(private_columns=private_columns)),
            ReadResult(),
            frozenset(dependency.library_path for dependency in library.list_libraries()),
        )
        result = read_sources(sources.project, collect_library_names(filter(sources.has_dependency, libraries)))
        if not result.tables and not has_errors(result.findings):
            location = SourceLocation(format_path(library.requested_paths[0]))
            result.findings.append(create_finding(file_codes.NO_TABLE(), location))
        libraries.append(sources._replace(read_result=result))
    return libraries


def collect_library_names(libraries: Iterable[LibrarySources]) -> set[str]:
    """Return the normalized name of each weapon in `libraries`."""
    names = (name for library in libraries for name in list_weapon_names(library.read_result))
    return set(map(normalize_weapon_name, names)) - {""}
