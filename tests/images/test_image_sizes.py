"""Images are downscaled to their printed size, and checked against the pixel limits."""

import io
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from madminute.findings.errors import InvalidImageError
from madminute.images.bounding_box import BoundingBox
from madminute.images.decoding import decode_image
from madminute.images.encoding import encode_image_for_web
from madminute.images.raster_validation import open_image, validate_raster_image
from support.case_books import (
    collect_findings_per_row,
    encode_image,
    make_case_book,
    make_illustrated_rows,
)
from support.factories import make_book, make_weapon_row, write_text_file


def make_gradient_image(size):
    gradient = Image.linear_gradient("L")
    return Image.merge("RGB", [gradient, gradient.rotate(90), Image.radial_gradient("L")]).resize(size)


def make_image_with_declared_size(image_format, width, height, **options):
    """Return a small file whose header declares `width` and `height`."""
    data = bytearray(encode_image(Image.new("L", (8, 8)), image_format, **options))
    if image_format == "PNG":
        struct.pack_into(">2I", data, 16, width, height)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    else:
        frame = data.index(b"\xff\xc2" if options else b"\xff\xc0")
        struct.pack_into(">2H", data, frame + 5, height, width)
    return bytes(data)


@pytest.mark.parametrize(
    ("size", "box", "pixels"),
    [
        ((3000, 2000), BoundingBox(144, 144), (900, 600)),
        ((2000, 3000), BoundingBox(144, 72, dpi=300), (200, 300)),
        ((3000, 2000), BoundingBox(144, 144, crop_to_fill=True), (1350, 900)),
        ((300, 200), BoundingBox(144, 144), (300, 200)),
        ((9000, 1), BoundingBox(144, 144), (900, 1)),
    ],
)
def test_an_image_is_downscaled_to_its_box_and_never_enlarged(size, box, pixels):
    assert decode_image(encode_image(Image.new("L", size), "JPEG"), box).size == pixels


def test_a_rotated_image_is_sized_after_its_exif_orientation():
    exif = Image.Exif()
    exif[274] = 6
    assert decode_image(encode_image(Image.new("L", (2000, 3000)), "JPEG", exif=exif), BoundingBox(144, 96)).size == (
        900,
        600,
    )


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_an_image_downscaled_in_strips_has_no_seams(mode):
    image = make_gradient_image((256, 256)).convert(mode).resize((3000, 2100))
    actual = decode_image(encode_image(image, "PNG", compress_level=1), BoundingBox(300, 300, dpi=72))
    expected = image.convert("RGB").resize((300, 210), Image.Resampling.HAMMING)
    assert max(high for _, high in ImageChops.difference(actual, expected).getextrema()) <= 2


@pytest.mark.parametrize("card_size", ["poker", "bridge", "tarot"])
def test_card_images_have_450_to_500_dpi(card_size):
    images = [encode_image(make_gradient_image(size), "JPEG") for size in [(3000, 2000), (3000, 600)]]
    pdf = make_case_book(make_illustrated_rows(images)).render("cards", cards_size=card_size)["cards.pdf"]
    first, second = pypdfium2.PdfDocument(pdf)[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert 450 <= round(first.get_metadata().horizontal_dpi) < 500
    assert 450 <= round(second.get_metadata().horizontal_dpi) < 500


def test_a_transparent_photograph_is_encoded_as_jpeg_without_fringes():
    cut_out, outline = Image.new("RGBA", (600, 400)), Image.new("L", (600, 400))
    ImageDraw.Draw(outline).ellipse((50, 50, 550, 350), fill=255)
    cut_out.paste(make_gradient_image((600, 400)), mask=outline)
    cut_out.putalpha(ImageChops.darker(outline, Image.linear_gradient("L").resize((600, 400))))
    cut_out.save("art.png")
    yellow_page = '#set page(width: 600pt, height: 400pt, margin: 0pt, fill: rgb("#ffff00"))'
    write_text_file("templates/own.typ.j2", yellow_page + '\n#image({{ picture("art.png") }}, width: 100%)')
    pdf = make_book(make_weapon_row()).render("own")["own.pdf"]
    printed = pypdfium2.PdfDocument(pdf)[0].render().to_pil().convert("RGB")
    expected = Image.alpha_composite(Image.new("RGBA", (600, 400), "#ffff00"), cut_out).convert("RGB")
    difference = ImageChops.difference(printed, expected)
    assert b"DCTDecode" in pdf
    assert max(ImageStat.Stat(difference).mean) < 2 and max(high for _, high in difference.getextrema()) < 25


def test_line_art_is_encoded_losslessly():
    drawing = Image.new("RGB", (400, 300), "white")
    ImageDraw.Draw(drawing).line((0, 0, 400, 300), "red")
    assert Image.open(io.BytesIO(encode_image_for_web(drawing).data)).tobytes() == drawing.tobytes()


def test_a_200_megapixel_photograph_prints():
    Path("art.jpg").write_bytes(make_image_with_declared_size("JPEG", 16320, 12240))
    assert b"/Image" in make_book(make_weapon_row(Image="art.jpg")).render("cards")["cards.pdf"]


def test_an_image_over_the_pixel_limit_is_rejected_from_its_header():
    cases = [
        (make_image_with_declared_size("JPEG", 20_000, 13_000), "250 megapixels, the limit for a JPEG"),
        (
            make_image_with_declared_size("JPEG", 8000, 7000, progressive=True),
            "50 megapixels, the limit for a progressive JPEG",
        ),
        (make_image_with_declared_size("PNG", 8000, 7000), "50 megapixels, the limit for a PNG"),
        (make_image_with_declared_size("PNG", 80_000, 70_000), "too many pixels"),
    ]
    row_findings = collect_findings_per_row(make_illustrated_rows(data for data, _ in cases))
    for [finding], (_, expected) in zip(row_findings, cases, strict=True):
        assert expected in finding.message


@pytest.mark.parametrize("host_limit", [None, 1_000_000, 10**10])
def test_pillow_pixel_limit_is_restored_after_concurrent_opens_and_errors(host_limit, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", host_limit)
    with ThreadPoolExecutor(8) as pool:
        sizes = {
            image.size for image in pool.map(open_image, [make_image_with_declared_size("JPEG", 16320, 12240)] * 400)
        }
    with pytest.raises(InvalidImageError):
        validate_raster_image(make_image_with_declared_size("PNG", 80_000, 70_000))
    assert (sizes, Image.MAX_IMAGE_PIXELS) == ({(16320, 12240)}, host_limit)


def test_mpo_file_has_the_jpeg_pixel_limit():
    data = bytearray(encode_image(Image.new("L", (8, 8)), "MPO", save_all=True, append_images=[Image.new("L", (8, 8))]))
    struct.pack_into(">2H", data, data.index(b"\xff\xc0") + 5, 7000, 8000)
    validate_raster_image(bytes(data))
    assert decode_image(bytes(data), BoundingBox(80, 80, dpi=72)).size == (80, 70)


def test_fully_transparent_pixels_lose_their_colour():
    image = Image.new("RGBA", (2, 1), (10, 20, 30, 0))
    image.putpixel((1, 0), (40, 50, 60, 1))
    assert decode_image(encode_image(image, "PNG"), BoundingBox(9, 9)).tobytes() == bytes([0, 0, 0, 0, 40, 50, 60, 1])
