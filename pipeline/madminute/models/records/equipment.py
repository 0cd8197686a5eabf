"""Ammunition and accessories."""

from collections.abc import Sequence
from typing import Annotated

from madminute.models.records.base import Quantity, Record, describe_field
from madminute.models.records.stats import PriceRecord, WeightRecord
from madminute_schemas.notation.stats import Penetration
from madminute_schemas.notation.text import DASH


class PrintedLoad(Record, frozen=True):
    """Each column in the book's notation."""

    name: str
    calibres: str
    pen: str
    dc: str
    price: str
    notes: str
    source: str
    lethal: str = DASH


class LoadRecord(Record, frozen=True):
    """A load. In the book's table, a null PEN or DC keeps the weapon's. On a weapon, it is filled in.

    A DC of 0 is no damage.
    """

    name: str
    calibres: Annotated[
        Sequence[str], describe_field("Full names. On a weapon, the one calibre that it fires the load in.")
    ]
    pen: Penetration | None
    dc: Quantity | None
    price: PriceRecord | None
    notes: str | None
    source: str | None
    printed: PrintedLoad
    lethal: bool | None = None


class PrintedAccessory(Record, frozen=True):
    """Each column in the book's notation."""

    name: str
    sight: str
    acc: str
    wt: str
    price: str
    notes: str
    source: str
    when: str = ""


class AccessoryRecord(Record, frozen=True):
    name: str
    sight: Annotated[str | None, describe_field("Which of the rulebook's sights it counts as.")]
    acc: Annotated[int | None, describe_field("What it adds to the roll, besides a sight's own bonus.")]
    wt: WeightRecord | None
    price: PriceRecord | None
    notes: str | None
    source: str | None
    printed: PrintedAccessory
    when: Annotated[str | None, describe_field("The condition for its bonus, which no `to_hit` then counts.")] = None
