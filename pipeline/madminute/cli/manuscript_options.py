"""The arguments and book loading that `proof` and `sync` share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from madminute.config.project import find_project_root

if TYPE_CHECKING:
    from madminute.api import Book

argument = click.argument(
    "manuscripts",
    metavar="MANUSCRIPT...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
from_option = click.option(
    "--from",
    "paths",
    metavar="PATH",
    multiple=True,
    type=click.Path(path_type=Path),
    help="The book. Default: the manuscript's project.",
)


def load_book_for_manuscripts(manuscripts: tuple[Path, ...], paths: tuple[Path, ...], language: str | None) -> "Book":
    from madminute.api import load

    root = find_project_root(manuscripts[0].resolve().parent)
    return load(*([root] if root and not paths else paths), language=language)
