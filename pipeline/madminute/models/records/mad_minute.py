"""The Mad Minute, and the other drills that a minute can be spent on."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import msgspec

from madminute.models.records.base import Record, describe_field
from madminute.rules.mad_minute import Timeline

Shots = Annotated[Sequence[int], describe_field("One figure for each capacity.")]
Timelines = Annotated[
    Sequence[Timeline],
    describe_field("For each capacity, each Action of the minute: the shots fired, or how it is spent."),
]


class DrillRecord(Record, frozen=True):
    """One way to spend the minute."""

    id: str
    label: str
    shots: Shots
    timelines: Timelines
    reload_actions: Annotated[Sequence[int | None], describe_field("For each capacity, from empty to full.")]
    used: Annotated[Sequence[str | None], describe_field("The magazines, belts, clips or loaders fired from.")]
    changes: Annotated[Mapping[str, str], describe_field("Stats that differ from the profile's, as printed.")]


class BestMinute(Record, frozen=True):
    """The most shots that any sequence of Actions can fire."""

    shots: Shots
    timelines: Timelines


class Alternative(Record, frozen=True):
    """Another drill, and its shots with the first capacity."""

    label: str
    shots: int


class MinuteRecord(Record, frozen=True):
    shots: Shots
    timelines: Timelines
    drills: Annotated[Sequence[DrillRecord], describe_field("The standard drill, then each other that applies.")] = (
        msgspec.field(name="variants")
    )
    best: BestMinute | None
    overridden: Annotated[
        bool,
        describe_field(
            "Whether `shots` departs from the rules. The timelines, variants and best are always the rules'."
        ),
    ] = False
    timeline: Annotated[
        Timeline | None,
        describe_field("The timeline to draw beside the first figure; null if none would agree with it."),
    ] = None
    alternatives: Annotated[
        Sequence[Alternative], describe_field("The other drills to list beside the figure; none if it is overridden.")
    ] = ()
    capacity: Annotated[
        int | None,
        describe_field("The capacity that `timeline` and `alternatives` are for, if the weapon has several."),
    ] = None
    remarks: Annotated[
        Sequence[str], describe_field("A sentence for each drill whose changed stats a player must know.")
    ] = ()
