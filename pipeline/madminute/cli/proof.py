"""`madminute proof`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from madminute.cli import manuscript_options, options
from madminute.cli.findings_report import format_severity_counts, print_all_findings, print_json, serialize_finding
from madminute.findings.messages import format_count

if TYPE_CHECKING:
    from madminute.manuscripts.proof.proofreader import Proof

_MAX_LISTED_NAMES = 8


@click.command()
@manuscript_options.argument
@manuscript_options.from_option
@options.language
@options.create_format_option("json", "github")
@options.strict
def proof(
    manuscripts: tuple[Path, ...], paths: tuple[Path, ...], language: str | None, output_format: str, strict: bool
) -> None:
    """Find stale figures in Word, Markdown and text manuscripts.

    Every profile line, weapon table and labelled stat is checked against the book.
    No markers are needed, and nothing is changed.

    \b
    Example:
      madminute proof chapter-7.docx chapter-8.docx
    """
    result = manuscript_options.load_book_for_manuscripts(manuscripts, paths, language).proof(*manuscripts)
    if output_format == "json":
        print_json(_serialize_proof(result))
    else:
        print_all_findings(result.findings, output_format, _format_summary(result))
    if not result.ok or (strict and result.findings):
        raise click.exceptions.Exit(1)


def _format_summary(result: "Proof") -> list[str]:
    lines = []
    if result.unprinted:
        names = ", ".join(result.unprinted[:_MAX_LISTED_NAMES])
        if len(result.unprinted) > _MAX_LISTED_NAMES:
            names += f" and {len(result.unprinted) - _MAX_LISTED_NAMES:,} more"
        lines.append(f"Never printed: {len(result.unprinted):,} of the book's weapons ({names}).")
    scope = f"{format_count(result.profiles, 'profile')} and {format_count(result.tables, 'table')}"
    return [
        *lines,
        f"Checked {format_count(result.figures, 'figure')} in {scope}: {format_severity_counts(result.findings)}",
    ]


def _serialize_proof(result: "Proof") -> dict[str, Any]:
    stale_fields = {
        stale.finding: {"column": stale.column, "printed": stale.printed, "right": stale.right}
        for stale in result.stale
    }
    return {
        "findings": [serialize_finding(finding) | stale_fields.get(finding, {}) for finding in result.findings],
        "summary": {
            "profiles": result.profiles,
            "tables": result.tables,
            "figures": result.figures,
            "unknown": result.unknown,
            "unprinted": result.unprinted,
        },
    }
