"""Detect, split and unwrap stat lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from madminute.readers.prose.lines import ProseLine
from madminute_schemas.notation.vocabularies import ACTIONS, TYPES
from madminute_schemas.weapons import PROFILE_KEYS

BULLET_PATTERN = re.compile("[•·∙●▪\uf0b7]")
# Substitutes for a bullet. The spaces distinguish them from `8/10`, `$1,200` and `-1`.
_OTHER_SEPARATORS = (" | ", " - ", " – ", " — ", " / ", " * ", " ◦ ", " ■ ", " ♦ ", " ‣ ", " ⋅ ", " ・ ", "; ", ", ")
# A line with this many stats is a profile, even if its Type is misspelt.
_MIN_FULL_PROFILE_STATS = 10
# Allows for a name before Type and ACT.
_MAX_WORDS_THROUGH_ACT = 9


def is_weapon_type(text: str) -> bool:
    return TYPES.parse_code(text) in TYPES.labels


def split_stat_line(text: str) -> list[str] | None:
    """Return the stats in `text`, including any leading name, or None if `text` is not a stat line."""
    text = text.removesuffix(".")
    stats = _split_on_bullets(text)
    if (
        len(stats) > 3
        and _count_numeric_stats(stats)
        and (len(stats) >= _MIN_FULL_PROFILE_STATS or _has_leading_weapon_type(stats))
    ):
        return stats
    for separator in _OTHER_SEPARATORS:
        if text.count(separator) + 1 >= _MIN_FULL_PROFILE_STATS:
            stats = [stat.strip() for stat in text.split(separator)]
            if _has_leading_weapon_type(stats) and _count_numeric_stats(stats) > 2:
                return stats
    return None


def is_profile_like(text: str) -> bool:
    """Return whether `text` has adjacent Type and ACT codes and several numbers, with any separator."""
    words = re.findall(r"\w+", text)
    pairs = pairwise(words[:_MAX_WORDS_THROUGH_ACT])
    has_codes = any(first in TYPES.labels and second in ACTIONS.labels for first, second in pairs)
    return has_codes and len(words) >= _MIN_FULL_PROFILE_STATS and _count_numeric_stats(words) > 2


def join_wrapped_profiles(lines: Iterable[ProseLine]) -> Iterator[ProseLine]:
    pending_line, previous_line_number = None, 0
    for line in lines:
        if (
            pending_line
            and line.number <= previous_line_number + 1
            and not line.is_table_cell
            and _is_profile_continuation(pending_line.text, line.text)
        ):
            pending_line = pending_line._replace(text=f"{pending_line.text} {line.text}")
        else:
            if pending_line:
                yield pending_line
            pending_line = line
        previous_line_number = line.number
    if pending_line:
        yield pending_line


def _is_profile_continuation(text: str, next_text: str) -> bool:
    if len(BULLET_PATTERN.findall(text)) < 4 or not (
        BULLET_PATTERN.match(text[-1]) or BULLET_PATTERN.search(next_text)
    ):
        return False
    max_field_count = len(PROFILE_KEYS) + 1
    return len(_split_on_bullets(f"{text} {next_text}")) <= max_field_count


def _split_on_bullets(text: str) -> list[str]:
    return [stat.strip() for stat in BULLET_PATTERN.split(text)]


def _has_leading_weapon_type(stats: list[str]) -> bool:
    return any(map(is_weapon_type, stats[:2]))


def _count_numeric_stats(stats: list[str]) -> int:
    return sum(stat[-1:].isdigit() for stat in stats)
