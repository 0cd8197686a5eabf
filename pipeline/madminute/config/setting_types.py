"""The value types of settings, each with its description and parser."""

import codecs
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from madminute.config.languages import parse_language
from madminute.findings.messages import format_list
from madminute.findings.registry import CODES
from madminute_schemas.notation.prices import is_currency
from madminute_schemas.notation.text import normalize_key, normalize_line
from madminute_schemas.notation.vocabularies import LOADERS

_URL = re.compile(r"https?://[^\s/?#]\S*", re.IGNORECASE)


class SettingType(NamedTuple):
    """`description` states the accepted values. `parse` returns None for any other value."""

    description: str
    parse: Callable[[object], Any]


def define_text_type(description: str, is_valid: Callable[[str], object] = lambda _: True) -> SettingType:
    def parse_value(value: object) -> str | None:
        return normalize_line(value) if isinstance(value, str) and is_valid(value) else None

    return SettingType(description, parse_value)


def define_text_list_type(description: str, is_valid: Callable[[str], bool] = lambda _: True) -> SettingType:
    """Define a type for a list of strings. A single string is accepted as a list of one."""

    def parse_value(value: object) -> tuple[str, ...] | None:
        items: list[Any] = value if isinstance(value, list) else [value]
        return tuple(items) if all(isinstance(item, str) and is_valid(item) for item in items) else None

    return SettingType(description, parse_value)


def define_choice_type(*choices: str) -> SettingType:
    choices_by_key = {normalize_key(choice): choice for choice in choices}
    return SettingType(
        format_list(f'"{choice}"' for choice in choices), lambda value: choices_by_key.get(normalize_key(str(value)))
    )


def define_number_type(min_value: float, max_value: float) -> SettingType:
    def parse_value(value: object) -> float | None:
        if isinstance(value, bool) or not isinstance(value, int | float):
            return None
        return value if min_value <= value <= max_value else None

    return SettingType(f"a number from {min_value} to {max_value}, without quotation marks", parse_value)


def _parse_urls(value: object) -> tuple[tuple[str, str], ...] | None:
    """Return the (file name, URL) pairs of the `[pull]` table, or None if it is invalid."""
    if not isinstance(value, dict) or "\0" in "".join(value):
        return None
    if not all(isinstance(url, str) and _URL.fullmatch(url.strip()) for url in value.values()):
        return None
    return tuple((file, url.strip()) for file, url in value.items())


def _is_encoding(name: str) -> bool:
    try:
        return isinstance(codecs.decode(b"", name), str)
    except (LookupError, TypeError):
        return False


def _is_warning_code(code: str) -> bool:
    return code in CODES and CODES[code].severity == "warning"


TEXT = define_text_type("text in quotation marks")
BOOLEAN = SettingType(
    "true or false, without quotation marks", lambda value: value if isinstance(value, bool) else None
)
COLOUR = define_text_type('a colour such as "#8a2b1d"', re.compile("#[0-9a-fA-F]{6}").fullmatch)
CURRENCY = define_text_type('a currency, such as "$" or "credits"', is_currency)
ENCODING = define_text_type('the name of an encoding, such as "cp1251" or "mac_roman"', _is_encoding)
LANGUAGE = SettingType(
    'a language code, such as "fr" or "pt-BR"', lambda value: parse_language(value) if isinstance(value, str) else None
)
MARKDOWN = SettingType(TEXT.description, lambda value: value.strip() if isinstance(value, str) else None)
TEXT_LIST = define_text_list_type("a list of texts, each in quotation marks")
PATHS = define_text_list_type('a list of files or directories, such as ["raw"]')
CHAPTER_FILES = define_text_list_type('a list of files, such as ["chapters/introduction.md"]')
HEADERS = define_text_list_type('a list of column headers, such as ["RNG", "CAP", "Nation"]')
LOADER_CODES = define_text_list_type(
    f'a list of loaders, such as ["strip"], from {format_list(LOADERS.labels, "and")}', LOADERS.labels.__contains__
)
WORKSHEET_NAMES = define_text_list_type('a list of worksheet or file names, such as ["Armour"]')
WARNING_CODES = define_text_list_type(
    'a list of warning codes, such as ["missing-feed"] (`madminute codes` lists them; errors cannot be switched off)',
    _is_warning_code,
)
URLS = SettingType(
    'a heading, [pull], over lines such as "raw/weapons.xlsx" = "https://...": the file name in quotation marks, '
    "then a web address that starts with https:// and has no spaces",
    _parse_urls,
)
