"""Finding weapons by the names that prose uses for them."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from madminute.models.former_names import index_by_former_name
from madminute.models.records.weapon import WeaponRecord
from madminute_schemas.notation.text import find_closest_matches, normalize_key, normalize_stat

# Each suggestion scans every name, so an unlimited count would take quadratic time.
_MAX_SUGGESTION_COUNT = 200
_MIN_SIMILARITY_PERCENT = 80
_MAX_NAME_LENGTH = 200
_WORD = re.compile(r"[^\W_]+")
_NAME_PREFIX = re.compile(r"(?:the |[0-9]{1,3}[.)] |(?:table|figure) [\w.-]{1,8} ?[:.–—-]? )", re.IGNORECASE)
_SUFFIX_START = re.compile(r"\s?[(\[{]|[,:] | [-–] |—|\n")


class Mention(NamedTuple):
    """A weapon's name within a longer text, with its character offsets."""

    weapon: WeaponRecord
    start: int
    end: int


class WeaponNameIndex:
    """Finds a weapon by its name or a former one, ignoring case, punctuation and footnote marks."""

    def __init__(self, weapons: Sequence[WeaponRecord]) -> None:
        # In a translated edition, an original name takes precedence over an equal translated one.
        translated = [(weapon.original_name, weapon) for weapon in weapons if weapon.original_name]
        named_weapons = [*((weapon.name, weapon) for weapon in weapons), *translated]
        self._by_exact_name = {name.casefold(): weapon for name, weapon in named_weapons}
        self._by_normalized_name: dict[str, WeaponRecord | None] = {}
        for name, weapon in named_weapons:
            # Names that differ only in punctuation require an exact match.
            key = normalize_key(name)
            self._by_normalized_name[key] = weapon if self._by_normalized_name.get(key, weapon) is weapon else None
        self._by_former_name = {
            normalize_key(name): weapon for name, weapon in index_by_former_name(weapons).items() if normalize_key(name)
        }
        self._suggestion_count = 0
        self._keys_by_initials = {
            key: list(group) for key, group in groupby(sorted(self._by_normalized_name), lambda k: k[:2])
        }
        all_names = [*self._by_exact_name, *index_by_former_name(weapons)]
        self._prefixes = {prefix for name in all_names for prefix in accumulate(_WORD.findall(name.casefold()))}

    def find_by_current_name(self, name: str) -> WeaponRecord | None:
        key = normalize_key(normalize_stat(name))
        return self._by_exact_name.get(name.casefold()) or (self._by_normalized_name.get(key) if key else None)

    def find_by_any_name(self, name: str) -> WeaponRecord | None:
        return self.find_exact(self.strip_affixes(name))

    def strip_affixes(self, text: str) -> str:
        """Return the known name in `text` without a list number or a suffix such as `(1908)`, or else `text`."""
        if len(text) > _MAX_NAME_LENGTH or self.find_exact(text):
            return text
        prefix = _NAME_PREFIX.match(text)
        for rest in (text, text[prefix.end() :]) if prefix else (text,):
            for end in reversed([*(suffix.start() for suffix in _SUFFIX_START.finditer(rest)), len(rest)]):
                if self.find_exact(rest[:end]):
                    return rest[:end]
        return text

    def find_mentions(self, text: str) -> list[Mention]:
        """Return the longest non-overlapping names in `text`. A single lowercase word, such as `knife`, is not one."""
        words = list(_WORD.finditer(text))
        mentions: list[Mention] = []
        for start_index, first_word in enumerate(words):
            if mentions and first_word.start() < mentions[-1].end:
                continue
            key, longest = "", None
            for end_index in range(start_index, len(words)):
                key += words[end_index][0].casefold()
                if key not in self._prefixes:
                    break
                weapon = self._by_normalized_name.get(key) or self._by_former_name.get(key)
                if weapon and not (end_index == start_index and first_word[0].islower()):
                    longest = Mention(weapon, first_word.start(), words[end_index].end())
            if longest:
                mentions.append(longest)
        return mentions

    def find_exact(self, name: str) -> WeaponRecord | None:
        return self.find_by_current_name(name) or self._by_former_name.get(normalize_key(normalize_stat(name)))

    def is_misspelling(self, name: str) -> bool:
        """Return whether `name` is a near match for a weapon's name that starts with the same letters."""
        key = normalize_key(name[:_MAX_NAME_LENGTH])
        return bool(
            find_closest_matches(
                key, self._keys_by_initials.get(key[:2], []), min_similarity_percent=_MIN_SIMILARITY_PERCENT
            )
        )

    def find_closest_match(self, name: str) -> WeaponRecord | None:
        self._suggestion_count += 1
        if self._suggestion_count > _MAX_SUGGESTION_COUNT:
            return None
        from rapidfuzz import fuzz, process

        match = process.extractOne(
            name[:100].casefold(),
            self._by_exact_name.keys(),
            scorer=fuzz.token_set_ratio,
            score_cutoff=_MIN_SIMILARITY_PERCENT,
        )
        return self._by_exact_name[match[0]] if match else None
