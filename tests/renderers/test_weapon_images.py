"""Weapon images, as each output loads them."""

from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from madminute.images.bounding_box import BoundingBox
from madminute.renderers.render_context import RenderContext
from madminute.renderers.resources import RenderResources
from madminute.renderers.weapon_images import load_print_images, load_web_images
from support.factories import get_checked_book, make_book, make_weapon_row, write_text_file

SVG_WITH_SCRIPT = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10" onload="window.ran = true">
<script>window.ran = true</script><rect width="30" height="10"/></svg>"""


@pytest.fixture
def context():
    Image.new("RGB", (3000, 2000), "red").save("photo.jpg")
    Image.new("RGBA", (500, 1000), "#ff000080").save("cut-out.png")
    write_text_file("drawing.svg", SVG_WITH_SCRIPT)
    rows = [make_weapon_row(Name=Path(name).stem, Image=name) for name in ("photo.jpg", "cut-out.png", "drawing.svg")]
    book = get_checked_book(make_book(*rows, make_weapon_row(Name="plain")))
    catalogue = book.build_catalogue()
    with RenderResources(book.project, catalogue.settings) as resources:
        yield RenderContext(catalogue, resources)


def test_each_image_is_resampled_for_its_box(context):
    boxes = {
        "photo": BoundingBox(144, 144),
        "cut-out": BoundingBox(72, 72, dpi=300),
        "drawing": BoundingBox(9, 9),
        "plain": BoundingBox(9, 9),
    }
    images, problems = load_print_images(context, boxes)
    sizes = {name: (image.aspect, image.pixels_wide) for name, image in images.items()}
    assert (sizes, problems) == ({"photo": (1.5, 900), "cut-out": (0.5, 150), "drawing": (3, None)}, [])


def test_an_image_damaged_after_the_check_is_reported_for_its_weapon(context):
    Path("photo.jpg").write_bytes(Path("photo.jpg").read_bytes()[:999])
    images, [(problem, weapon_id, field_key)] = load_web_images(context, 480)
    assert (list(images), weapon_id, field_key) == (["cut-out", "drawing"], "photo", "image")
    assert "which is damaged or cut off" in problem.message


def test_a_browser_shows_the_web_images(context, page):
    page.set_content("".join(f'<img src="{image.data_uri}">' for image in load_web_images(context, 240)[0].values()))
    sizes = page.evaluate("[...document.images].map((image) => [image.naturalWidth, image.naturalHeight])")
    assert sizes == [[240, 160], [120, 240], [1000, 333]]


def test_an_svg_runs_no_script_even_when_it_is_opened_by_itself(context, page):
    Path("published.svg").write_bytes(load_web_images(context, 480)[0]["drawing"].data)
    for name, ran in [("drawing.svg", True), ("published.svg", None)]:
        page.goto(Path(name).absolute().as_uri())
        assert page.evaluate("window.ran") is ran


@pytest.mark.parametrize(("output", "design"), [("book", "stats"), ("cards", "stats"), ("cards", "illustrated")])
def test_a_cut_out_has_a_light_background_in_a_dark_theme(output, design):
    image = Image.new("RGBA", (400, 200))
    image.paste((0, 0, 255, 255), (100, 50, 300, 150))
    image.save("luger.png")
    [pdf] = make_book(make_weapon_row(Image="luger.png")).render(output, theme="chrome", cards_design=design).values()
    background_pixels = []
    for page in pypdfium2.PdfDocument(pdf):
        pixels = np.asarray(page.render().to_pil().convert("RGB"))
        for y, x in np.argwhere((pixels == (0, 0, 255)).all(axis=2))[:1]:
            background_pixels.append(pixels[y, x - 6])
    assert background_pixels and np.min(background_pixels) > 200
