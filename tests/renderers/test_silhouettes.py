"""The silhouettes, in Typst and in a browser."""

import io

import pypdf
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from madminute.renderers.jinja.template_files import BUILT_IN_DIRECTORY
from madminute.renderers.silhouettes import load_silhouette
from support.factories import make_book, make_weapon_row, write_text_file

NAMES = sorted(path.stem for path in (BUILT_IN_DIRECTORY / "silhouettes").iterdir())


def render_silhouettes(names, colour="black"):
    """Return a PDF with a page of 200 x 100 points for each of `names`."""
    boxes = [
        f'#page(width: 200pt, height: 100pt, margin: 0pt, silhouette("{n}", {colour}, 200pt, 100pt))' for n in names
    ]
    write_text_file("templates/custom.typ.j2", "\n".join(['#import "/typst/silhouettes.typ": silhouette', *boxes]))
    return make_book(make_weapon_row()).render("custom")["custom.pdf"]


def render_ink_mask(page):
    return ImageOps.invert(page.render(scale=2).to_pil().convert("L"))


def test_each_silhouette_is_as_large_as_fits_and_centred():
    for name, page in zip(NAMES, pypdfium2.PdfDocument(render_silhouettes(NAMES)), strict=True):
        left, top, right, bottom = render_ink_mask(page).getbbox()
        assert (left, top) == pytest.approx((400 - right, 200 - bottom), abs=2), name
        assert min(left, top) <= 1, name


def test_a_cmyk_colour_stays_cmyk():
    [page] = pypdf.PdfReader(io.BytesIO(render_silhouettes(["pistol"], "cmyk(0%, 100%, 0%, 0%)"))).pages
    assert ([0, 1, 0, 0], b"k") in page.get_contents().operations


def test_a_silhouette_has_alternative_text():
    assert b"A self-loading pistol" in render_silhouettes(["pistol"])


def test_a_browser_draws_the_same_from_the_path_data(page):
    silhouette = load_silhouette("revolver")
    page.set_content(
        f'<svg width="400" height="200" viewBox="0 0 {silhouette.width} {silhouette.height}">'
        f'<path fill-rule="evenodd" d="{silhouette.path}"/></svg>'
    )
    screenshot = ImageOps.invert(Image.open(io.BytesIO(page.locator("svg").screenshot())).convert("L"))
    printed = render_ink_mask(pypdfium2.PdfDocument(render_silhouettes(["revolver"]))[0])
    assert ImageStat.Stat(printed).mean[0] > 50
    assert ImageStat.Stat(ImageChops.difference(screenshot, printed)).mean[0] < 3


@pytest.mark.parametrize("design", ["stats", "illustrated"])
def test_a_card_with_the_silhouette_none_has_no_drawing(design):
    def count_curves(silhouette):
        book = make_book(make_weapon_row(Silhouette=silhouette))
        pdf = book.render("cards", cards_design=design, cards_title_card=True)["cards.pdf"]
        pages = pypdf.PdfReader(io.BytesIO(pdf)).pages
        return sum(operator == b"c" for page in pages for _, operator in page.get_contents().operations)

    assert count_curves("none") < count_curves("") / 4
