"""Formatting values, lists, counts and suggestions for messages."""

import re
from collections.abc import Iterable, Mapping

from madminute_schemas.notation.text import find_closest_matches, normalize_line

# The scheme may be misspelt or absent. The match extends to the end of the enclosing string literal, if there is one.
_URL = re.compile(
    r"""
    (?<![\w.-])
    (?: (?P<scheme>[a-z]++:/++) (?:[^\s/]*@)? (?P<host>[\w.:-]*+)
      | (?P<bare_host>[\w-]++(?:\.[\w-]++)++(?::[0-9]+)?) (?=[/?]) )
    .*? (?=['"](?:[,}\]:]|\.?$)|$)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def quote_value(text: str) -> str:
    text = normalize_line(text)
    return f"“{text if len(text) <= 60 else text[:57] + '...'}”"


def redact_urls(text: str) -> str:
    """Reduce each URL in `text` to its scheme and host, because the rest may be a secret share token."""
    return _URL.sub(r"\g<scheme>\g<host>\g<bare_host>/...", text)


def format_list(items: Iterable[str], conjunction: str = "or") -> str:
    *others, last_item = items
    return f"{', '.join(others)} {conjunction} {last_item}" if others else last_item


def format_suggestion(raw_value: str, choices: Iterable[str] | Mapping[str, str]) -> str:
    """Return `Did you mean X? ` for the choice closest to `raw_value`, or an empty string.

    If `choices` is a mapping, its keys are matched and its values are suggested.
    """
    choices_by_key = choices if isinstance(choices, Mapping) else {choice.casefold(): choice for choice in choices}
    matches = find_closest_matches(raw_value[:80].casefold(), choices_by_key.keys(), min_similarity_percent=70)
    return f"Did you mean {choices_by_key[matches[0]]}? " if matches else ""


def format_count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
