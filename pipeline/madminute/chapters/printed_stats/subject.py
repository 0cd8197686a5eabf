"""Tracking the weapon that stats belong to when their own row or line does not name it."""

import re
from dataclasses import dataclass

from madminute.chapters.weapon_names import WeaponNameIndex
from madminute.models.records.weapon import WeaponRecord
from madminute.readers.prose.lines import ProseLine

_GENERIC_TITLE = re.compile(r"(?:(?:game|weapon|stats?|statistics|profile|block|value|continued)\b\W*)+", re.IGNORECASE)
_MAX_TITLE_WORD_COUNT = 8
# A title that is not a heading applies to this many following lines of prose.
_MAX_TITLE_DISTANCE = 5


@dataclass
class Subject:
    # The weapon's name, or the nearest title if that names no weapon in the book.
    name: str = ""
    weapon: WeaponRecord | None = None
    rank: int | None = None
    is_ambiguous: bool = False
    has_stats: bool = False
    # The number of prose lines since the title.
    distance: int = 0

    @property
    def is_awaiting_stats(self) -> bool:
        return self.weapon is not None and not self.has_stats and not self.is_ambiguous

    @property
    def is_in_scope(self) -> bool:
        """Whether a sentence here that names no weapon is likely to be about this one."""
        is_near = self.rank is not None or self.distance <= _MAX_TITLE_DISTANCE
        return self.weapon is not None and not self.is_ambiguous and is_near


def is_title(text: str) -> bool:
    return len(text.split()) <= _MAX_TITLE_WORD_COUNT and not text.endswith((".", "!", "?"))


def update_subject(subject: Subject, line: ProseLine, names: WeaponNameIndex) -> Subject:
    """Return the subject that applies after `line`, which holds no stats."""
    text = line.text
    if _GENERIC_TITLE.fullmatch(text):
        return subject
    is_short = line.rank is not None or is_title(text)
    if (weapon := names.find_by_any_name(text)) and (is_short or names.strip_affixes(text) == text):
        return Subject(text, weapon, line.rank)
    ends_section = line.rank is not None and (subject.rank is None or line.rank <= subject.rank)
    if subject.is_awaiting_stats and subject.is_in_scope and not ends_section:
        subject.distance += 1
        # A subheading may be the name of a variant that is not in the book.
        subject.is_ambiguous = line.rank is not None or (
            subject.rank is None and is_short and not line.is_italic_or_link
        )
        return subject
    mentions = names.find_mentions(text)
    if len({mention.weapon.id for mention in mentions}) == 1 and (is_short or not subject.is_in_scope):
        weapon, start, end = mentions[0]
        is_exact = text.endswith(":") or bool(_GENERIC_TITLE.fullmatch((text[:start] + text[end:]).strip()))
        # A title such as `Luger Carbine` may be another weapon's name.
        return Subject(weapon.name, weapon, line.rank, is_ambiguous=not is_exact)
    if is_short and (ends_section or not line.is_italic_or_link):
        return Subject(text, None, line.rank)
    subject.distance += 1
    return subject
