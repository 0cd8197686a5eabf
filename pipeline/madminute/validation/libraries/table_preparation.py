"""Applying each project's settings to its own tables, before the tables of several projects are combined."""

from collections.abc import Collection, Sequence

from madminute.config.editions import read_original_language
from madminute.config.languages import strip_region
from madminute.config.project import Project
from madminute.findings import file_codes
from madminute.findings.finding import Finding
from madminute.readers.libraries import LibrarySources, collect_library_names
from madminute.readers.tables.custom_columns import unify_custom_columns
from madminute.readers.tables.library_rows import normalize_weapon_name
from madminute.readers.tables.table import ReadResult, SourceTable
from madminute.readers.tables.translation_columns import parse_translation_header
from madminute.validation.private_columns import find_withheld_headers
from madminute.validation.schema_runner import get_default_units
from madminute_schemas.weapons import WEAPONS

_HEADING_CODES = (file_codes.POSSIBLE_SECTION.code, file_codes.EMPTY_SECTION.code)


def prepare_tables(project: Project, read_result: ReadResult, libraries: Sequence[LibrarySources]) -> None:
    """Update `read_result`, and that of each of `libraries`, in place."""
    _prepare_project_tables(project, read_result, libraries)
    for library in libraries:
        _prepare_project_tables(library.project, library.read_result, list(filter(library.has_dependency, libraries)))
        _delete_withheld_columns(library)
    unify_custom_columns(
        [*read_result.tables, *(table for library in libraries for table in library.read_result.tables)]
    )


def _prepare_project_tables(project: Project, read_result: ReadResult, libraries: Sequence[LibrarySources]) -> None:
    library_names = collect_library_names(libraries)
    for table in read_result.tables:
        for key, unit in get_default_units(project.settings).items():
            if key in table.columns and not table.columns[key].unit:
                table.columns[key] = table.columns[key]._replace(unit=unit or None)
        if table.kind is WEAPONS and _has_library_weapon(table, library_names):
            _convert_lone_translations(table, project)
            _accept_missing_type(table, read_result)
    if library_names:
        read_result.findings = list(map(_add_library_hint, read_result.findings))


def _has_library_weapon(table: SourceTable, library_names: Collection[str]) -> bool:
    return any(normalize_weapon_name(name) in library_names for name in table.names)


def _convert_lone_translations(table: SourceTable, project: Project) -> None:
    """A reader takes `Notes (fr)` as Notes if `table` has no other. Here it translates the library's Notes."""
    for key, header in list(table.qualified_headers.items()):
        translation = parse_translation_header(header)
        if not translation or key == "name":
            continue
        if strip_region(translation.language) != strip_region(read_original_language(project)):
            table.add_custom_column(table.qualified_headers.pop(key), table.columns.pop(key))


def _accept_missing_type(table: SourceTable, read_result: ReadResult) -> None:
    message = file_codes.MISSING_HEADER(column="Type", cause="", hint="").message
    for finding in read_result.findings:
        if (finding.message, finding.location) == (message, table.header_location):
            read_result.findings.remove(finding)
            table.invalid_header_keys.discard("type")
            return


def _add_library_hint(finding: Finding) -> Finding:
    if finding.code not in _HEADING_CODES:
        return finding
    return finding._replace(hint=f"No library has a weapon of that name. {finding.hint}")


def _delete_withheld_columns(library: LibrarySources) -> None:
    """No setting of the book can then publish them, and they withhold no column of the book."""
    withheld_headers = set(find_withheld_headers(library.read_result.tables, library.project.settings))
    for table in library.read_result.tables:
        table.hidden_headers = set()
        table.custom_columns = {
            header: column for header, column in table.custom_columns.items() if header not in withheld_headers
        }
