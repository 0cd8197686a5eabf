"""The notes under a comparison's expected hits in a Mad Minute."""

from collections.abc import Iterator

from madminute.config.labels import Labels
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.reloading import get_loading_condition


def iter_minute_notes(weapon: WeaponRecord, labels: Labels) -> Iterator[str]:
    minute = weapon.mad_minute
    if minute and minute.overridden:
        yield labels.format("comparison.overridden", name=weapon.name)
    elif minute:
        if minute.capacity:
            yield labels.format("comparison.capacity", name=weapon.name, capacity=minute.capacity)
        if get_loading_condition(weapon, labels):
            yield labels.format("comparison.rushed", name=weapon.name)
