"""Progress bars for long builds, on a terminal only."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

_DISPLAY_DELAY_SECONDS = 0.7


@contextlib.contextmanager
def open_progress_bars() -> Iterator[Callable[[str, int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    with contextlib.closing(_ProgressBars()) as bars:
        yield bars.update


class _ProgressBars:
    """A progress bar for each label, displayed only after `_DISPLAY_DELAY_SECONDS`."""

    def __init__(self) -> None:
        self._display_start_time = time.monotonic() + _DISPLAY_DELAY_SECONDS
        self._display: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def update(self, label: str, completed: int, total: int) -> None:
        if time.monotonic() < self._display_start_time:
            return
        if self._display is None:
            import rich.console
            import rich.progress

            self._display = rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True)
            self._display.start()
        if label not in self._tasks:
            self._tasks[label] = self._display.add_task(label, total=total)
        self._display.update(self._tasks[label], completed=completed)

    def close(self) -> None:
        if self._display:
            self._display.stop()
