"""The stats that a weapon has with a load or a drill, such as fanning, in place of its normal ones."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from madminute.chapters.printed_stats.headers import get_column_key
from madminute.models.records.weapon import WeaponRecord
from madminute_schemas.notation.text import normalize_key


class StatOverrides(NamedTuple):
    name: str
    texts_by_key: Mapping[str | None, str]
    # A drill also affects stats that `texts_by_key` omits, such as the Mad Minute.
    is_partial: bool = False


def find_overrides(weapon: WeaponRecord, name: str) -> StatOverrides:
    """Return the overrides of the load or drill called `name`, or empty ones if `weapon` has no such load or drill."""
    matches = (
        overrides for overrides in _iter_overrides(weapon) if normalize_key(overrides.name) == normalize_key(name)
    )
    return next(matches, StatOverrides("", {}))


def find_override_name(weapon: WeaponRecord | None, text: str) -> str:
    """Return the longest name among the loads and drills of `weapon` that occurs in `text`, or an empty string."""
    names = [overrides.name for overrides in _iter_overrides(weapon)] if weapon else []
    matches = (name for name in names if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE))
    return max(matches, key=len, default="")


def _iter_overrides(weapon: WeaponRecord) -> Iterator[StatOverrides]:
    # A load for a second calibre has that calibre in its printed name, as in `Wadcutter (.38Spl)`.
    named_loads = [(load.printed.name, load) for load in weapon.ammunition]
    for name, load in named_loads + [(load.name, load) for load in weapon.ammunition]:
        yield StatOverrides(name, {"pen": load.printed.pen, "dc": load.printed.dc})
    for drill in weapon.mad_minute.drills if weapon.mad_minute else ():
        if drill.changes:
            texts_by_key = {get_column_key(header): text for header, text in drill.changes.items()}
            yield StatOverrides(drill.label, texts_by_key, is_partial=True)
