"""Worker processes for Typst, which cannot be interrupted or made to free its cache within a process."""

# No library is used. `multiprocessing` runs an unguarded script again. loky imports from the working directory, and
# locks it on Windows. Neither can start a process from a `multiprocessing.Pool` worker.

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from pathlib import Path
from typing import IO, Any, TypeVar, cast

from madminute.findings.errors import MadminuteError

T = TypeVar("T")
WORKER_COUNT = 2
_MAX_RSS_BYTES = 200 * 10**6
# Huge pages and a larger heap increment save about 2% of a build's CPU time on Linux.
_GLIBC_TUNABLES = "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=64000000"
# The empty entry of `sys.path` is omitted, because it means the working directory.
_IMPORT_PATH = [*(os.path.abspath(entry) for entry in sys.path if entry), str(Path(__file__).parents[3])]


class WorkerProcess:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            # -P keeps the working directory out of `sys.path`.
            [sys.executable, "-P", "-m", f"{__package__}.worker_main", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # An idle worker outlives a build, and Windows cannot delete a process's working directory.
            cwd=sys.prefix,
            env={"GLIBC_TUNABLES": _GLIBC_TUNABLES, **os.environ, "PYTHONPATH": os.pathsep.join(_IMPORT_PATH)},
            # These two arguments isolate the worker from Ctrl-C, on POSIX and on Windows respectively.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._stdin, self._stdout = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)

    def run_job(self, job: Callable[[], object]) -> tuple[Any, int]:
        """Return the result or exception of `job`, and the worker's resident set size in bytes."""
        try:
            pickle.dump(job, self._stdin)
            self._stdin.flush()
            result, rss_bytes = pickle.load(self._stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            # Killing the worker immediately would lose its traceback and its exit code.
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(timeout=5)
            self.close()
            raise MadminuteError(
                f"Typst worker process {self.process.pid} exited with code {self.process.returncode}. "
                "If no cause is printed above, the system may be out of memory."
            ) from None
        return result, rss_bytes

    def close(self) -> None:
        # `Popen.__exit__` closes the pipes and waits. Closing stdin raises OSError if it has unflushed data.
        with contextlib.suppress(OSError), self.process:
            self.process.kill()
        self.process.wait()


# Shared by all pools. The most recently used worker is last, and has the most reusable Typst cache.
_idle_workers: list[WorkerProcess] = []


class WorkerPool:
    """Runs each job in an idle or new worker. The number of calling threads limits the number of workers."""

    def __init__(self) -> None:
        self._busy_workers: set[WorkerProcess] = set()
        self._lock = threading.Lock()
        self._is_closed = False

    def run_job(self, job: Callable[[], T]) -> T:
        """Call the picklable `job` in a worker, and return its result or raise its exception."""
        with self._lock:
            if self._is_closed:
                raise CancelledError
            worker = _acquire_worker()
            self._busy_workers.add(worker)
        result, rss_bytes = worker.run_job(job)
        with self._lock:
            self._busy_workers.remove(worker)
        if rss_bytes > _MAX_RSS_BYTES or len(_idle_workers) >= WORKER_COUNT:
            worker.close()
        else:
            _idle_workers.append(worker)
        if isinstance(result, Exception):
            raise result
        return cast(T, result)

    def close(self) -> None:
        """Kill the busy workers and reject further jobs. Pending `run_job` calls raise `MadminuteError`."""
        with self._lock:
            self._is_closed = True
            for worker in self._busy_workers:
                worker.process.kill()
                worker.process.wait()


def _acquire_worker() -> WorkerProcess:
    with contextlib.suppress(IndexError):
        # After a fork, `poll` reports inherited workers as exited, because they are not this process's children.
        while (worker := _idle_workers.pop()).process.poll() is not None:
            worker.close()
        return worker
    return WorkerProcess()


@atexit.register
def close_idle_workers() -> None:
    while _idle_workers:
        _idle_workers.pop().close()
