"""The callbacks through which `watch` reports progress and errors."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from madminute.findings.errors import MadminuteError
from madminute.findings.progress import ProgressCallback
from madminute.output.directory import BuildResult
from madminute.pipeline import CheckedBook

# Some errors clear without a save, such as a locked PDF or a missing directory.
RETRY_SECONDS = 2


class WatchListener(NamedTuple):
    on_checked: Callable[[CheckedBook], None]
    on_built: Callable[[BuildResult, Path], None]
    on_error: Callable[[MadminuteError], None]
    open_progress: Callable[[], contextlib.AbstractContextManager[ProgressCallback | None]]


def to_madminute_error(error: MadminuteError | OSError) -> MadminuteError:
    if isinstance(error, OSError):
        return MadminuteError(f"{error.filename}: {error.strerror}.")
    return error


def is_same_error(error: MadminuteError, previous_error: MadminuteError | None) -> bool:
    return previous_error is not None and (str(error), error.findings) == (str(previous_error), previous_error.findings)
