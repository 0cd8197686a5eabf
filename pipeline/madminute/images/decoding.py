"""Decoding a raster image at its target size, with bounded memory use."""

import contextlib
import io
import threading

from PIL import ExifTags, Image, ImageCms

from madminute.images.bounding_box import BoundingBox
from madminute.images.raster_validation import open_image, translate_pillow_errors

# Larger images are decoded one at a time, to limit peak memory. So are WebP images, which need more per pixel.
_MAX_CONCURRENT_PIXELS = 25 * 10**6
_LARGE_IMAGE_LOCK = threading.Lock()
_MAX_SINGLE_PASS_PIXELS = 6 * 10**6
_STRIP_ROWS = 512
# As sharp as bicubic when reducing, in two thirds of the time.
_RESAMPLING_FILTER = Image.Resampling.HAMMING
# By EXIF orientation, the transpose that corrects it.
_TRANSPOSES_BY_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_AXIS_SWAPPING_TRANSPOSES = [_TRANSPOSES_BY_ORIENTATION[orientation] for orientation in (5, 6, 7, 8)]


def decode_image(data: bytes, box: BoundingBox) -> Image.Image:
    """Decode `data`, downscaled to `box`, with its EXIF orientation applied and its metadata removed.

    The result is in sRGB. Its mode is RGBA if any pixel is transparent, and otherwise RGB.
    """
    with translate_pillow_errors():
        original = open_image(data)
        is_large = original.width * original.height > _MAX_CONCURRENT_PIXELS or original.format == "WEBP"
        with _LARGE_IMAGE_LOCK if is_large else contextlib.nullcontext(), contextlib.closing(original):
            transpose = _read_exif_transpose(original)
            if transpose in _AXIS_SWAPPING_TRANSPOSES:
                box = box._replace(width=box.height, height=box.width)
            size = box.compute_pixel_size(*original.size)
            # A JPEG can be decoded at a half, a quarter or an eighth of its size.
            original.draft(None, size)
            original.load()
            image = _downscale_image(original, size)

    image = _convert_to_srgb(image, original.info.get("icc_profile"))
    if image.mode == "RGBA":
        # An eraser tool zeroes only the alpha channel, so the erased colours would be recoverable.
        image.paste((0, 0, 0, 0), mask=image.getchannel("A").point([255] + [0] * 255, "1"))
    if transpose is not None:
        image = image.transpose(transpose)
    image.info.clear()
    return image


def _downscale_image(original: Image.Image, size: tuple[int, int]) -> Image.Image:
    if original.width * original.height <= _MAX_SINGLE_PASS_PIXELS:
        # `reducing_gap` averages blocks of pixels before resampling, which is faster.
        return _convert_to_eight_bits(original).resize(size, _RESAMPLING_FILTER, reducing_gap=1)
    # `convert` and `resize` each copy the image, so reduce the width in strips, and then reduce the height.
    width, _ = size
    narrowed = Image.new(_convert_to_eight_bits(original.crop((0, 0, 1, 1))).mode, (width, original.height))
    for top in range(0, original.height, _STRIP_ROWS):
        strip = original.crop((0, top, original.width, min(top + _STRIP_ROWS, original.height)))
        narrowed.paste(_convert_to_eight_bits(strip).resize((width, strip.height), _RESAMPLING_FILTER), (0, top))
    original.close()
    return narrowed.resize(size, _RESAMPLING_FILTER)


def _convert_to_eight_bits(image: Image.Image) -> Image.Image:
    """Convert `image` to an 8-bit mode that supports resampling and still matches its ICC profile."""
    if image.mode.startswith("I"):
        # Pillow clips 16-bit greys to 8 bits rather than scaling them.
        return image.convert("I").point(lambda grey: grey / 257).convert("L")
    if image.mode in ("CMYK", "RGBA", "RGB") and "transparency" not in image.info:
        return image
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    return image.convert(f"{mode}A" if image.has_transparency_data else mode)


def _convert_to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert `image` from the ICC `profile` to sRGB. An invalid or mismatched `profile` is ignored."""
    alpha_channel = image.getchannel("A") if image.mode.endswith("A") else None
    if alpha_channel and alpha_channel.getextrema() == (255, 255):
        alpha_channel = None
    if profile:
        with contextlib.suppress(ImageCms.PyCMSError, OSError):
            colours = image.convert(image.mode.removesuffix("A"))
            srgb_profile = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(colours, io.BytesIO(profile), srgb_profile, outputMode="RGB") or colours
            if alpha_channel:
                image.putalpha(alpha_channel)
    mode = "RGBA" if alpha_channel else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _read_exif_transpose(image: Image.Image) -> Image.Transpose | None:
    """`ImageOps.exif_transpose` is unsuitable: it rewrites the EXIF data, and fails on some cameras' tags."""
    try:
        return _TRANSPOSES_BY_ORIENTATION.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:
        return None
