"""Rendering a book once for a whole test module."""

import contextlib
from functools import cache

import madminute
from support.factories import SAMPLE_DIRECTORY


def enter_temporary_directory(tmp_path_factory):
    """Return a context manager for a module-scoped fixture, which runs before each test's own `chdir`."""
    return contextlib.chdir(tmp_path_factory.mktemp("shared-book"))


@cache
def load_sample():
    return madminute.load(SAMPLE_DIRECTORY)


@cache
def render_sample_pdf(output_name):
    return load_sample().render(output_name)[f"{output_name}.pdf"]
