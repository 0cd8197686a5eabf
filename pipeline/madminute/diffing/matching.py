"""Pairs the weapons of two versions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rapidfuzz import fuzz

from madminute.diffing.records import LikelyRename
from madminute.models.former_names import index_by_former_name
from madminute.models.records.weapon import WeaponRecord
from madminute_schemas.weapons import PROFILE_KEYS

# Above this count of candidate pairs, only weapons with equal profiles are compared.
_MAX_CANDIDATE_PAIRS = 10_000
# The maximum count of differing profile stats in a rename: for any names, and for similar names.
_MAX_DIFFERENCES, _MAX_DIFFERENCES_FOR_SIMILAR_NAMES = 2, 6
_MIN_NAME_SIMILARITY = 80


class WeaponPair(NamedTuple):
    old: WeaponRecord
    new: WeaponRecord


class MatchResult(NamedTuple):
    pairs: list[WeaponPair]
    added: list[WeaponRecord]
    removed: list[WeaponRecord]


def match_weapons(old: Sequence[WeaponRecord], new: Sequence[WeaponRecord]) -> MatchResult:
    """Pair weapons by case-insensitive name, or else by the Formerly column of either version."""
    unmatched = {weapon.name.casefold(): weapon for weapon in old}
    old_weapons_by_id = {weapon.id: unmatched.pop(weapon.name.casefold(), None) for weapon in new}
    for former_name, weapon in index_by_former_name(new).items():
        old_weapons_by_id[weapon.id] = old_weapons_by_id[weapon.id] or unmatched.pop(former_name, None)
    old_weapons_by_former_name = index_by_former_name(old)
    for weapon in new:
        if not old_weapons_by_id[weapon.id] and (old_weapon := old_weapons_by_former_name.get(weapon.name.casefold())):
            old_weapons_by_id[weapon.id] = unmatched.pop(old_weapon.name.casefold(), None)
    return MatchResult(
        pairs=[WeaponPair(old_weapon, weapon) for weapon in new if (old_weapon := old_weapons_by_id[weapon.id])],
        added=[weapon for weapon in new if not old_weapons_by_id[weapon.id]],
        removed=list(unmatched.values()),
    )


def find_likely_renames(match_result: MatchResult) -> list[LikelyRename]:
    """Return removed and added weapons that are similar, closest first. No weapon is in two pairs."""
    scored = []
    for old_weapon, new_weapon in _iter_rename_candidates(match_result):
        difference_count = sum(
            old_weapon.printed.get_text(key) != new_weapon.printed.get_text(key) for key in PROFILE_KEYS
        )
        similarity = fuzz.token_set_ratio(old_weapon.name.casefold(), new_weapon.name.casefold())
        max_differences = _MAX_DIFFERENCES_FOR_SIMILAR_NAMES if similarity >= _MIN_NAME_SIMILARITY else _MAX_DIFFERENCES
        if old_weapon.type == new_weapon.type and difference_count <= max_differences:
            scored.append((difference_count, -similarity, old_weapon.name, new_weapon.name))
    renames, paired_names = [], set()
    for _, _, old, new in sorted(scored):
        if old not in paired_names and new not in paired_names:
            paired_names |= {old, new}
            renames.append(LikelyRename(old, new))
    return renames


def _iter_rename_candidates(match_result: MatchResult) -> Iterator[tuple[WeaponRecord, WeaponRecord]]:
    if len(match_result.removed) * len(match_result.added) <= _MAX_CANDIDATE_PAIRS:
        yield from product(match_result.removed, match_result.added)
        return
    by_profile: defaultdict[str, list[WeaponRecord]] = defaultdict(list)
    for weapon in match_result.removed:
        by_profile[weapon.profile].append(weapon)
    for weapon in match_result.added:
        if len(by_profile[weapon.profile]) == 1:
            yield by_profile[weapon.profile][0], weapon
