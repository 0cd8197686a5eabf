"""Building on a background thread, so that the next save is checked immediately."""

import contextlib
import gc
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from madminute.findings.errors import DataError, MadminuteError
from madminute.findings.finding import Finding
from madminute.findings.progress import ProgressCallback
from madminute.models.catalogue import Catalogue
from madminute.output.directory import OutputDirectory
from madminute.output.renderer import RenderedFile, Renderer
from madminute.pipeline import CheckedBook
from madminute.watch.listener import RETRY_SECONDS, WatchListener, is_same_error, to_madminute_error
from madminute.watch.preview.state import SaveReporter
from madminute.watch.renderer_cache import RendererCache

# Rendered first, so that the preview's catalogue does not wait for the PDFs.
_PRIORITY_OUTPUT = "html"


class _BuildCancelled(BaseException):
    """Aborts a superseded build. It is not an `Exception`, which would be reported as a template error."""


@dataclass
class _BuildJob:
    book: CheckedBook
    catalogue: Catalogue
    reporter: SaveReporter
    cancel_event: threading.Event = field(default_factory=threading.Event)
    # None until rendering is complete.
    files: list[RenderedFile] | None = None
    warnings: list[Finding] = field(default_factory=list)
    # The outputs that failed in the last attempt.
    failed_outputs: list[str] = field(default_factory=list)
    # None until writing is complete.
    written_paths: list[Path] | None = None
    error: MadminuteError | None = None

    def raise_if_cancelled(self) -> None:
        if self.cancel_event.is_set():
            raise _BuildCancelled

    @property
    def is_written(self) -> bool:
        return self.written_paths is not None and all(path.exists() for path in self.written_paths)


class BackgroundBuilder(contextlib.AbstractContextManager["BackgroundBuilder"]):
    def __init__(self, listener: WatchListener, *, overwrite: bool) -> None:
        self._listener, self._overwrite = listener, overwrite
        self._renderer_cache = RendererCache()
        self._executor = ThreadPoolExecutor(1)
        self._job: _BuildJob | None = None
        self._future: Future[None] | None = None
        # The files that settings and templates referenced in the last build. Immutable, because another thread reads
        # it.
        self.referenced_paths: frozenset[Path] = frozenset()

    def __exit__(self, *_: object) -> None:
        self.cancel()
        self._renderer_cache.stop()
        self._executor.shutdown()
        self._renderer_cache.close()

    def start(self, book: CheckedBook, catalogue: Catalogue, reporter: SaveReporter) -> None:
        self._job = _BuildJob(book, catalogue, reporter)
        self._future = self._executor.submit(self._build_until_cancelled, self._job)

    def cancel(self) -> None:
        """Return immediately. The build stops at its next step, and writes all of its files or none."""
        if self._job:
            self._job.cancel_event.set()

    def raise_if_crashed(self) -> None:
        if self._future and self._future.done():
            self._future.result()

    def _build_until_cancelled(self, job: _BuildJob) -> None:
        """Build `job`, retry after a recoverable error, and rewrite deleted output files, until it is cancelled."""
        with contextlib.suppress(_BuildCancelled):
            while not job.cancel_event.is_set():
                if not job.is_written:
                    self._try_build(job)
                # Only another save can fix a data error.
                if isinstance(job.error, DataError):
                    return
                job.cancel_event.wait(RETRY_SECONDS)

    def _try_build(self, job: _BuildJob) -> None:
        try:
            if job.files is None:
                job.files = self._render(job)
            job.raise_if_cancelled()
            build = OutputDirectory(job.book).write_files(job.files, overwrite=self._overwrite)
        except (MadminuteError, OSError) as error:
            job.raise_if_cancelled()
            failure = to_madminute_error(error)
            if not is_same_error(failure, job.error):
                job.reporter.report_build_error(failure)
                self._listener.on_error(failure)
            job.error = failure
        else:
            job.written_paths, job.error = build.files, None
            job.reporter.report_built(job.warnings)
            self._listener.on_built(build._replace(warnings=job.warnings), job.book.project.output_directory)
            # `cli.run` makes automatic collection rare, so collect while idle.
            gc.collect()

    def _render(self, job: _BuildJob) -> list[RenderedFile]:
        renderer = self._renderer_cache.get_renderer(job.book.project, job.catalogue.settings)
        skipped_outputs = {_PRIORITY_OUTPUT}
        if all(weapon.copies == 0 for weapon in job.catalogue.weapons):
            # Requesting an empty deck by name is an error.
            skipped_outputs.add("cards")
        other_outputs = [name for name in renderer.resolve_output_names(()) if name not in skipped_outputs]
        with self._listener.open_progress() as show_progress:

            def report_progress(label: str, done: int, total: int) -> None:
                job.raise_if_cancelled()
                if show_progress:
                    show_progress(label, done, total)

            try:
                # A retry starts with the failed outputs, so that a persistent error does not render the rest again.
                _render_batches(renderer, job, [[name] for name in job.failed_outputs], report_progress)
                files = _render_batches(renderer, job, [[_PRIORITY_OUTPUT], other_outputs], report_progress)
            finally:
                self.referenced_paths = frozenset(renderer.referenced_image_paths)
        renderer.evict_unused()
        return files


def _render_batches(
    renderer: Renderer, job: _BuildJob, batches: Sequence[list[str]], progress: ProgressCallback
) -> list[RenderedFile]:
    """Render each batch of output names, and report each file. Errors are raised together, after the last batch.

    An error aborts its batch, so the unfinished outputs of that batch are then rendered one at a time.
    """
    files: list[RenderedFile] = []
    errors: list[MadminuteError] = []
    job.warnings, job.failed_outputs = [], []
    queue = list(batches)
    while queue:
        output_names = queue.pop(0)
        try:
            for file in renderer.render_files(job.book, job.catalogue, output_names, progress):
                job.raise_if_cancelled()
                job.reporter.report_file(file.name, file.data)
                files.append(file)
            job.warnings += [warning for warning in renderer.warnings if warning not in job.warnings]
        except MadminuteError as error:
            job.raise_if_cancelled()
            errors.append(error)
            if len(output_names) == 1:
                job.failed_outputs += output_names
            else:
                finished_names = {file.output_name for file in files}
                queue += [[name] for name in output_names if name not in finished_names]
    if errors:
        findings = dict.fromkeys(finding for error in errors for finding in error.findings)
        error_type = DataError if all(isinstance(error, DataError) for error in errors) else MadminuteError
        raise error_type(" ".join(sorted({str(error) for error in errors})), findings)
    return files
