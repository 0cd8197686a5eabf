"""Compares the content of files that different systems wrote.

Git converts line endings, and each system's zlib compresses the same data to different bytes.
"""

import hashlib
import io
import zipfile
from collections.abc import Iterator
from itertools import zip_longest

from madminute.config import limits
from madminute.images.png_chunks import PNG_SIGNATURE, iter_png_chunks

_ZIP_SIGNATURE, _PDF_SIGNATURE = b"PK\x03\x04", b"%PDF"


def compute_content_digest(data: bytes) -> str:
    """Return a digest of `data` that ignores line endings and the compression of a DOCX, XLSX or PNG."""
    if data.startswith(_ZIP_SIGNATURE):
        data = _summarize_zip(data)
    elif data.startswith(PNG_SIGNATURE):
        data = _summarize_png(data)
    elif b"\0" not in data and b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
    return hashlib.sha256(data).hexdigest()[:32]


def has_same_content(first: bytes, second: bytes) -> bool:
    """Return whether `first` and `second` are equivalent, decoding PNGs and PDFs whose bytes differ."""
    if first == second:
        return True
    try:
        if first.startswith(PNG_SIGNATURE) and second.startswith(PNG_SIGNATURE):
            return _decode_png(first) == _decode_png(second)
        if first.startswith(_PDF_SIGNATURE) and second.startswith(_PDF_SIGNATURE):
            return _has_same_pdf_objects(first, second)
    except Exception:
        # A file that cannot be decoded differs from a newly rendered one, whatever the decoder raises.
        return False
    return compute_content_digest(first) == compute_content_digest(second)


def _summarize_png(png: bytes) -> bytes:
    """Return `png` with its pixel data replaced by a checksum. Decompressing it is slower than rendering it.

    The last four bytes of a zlib stream are the checksum of the decompressed data.
    """
    chunks = list(iter_png_chunks(png))
    compressed_pixels = b"".join(chunk.data for chunk in chunks if chunk.kind == b"IDAT")
    return b"".join(chunk.raw_bytes for chunk in chunks if chunk.kind != b"IDAT") + compressed_pixels[-4:]


def _summarize_zip(archive_bytes: bytes) -> bytes:
    """Return the name and digest of each member, or `archive_bytes` if the archive is unreadable."""
    try:
        with zipfile.ZipFile(io.BytesIO(archive_bytes)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
                return archive_bytes
            names = sorted(archive.namelist())
            return b"".join(name.encode() + hashlib.sha256(archive.read(name)).digest() for name in names)
    except Exception:
        return archive_bytes


def _decode_png(png: bytes) -> object:
    from PIL import Image

    image = Image.open(io.BytesIO(png))
    return image.size, image.info.get("dpi"), image.convert("RGBA").tobytes()


def _has_same_pdf_objects(first: bytes, second: bytes) -> bool:
    return all(left == right for left, right in zip_longest(_iter_pdf_objects(first), _iter_pdf_objects(second)))


def _iter_pdf_objects(pdf: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield each object's serialized form and its decompressed stream, which may be empty."""
    from pypdf import PdfReader
    from pypdf.generic import DictionaryObject, StreamObject

    reader = PdfReader(io.BytesIO(pdf), strict=True)
    for number in sorted({*reader.xref[0], *reader.xref_objStm}):
        item, buffer, stream = reader.get_object(number), io.BytesIO(), b""
        if isinstance(item, StreamObject):
            if item.get("/Type") == "/XRef":
                # The cross-reference offsets depend on the compression.
                continue
            stream = item.get_data()
            item = DictionaryObject({key: value for key, value in item.items() if key != "/Length"})
        if item is not None:
            item.write_to_stream(buffer)
        yield buffer.getvalue(), stream
