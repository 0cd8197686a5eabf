"""A stat's value, with its origin and derivation."""

from typing import Any, Literal, NamedTuple

Origin = Literal["typed", "table", "assumed", "overridden"]


class StatValue(NamedTuple):
    value: Any
    origin: Origin
    derivation: tuple[str, ...] = ()


def unwrap_stat(stat_value: StatValue | None) -> Any:
    return stat_value.value if stat_value else None
