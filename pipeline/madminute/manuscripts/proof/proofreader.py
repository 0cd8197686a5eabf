"""Proofing manuscripts against the book, and collecting the results in a `Proof`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from madminute.chapters.live_figures import FigureExpander
from madminute.chapters.printed_stats.manuscript_parser import read_manuscript
from madminute.chapters.printed_stats.stat_checker import StaleStat, StatChecker
from madminute.config.project import format_path
from madminute.findings import manuscript_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding, has_errors, sort_findings
from madminute.pipeline import CheckedBook
from madminute.readers.manuscript_files import deduplicate_manuscript_paths


@dataclass
class Proof:
    """The result of proofing manuscripts."""

    findings: list[Finding] = field(default_factory=list)
    stale: list[StaleStat] = field(default_factory=list)
    # Weapon names that are only in the manuscripts, and those that are only in the book.
    unknown: list[str] = field(default_factory=list)
    unprinted: list[str] = field(default_factory=list)
    # The numbers of profiles, tables and values that were checked.
    profiles: int = 0
    tables: int = 0
    figures: int = 0

    @property
    def ok(self) -> bool:
        """Whether `findings` has no errors. It may have warnings."""
        return not has_errors(self.findings)


def proof_manuscripts(book: CheckedBook, manuscripts: Iterable[str | Path]) -> Proof:
    paths = deduplicate_manuscript_paths(manuscripts)
    catalogue = book.build_catalogue()
    checker, expander = StatChecker(catalogue, book.rules.calibre_index.find), FigureExpander(catalogue)
    for path in paths:
        checker.check_manuscript(read_manuscript(path, catalogue.settings.encoding, expander))
    findings = checker.findings
    if not (checker.figure_count or findings or checker.printed_ids):
        findings = [create_finding(manuscript_codes.NOTHING_TO_PROOF(), SourceLocation(format_path(paths[0])))]
    return Proof(
        findings=sort_findings(finding for finding in findings if finding.code not in catalogue.settings.ignore),
        stale=sorted(checker.stale, key=lambda stale: (stale.finding.file, stale.finding.line)),
        unknown=list(dict.fromkeys(checker.unknown_names)),
        unprinted=[weapon.name for weapon in catalogue.weapons if weapon.id not in checker.printed_ids],
        profiles=checker.profile_count,
        tables=checker.table_count,
        figures=checker.figure_count,
    )
