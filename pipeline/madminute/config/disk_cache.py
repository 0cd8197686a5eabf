"""A size-limited, least-recently-used cache on disk. A corrupt entry or an I/O error counts as a cache miss."""

import contextlib
import hashlib
import os
import threading
import uuid
from pathlib import Path

import platformdirs

CACHE_DIRECTORY_VARIABLE = "MADMINUTE_CACHE"
# The disk space that each entry is assumed to take beyond its size.
_BLOCK_BYTES = 4096


class DiskCache:
    """Each key must include every input that its value depends on."""

    def __init__(self, suffix: str, max_bytes: int) -> None:
        """All caches share one directory. `suffix` identifies this cache's files."""
        self._suffix, self._max_bytes = suffix, max_bytes
        # Each eviction frees extra space, so that the directory is not scanned on every write.
        self._bytes_until_eviction = 0
        self._lock = threading.Lock()

    @property
    def directory(self) -> Path:
        return Path(
            os.environ.get(CACHE_DIRECTORY_VARIABLE) or platformdirs.user_cache_dir("madminute", appauthor=False)
        )

    def read(self, key: str) -> bytes | None:
        path = self._get_entry_path(key)
        try:
            entry = path.read_bytes()
        except OSError:
            return None
        checksum, value = entry[:32], entry[32:]
        if checksum != _compute_checksum(key, value):
            return None
        with contextlib.suppress(OSError):
            # The modification time records the last use.
            os.utime(path)
        return value

    def write(self, key: str, value: bytes) -> None:
        entry = _compute_checksum(key, value) + value
        # The write is atomic, since another process may be reading the entry.
        temporary_path = self.directory / f"{uuid.uuid4().hex}{self._suffix}"
        with contextlib.suppress(OSError):
            self.directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                temporary_path.write_bytes(entry)
                temporary_path.replace(self._get_entry_path(key))
            finally:
                temporary_path.unlink(missing_ok=True)
            self._evict_if_full(len(entry))

    def _get_entry_path(self, key: str) -> Path:
        name = hashlib.sha256(key.encode()).hexdigest()[:40]
        return self.directory / f"{name}{self._suffix}"

    def _evict_if_full(self, added_bytes: int) -> None:
        with self._lock:
            self._bytes_until_eviction -= added_bytes + _BLOCK_BYTES
            if self._bytes_until_eviction < 0:
                headroom_bytes = self._max_bytes // 10
                self._evict_to_size(self._max_bytes - headroom_bytes)
                self._bytes_until_eviction = headroom_bytes

    def _evict_to_size(self, max_bytes: int) -> None:
        """Delete this cache's least recently used entries until the rest fit in `max_bytes`."""
        stats_by_path = {}
        for path in self.directory.glob(f"*{self._suffix}"):
            with contextlib.suppress(OSError):
                stats_by_path[path] = path.stat()
        total_bytes = 0
        for path in sorted(stats_by_path, key=lambda path: stats_by_path[path].st_mtime_ns, reverse=True):
            total_bytes += stats_by_path[path].st_size + _BLOCK_BYTES
            if total_bytes > max_bytes:
                with contextlib.suppress(OSError):
                    path.unlink()


def _compute_checksum(key: str, value: bytes) -> bytes:
    return hashlib.sha256(key.encode() + value).digest()
