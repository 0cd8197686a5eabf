"""The notation of the Silhouette column."""

from madminute_schemas.notation.text import NotationError, find_closest_matches, is_blank_value, normalize_key

NO_SILHOUETTE = "none"
# The stems of the files in `madminute_templates/silhouettes`.
SILHOUETTES = (
    "assault-rifle", "axe", "battle-rifle", "bolt-rifle", "bow", "cannon", "carbine", "clip-rifle", "club",
    "crank-gatling", "crossbow", "crossed-swords", "derringer", "double-shotgun", "drum-submachine-gun",
    "energy-pistol", "energy-rifle", "flamethrower", "flintlock-pistol", "frontier-revolver", "gatling", "grenade",
    "grenade-launcher", "hammer", "heavy-machine-gun", "knife", "launcher", "lever-rifle", "light-machine-gun",
    "mace", "machine-gun", "magazine-shotgun", "mortar", "musket", "pan-machine-gun", "pepper-box", "pistol",
    "pump-shotgun", "revolver", "sabre", "self-loading-rifle", "self-loading-shotgun", "single-shot-pistol",
    "single-shot-rifle", "single-shotgun", "spear", "stun-grenade", "submachine-gun", "sword", "target",
    "throwing-knife", "throwing-star",
)  # fmt: skip
_NAMES_BY_KEY = {normalize_key(name): name for name in (*SILHOUETTES, NO_SILHOUETTE)}


def parse_silhouette(text: str) -> str:
    if name := _NAMES_BY_KEY.get(normalize_key(text)):
        return name
    matches = find_closest_matches(text.casefold(), SILHOUETTES, min_similarity_percent=70)
    suggestion = f"Did you mean {matches[0]}? " if matches else ""
    raise NotationError(f"{suggestion}Use {NO_SILHOUETTE}, or one of: {', '.join(SILHOUETTES)}.")


def is_blank_silhouette(text: str) -> bool:
    """Return whether `text` leaves the choice automatic. `none` is a value in this column."""
    return is_blank_value(text) and text.casefold() != NO_SILHOUETTE
