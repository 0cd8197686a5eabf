"""Images in the Description of a library weapon."""

from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from support.factories import UZI, make_weapon_row
from support.library_books import load_library_book, write_project


@pytest.mark.parametrize("markdown", ["![](art/a.png)", "![](/art/a.png)", "![[a.png]]"])
def test_each_description_has_the_image_of_its_own_project(markdown):
    for directory, size in [("core", (600, 200)), ("book", (600, 300))]:
        Path(directory, "art").mkdir(parents=True)
        Image.new("RGB", size).save(f"{directory}/art/a.png")
    write_project("core", make_weapon_row(Description=markdown))
    book = load_library_book({"Name": "Luger"}, UZI | {"Description": markdown})
    pdf = pypdfium2.PdfDocument(book.render("book")["book.pdf"])
    sizes = [image.get_px_size() for page in pdf for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
    assert [round(width / height) for width, height in sizes] == [3, 2]
