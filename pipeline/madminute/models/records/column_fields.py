"""Generating record fields from the column declarations."""

from collections.abc import Callable
from typing import Any, TypeVar, cast, get_type_hints

import msgspec

from madminute.models.records.base import Quantity, Record
from madminute.models.records.stats import PriceRecord, RangeRecord, WeightRecord
from madminute_schemas.notation.measures import Range, Weight
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.prices import Price
from madminute_schemas.weapons import COLUMNS, WeaponEntry

RecordT = TypeVar("RecordT", bound=Record)

_RECORD_TYPES: dict[object, object] = {
    Number | None: Quantity | None,
    Range | None: RangeRecord | None,
    Weight | None: WeightRecord | None,
    Price | None: PriceRecord | None,
}


def add_column_fields(define_field: Callable[[str], tuple[Any, object]]) -> Callable[[type[RecordT]], type[RecordT]]:
    """Return a class decorator that adds a field for each weapon column that the class lacks.

    `define_field` takes a column's key, and returns the field's type and default.
    """

    def add_fields(record_type: type[RecordT]) -> type[RecordT]:
        fields = [(key, *define_field(key)) for key in COLUMNS if key not in record_type.__struct_fields__]
        extended_type = msgspec.defstruct(
            record_type.__name__,
            fields,
            bases=(record_type,),
            module=record_type.__module__,
            namespace={"__doc__": record_type.__doc__},
            frozen=True,
            kw_only=True,
        )
        return cast(type[RecordT], extended_type)

    return add_fields


def get_record_type(key: str) -> object:
    """Return the type that the value of the column `key` has in a record."""
    entry_type = get_type_hints(WeaponEntry)[key]
    return _RECORD_TYPES.get(entry_type, entry_type)
