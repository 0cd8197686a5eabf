"""Warnings for what a weapon should have, but neither its row nor the rules supply."""

from madminute.findings import row_codes
from madminute.findings.problem import Problem
from madminute.rules.weapon import Weapon
from madminute.validation.derivation.stat_derivation import ROF_OPTIONAL_DEPENDENCIES, STAT_DEPENDENCIES
from madminute_schemas.weapon_types import AUTOMATIC_ACTIONS, LOGISTICS_KEYS, WEAPON_TYPES
from madminute_schemas.weapons import COLUMNS

_LIKELY_FEEDS = {
    "SS": "break",
    "SA": "gate (or top-break)",
    "DA": "swing-out (or top-break)",
    "SC": "swing-out (or top-break)",
    "LA": "tube",
    "PA": "tube",
    "BA": "clip (or box)",
    "GA": "belt",
}


def find_missing_stats(weapon: Weapon) -> list[str]:
    """The keys of the columns that are missing."""
    entry, mechanics = weapon.entry, weapon.mechanics
    kind = WEAPON_TYPES[entry.type]
    missing = [key for key in kind.expected_keys if getattr(entry, key) is None and getattr(weapon, key, None) is None]
    if weapon.is_integral:
        missing = [key for key in missing if key not in LOGISTICS_KEYS]
    if entry.rm is None and entry.act in AUTOMATIC_ACTIONS and not mechanics.recoilless:
        missing.append("rm")
    if kind.family == "firearm" and not (mechanics.can_reload or mechanics.is_disposable):
        # Neither a mortar nor a flamethrower has a feed that the rules can time.
        is_unusual = mechanics.feed is not None or (entry.type == "HVY" and entry.act is None)
        missing.append("reload_actions" if is_unusual else "feed")
    if mechanics.fires_as is None and kind.family != "melee":
        missing.append("fires_as")
        if entry.type == "MZL" and "rof" in missing:
            # A muzzle-loader's ROF follows once Fires as is given.
            missing.remove("rof")
    return missing


def list_missing_stat_causes(key: str) -> tuple[str, ...]:
    """The cells in which an error would explain the gap."""
    if key in ("feed", "reload_actions"):
        return ("feed", "reload_actions")
    if key == "rm" or key in LOGISTICS_KEYS:
        return (key, "features", *STAT_DEPENDENCIES.get(key, ()))
    causes = (key, *STAT_DEPENDENCIES.get(key, ()))
    return (*causes, *ROF_OPTIONAL_DEPENDENCIES) if key == "rof" else causes


def create_missing_stat_problem(weapon: Weapon, key: str, cell_description: str, *, has_column: bool) -> Problem:
    """`state` says what the cell holds, such as "is blank"."""
    header = COLUMNS[key].header
    if key == "fires_as":
        return row_codes.MISSING_FIRES_AS(state=cell_description)
    if key == "reload_actions":
        return row_codes.MISSING_RELOAD()
    if key == "feed":
        where = "the Feed column" if has_column else "a spreadsheet column headed Feed"
        advice = f"It is probably {_guess_feed(weapon)}. If so, type that in {where}."
        if weapon.entry.type == "HVY" and weapon.entry.cap and weapon.entry.cap.sizes == (1,):
            advice = f"Type single or break in {where}, or disposable if it is never reloaded."
        else:
            advice += " If it is never reloaded, type disposable."
        return row_codes.MISSING_FEED(hint=advice)
    if not has_column:
        return row_codes.MISSING_STAT(
            column=header, state="has no column in this table", hint=f"Add a column headed {header}."
        )
    advice = f"Fill it in: {COLUMNS[key].allowed_values_description}."
    if key in ("pen", "dc") and weapon.entry.cal:
        advice = (
            f"The rules give none for {weapon.entry.cal}. Type it here, or give the calibre a row in a calibre table, "
            "with its figures or with a column headed Like that names a similar calibre."
        )
    return row_codes.MISSING_STAT(column=header, state=cell_description, hint=advice)


def _guess_feed(weapon: Weapon) -> str:
    mechanics = weapon.mechanics
    if mechanics.act == "SL" and mechanics.type == "SHG":
        return "tube (or box)"
    if mechanics.act == "AU" and mechanics.cap and min(mechanics.cap.sizes) >= 100:
        return "belt"
    if mechanics.act == "SA" and mechanics.cap and mechanics.cap.sizes[0] <= 2:
        return "break"
    return _LIKELY_FEEDS.get(mechanics.act or "", "box")
