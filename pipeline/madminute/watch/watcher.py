"""The watch loop: check each save, update the card preview, and start a background build."""

import time
from collections.abc import Sequence
from pathlib import Path

from madminute.config.editions import open_edition
from madminute.config.project import find_project_directory
from madminute.findings.errors import MadminuteError
from madminute.pipeline import CheckedBook, check_project
from madminute.watch.background_builder import BackgroundBuilder
from madminute.watch.input_tracker import InputTracker, iter_poll_ticks, iter_referenced_paths
from madminute.watch.listener import RETRY_SECONDS, WatchListener, is_same_error, to_madminute_error
from madminute.watch.preview.card_preview import CardPreview
from madminute.watch.preview.state import PreviewState, SaveReporter


class Watcher:
    """`card_preview` is None if the preview is disabled."""

    def __init__(
        self,
        paths: Sequence[Path],
        output_directory: Path | None,
        listener: WatchListener,
        *,
        preview_state: PreviewState,
        card_preview: CardPreview | None,
        overwrite: bool,
        language: str | None,
    ) -> None:
        self._paths, self._output_directory, self._listener = paths, output_directory, listener
        self._language = language
        self._preview_state, self._card_preview = preview_state, card_preview
        self._input_tracker = InputTracker(find_project_directory(paths))
        self._builder = BackgroundBuilder(listener, overwrite=overwrite)
        self._image_paths: set[Path] = set()
        self._referenced_paths: frozenset[Path] = frozenset()
        # The error that prevented reading the book, such as an invalid setting.
        self._read_error: MadminuteError | None = None
        self._retry_time = 0.0

    def run(self) -> None:
        """Loop until `KeyboardInterrupt`."""
        with self._builder:
            self._handle_save()
            for _ in iter_poll_ticks(self._input_tracker.list_watched_directories):
                self._builder.raise_if_crashed()
                if self._builder.referenced_paths != self._referenced_paths:
                    self._track_referenced_files()
                while self._input_tracker.has_source_changes() or self._input_tracker.poll_reference_changes():
                    self._handle_save()
                if self._read_error and time.monotonic() > self._retry_time:
                    self._check_and_build(self._preview_state.get_current_reporter())

    def _handle_save(self) -> None:
        self._builder.cancel()
        self._read_error = None
        reporter = self._preview_state.begin_save()
        self._input_tracker.wait_for_renames()
        self._check_and_build(reporter)

    def _check_and_build(self, reporter: SaveReporter) -> None:
        try:
            book = self._check_project()
        except (MadminuteError, OSError) as error:
            self._report_read_error(to_madminute_error(error), reporter)
            return
        self._read_error = None
        if self._input_tracker.has_source_changes():
            # A file changed while it was being read, so the loop will read it again.
            return
        reporter.report_checked(book)
        self._listener.on_checked(book)
        catalogue = book.build_catalogue() if book.ok else None
        # Render the changed card before the build competes for the CPU.
        if catalogue and self._card_preview:
            self._card_preview.update_deck(book, catalogue, reporter)
        self._image_paths = set(iter_referenced_paths(book))
        self._track_referenced_files()
        if catalogue:
            self._builder.start(book, catalogue, reporter)

    def _check_project(self) -> CheckedBook:
        self._input_tracker.record_settings_state()
        project = open_edition(self._paths, self._output_directory, self._language)
        self._input_tracker.record_source_states(project)
        book = check_project(project)
        self._input_tracker.record_table_paths(book)
        return book

    def _track_referenced_files(self) -> None:
        self._referenced_paths = self._builder.referenced_paths
        self._input_tracker.track_references(self._image_paths | self._referenced_paths)

    def _report_read_error(self, error: MadminuteError, reporter: SaveReporter) -> None:
        if self._input_tracker.has_source_changes():
            return
        if not is_same_error(error, self._read_error):
            reporter.report_read_error(error)
            self._listener.on_error(error)
        self._read_error = error
        self._retry_time = time.monotonic() + RETRY_SECONDS
