"""Links each derived change of a weapon to the change that caused it."""

from collections.abc import Sequence

from msgspec.structs import replace

from madminute.diffing.records import Change

# The cause of a PEN or DC that changed with the calibre table.
CALIBRE_CAUSE = "calibre"
# The cause of a change in Notes or a Description whose cell is unchanged.
LIVE_FIGURE_CAUSE = "live figure"

_LOADING_INPUTS = ("reload_actions", "feed", "loader", "clip", "crew", "cap")
_MAD_MINUTE_INPUTS = ("rof", *_LOADING_INPUTS, "act", "burst", "features", "reloads")
# The inputs of each column or group, most direct first. A change with no changed input is reported without a cause.
_INPUT_KEYS = {
    "pen": ("adjust", "cal", "features", "type"),
    "dc": ("adjust", "cal", "features", "type"),
    "rof": ("rpm", "act", "pen", "dc", "cal", "features", "fires_as", "type"),
    "acc": ("base_acc", "features"),
    "av": ("produced",),
    "mad_minute": _MAD_MINUTE_INPUTS,
    "other_minutes": _MAD_MINUTE_INPUTS,
    "drills": _MAD_MINUTE_INPUTS,
    "reloads": (*_LOADING_INPUTS, "features", "act"),
    "special_rules": ("rng", "acc", "pen", "rel", "act", "features", "type", *_LOADING_INPUTS),
    "ranges": ("rng", "acc", "fitted", "fires_as", "type", "accessories"),
    "firing_modes": ("rof", "rm", "burst", "act", "pen", "dc", "cal", "type", "features"),
    "attack_modifiers": ("type", "blast_radius"),
    "called_shots": ("type", "blast_radius"),
    "shot_sizes": ("cal", "pen"),
    "loads": ("cal", "pen", "dc"),
}


def get_source_key(change: Change) -> str:
    """Return the key of the column or group that `change` is in."""
    return change.key.partition(":")[0]


def find_root_cause(change: Change, changes: Sequence[Change]) -> Change:
    cause = next((other for other in changes if other.field == change.cause and other is not change), None)
    return find_root_cause(cause, [other for other in changes if other is not change]) if cause else change


def assign_causes(changes: Sequence[Change]) -> list[Change]:
    """Return one weapon's `changes`, with `cause` set on each derived change that has a changed input."""
    fields = {get_source_key(change): change.field for change in changes}
    results = []
    for change in changes:
        input_keys = _INPUT_KEYS.get(get_source_key(change), ()) if change.derived else ()
        results.append(replace(change, cause=next((fields[key] for key in input_keys if key in fields), change.cause)))
    return results
