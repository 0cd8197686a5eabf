"""Applying the Adjust column to a derived PEN or DC."""

from madminute.findings import row_codes
from madminute.findings.messages import quote_value
from madminute.findings.problem import Problem
from madminute.rules.stats import apply_adjustment
from madminute.rules.weapon import Weapon
from madminute_schemas.notation.adjustments import format_adjustments
from madminute_schemas.notation.stats import BY_SHOT
from madminute_schemas.weapons import COLUMNS


def adjust_weapon(weapon: Weapon) -> tuple[Weapon, Problem | None]:
    """Return `weapon` with its adjustments applied, up to the first invalid one, and the problem with that one."""
    for adjustment in weapon.entry.adjust or ():
        column, stat = COLUMNS[adjustment.key], getattr(weapon, adjustment.key)
        hint = f"Type the {column.header} instead of adjusting it."
        if getattr(weapon.entry, column.key) is not None:
            reason = f"{column.header} is typed, and only a derived figure can be adjusted"
            hint = f"Clear {column.header}, or take it out of Adjust."
        elif stat is None:
            reason = f"no calibre gives this weapon a {column.header} to adjust"
        elif stat.value == BY_SHOT:
            reason, hint = "its PEN is by shot", "Take PEN out of Adjust."
        elif column.is_within_bounds((adjusted_stat := apply_adjustment(stat, adjustment)).value):
            weapon = weapon._replace(pen=adjusted_stat) if column.key == "pen" else weapon._replace(dc=adjusted_stat)
            continue
        else:
            reason = f"that makes {column.header} {column.notation.format_value(adjusted_stat.value)}"
            hint = f"Make the change smaller: {column.header} is {column.bounds_description}."
        value = quote_value(format_adjustments((adjustment,)))
        return weapon, row_codes.NOT_APPLICABLE(column=COLUMNS["adjust"].header, value=value, cause=reason, hint=hint)
    return weapon, None
