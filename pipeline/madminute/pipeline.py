"""The stages that read, validate and derive a book. Every command starts from their result."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from madminute.chapters.catalogue_prose import add_chapters, expand_prose
from madminute.config import limits
from madminute.config.labels import load_labels
from madminute.config.project import Project, format_path, open_project
from madminute.config.settings import Settings, override_settings
from madminute.findings import file_codes
from madminute.findings.errors import DataError
from madminute.findings.finding import Finding, SourceLocation, create_finding, has_errors, sort_findings
from madminute.models.catalogue import Catalogue
from madminute.models.equipment import list_equipment_notes
from madminute.models.identifiers import generate_former_ids, generate_weapon_ids
from madminute.models.records.weapon import WeaponRecord
from madminute.models.rule_tables import build_printed_rules
from madminute.models.used_equipment import remove_unused_equipment
from madminute.models.weapons import VariantBase, build_weapon_record
from madminute.presentation.record_text import add_view_text
from madminute.presentation.relevant_rules import remove_irrelevant_house_rules
from madminute.readers.libraries import collect_library_names, read_libraries
from madminute.readers.sources import read_sources
from madminute.readers.tables.table import ReadResult, SourceTable
from madminute.renderers.design_checks import check_design_settings
from madminute.rules.rulebook import Rules
from madminute.rules.weapon import Weapon
from madminute.validation.foreign_sources import raise_if_withheld_by_owner
from madminute.validation.private_columns import check_private_columns, find_withheld_headers
from madminute_schemas.column import TableKind
from madminute_schemas.rule_tables import CALIBRES
from madminute_schemas.weapons import WEAPONS

if TYPE_CHECKING:
    from madminute.validation.parsed_rows import ParsedRows


@dataclass(eq=False, repr=False)
class CheckedBook:
    """A book with its findings and source cells."""

    project: Project
    read_result: ReadResult
    findings: list[Finding]
    rules: Rules
    rows: "ParsedRows"
    # By row. A row whose Type is unknown has none, and nor has a library weapon that is only a base.
    weapons: dict[int, Weapon] = field(default_factory=dict)
    image_paths: dict[int, Path] = field(default_factory=dict)
    # For each kind, the number of leading rows in `rules.custom_rows` that come from libraries.
    library_row_counts: Mapping[TableKind, int] = field(default_factory=dict)
    # By the file's name in findings.
    libraries_by_file: Mapping[str, Project] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        """Whether the book is free of errors. It may have warnings."""
        return not has_errors(self.findings)

    @cached_property
    def published_rules(self) -> Rules:
        """`rules` without the libraries' unused calibres, loads and accessories."""
        if not self.library_row_counts:
            return self.rules
        return remove_unused_equipment(self.rules, self.library_row_counts, self.weapons.values())

    def is_listed(self, row_index: int) -> bool:
        """Return whether the row has an entry and cards, unlike an integral weapon or an unnamed library weapon."""
        is_integral = row_index in self.weapons and self.weapons[row_index].is_integral
        return row_index < self.rows.listed_count and not is_integral

    def build_catalogue(self, **setting_overrides: Any) -> Catalogue:
        if not self.ok:
            raise DataError("The book has errors.", self.findings)
        settings = override_settings(self.project.settings, setting_overrides)
        catalogue = self.cell_catalogue if settings == self.project.settings else self._build_cell_catalogue(settings)
        return add_chapters(self.project._replace(settings=settings), catalogue, self._list_private_headers(settings))

    @cached_property
    def cell_catalogue(self) -> Catalogue:
        """The catalogue for the project's own settings, without chapters, which each `build_catalogue` reads anew."""
        return self._build_cell_catalogue(self.project.settings)

    def _build_cell_catalogue(self, settings: Settings) -> Catalogue:
        withheld_headers = find_withheld_headers(self.rows.tables, settings)
        records = {row: self.build_record(row, settings.units, withheld_headers) for row in self.weapons}
        integral_records = {record.id: record for row, record in records.items() if not self.is_listed(row)}
        rules = remove_irrelevant_house_rules(self.published_rules, self.library_row_counts, list(records.values()))
        catalogue = Catalogue(
            settings=settings,
            records={record.id: record for record in records.values() if record.id not in integral_records},
            integral_records=integral_records,
            rule_set=rules,
            derived_weapons={self.weapon_ids[row]: weapon for row, weapon in self.weapons.items()},
            rules=build_printed_rules(rules),
            root=self.project.root,
            image_paths={self.weapon_ids[row]: path for row, path in self.image_paths.items() if self.is_listed(row)},
            description_directories=self.find_description_directories(),
        )
        project, private_headers = self.project._replace(settings=settings), self._list_private_headers(settings)
        return expand_prose(project, catalogue, self.locate_field, self.read_result.tables, private_headers)

    def _list_private_headers(self, settings: Settings) -> list[str]:
        """Return the withheld headers, and the libraries' private columns, which are no longer in the tables."""
        headers = (header for library in self.project.list_libraries() for header in library.settings.private_columns)
        return [*find_withheld_headers(self.rows.tables, settings), *headers]

    def find_description_directories(self) -> dict[str, list[Path]]:
        """Return, by weapon id, the directories to search for the images of a Description that is from a library."""
        directories = {}
        for row in self.weapons if self.libraries_by_file else ():
            weapon_id = self.weapon_ids[row]
            if library := self.libraries_by_file.get(self.locate_field(weapon_id, "description").file):
                directories[weapon_id] = [*library.source_directories, library.root]
        return directories

    def list_notes(self) -> list[str]:
        """Return the Notes of the weapons, loads and accessories."""
        return [*filter(None, self.rows.values["notes"]), *list_equipment_notes(self.rules)]

    def build_record(self, row_index: int, units: str, withheld_headers: Collection[str] | None = None) -> WeaponRecord:
        """Return the record of the weapon at `row_index`. Other rows may have errors."""
        secondary_attacks = [
            add_view_text(self._build_bare_record(index, units, withheld_headers), load_labels(units))
            for index in self.rows.list_fitted_weapon_indexes(row_index)
            if index in self.weapons
        ]
        record = self._build_bare_record(row_index, units, withheld_headers)
        return add_view_text(msgspec.structs.replace(record, secondary_attacks=secondary_attacks), load_labels(units))

    def _build_bare_record(self, row_index: int, units: str, withheld_headers: Collection[str] | None) -> WeaponRecord:
        """Return the record at `row_index` without its secondary attacks or view text."""
        custom_cells = tuple(self.rows.get_custom_values(row_index, withheld_headers).items())
        variant, base = self.rows.variants.get(row_index), None
        # An unlisted base has no entry to refer to, so its variants are published as standalone weapons.
        has_base = variant and variant.base_index in self.weapons and self.weapons[row_index].entry.based_on
        if variant and has_base and self.is_listed(variant.base_index):
            base = VariantBase(
                self.weapon_ids[variant.base_index],
                self.weapons[variant.base_index],
                tuple(variant.source_rows_by_key),
            )
        weapon, weapon_id, labels = self.weapons[row_index], self.weapon_ids[row_index], load_labels(units)
        record = build_weapon_record(self.published_rules, weapon, weapon_id, custom_cells, units, labels, base)
        return msgspec.structs.replace(record, former_ids=generate_former_ids(record.formerly, self._rows_by_id))

    def locate_field(self, weapon_id: str, key: str) -> SourceLocation:
        """Return the source cell of the column `key` for `weapon_id`, or its row if the table lacks the column."""
        # This imports pandas, which `check_project` has loaded.
        from madminute.validation.translations import locate_translation

        if location := locate_translation(self.rows, self._rows_by_id[weapon_id], key, self.project.settings.language):
            return location
        return self.rows.get_location(self.rows.get_source_row_index(self._rows_by_id[weapon_id], key), key)

    @cached_property
    def weapon_ids(self) -> list[str]:
        """The id of each row. No unlisted library weapon affects the id of a row of the book."""
        names, listed_count = [name or "" for name in self.rows.values["name"]], self.rows.listed_count
        ids = generate_weapon_ids(names[:listed_count])
        return ids if listed_count == len(names) else [*ids, *generate_weapon_ids(names)[listed_count:]]

    @cached_property
    def _rows_by_id(self) -> dict[str, int]:
        return {
            weapon_id: row
            for row, weapon_id in enumerate(self.weapon_ids)
            if row < self.rows.listed_count or row in self.weapons
        }

    @property
    def counts(self) -> Mapping[str, int]:
        calibres = sum(len(table.row_numbers) for table in self.read_result.tables if table.kind is CALIBRES)
        calibres -= self.library_row_counts.get(CALIBRES, 0)
        sections = [section for row, section in enumerate(self.rows.values["section"]) if self.is_listed(row)]
        return {"weapon": len(sections), "calibre": calibres, "section": len(set(sections) - {None})}


def check_paths(*paths: str | Path, out: str | Path | None = None) -> CheckedBook:
    return check_project(open_project(paths, out))


def check_project(project: Project) -> CheckedBook:
    """Run every stage up to the derived weapons, and collect the findings of all of them."""
    # These import pandas.
    from madminute.validation.libraries.table_preparation import prepare_tables
    from madminute.validation.table_checks import check_libraries, check_tables
    from madminute.validation.translations import check_translations

    libraries = read_libraries(project)
    read_result = read_sources(project, collect_library_names(libraries))
    raise_if_withheld_by_owner(project, read_result)
    all_tables = [*read_result.tables, *(table for library in libraries for table in library.read_result.tables)]
    # `prepare_tables` deletes the libraries' private columns.
    private_column_findings = list(check_private_columns(project, all_tables))
    if libraries:
        prepare_tables(project, read_result, libraries)
    library_findings, library_problems = check_libraries(libraries)
    tables, findings = _select_tables(project, read_result)
    checked = check_tables(project, replace(read_result, tables=tables), libraries, library_problems)
    project = project._replace(settings=project.settings._replace(absent_loaders=checked.absent_loaders))
    libraries_by_file = {
        file: library.project
        for library in libraries
        for file in library.read_result.files
        if file not in read_result.files
    }
    for library in libraries:
        read_result.merge(library.read_result)

    rows = checked.rows
    custom_headers = [header for table in tables if table.kind is WEAPONS for header in table.custom_columns]
    if libraries:
        custom_headers += {
            header: None for index in range(rows.listed_count) for header in rows.get_custom_values(index)
        }
    findings += library_findings + checked.findings + check_design_settings(project, custom_headers)
    if not has_errors(read_result.findings):
        findings += private_column_findings
    findings = sort_findings(finding for finding in findings if finding.code not in project.settings.ignore)
    book = CheckedBook(
        project,
        replace(read_result, tables=checked.tables) if libraries else read_result,
        findings,
        checked.rules.rules,
        rows,
        checked.weapons,
        checked.image_paths,
        checked.library_row_counts,
        libraries_by_file,
    )
    translation_findings = check_translations(project, rows, book.published_rules)
    findings += (finding for finding in translation_findings if finding.code not in project.settings.ignore)
    book.findings = sort_findings([*findings, *_find_live_figure_errors(book)])
    return book


def _find_live_figure_errors(book: CheckedBook) -> list[Finding]:
    """Return the errors in the live figures of Notes and Descriptions. Resolving them requires the catalogue."""
    if book.ok and any(text and "{" in text for text in (*book.list_notes(), *book.rows.values["description"])):
        try:
            _ = book.cell_catalogue
        except DataError as error:
            return [finding for finding in error.findings if finding.severity == "error"]
    return []


def _select_tables(project: Project, read_result: ReadResult) -> tuple[list[SourceTable], list[Finding]]:
    """Return the tables to check, and the findings so far. Past `MAX_WEAPONS`, no weapon table is checked."""
    tables = list(read_result.tables)
    weapon_count = sum(len(table.row_numbers) for table in tables if table.kind is WEAPONS)
    book_location = SourceLocation(format_path(project.sources[0]))
    if weapon_count > limits.MAX_WEAPONS:
        problem = file_codes.TOO_LARGE(
            subject=f"A book of {weapon_count:,} weapons", limit=f"{limits.MAX_WEAPONS:,}", hint="Split it in two."
        )
        return [table for table in tables if table.kind is not WEAPONS], [create_finding(problem, book_location)]
    if weapon_count == 0 and not has_errors(read_result.findings):
        problem = file_codes.NO_WEAPONS() if read_result.tables else file_codes.NO_TABLE()
        return tables, [*read_result.findings, create_finding(problem, book_location)]
    return tables, list(read_result.findings)
