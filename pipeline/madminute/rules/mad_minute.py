"""The Mad Minute: fire until empty, reload completely, and repeat for a minute."""

from functools import lru_cache
from typing import Literal, NamedTuple

from madminute.config.labels import load_labels
from madminute.findings.messages import format_count
from madminute.rules.fire_modes import FireMode, compute_fire_modes
from madminute.rules.mechanics import Mechanics
from madminute.rules.reloading import Reload, compute_reload
from madminute.rules.rulebook import Rules
from madminute.rules.stat_value import StatValue

# One Action: the number of shots fired, or another activity. `burst` continues a Long Burst.
TimelineEvent = int | Literal["reload", "wait", "burst"]
Timeline = tuple[TimelineEvent, ...]


class MinuteResult(NamedTuple):
    shots: int
    timeline: Timeline
    # Reloads from which at least one shot was fired.
    reload_count: int = 0


@lru_cache(maxsize=1 << 13)  # Measured: saves about 8% of the time to build 2,000 records.
def simulate_actions(
    action_count: int,
    round_actions: int,
    fire_mode: FireMode,
    initial_shots: int,
    capacity: int,
    reload_actions: int | None,
) -> MinuteResult:
    """Simulate `action_count` Actions of firing and full reloads, starting with `initial_shots` loaded.

    If `reload_actions` is None, the weapon is never reloaded.
    """
    timeline: list[TimelineEvent] = []
    loaded, is_fresh_load = initial_shots, False
    total_shots = reload_count = 0
    next_attack_index = 0
    fired_by_round = [0] * action_count
    while (action_index := len(timeline)) < action_count:
        if not loaded and reload_actions is not None:
            timeline += ["reload"] * reload_actions
            loaded, is_fresh_load = capacity, True
            continue

        round_number, phase = divmod(action_index, round_actions)
        shots = min(fire_mode.shots, loaded)
        if fire_mode.max_shots_per_round:
            shots = min(shots, fire_mode.max_shots_per_round - fired_by_round[round_number])
        if action_index < next_attack_index or not shots or (fire_mode.takes_full_round and phase):
            timeline.append("wait")
            continue

        timeline.append(shots)
        if fire_mode.takes_full_round:
            timeline += ["burst"] * (round_actions - 1)
        next_attack_index = action_index + fire_mode.interval
        fired_by_round[round_number] += shots
        total_shots += shots
        loaded -= shots
        if is_fresh_load:
            reload_count += 1
            is_fresh_load = False
    return MinuteResult(total_shots, tuple(timeline[:action_count]), reload_count)


def simulate_minute(
    rules: Rules, mechanics: Mechanics, fire_mode: FireMode, capacity: int, reload: Reload | None, extra_shots: int = 0
) -> MinuteResult:
    """Simulate a minute of `fire_mode`. A bow has no `reload`, since its ROF includes loading."""
    actions = None if mechanics.is_disposable else reload.actions if reload else 0
    return simulate_actions(
        rules.minute_actions, rules.numbers.round_actions, fire_mode, capacity + extra_shots, capacity, actions
    )


def list_mad_minute_capacities(mechanics: Mechanics) -> tuple[int, ...]:
    """Return the capacities that have a Mad Minute. There are none if ROF, CAP or the reload time is unknown."""
    if mechanics.rof is None:
        return ()
    if mechanics.family == "bow":
        return mechanics.cap.sizes if mechanics.cap else (1,)
    return mechanics.cap.sizes if mechanics.cap and (mechanics.can_reload or mechanics.is_disposable) else ()


def derive_mad_minute(rules: Rules, mechanics: Mechanics) -> StatValue | None:
    """Return the standard drill's shot count for each capacity, or None if an input is missing."""
    capacities = list_mad_minute_capacities(mechanics)
    if not capacities:
        return None
    fire_mode = next(iter(compute_fire_modes(rules, mechanics).values()))
    pace = _format_firing_pace(fire_mode)
    shots, derivation = [], []
    for capacity in capacities:
        reload = compute_reload(rules, mechanics, capacity)
        minute = simulate_minute(rules, mechanics, fire_mode, capacity, reload)
        drill = f"Shoot {pace}."
        if mechanics.family != "bow":
            reloading = f"Then {_describe_reload(reload)}." if reload else "It is never reloaded."
            drill = f"Fire {format_count(capacity, 'shot')}, {pace}. {reloading}"
        shots.append(minute.shots)
        derivation.append(f"{drill} In {rules.minute_actions} Actions that makes {format_count(minute.shots, 'shot')}.")
    return StatValue(tuple(shots), "table", tuple(derivation))


def _describe_reload(reload: Reload) -> str:
    """Return the steps of `reload` for a derivation, which is always in English."""
    steps = reload.format_steps(load_labels())
    return "; ".join(f"{text[0].lower()}{text[1:]} ({format_count(actions, 'Action')})" for text, actions in steps)


def _format_firing_pace(fire_mode: FireMode) -> str:
    if fire_mode.takes_full_round:
        return f"up to {fire_mode.shots} in each Round's Long Burst"
    if fire_mode.interval == 1:
        return f"{fire_mode.shots} in each Action"
    return f"{'one' if fire_mode.shots == 1 else fire_mode.shots} in every {fire_mode.interval} Actions"
