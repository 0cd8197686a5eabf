"""Printing which files a command wrote, and which are stale."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import click

from madminute.cli.terminal_escaping import escape_terminal_text
from madminute.config.project import format_path


def print_written_paths(paths: Iterable[Path]) -> None:
    for path in paths:
        click.echo(escape_terminal_text(f"Wrote {format_path(path)}"))


def print_outputs(prefix: str, files: Iterable[Path], output_directory: Path) -> None:
    click.echo(
        escape_terminal_text(
            f"{prefix} {format_path(output_directory)}: {_format_top_level_names(files, output_directory)}"
        )
    )


def print_withheld_columns(headers: Sequence[str]) -> None:
    if headers:
        click.echo(escape_terminal_text(f"Withheld hidden or private columns: {', '.join(headers)}."))


def print_stale_outputs(outputs: Mapping[Path, str], output_directory: Path) -> None:
    if not outputs:
        return
    output_names = ",".join(sorted(set(outputs.values())))
    names = _format_top_level_names(outputs, output_directory)
    click.secho(escape_terminal_text(f"Left out of date, built before the book last changed: {names}"), fg="yellow")
    click.echo(escape_terminal_text(f"  Build again with --only {output_names}, or delete what you no longer want."))


def _format_top_level_names(files: Iterable[Path], output_directory: Path) -> str:
    """List the entries of `output_directory` that are, or contain, any of `files`."""
    names = set()
    for file in files:
        first, *descendants = file.relative_to(output_directory).parts
        names.add(f"{first}/" if descendants else first)
    return ", ".join(sorted(names))
