"""A weapon's cells in a table."""

from collections.abc import Iterable

from madminute.config.labels import Labels
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.weapon_view import build_weapon_view


def list_table_cells(
    weapon: WeaponRecord, field_keys: Iterable[str], labels: Labels, *, wraps_rate: bool = True
) -> list[str]:
    """With `wraps_rate`, the last word of a fractional ROF has its own line, which keeps a typeset column narrow."""
    view = build_weapon_view(weapon, labels)
    slow_rate = view.slow_rate
    if slow_rate and wraps_rate:
        slow_rate = "\n".join(slow_rate.rsplit(" ", 1))
    return [slow_rate if key == "rof" and slow_rate else view.format_cell(key) for key in field_keys]
