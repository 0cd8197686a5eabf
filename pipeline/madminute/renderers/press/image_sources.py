"""Mapping an image XObject to the project files that it came from."""

import base64
import hashlib
import io
import re
from functools import cached_property
from pathlib import Path
from typing import Any

from PIL import Image

from madminute.prepress.images import open_image
from madminute.renderers.image_store import ImageStore

# Every image is passed to Typst inside an SVG.
_EMBEDDED_IMAGE = re.compile(rb"data:image/(jpeg|png);base64,([\w+/=]+)")


class ImageSourceIndex:
    """Typst preserves a JPEG's bytes and a PNG's pixels, so their digests identify the source files."""

    def __init__(self, store: ImageStore) -> None:
        self._store = store

    def find_source_paths(self, xobject: Any) -> set[Path]:
        """Return the files with the same content as `xobject`. An image that Typst generated has none."""
        if xobject["/Filter"] == "/DCTDecode":
            return self._paths_by_digest.get(_hash_bytes(xobject.get_data()), set())
        image = open_image(xobject)
        return self._paths_by_digest.get(_hash_pixels(image), set()) if image else set()

    @cached_property
    def _paths_by_digest(self) -> dict[bytes, set[Path]]:
        paths_by_digest: dict[bytes, set[Path]] = {}
        for path, svg in self._store.iter_typst_images():
            for image_format, encoded in _EMBEDDED_IMAGE.findall(svg):
                data = base64.b64decode(encoded)
                digest = _hash_bytes(data) if image_format == b"jpeg" else _hash_pixels(Image.open(io.BytesIO(data)))
                paths_by_digest.setdefault(digest, set()).add(path)
        return paths_by_digest


def _hash_pixels(image: Image.Image) -> bytes:
    return _hash_bytes(image.convert("RGBA").convert("RGB").tobytes())


def _hash_bytes(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()
