"""Building the record of a weapon's Mad Minute and other drills."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from madminute.config.labels import Labels
from madminute.models.records.mad_minute import Alternative, BestMinute, DrillRecord, MinuteRecord
from madminute.models.stats import format_column_value
from madminute.rules.best_minute import compute_best_minute
from madminute.rules.drills import (
    Drill,
    DrillStats,
    compute_drill_stat_changes,
    count_holders_used,
    iter_drills,
)
from madminute.rules.mad_minute import list_mad_minute_capacities
from madminute.rules.mechanics import Mechanics
from madminute.rules.rulebook import Rules
from madminute.rules.stat_value import StatValue
from madminute_schemas.weapons import COLUMNS


def build_minute_record(
    rules: Rules, mechanics: Mechanics, effective_mad_minute: StatValue, stats: DrillStats, labels: Labels
) -> MinuteRecord:
    """Return the record for `effective_mad_minute`, which may be entered and differ from the derived value."""
    record = _build_base_minute_record(rules, mechanics, effective_mad_minute, labels)
    changes = [compute_drill_stat_changes(rules, mechanics, drill.id, stats) for drill in record.drills]
    drills = [
        replace(drill, changes=_format_stat_changes(values, labels)) if values else drill
        for drill, values in zip(record.drills, changes, strict=True)
    ]
    return replace(record, drills=drills)


def _format_stat_changes(changes: Mapping[str, int | str], labels: Labels) -> dict[str, str]:
    return {
        labels.format(f"weapons.{key}"): format_column_value(COLUMNS[key], value, "both", labels)
        for key, value in changes.items()
    }


@lru_cache(maxsize=1 << 12)  # Measured: saves about 13% of the time to build 2,000 records.
def _build_base_minute_record(
    rules: Rules, mechanics: Mechanics, effective_mad_minute: StatValue, labels: Labels
) -> MinuteRecord:
    """Return the record without stat changes, so that weapons with equal `mechanics` share it."""
    drills = [_build_drill_record(drill, labels) for drill in iter_drills(rules, mechanics)]
    timelines = drills[0].timelines if drills else []
    overridden = effective_mad_minute.origin == "overridden"

    # The derived timeline and alternatives would contradict an overridden value.
    matching_drills = [] if overridden else drills

    sizes = mechanics.cap.sizes if mechanics.cap else ()
    return MinuteRecord(
        shots=list(effective_mad_minute.value),
        timelines=timelines,
        drills=drills,
        best=_build_best_minute_record(rules, mechanics),
        overridden=overridden,
        timeline=timelines[0] if matching_drills else None,
        alternatives=[Alternative(drill.label, drill.shots[0]) for drill in matching_drills[1:]],
        capacity=sizes[0] if len(sizes) > 1 else None,
    )


def _build_drill_record(drill: Drill, labels: Labels) -> DrillRecord:
    return DrillRecord(
        id=drill.id,
        label=labels.format(drill.label_key, crew=drill.crew),
        shots=[minute.shots for minute in drill.minutes],
        timelines=[minute.timeline for minute in drill.minutes],
        reload_actions=[reload.actions if reload else None for reload in drill.reloads],
        used=[
            labels.format(
                f"holders_used.{reload.holder}", count=labels.format_number(count_holders_used(minute, reload))
            )
            if reload and reload.holder
            else None
            for minute, reload in zip(drill.minutes, drill.reloads, strict=True)
        ],
        changes={},
    )


def _build_best_minute_record(rules: Rules, mechanics: Mechanics) -> BestMinute | None:
    minutes = [compute_best_minute(rules, mechanics, capacity) for capacity in list_mad_minute_capacities(mechanics)]
    if not minutes:
        return None
    return BestMinute([minute.shots for minute in minutes], [minute.timeline for minute in minutes])
