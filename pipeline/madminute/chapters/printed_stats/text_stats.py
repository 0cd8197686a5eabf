"""Reading the stats in a line of text that is neither a profile nor a row under a header."""

import re
from collections.abc import Iterator

from madminute.chapters.printed_stats.headers import (
    UNLABELLED_STATS,
    WEAPON_ONLY_KEYS,
    HeaderIndex,
    get_column_key,
    is_figure,
    is_non_stat_header,
    report_unchecked_columns,
)
from madminute.chapters.printed_stats.labelled_stats import (
    LabelledValue,
    find_trailing_label,
    is_labelled_profile,
    parse_labelled_values,
)
from madminute.chapters.printed_stats.particulars import find_stale_particular
from madminute.chapters.printed_stats.printed_weapon import PrintedStat, PrintedWeapon
from madminute.chapters.printed_stats.stat_overrides import find_override_name
from madminute.chapters.printed_stats.subject import Subject, is_title, update_subject
from madminute.chapters.stale_figures import ProseText
from madminute.chapters.weapon_names import Mention, WeaponNameIndex
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.models.records.weapon import WeaponRecord
from madminute.readers.prose.lines import ProseLine
from madminute.readers.prose.stat_lines import is_profile_like, split_stat_line
from madminute_schemas.notation.text import normalize_key, normalize_line

_NAME_LABEL = re.compile(r"^(?:name|weapon) ?: ?", re.IGNORECASE)
_ANY_LABELLED_VALUE = re.compile(r"(?:^|[,;•] )(?P<label>[^\W\d][\w. ]{0,24}?) ?[:=] ?(?P<value>[^,;•]{1,30})")
_UNKNOWN_STAT_LIST = re.compile(r"(?:[A-Za-z.]{2,15} (?:[A-Za-z.]{2,15} )?[-+]?[0-9]{1,3}(?:[,;] | • |\.?$)){2,}")
_TOKEN = re.compile(r"[^\s,;:|•·/()–—&\\]+")
_YEAR = re.compile("(?:1[5-9]|20)[0-9]{2}.*")
_PUNCTUATION = " :,;.(–—-•*_|"
# Lines are split here so that each clause is attributed to its own weapon or load.
_CLAUSE_BOUNDARY = re.compile(r"(?<=\)); |(?<=[a-z0-9]{2}[.!?]) (?=[A-Z][a-z]+ [A-Za-z])")
# Sentences are yielded as `ProseText`, for `SentenceChecker`.
TextResult = PrintedWeapon | Finding | ProseText


class TextReader:
    def __init__(self, names: WeaponNameIndex, headers: HeaderIndex) -> None:
        self._names, self._headers = names, headers
        self.subject = Subject()
        self._previous_text = ""
        # Whether the current lines follow a header whose columns could not be split, such as `Name;PEN`.
        self._is_under_header = False

    def read_line(self, line: ProseLine, location: SourceLocation) -> list[TextResult]:
        """Return the stats in `line`. A line without stats updates `subject` instead."""
        if line.is_struck:
            return []
        text = _NAME_LABEL.sub("", line.text)
        previous_text, self._previous_text = self._previous_text, text
        if self._headers.find_stat(text) and not line.is_heading and not self._names.find_by_any_name(text):
            # A label alone may be the end of a wrapped sentence.
            return [ProseText(text, location, can_wrap=True)]
        text = self._prepend_label(previous_text, text)
        if (split_stat_line(text) or is_profile_like(text)) and not is_labelled_profile(text, self._headers):
            self.subject.has_stats = True
            return []
        if _is_book_text(text, self.subject.weapon):
            return []
        if self.subject.weapon and text in self.subject.weapon.particulars:
            # The line is current. Any other stat that it mentions is in a load's notes, which are free text.
            return [PrintedWeapon(self.subject.weapon.name, location, [])]
        for attack in self.subject.weapon.secondary_attacks if self.subject.weapon else ():
            if text.startswith(f"{attack.name}: "):
                return [*_split_secondary_attack_stats(text, attack, location)]
        results: list[TextResult] = []
        if not self._names.find_by_current_name(text):
            for clause in _CLAUSE_BOUNDARY.split(text):
                results += self._read_clause(clause, location, can_wrap=line.number > 0 and not line.is_heading)
        weapon = self.subject.weapon if self.subject.is_in_scope else None
        has_stat_list = any(isinstance(result, PrintedWeapon) for result in results)
        if weapon and not has_stat_list and (mismatch := find_stale_particular(text, weapon, location)):
            return [mismatch]
        keys = [get_column_key(token) for token in _TOKEN.findall(text)] if is_title(text) else []
        is_header = all(keys) and not WEAPON_ONLY_KEYS.isdisjoint(keys)
        self._is_under_header = is_header or (self._is_under_header and any(map(str.isdigit, text)))
        # A line such as `Fitted: Bipod` is short, but it is not a title.
        label, colon, _ = text.partition(": ")
        has_stats = any(not isinstance(result, ProseText) for result in results)
        if line.is_heading or not (has_stats or (colon and self._headers.find_stat(label))):
            self.subject = update_subject(self.subject, line._replace(text=text), self._names)
        return results

    def read_remark(self, text: str, weapon: WeaponRecord, location: SourceLocation) -> Iterator[ProseText]:
        """Yield the prose in a free-text cell of the row for `weapon`."""
        if not _is_book_text(normalize_line(text), weapon):
            yield ProseText(normalize_line(text), location, weapon)

    def is_stat_list(self, text: str) -> bool:
        """Return whether `text` starts with a label and its value."""
        return any(value.start == 0 and value.is_delimited for value in parse_labelled_values(text, self._headers))

    def _prepend_label(self, previous_text: str, text: str) -> str:
        """Join a value at the start of `text` to a label at the end of `previous_text`."""
        label, value = find_trailing_label(previous_text), text.removeprefix(": ")
        header = self._headers.find_stat(label)
        if header and previous_text.rstrip(":") == label and self._headers.is_value(header, value):
            return f"{label}: {value}"
        return text

    def _read_clause(self, text: str, location: SourceLocation, *, can_wrap: bool) -> Iterator[TextResult]:
        values = parse_labelled_values(text, self._headers)
        mentions = self._names.find_mentions(text)
        prefix = text[: values[0].start].strip(_PUNCTUATION) if values else ""
        weapon = self._names.find_by_any_name(prefix) if is_title(prefix) else None
        if weapon and len(mentions) <= 1:
            self.subject = Subject(prefix, weapon)
        subject = self.subject
        override_name = find_override_name(subject.weapon, prefix)
        is_override_line = override_name and normalize_key(prefix) in (
            normalize_key(override_name),
            normalize_key(f"Ammunition {override_name}"),
        )
        is_sentence = text.endswith(".") and not any(value.is_delimited for value in values)
        if values and not is_sentence and (not prefix or is_override_line or (weapon and len(mentions) <= 1)):
            # Without a known weapon, `Price: $5` may be about anything.
            if subject.weapon or any(value.is_technical and _is_weapon_stat(value) for value in values):
                yield from self._read_stat_list(values, override_name, location)
        elif not mentions and _is_titled_stat_list(text, values):
            yield PrintedWeapon(prefix, location, [])
        elif not values and self._has_unlabelled_figures(text, mentions):
            yield create_finding(UNLABELLED_STATS, location)
            return
        else:
            default_weapon = subject.weapon if subject.is_in_scope or subject.distance == 0 else None
            yield ProseText(text, location, default_weapon, can_wrap)
        if subject.is_in_scope and not (weapon is None and mentions):
            pairs = _ANY_LABELLED_VALUE.findall(text)
            labels = [
                label
                for label, value in pairs
                if is_figure(value.strip())
                and not _YEAR.fullmatch(value)
                and not (self._headers.find_stat(label) and values)
                and not any(stat.is_technical for stat in parse_labelled_values(f"{label}: {value}", self._headers))
            ]
            yield from report_unchecked_columns(labels, location)

    def _read_stat_list(
        self, values: list[LabelledValue], override_name: str, location: SourceLocation
    ) -> Iterator[PrintedWeapon]:
        subject = self.subject
        if subject.weapon is None and (subject.has_stats or not any(value.is_delimited for value in values)):
            return
        subject.has_stats = True
        if subject.weapon is None:
            yield PrintedWeapon(subject.name, location, [])
            return
        for value in values:
            is_ambiguous = not (subject.is_in_scope and value.is_delimited)
            yield PrintedWeapon(
                subject.name, location, [_to_printed_stat(value, location)], override_name, is_ambiguous
            )

    def _has_unlabelled_figures(self, text: str, mentions: list[Mention]) -> bool:
        """Return whether `text` is mostly numbers, after a weapon's name or under its title."""
        if not mentions and not self.subject.is_awaiting_stats:
            return False
        if not mentions and _UNKNOWN_STAT_LIST.fullmatch(text):
            return True
        tokens = _TOKEN.findall(text[mentions[0].end :] if mentions else text)
        figure_count = sum(is_figure(token) and not _YEAR.fullmatch(token) for token in tokens)
        has_page_numbers = bool(tokens) and is_non_stat_header(tokens[0])
        min_count = 1 if self._is_under_header else 2
        return (
            figure_count >= min_count and figure_count * 2 >= len(tokens) and len(mentions) < 2 and not has_page_numbers
        )


def _is_book_text(text: str, weapon: WeaponRecord | None) -> bool:
    """Return whether `text` quotes the Notes, Description or Source of `weapon`, which are free text."""
    sources = (weapon.notes, weapon.description, weapon.source) if weapon else ()
    return any(
        text.removeprefix("Source: ") in map(normalize_line, [source, *source.splitlines()])
        for source in sources
        if source
    )


def _split_secondary_attack_stats(text: str, attack: WeaponRecord, location: SourceLocation) -> Iterator[ProseText]:
    """Yield each stat in the line for `attack`, whose sentences are its kind, its stats and then its rules."""
    for sentence in text.removeprefix(attack.name).split(". ")[:2]:
        yield from (ProseText(stat, location, attack) for stat in sentence.split(", "))


def _is_titled_stat_list(text: str, values: list[LabelledValue]) -> bool:
    """Return whether `text` is a title followed by several stats, as in `Sten: PEN 4, DC 2`."""
    if sum(value.is_delimited and _is_weapon_stat(value) for value in values) < 2:
        return False
    prefix = text[: values[0].start]
    return is_title(prefix) and prefix.rstrip().endswith((":", "(", "–", "—", "-"))


def _is_weapon_stat(value: LabelledValue) -> bool:
    return value.header.column.key in WEAPON_ONLY_KEYS


def _to_printed_stat(value: LabelledValue, location: SourceLocation) -> PrintedStat:
    return PrintedStat(value.header.column, value.text, location, value.header.unit)
