"""`madminute diff`."""

from pathlib import Path

import click

from madminute.cli import options
from madminute.cli.report_output import add_report_options, emit_report, encode_json, encode_text, resolve_format


@click.command()
@click.argument("old")
@click.argument("new")
@options.language
@add_report_options("markdown", "pdf", "json", "xlsx", "csv")
def diff(old: str, new: str, language: str | None, output_format: str, out: Path | None, overwrite: bool) -> None:
    """List what changed between two versions of a book.

    OLD and NEW are each a file or directory, an exported weapons.json, or a git revision (REVISION or REVISION:PATH).
    Text, JSON, XLSX and CSV list everything, by cause. Markdown and PDF are an errata sheet for readers.

    \b
    Example:
      madminute diff HEAD . --out errata.pdf
    """
    from madminute.api import diff as compare_versions
    from madminute.cli.diff_report import format_difference_lines, format_rename_hints
    from madminute.diffing.legacy_results import find_unrecognized_lines
    from madminute.diffing.spreadsheets import render_difference_csv

    output_format = resolve_format(output_format, out)
    comparison = compare_versions(old, new, language=language)
    renderers = {
        "text": lambda: encode_text(format_difference_lines(comparison.difference)),
        "json": lambda: encode_json(comparison.difference),
        "csv": lambda: render_difference_csv(comparison.difference),
        "xlsx": comparison.render_workbook,
        "markdown": lambda: comparison.errata_markdown().encode(),
        "pdf": comparison.errata_pdf,
    }
    data = renderers[output_format]()
    if output_format not in ("text", "json"):
        for hint in format_rename_hints(comparison.difference):
            click.echo(hint, err=True)
    emit_report(
        data,
        output_format,
        out,
        comparison.project,
        overwrite=overwrite,
        versions=[old, new],
        find_unrecognized_lines=find_unrecognized_lines,
    )
