"""The numbers that a player needs to make an attack."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from madminute.models.records.base import Quantity, Record, describe_field

# For each Action of a Round, a figure for each shot.
ValuesByShot = tuple[tuple[int, ...], ...]


class SightBonus(Record, frozen=True):
    """A fitted sight in one band."""

    name: str
    bonus: Annotated[int, describe_field("What it adds to the roll, with its own ACC.")]
    to_hit: Annotated[int | None, describe_field("The number to hit through this sight.")]
    printed: Annotated[str, describe_field("The bonus, with its sign; a dash where the band is N/A.")]


class BandRecord(Record, frozen=True):
    band: str
    up_to: Annotated[Quantity, describe_field("The band's far edge in m/yd, which belongs to it.")]
    difficulty: Annotated[
        int | None, describe_field("Null where the table says N/A, or the band is within minimum range.")
    ]
    to_hit: Annotated[
        int | None,
        describe_field("What dice, skill and stat must reach, with ACC, accessories and the best sight counted."),
    ] = None
    printed_to_hit: str = ""
    sights: Annotated[
        Sequence[SightBonus], describe_field("Each fitted sight. They are alternatives, never summed.")
    ] = ()


class RangesRecord(Record, frozen=True):
    column: Annotated[str, describe_field("The column of the range table that the weapon uses.")]
    bands: Sequence[BandRecord]
    counted: Annotated[Sequence[str], describe_field("What each band's `to_hit` has counted, such as `ACC +1`.")] = ()


class ModeRecord(Record, frozen=True):
    """A mode of fire."""

    id: str
    label: str
    recoil: Annotated[ValuesByShot, describe_field("For each Action, the recoil on each shot.")]
    total: Annotated[Sequence[Sequence[int]], describe_field("The same, with the penalty for a second Action.")]
    printed: Annotated[Sequence[str], describe_field("The label, then each Action's totals, as a card prints them.")]


class Handling(Record, frozen=True):
    attacks: Mapping[str, str]
    body_locations: Mapping[str, str]
