"""The expected hits in a Round and in a Mad Minute, for each fire mode."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from madminute.rules import to_hit
from madminute.rules.dice import compute_roll_chance
from madminute.rules.fire_modes import compute_fire_modes
from madminute.rules.mad_minute import Timeline, list_mad_minute_capacities, simulate_minute
from madminute.rules.mode_names import MODE_NAMES
from madminute.rules.reloading import compute_reload
from madminute.rules.rulebook import Rules
from madminute.rules.stat_value import unwrap_stat
from madminute.rules.weapon import Weapon

# By fire mode, in the order of `MODE_NAMES`: the number of shots that take each penalty.
PenaltiesByMode = Mapping[str, Mapping[int, int]]


class ExpectedHits(NamedTuple):
    mode: str
    hits: float
    shots: int


def count_round_penalties(rules: Rules, weapon: Weapon) -> PenaltiesByMode:
    """Return the penalties of one Round that starts fully loaded, as `attack` resolves it with no modifiers."""
    modes = compute_fire_modes(rules, weapon.mechanics)
    timelines = {mode: to_hit.count_shots_per_action(rules, weapon.mechanics, modes[mode]) for mode in modes}
    return _count_penalties(rules, weapon, timelines)


def count_minute_penalties(rules: Rules, weapon: Weapon) -> PenaltiesByMode:
    """Return the penalties of a Mad Minute with the first capacity.

    The result is empty if the Mad Minute is overridden, since no timeline agrees with the entered value.
    """
    mechanics = weapon.mechanics
    capacities = list_mad_minute_capacities(mechanics)
    if not capacities or (weapon.mad_minute and weapon.mad_minute.origin == "overridden"):
        return {}
    reload = compute_reload(rules, mechanics, capacities[0])
    timelines = {
        mode: simulate_minute(rules, mechanics, fire_mode, capacities[0], reload).timeline
        for mode, fire_mode in compute_fire_modes(rules, mechanics).items()
    }
    return _count_penalties(rules, weapon, timelines)


def compute_best_hits(
    rules: Rules, penalties_by_mode: PenaltiesByMode, number_to_hit: int, skill_and_stat: int
) -> ExpectedHits | None:
    """Return the mode with the most expected hits, the first if several tie, or None if there is no mode."""
    roll = number_to_hit - skill_and_stat
    hits_by_mode = {
        mode: sum((count * compute_roll_chance(rules, roll - penalty) for penalty, count in counts.items()), Fraction())
        for mode, counts in penalties_by_mode.items()
    }
    if not hits_by_mode:
        return None
    best_mode = max(hits_by_mode, key=hits_by_mode.__getitem__)
    return ExpectedHits(best_mode, float(hits_by_mode[best_mode]), sum(penalties_by_mode[best_mode].values()))


def _count_penalties(rules: Rules, weapon: Weapon, timelines: Mapping[str, Timeline]) -> PenaltiesByMode:
    counts_by_mode = {
        mode: _count_mode_penalties(rules, weapon, mode, timelines[mode]) for mode in MODE_NAMES if mode in timelines
    }
    return {mode: dict(counts) for mode, counts in counts_by_mode.items() if counts}


def _count_mode_penalties(rules: Rules, weapon: Weapon, mode: str, timeline: Timeline) -> Counter[int] | None:
    """Return the number of shots in `timeline` with each penalty, or None if recoil depends on a blank stat."""
    mechanics, round_actions = weapon.mechanics, rules.numbers.round_actions
    recoil_per_shot = to_hit.get_recoil_per_shot(rules, mechanics, mode, weapon.entry.rm)
    is_low_calibre = to_hit.is_low_calibre(rules, mechanics, unwrap_stat(weapon.pen), unwrap_stat(weapon.dc))
    if recoil_per_shot is None or (is_low_calibre is None and mode == "single"):
        return None
    is_muzzle_loader = mechanics.effective_feed == "muzzle"
    first_reload_index = timeline.index("reload") if is_muzzle_loader and "reload" in timeline else len(timeline)
    shot_counts = tuple(event if isinstance(event, int) else 0 for event in timeline)
    # The distinct Rounds: the shots in each Action, and the number of Actions before any rushed reload.
    rounds = Counter(
        (shot_counts[start : start + round_actions], min(round_actions, max(0, first_reload_index - start)))
        for start in range(0, len(timeline), round_actions)
    )
    counts: Counter[int] = Counter()
    for (round_shots, unrushed_action_count), round_count in rounds.items():
        volleys = to_hit.compute_recoil_penalties(
            rules, mode, round_shots, recoil_per_shot, is_low_calibre=bool(is_low_calibre), two_handed=False
        )
        for action_index, volley in enumerate(volleys):
            penalty = to_hit.get_action_penalty(rules, action_index + 1)
            if action_index >= unrushed_action_count:
                penalty += rules.numbers.rushed_acc
            for recoil in volley:
                counts[penalty + recoil] += round_count
    return counts
