"""Parsing the figures that a sentence states beside a stat's name, such as `a PEN of 4`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from madminute.chapters.stat_names import KEYS_BY_TERM, STAT_LABEL

# The caller replaces each weapon's name with this character, repeated to the same length.
NAME_MASK = "\ue000"
_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}(?![0-9])|[0-9]{1,9}+(?:\.[0-9]{1,9}+)?+|[½⅓¼¾⅙])"
_UNIT = r"(?: ?(?:m|yd|km|mi|kg|lb)\b)"
_VALUE = rf"(?<![\w.,/+$£€-])(?P<value>(?>[-+]?{_DIGITS}(?:{_UNIT}?[/+]{_DIGITS}){{0,9}}(?:{_UNIT}(?:/yd\b)?)?))(?!\w)"
_SHOTS = r"(?: (?:shots?|rounds?|times))?"
_MAD_MINUTE = r"(?P<label>(?i:mad minute))"
# In order of precedence: in `PEN 4 DC 2`, the 4 is not a DC.
_FIGURE_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        rf"{STAT_LABEL}(?: (?:rating|figure|score))?(?: ?[:=] ?| (?:of|is) (?:only |just )?| ){_VALUE}",
        rf"{_VALUE}{_SHOTS} (?:(?:in|during) (?:a|the|its|one)|per|a) {_MAD_MINUTE}",
        rf"{_MAD_MINUTE},? (?:the )?(?:it|{NAME_MASK}+) (?:fires|can fire|manages|gets off) {_VALUE}{_SHOTS}",
        rf"(?![-+]){_VALUE} (?=[A-Z]{{2}}){STAT_LABEL}",
    )
]
# One number, with its sign. The hyphen of `100-750` is not a sign.
_NUMBER = re.compile(rf"(?:(?<![0-9])-)?{_DIGITS}")
_VULGAR_FRACTIONS = {"½": 1 / 2, "⅓": 1 / 3, "¼": 1 / 4, "¾": 3 / 4, "⅙": 1 / 6}
_SIGNED_KEYS = ("acc", "rm")
# After a value: an interval, a list, or a unit that the book does not use.
_INEXACT_SUFFIX = re.compile(
    r"[-%+×/]|[.,][0-9]| ?(?:to|or|x|inch(?:es)?|[mc]m|f(?:ee|oo)?t|g|grams|oz|ounces|paces|moa|percent|rpm|points?)\b"
    r"| (?:shots |rounds )?(?:a|per) (?:minute|second)",
    re.IGNORECASE,
)
# Anywhere in a sentence, each of these words may make a figure conditional.
_CONDITION = re.compile(
    r"""\b(?:
      if|when|whenever|while|unless|until|after|without|using|against|beyond|within|provided|assuming
    | variants?|versions?|conversions?|converted|modified|custom|sawn|sawed|silenced|suppressed|fitted|edition
    | drums?|extended|loaded|loads?|ammunition|ammo|slugs?|bayonet|butt|club|melee|grenades?|launcher
    | fann(?:ed|ing)|rushed|careful(?:ly)?|mode|bursts?|prone|braced|aimed
    )\b|\bwith\b(?!\ (?:an?\ |its\ )?\0)""",
    re.VERBOSE | re.IGNORECASE,
)
# Up to the end of a figure's clause, each of these may make it relative, approximate, historical or unrelated.
_QUALIFIER = re.compile(
    r"""\b(?:
      than|unlike|like|compared|versus|vs|instead|rather|same|other|others|another|most|any|anything|every
    | not|never|no|otherwise|would|could|might
    | about|around|nearly|almost|roughly|over|under|above|below|least|up\ to|between|from(?!\ [0-9]{4})|by
    | adds?|gives?|grants?|gains?|loses?|bonus|penalty|extra|(?:rais|reduc|increas|halv|doubl)(?:e[sd]?|ing)
    | (?:drop|fall|rise|lower|become|stop|need|require)s?|treat(?:ed)?|counts?
    | was|were|had|once|fired|managed|record|formerly|early|earlier|later|real|cyclic(?:al)?|models?
    | armou?r|vests?|helmets?|walls?|doors?|cover|checks?|rolls?|saves?|tests?|tasks?
    )\b|n['’]t\b""",
    re.VERBOSE | re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[,;:—]| (?:and|but|which|so) |$")
# A clause such as `the scope has`, whose subject is not the weapon.
_OTHER_SUBJECT = re.compile(
    r"(?:\b(?:the|its|an?)|['’]s) (?:[a-z-]+ )?(?!(?:gun|weapon|pistol|revolver|rifle|shotgun|magazine) )[a-z-]+ "
    r"(?:has|have|does|deals) (?:an? )?\0",
    re.IGNORECASE,
)
# A name within a longer one, such as `Luger Carbine` or `Artillery Luger`.
_EXTENDED_NAME = re.compile(
    rf"{NAME_MASK}(?:-\w| (?:[A-Z0-9]|carbine\b))"
    rf"|\b(?!(?:The|An?|This|That|His|Her|Their|My|Your|Our) )[A-Z][\w-]{{0,30}} {NAME_MASK}"
)
_YEAR = re.compile(r"\b(?:1[5-9]|20)[0-9]{2}s?\b")


class SentenceFigure(NamedTuple):
    column_key: str
    text: str
    # The offset of `text` in the sentence.
    offset: int


class ParsedSentence(NamedTuple):
    figures: list[SentenceFigure]
    # The numbers outside `figures`, apart from years. One may be a condition, as in `at 100m`.
    other_numbers: set[float]


def parse_sentence(sentence: str) -> ParsedSentence:
    """Return the figures in `sentence`, or none if its wording may make them differ from the weapon's profile."""
    figures: list[SentenceFigure] = []
    remainder = re.sub("[−–](?=[0-9½⅓¼¾])", "-", sentence)
    # Each match is overwritten with NUL characters, which the patterns for the rest of the sentence refer to.
    for pattern in _FIGURE_PATTERNS:
        figures += (figure for match in pattern.finditer(remainder) for figure in _parse_figure(match))
        remainder = pattern.sub(lambda match: "\0" * len(match[0]), remainder)
    clause_end = next(_CLAUSE_END.finditer(remainder, remainder.rfind("\0") + 1)).start()
    is_qualified = _QUALIFIER.search(remainder, 0, clause_end)
    if is_qualified or any(pattern.search(remainder) for pattern in (_CONDITION, _OTHER_SUBJECT, _EXTENDED_NAME)):
        figures = []
    return ParsedSentence(sorted(figures, key=lambda figure: figure.offset), parse_numbers(_YEAR.sub("", remainder)))


def parse_numbers(text: str) -> set[float]:
    """Return each number in `text`: 20, 25 and 32 for `20/25/32`."""
    return set(map(_parse_number, _NUMBER.findall(text.replace("−", "-"))))


def parse_fraction(text: str) -> float | None:
    """Return the value of `text` if it has the form `-1/2`."""
    match = re.fullmatch(r"(-?[0-9])/([1-9])", text)
    return round(int(match[1]) / int(match[2]), 3) if match else None


def _parse_number(text: str) -> float:
    digits = text.removeprefix("-").replace(",", "")
    magnitude = round(_VULGAR_FRACTIONS.get(digits) or float(digits), 3)
    return -magnitude if text.startswith("-") else magnitude


def _parse_figure(match: re.Match[str]) -> Iterator[SentenceFigure]:
    label, value = match["label"].casefold(), match["value"]
    key = KEYS_BY_TERM.get(label, label)
    is_modifier = value[0] in "+-" and key not in _SIGNED_KEYS
    if not (is_modifier or _YEAR.fullmatch(value) or _INEXACT_SUFFIX.match(match.string, match.end("value"))):
        yield SentenceFigure(key, value, match.start("value"))
