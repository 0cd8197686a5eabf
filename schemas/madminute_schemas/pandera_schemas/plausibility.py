"""The plausibility schema. Its failures are warnings."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import pandera.pandas as pa

from madminute_schemas.notation.measures import KG_PER_LB
from madminute_schemas.notation.stats import BY_SHOT
from madminute_schemas.pandera_schemas.schema_builder import Floats, Mask, build_schema, define_row_check
from madminute_schemas.pandera_schemas.weapons import WeaponTableView
from madminute_schemas.rule_tables import PlausibilityLimits
from madminute_schemas.weapon_types import LAUNCHERS
from madminute_schemas.weapons import WEAPONS

# A weapon that fires as a cannon or a missile uses this type's limits.
LAUNCHER_TYPE = "HVY"


@dataclass(frozen=True, kw_only=True)
class PlausibilityConfig:
    """The limits and tolerances from the rule tables."""

    limits_by_type: Mapping[str, PlausibilityLimits]
    weight_tolerance_grams: int
    weight_tolerance_percent: int
    metres_per_kilometre: int
    metres_per_mile: int


def build_plausibility_schema(config: PlausibilityConfig) -> pa.DataFrameSchema:
    """Return the schema for a DataFrame whose dtypes `weapon_schema` has coerced."""
    row_checks = [
        find_mismatched_weights,
        find_weight_below_min,
        find_weight_above_max,
        find_range_above_max,
        find_unexpected_minimum_range,
        find_pen_or_dc_above_max,
        find_capacity_above_max,
        find_rof_above_max,
    ]
    return build_schema(WEAPONS, {}, row_checks, partial(PlausibilityView, config))


class PlausibilityView(WeaponTableView):
    def __init__(self, config: PlausibilityConfig, frame: pd.DataFrame) -> None:
        super().__init__(frame)
        self.config = config

    def lookup_limits(self, field_name: str) -> Floats:
        """Return the field `field_name` of `PlausibilityLimits` for each weapon's type."""
        limits = {code: float(getattr(row, field_name)) for code, row in self.config.limits_by_type.items()}
        type_limits = self["type"].map(limits).to_numpy(float)
        return np.where(self.is_one_of("fires_as", *LAUNCHERS), limits[LAUNCHER_TYPE], type_limits)


def _fill_blanks(numbers: Floats, defaults: Floats) -> Floats:
    return np.where(np.isnan(numbers), defaults, numbers)


@define_row_check("the two halves of WT are the same weight", target_keys=["wt"])
def find_mismatched_weights(weapons: PlausibilityView, _key: str) -> Mask:
    kg, config = weapons.to_floats("wt.kg"), weapons.config
    gap = abs(kg - weapons.to_floats("wt.lb") * float(KG_PER_LB))
    return (gap > config.weight_tolerance_grams / 1000) & (gap > kg * config.weight_tolerance_percent / 100)


@define_row_check("WT is not too light for the type", target_keys=["wt"], dependency_keys=("type", "fires_as"))
def find_weight_below_min(weapons: PlausibilityView, _key: str) -> Mask:
    return weapons.to_floats("wt.kg") < weapons.lookup_limits("least_kg")


@define_row_check("WT is not too heavy for the type", target_keys=["wt"], dependency_keys=("type", "fires_as"))
def find_weight_above_max(weapons: PlausibilityView, _key: str) -> Mask:
    return weapons.to_floats("wt.kg") > weapons.lookup_limits("most_kg")


@define_row_check("RNG is not too long for the type", target_keys=["rng"], dependency_keys=("type", "fires_as"))
def find_range_above_max(weapons: PlausibilityView, _key: str) -> Mask:
    from_km = weapons.to_floats("rng.km") * weapons.config.metres_per_kilometre
    from_miles = weapons.to_floats("rng.mi") * weapons.config.metres_per_mile
    metres = _fill_blanks(weapons.to_floats("rng.metres"), _fill_blanks(from_km, from_miles))
    return metres > weapons.lookup_limits("most_rng")


@define_row_check("only a heavy weapon has a minimum range", target_keys=["rng"], dependency_keys=("type", "fires_as"))
def find_unexpected_minimum_range(weapons: PlausibilityView, _key: str) -> Mask:
    is_heavy = weapons.is_one_of("type", LAUNCHER_TYPE) | weapons.is_one_of("fires_as", *LAUNCHERS)
    return weapons.has_part("rng.minimum") & ~is_heavy


@define_row_check(
    "{} is not too high for the type", target_keys=["pen", "dc"], dependency_keys=("type", "fires_as", "cal")
)
def find_pen_or_dc_above_max(weapons: PlausibilityView, key: str) -> Mask:
    values = weapons.to_floats(key, convert=lambda value: np.nan if value == BY_SHOT else value)
    return values > weapons.lookup_limits(f"most_{key}")


@define_row_check("CAP is not too large for the type", target_keys=["cap"], dependency_keys=("type", "fires_as"))
def find_capacity_above_max(weapons: PlausibilityView, _key: str) -> Mask:
    return weapons.to_floats("cap.sizes", convert=max) > weapons.lookup_limits("most_cap")


@define_row_check(
    "a typed automatic ROF is not so high as to be RPM",
    target_keys=["rof"],
    dependency_keys=("type", "fires_as", "act", "rpm"),
)
def find_rof_above_max(weapons: PlausibilityView, _key: str) -> Mask:
    # An automatic weapon's only ROF number is its automatic ROF. A weapon with RPM is checked against that.
    rate = _fill_blanks(weapons.to_floats("rof.auto"), weapons.to_floats("rof.single"))
    return weapons.is_automatic() & weapons.is_blank("rpm") & (rate > weapons.lookup_limits("most_rof"))
