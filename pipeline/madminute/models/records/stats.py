"""The records of compound stats."""

from collections.abc import Sequence

from madminute.models.records.base import Quantity, Record


class RangeRecord(Record, frozen=True):
    """Metres, which the game takes to equal yards; or else kilometres, miles or both."""

    metres: Quantity | None
    km: Quantity | None
    mi: Quantity | None


class CapacityRecord(Record, frozen=True):
    """The shots in each size of magazine, and whether one more fits in the chamber."""

    sizes: Sequence[int]
    plus_one: bool


class RateRecord(Record, frozen=True):
    """Single shots in an Action, and automatic shots in a Round."""

    single: Quantity | None
    auto: int | None


class WeightRecord(Record, frozen=True):
    kg: Quantity
    lb: Quantity


class AdjustmentRecord(Record, frozen=True):
    """A change to the calibre's `pen` or `dc`. The weapon's value already includes it."""

    stat: str
    change: Quantity
    reason: str | None


class PriceRecord(Record, frozen=True):
    amount: Quantity
    currency: str | None
