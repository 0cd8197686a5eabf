"""The tables' columns, the game's notation, and a pandera schema for each kind of table.

Each `*_schema` function returns a `pandera.DataFrameSchema`. They are defined in `pandera_schemas`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "accessory_schema",
    "ammunition_schema",
    "calibre_schema",
    "level_schema",
    "likely_schema",
    "melee_schema",
    "modifier_schema",
    "range_schema",
    "recoil_schema",
    "rule_number_schema",
    "shot_schema",
    "weapon_schema",
]

_MODULES = {"weapon_schema": "weapons", "accessory_schema": "equipment", "ammunition_schema": "equipment"}

if TYPE_CHECKING:
    from madminute_schemas.pandera_schemas.equipment import accessory_schema, ammunition_schema
    from madminute_schemas.pandera_schemas.rule_tables import (
        calibre_schema,
        level_schema,
        likely_schema,
        melee_schema,
        modifier_schema,
        range_schema,
        recoil_schema,
        rule_number_schema,
        shot_schema,
    )
    from madminute_schemas.pandera_schemas.weapons import weapon_schema
else:

    def __getattr__(name: str) -> object:
        """Import a schema on first access, so that importing this package does not import pandas."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = _MODULES.get(name, "rule_tables")
        return getattr(import_module(f"madminute_schemas.pandera_schemas.{module}"), name)
