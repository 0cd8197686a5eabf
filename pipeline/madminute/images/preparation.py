"""Validating and preparing image files, with the results cached by content digest."""

import hashlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import PIL
from PIL import Image

from madminute.config import limits
from madminute.config.disk_cache import DiskCache
from madminute.findings.errors import InvalidImageError
from madminute.images.bounding_box import BoundingBox
from madminute.images.decoding import decode_image
from madminute.images.encoding import SVG_MEDIA_TYPE, EncodedImage
from madminute.images.raster_validation import validate_raster_image
from madminute.images.svg_sanitizer import is_svg, sanitize_svg

ImageEncoder = Callable[[Image.Image], EncodedImage]
# Preparing a 1.5-megapixel JPEG takes 75 ms, and reading the cached result takes under 1 ms.
_CACHE = DiskCache(".madminute-cache", max_bytes=2 * 10**9)


class PreparedImage(msgspec.Struct, frozen=True):
    encoded: EncodedImage
    # Width divided by height.
    aspect_ratio: float
    # None for an SVG, which has no resolution.
    pixel_width: int | None = None
    # The text content of an SVG, for the check of font coverage.
    text: str = ""


class _ValidatedFile(NamedTuple):
    # Changes whenever the file is written.
    stat_signature: tuple[int, ...]
    digest: str


# Lets `watch` skip reading and hashing unchanged images on each save, which takes 0.1 s for 200 images.
_validated_files: dict[Path, _ValidatedFile] = {}


def find_invalid_images(paths: Iterable[Path]) -> dict[Path, InvalidImageError]:
    """Validate `paths` in two threads, and return the error of each invalid image."""
    changed_paths = [path for path in paths if not _is_unchanged(path)]
    with ThreadPoolExecutor(2) as pool:
        errors_by_path = dict(zip(changed_paths, pool.map(_find_image_error, changed_paths), strict=True))
    return {path: error for path, error in errors_by_path.items() if error}


def _find_image_error(path: Path) -> InvalidImageError | None:
    try:
        validate_image_file(path)
    except InvalidImageError as error:
        return error
    return None


def validate_image_file(path: Path) -> str:
    """Return the digest of the file at `path`. Raise `InvalidImageError` if it is corrupt or exceeds a limit."""
    if not _is_unchanged(path):
        stat_signature, data = _get_stat_signature(path), _read_image_bytes(path)
        digest = _compute_digest(data)
        key = _build_cache_key(digest, "validated")
        if _CACHE.read(key) is None:
            validate = sanitize_svg if is_svg(data) else validate_raster_image
            validate(data)
            _CACHE.write(key, b"")
        _validated_files[path] = _ValidatedFile(stat_signature, digest)
    return _validated_files[path].digest


def _is_unchanged(path: Path) -> bool:
    validated_file = _validated_files.get(path)
    return validated_file is not None and validated_file.stat_signature == _get_stat_signature(path)


def _get_stat_signature(path: Path) -> tuple[int, ...]:
    try:
        stat_result = path.stat()
    except OSError:
        return ()
    return stat_result.st_mtime_ns, stat_result.st_ctime_ns, stat_result.st_size, stat_result.st_ino


def prepare_image(path: Path, box: BoundingBox, encoder: ImageEncoder) -> PreparedImage:
    digest = validate_image_file(path)
    key = _build_cache_key(digest, f"{encoder.__name__} {box}")
    if entry := _CACHE.read(key):
        return msgspec.msgpack.decode(entry, type=PreparedImage)
    image = _prepare_image_data(_read_image_bytes(path), box, encoder)
    # If the file has changed since validation, `image` does not correspond to `digest`.
    if validate_image_file(path) == digest:
        _CACHE.write(key, msgspec.msgpack.encode(image))
    return image


def _prepare_image_data(data: bytes, box: BoundingBox, encoder: ImageEncoder) -> PreparedImage:
    if is_svg(data):
        svg = sanitize_svg(data)
        return PreparedImage(EncodedImage(svg.data, SVG_MEDIA_TYPE), svg.aspect_ratio, text=svg.text)
    image = decode_image(data, box)
    return PreparedImage(encoder(image), image.width / image.height, image.width)


def _read_image_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > limits.MAX_FILE_BYTES:
            raise InvalidImageError(f"which is over {limits.MAX_FILE_BYTES // 10**6} MB. Save a smaller copy")
        return path.read_bytes()
    except OSError:
        raise InvalidImageError("which cannot be opened") from None


def _compute_digest(data: bytes) -> str:
    if is_svg(data):
        # Git converts line endings between platforms.
        data = data.replace(b"\r\n", b"\n")
    return hashlib.sha256(data).hexdigest()


def _build_cache_key(digest: str, parameters: str) -> str:
    return f"{digest} {parameters} {_compute_code_fingerprint()}"


@cache
def _compute_code_fingerprint() -> str:
    """Return a digest of this package, the limits and Pillow's version, so that an upgrade invalidates the cache."""
    sources = [*sorted(Path(__file__).parent.glob("*.py")), Path(limits.__file__)]
    code = b"".join(path.read_bytes() for path in sources)
    return f"{PIL.__version__} {hashlib.sha256(code).hexdigest()}"
