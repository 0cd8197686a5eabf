"""Indexes of weapon names, for the columns that refer to another weapon."""

from collections.abc import Callable

from madminute.validation.parsed_rows import ParsedRows

# Each suggestion scans every name in the book, so their count is capped to keep the time linear.
MAX_SUGGESTION_COUNT = 100


def index_weapon_names(rows: ParsedRows, normalize_name: Callable[[str], str]) -> dict[str, int]:
    """Map each name, after `normalize_name`, to the index of its first row."""
    indexes: dict[str, int] = {}
    for index, name in enumerate(rows.values["name"]):
        if name:
            indexes.setdefault(normalize_name(name), index)
    return indexes


def map_spellings_to_names(rows: ParsedRows) -> dict[str, str]:
    """Map each case-folded current or former name to the current name."""
    names: dict[str, str] = {}
    for name, former_names in zip(rows.values["name"], rows.values["formerly"], strict=True):
        if name:
            names |= {spelling.casefold(): name for spelling in (name, *(former_names or ()))}
    return names
