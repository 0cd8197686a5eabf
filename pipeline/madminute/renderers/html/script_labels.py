"""The labels that the web catalogue's scripts display."""

from madminute.config.labels import Labels
from madminute.rules.mode_names import MODE_NAMES

_NAMES_BY_PREFIX = {
    "catalogue": ("variants", "timeline", "timeline_key", "special_rules"),
    "shooter": ("skill", "stat", "invalid"),
    "roster": ("title", "add", "edit", "name", "save", "cancel", "remove", "confirm_removal", "unknown_weapon"),
    "burst": ("impossible", "improbable"),
    "range": ("title",),
    "range_chart": ("title", "metric", "axis", "prompt"),
    "comparison": ("band", "round", "mad_minute", "shooter"),
    "fire_mode": MODE_NAMES,
}


def build_script_labels(labels: Labels) -> dict[str, str]:
    """Return each label's text by key, with its placeholders unfilled."""
    keys = [f"{prefix}.{name}" for prefix, names in _NAMES_BY_PREFIX.items() for name in names]
    return {key: labels.format(key) for key in (*keys, "distance_unit")}
