"""The base class and shared types of records."""

import msgspec

# The rules use exact fractions. Records hold non-integers as floats.
Quantity = int | float


class Record(msgspec.Struct, frozen=True, gc=False):
    """Records never refer to themselves, so the garbage collector need not visit them."""


def describe_field(description: str) -> msgspec.Meta:
    """Return the annotation that gives a field `description` in the JSON Schema."""
    return msgspec.Meta(description=description)
