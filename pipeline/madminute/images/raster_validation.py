"""Opening a PNG, JPEG, GIF or WebP file, within the limits on its size."""

import contextlib
import io
import re
import threading
import warnings
import zlib
from collections.abc import Iterator

from PIL import Image, UnidentifiedImageError

from madminute.config import limits
from madminute.findings.errors import InvalidImageError
from madminute.images.png_chunks import PNG_SIGNATURE, iter_png_chunks

_JPEG_END = b"\xff\xd9"
# Any marker except byte stuffing and the restart markers, which occur within entropy-coded data.
_JPEG_MARKER = re.compile(b"\xff[^\x00\xd0-\xd7]")
_JPEG_SEGMENT_MARKER = re.compile(b"\xff[\xc0-\xcf\xda-\xfe]")
_JPEG_START_OF_SCAN = b"\xff\xda"
# Pillow reports a JPEG with appended images, such as a phone's depth map, as MPO.
_JPEG_FORMATS = ("JPEG", "MPO")
_PNG_TEXT_CHUNKS = (b"tEXt", b"zTXt", b"iTXt")
_PIXEL_LIMIT_LOCK = threading.Lock()


@contextlib.contextmanager
def translate_pillow_errors() -> Iterator[None]:
    """Convert any exception from Pillow's decoders to `InvalidImageError`, and suppress Pillow's warnings."""
    warnings.filterwarnings("ignore", module=r"PIL\.")
    try:
        yield
    except InvalidImageError:
        raise
    except Image.DecompressionBombError:
        raise InvalidImageError("which has far too many pixels. Save a smaller copy") from None
    except UnidentifiedImageError:
        raise InvalidImageError("which cannot be opened as an image") from None
    except Exception:
        raise InvalidImageError("which is damaged or cut off") from None


@contextlib.contextmanager
def _override_pixel_limit() -> Iterator[None]:
    """Set `Image.MAX_IMAGE_PIXELS` to `limits.MAX_JPEG_PIXELS` while one header is parsed, then restore it.

    Pillow's default ignores that a JPEG can be decoded at a reduced size, and it has no per-call limit.
    """
    with _PIXEL_LIMIT_LOCK:
        previous_limit = Image.MAX_IMAGE_PIXELS
        # None disables the check, and other threads of the host program may depend on that.
        Image.MAX_IMAGE_PIXELS = previous_limit and max(previous_limit, limits.MAX_JPEG_PIXELS)
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = previous_limit


def open_image(data: bytes) -> Image.Image:
    """Parse only the header of `data`. Raise `InvalidImageError` if the pixel count exceeds its format's limit."""
    stream = io.BytesIO(_strip_png_text_chunks(data) if data.startswith(PNG_SIGNATURE) else data)
    with _override_pixel_limit():
        image = Image.open(stream, formats=["JPEG", "PNG", "GIF", "WEBP"])

    max_pixels, format_description = limits.MAX_IMAGE_PIXELS, f"a {image.format}"
    if image.format == "WEBP":
        max_pixels, format_description = limits.MAX_WEBP_PIXELS, "a WebP"
    elif image.info.get("progressive"):
        format_description = "a progressive JPEG"
    elif image.format in _JPEG_FORMATS:
        max_pixels, format_description = limits.MAX_JPEG_PIXELS, "a JPEG"
    if image.width * image.height > max_pixels:
        raise InvalidImageError(
            f"which has over {max_pixels // 10**6} megapixels, the limit for {format_description}. Save a smaller copy"
        )
    return image


def _strip_png_text_chunks(png: bytes) -> bytes:
    """Remove the text chunks. Image editors store their history there, and Pillow rejects over 1 MB of it."""
    if not any(chunk.kind in _PNG_TEXT_CHUNKS for chunk in iter_png_chunks(png)):
        return png
    return b"".join(
        [PNG_SIGNATURE, *(chunk.raw_bytes for chunk in iter_png_chunks(png) if chunk.kind not in _PNG_TEXT_CHUNKS)]
    )


def validate_raster_image(data: bytes) -> None:
    """Raise `InvalidImageError` if `data` cannot be decoded. Structurally intact pixel data is not decoded."""
    with translate_pillow_errors():
        image = open_image(data)
        if image.format == "PNG" and _is_intact_png(data):
            return
        if image.format in _JPEG_FORMATS:
            image = open_image(_strip_intact_jpeg_scan(data))
        # A JPEG is decoded at an eighth of its size, which still reads all of it.
        image.draft(None, (1, 1))
        image.load()


def _is_intact_png(png: bytes) -> bool:
    chunk_kinds = set()
    for chunk in iter_png_chunks(png):
        if zlib.crc32(chunk.raw_bytes[4:-4]) != int.from_bytes(chunk.raw_bytes[-4:]):
            return False
        chunk_kinds.add(chunk.kind)
    return chunk_kinds >= {b"IDAT", b"IEND"}


def _strip_intact_jpeg_scan(jpeg: bytes) -> bytes:
    """Remove the scan data if it reaches the end marker uninterrupted, since only the header can then be invalid."""
    header_end = _find_scan_offset(jpeg)
    marker = _JPEG_MARKER.search(jpeg, header_end)
    if marker and marker[0] == _JPEG_END:
        return jpeg[:header_end] + _JPEG_END
    return jpeg


def _find_scan_offset(jpeg: bytes) -> int:
    """Return the offset of the first scan's entropy-coded data, or `len(jpeg)` if there is no scan."""
    offset = 0
    while marker := _JPEG_SEGMENT_MARKER.search(jpeg, offset):
        offset = marker.end() + int.from_bytes(jpeg[marker.end() : marker.end() + 2])
        if marker[0] == _JPEG_START_OF_SCAN:
            return offset
    return len(jpeg)
