"""Range difficulties, and the penalty on each shot of a Round."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from madminute.rules.fire_modes import FireMode
from madminute.rules.mad_minute import simulate_actions
from madminute.rules.mechanics import Mechanics
from madminute.rules.mode_names import BURST_MODES, RAPID_MODES
from madminute.rules.rulebook import Rules
from madminute_schemas.notation.measures import Range
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.stats import BY_SHOT, NOT_POSSIBLE, Penetration
from madminute_schemas.rule_tables import RangeBand

BOW_FORBIDDEN_POSTURES = ("running", "prone")


class Band(NamedTuple):
    range_band: RangeBand
    up_to: Number
    # None where the table says N/A.
    difficulty: int | None


def list_range_bands(rules: Rules, fires_as: str, max_metres: Number) -> tuple[Band, ...]:
    """Return the range bands up to `max_metres`. The last is truncated to `max_metres`."""
    bands = []
    for row in rules.bands:
        difficulty = getattr(row, "smg" if fires_as == "carbine" else fires_as)
        bands.append(Band(row, min(row.up_to, max_metres), None if difficulty == NOT_POSSIBLE else difficulty))
        if row.up_to >= max_metres:
            break
    return tuple(bands)


def convert_to_metres(rules: Rules, distance: Range) -> Number:
    return distance.to_metres(rules.numbers.kilometre, rules.numbers.mile)


def compute_minimum_range(rules: Rules, rng: Range) -> Number:
    return convert_to_metres(rules, rng.minimum) if rng.minimum else 0


def get_action_penalty(rules: Rules, action_number: int) -> int:
    """Return the penalty for attacking in the Action `action_number` of a Round, counted from 1."""
    return rules.numbers.second_action if action_number > 1 else 0


def is_posture_forbidden(mechanics: Mechanics, posture: str) -> bool:
    return mechanics.type == "BOW" and posture in BOW_FORBIDDEN_POSTURES


def is_low_calibre(rules: Rules, mechanics: Mechanics, pen: Penetration | None, dc: Number | None) -> bool | None:
    """Return whether the low-calibre recoil rule applies, or None if `pen` or `dc` is missing."""
    if mechanics.family != "firearm" or mechanics.recoilless:
        return False
    if pen is None or dc is None:
        return None
    max_pen = max(size.pen for size in rules.shot_sizes) if pen == BY_SHOT else int(pen)
    return max_pen + dc <= rules.numbers.low_calibre


def count_shots_per_action(rules: Rules, mechanics: Mechanics, fire_mode: FireMode) -> tuple[int, ...]:
    """Return the shot count of each Action in one Round, with the largest capacity and no reload."""
    actions = rules.numbers.round_actions
    if mechanics.cap is None:
        loaded = fire_mode.shots * actions
    else:
        loaded = max(mechanics.cap.sizes) + (1 if mechanics.cap.plus_one else 0)
    one_round = simulate_actions(
        actions, actions, fire_mode, initial_shots=loaded, capacity=loaded, reload_actions=actions
    )
    return tuple(event for event in one_round.timeline if isinstance(event, int))


def compute_recoil_penalties(
    rules: Rules, mode: str, shots: tuple[int, ...], recoil_per_shot: Number, *, is_low_calibre: bool, two_handed: bool
) -> tuple[tuple[int, ...], ...]:
    """Return each shot's recoil penalty, grouped by Action. Recoil accumulates across the Round."""
    if mode in RAPID_MODES:
        recoil_per_shot *= rules.numbers.fanning_recoil
    elif is_low_calibre and mode not in BURST_MODES:
        recoil_per_shot = Fraction(recoil_per_shot, rules.numbers.low_calibre_divisor)
    grip_bonus = rules.numbers.two_handed if two_handed else 0
    volleys, already_fired = [], 0
    for shot_count in shots:
        # A penalty is negative, so rounding up drops its fraction.
        penalties = [
            ceil(recoil_per_shot * shot_index) for shot_index in range(already_fired, already_fired + shot_count)
        ]
        volleys.append(tuple(min(0, penalty + grip_bonus) for penalty in penalties))
        already_fired += shot_count
    return tuple(volleys)


def get_recoil_per_shot(rules: Rules, mechanics: Mechanics, mode: str, rm: Number | None) -> Number | None:
    """Return the penalty that each shot adds in `mode`, or None for a burst if `rm` is missing."""
    if mechanics.recoilless:
        return 0
    if mode in BURST_MODES:
        return rm
    return 0 if mechanics.family in ("bow", "thrown") else rules.numbers.recoil


def can_use_two_hands(mechanics: Mechanics, mode: str) -> bool:
    return mechanics.fires_as == "handgun" and mode == "single"
