"""`madminute check`."""

from pathlib import Path

import click

from madminute.cli import options
from madminute.cli.findings_report import print_findings


@click.command()
@options.paths
@options.create_format_option("json", "github")
@options.language
@options.strict
@click.option("--all", "show_all", is_flag=True, help="List every finding, without collapsing those of one kind.")
def check(paths: tuple[Path, ...], output_format: str, language: str | None, strict: bool, show_all: bool) -> None:
    """Report every problem in a book.

    Each PATH is a file or a directory. The default is the project that madminute.toml describes, or else raw/.

    \b
    Example:
      madminute check weapons.xlsx --strict
    """
    from madminute.config.editions import open_edition
    from madminute.manuscripts.check_prose import add_prose_findings
    from madminute.pipeline import check_project

    book = add_prose_findings(check_project(open_edition(paths, None, language)))
    print_findings(book.findings, output_format, book, show_all=show_all)
    if not book.ok or (strict and book.findings):
        raise click.exceptions.Exit(1)
