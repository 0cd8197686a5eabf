"""Comparing the figures typed in sentences with the book's. `check` and `proof` both use this."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from madminute.chapters.literal_text import MASK
from madminute.chapters.live_figures import REFERENCE
from madminute.chapters.sentence_figures import NAME_MASK, SentenceFigure, parse_numbers, parse_sentence
from madminute.chapters.stat_names import has_stat_name
from madminute.chapters.valid_numbers import ValidNumberIndex
from madminute.chapters.weapon_names import Mention, WeaponNameIndex
from madminute.findings import manuscript_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.models.catalogue import Catalogue
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.weapon_view import build_weapon_view
from madminute_schemas.weapons import COLUMNS

_EMPTY_LINK = re.compile(r"\[\]\(#([\w-]++)\)")
_IGNORED_MARKUP = re.compile(r"\[\^[\w-]++\]|[*_]")
_SENTENCE_BOUNDARY = re.compile(r"[.!?][\"”’)]*+ (?=[\"“‘(]?[A-Z\ue000])")
_PARENTHESIS = re.compile(r" \([^()]{1,200}\)")
_CONTINUED_LINE_END = re.compile(r"(?:[^\W\d]|,)$")
_PRONOUN = re.compile(r"\b(?:it|its|this)\b", re.IGNORECASE)


class ProseText(NamedTuple):
    """One line of prose, without block markup."""

    text: str
    location: SourceLocation
    # The weapon that a sentence is about if it names none: that of its row, or of the heading above.
    default_weapon: WeaponRecord | None = None
    # Whether a sentence can continue from or into an adjacent line.
    can_wrap: bool = False


class CheckedFigure(NamedTuple):
    weapon: WeaponRecord
    # None if the figure is current.
    finding: Finding | None


class SentenceChecker:
    """Builds its indexes on first use, so that prose without a stat's name costs one scan."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._numbers = ValidNumberIndex(catalogue)

    def check_lines(self, lines: Iterable[ProseText]) -> Iterator[CheckedFigure]:
        """Yield a result for each figure in `lines` that clearly belongs to one weapon."""
        for paragraph in _group_wrapped_lines(lines):
            texts = [self._normalize_markup(line.text) for line in paragraph]
            text = REFERENCE.sub(lambda match: MASK * len(match[0]), " ".join(texts))
            if not has_stat_name(text):
                continue
            line_ends = list(accumulate(len(line_text) + 1 for line_text in texts))
            for start, sentence, weapons in self._split_sentences(text):
                default_weapon = paragraph[bisect_right(line_ends, start)].default_weapon
                for weapon, figure in self._find_weapon_figures(sentence, weapons, default_weapon):
                    location = paragraph[bisect_right(line_ends, start + figure.offset)].location
                    yield CheckedFigure(weapon, self._check_figure(weapon, figure, location))

    def _normalize_markup(self, text: str) -> str:
        def get_link_text(link: re.Match[str]) -> str:
            weapon = self._catalogue.records.get(link[1])
            return weapon.name if weapon else link[0]

        return _IGNORED_MARKUP.sub("", _EMPTY_LINK.sub(get_link_text, text))

    def _split_sentences(self, text: str) -> Iterator[tuple[int, str, list[WeaponRecord]]]:
        """Yield each sentence's offset, its text with `NAME_MASK` over names, and the weapons that it names."""
        mentions = self._names.find_mentions(text)
        text = _mask_mentions(text, mentions)
        mention_ends = [mention.end for mention in mentions]
        boundaries = [0, *(match.end() for match in _SENTENCE_BOUNDARY.finditer(text)), len(text)]
        for start, end in pairwise(boundaries):
            named = mentions[bisect_right(mention_ends, start) : bisect_right(mention_ends, end)]
            if len({mention.weapon.id for mention in named}) < 2:
                yield start, text[start:end], [mention.weapon for mention in named[:1]]
                continue
            # Among several weapons, only the form `Luger (PEN 4)` is unambiguous.
            for mention in named:
                if parenthesis := _PARENTHESIS.match(text, mention.end, end):
                    sentence = text[mention.start : parenthesis.end()]
                    if NAME_MASK not in parenthesis[0]:
                        yield mention.start, sentence, [mention.weapon]

    def _find_weapon_figures(
        self, sentence: str, named_weapons: list[WeaponRecord], default_weapon: WeaponRecord | None
    ) -> list[tuple[WeaponRecord, SentenceFigure]]:
        weapon = named_weapons[0] if named_weapons else default_weapon
        if weapon is None or not has_stat_name(sentence):
            return []
        if default_weapon and default_weapon.id != weapon.id and not _is_name_the_subject(sentence):
            return []
        figures, other_numbers = parse_sentence(sentence)
        if not figures or _has_equipment_name(sentence, weapon) or not other_numbers <= parse_numbers(weapon.profile):
            return []
        return [(weapon, figure) for figure in figures if weapon.has_value(figure.column_key)]

    def _check_figure(self, weapon: WeaponRecord, figure: SentenceFigure, location: SourceLocation) -> Finding | None:
        if self._numbers.is_current(weapon, figure.column_key, figure.text):
            return None
        problem = manuscript_codes.POSSIBLY_STALE_FIGURE(
            column=COLUMNS[figure.column_key].header,
            printed=quote_value(figure.text),
            expected=quote_value(build_weapon_view(weapon, self._catalogue.labels).format_cell(figure.column_key)),
        )
        return create_finding(problem, location, weapon.name)

    @cached_property
    def _names(self) -> WeaponNameIndex:
        return WeaponNameIndex(self._catalogue.source_weapons)


def _group_wrapped_lines(lines: Iterable[ProseText]) -> Iterator[list[ProseText]]:
    paragraph: list[ProseText] = []
    for line in lines:
        if paragraph and not _is_continuation(paragraph[-1], line):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield paragraph


def _is_continuation(previous: ProseText, line: ProseText) -> bool:
    is_adjacent = line.location == previous.location._replace(line=(previous.location.line or 0) + 1)
    is_mid_sentence = not line.text[:1].isupper() or bool(_CONTINUED_LINE_END.search(previous.text[-1:]))
    return previous.can_wrap and line.can_wrap and is_adjacent and is_mid_sentence


def _mask_mentions(text: str, mentions: list[Mention]) -> str:
    segments, start = [], 0
    for mention in mentions:
        segments += [text[start : mention.start], NAME_MASK * (mention.end - mention.start)]
        start = mention.end
    return "".join([*segments, text[start:]])


def _is_name_the_subject(sentence: str) -> bool:
    """Return whether `sentence` starts with a weapon's name, and has no pronoun that could mean another weapon."""
    return bool(re.match(f"(?:The |An? )?{NAME_MASK}", sentence)) and not _PRONOUN.search(sentence)


def _has_equipment_name(sentence: str, weapon: WeaponRecord) -> bool:
    """Return whether `sentence` names a load or an accessory of `weapon`."""
    names = [load.name for load in weapon.ammunition] + [accessory.name for accessory in weapon.fitted]
    return any(re.search(rf"(?<!\w){re.escape(name)}s?(?!\w)", sentence, re.IGNORECASE) for name in names)
