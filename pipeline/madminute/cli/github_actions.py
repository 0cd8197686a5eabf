"""Formatting findings for GitHub Actions, as annotations and as a job summary."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from madminute.cli.terminal_escaping import escape_control_characters
from madminute.findings.finding import Finding

# GitHub drops a step's summary if it is over 1 MiB.
_MAX_SUMMARY_BYTES = 900_000
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def format_annotation(finding: Finding) -> str:
    properties = {
        "file": _to_workspace_path(finding.file),
        "line": finding.line,
        "title": f"{finding.location.sheet_and_cell} {finding.code}".lstrip(),
    }
    property_list = ",".join(
        f"{key}={_escape_workflow_text(str(value), _PROPERTY_ESCAPES)}" for key, value in properties.items() if value
    )
    message = f"{finding.message}\n{finding.hint}"
    if finding.weapon:
        message = f"{finding.weapon}: {message}"
    return f"::{finding.severity} {property_list}::{_escape_workflow_text(message, _MESSAGE_ESCAPES)}"


def append_job_summary(path: Path, summary: Sequence[str], findings: Sequence[Finding]) -> None:
    """Append all `findings` to `path`, since a step displays only ten annotations of each severity."""
    with path.open("a", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in _format_job_summary(summary, findings))


def _escape_workflow_text(text: str, escapes: dict[int, str]) -> str:
    return escape_control_characters(text.translate(escapes))


def _to_workspace_path(file: str) -> str:
    """Return `file` relative to `GITHUB_WORKSPACE`, or unchanged if it is outside the workspace."""
    path, workspace = Path(file).absolute(), Path(os.environ.get("GITHUB_WORKSPACE", "")).absolute()
    return path.relative_to(workspace).as_posix() if path.is_relative_to(workspace) else file


def _format_job_summary(summary: Sequence[str], findings: Sequence[Finding]) -> Iterator[str]:
    from madminute.renderers.jinja.escaping import create_finalizer

    escape_markdown = create_finalizer("md")
    yield "## madminute\n"
    for line in summary:
        yield f"{escape_markdown(escape_control_characters(line))}\n"
    if findings:
        yield "| | Where | Weapon | Problem | What to do |\n|---|---|---|---|---|"
    size = 0
    for index, finding in enumerate(sorted(findings, key=lambda finding: finding.severity)):
        cells = (finding.severity, str(finding.location), finding.weapon or "–", finding.message, finding.hint)
        row = f"| {' | '.join(escape_markdown(escape_control_characters(cell)) for cell in cells)} |"
        size += len(row.encode())
        if size > _MAX_SUMMARY_BYTES:
            yield f"\n{len(findings) - index:,} more do not fit here. They are all in the step's log."
            return
        yield row
