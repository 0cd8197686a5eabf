"""Decides whether a cell of a rule table affects a book's weapons."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from madminute.models.records.weapon import WeaponRecord
from madminute.models.used_equipment import include_secondary_attacks
from madminute_schemas import rule_tables as kinds
from madminute_schemas.column import TableKind
from madminute_schemas.notation.vocabularies import FIRES_AS
from madminute_schemas.weapon_types import EQUIVALENT_FEEDS, WEAPON_TYPES

_Predicate = Callable[[WeaponRecord], object]
_SELF_LOADING_ACTIONS = ("SL", "AU", "DA", "SC")
_FIRES_AS_BY_RANGE_COLUMN = {code: (code,) for code in FIRES_AS.labels} | {"smg": ("smg", "carbine")}


class RuleCell(NamedTuple):
    kind: TableKind
    row_name: str
    column_key: str

    @property
    def number_key(self) -> str:
        """The field of `RuleNumbers`, for a row of the numbers table."""
        return re.sub("[ -]", "_", self.row_name.lower())


def _match_column(key: str, *codes: str) -> _Predicate:
    return lambda weapon: getattr(weapon, key) in codes


def _match_features(*features: str) -> _Predicate:
    return lambda weapon: set(features) & set(weapon.features or ())


def _match_feeds(*feeds: str) -> _Predicate:
    return lambda weapon: weapon.feed and EQUIVALENT_FEEDS.get(weapon.feed, weapon.feed) in feeds


def _match_loader(loader: str) -> _Predicate:
    """A weapon's drills may use a loader that is not in its Loader column."""
    return lambda weapon: (
        weapon.loader == loader or (weapon.mad_minute and any(drill.id == loader for drill in weapon.mad_minute.drills))
    )


# Each key is one or more fields of `RuleNumbers`. An unlisted number applies to every book.
_NUMBER_PREDICATES: dict[tuple[str, ...], _Predicate] = {
    ("remove_magazine", "insert_magazine"): _match_feeds("box"),
    ("belt", "belt_with_crew", "belt_crew"): _match_feeds("belt"),
    ("stripper_clip",): lambda weapon: weapon.feed in ("clip", "en-bloc") or weapon.clip,
    ("cartridge",): lambda weapon: weapon.feed not in (None, "belt", "strip", "muzzle"),
    ("open_and_eject",): _match_feeds("break", "swing-out", "top-break", "sliding"),
    ("gate_eject",): _match_feeds("gate"),
    ("speed_loader",): _match_loader("speed-loader"),
    ("full_moon",): _match_loader("full-moon"),
    ("half_moon",): _match_loader("half-moon"),
    ("strip", "strip_cartridges"): _match_loader("strip"),
    ("pair",): _match_loader("pair"),
    ("muzzle", "careful_loading", "rushed_acc", "rushed_pen", "rushed_rel"): _match_feeds("muzzle"),
    ("bow",): _match_column("type", "BOW"),
    ("crossbow",): _match_column("type", "XBW"),
    ("single_action_rof",): _match_column("act", "SA"),
    ("bolt_action_rof",): _match_column("act", "BA"),
    ("pump_action_rof",): _match_column("act", "PA"),
    ("lever_action_rof",): _match_column("act", "LA"),
    ("single_barrel_rof", "multi_barrel_rof"): _match_column("act", "SS"),
    ("even_recoil", "even_recoil_rof"): _match_column("act", *_SELF_LOADING_ACTIONS),
    ("steadying_levels", "feature_acc", "highest_acc"): _match_features("compensator", "layout", "heavy"),
    ("light_levels",): _match_features("light"),
    ("rpm_divisor", "automatic_step"): lambda weapon: weapon.rpm,
    ("short_burst_divisor",): lambda weapon: weapon.automatic,
    ("recoil", "two_handed", "low_calibre", "low_calibre_divisor"): _match_column("family", "firearm", "energy"),
    ("fanning_rof", "fanning_recoil", "fanning_rel"): lambda weapon: (
        weapon.act == "SA" or "slam-fire" in (weapon.features or ())
    ),
    ("unfamiliar",): lambda weapon: weapon.reload,
    ("telescope_bands", "telescope_beyond"): lambda weapon: weapon.ranges,
    ("kilometre",): lambda weapon: weapon.rng and weapon.rng.km,
    ("mile",): lambda weapon: weapon.rng and weapon.rng.mi,
    ("uncommon_from", "common_from", "everywhere_above"): lambda weapon: weapon.produced,
}
_TABLE_PREDICATES: dict[TableKind, _Predicate] = {
    kinds.RECOIL: _match_column("act", *_SELF_LOADING_ACTIONS),
    kinds.LEVELS: _match_column("family", "firearm", "energy"),
    kinds.SHOT: lambda weapon: weapon.shot_pen,
    kinds.MELEE: _match_column("type", "MEL"),
}


def is_rule_relevant(cell: RuleCell, weapons: Sequence[WeaponRecord]) -> bool:
    """Return whether `cell` can change a stat of one of `weapons` or their fitted weapons, an attack or a reload."""
    weapons = include_secondary_attacks(weapons)
    if cell.kind is kinds.CALIBRES:
        return any(weapon.cal == cell.row_name for weapon in weapons)
    if cell.kind is kinds.RANGES:
        codes = _FIRES_AS_BY_RANGE_COLUMN.get(cell.column_key)
        used_codes = (weapon.fires_as or WEAPON_TYPES[weapon.type].fires_as for weapon in weapons if weapon.ranges)
        return any(codes is None or code is None or code in codes for code in used_codes)
    predicate = _TABLE_PREDICATES.get(cell.kind)
    if cell.kind is kinds.NUMBERS:
        predicate = next((value for keys, value in _NUMBER_PREDICATES.items() if cell.number_key in keys), None)
    return predicate is None or any(map(predicate, weapons))
