"""`madminute build`."""

from pathlib import Path

import click

from madminute.cli import options
from madminute.cli.findings_report import print_findings
from madminute.cli.output_report import print_outputs, print_stale_outputs, print_withheld_columns
from madminute.cli.progress import open_progress_bars
from madminute.cli.terminal_escaping import escape_terminal_text
from madminute.config.paper_names import PAPER_NAMES
from madminute.config.project import format_path
from madminute.findings.errors import DataError
from madminute.renderers.registry import format_output_help


@click.command()
@options.paths
@options.out
@click.option("--only", metavar="NAME,NAME", multiple=True, help=format_output_help())
@click.option("--type", "types", metavar="TYPE", multiple=True, help="Only weapons of this type. May be repeated.")
@click.option("--section", "sections", metavar="NAME", multiple=True, help="Only this section. May be repeated.")
@click.option("--name", "names", metavar="NAME", multiple=True, help="Only names that hold this. May be repeated.")
@click.option(
    "--changed-since", metavar="VERSION", help="Only the cards that differ from a version, as `diff` takes it."
)
@click.option("--fronts-only", is_flag=True, help="Leave out the backs of the cards.")
@click.option("--paper", type=click.Choice(PAPER_NAMES, case_sensitive=False), help="The paper size.")
@click.option("--theme", metavar="NAME", help="The look: default, low-ink, dossier, chrome, or one of your own.")
@options.language
@click.option("--check", is_flag=True, help="Write nothing, and fail if the output on disk is out of date.")
@options.overwrite
@options.strict
def build(
    *,
    paths: tuple[Path, ...],
    out: Path | None,
    only: tuple[str, ...],
    types: tuple[str, ...],
    sections: tuple[str, ...],
    names: tuple[str, ...],
    changed_since: str | None,
    fronts_only: bool,
    paper: str | None,
    theme: str | None,
    language: str | None,
    check: bool,
    overwrite: bool,
    strict: bool,
) -> None:
    """Check a book, then write its sheets, cards and other outputs.

    With errors, nothing is written and the last output stays whole.

    \b
    Example:
      madminute build --only cards --section Pistols --paper letter
    """
    from madminute.build import build_book
    from madminute.config.editions import open_edition
    from madminute.models.selection import WeaponSelector
    from madminute.pipeline import check_project
    from madminute.validation.private_columns import find_withheld_headers

    book = check_project(open_edition(paths, out, language))
    print_findings(book.findings, "text", book)
    if not book.ok or (strict and book.findings):
        raise DataError("Nothing was written.")
    catalogue = book.build_catalogue(paper=paper, theme=theme, cards_fronts_only=fronts_only or None)
    selection = WeaponSelector(catalogue).select(types, sections, names)
    with open_progress_bars() as progress:
        result = build_book(
            book,
            selection,
            only,
            changed_since=changed_since,
            check=check,
            overwrite=overwrite,
            strict=strict,
            progress=progress,
        )
    if result.warnings:
        print_findings(result.warnings, "text")

    output_directory = book.project.output_directory
    if not result.files:
        message = f"No card has changed since {changed_since}, so nothing was written."
        click.echo(
            escape_terminal_text(f"{message} Anything in {format_path(output_directory)} is from an earlier build.")
        )
        return
    print_outputs("Up to date in" if check else "Wrote to", result.files, output_directory)
    print_withheld_columns(find_withheld_headers(book.read_result.tables, catalogue.settings))
    if types or sections or names or changed_since:
        click.echo("These hold only the chosen weapons, not the whole book.")
    print_stale_outputs(result.stale_outputs, output_directory)
