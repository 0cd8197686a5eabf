"""Expanding the live figures, and checking the typed ones, in each kind of prose in a book."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from madminute.chapters.literal_text import MASK, mask_literal_text
from madminute.chapters.live_figures import PROSE_KEYS, FigureExpander, ProseKind
from madminute.chapters.stat_names import has_stat_name
from madminute.findings import manuscript_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.models.catalogue import Catalogue
from madminute.models.records.weapon import WeaponRecord
from madminute.readers.prose.lines import parse_markdown_lines
from madminute.readers.prose.stat_lines import BULLET_PATTERN

if TYPE_CHECKING:
    # These parsers are imported on first use, because most prose states no figure.
    from madminute.chapters.printed_stats.stat_checker import StatChecker
    from madminute.chapters.stale_figures import SentenceChecker

# Takes a weapon's id and a column's key, and returns the cell.
FieldLocator = Callable[[str, str], SourceLocation]
_FOOTNOTE_LABEL = re.compile(r"^\[\^[^\[\]\s]++\]:", re.MULTILINE)
# Matches a Markdown table, an HTML table or a profile.
_STAT_LAYOUT = re.compile(rf"\||<t[dh]\b|{BULLET_PATTERN.pattern}", re.IGNORECASE)


class ProcessedText(NamedTuple):
    text: str
    findings: list[Finding]


class ProcessedRecord(NamedTuple):
    record: WeaponRecord
    findings: list[Finding]


class FigureProcessor:
    def __init__(self, catalogue: Catalogue, withheld_headers: Iterable[str] = ()) -> None:
        self._catalogue = catalogue
        self._expander = FigureExpander(catalogue, withheld_headers)

    def process_record(self, record: WeaponRecord, locate_field: FieldLocator) -> ProcessedRecord:
        """Process the Notes and Description of `record`. If neither changes, the result has the same object."""
        findings: list[Finding] = []
        for key in PROSE_KEYS:
            source = record.get_value(key)
            if not source or not ("{" in source or has_stat_name(source) or _STAT_LAYOUT.search(source)):
                continue
            text, cell_findings = self._process_text(source, key, locate_field(record.id, key), record)
            findings += cell_findings
            if text != source:
                record = replace(record, **{key: text}, printed=replace(record.printed, **{key: text}))
        return ProcessedRecord(record, findings)

    def process_equipment_notes(self, notes: str, location: SourceLocation) -> ProcessedText:
        """Expand the Notes of a load or an accessory. Their typed figures are not a weapon's, and are not checked."""
        text, problems = self._expander.expand_text(notes, "notes")
        return ProcessedText(text, [create_finding(problem, location) for _, problem in problems])

    def process_document(self, markdown: str, location: SourceLocation) -> ProcessedText:
        """Process a chapter or the blurb. If `location` has a line, it is the first line of `markdown`."""
        return self._process_text(markdown, "document", location, None)

    def _process_text(
        self, source: str, kind: ProseKind, location: SourceLocation, row_weapon: WeaponRecord | None
    ) -> ProcessedText:
        def locate_line(line_index: int) -> SourceLocation:
            return location._replace(line=location.line + line_index) if location.line and not row_weapon else location

        text, problems = self._expander.expand_text(source, kind, row_weapon)
        weapon_name = row_weapon.name if row_weapon else None
        findings = [create_finding(problem, locate_line(index), weapon_name) for index, problem in problems]
        if has_stat_name(source):
            from madminute.chapters.stale_figures import ProseText

            is_cell = kind != "document"
            # `parse_markdown_lines` would skip a footnote as a link's definition.
            raw_lines = _FOOTNOTE_LABEL.sub("", mask_literal_text(source, is_cell=is_cell)).split("\n")
            lines = [
                ProseText(
                    line.text,
                    SourceLocation(location.file, line=line.number),
                    row_weapon,
                    can_wrap=not (is_cell or line.is_heading or line.is_table_cell),
                )
                for line in parse_markdown_lines(raw_lines)
                if not line.is_struck
            ]
            findings += (
                finding._replace(location=locate_line((finding.line or 1) - 1))
                for _weapon, finding in self._sentence_checker.check_lines(lines)
                if finding
            )
        if kind != "notes" and _STAT_LAYOUT.search(source):
            findings += (
                finding._replace(location=locate_line((finding.line or 1) - 1))
                for finding in self._check_tables_and_profiles(mask_literal_text(text, is_cell=kind != "document"))
            )
        return ProcessedText(text, list(dict.fromkeys(findings)))

    def _check_tables_and_profiles(self, markdown: str) -> Iterator[Finding]:
        """Yield a warning for each stale stat. It is not an error, because a table may be an example."""
        from madminute.chapters.printed_stats.manuscript_parser import parse_text
        from madminute.chapters.printed_stats.stat_checker import describe_mismatch

        checker = self._stat_checker
        checker.stale.clear()
        checker.check_manuscript(parse_text(markdown, "", is_markdown=True))
        for column, printed, expected, finding in checker.stale:
            # Braces that remain are an invalid live figure, which has a finding of its own.
            if column != "Name" and MASK not in printed and "{" not in printed:
                problem = describe_mismatch(manuscript_codes.POSSIBLY_STALE_FIGURE, column, printed, expected)
                yield create_finding(problem, finding.location, finding.weapon)

    @cached_property
    def _sentence_checker(self) -> "SentenceChecker":
        from madminute.chapters.stale_figures import SentenceChecker

        return SentenceChecker(self._catalogue)

    @cached_property
    def _stat_checker(self) -> "StatChecker":
        from madminute.chapters.printed_stats.stat_checker import StatChecker

        return StatChecker(self._catalogue, self._catalogue.rule_set.calibre_index.find)
