"""A few cards and pages, compared with reference images.

After a change to the design, run these with MADMINUTE_UPDATE_IMAGES=1, and look at the images before committing them.
"""

import os

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter

from support.card_decks import load_sample_book
from support.factories import CASES_DIRECTORY

CARDS = {"names": ["IMI Uzi", "Luger P08", "Bowie knife"]}
REFERENCE_IMAGES = {
    "fronts": ("cards", 0, CARDS),
    "backs": ("cards", 1, CARDS),
    "low-ink-fronts": ("cards", 0, CARDS | {"theme": "low-ink"}),
    "sheets-title": ("sheets", 0, {}),
    "sheets-tables": ("sheets", 1, {}),
}


@pytest.mark.parametrize("name", REFERENCE_IMAGES)
def test_a_page_matches_its_reference_image(name):
    output, page, options = REFERENCE_IMAGES[name]
    pdf = load_sample_book().render(output, **options)[f"{output}.pdf"]
    image = pypdfium2.PdfDocument(pdf)[page].render(scale=1.25).to_pil().convert("RGB")
    path = CASES_DIRECTORY / "reference-images" / f"{name}.png"
    if os.environ.get("MADMINUTE_UPDATE_IMAGES"):
        image.quantize(64, dither=Image.Dither.NONE).save(path, optimize=True)
    # Blurring hides antialiasing differences between PDFium versions, but not a word that has moved.
    blurred = [version.convert("RGB").filter(ImageFilter.GaussianBlur(1.5)) for version in (image, Image.open(path))]
    assert max(maximum for _, maximum in ImageChops.difference(*blurred).getextrema()) < 32
