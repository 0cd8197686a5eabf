"""Building `book.pdf`, and finding things in it."""

import io
import re

import pypdf
import pytest
from PIL import Image

import madminute
from support.factories import extract_page_texts, make_book, make_weapon_row, write_text_file

LONG_DESCRIPTION = "It was made with great care, and sold for a great deal more than it was worth to anyone. " * 4


def render_book_pdf(*weapons, filters=None, **settings):
    return make_book(*(weapons or [make_weapon_row()])).render("book", **(filters or {}), **settings)["book.pdf"]


def render_book_with_chapter(text, *weapons, **settings):
    write_text_file("chapters/one.md", text)
    write_text_file("madminute.toml", '[book]\nchapters = ["chapters/one.md"]\n')
    return render_book_pdf(*weapons, **settings)


def capture_error_findings(render, *arguments, **settings):
    """Return the file, cell and code of each finding in the `DataError` that `render` raises."""
    with pytest.raises(madminute.DataError) as error:
        render(*arguments, **settings)
    return [(finding.file, finding.cell, finding.code) for finding in error.value.findings]


def extract_pdf_text(pdf):
    """Return the text of `pdf` without hyphenation."""
    return re.sub("[\ufffe\x02\xad] ?", "", " ".join(extract_page_texts(pdf)))


def read_bookmarks(pdf):
    """Return each bookmark's depth, title and page number."""
    reader = pypdf.PdfReader(io.BytesIO(pdf))

    def walk(items, depth):
        for item in items:
            if isinstance(item, list):
                yield from walk(item, depth + 1)
            else:
                yield depth, item.title, reader.get_destination_page_number(item) + 1

    return list(walk(reader.outline, 1))


def read_link_targets(pdf, page_number):
    """Return the target page number or URL of each link on the page."""
    reader, targets = pypdf.PdfReader(io.BytesIO(pdf)), []
    for annotation in reader.pages[page_number - 1].annotations or ():
        link = annotation.get_object()
        if "/A" in link:
            targets.append(link["/A"]["/URI"])
        elif isinstance(link["/Dest"], str):
            targets.append(reader.get_destination_page_number(reader.named_destinations[link["/Dest"]]) + 1)
        else:
            targets.append(reader.get_page_number(link["/Dest"][0].get_object()) + 1)
    return targets


def write_solid_image(name, width, height):
    Image.new("RGB", (width, height), "teal").save(name)
    return name


def count_page_images(pdf, page_number):
    return len(pypdf.PdfReader(io.BytesIO(pdf)).pages[page_number - 1].images)
