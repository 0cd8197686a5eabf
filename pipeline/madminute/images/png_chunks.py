"""Iterating over a PNG file's chunks without decoding the image."""

from collections.abc import Iterator
from typing import NamedTuple

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"


class PngChunk(NamedTuple):
    """`raw_bytes` is a 4-byte length, a 4-byte type, the data and a 4-byte CRC."""

    raw_bytes: bytes

    @property
    def kind(self) -> bytes:
        return self.raw_bytes[4:8]

    @property
    def data(self) -> bytes:
        return self.raw_bytes[8:-4]


def iter_png_chunks(png: bytes) -> Iterator[PngChunk]:
    start = len(PNG_SIGNATURE)
    while start < len(png):
        end = start + 12 + int.from_bytes(png[start : start + 4])
        chunk = PngChunk(png[start:end])
        yield chunk
        if not chunk.kind.isalpha() or chunk.kind == b"IEND":
            return
        start = end
