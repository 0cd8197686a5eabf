"""The required, expected and forbidden columns of each weapon type."""

from typing import NamedTuple

from madminute_schemas.notation.vocabularies import ACTIONS

AUTOMATIC_ACTIONS = ("AU", "GA")
MELEE_ACTIONS = ("B", "C", "T", "C/T")
GUN_ACTIONS = tuple(code for code in ACTIONS.labels if code not in MELEE_ACTIONS)
HAND_ACTIONS = tuple(code for code in GUN_ACTIONS if code not in AUTOMATIC_ACTIONS)
REVOLVER_FEEDS = ("swing-out", "top-break", "sliding", "gate")
# The feeds that the rules do not name, each with the one that it loads like.
EQUIVALENT_FEEDS = {"pan": "box", "drum": "box", "cell": "box", "strip": "belt", "en-bloc": "clip", "single": "break"}
# These Fires as values have no recoil table, so ROF must be entered and CAL is optional.
LAUNCHERS = ("cannon", "missile")


class WeaponType(NamedTuple):
    """A blank in `required_keys` or a value in `forbidden_keys` is an error. A blank in `expected_keys` warns."""

    family: str
    fires_as: str | None
    actions: tuple[str, ...]
    required_keys: tuple[str, ...] = ()
    expected_keys: tuple[str, ...] = ()
    forbidden_keys: tuple[str, ...] = ()


# An integral weapon is part of its host, and needs none of these.
LOGISTICS_KEYS = ("con", "wt", "av", "price")
_COMMON_KEYS = ("rel", "acc", "pen", "dc", *LOGISTICS_KEYS)
_RANGED_KEYS = (*_COMMON_KEYS, "rng", "rof")
_GUN_ONLY_KEYS = ("cal", "feed", "loader", "clip", "burst", "rpm", "reload_actions")
_RANGED_ONLY_KEYS = (*_GUN_ONLY_KEYS, "cap", "rof", "fires_as", "mad_minute")


def _create_firearm_type(fires_as: str | None) -> WeaponType:
    return WeaponType("firearm", fires_as, GUN_ACTIONS, required_keys=("act", "cal", "cap"), expected_keys=_RANGED_KEYS)


WEAPON_TYPES = {
    "HG": _create_firearm_type("handgun"),
    "SMG": _create_firearm_type("smg"),
    "CAR": _create_firearm_type("carbine"),
    "RIF": _create_firearm_type("rifle"),
    "SHG": _create_firearm_type("shotgun"),
    "HVY": _create_firearm_type("rifle"),
    "MZL": _create_firearm_type(None),
    "THR": WeaponType("thrown", "thrown", HAND_ACTIONS, expected_keys=_RANGED_KEYS, forbidden_keys=_GUN_ONLY_KEYS),
    "BOW": WeaponType("bow", "bow", HAND_ACTIONS, expected_keys=_RANGED_KEYS, forbidden_keys=_GUN_ONLY_KEYS),
    "XBW": WeaponType("bow", "bow", HAND_ACTIONS, expected_keys=_RANGED_KEYS, forbidden_keys=_GUN_ONLY_KEYS),
    "EW": WeaponType("energy", None, GUN_ACTIONS, expected_keys=_RANGED_KEYS),
    "MEL": WeaponType(
        "melee",
        None,
        MELEE_ACTIONS,
        required_keys=("act",),
        expected_keys=_COMMON_KEYS,
        forbidden_keys=_RANGED_ONLY_KEYS,
    ),
}
