"""Decoding image XObjects, and encoding images for PDF/X-1a."""

import io
import zlib
from typing import Any, NamedTuple

from PIL import Image
from pypdf.filters import decode_stream_data

from madminute.prepress.cmyk_conversion import MAX_TOTAL_INK, CmykConverter, compute_total_ink, limit_total_ink

_MODES_BY_CHANNEL_COUNT = {1: "L", 3: "RGB"}
_JPEG_QUALITY = 92
# JPEG overshoots at sharp edges, so these limits are tried in order.
_TARGET_INK_LIMITS = (MAX_TOTAL_INK - 4, MAX_TOTAL_INK - 24, MAX_TOTAL_INK - 48)


class PressImage(NamedTuple):
    size: tuple[int, int]
    is_grey: bool
    is_jpeg: bool
    # JPEG data, or deflated pixels.
    data: bytes
    # A deflated 1-bit mask, in which 1 is painted. None if every pixel is painted.
    stencil: bytes | None = None


def is_pdfx_compatible_image(xobject: Any) -> bool:
    """Return whether `xobject` is opaque, and in sRGB or grey."""
    return "/SMask" not in xobject and _is_decodable(xobject)


def open_image(xobject: Any) -> Image.Image | None:
    """Decode `xobject` without its alpha channel. Return None unless it is 8-bit sRGB or grey."""
    if not _is_decodable(xobject):
        return None
    if xobject["/Filter"] == "/DCTDecode":
        return Image.open(io.BytesIO(xobject.get_data()))
    # `get_data` would cache the pixels of every image in the PDF.
    pixels = decode_stream_data(xobject)
    return Image.frombytes(_get_pillow_mode(xobject) or "", (xobject["/Width"], xobject["/Height"]), pixels)


def encode_press_image(image: Image.Image, converter: CmykConverter) -> PressImage:
    """Encode a greyscale `image` as grey, and any other as CMYK: JPEG if that stays within the total ink limit."""
    if image.mode == "L":
        return PressImage(image.size, is_grey=True, is_jpeg=False, data=zlib.compress(image.tobytes()))
    cmyk = converter.convert_image(image)
    for ink_limit in _TARGET_INK_LIMITS:
        jpeg = io.BytesIO()
        limit_total_ink(cmyk, ink_limit).save(jpeg, "JPEG", quality=_JPEG_QUALITY)
        # Decoders differ a little in their rounding.
        if compute_total_ink(Image.open(jpeg)).max() <= MAX_TOTAL_INK - 2:
            return PressImage(image.size, is_grey=False, is_jpeg=True, data=jpeg.getvalue())
    pixels = limit_total_ink(cmyk).tobytes()
    return PressImage(image.size, is_grey=False, is_jpeg=False, data=zlib.compress(pixels))


def _is_decodable(xobject: Any) -> bool:
    return xobject["/BitsPerComponent"] == 8 and _get_pillow_mode(xobject) is not None


def _get_pillow_mode(xobject: Any) -> str | None:
    colour_space = xobject["/ColorSpace"]
    if colour_space[0] == "/ICCBased":
        return _MODES_BY_CHANNEL_COUNT.get(colour_space[1].get_object()["/N"])
    return None
