"""A weapon's translations, which its source row holds as custom columns such as `Name (fr)`."""

from collections import defaultdict
from collections.abc import Iterable

from madminute.config.languages import list_fallback_languages
from madminute.models.records.weapon import Translation, WeaponRecord
from madminute.readers.tables.translation_columns import TRANSLATED_KEYS, TranslationHeader, parse_translation_header


def split_custom_cells(cells: Iterable[tuple[str, str | None]]) -> tuple[dict[str, str | None], dict[str, Translation]]:
    """Return a record's `extra` and its `translations`."""
    extra: dict[str, str | None] = {}
    texts: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for header, text in cells:
        translation = parse_translation_header(header)
        if translation is None:
            extra[header] = text
        elif text:
            texts[translation.language].setdefault(translation.key, text)
    return extra, {language: Translation(**fields) for language, fields in sorted(texts.items())}


def list_custom_cells(weapon: WeaponRecord) -> dict[str, str | None]:
    """Return the custom and translation cells of `weapon`, by header."""
    return dict(weapon.extra) | {
        str(TranslationHeader(key, language)): text
        for language, translation in weapon.translations.items()
        for key in TRANSLATED_KEYS
        if (text := getattr(translation, key))
    }


def find_translated_texts(weapon: WeaponRecord, language: str) -> dict[str, str]:
    """Return each text of `weapon` that has a translation into `language`, by column key."""
    return {
        key: text
        for code in reversed(list_fallback_languages(language))
        for key in TRANSLATED_KEYS
        if (text := getattr(weapon.translations.get(code), key, None))
    }
