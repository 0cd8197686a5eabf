"""Printing findings: as text, as JSON, and for GitHub Actions."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from madminute.cli import github_actions
from madminute.cli.collapse_findings import DisplayedFinding, collapse_findings
from madminute.cli.terminal_escaping import escape_terminal_text
from madminute.findings.errors import MadminuteError
from madminute.findings.finding import Finding
from madminute.findings.messages import format_count

if TYPE_CHECKING:
    from madminute.pipeline import CheckedBook

_COLOURS = {"error": "red", "warning": "yellow"}
_JSON_FIELDS = ("code", "severity", "file", "sheet", "cell", "line", "weapon", "message", "hint")


def print_json(data: Any) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(data)))


def print_findings(
    findings: Sequence[Finding],
    output_format: str,
    book: "CheckedBook | None" = None,
    *,
    show_all: bool = False,
    to_stderr: bool = False,
) -> None:
    if output_format == "json":
        print_json(_serialize_report(findings, book))
    elif output_format == "github" or show_all:
        print_all_findings(findings, output_format, _format_summary(findings, book), to_stderr=to_stderr)
    else:
        tables = book.read_result.tables if book else []
        lines = [line for displayed in collapse_findings(findings, tables) for line in _format_finding(displayed)]
        click.echo("\n".join([*lines, *map(escape_terminal_text, _format_summary(findings, book))]), err=to_stderr)


def print_all_findings(
    findings: Sequence[Finding], output_format: str, summary: Sequence[str], *, to_stderr: bool = False
) -> None:
    """Print `findings` uncollapsed, as text or GitHub annotations, and then the lines of `summary`."""
    if output_format == "github":
        lines = [github_actions.format_annotation(finding) for finding in findings]
        if path := os.environ.get("GITHUB_STEP_SUMMARY"):
            github_actions.append_job_summary(Path(path), summary, findings)
    else:
        lines = [line for finding in findings for line in _format_finding(DisplayedFinding(finding))]
    click.echo("\n".join([*lines, *map(escape_terminal_text, summary)]), err=to_stderr)


def print_error(error: MadminuteError | OSError, output_format: str = "text") -> None:
    if isinstance(error, OSError):
        message = f"{error.filename or 'A file'}: {error.strerror}."
    else:
        message = str(error)
        if error.findings:
            print_findings(error.findings, output_format, to_stderr=output_format in ("markdown", "pdf"))
    # A message may end in an indented list. Any other line break is part of a name, and is shown as an escape.
    lines = map(escape_terminal_text, message.split("\n  "))
    click.secho("\n  ".join(lines), fg="red", err=True)


def serialize_finding(finding: Finding) -> dict[str, Any]:
    return {key: getattr(finding, key) for key in _JSON_FIELDS}


def _serialize_report(findings: Sequence[Finding], book: "CheckedBook | None") -> dict[str, Any]:
    report: dict[str, Any] = {"findings": [serialize_finding(finding) for finding in findings]}
    if book:
        report["summary"] = {f"{noun}s": count for noun, count in book.counts.items()}
        report["summary"]["skipped"] = book.read_result.skipped
    return report


def _format_finding(displayed: DisplayedFinding) -> Iterator[str]:
    finding = displayed.finding
    location = click.style(escape_terminal_text(str(finding.location)), bold=True)
    severity = click.style(finding.severity, fg=_COLOURS[finding.severity], bold=True)
    weapon = f" in {escape_terminal_text(finding.weapon[:60])}" if finding.weapon else ""
    yield f"{location}: {severity}{weapon} {click.style(f'[{finding.code}]', dim=True)}"
    yield f"  {escape_terminal_text(finding.message)}"
    yield f"  {click.style(escape_terminal_text(finding.hint), fg='cyan')}"
    if displayed.collapsed_summary:
        yield f"  {displayed.collapsed_summary} `check --all`, with the same paths and language, lists them."
    yield ""


def format_severity_counts(findings: Sequence[Finding]) -> str:
    severities: Counter[str] = Counter(finding.severity for finding in findings)
    counts = ", ".join(format_count(severities[severity], severity) for severity in _COLOURS if severities[severity])
    summary = f"{counts or 'no problems'}."
    if findings:
        example = min(findings, key=lambda finding: finding.severity)
        summary += f" For more on a code: madminute codes {example.code}"
    return summary


def _format_summary(findings: Sequence[Finding], book: "CheckedBook | None") -> list[str]:
    summary = format_severity_counts(findings)
    if book is None:
        return [summary]
    read_summary = f"Read {', '.join(format_count(count, noun) for noun, count in book.counts.items())}: {summary}"
    if book.read_result.skipped:
        return [f"Skipped: {'; '.join(book.read_result.skipped)}.", read_summary]
    return [read_summary]
