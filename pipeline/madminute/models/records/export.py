"""The root record of `weapons.json`."""

from collections.abc import Sequence
from typing import Annotated

from madminute.models.records.base import Record, describe_field
from madminute.models.records.equipment import AccessoryRecord, LoadRecord
from madminute.models.records.rule_tables import HouseRuleRow, PrintedCalibre
from madminute.models.records.weapon import WeaponRecord

# Incremented only if an older release would misread the file, and not for a new field.
FORMAT_VERSION = 1


class Export(Record, frozen=True):
    """The weapons of a source book for Lead and Chrome."""

    format: int
    title: str
    house_rules: Annotated[Sequence[str], describe_field("Each departure from the core tables, in words.")]
    weapons: Annotated[Sequence[WeaponRecord], describe_field("In the order of the sources.")]
    ammunition: Sequence[LoadRecord] = ()
    accessories: Sequence[AccessoryRecord] = ()
    calibres: Annotated[Sequence[PrintedCalibre], describe_field("The calibres that the weapons use.")] = ()
    house_rule_values: Annotated[
        Sequence[HouseRuleRow] | None, describe_field("The rows that differ from the core tables, except calibres.")
    ] = None
