"""Distinguishes an edit to a weapon's prose from a change in the value of a live figure in it."""

import glob
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from msgspec.structs import replace

from madminute.chapters.live_figures import PROSE_KEYS, REFERENCE
from madminute.diffing.causes import LIVE_FIGURE_CAUSE
from madminute.diffing.matching import WeaponPair
from madminute.diffing.records import BookVersion, Change


def mark_live_figure_changes(
    changes: Iterable[Change], pair: WeaponPair, old: BookVersion, new: BookVersion
) -> Iterator[Change]:
    """Yield `changes`, with each change of prose marked as derived if both texts are expansions of one source text.

    An export has no source text, so a comparison of two exports marks nothing.
    """
    entries = [old.entries.get(pair.old.id), new.entries.get(pair.new.id)]
    for change in changes:
        sources = {getattr(entry, change.key) or "" for entry in entries if entry and change.key in PROSE_KEYS}
        is_derived = len(sources) == 1 and all(
            _is_expansion(weapon.printed.get_text(change.key), *sources) for weapon in pair
        )
        yield replace(change, derived=True, cause=LIVE_FIGURE_CAUSE) if is_derived else change


def _is_expansion(text: str, source: str) -> bool:
    """Return whether `text` is `source` with a value for each reference. Braces that remain in `text` are literal."""
    masked_source = REFERENCE.sub(lambda match: match[0] if match[0] in text else "\0", source)
    return fnmatchcase(text, glob.escape(masked_source).replace("\0", "?*"))
