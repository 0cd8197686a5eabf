"""Cards on a dark page, and dense backs."""

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter

from support.card_decks import extract_face_texts, render_deck
from support.factories import UZI, make_book, make_weapon_row

TEN_BAND_RIFLE = make_weapon_row(UZI, Type="RIF", RNG="3km", Burst="3", Fitted="Telescopic sight; Laser sight")
CHROME_INK = (0xE8, 0xEF, 0xF5)


def find_colour_box(image, colour):
    """Return the bounding box of the areas of `colour` that are too thick to be text."""
    difference = ImageChops.difference(image, Image.new("RGB", image.size, colour)).convert("L")
    return (
        ImageChops.invert(difference.point(lambda value: 255 * (value > 2))).filter(ImageFilter.MinFilter(7)).getbbox()
    )


@pytest.mark.parametrize("theme", ["default", "low-ink", "dossier", "chrome"])
def test_a_dense_back_with_two_sights_keeps_its_band_names_on_the_narrowest_card(theme):
    text = " ".join(extract_face_texts(TEN_BAND_RIFLE, theme=theme, cards_size="bridge"))
    assert "Point Blank" in text and "Very Distant" in text


def test_art_and_tick_boxes_have_a_light_background_on_a_dark_page():
    Image.new("RGBA", (1500, 600), (255, 0, 0, 255)).save("art.png")
    pdf = render_deck(make_book(make_weapon_row(Image="art.png")), theme="chrome")
    front, back = (page.render(scale=2).to_pil().convert("RGB") for page in pypdfium2.PdfDocument(pdf))
    art_box, plate_box = find_colour_box(front, (255, 0, 0)), find_colour_box(front, CHROME_INK)
    assert plate_box[0] < art_box[0] and plate_box[1] < art_box[1]
    assert plate_box[2] > art_box[2] and plate_box[3] > art_box[3]
    assert find_colour_box(back, CHROME_INK) is not None
