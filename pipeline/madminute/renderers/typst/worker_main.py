"""The entry point of a worker process. It reads pickled jobs from stdin and writes pickled results to stdout."""

import contextlib
import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable

import psutil


def main() -> None:
    threading.Thread(target=_exit_with_parent, args=[int(sys.argv[1])], daemon=True).start()
    # Redirect `print`, which would corrupt the pickle stream.
    result_stream, sys.stdout = sys.stdout.buffer, sys.stderr
    # Either exception means that the parent process has exited.
    with contextlib.suppress(EOFError, OSError), result_stream:
        while True:
            result = _run_job(pickle.load(sys.stdin.buffer))
            pickle.dump((result, psutil.Process().memory_info().rss), result_stream)
            result_stream.flush()
            del result


def _exit_with_parent(parent_pid: int) -> None:
    """Exit when `parent_pid` does, even during a job. A killed parent cannot terminate its workers."""
    with contextlib.suppress(psutil.NoSuchProcess):
        psutil.Process(parent_pid).wait()
    os._exit(1)


def _run_job(job: Callable[[], object]) -> object:
    """Return the result of `job`, or the exception that it raised."""
    try:
        return job()
    except Exception as error:
        # Pickle preserves an exception's notes, but not its traceback.
        error.add_note(traceback.format_exc())
        return error


if __name__ == "__main__":
    main()
