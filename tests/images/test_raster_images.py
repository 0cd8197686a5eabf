"""Raster images as cameras and image editors save them."""

import io
import random
import shutil
import struct
import unicodedata
from pathlib import Path

import pytest
from PIL import Image, ImageCms, ImageOps, PngImagePlugin

from madminute.findings.errors import InvalidImageError
from madminute.images.bounding_box import BoundingBox
from madminute.images.decoding import decode_image
from madminute.images.encoding import encode_png_or_jpeg
from madminute.images.preparation import validate_image_file
from support.case_books import (
    collect_findings_per_row,
    encode_image,
)
from support.factories import CASES_DIRECTORY, list_cells_and_codes, make_book, make_weapon_row

RED = (200, 30, 30)


def reencode_image(data):
    return encode_png_or_jpeg(decode_image(data, BoundingBox(1600, 1600, dpi=72))).data


def open_reencoded_image(data):
    return Image.open(io.BytesIO(reencode_image(data)))


def build_wide_gamut_profile():
    """Return the sRGB profile with more saturated primaries and the same white point."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {b"rXYZ": (0.7977, 0.2880, 0), b"gXYZ": (0.1352, 0.7119, 0), b"bXYZ": (0.0313, 0.0001, 0.8249)}
    for tag, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(coordinate * 65536) for coordinate in xyz))
    return bytes(profile)


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGB")])
def test_a_colour_profile_is_honoured(kind, mode):
    profile = build_wide_gamut_profile()
    wide = ImageCms.profileToProfile(
        Image.new("RGB", (16, 16), RED), ImageCms.createProfile("sRGB"), io.BytesIO(profile)
    )
    assert wide.getpixel((8, 8))[0] < 170
    image = wide.quantize() if mode == "P" else wide.convert(mode)
    if mode == "RGBA":
        image.putalpha(99)
    pixel = open_reencoded_image(encode_image(image, kind, icc_profile=profile, quality=100)).getpixel((8, 8))
    assert pixel == pytest.approx((*RED, 99)[: len(pixel)], abs=8)
    assert len(pixel) == (4 if mode == "RGBA" else 3)


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("profile", [b"damaged", build_wide_gamut_profile()], ids=["damaged", "for RGB"])
def test_an_invalid_or_mismatched_profile_is_ignored(mode, profile):
    grey = Image.new("RGB", (16, 16), (90, 90, 90)).convert(mode)
    assert open_reencoded_image(encode_image(grey, "JPEG", icc_profile=profile)).getpixel((8, 8)) == pytest.approx(
        (90,) * 3, abs=3
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_no_metadata_is_published(kind):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[315] = "secret"
    text.add_text("Author", "secret")
    data = encode_image(Image.new("RGB", (9, 9)), kind, exif=exif, comment=b"secret", xmp=b"secret", pnginfo=text)
    assert b"secret" in data and b"secret" not in reencode_image(data)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_applied(orientation):
    exif = Image.Exif()
    exif[274] = orientation
    data = encode_image(Image.frombytes("RGB", (3, 2), bytes(range(18))), "PNG", exif=exif)
    assert open_reencoded_image(data).tobytes() == ImageOps.exif_transpose(Image.open(io.BytesIO(data))).tobytes()


def test_an_mpo_file_yields_its_primary_image():
    data = encode_image(
        Image.new("RGB", (4000, 3000)), "MPO", save_all=True, append_images=[Image.new("RGB", (40, 30))]
    )
    assert open_reencoded_image(data).size == (1600, 1200)


@pytest.mark.parametrize("name", ["much-metadata.png", "odd-exif.jpg"])
def test_an_image_with_malformed_metadata_is_printed(name):
    shutil.copy(CASES_DIRECTORY / "art" / name, name)
    assert make_book(make_weapon_row(Image=name)).render("cards")["cards.pdf"].count(b"/Image")


def test_a_truncated_image_is_reported_until_it_is_replaced():
    shutil.copy(CASES_DIRECTORY / "art/cut-off.jpg", "art.jpg")
    assert list_cells_and_codes(make_book(make_weapon_row(Image="art.jpg"))) == [("R2", "bad-image")]
    Image.new("RGB", (9, 9)).save("art.jpg")
    assert list_cells_and_codes(make_book(make_weapon_row(Image="art.jpg"))) == []


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_a_corrupt_image_that_passes_validation_can_be_decoded(kind):
    rng, valid_data, rejected_count = random.Random(1), encode_image(Image.radial_gradient("L").convert("RGB"), kind), 0
    for number in range(40):
        data = bytearray(valid_data[: rng.choice([None, rng.randrange(1, len(valid_data))])])
        data[rng.randrange(len(data))] = rng.randrange(256)
        Path(str(number)).write_bytes(data)
        try:
            validate_image_file(Path(str(number)).absolute())
        except InvalidImageError:
            rejected_count += 1
        else:
            assert reencode_image(bytes(data))
    assert rejected_count > 10


def test_a_url_is_reported_as_not_a_file():
    urls = ["https://example.org/a.png", "www.example.org/a.png", "file:///C:/art/a.png"]
    for [finding] in collect_findings_per_row([make_weapon_row(Image=url) for url in urls]):
        assert "a URL, not a file" in finding.message


@pytest.mark.parametrize(
    ("disk_name", "raw_name"),
    [
        ("art/Luger.PNG", "art/luger.png"),
        ("Art/luger.png", "art\\luger.png"),
        (unicodedata.normalize("NFD", "art/Škoda.png"), "art/Škoda.png"),
    ],
)
def test_a_name_that_differs_in_case_or_accents_is_suggested_and_the_suggestion_works(disk_name, raw_name):
    Path(disk_name).parent.mkdir()
    Image.new("RGB", (9, 9)).save(disk_name)
    [finding], exact_findings = collect_findings_per_row(
        [make_weapon_row(Image=name) for name in (raw_name, disk_name)]
    )
    assert f"“{disk_name}”" in finding.message
    assert exact_findings == []
