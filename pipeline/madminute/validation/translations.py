"""Checking a project's labels, and finding what its edition leaves untranslated."""

import os
import re
from collections.abc import Iterator, Mapping

from madminute.config.chapters import find_chapter_translation, list_original_chapter_paths
from madminute.config.editions import list_label_paths, read_original_language
from madminute.config.labels import TEXT_LABEL, load_built_in_texts, to_text_key
from madminute.config.languages import ENGLISH, list_fallback_languages, parse_language, strip_region
from madminute.config.project import Project, format_path
from madminute.config.settings import SETTINGS_FILE, TRANSLATED_SETTINGS
from madminute.findings import language_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.readers.label_files import read_label_files, read_label_texts
from madminute.readers.tables.table import SourceTable, TextColumn
from madminute.readers.tables.translation_columns import (
    TRANSLATED_KEYS,
    TranslationHeader,
    normalize_custom_cell,
    parse_translation_header,
)
from madminute.rules.rulebook import Rules, build_rules
from madminute.validation.parsed_rows import ParsedRows
from madminute_schemas.rule_tables import MELEE
from madminute_schemas.weapons import COLUMNS

_MAX_LISTED_LABELS = 8
# `.75 ball` needs a translation, but `9mm Parabellum` does not.
_COMMON_WORD = re.compile(r"\b[a-z]{4}")


def check_translations(project: Project, rows: ParsedRows, rules: Rules) -> Iterator[Finding]:
    """Check every labels file. For the language of `project`, report the missing labels and the untranslated text."""
    language = project.settings.language
    for file in read_label_files(project.root, project.settings):
        yield from file.findings
    # A book that is written in `language` has no translations into it, and needs none.
    is_translation = strip_region(read_original_language(project)) != strip_region(language) or any(
        any(column.cells)
        for table in rows.tables
        for key in TRANSLATED_KEYS
        for _, column in _list_translation_columns(table, key, language, rows)
    )
    if strip_region(language) == ENGLISH and not is_translation:
        return
    texts = read_label_texts(project.root, project.settings)
    paths = [path for path in list_label_paths(project.root) if parse_language(path.stem) == language]
    location = SourceLocation(format_path(paths[0] if paths else project.root / SETTINGS_FILE))
    core_texts = list_rule_texts(build_rules(()))
    if strip_region(language) != ENGLISH:
        yield from _report_missing_labels(texts, core_texts, language, location)
    if not is_translation:
        return
    yield from _report_untranslated_cells(rows, language)
    yield from _report_untranslated_chapters(project)
    advice = (
        f"In labels/{language}.csv, fill in the Text of the row that has this under Original. "
        f"If there is none, add one with “{TEXT_LABEL}” under Label."
    )
    for original in list_book_texts(project, rows, rules):
        if to_text_key(original) not in texts and original not in core_texts:
            problem = language_codes.UNTRANSLATED_TEXT(subject=quote_value(original), language=language, hint=advice)
            yield create_finding(problem, location)


def locate_translation(rows: ParsedRows, index: int, key: str, language: str) -> SourceLocation | None:
    """Return the cell that translates the column `key` of row `index` into `language`, or None if it is blank."""
    table, row = rows.find_table_row(index)
    for header, column in _list_translation_columns(table, key, language, rows):
        if normalize_custom_cell(header, column.cells[row]):
            return table.get_location(row, column)
    return None


def list_rule_texts(rules: Rules) -> list[str]:
    """Return the words in the rule tables that are printed."""
    texts = [
        *(band.name for band in rules.bands),
        *(text for modifier in rules.modifiers.values() for text in (modifier.group, modifier.label)),
        *(size.name for size in rules.shot_sizes),
        *(row.name for row in rules.tables[MELEE].values()),
    ]
    return list(dict.fromkeys(filter(None, texts)))


def list_book_texts(project: Project, rows: ParsedRows, rules: Rules) -> list[str]:
    """Return the printed texts that a labels file translates: all but the translation columns and the chapters."""
    settings, indexes = project.settings, rows.list_printed_indexes()
    values = {key: [column[index] for index in indexes] for key, column in rows.values.items()}
    prices = [*values["price"], *(load.price for load in rules.ammunition)]
    prices += (accessory.price for accessory in rules.accessories.values())
    calibres = [rules.calibres[name] for name in dict.fromkeys(values["cal"]) if name in rules.calibres]
    headers = (header for index in indexes for header in rows.get_custom_values(index))
    texts = [
        *(getattr(settings, field) for field in TRANSLATED_SETTINGS),
        *settings.book_credits,
        *values["section"][: rows.listed_count],
        *values["source"],
        *(reload.description for reload in values["reload_actions"] if reload),
        *(price.currency for price in prices if price and len(price.currency or "") > 3),
        *(text for load in rules.ammunition for text in (load.name, load.notes)),
        *(text for item in rules.accessories.values() for text in (item.name, item.when, item.notes)),
        *(header for header in headers if header not in rows.withheld_headers and not parse_translation_header(header)),
        *(text for row in calibres for text in (row.name, row.abbreviation) if _COMMON_WORD.search(text or "")),
        *(row.source for row in calibres),
        *list_rule_texts(rules),
    ]
    return list(dict.fromkeys(filter(None, texts)))


def _list_translation_columns(
    table: SourceTable, key: str, language: str, rows: ParsedRows
) -> list[tuple[str, TextColumn]]:
    return [
        (header, column)
        for code in list_fallback_languages(language)
        for header, column in table.custom_columns.items()
        if parse_translation_header(header) == (key, code) and header not in rows.withheld_headers
    ]


def _report_missing_labels(
    texts: Mapping[str, str], core_texts: list[str], language: str, location: SourceLocation
) -> Iterator[Finding]:
    names = [key for key in load_built_in_texts(ENGLISH) if key not in texts]
    names += (quote_value(text) for text in core_texts if to_text_key(text) not in texts)
    if names:
        listed_names = ", ".join(names[:_MAX_LISTED_LABELS]) + (" and others" if names[_MAX_LISTED_LABELS:] else "")
        problem = language_codes.MISSING_LABEL(count=len(names), language=language, labels=listed_names)
        yield create_finding(problem, location)


def _report_untranslated_cells(rows: ParsedRows, language: str) -> Iterator[Finding]:
    """Report each blank translation at its cell, and each missing column once, at its table's header."""
    findings = []
    for index in rows.list_printed_indexes():
        table, row = rows.find_table_row(index)
        translations = {
            parse_translation_header(header) for header, text in rows.get_custom_values(index).items() if text
        }
        for key in TRANSLATED_KEYS:
            is_translated = any((key, code) in translations for code in list_fallback_languages(language))
            if is_translated or not rows.values[key][index]:
                continue
            header, name = TranslationHeader(key, language), rows.values["name"][index]
            if columns := _list_translation_columns(table, key, language, rows):
                what, advice = f"The {COLUMNS[key].header} cell", f"Fill in {header}, even if it is the same."
                location = table.get_location(row, columns[0][1])
            else:
                what, advice = f"The {COLUMNS[key].header} column", f"Add a column headed {header}, and do not hide it."
                location, name = table.header_location, None
            problem = language_codes.UNTRANSLATED_TEXT(subject=what, language=language, hint=advice)
            findings.append(create_finding(problem, location, name))
    yield from dict.fromkeys(findings)


def _report_untranslated_chapters(project: Project) -> Iterator[Finding]:
    language = project.settings.language
    for path in list_original_chapter_paths(project):
        if os.path.isfile(path) and not find_chapter_translation(path, language):
            advice = f"Save its translation beside it as {path.stem}.{language}{path.suffix}."
            problem = language_codes.UNTRANSLATED_TEXT(subject="This chapter", language=language, hint=advice)
            yield create_finding(problem, SourceLocation(format_path(path)))
