"""Parsing stats that follow their labels in running text, such as `PEN: 4, DC: 2` or `a PEN of 4`."""

import re
from typing import NamedTuple

from madminute.chapters.printed_stats.headers import WEAPON_ONLY_KEYS, HeaderIndex, StatHeader
from madminute_schemas.weapons import COLUMNS, PROFILE_KEYS

_KEYS = (*PROFILE_KEYS, "mad_minute", "feed", "crew", "burst", "rpm", "blast_radius", "reload_actions")
_SPELLINGS = sorted((text for key in _KEYS for text in COLUMNS[key].spellings), key=len, reverse=True)
_LABEL = re.compile(rf"(?<![^\W_])(?:{'|'.join(map(re.escape, _SPELLINGS))})(?![^\W\d_])(?: \([a-z/]+\))?", re.I)
_TRAILING_LABEL = re.compile(rf"({_LABEL.pattern})(?::| of| is)?$", re.IGNORECASE)
# In a sentence, words such as `range` and `cost` are usually not labels. Abbreviations in capitals and these are.
_TECHNICAL_TERMS = ("penetration", "damage class", "rate of fire", "mad minute", "recoil modifier", "capacity")
_CONNECTOR = re.compile(r"[\s:=*_]*(?:\.+ |[-–—] (?=\S)|(?:of|is) (?:only |just )?)?")
_SEPARATORS = " ,;|•·/*_"
_NUMBER = r"[-+−$£€]?[0-9½⅓¼¾]+(?:[.,/+][0-9]+)*(?:(?:m|yd|km|mi|kg|lb)\b(?:/[0-9.]*(?:yd|lb|mi)\b)?)?"
_LEADING_NUMBER = re.compile(_NUMBER)
_TRAILING_NUMBER = re.compile(rf"(?<!\S)({_NUMBER}) $")
_MAX_VALUE_LENGTH = 60


class LabelledValue(NamedTuple):
    header: StatHeader
    text: str
    # The offset of the label in the line.
    start: int
    # Whether the value is all the text up to the next label. If not, it is a number within a sentence.
    is_delimited: bool
    # Whether the label is unambiguous even in a sentence.
    is_technical: bool


def find_trailing_label(text: str) -> str:
    """Return the label that ends `text`, whose value may be on the next line, or an empty string."""
    match = _TRAILING_LABEL.search(text, max(0, len(text) - _MAX_VALUE_LENGTH))
    return match[1] if match else ""


def is_labelled_profile(text: str, headers: HeaderIndex) -> bool:
    """Return whether `text` labels its stats, so that their order is irrelevant."""
    return sum(value.is_delimited for value in parse_labelled_values(text, headers)) > 2


def parse_labelled_values(text: str, headers: HeaderIndex) -> list[LabelledValue]:
    labels = list(_LABEL.finditer(text))
    values: list[LabelledValue] = []
    for index, label in enumerate(labels):
        header = headers.find_stat(label[0])
        if header is None:
            continue
        end = labels[index + 1].start() if index + 1 < len(labels) else len(text)
        connector = _CONNECTOR.match(text, label.end(), end)
        segment = text[connector.end() if connector else label.end() : end]
        value = re.sub(r"(?<=\S) (?:and|[-–—])$", "", segment.rstrip(_SEPARATORS + ".)")[:_MAX_VALUE_LENGTH])
        is_technical = label[0].isupper() or label[0].casefold() in _TECHNICAL_TERMS
        is_delimited = headers.is_value(header, value)
        if not is_delimited:
            if number := _LEADING_NUMBER.match(segment):
                value = number[0]
            elif (
                header.column.key in WEAPON_ONLY_KEYS
                and label[0].isupper()
                and not (values and values[-1].is_delimited)
                and (number := _TRAILING_NUMBER.search(text, max(0, label.start() - _MAX_VALUE_LENGTH), label.start()))
            ):
                value = number[1]
            elif not (value and text.startswith(":", label.end()) and (values or label.start() == 0)):
                continue
        values.append(LabelledValue(header, value, label.start(), is_delimited, is_technical))
    return values
