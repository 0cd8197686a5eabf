"""Reading the files in a project's `labels` directory, which reword the labels or translate them."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from madminute.config.editions import list_label_paths
from madminute.config.labels import PLACEHOLDER, TEXT_LABEL, load_built_in_texts, to_text_key
from madminute.config.languages import ENGLISH, list_fallback_languages, parse_language
from madminute.config.project import format_path, open_all_libraries
from madminute.config.settings import Settings
from madminute.findings import language_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import format_suggestion, quote_value
from madminute.findings.problem import Problem
from madminute.readers.file_types import is_workbook
from madminute.readers.formats.delimited import read_delimited
from madminute.readers.formats.grid import Grid, UnreadableFileError
from madminute.readers.formats.text_encoding import check_assumed_encoding, decode_text
from madminute_schemas.notation.text import normalize_key, normalize_line, normalize_line_endings

_PLURAL_SUFFIX = re.compile(r"\.(?:zero|one|two|few|many)$")
_BRACES = re.compile(r"\{[^{}]*\}|[{}]")
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|NOM ?\?|VALUE!|REF!|ERROR!|N/A)|Err:[0-9]{3}")
# `copy labels` writes an apostrophe before a text that a spreadsheet would evaluate as a formula.
_FORMULA_ESCAPE = re.compile(r"^'(?=[-+=@])")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LINE_BREAK = re.compile(r"[ \t]*[\n\t][ \t\n]*")
_HEADER_DELIMITER = re.compile(r"""\b(?:label|original|text)"? *([,;\t])""", re.IGNORECASE)


class LabelFile(NamedTuple):
    # None if the file's name is not a language code.
    language: str | None
    texts: Mapping[str, str]
    findings: list[Finding]


def read_label_files(root: Path, settings: Settings) -> list[LabelFile]:
    """Return the files of the project at `root`, after its libraries' files, of which only the `text` rows count."""
    library_files = [
        file._replace(texts={key: text for key, text in file.texts.items() if key.startswith(to_text_key(""))})
        for library in open_all_libraries(root, settings)
        if library.root != root
        for file in _read_directory(library.root, library.settings)
    ]
    return [*library_files, *_read_directory(root, settings)]


def _read_directory(root: Path, settings: Settings) -> list[LabelFile]:
    return [
        _parse_label_file(path, format_path(path), path.read_bytes(), settings.encoding)
        for path in list_label_paths(root)
    ]


def read_label_texts(root: Path, settings: Settings) -> dict[str, str]:
    """Return the project's texts for `settings.language` over the shipped ones, without the English fallback."""
    files, texts = read_label_files(root, settings), dict[str, str]()
    for language in reversed(list_fallback_languages(settings.language)):
        texts |= load_built_in_texts(language)
        texts |= {key: text for file in files if file.language == language for key, text in file.texts.items()}
    return texts


def find_english_text(key: str) -> str | None:
    """Return the English text for `key`. A plural form that English lacks has that of `other`."""
    texts = load_built_in_texts(ENGLISH)
    return texts.get(key, texts.get(_PLURAL_SUFFIX.sub(".other", key)))


def check_label_text(key: str, text: str) -> Iterator[Problem]:
    """Compare the placeholders in `text` with those of the English label `key`."""
    original = find_english_text(key) or ""
    other_form = find_english_text(_PLURAL_SUFFIX.sub(".other", key)) or ""
    allowed = [f"{{{name}}}" for name in dict.fromkeys(PLACEHOLDER.findall(original + other_form))]
    for braces in _BRACES.findall(text):
        if braces not in allowed:
            yield language_codes.BAD_LABEL(
                reason=f"The text for {key} has {quote_value(braces)}, which is not one of its placeholders.",
                hint=f"It takes {', '.join(allowed)}, untranslated." if allowed else "It takes none.",
            )
            return
    for name in dict.fromkeys(PLACEHOLDER.findall(original)):
        # A form for one particular number may spell it out.
        if f"{{{name}}}" not in text and not (name == "count" and _PLURAL_SUFFIX.search(key)):
            yield language_codes.MISSING_PLACEHOLDER(
                label=key, placeholder=f"{{{name}}}", original=quote_value(original)
            )


@lru_cache(maxsize=16)
def _parse_label_file(path: Path, file: str, data: bytes, encoding: str) -> LabelFile:
    language = parse_language(path.stem)
    try:
        grids, findings = _read_grids(path, file, data, encoding)
    except UnreadableFileError as error:
        findings = [create_finding(error.problem, SourceLocation(file, line=error.line))]
        return LabelFile(language, {}, findings if language else [])
    if language is None:
        # A file without the headers is not a labels file. `discover_sources` lists it if it is in a source directory.
        if all(_find_header_row(grid) is None for grid in grids):
            return LabelFile(None, {}, [])
        problem = language_codes.UNKNOWN_LABEL(
            reason=f"{quote_value(path.stem)} is not a language code, so this file is not used.",
            hint="Name it like fr.csv or pt-BR.csv.",
        )
        return LabelFile(None, {}, [create_finding(problem, SourceLocation(file))])
    texts: dict[str, str] = {}
    for grid in grids:
        findings += _read_rows(grid, texts)
    return LabelFile(language, texts, findings)


def _find_header_row(grid: Grid) -> int | None:
    return next((row for row, cells in grid.rows.items() if {"label", "text"} <= set(map(normalize_key, cells))), None)


def _read_grids(path: Path, file: str, data: bytes, encoding: str) -> tuple[list[Grid], list[Finding]]:
    if is_workbook(data):
        from madminute.readers.formats.workbook import read_workbook

        return read_workbook(path, data, file, lambda _worksheet_name: True), []
    text, is_unicode = decode_text(data, encoding, "Save it as “CSV UTF-8”.")
    delimiter = _HEADER_DELIMITER.search(text)
    findings = [] if is_unicode or encoding else list(check_assumed_encoding(text, file))
    return [read_delimited(text, file, delimiter[1] if delimiter else ",")], findings


def _read_rows(grid: Grid, texts: dict[str, str]) -> Iterator[Finding]:
    """Add the valid rows of `grid` to `texts`. A row with a blank Text is skipped."""
    if not grid.rows:
        return
    header_row = _find_header_row(grid)
    if header_row is None:
        problem = language_codes.BAD_LABEL(
            reason="No row has the headers Label and Text.",
            hint="`madminute copy labels` writes them. If this file does not hold labels, rename it.",
        )
        yield create_finding(problem, grid.get_location(min(grid.rows), 0))
        return
    columns = {normalize_key(header): index for index, header in enumerate(grid.rows[header_row])}
    for row in (row for row in grid.rows if row > header_row):
        cells = {header: _FORMULA_ESCAPE.sub("", grid.get_cell(row, index)) for header, index in columns.items()}
        label, text = normalize_line(cells["label"]), _CONTROL_CHARACTER.sub("", normalize_line_endings(cells["text"]))
        if not text.strip():
            continue
        if label.casefold() == TEXT_LABEL and cells.get("original", "").strip():
            key, text, problems = to_text_key(cells["original"]), text.strip(), []
        elif (original := find_english_text(label)) is not None:
            # A separator such as `, then ` keeps its outer spaces.
            key, text = label, _LINE_BREAK.sub(" ", text.strip() if original == original.strip() else text)
            problems = list(check_label_text(key, text))
        else:
            yield create_finding(_describe_unknown_label(label), grid.get_location(row, columns["label"]))
            continue
        problems += _check_cell(text, texts.get(key, text))
        yield from (create_finding(problem, grid.get_location(row, columns["text"])) for problem in problems)
        if all(problem.severity != "error" for problem in problems):
            texts[key] = text


def _check_cell(text: str, earlier_text: str) -> Iterator[Problem]:
    if _SPREADSHEET_ERROR.fullmatch(text):
        yield language_codes.BAD_LABEL(
            reason=f"The text is the spreadsheet error {text}.", hint="Type it again after an apostrophe."
        )
    elif text != earlier_text:
        yield language_codes.BAD_LABEL(
            reason=f"An earlier row gives this label the text {quote_value(earlier_text)}.", hint="Delete one row."
        )


def _describe_unknown_label(label: str) -> Problem:
    suggestion = format_suggestion(label, list(load_built_in_texts(ENGLISH)))
    return language_codes.UNKNOWN_LABEL(
        reason=f"There is no label {quote_value(label)}, so this row is not used.",
        hint=f"{suggestion}To translate the book's own text, put “{TEXT_LABEL}” under Label and it under Original.",
    )
