"""A weapon's fire modes."""

from typing import NamedTuple

from madminute.rules.mechanics import Mechanics
from madminute.rules.rulebook import Rules


class FireMode(NamedTuple):
    """An attack of up to `shots`, which can be repeated every `interval` Actions."""

    shots: int
    interval: int = 1
    # A Long Burst starts in a Round's first phase and takes all its Actions.
    takes_full_round: bool = False
    max_shots_per_round: int | None = None


def compute_fire_modes(rules: Rules, mechanics: Mechanics) -> dict[str, FireMode]:
    """Return the fire modes by id. The Mad Minute uses the first."""
    rate = mechanics.rof
    if rate is None:
        return {}
    modes = {}
    if rate.auto:
        modes["long-burst"] = FireMode(rate.auto, takes_full_round=True)
        modes["short-burst"] = FireMode(
            max(1, rate.auto // rules.numbers.short_burst_divisor), max_shots_per_round=rate.auto
        )
    if rate.single:
        shots, interval = rate.single.numerator, rate.single.denominator
        if mechanics.burst and (rate.auto or mechanics.burst_only):
            modes["controlled-burst"] = FireMode(shots * mechanics.burst, interval, max_shots_per_round=rate.auto)
        modes["single"] = FireMode(shots, interval)
    if mechanics.can_be_fanned:
        modes["fanning"] = FireMode(rules.numbers.fanning_rof)
    elif mechanics.slam_fire:
        modes["slam-fire"] = FireMode(rules.numbers.fanning_rof)
    return modes
