"""The CMYK values of fills, text, images and transparency."""

from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from support.factories import extract_page_texts, make_weapon_row
from support.press import (
    BOOK_FILE,
    CARDS_FILE,
    get_centre_pixel,
    rasterize_ink_coverage,
    read_swop_profile,
    render_soft_proof,
    write_card_front_template,
)
from support.press_subset import render_press_file

FRONT_PAGE = 2
# Colours that a SWOP press can print.
PRINTABLE = ["#9a2f1f", "#2c6a45", "#414f7d", "#e0a878", "#eadfc2", "#808080", "#1f252d", "#84602f", "#32618a"]


def wrap_in_white_card(content):
    paper = "#place(dx: -40pt, dy: -40pt, rect(width: 300pt, height: 400pt, fill: white))"
    return f"{paper}#place(dy: 66pt, block(width: 100%, height: 100pt, align(center + horizon)[{content}]))"


def render_card_front(content, **settings):
    write_card_front_template(wrap_in_white_card(content))
    return render_press_file(CARDS_FILE, cards_numbers=False, **settings)


@pytest.fixture(params=["", "swop.icc"])
def profile(request):
    Path("swop.icc").write_bytes(read_swop_profile())
    return request.param


def test_soft_proof_matches_the_srgb_colours(profile):
    swatches = "".join(f'rect(width: 10pt, height: 10pt, fill: rgb("{colour}")),' for colour in PRINTABLE)
    proof = render_soft_proof(
        render_card_front(f"#stack(dir: ltr, {swatches})", press_profile=profile), FRONT_PAGE, dpi=72
    )
    for index, colour in enumerate(PRINTABLE):
        assert np.abs(proof[135, 59 + 10 * index] - list(bytes.fromhex(colour[1:]))).max() <= 14, colour


def test_custom_profile_determines_the_separation():
    Path("swop.icc").write_bytes(read_swop_profile())
    grey = '#square(size: 50pt, fill: rgb("#808080"))'
    assert get_centre_pixel(rasterize_ink_coverage(render_card_front(grey), FRONT_PAGE))[:3].max() < 4
    assert (
        get_centre_pixel(rasterize_ink_coverage(render_card_front(grey, press_profile="swop.icc"), FRONT_PAGE))[
            :3
        ].min()
        > 30
    )


@pytest.mark.parametrize(
    ("fills", "min_black", "max_black"),
    [
        (["ink", "black", "rgb(0, 0, 0)", 'rgb("#29231b")', "luma(30)", "cmyk(60%, 40%, 40%, 100%)"], 100, 100),
        (["muted", 'rgb("#625642")', "luma(100)", "rgb(0, 0, 0, 160)"], 55, 90),
    ],
)
def test_small_dark_text_uses_only_black_ink(fills, min_black, max_black, profile):
    lines = "".join(f"block(height: 12pt, text(8pt, weight: 700, fill: {fill})[HIM])," for fill in fills)
    front = rasterize_ink_coverage(render_card_front(f"#stack({lines})", press_profile=profile), FRONT_PAGE, dpi=288)
    assert front[..., :3].max() == 0
    top = round(4 * (135 - 6 * len(fills)))
    for index, fill in enumerate(fills):
        assert min_black <= round(front[top + 48 * index : top + 48 * index + 40, :, 3].max()) <= max_black, fill


def test_coloured_text_and_large_black_text_keep_their_cmy_inks():
    coloured = rasterize_ink_coverage(render_card_front("#text(8pt, fill: accent)[HIM]"), FRONT_PAGE)
    assert coloured[..., 1].max() > 70
    large = rasterize_ink_coverage(render_card_front("#text(60pt, fill: rgb(0, 0, 0))[HIM]"), FRONT_PAGE)
    assert large.sum(axis=2).max() > 200


def test_light_text_on_a_dark_page_has_no_ink():
    book = render_press_file(BOOK_FILE, make_weapon_row(Description="IIIIIIII"), theme="chrome", book_size="a5")
    number = next(index for index, text in enumerate(extract_page_texts(book), 1) if "IIIIIIII" in text)
    page = pypdfium2.PdfDocument(book)[number - 1]
    text = page.get_textpage()
    left, bottom, right, top = text.get_charbox(text.search("IIIIIIII").get_next()[0])
    total = rasterize_ink_coverage(book, number, dpi=288).sum(axis=2)
    assert total[round(4 * (page.get_height() - (top + bottom) / 2)), round(2 * (left + right))] == 0
    assert total[0, 0] > 150


def test_translucent_fill_is_composited_with_its_backdrop():
    ground = 'square(size: 80pt, inset: 0pt, fill: rgb("#e0a878")'
    composited = render_card_front(f'#{ground}, square(size: 40pt, fill: rgb("#414f7d80")))')
    mixed = render_card_front(f'#{ground}, square(size: 40pt, fill: rgb("#907b7a")))')
    assert (
        np.abs(
            get_centre_pixel(rasterize_ink_coverage(composited, FRONT_PAGE))
            - get_centre_pixel(rasterize_ink_coverage(mixed, FRONT_PAGE))
        ).max()
        < 2
    )


def test_text_under_transparent_pixels_is_not_rasterized():
    image = Image.new("RGBA", (800, 400))
    image.paste((154, 47, 31, 255), (0, 0, 100, 400))
    image.save("frame.png")
    text_box = '#rect(width: 100pt, height: 50pt, fill: rgb("#eadfc2"))[Under the picture]'
    image_overlay = '#place(center + horizon, image({{ picture("frame.png") }}, width: 100pt))'
    plain, covered = (
        rasterize_ink_coverage(render_card_front(content), FRONT_PAGE, dpi=288)
        for content in (text_box, text_box + image_overlay)
    )
    changed_columns = np.flatnonzero((plain != covered).any(axis=(0, 2)))
    assert changed_columns.min() == pytest.approx(4 * 49, abs=3)
    assert changed_columns.max() == pytest.approx(4 * 61.5, abs=3)
    assert covered[540, 4 * 55, 1] > 70


def test_jpeg_keeps_its_colours_and_orientation():
    image = Image.new("RGB", (600, 600), "#2c6a45")
    image.paste("#e0a878", (0, 0, 300, 300))
    noise = np.random.default_rng(1).integers(0, 20, (600, 600, 3), dtype=np.uint8)
    Image.fromarray(np.asarray(image) - 10 + noise).save("photo.jpg", quality=98)
    proof = render_soft_proof(render_card_front('#image({{ picture("photo.jpg") }}, width: 80pt)'), FRONT_PAGE, dpi=72)
    assert np.abs(proof[105:125, 69:89].mean(axis=(0, 1)) - [0xE0, 0xA8, 0x78]).max() < 12
    assert np.abs(proof[145:165, 69:89].mean(axis=(0, 1)) - [0x2C, 0x6A, 0x45]).max() < 12


def test_different_transparent_images_with_equal_bounds_are_not_deduplicated():
    for name, colour in [("red", "#9a2f1f"), ("green", "#2c6a45")]:
        image = Image.new("RGBA", (600, 600))
        image.paste(colour, (100, 100, 500, 500))
        image.save(f"{name}.png")
    write_card_front_template(wrap_in_white_card('#image({{ picture(weapon.name ~ ".png") }}, width: 80pt)'))
    deck = render_press_file(CARDS_FILE, make_weapon_row(Name="red"), make_weapon_row(Name="green"))
    (red_cyan, red_magenta, *_), (green_cyan, green_magenta, *_) = (
        get_centre_pixel(rasterize_ink_coverage(deck, page)) for page in (2, 4)
    )
    assert red_magenta > 50 > red_cyan and green_cyan > 50 > green_magenta
