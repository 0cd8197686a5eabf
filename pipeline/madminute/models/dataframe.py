"""The catalogue as a pandas DataFrame."""

from typing import Any

import msgspec
import pandas as pd

from madminute.models.catalogue import Catalogue
from madminute.models.records.stats import CapacityRecord, PriceRecord, RangeRecord, RateRecord, WeightRecord
from madminute_schemas.weapons import COLUMNS

# A compound value has one DataFrame column for each of these fields.
_COMPOUND_FIELDS = {
    "rng": RangeRecord.__struct_fields__,
    "cap": CapacityRecord.__struct_fields__,
    "rof": RateRecord.__struct_fields__,
    "wt": WeightRecord.__struct_fields__,
    "price": PriceRecord.__struct_fields__,
    "mad_minute": ("shots",),
    "blast_radius": RangeRecord.__struct_fields__,
}


def build_dataframe(catalogue: Catalogue) -> pd.DataFrame:
    weapons = catalogue.weapons
    columns: dict[str, list[Any]] = {"id": [weapon.id for weapon in weapons]}
    for key in COLUMNS:
        values = [weapon.get_value(key) if weapon.has_value(key) else None for weapon in weapons]
        if key in _COMPOUND_FIELDS:
            for part in _COMPOUND_FIELDS[key]:
                columns[f"{key}.{part}"] = [getattr(value, part) if value else None for value in values]
        else:
            columns[key] = values
    # `weapon_schema` expects these two columns in their entered form.
    columns["fitted"] = [weapon.fitted_names or None for weapon in weapons]
    columns["lethal"] = [weapon.printed.lethal or None for weapon in weapons]
    columns["rng.minimum"] = [weapon.minimum_range for weapon in weapons]
    columns["profile"] = [weapon.profile for weapon in weapons]
    for header in catalogue.custom_headers:
        columns[f"extra.{header}"] = [weapon.extra.get(header) for weapon in weapons]
    # This copies the lists, so that a caller who changes the frame does not change the records.
    return pd.DataFrame(msgspec.to_builtins(columns))
