"""Parallel, cached Typst compilation in a root directory that holds only the files that documents may read."""

import hashlib
import shutil
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from madminute.findings.finding import SourceLocation
from madminute.renderers.jinja.template_files import BUILT_IN_DIRECTORY, create_template_error
from madminute.renderers.typst.compile_job import CompileError, CompileOutput, TypstDirectories, compile_source
from madminute.renderers.typst.fonts import FontLibrary
from madminute.renderers.typst.layout_reports import LayoutReport
from madminute.renderers.typst.output_cache import OutputCache
from madminute.renderers.typst.process_pool import WORKER_COUNT, WorkerPool
from madminute.renderers.typst.source import TypstSource
from madminute.renderers.typst.source_map import SourceMap, strip_line_markers

_PREAMBLE = '#import "/typst/library.typ": *\n#show: setup\n'


class CompileResult(NamedTuple):
    # One PDF, or one PNG per page.
    files: list[bytes]
    reports: list[LayoutReport]


class TypstCompiler:
    def __init__(self, root: Path, fonts: FontLibrary, source_map: SourceMap, design: object) -> None:
        self._root, self._source_map = root, source_map
        for directory_name in ("typst", "silhouettes"):
            shutil.copytree(BUILT_IN_DIRECTORY / directory_name, root / directory_name, copy_function=shutil.copyfile)
        (root / "design.json").write_bytes(msgspec.json.encode(design))
        directories = TypstDirectories(root, fonts.directories)
        self._store_lock = threading.Lock()
        self._is_closed = False
        self._cache = OutputCache(directories)
        self._worker_pool = WorkerPool()
        self._directories = directories
        # Each thread blocks on one worker process.
        self._executor = ThreadPoolExecutor(WORKER_COUNT)
        # A bounded queue interleaves the chunks of a document with those of the deck.
        self._queue_slots = threading.Semaphore(2 * WORKER_COUNT)

    def close(self) -> None:
        """Cancel the queued jobs and kill the running ones."""
        with self._store_lock:
            self._is_closed = True
        self._executor.shutdown(wait=False, cancel_futures=True)
        self._worker_pool.close()
        self._executor.shutdown()

    def store_data(self, data: bytes) -> str:
        """Write `data` to a content-addressed file in the root directory, and return its Typst path."""
        path = self._root / hashlib.sha256(data).hexdigest()[:32]
        # Another thread may be storing the same data, and Typst must not read a partial file.
        with self._store_lock:
            if self._is_closed:
                raise RuntimeError(f"Cannot store data in {self._root}: the TypstCompiler is closed.")
            if not path.exists():
                path.write_bytes(data)
        return f"/{path.name}"

    def read_stored_data(self, path: str) -> bytes:
        return (self._root / path.removeprefix("/")).read_bytes()

    def submit(self, source: TypstSource) -> Future[CompileResult]:
        """Start compiling `source`. Block while the queue is full."""
        self._queue_slots.acquire()
        future = self._executor.submit(self._compile, source)
        future.add_done_callback(lambda _: self._queue_slots.release())
        return future

    def _compile(self, source: TypstSource) -> CompileResult:
        text = _PREAMBLE + source.text
        result = self._compile_with_cache(source._replace(text=strip_line_markers(text)))
        if isinstance(result, CompileError):
            location = self._source_map.locate_error(
                text, result.line_numbers, is_unclosed_delimiter="unclosed" in result.message
            )
            raise create_template_error(
                f"Typst says: {result.message.rstrip('.')}.", location or SourceLocation(source.template)
            )
        return CompileResult(result.files, msgspec.json.decode(result.reports_json, type=list[LayoutReport]))

    def _compile_with_cache(self, source: TypstSource) -> CompileOutput | CompileError:
        if cached := self._cache.read(source):
            return cached
        result = self._worker_pool.run_job(partial(compile_source, source, self._directories))
        if isinstance(result, CompileOutput):
            self._cache.write(source, result)
        return result
