"""Completing a catalogue with the prose that depends on its weapons."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import msgspec

from madminute.chapters.live_figures import PROSE_KEYS, FigureExpander
from madminute.chapters.loader import load_book_chapters
from madminute.chapters.prose_figures import FieldLocator, FigureProcessor
from madminute.config.chapters import list_chapter_paths
from madminute.config.labels import Labels
from madminute.config.project import Project, format_path
from madminute.config.settings import SETTINGS_FILE
from madminute.findings.errors import DataError
from madminute.findings.finding import Finding, SourceLocation, has_errors, sort_findings
from madminute.models.catalogue import Catalogue, LiveFigure
from madminute.models.chapters import BookChapters
from madminute.models.equipment import list_equipment_notes, replace_notes
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.record_text import add_view_text
from madminute.presentation.translation import translate_catalogue
from madminute.readers.tables.table import SourceTable
from madminute_schemas.equipment import EQUIPMENT_TABLES
from madminute_schemas.notation.text import normalize_line


def expand_prose(
    project: Project,
    catalogue: Catalogue,
    locate_field: FieldLocator,
    tables: Sequence[SourceTable],
    withheld_headers: Iterable[str],
) -> Catalogue:
    """Return `catalogue` in its edition's language, with the live figures of its cells and blurb expanded.

    Raise `DataError` for an invalid live figure in Notes or a Description, because every output depends on those.
    """
    catalogue = translate_catalogue(replace(catalogue, live_figures=_index_live_figures(catalogue)))
    processor = FigureProcessor(catalogue, withheld_headers)
    equipment_notes, findings = _expand_equipment_notes(project, catalogue, processor, tables)
    results = [processor.process_record(record, locate_field) for record in catalogue.source_weapons]
    findings += [finding for result in results for finding in result.findings]
    if has_errors(findings):
        raise DataError("The book has errors.", sort_findings(findings))
    blurb, blurb_findings = processor.process_document(
        catalogue.settings.book_blurb, SourceLocation(format_path(project.root / SETTINGS_FILE))
    )
    findings += blurb_findings
    records = {record.id: _update_equipment(record, equipment_notes, catalogue.labels) for record, _ in results}
    records = {
        weapon_id: _update_secondary_attacks(record, records, catalogue.labels) for weapon_id, record in records.items()
    }
    return replace(
        catalogue,
        settings=catalogue.settings._replace(book_blurb=blurb),
        equipment_notes=equipment_notes,
        records={weapon_id: records[weapon_id] for weapon_id in catalogue.records},
        integral_records={weapon_id: records[weapon_id] for weapon_id in catalogue.integral_records},
        manuscript=BookChapters(errors=findings),
    )


def add_chapters(project: Project, catalogue: Catalogue, withheld_headers: Iterable[str]) -> Catalogue:
    """Return `catalogue`, which is from `expand_prose`, with its chapters read and their live figures expanded."""
    if not list_chapter_paths(project):
        return catalogue
    manuscript = load_book_chapters(project, catalogue)
    processor = FigureProcessor(catalogue, withheld_headers)
    files, findings = [], [*manuscript.errors, *catalogue.manuscript.errors]
    for file in manuscript.files:
        location = SourceLocation(format_path(file.path), line=1)
        text, file_findings = processor.process_document("\n".join(file.lines), location)
        files.append(file._replace(lines=text.split("\n")))
        findings += file_findings
    return replace(catalogue, manuscript=BookChapters(files, findings))


def _index_live_figures(catalogue: Catalogue) -> dict[tuple[str, str], list[LiveFigure]]:
    """Return `Catalogue.live_figures` for the untranslated `catalogue`. Only references with a name are included."""
    rows = [row for weapon in catalogue.source_weapons for row in (weapon, *weapon.translations.values())]
    texts = {key: [getattr(row, key) for row in rows] for key in PROSE_KEYS}
    texts["notes"] += list_equipment_notes(catalogue.rule_set)
    expander = FigureExpander(catalogue)
    return {
        (key, text): expander.resolve_references(text, key)[0]
        for key in PROSE_KEYS
        for text in set(texts[key])
        if text and "{" in text
    }


def _expand_equipment_notes(
    project: Project, catalogue: Catalogue, processor: FigureProcessor, tables: Sequence[SourceTable]
) -> tuple[dict[str, str], list[Finding]]:
    """Return `Catalogue.equipment_notes`, and the findings at their cells in `tables`."""
    texts = {
        notes: text
        for notes in list_equipment_notes(catalogue.rule_set)
        if "{" in (text := catalogue.labels.translate(notes))
    }
    if not texts:
        return {}, []
    locations = {
        normalize_line(cell): table.get_location(index, table.columns["notes"])
        for table in tables
        if table.kind in EQUIPMENT_TABLES and "notes" in table.columns
        for index, cell in enumerate(table.columns["notes"].cells)
    }
    default_location = SourceLocation(format_path(project.sources[0]))
    results = {
        text: processor.process_equipment_notes(text, locations.get(normalize_line(notes), default_location))
        for notes, text in texts.items()
    }
    findings = [finding for result in results.values() for finding in result.findings]
    return {text: result.text for text, result in results.items()}, findings


def _update_equipment(record: WeaponRecord, equipment_notes: Mapping[str, str], labels: Labels) -> WeaponRecord:
    """Return `record` with the expanded Notes of its loads and accessories, which its `particulars` repeat."""
    notes = chain((load.notes for load in record.ammunition), (accessory.notes for accessory in record.fitted))
    if not equipment_notes or equipment_notes.keys().isdisjoint(notes):
        return record
    loads, accessories = (
        replace_notes(record.ammunition, equipment_notes),
        replace_notes(record.fitted, equipment_notes),
    )
    return add_view_text(msgspec.structs.replace(record, ammunition=loads, fitted=accessories), labels)


def _update_secondary_attacks(
    record: WeaponRecord, records: Mapping[str, WeaponRecord], labels: Labels
) -> WeaponRecord:
    """Return `record` with each fitted weapon's prose taken from `records`. Its `particulars` repeat their Notes."""
    if all(_get_prose_fields(attack) == _get_prose_fields(records[attack.id]) for attack in record.secondary_attacks):
        return record
    attacks = [
        add_view_text(msgspec.structs.replace(records[attack.id], secondary_attacks=()), labels)
        for attack in record.secondary_attacks
    ]
    return add_view_text(msgspec.structs.replace(record, secondary_attacks=attacks), labels)


def _get_prose_fields(record: WeaponRecord) -> tuple[object, ...]:
    return record.printed, record.ammunition, record.fitted
