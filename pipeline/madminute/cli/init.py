"""`madminute init`."""

from pathlib import Path

import click

from madminute.cli.output_report import print_written_paths
from madminute.cli.terminal_escaping import escape_terminal_text
from madminute.config.project import format_path


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--csv", "as_csv", is_flag=True, help="Start with CSV files, which give line diffs, in place of a workbook."
)
@click.option("--git-url", metavar="URL", help="The git repository that the GitHub workflow installs madminute from.")
def init(directory: Path, as_csv: bool, git_url: str | None) -> None:
    """Start a book with a few example weapons.

    Nothing that is already there is overwritten.

    \b
    Example:
      madminute init my-book
    """
    from madminute.scaffold.new_project import create_project

    print_written_paths(create_project(directory, as_csv=as_csv, git_url=git_url))
    if not git_url:
        click.echo("To use the GitHub workflow, first put madminute's git URL in it.")
    source_path = format_path(directory / "raw")
    commands = "`madminute build` or `madminute watch`"
    hint = f"Next: open the weapons in {source_path}, and run {commands} in {format_path(directory)}."
    click.echo(escape_terminal_text(hint))
