"""The digest of each file as last pulled, which is used to detect local edits."""

import hashlib
from pathlib import Path

import msgspec

PULL_MANIFEST_FILE = ".madminute-pull.json"


def hash_content(data: bytes) -> str:
    """Normalize line endings first, because git may convert them."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def read_pull_manifest(root: Path) -> dict[str, str]:
    """Return digests by relative path. A missing or corrupt manifest is empty, so every file counts as edited."""
    try:
        return msgspec.json.decode((root / PULL_MANIFEST_FILE).read_bytes(), type=dict[str, str])
    except (FileNotFoundError, msgspec.DecodeError):
        return {}


def encode_pull_manifest(digests: dict[str, str]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(digests, order="sorted")) + b"\n"
