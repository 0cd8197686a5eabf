"""A disk cache of Typst's output, so that a build compiles only the sources that have changed."""

import hashlib
from importlib.metadata import version
from pathlib import Path

import msgspec

from madminute.config.disk_cache import DiskCache
from madminute.renderers.typst import compile_job
from madminute.renderers.typst.compile_job import CompileOutput, TypstDirectories
from madminute.renderers.typst.source import TypstSource

_CACHE = DiskCache(".madminute-typeset", max_bytes=300 * 10**6)


class OutputCache:
    def __init__(self, directories: TypstDirectories) -> None:
        """The key covers the files now in `directories`. A file added later must be content-addressed."""
        files = {
            path
            for directory in (directories.root, *directories.fonts)
            for path in directory.rglob("*")
            if path.is_file()
        }
        files.add(Path(compile_job.__file__))
        digests = sorted((file.name, _hash_bytes(file.read_bytes())) for file in files)
        self._environment_digest = _hash_bytes(msgspec.json.encode([version("typst"), digests]))

    def read(self, source: TypstSource) -> CompileOutput | None:
        entry = _CACHE.read(self._compute_key(source))
        return None if entry is None else msgspec.msgpack.decode(entry, type=CompileOutput)

    def write(self, source: TypstSource, output: CompileOutput) -> None:
        _CACHE.write(self._compute_key(source), msgspec.msgpack.encode(output))

    def _compute_key(self, source: TypstSource) -> str:
        return f"{self._environment_digest} {_hash_bytes(msgspec.msgpack.encode(source))}"


def _hash_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
