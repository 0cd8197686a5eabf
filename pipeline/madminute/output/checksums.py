"""The checksum that is embedded in a report, to detect later whether the file was edited."""

import io
import re
import zipfile

from madminute.config.report_markers import CHECKSUM_PREFIX
from madminute.output.content_comparison import compute_content_digest
from madminute.readers.file_types import is_workbook

_DIGEST = re.compile(rb"[0-9a-f]{32}")


def embed_checksum(data: bytes, output_format: str) -> bytes:
    """Return `data` with a checksum of all its other bytes, in a position that `output_format` allows."""
    if output_format == "xlsx":
        # The content digest of an archive ignores its comment.
        buffer = io.BytesIO(data)
        with zipfile.ZipFile(buffer, "a") as archive:
            archive.comment = CHECKSUM_PREFIX + compute_content_digest(data).encode()
        return buffer.getvalue()
    if output_format == "pdf":
        # A comment after the cross-reference table changes no offset.
        body, keyword, offset = data.rpartition(b"startxref")
        head, tail = body + b"%", b"\n" + keyword + offset
    elif output_format == "json":
        head, tail = data.rstrip().removesuffix(b"}").rstrip() + b',\n  "checksum": "', b'"\n}\n'
    elif output_format == "markdown":
        head, tail = data.rstrip() + b"\n<!-- ", b" -->\n"
    else:
        head, tail = data + b"\n", b"\n"
    return head + CHECKSUM_PREFIX + _compute_digest(head, tail) + tail


def verify_checksum(data: bytes) -> bool | None:
    """Return whether the checksum in `data` is valid, or None if there is none."""
    head, prefix, rest = data.rpartition(CHECKSUM_PREFIX)
    match = _DIGEST.match(rest) if prefix else None
    if match and is_workbook(data):
        return match[0] == compute_content_digest(data).encode()
    return match[0] == _compute_digest(head, rest[match.end() :]) if match else None


def _compute_digest(head: bytes, tail: bytes) -> bytes:
    """Line endings and the final newline are ignored, since git and text editors change them."""
    return compute_content_digest((head + tail).rstrip()).encode()
