"""`madminute explain`."""

from pathlib import Path

import click

from madminute.cli import options
from madminute.cli.findings_report import print_json


@click.command()
@click.argument("name")
@options.paths
@options.create_format_option("json")
def explain(name: str, paths: tuple[Path, ...], output_format: str) -> None:
    """Show where a weapon's figures come from.

    NAME is any part of a name that only one weapon has.

    \b
    Example:
      madminute explain peacemaker
    """
    from madminute.cli.explain_report import format_explanation_lines
    from madminute.cli.weapon_query import open_book_for_query

    with open_book_for_query(paths) as book:
        explanation = book.explain(name)
        if output_format == "json":
            print_json(explanation.weapon)
        else:
            click.echo("\n".join(format_explanation_lines(explanation)))
