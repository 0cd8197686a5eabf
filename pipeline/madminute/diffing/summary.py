"""Groups the weapons' changes by root cause, with the largest moves first."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from madminute.diffing.causes import CALIBRE_CAUSE, LIVE_FIGURE_CAUSE, find_root_cause, get_source_key
from madminute.diffing.matching import WeaponPair
from madminute.diffing.records import CauseSummary, Change, Difference, Move
from madminute.models.stat_numbers import ORDINAL_CODES, extract_stat_numbers, normalize_price
from madminute.rules.rule_numbers import RuleNumbers
from madminute_schemas.rule_tables import CALIBRES
from madminute_schemas.weapons import COLUMNS

_MAX_NAMED_RULES = 3
# A move in one of these stats is a fraction of its scale, since its zero is arbitrary.
_SCALE_LENGTHS = {"acc": 10} | {key: len(codes) - 1 for key, codes in ORDINAL_CODES.items()}
_CAUSES_BY_GROUP = {
    "loads": "The ammunition table",
    "accessories": "The accessory table",
    "secondary_attack": "Changes to a fitted weapon",
    "variant": "Changes to a base weapon",
}
_CALIBRE_DEPENDENT_KEYS = ("cal", "pen", "dc", "rof")
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


def summarize_changes(difference: Difference, pairs: Iterable[WeaponPair], numbers: RuleNumbers) -> list[CauseSummary]:
    """Return a summary for each cause. Every change in `difference.changed` is a move in exactly one."""
    pairs_by_name = {pair.new.name: pair for pair in pairs}
    classifier = _CauseClassifier(difference, {pair.new.cal for pair in pairs_by_name.values() if pair.new.cal})
    moves_by_cause: defaultdict[str, list[Move]] = defaultdict(list)
    for changed in difference.changed:
        pair = pairs_by_name[changed.name]
        stat_sizes = _measure_stat_moves(pair, numbers)
        for change in changed.changes:
            cause = classifier.describe_cause(find_root_cause(change, changed.changes), pair)
            is_column = change.key in COLUMNS
            size = stat_sizes.get(change.key) if is_column else _measure_text_move(change)
            moves_by_cause[cause].append(Move(changed.name, change.field, change.old, change.new, size, is_column))

    def get_sort_key(move: Move) -> tuple[bool, float, int]:
        """The other lines mostly restate the stats, so a stat comes first. The shorter text wins a tie."""
        return not (move.is_column and move.size), -(move.size or 0), len(move.new)

    summaries = [
        CauseSummary(cause, len({move.weapon for move in moves}), sorted(moves, key=get_sort_key))
        for cause, moves in moves_by_cause.items()
    ]
    return sorted(summaries, key=lambda summary: (-(summary.moves[0].size or 0), -summary.weapon_count))


class _CauseClassifier:
    def __init__(self, difference: Difference, used_calibres: set[str]) -> None:
        rules = [(rule, rule) for rule in difference.house_rules_added]
        rules += [(rule, f"withdrawn “{rule}”") for rule in difference.house_rules_removed]
        rows_by_table = {
            name: [row.name for rows in (table.added, table.changed) for row in rows]
            for name, table in difference.rule_tables.items()
        }
        self._changed_calibres = set(rows_by_table.pop(CALIBRES.name, ()))
        texts = []
        for rule, text in rules:
            calibres = {calibre for calibre in used_calibres if rule.startswith(f"{calibre} ")}
            self._changed_calibres |= calibres
            texts += [] if calibres else [text]
        texts += (name for names in rows_by_table.values() for name in names)
        if len(texts) > _MAX_NAMED_RULES:
            texts[_MAX_NAMED_RULES:] = [f"and {len(texts) - _MAX_NAMED_RULES:,} more"]
        self._rule_cause = f"House rule{'s' if texts[1:] else ''}: {'; '.join(texts)}" if texts else None

    def describe_cause(self, root: Change, pair: WeaponPair) -> str:
        """Return the name of what caused `root`, which no other change to the weapon caused."""
        if root.cause == LIVE_FIGURE_CAUSE:
            return f"Live figures in {root.field}"
        # The key of an origin is `origins:`, a column's key and an optional suffix.
        key = root.key.removeprefix("origins:").partition(".")[0]
        old_provenance = pair.old.origins.to_dict().get(key)
        was_entered = root.key == key and old_provenance and old_provenance.origin in ("typed", "overridden")
        is_calculated = root.derived and not was_entered and not root.field.startswith("Origin of ")
        follows_calibre = pair.old.cal == pair.new.cal and (is_calculated or key == "cal")
        if root.cause == CALIBRE_CAUSE or (
            follows_calibre and key in _CALIBRE_DEPENDENT_KEYS and pair.new.cal in self._changed_calibres
        ):
            return f"Calibre {pair.new.cal}"
        group_key = get_source_key(root).partition(".")[0]
        if is_calculated and (cause := _CAUSES_BY_GROUP.get(group_key, self._rule_cause)):
            return cause
        return f"{'Inherited changes' if root.inherited_from else 'Changes'} to {root.field}"


def _measure_stat_moves(pair: WeaponPair, numbers: RuleNumbers) -> Mapping[str, float]:
    """Return the size of the move in each stat that both versions have, by column key."""
    old_stats, new_stats = (extract_stat_numbers(weapon, numbers, "metric") for weapon in pair)
    if len({normalize_price(weapon.price).currency for weapon in pair if weapon.price}) > 1:
        del old_stats["price"]
    sizes: dict[str, float] = {}
    for key, old in old_stats.items():
        new, column_key = new_stats[key], key.partition(".")[0]
        if old is not None and new is not None and old != new:
            size = abs(new - old) / _SCALE_LENGTHS[key] if key in _SCALE_LENGTHS else _compute_relative_change(old, new)
            sizes[column_key] = max(size, sizes.get(column_key, 0))
    return sizes


def _measure_text_move(change: Change) -> float | None:
    """Return the largest relative change in a number of `change`, or None unless only its numbers differ."""
    if _NUMBER.sub("#", change.old) != _NUMBER.sub("#", change.new):
        return None
    old_numbers, new_numbers = (map(float, _NUMBER.findall(text)) for text in (change.old, change.new))
    return max(map(_compute_relative_change, old_numbers, new_numbers), default=None)


def _compute_relative_change(old: float, new: float) -> float:
    """Return the difference as a fraction of the larger magnitude, so that doubling and halving are equal."""
    return abs(new - old) / max(abs(old), abs(new)) if old != new else 0
