"""The custom columns that translate a text column, such as `Name (fr)`."""

from functools import lru_cache
from typing import NamedTuple

from madminute.config.languages import parse_language
from madminute.readers.tables.headers import get_text_qualifier, match_header
from madminute_schemas.notation.text import normalize_paragraphs
from madminute_schemas.weapons import COLUMNS, WEAPONS

TRANSLATED_KEYS = ("name", "notes", "description")
# In capitals, these mean the United Kingdom and an identifier, not Ukrainian and Indonesian.
_NON_LANGUAGE_QUALIFIERS = ("UK", "ID")


class TranslationHeader(NamedTuple):
    key: str
    language: str

    def __str__(self) -> str:
        return f"{COLUMNS[self.key].header} ({self.language})"


@lru_cache(maxsize=1 << 10)
def parse_translation_header(header: str) -> TranslationHeader | None:
    match, qualifier = match_header(WEAPONS, header), get_text_qualifier(WEAPONS, header)
    if not (match and qualifier) or match.column.key not in TRANSLATED_KEYS or qualifier in _NON_LANGUAGE_QUALIFIERS:
        return None
    language = parse_language(qualifier)
    return TranslationHeader(match.column.key, language) if language else None


def normalize_custom_cell(header: str, text: str) -> str:
    """Normalize a translation as its original column is normalized, and any other custom cell as paragraphs."""
    translation = parse_translation_header(header)
    if translation is None:
        return normalize_paragraphs(text)
    notation = COLUMNS[translation.key].notation
    text = notation.normalize_text(text)
    return "" if notation.is_blank(text) else text
