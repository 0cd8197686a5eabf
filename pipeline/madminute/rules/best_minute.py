"""The maximum number of shots in a minute, by exhaustive search."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from madminute.rules.fire_modes import FireMode, compute_fire_modes
from madminute.rules.mad_minute import MinuteResult, Timeline, simulate_minute
from madminute.rules.mechanics import Mechanics
from madminute.rules.mode_names import RAPID_MODES
from madminute.rules.reloading import compute_reload
from madminute.rules.rulebook import Rules

# The state between two Actions. It is a plain tuple for speed:
#   fired        the shots fired so far
#   supply       `fired` plus the shots now loaded
#   cooldown     the Actions until the next attack is allowed
#   round_shots  the shots fired in this Round, if `max_shots_per_round` can be reached
SearchState = tuple[int, int, int, int]
_BURST: Timeline = ("burst",)
_RELOAD: Timeline = ("reload",)


class ReloadOption(NamedTuple):
    """A reload method: one opening step, then any number of loading steps of `cartridges` each."""

    opening_actions: int
    loading_actions: int
    cartridges: int


def compute_best_minute(rules: Rules, mechanics: Mechanics, capacity: int) -> MinuteResult:
    """Return the minute with the most shots.

    Partial reloads, early magazine changes and mixed modes are allowed. Fanning, slam-firing and +1 are not.
    """
    fire_modes = tuple(
        fire_mode for mode, fire_mode in compute_fire_modes(rules, mechanics).items() if mode not in RAPID_MODES
    )
    reloads = [compute_reload(rules, mechanics, capacity)]
    if mechanics.loader:
        reloads.append(compute_reload(rules, replace(mechanics, loader=None), capacity))
    reload_options = tuple(
        ReloadOption(reload.opening_actions, reload.loading_actions, reload.cartridges) for reload in reloads if reload
    )
    if mechanics.family == "bow":
        return simulate_minute(rules, mechanics, fire_modes[0], capacity, None)
    return search_best_minute(rules.minute_actions, rules.numbers.round_actions, fire_modes, capacity, reload_options)


@lru_cache(maxsize=1 << 12)  # Measured: saves about 19% of the time to build 2,000 records.
def search_best_minute(
    action_count: int,
    round_actions: int,
    fire_modes: tuple[FireMode, ...],
    capacity: int,
    reload_options: tuple[ReloadOption, ...],
) -> MinuteResult:
    """Return the best timeline of `action_count` Actions, by dynamic programming over undominated states."""
    expander = _StateExpander(action_count, round_actions, fire_modes, capacity, reload_options)
    expander.reachable_states[0][0, capacity, 0, 0] = ()
    for action_index in range(action_count):
        states = expander.reachable_states[action_index]
        for state in _prune_dominated_states(states):
            timeline = states[state]
            expander.expand_attack(action_index, state, timeline)
            expander.expand_wait(action_index, state, timeline)
            expander.expand_reload(action_index, state, timeline)

    # Break ties by the fewest unfired cartridges.
    final_states = expander.reachable_states[action_count]
    best = max(final_states, key=lambda state: (state[0], -state[1]))
    return MinuteResult(shots=best[0], timeline=final_states[best])


class _StateExpander:
    """Adds each successor state to `reachable_states`. The first timeline that reaches a state is retained."""

    def __init__(
        self,
        action_count: int,
        round_actions: int,
        fire_modes: tuple[FireMode, ...],
        capacity: int,
        reload_options: tuple[ReloadOption, ...],
    ) -> None:
        self._action_count, self._round_actions = action_count, round_actions
        self._capacity, self._reload_options = capacity, reload_options
        # By the number of elapsed Actions: each reachable state, with a timeline that reaches it.
        self.reachable_states: list[dict[SearchState, Timeline]] = [{} for _ in range(action_count + 1)]
        self._burst_continuation: Timeline = _BURST * (round_actions - 1)
        # `round_shots` matters only if consecutive attacks can exceed the automatic ROF.
        max_round_shots = round_actions * max(
            fire_mode.shots for fire_mode in fire_modes if not fire_mode.takes_full_round
        )
        self._tracks_round_shots = any(
            fire_mode.max_shots_per_round and fire_mode.max_shots_per_round < max_round_shots
            for fire_mode in fire_modes
        )
        # An unrestricted mode takes one Action and has no cooldown. The largest dominates waiting and the others.
        unrestricted_modes = [
            fire_mode
            for fire_mode in fire_modes
            if fire_mode.interval == 1 and not fire_mode.takes_full_round and not self._tracks_round_shots
        ]
        self._has_unrestricted_mode = bool(unrestricted_modes)
        self._fire_modes = [fire_mode for fire_mode in fire_modes if fire_mode not in unrestricted_modes]
        if unrestricted_modes:
            self._fire_modes.append(max(unrestricted_modes, key=lambda fire_mode: fire_mode.shots))

    def expand_attack(self, action_index: int, state: SearchState, timeline: Timeline) -> None:
        fired, supply, cooldown, round_shots = state
        loaded = supply - fired
        if cooldown or not loaded:
            return
        for shots, interval, takes_full_round, round_limit in self._fire_modes:
            if shots > loaded:
                shots = loaded
            if round_limit and shots > round_limit - round_shots:
                shots = round_limit - round_shots
            if shots <= 0 or (takes_full_round and action_index % self._round_actions):
                continue
            events = (shots, *self._burst_continuation) if takes_full_round else (shots,)
            self._add_state(action_index, timeline, events, fired + shots, supply, interval, round_shots + shots)

    def expand_wait(self, action_index: int, state: SearchState, timeline: Timeline) -> None:
        fired, supply, cooldown, round_shots = state
        if self._has_unrestricted_mode and supply > fired and not cooldown:
            return
        self._add_state(action_index, timeline, ("wait",), fired, supply, cooldown, round_shots)

    def expand_reload(self, action_index: int, state: SearchState, timeline: Timeline) -> None:
        fired, supply, cooldown, round_shots = state
        max_supply = fired + self._capacity
        for opening_actions, loading_actions, cartridges in self._reload_options:
            actions, new_supply = opening_actions + loading_actions, supply
            while new_supply < max_supply and action_index + actions < self._action_count:
                new_supply += cartridges
                if new_supply > max_supply:
                    new_supply = max_supply
                self._add_state(action_index, timeline, _RELOAD * actions, fired, new_supply, cooldown, round_shots)
                if not opening_actions:
                    # Without an opening step, several loading steps equal this transition repeated.
                    break
                actions += loading_actions

    def _add_state(
        self,
        action_index: int,
        timeline: Timeline,
        events: Timeline,
        fired: int,
        supply: int,
        cooldown: int,
        round_shots: int,
    ) -> None:
        """Add the state after `events`. `cooldown` and `round_shots` are the values before `events` elapse."""
        duration = len(events)
        if not self._tracks_round_shots or action_index % self._round_actions + duration >= self._round_actions:
            round_shots = 0
        state = (fired, supply, cooldown - duration if cooldown > duration else 0, round_shots)
        states = self.reachable_states[action_index + duration]
        if state not in states:
            states[state] = timeline + events


def _prune_dominated_states(states: dict[SearchState, Timeline]) -> list[SearchState]:
    """Return `states` without those for which another has at least the same `fired` and `supply`."""
    undominated_states = []
    largest_supply: dict[tuple[int, int], int] = {}
    for state in sorted(states, reverse=True):
        _, supply, cooldown, round_shots = state
        if supply > largest_supply.get((cooldown, round_shots), -1):
            largest_supply[cooldown, round_shots] = supply
            undominated_states.append(state)
    return undominated_states
