"""`madminute sync`."""

from pathlib import Path

import click

from madminute.cli import manuscript_options, options
from madminute.cli.terminal_escaping import escape_terminal_text
from madminute.config.project import format_path


@click.command()
@manuscript_options.argument
@manuscript_options.from_option
@options.language
@click.option("--check", is_flag=True, help="Write nothing, and fail if a region is out of date.")
@click.option("--overwrite", is_flag=True, help="Replace a region even if it has content that sync did not write.")
def sync(
    manuscripts: tuple[Path, ...], paths: tuple[Path, ...], language: str | None, check: bool, overwrite: bool
) -> None:
    """Regenerate the marked tables in Word and Markdown manuscripts.

    Everything outside the markers is kept. Ask for table, profiles or both, by type=, section= or name=.
    In Word, type each marker as a paragraph.

    \b
      <!-- madminute: table section="Pistols" columns="PEN,DC,Mad Minute" -->
      <!-- /madminute -->

    \b
    Example:
      madminute sync chapter-7.docx
    """
    changed = manuscript_options.load_book_for_manuscripts(manuscripts, paths, language).sync(
        *manuscripts, check=check, overwrite=overwrite
    )
    if changed:
        click.echo(escape_terminal_text(f"Updated {', '.join(map(format_path, changed))}."))
    else:
        click.echo("Every region is up to date.")
