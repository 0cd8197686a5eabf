"""The drills: the standard Mad Minute, and its variations."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from madminute.rules.fire_modes import compute_fire_modes
from madminute.rules.mad_minute import MinuteResult, list_mad_minute_capacities, simulate_minute
from madminute.rules.mechanics import Mechanics
from madminute.rules.mode_names import RAPID_MODES
from madminute.rules.reloading import DETACHABLE_FEEDS, Reload, compute_reload, has_belt_crew
from madminute.rules.rulebook import Rules
from madminute.rules.stats import adjust_reliability, compute_rushed_pen
from madminute_schemas.notation.stats import Penetration

STANDARD_DRILL_ID, CAREFUL_DRILL_ID = "standard", "careful"


class Drill(NamedTuple):
    """`minutes` and `reloads` have an item for each capacity."""

    id: str
    # A row of the labels table, whose text may use `crew`.
    label_key: str
    crew: int | None
    minutes: tuple[MinuteResult, ...]
    reloads: tuple[Reload | None, ...]


class DrillStats(NamedTuple):
    """The stats that a drill can change."""

    acc: int | None
    pen: Penetration | None
    rel: str | None


def iter_drills(rules: Rules, mechanics: Mechanics) -> Iterator[Drill]:
    """Yield the standard drill, then each applicable drill that differs from it in one respect."""
    capacities = list_mad_minute_capacities(mechanics)
    if not capacities:
        return
    modes = compute_fire_modes(rules, mechanics)
    default_mode, *other_modes = modes

    def simulate_drill(
        drill_id: str,
        label_key: str = "",
        *,
        mode: str = default_mode,
        setup: Mechanics = mechanics,
        reload_factor: int = 1,
        extra_shots: int = 0,
    ) -> Drill:
        minutes, reloads = [], []
        for capacity in capacities:
            reload = compute_reload(rules, setup, capacity)
            reloads.append(reload.scale_duration(reload_factor) if reload else None)
            minutes.append(simulate_minute(rules, setup, modes[mode], capacity, reloads[-1], extra_shots))
        return Drill(drill_id, label_key or f"drill_name.{drill_id}", setup.crew, tuple(minutes), tuple(reloads))

    yield simulate_drill(STANDARD_DRILL_ID, "drill_name.rushed" if mechanics.effective_feed == "muzzle" else "")
    if mechanics.family == "bow":
        return
    if mechanics.cap and mechanics.cap.plus_one:
        yield simulate_drill("plus-one", extra_shots=1)
    for mode in other_modes:
        if mode == "single":
            yield simulate_drill("semi-automatic", mode=mode)
        else:
            yield simulate_drill(mode, f"fire_mode.{mode}", mode=mode)
    if mechanics.loader and mechanics.effective_feed:
        yield simulate_drill("loose", setup=replace(mechanics, loader=None))
    for loader in _list_common_loaders(mechanics):
        if loader != mechanics.loader and loader not in mechanics.absent_loaders:
            yield simulate_drill(loader, setup=replace(mechanics, loader=loader))
    if mechanics.effective_feed == "belt":
        drill_id, crew = (
            ("alone", 1) if has_belt_crew(rules.numbers, mechanics.crew) else ("crewed", rules.numbers.belt_crew)
        )
        yield simulate_drill(drill_id, "drill_name.crew", setup=replace(mechanics, crew=crew))
    if mechanics.effective_feed == "muzzle":
        yield simulate_drill(CAREFUL_DRILL_ID, reload_factor=rules.numbers.careful_loading)
    if mechanics.can_reload:
        yield simulate_drill("unfamiliar", reload_factor=rules.numbers.unfamiliar)


def _list_common_loaders(mechanics: Mechanics) -> tuple[str, ...]:
    """Return the loaders that fit any gun with this feed. Moon clips need a modified cylinder, and are omitted."""
    if mechanics.effective_feed in ("swing-out", "top-break"):
        return ("speed-loader", "strip")
    if mechanics.feed == "break" and mechanics.fires_as == "shotgun" and list_mad_minute_capacities(mechanics) == (2,):
        return ("pair",)
    return ()


def count_holders_used(minute: MinuteResult, reload: Reload) -> int:
    """Return the magazines, belts, clips or loaders fired from. The initial load counts only for a detachable feed."""
    return minute.reload_count * reload.load_count + (reload.holder in DETACHABLE_FEEDS)


def compute_drill_stat_changes(
    rules: Rules, mechanics: Mechanics, drill_id: str, stats: DrillStats
) -> dict[str, int | str]:
    """Return the values in `stats` that `drill_id` changes, by column key. Fanning has no penalty for rushing."""
    numbers = rules.numbers
    changes: dict[str, int | str] = {}
    reliability_levels = numbers.fanning_rel if drill_id in RAPID_MODES else 0
    if mechanics.effective_feed == "muzzle" and drill_id not in (CAREFUL_DRILL_ID, *RAPID_MODES):
        reliability_levels += numbers.rushed_rel
        if stats.acc is not None:
            changes["acc"] = stats.acc + numbers.rushed_acc
        if isinstance(stats.pen, int):
            changes["pen"] = compute_rushed_pen(rules, stats.pen)
        elif stats.pen is not None:
            changes["pen"] = f"{stats.pen} {numbers.rushed_pen:+d}"
    if stats.rel and reliability_levels:
        changes["rel"] = adjust_reliability(stats.rel, reliability_levels)
    return changes
