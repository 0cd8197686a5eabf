"""Escapes values for each template language."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import jinja2
import msgspec
from markupsafe import escape

from madminute.renderers.safe_code import SafeCode
from madminute.renderers.typst.literals import escape_typst_text

_MARKDOWN_SPECIAL = re.compile(
    r"[\\`*_\[\]|~^#{}!]|\$(?![0-9])|(?<=:)[:\w]|(?<=www)\.|(?<=:)/|^[-+=](?![0-9])|(?<=^[0-9])[.)](?= )"
)
_MARKDOWN_ENTITIES = str.maketrans({"<": "&lt;", ">": "&gt;", "&": "&amp;", "\n": " "})
_TEX_SPECIAL = {
    **{ord(character): f"\\{character}" for character in "#$%&_{}"},
    ord("\\"): r"\textbackslash{}",
    ord("~"): r"\textasciitilde{}",
    ord("^"): r"\textasciicircum{}",
}
_SIGNED_NUMBER = re.compile(r"[-+][0-9./½⅓¼]+")


def _escape_markdown(value: Any) -> str:
    def escape_match(match: re.Match[str]) -> str:
        # Homebrewery reads `::` and `:name:` as commands. A letter takes no backslash, so it becomes an entity.
        return f"&#{ord(match[0])};" if match[0].isalnum() else f"\\{match[0]}"

    text = _MARKDOWN_SPECIAL.sub(escape_match, str(value).translate(_MARKDOWN_ENTITIES))
    return re.sub(r"^([0-9]{2,9})([.)])(?= )", r"\1\\\2", text)


def to_json(value: Any) -> SafeCode:
    return SafeCode(msgspec.json.encode(_convert_named_tuples(value), enc_hook=_to_serializable).decode())


def _convert_named_tuples(value: Any) -> Any:
    """msgspec would write a named tuple, such as the settings or each of the sections, as a bare list."""
    if isinstance(value, dict):
        return {key: _convert_named_tuples(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_to_dict_if_named_tuple(item) for item in value]
    return _to_dict_if_named_tuple(value)


def _to_dict_if_named_tuple(value: Any) -> Any:
    return value._asdict() if hasattr(type(value), "_asdict") else value


def _to_serializable(value: Any) -> Any:
    return dict(value) if isinstance(value, Mapping) else str(value)


def to_script_safe_json(value: Any) -> SafeCode:
    """Return JSON that is safe inside an HTML script element."""
    return SafeCode(to_json(value).replace("<", "\\u003c"))


def is_formula_like(text: str) -> bool:
    """Return whether a spreadsheet program might evaluate `text` as a formula."""
    return text.startswith(("=", "+", "-", "@", "\t")) and not _SIGNED_NUMBER.fullmatch(text)


def _escape_csv_field(value: Any) -> str:
    text = str(value)
    if is_formula_like(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if re.search('[",;\t\n]', text) else text


ESCAPERS_BY_LANGUAGE: dict[str, Callable[[Any], str]] = {
    "typ": escape_typst_text,
    "md": _escape_markdown,
    "json": to_json,
    "tex": lambda value: str(value).translate(_TEX_SPECIAL),
    **dict.fromkeys(("html", "htm", "xml", "svg"), escape),
    **dict.fromkeys(("yaml", "yml", "toml", "js"), to_script_safe_json),
    **dict.fromkeys(("csv", "tsv"), _escape_csv_field),
}


def create_finalizer(language: str) -> Callable[[Any], str]:
    """Return the Jinja `finalize` function that escapes each `{{ value }}` for `language`."""
    escape_value = ESCAPERS_BY_LANGUAGE.get(language, str)
    has_null = escape_value in (to_json, to_script_safe_json)

    def finalize(value: Any) -> str:
        if isinstance(value, SafeCode):
            return value
        if isinstance(value, jinja2.Undefined):
            # `str` raises UndefinedError, which the JSON encoder would wrap.
            value = str(value)
        return "" if value is None and not has_null else escape_value(value)

    return finalize
