"""Serializing and escaping values for Typst code and markup."""

import re
from collections.abc import Mapping

from madminute.renderers.safe_code import SafeCode

_SPECIAL_IN_MARKUP = re.compile(r"[!-/:-@\[-`{-~\n]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_FIRST_STRONG_ISOLATE, _POP_DIRECTIONAL_ISOLATE = "\u2068", "\u2069"


def to_typst_literal(value: object) -> SafeCode:
    return SafeCode(_format_literal(value))


def _format_literal(value: object) -> str:
    if isinstance(value, SafeCode):
        return value
    if isinstance(value, str):
        escaped = value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        return f'"{escaped}"'
    if isinstance(value, (list, tuple)):
        # Without the trailing comma, a single item in parentheses is not an array.
        return f"({','.join(map(_format_literal, value))},)" if value else "()"
    if value is None or isinstance(value, (int, float)):
        return str(value).lower()
    if isinstance(value, Mapping):
        pairs = "".join([f"{_format_literal(str(key))}:{_format_literal(item)}," for key, item in value.items()])
        return f"({pairs or ':'})"
    return _format_literal(str(value))


def format_typst_call(function: str, *arguments: object) -> SafeCode:
    """Return a call in markup mode. The semicolon ends the expression, so that following text is not parsed as code."""
    return SafeCode(f"#{function}({', '.join(map(_format_literal, arguments))});")


def isolate_rtl_text(text: str) -> str:
    """Wrap each line of `text` in Unicode directional isolates, if it has right-to-left characters."""
    if text.isascii() or not _RIGHT_TO_LEFT.search(text):
        return text
    return "\n".join(_FIRST_STRONG_ISOLATE + line + _POP_DIRECTIONAL_ISOLATE for line in text.split("\n"))


def escape_typst_text(value: object) -> str:
    if isinstance(value, int | float):
        return to_typst_literal(value)
    # A `\u{...}` escape is valid both in markup and in a string literal.
    return _SPECIAL_IN_MARKUP.sub(lambda match: f"\\u{{{ord(match[0]):x}}}", isolate_rtl_text(str(value)))
