"""Checking the tables of a book or a library, together with the rows that they take from libraries."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from madminute.config.project import Project
from madminute.findings.finding import Finding
from madminute.readers.libraries import LibrarySources
from madminute.readers.tables.table import ReadResult, SourceTable
from madminute.rules.weapon import Weapon
from madminute.validation.absent_loaders import check_absent_loaders
from madminute.validation.derivation.weapon_derivation import derive_weapons
from madminute.validation.house_rules import CheckedRules, check_rules
from madminute.validation.images import check_images
from madminute.validation.libraries.library_findings import (
    LibraryProblems,
    discard_unprinted_base_findings,
    filter_book_findings,
)
from madminute.validation.libraries.rule_rows import link_rule_tables
from madminute.validation.libraries.weapon_rows import link_weapon_tables
from madminute.validation.parsed_rows import ParsedRows
from madminute.validation.private_columns import find_withheld_headers
from madminute.validation.schema_runner import report_missing_currency
from madminute.validation.variant_findings import deduplicate_variant_findings
from madminute.validation.weapon_tables import check_weapons
from madminute_schemas.column import TableKind
from madminute_schemas.rule_tables import ABSENT_LOADERS
from madminute_schemas.weapons import WEAPONS


class CheckedTables(NamedTuple):
    # The project's tables, with the rows that they take from libraries.
    tables: list[SourceTable]
    rules: CheckedRules
    # For each kind, the number of leading rows in `Rules.custom_rows` that come from libraries.
    library_row_counts: Mapping[TableKind, int]
    absent_loaders: tuple[str, ...]
    rows: ParsedRows
    # By row index, for the printed rows.
    weapons: dict[int, Weapon]
    image_paths: dict[int, Path]
    findings: list[Finding]


def check_libraries(libraries: Sequence[LibrarySources]) -> tuple[list[Finding], LibraryProblems]:
    """Check each library without the book, so that the book's rules cause no error in a weapon that it omits."""
    findings: list[Finding] = []
    problems = LibraryProblems()
    for library in libraries:
        project, read_result, _ = library
        # A file or directory with no settings cannot list its dependencies, so it may use any other library.
        dependencies = [
            other
            for other in libraries
            if library.has_dependency(other) or (not project.has_settings and other is not library)
        ]
        checked = check_tables(project, read_result, dependencies, problems)
        library_findings = [finding for finding in checked.findings if finding.file in read_result.files]
        problems.record_problems(library_findings, checked.rows)
        findings += (
            finding
            for finding in (*read_result.findings, *library_findings)
            if finding.code not in project.settings.ignore
        )
    return list(dict.fromkeys(findings)), problems


def check_tables(
    project: Project, read_result: ReadResult, libraries: Sequence[LibrarySources], library_problems: LibraryProblems
) -> CheckedTables:
    """Check the tables in `read_result`. The result's findings omit `library_problems` and those of the readers."""
    tables, settings = read_result.tables, project.settings
    library_row_counts: Mapping[TableKind, int] = {}
    unlisted_count, library_names, conflicts = 0, dict[str, str](), list[Finding]()
    if libraries:
        rule_tables, library_row_counts, rule_conflicts, find_calibre = link_rule_tables(tables, libraries)
        weapon_tables, unlisted_count, library_names, conflicts = link_weapon_tables(tables, libraries, find_calibre)
        tables = [*weapon_tables, *rule_tables, *(table for table in tables if table.kind is ABSENT_LOADERS)]
        conflicts += rule_conflicts
        # `prepare_tables` has given each column the default unit of its own project.
        settings = settings._replace(currency="", weight_unit="")
    projects_by_file = {file: library.project for library in libraries for file in library.read_result.files}
    library_files = projects_by_file.keys() - read_result.files.keys()
    projects_by_file |= dict.fromkeys(read_result.files, project)
    paths_by_file = {file: path for library in libraries for file, path in library.read_result.files.items()}

    checked_rules = check_rules(tables, settings)
    absent_loaders = check_absent_loaders(tables, settings, checked_rules.rules)
    settings = settings._replace(absent_loaders=absent_loaders.codes)
    weapon_tables = [table for table in tables if table.kind is WEAPONS]
    rows = check_weapons(weapon_tables, checked_rules.rules, settings, unlisted_count, library_names)
    rows.withheld_headers = find_withheld_headers(weapon_tables, settings)
    weapons = derive_weapons(rows, checked_rules, settings)
    image_paths = check_images(rows, projects_by_file, paths_by_file | read_result.files)
    report_missing_currency([rows, *checked_rules.equipment_rows])
    if unlisted_count:
        discard_unprinted_base_findings(rows, library_problems)

    findings = checked_rules.findings + absent_loaders.findings + deduplicate_variant_findings(rows)
    findings += (finding for table in checked_rules.equipment_rows for finding in table.findings)
    similar_calibres = checked_rules.similar_calibre_findings
    unused_calibre_findings = (similar_calibres[name] for name in similar_calibres.keys() - rows.values["cal"])
    findings += (finding for finding in unused_calibre_findings if finding.file not in library_files)
    if libraries:
        findings = [*dict.fromkeys(conflicts), *filter_book_findings(findings, rows, library_problems, library_files)]
    return CheckedTables(
        tables, checked_rules, library_row_counts, absent_loaders.codes, rows, weapons, image_paths, findings
    )
