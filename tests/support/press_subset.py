"""Rendering a subset of the press files, for tests that inspect only one or two of them."""

import pytest

from madminute.renderers.press import output
from madminute.renderers.results import RenderResult
from support.factories import LUGER, make_book, write_text_file
from support.press import BOOK_FILE, CARDS_FILE, COVER_FILE

# The interior's page count, which determines the spine width, if the interior is skipped.
SKIPPED_INTERIOR_PAGE_COUNT = 36


def render_press_subset(book, *file_names, **setting_overrides):
    """Render the press output of `book`, skipping the files that are not in `file_names`."""
    with pytest.MonkeyPatch.context() as patch:
        if CARDS_FILE not in file_names:
            patch.setattr(output, "compile_face_pages", lambda *_: None)
            patch.setattr(output, "convert_deck", lambda *_: RenderResult())
        if BOOK_FILE not in file_names:
            patch.setattr(output, "start_interior", lambda _: lambda: None)
            patch.setattr(output, "convert_interior", lambda *_: (RenderResult(), SKIPPED_INTERIOR_PAGE_COUNT))
        if COVER_FILE not in file_names:
            patch.setattr(output, "render_cover", lambda *_: RenderResult())
        return book.render("press", **setting_overrides)


def render_press_file(file_name, *weapons, settings_toml="", **setting_overrides):
    write_text_file("madminute.toml", settings_toml)
    return render_press_subset(make_book(*(weapons or [LUGER])), file_name, **setting_overrides)[file_name]
