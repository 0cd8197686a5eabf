"""Rendering the manual's images from the sample book: `make pictures`."""

import io
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw

import madminute

ROOT = Path(__file__).parents[2]
BOOK = madminute.load(ROOT / "raw")
BACKGROUND_COLOUR, GAP, BLEED = "#d9d6d0", 28, 37


def render_card_image(name, side="front", **settings):
    files = BOOK.render("png", names=[name], **settings)
    png = next(data for file, data in files.items() if file.endswith(f"-{side}.png"))
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    image = image.crop((BLEED, BLEED, image.width - BLEED, image.height - BLEED))
    corners = Image.new("L", image.size)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *image.size), radius=36, fill=255)
    image.putalpha(corners)
    return image.reduce(2)


def render_book_spread(search_text):
    """Return images of the first two facing pages that contain `search_text`."""
    document = pypdfium2.PdfDocument(BOOK.render("book")["book.pdf"])
    page_index = next(
        page_index
        for page_index, page in enumerate(document)
        if page.get_textpage().search(search_text, match_case=True).get_next()
    )
    left_index = page_index - (page_index + 1) % 2
    return [
        document[page_index].render(scale=1.3).to_pil().convert("RGBA") for page_index in (left_index, left_index + 1)
    ]


def save_image_row(name, images, gap_pixels=GAP):
    width = sum(image.width + gap_pixels for image in images) - gap_pixels + 2 * GAP
    row, x = Image.new("RGBA", (width, images[0].height + 2 * GAP), BACKGROUND_COLOUR), GAP
    for image in images:
        row.alpha_composite(image, (x, GAP))
        x += image.width + gap_pixels
    row.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(ROOT / "docs" / name, optimize=True)


if __name__ == "__main__":
    save_image_row(
        "cards.png",
        [
            render_card_image("Thompson M1928", cards_design="stats"),
            render_card_image("Webley Mk VI", cards_design="illustrated"),
            render_card_image("Lee-Enfield sniper rifle", cards_design="illustrated"),
            render_card_image("Lee-Enfield sniper rifle", "back"),
        ],
    )
    themes = {"default": "Luger P08", "low-ink": "M1 Garand", "dossier": "Bren gun", "chrome": "Laser pistol"}
    save_image_row(
        "themes.png",
        [render_card_image(name, theme=theme, cards_design="illustrated") for theme, name in themes.items()],
    )
    save_image_row("book.png", render_book_spread("HANDGUN · SINGLE-ACTION"), gap_pixels=2)
