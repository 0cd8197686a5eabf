"""Writing a labels file for a project to reword or translate."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from madminute.config.editions import get_labels_directory, select_edition
from madminute.config.labels import TEXT_LABEL, load_built_in_texts, to_text_key
from madminute.config.languages import ENGLISH, strip_region
from madminute.config.project import Project
from madminute.pipeline import check_project
from madminute.readers.label_files import find_english_text, read_label_texts
from madminute.rules.rulebook import build_rules
from madminute.scaffold.new_files import UTF8_BOM, create_new_files
from madminute.validation.translations import list_book_texts, list_rule_texts

# The first characters that make a spreadsheet evaluate a cell.
_FORMULA_PREFIXES = ("=", "+", "-", "@")


def copy_labels(project: Project, language: str | None) -> list[Path]:
    """Write every label for `language`. For a translated edition, add the book's own texts."""
    edition = select_edition(project, language)
    language = edition.settings.language
    texts = read_label_texts(project.root, edition.settings)
    is_english = strip_region(language) == ENGLISH
    if edition is project:
        originals = list_rule_texts(build_rules(()))
    else:
        book = check_project(project)
        originals = list_book_texts(project, book.rows, book.rules)
    rows = [(key, find_english_text(key) or "", key) for key in _iter_label_keys(language)]
    rows += ((TEXT_LABEL, original, to_text_key(original)) for original in originals)
    shipped_texts = {} if is_english else load_built_in_texts(strip_region(language))
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(["Label", "Original", "Text", "Source"])
    for label, original, key in rows:
        text = texts.get(key, "")
        source = "Model-translated" if shipped_texts.get(key) == text else ""
        writer.writerow([label, _escape_formula(original), _escape_formula(text), source])
    path = get_labels_directory(project.root) / f"{language}.csv"
    return create_new_files({path: (UTF8_BOM + output.getvalue()).encode()})


def _iter_label_keys(language: str) -> Iterator[str]:
    """Yield the English keys, and the further plural forms that `language` has."""
    # This imports Babel.
    from madminute.config.locale_formats import list_plural_categories

    categories = [category for category in list_plural_categories(language) if category not in ("one", "other")]
    texts = load_built_in_texts(ENGLISH)
    for key in texts:
        stem = key.removesuffix(".other")
        if f"{stem}.one" in texts:
            yield from (f"{stem}.{category}" for category in categories)
        yield key


def _escape_formula(text: str) -> str:
    return f"'{text}" if text.startswith(_FORMULA_PREFIXES) else text
