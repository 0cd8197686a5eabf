"""The records of a reload and its steps."""

from collections.abc import Sequence
from typing import Annotated

from madminute.models.records.base import Record, describe_field


class ReloadStep(Record, frozen=True):
    step: str
    actions: int


class Refill(Record, frozen=True, omit_defaults=True):
    loose: int
    clips: int | None = None


class ReloadRecord(Record, frozen=True):
    capacity: int
    actions: int
    steps: Sequence[ReloadStep]
    refill_actions: Annotated[Refill | None, describe_field("To refill a box magazine, `loose` or from `clips`.")]
