"""Comparing every stat in a parsed manuscript with the book. `check` and `proof` both use this."""

from collections.abc import Iterable
from typing import NamedTuple

from madminute.chapters.printed_stats.headers import HeaderIndex
from madminute.chapters.printed_stats.manuscript_parser import ParsedManuscript
from madminute.chapters.printed_stats.printed_weapon import PrintedWeapon
from madminute.chapters.printed_stats.profiles import iter_printed_profiles
from madminute.chapters.printed_stats.reference_tables import ComparisonResult, ReferenceTableComparator
from madminute.chapters.printed_stats.scanner import ReferenceTable, Scanner
from madminute.chapters.printed_stats.stat_comparator import StatComparator
from madminute.chapters.printed_stats.stat_overrides import find_overrides
from madminute.chapters.stale_figures import ProseText, SentenceChecker
from madminute.chapters.weapon_names import WeaponNameIndex
from madminute.findings import manuscript_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.findings.problem import FindingCode, Problem
from madminute.models.catalogue import Catalogue
from madminute.validation.cell_parser import CalibreFinder
from madminute_schemas.notation.text import DASH, is_blank_value


class StaleStat(NamedTuple):
    column: str
    printed: str
    right: str
    # Identifies the weapon and the location.
    finding: Finding


class StatChecker:
    """Accumulates the results of each call of `check_manuscript`."""

    def __init__(self, catalogue: Catalogue, find_calibre: CalibreFinder) -> None:
        self._name_index = WeaponNameIndex(catalogue.weapons)
        self._headers = HeaderIndex(catalogue.custom_headers, find_calibre)
        self._comparator = StatComparator(catalogue, find_calibre)
        self._reference_comparator = ReferenceTableComparator(catalogue, find_calibre)
        self._sentence_checker = SentenceChecker(catalogue)
        self.findings: list[Finding] = []
        self.stale: list[StaleStat] = []
        self.unknown_names: list[str] = []
        self.profile_count = self.table_count = self.figure_count = 0
        self.printed_ids: set[str] = set()

    def check_manuscript(self, manuscript: ParsedManuscript) -> None:
        self.findings += manuscript.findings
        prose_lines: list[ProseText] = []
        scanner = Scanner(manuscript, self._name_index, self._headers)
        for item in scanner.scan_blocks():
            if isinstance(item, Finding):
                self.findings.append(item)
            elif isinstance(item, ProseText):
                prose_lines.append(item)
            elif isinstance(item, ReferenceTable):
                self._check_reference_table(item)
            else:
                self._check_printed_weapon(item)
        self._check_sentences(prose_lines)
        self.table_count += scanner.table_count
        for profile in iter_printed_profiles(manuscript, self._name_index, self._headers, scanner.table_row_locations):
            if isinstance(profile, Finding):
                self.findings.append(profile)
            else:
                self.profile_count += 1
                self._check_printed_weapon(profile)

    def _check_sentences(self, lines: Iterable[ProseText]) -> None:
        for weapon, finding in self._sentence_checker.check_lines(lines):
            self.printed_ids.add(weapon.id)
            self.figure_count += 1
            if finding:
                self.findings.append(finding)

    def _check_reference_table(self, table: ReferenceTable) -> None:
        results = list(self._reference_comparator.check_rows(*table))
        self.table_count += any(isinstance(result, ComparisonResult) for result in results)
        for result in results:
            if isinstance(result, Finding):
                self.findings.append(result)
                continue
            self.figure_count += 1
            if not result.is_match:
                self._report_stale_stat(
                    result.name, result.header, result.cell.text, result.expected, result.cell.location
                )

    def _check_printed_weapon(self, printed_weapon: PrintedWeapon) -> None:
        weapon = self._name_index.find_by_any_name(printed_weapon.name)
        if weapon is None:
            self._report_unknown_weapon(printed_weapon)
            return
        self.printed_ids.add(weapon.id)
        if not self._name_index.find_by_current_name(self._name_index.strip_affixes(printed_weapon.name)):
            self._report_stale_stat(weapon.name, "Name", printed_weapon.name, weapon.name, printed_weapon.location)
        self.figure_count += len(printed_weapon.stats)
        suffix = printed_weapon.name.rpartition(self._name_index.strip_affixes(printed_weapon.name))[2]
        overrides = find_overrides(weapon, printed_weapon.override_name or suffix)
        for stat in printed_weapon.stats:
            override_text = overrides.texts_by_key.get(stat.column.key)
            if (expected := self._comparator.find_mismatch(stat, weapon, override_text)) is None:
                continue
            if printed_weapon.is_ambiguous or (overrides.is_partial and override_text is None):
                problem = describe_mismatch(
                    manuscript_codes.POSSIBLY_STALE_FIGURE, stat.column.header, stat.text, expected
                )
                self.findings.append(create_finding(problem, stat.location, weapon.name))
            else:
                self._report_stale_stat(weapon.name, stat.column.header, stat.text, expected, stat.location)

    def _report_stale_stat(self, name: str, column: str, printed: str, expected: str, location: SourceLocation) -> None:
        finding = create_finding(
            describe_mismatch(manuscript_codes.STALE_FIGURE, column, printed, expected), location, name
        )
        self.findings.append(finding)
        self.stale.append(StaleStat(column, printed, expected, finding))

    def _report_unknown_weapon(self, printed_weapon: PrintedWeapon) -> None:
        if printed_weapon.name:
            self.unknown_names.append(printed_weapon.name)
            reason = f"The book has no weapon called {quote_value(printed_weapon.name)}"
            advice = "Add it to the book, or correct the name. If it was renamed, put the old name under Formerly."
            if closest_match := self._name_index.find_closest_match(printed_weapon.name):
                advice = f"Did you mean {closest_match.name}? {advice}"
        else:
            reason, advice = "No weapon is named here", "Put its name before its stats."
        self.findings.append(
            create_finding(manuscript_codes.UNKNOWN_WEAPON(reason=reason, hint=advice), printed_weapon.location)
        )


def describe_mismatch(code: FindingCode, column: str, printed: str, expected: str) -> Problem:
    return code(
        column=column,
        printed="blank" if is_blank_value(printed) else quote_value(printed),
        expected="a blank" if expected == DASH else quote_value(expected),
    )
