"""Encoding a decoded image for Typst, a web page or a Word document."""

import base64
import io
from typing import Any, NamedTuple

from PIL import Image

SVG_MEDIA_TYPE = "image/svg+xml"
# Line art is encoded losslessly if the PNG is within this size, which is about that of a JPEG.
_MAX_LOSSLESS_BITS_PER_PIXEL = 1.5
_ALWAYS_LOSSLESS_BYTES = 20_000
_MAX_LINE_ART_COLOURS = 4096
# Two reductions by this factor span a JPEG's 16-pixel block.
_REDUCTION_FACTOR = 4
_NONZERO_ALPHA_TABLE = [0] + [255] * 255


class EncodedImage(NamedTuple):
    data: bytes
    media_type: str

    @property
    def data_uri(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"


def encode_card_png(image: Image.Image, dpi: int) -> bytes:
    """Higher compression levels take much longer, and save little on a card."""
    return _encode_image(image, "PNG", dpi=(dpi, dpi), compress_level=3).data


def encode_image_for_web(image: Image.Image) -> EncodedImage:
    if image.mode == "RGBA":
        return _encode_image(image, "WEBP", quality=80, method=2)
    return _try_encode_line_art(image) or _encode_jpeg(image)


def encode_image_for_typst(image: Image.Image) -> EncodedImage:
    """Encode `image` inside an SVG wrapper.

    Typst copies an embedded JPEG directly into the PDF, but decodes a bare JPEG and retains its pixels. An SVG mask
    also gives a JPEG transparency, at a quarter of the size of a PNG.
    """
    size = f'width="{image.width}" height="{image.height}"'
    if line_art := _try_encode_line_art(image):
        content = f'<image {size} href="{line_art.data_uri}"/>'
    elif image.mode == "RGB":
        content = f'<image {size} href="{_encode_jpeg(image).data_uri}"/>'
    else:
        alpha_png, colour_jpeg = _encode_png(image.getchannel("A")), _encode_jpeg(_extend_edge_colours(image))
        content = (
            f'<mask id="opacity"><image {size} href="{alpha_png.data_uri}"/></mask>'
            f'<image {size} mask="url(#opacity)" href="{colour_jpeg.data_uri}"/>'
        )
    return EncodedImage(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{content}</svg>'.encode(), SVG_MEDIA_TYPE)


def encode_png_or_jpeg(image: Image.Image) -> EncodedImage:
    """Encode `image` as PNG if it has transparency or is line art, and otherwise as JPEG."""
    if image.mode == "RGBA":
        return _encode_png(image)
    return _try_encode_line_art(image) or _encode_jpeg(image)


def _try_encode_line_art(image: Image.Image) -> EncodedImage | None:
    if image.getcolors(_MAX_LINE_ART_COLOURS) is None:
        return None
    png = _encode_png(image)
    max_bytes = max(_ALWAYS_LOSSLESS_BYTES, image.width * image.height * _MAX_LOSSLESS_BITS_PER_PIXEL / 8)
    return png if len(png.data) <= max_bytes else None


def _extend_edge_colours(image: Image.Image) -> Image.Image:
    """Return `image` as RGB, with transparent pixels filled from their neighbours to prevent dark JPEG fringes."""
    reduced = image.reduce(_REDUCTION_FACTOR)
    extended = reduced.reduce(_REDUCTION_FACTOR).convert("RGB")
    for layer in (reduced, image):
        extended = extended.resize(
            layer.size,
            Image.Resampling.NEAREST,
            (0, 0, layer.width / _REDUCTION_FACTOR, layer.height / _REDUCTION_FACTOR),
        )
        extended.paste(layer, mask=layer.getchannel("A").point(_NONZERO_ALPHA_TABLE, "1"))
    return extended


def _encode_jpeg(image: Image.Image) -> EncodedImage:
    return _encode_image(image, "JPEG", quality=82)


def _encode_png(image: Image.Image) -> EncodedImage:
    return _encode_image(image, "PNG", compress_level=2)


def _encode_image(image: Image.Image, image_format: str, **options: Any) -> EncodedImage:
    output = io.BytesIO()
    image.save(output, image_format, **options)
    return EncodedImage(output.getvalue(), f"image/{image_format.lower()}")
