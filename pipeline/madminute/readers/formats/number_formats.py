"""Extract the currency or unit from a cell's number format."""

import re

from madminute_schemas.notation.measures import find_unit
from madminute_schemas.notation.prices import is_currency

# The groups capture the literal text that a format displays.
_FORMAT_TOKEN = re.compile(
    r"""
      \[\$([^\]-]*)[^\]]*\]   # a currency and its locale: [$£-809]
    | \[[^\]]*\]              # a colour or a condition
    | "([^"]*)"               # quoted text
    | \\(.)                   # an escaped character
    | [_*].                   # padding
    | ([^\x00-\x7f]|\$)       # a symbol that needs no quoting
    """,
    re.VERBOSE,
)
_NUMBER = re.compile(r"[-−(]*[0-9](?:[0-9.,'\s]*[0-9])?\)?")


def parse_unit_from_format(format_code: str) -> str | None:
    """Return the unit or currency in an Excel `format_code` such as `[$£-809]#,##0` or `0.0 "kg"`."""
    positive_section = format_code.partition(";")[0]
    tokens = _FORMAT_TOKEN.findall(positive_section)
    return _match_unit("".join("".join(groups) for groups in tokens))


def parse_unit_from_display_text(text: str) -> str | None:
    """Return the unit or currency in a formatted number such as `1.200,00 €`."""
    return _match_unit(_NUMBER.sub("", text))


def _match_unit(text: str) -> str | None:
    text = text.strip()
    return text if find_unit(text) or is_currency(text) else None
