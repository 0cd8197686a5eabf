"""`madminute pull`."""

from pathlib import Path

import click

from madminute.cli.findings_report import print_findings
from madminute.cli.terminal_escaping import escape_terminal_text
from madminute.config.project import format_path


@click.command()
@click.argument("project", metavar="[DIR]", default=".", type=click.Path(exists=True, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace even files that were edited since they were pulled.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, 3600, min_open=True),
    default=30,
    help="How long to wait for a response. Default: 30.",
)
def pull(project: Path, overwrite: bool, timeout: float) -> None:
    """Fetch shared spreadsheets, and show what changed.

    The URLs are in madminute.toml. A Google Sheet must be shared with anyone who has the link.
    No other command uses the network.

    \b
      [pull]
      "raw/weapons.xlsx" = "https://docs.google.com/spreadsheets/d/.../edit"

    \b
    Example:
      madminute pull
    """
    from madminute.cli.diff_report import format_difference_lines
    from madminute.diffing.changes import compute_difference
    from madminute.diffing.versions import create_version
    from madminute.download.pull import pull_sources
    from madminute.pipeline import check_paths

    pulled = pull_sources(project, timeout_seconds=timeout, overwrite=overwrite)
    if pulled.changed_paths:
        click.echo(escape_terminal_text(f"Pulled {', '.join(map(format_path, pulled.changed_paths))}."))
    else:
        click.echo("Every file is up to date.")
    book = check_paths(pulled.root)
    if book.ok and pulled.previous_version:
        click.echo(
            "\n".join(format_difference_lines(compute_difference(pulled.previous_version, create_version(book))))
        )
    print_findings(book.findings, "text", book)
    if not book.ok:
        raise click.exceptions.Exit(1)
