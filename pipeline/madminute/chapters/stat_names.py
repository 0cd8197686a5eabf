"""The names of stats in a sentence. They are apart from `sentence_figures`, whose patterns are slow to compile."""

import re

# Words such as `range` and `cost` are omitted, because in a sentence they seldom name a stat.
KEYS_BY_TERM = {
    "accuracy": "acc",
    "recoil modifier": "rm",
    "penetration": "pen",
    "damage class": "dc",
    "capacity": "cap",
    "rate of fire": "rof",
    "mad minute": "mad_minute",
}
STAT_LABEL = rf"(?<![\w-])(?P<label>ACC|RM|RNG|PEN|DC|CAP|ROF|WT|RPM|(?i:{'|'.join(KEYS_BY_TERM)}))(?![\w-])"
_STAT_NAME = re.compile(STAT_LABEL)
# A stat's name has one of these. They are several times as fast to search for as `_STAT_NAME`.
_TWO_CAPITALS = re.compile("[A-Z][A-Z]")
_LAST_WORDS = [term.split()[-1] for term in KEYS_BY_TERM]


def has_stat_name(text: str) -> bool:
    """Return whether `text` may state a figure. This is a fast prefilter for `parse_sentence`."""
    if not (_TWO_CAPITALS.search(text) or any(map(text.casefold().__contains__, _LAST_WORDS))):
        return False
    return _STAT_NAME.search(" ".join(text.replace("_", " ").split())) is not None
