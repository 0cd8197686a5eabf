"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

paths = click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path, readable=False))
out = click.option(
    "--out",
    metavar="DIR",
    type=click.Path(path_type=Path, file_okay=False),
    help="The output directory. Default: build.",
)
overwrite = click.option(
    "--overwrite", is_flag=True, help="Replace even files that madminute did not write, or that were edited since."
)
strict = click.option("--strict", is_flag=True, help="Fail on warnings too.")


def create_format_option(*choices: str) -> Callable[[Any], Any]:
    """Return a `--format` option for `text` and `choices`. Its value is also stored in `context.meta`, for errors."""

    def store_format(context: click.Context, _: click.Parameter, value: str) -> str:
        context.meta["format"] = value
        return value

    choice = click.Choice(["text", *choices], case_sensitive=False)
    return click.option(
        "--format", "output_format", type=choice, default="text", callback=store_format, help="How to print the result."
    )


language = click.option(
    "--language", metavar="CODE", help="The translated edition, such as fr, in place of the book's own."
)
