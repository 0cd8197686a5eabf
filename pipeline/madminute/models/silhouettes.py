"""Choosing the silhouette of a weapon that has no image."""

import re

from madminute_schemas.notation.silhouettes import NO_SILHOUETTE
from madminute_schemas.weapon_types import AUTOMATIC_ACTIONS, EQUIVALENT_FEEDS, REVOLVER_FEEDS
from madminute_schemas.weapons import WeaponEntry

# The fallbacks for a weapon that resembles no silhouette.
_GENERIC_RANGED, _GENERIC_MELEE = "target", "crossed-swords"

# Name patterns by silhouette, for kinds that the columns do not distinguish. The first match is used.
# `*` matches any prefix, as in "battleaxe".
_AXES = "*axe|ax|hatchet|tomahawk|francisca"
_MELEE_WORDS = {
    _GENERIC_MELEE: "*saw|*whip|chain|flail|garrott?e|*knuckles?|*dusters?|fist|claws?|*staff|nunchaku|shield"
    "|shovel|spade|tool|pick|pickaxe|scythe|sickle|crowbar|wrench|bottle|*gun|butt|hook|halberd|katana|wakizashi",
    "axe": _AXES,
    "knife": "*knife|dagger|dirk|stiletto|bayonet|kukri|tanto|razor|switchblade|machete",
    "sabre": "sabre|saber|cutlass|scimitar|falchion",
    "sword": "*sword|rapier|claymore|gladius",
    "spear": "*spear|pike|lance|javelin|glaive|naginata|harpoon",
    "hammer": "*hammer|mallet|maul",
    "mace": "mace|morning ?star",
    "club": "*club|truncheon|baton|bat|cudgel|cosh|blackjack|*stick",
}
_GATLING_WORDS = {"crank-gatling": r"crank|cranked|m?18\d\d", "gatling": "minigun|microgun|vulcan"}
_THROWN_WORDS = {
    "stun-grenade": "flash[ -]?bang|(stun|smoke|gas|flash) grenade",
    "grenade": "*grenade|*granate|frag|mills bomb",
    "axe": _AXES,
    "throwing-star": "star|shuriken",
    "spear": "*spear|javelin|pilum|harpoon|assegai",
    "throwing-knife": "*knife|knives|dagger|blade|kunai",
    "club": "*club",
}
_BOW_WORDS = {_GENERIC_RANGED: "sling|slingshot|catapult|blowpipe|*gun|atlatl|ballista"}
_HEAVY_WORDS = {
    "flamethrower": "flame[ -]?thrower|flamer|flammenwerfer",
    "mortar": "mortar|granatwerfer",
    "launcher": "bazooka|rocket|rpg|missile|recoilless|panzerfaust|panzerschreck",
    _GENERIC_RANGED: "*mine|charge|bomb|torpedo",
}

_MAX_DERRINGER_KG = 0.6
_MAX_KNIFE_KG = 0.7
_MAX_PISTOL_KG = 2
_MAX_SWORD_KG = 3
_MAX_GRENADE_LAUNCHER_KG = 7
_MAX_BIPOD_WEAPON_KG = 20
_MAX_PORTABLE_KG = 100
_MAX_BATTLE_RIFLE_CAPACITY = 25
# The same cyclic rate, as RPM and as automatic ROF. A slower Gatling is hand-cranked.
_MIN_MOTOR_RPM, _MIN_MOTOR_ROF = 1200, 40


def choose_silhouette(weapon: WeaponEntry) -> str | None:
    """Return the silhouette that the Silhouette column of `weapon` names or, if it is blank, that its stats imply."""
    if weapon.chosen_silhouette == NO_SILHOUETTE:
        return None
    return weapon.chosen_silhouette or _infer_silhouette(weapon)


def _infer_silhouette(weapon: WeaponEntry) -> str:
    if weapon.act == "GA" and weapon.type in ("CAR", "RIF", "SHG", "HVY", "MZL"):
        return _find_silhouette_by_name(weapon, _GATLING_WORDS) or _choose_gatling_silhouette(weapon)
    if (weapon.type, weapon.feed) == ("SMG", "drum"):
        return "drum-submachine-gun"
    if (weapon.type, weapon.feed) == ("HVY", "pan") and _get_weight_kg(weapon) <= _MAX_BIPOD_WEAPON_KG:
        return "pan-machine-gun"
    if weapon.feed in EQUIVALENT_FEEDS:
        weapon = weapon._replace(feed=EQUIVALENT_FEEDS[weapon.feed])
    match weapon.type:
        case "MEL":
            return _find_silhouette_by_name(weapon, _MELEE_WORDS) or _choose_melee_silhouette(weapon)
        case "THR":
            silhouette = _find_silhouette_by_name(weapon, _THROWN_WORDS) or _GENERIC_RANGED
            return "stun-grenade" if silhouette == "grenade" and weapon.lethal == "no" else silhouette
        case "BOW":
            return _find_silhouette_by_name(weapon, _BOW_WORDS) or "bow"
        case "XBW":
            return _find_silhouette_by_name(weapon, _BOW_WORDS) or "crossbow"
        case "EW":
            return _choose_energy_silhouette(weapon)
        case "HVY":
            return _find_silhouette_by_name(weapon, _HEAVY_WORDS) or _choose_heavy_silhouette(weapon)
        case "SMG":
            return "submachine-gun"
    if weapon.type == "MZL" or weapon.feed == "muzzle":
        return _choose_muzzle_loader_silhouette(weapon)
    return _choose_handgun_silhouette(weapon) if weapon.type == "HG" else _choose_long_gun_silhouette(weapon)


def _find_silhouette_by_name(weapon: WeaponEntry, words_by_kind: dict[str, str]) -> str | None:
    for kind, words in words_by_kind.items():
        pattern = words.replace("*", r"\w*")
        if re.search(rf"\b({pattern})\b", weapon.name.casefold()):
            return kind
    return None


def _get_weight_kg(weapon: WeaponEntry) -> float:
    """Return WT in kilograms, or 0 if it is blank."""
    return float(weapon.wt.kg) if weapon.wt else 0


def _get_max_capacity(weapon: WeaponEntry) -> int:
    return max(weapon.cap.sizes) if weapon.cap else 1


def _is_pistol(weapon: WeaponEntry) -> bool:
    if weapon.fires_as:
        return weapon.fires_as == "handgun"
    return weapon.type == "HG" or 0 < _get_weight_kg(weapon) <= _MAX_PISTOL_KG


def _choose_melee_silhouette(weapon: WeaponEntry) -> str:
    if weapon.act == "B":
        return "club"
    if not 0 < _get_weight_kg(weapon) <= _MAX_SWORD_KG:
        return _GENERIC_MELEE
    return "knife" if _get_weight_kg(weapon) <= _MAX_KNIFE_KG else "sword"


def _choose_gatling_silhouette(weapon: WeaponEntry) -> str:
    if weapon.rpm:
        has_motor = weapon.rpm >= _MIN_MOTOR_RPM
    else:
        has_motor = weapon.rof is not None and (weapon.rof.auto or 0) >= _MIN_MOTOR_ROF
    return "gatling" if has_motor else "crank-gatling"


def _choose_energy_silhouette(weapon: WeaponEntry) -> str:
    if _get_weight_kg(weapon) > _MAX_PORTABLE_KG:
        return _GENERIC_RANGED
    return "energy-pistol" if _is_pistol(weapon) else "energy-rifle"


def _choose_muzzle_loader_silhouette(weapon: WeaponEntry) -> str:
    if weapon.fires_as == "cannon":
        return "mortar" if "mortar" in weapon.name.casefold() else "cannon"
    if not _is_pistol(weapon):
        return "musket"
    if _get_max_capacity(weapon) <= 2:
        return "flintlock-pistol"
    return "pepper-box" if weapon.act == "SC" else "frontier-revolver"


def _choose_handgun_silhouette(weapon: WeaponEntry) -> str:
    if weapon.act in ("SL", *AUTOMATIC_ACTIONS) and weapon.feed not in REVOLVER_FEEDS:
        return "pistol"
    if weapon.feed in ("box", "clip"):
        return "pistol"
    if _get_max_capacity(weapon) <= 2 or weapon.feed == "break":
        if 0 < _get_weight_kg(weapon) <= _MAX_DERRINGER_KG:
            return "derringer"
        return "single-shot-pistol" if _get_max_capacity(weapon) <= 2 else "revolver"
    return "frontier-revolver" if weapon.act == "SA" else "revolver"


def _choose_long_gun_silhouette(weapon: WeaponEntry) -> str:
    by_action = {"LA": "lever-rifle", "PA": "pump-shotgun", "BA": "bolt-rifle"}
    if weapon.act in by_action:
        return by_action[weapon.act]
    if weapon.feed == "belt":
        return "machine-gun"
    if weapon.act in ("SL", "AU"):
        return _choose_self_loader_silhouette(weapon)
    if _get_max_capacity(weapon) == 2:
        return "double-shotgun"
    return "single-shotgun" if weapon.type == "SHG" else "single-shot-rifle"


def _choose_self_loader_silhouette(weapon: WeaponEntry) -> str:
    if weapon.type == "SHG":
        return "magazine-shotgun" if weapon.feed == "box" else "self-loading-shotgun"
    if weapon.feed in ("clip", "tube"):
        return "clip-rifle"
    if weapon.type == "CAR":
        return "carbine" if weapon.act == "AU" else "self-loading-rifle"
    if _get_max_capacity(weapon) > _MAX_BATTLE_RIFLE_CAPACITY:
        return "assault-rifle"
    return "battle-rifle"


def _choose_heavy_silhouette(weapon: WeaponEntry) -> str:
    kilograms = _get_weight_kg(weapon)
    if weapon.fires_as == "missile" or "recoilless" in (weapon.features or ()):
        return "launcher"
    if kilograms > _MAX_PORTABLE_KG:
        return "cannon"
    if weapon.act == "AU" or weapon.feed == "belt":
        if kilograms > _MAX_BIPOD_WEAPON_KG:
            return "heavy-machine-gun"
        return "machine-gun" if weapon.feed == "belt" else "light-machine-gun"
    if weapon.fires_as == "cannon":
        if weapon.feed == "muzzle" and kilograms > _MAX_GRENADE_LAUNCHER_KG:
            return "mortar"
        if "grenade" in f"{weapon.name} {weapon.cal}".casefold() and kilograms <= _MAX_GRENADE_LAUNCHER_KG:
            return "grenade-launcher"
        return "launcher" if kilograms <= _MAX_BIPOD_WEAPON_KG else _GENERIC_RANGED
    if weapon.act in ("BA", "SL"):
        return _choose_long_gun_silhouette(weapon)
    return _GENERIC_RANGED
