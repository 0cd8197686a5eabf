"""The book loading that `explain` and `attack` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from madminute.api import Book, load
from madminute.findings.errors import DataError


@contextmanager
def open_book_for_query(paths: tuple[Path, ...]) -> Iterator[Book]:
    """Yield the book at `paths` even if it has errors, and raise `DataError` afterwards if it has."""
    book = load(*paths)
    yield book
    if not book.ok:
        raise DataError("Other weapons have errors. `madminute check` lists them.")
