"""The guarantees of the Typst worker pool."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil
import pytest

from madminute import MadminuteError
from madminute.renderers.typst import process_pool
from madminute.renderers.typst.process_pool import WorkerPool

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Requires fork or process groups.")
TIMEOUT_SECONDS = 60
IMPORTS = f"import os, pickle\nfrom functools import partial\nfrom {process_pool.__name__} import WorkerPool\n"
# Writes the worker's PID to a file, then compiles a Typst document that does not terminate.
ENDLESS_JOB = """
import os, pathlib, typst
pathlib.Path(pid_path).write_text(str(os.getpid()))
typst.compile(b"#for a in range(99999) { for b in range(99999) {} }", ignore_system_fonts=True)
"""


def run_python(*arguments):
    process = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    assert (process.returncode, process.stderr) == (0, "")
    return process.stdout


def wait_for_worker(pid_path):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (pid_path.exists() and pid_path.read_text()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    # Let the worker enter Typst's native code.
    time.sleep(0.5)
    return psutil.Process(int(pid_path.read_text()))


def get_worker_pid():
    return WorkerPool().run_job(os.getpid)


def test_idle_worker_is_reused():
    assert get_worker_pid() == get_worker_pid() != os.getpid()


def test_job_exception_is_raised_in_the_caller():
    with pytest.raises(FileNotFoundError, match=r"missing\.csv"):
        WorkerPool().run_job(Path("missing.csv").read_bytes)
    assert WorkerPool().run_job(partial(int, "7")) == 7


def test_print_does_not_corrupt_the_result():
    assert WorkerPool().run_job(partial(print, "A warning.", flush=True)) is None


@pytest.mark.parametrize("exit_function", [os._exit, sys.exit])
def test_crashed_worker_raises_an_error_with_its_exit_code(exit_function):
    with pytest.raises(MadminuteError, match=r"Typst worker process \d+ exited with code 7"):
        WorkerPool().run_job(partial(exit_function, 7))
    assert get_worker_pid()


def test_worker_killed_while_idle_is_replaced():
    worker = psutil.Process(get_worker_pid())
    worker.kill()
    worker.wait(TIMEOUT_SECONDS)
    assert get_worker_pid() != worker.pid


def test_worker_over_the_memory_limit_is_replaced():
    pid = get_worker_pid()
    WorkerPool().run_job(partial(exec, "import sys; sys.allocation = b'x' * 210_000_000", {}))
    assert not psutil.pid_exists(pid)
    assert get_worker_pid() != pid


def test_close_kills_an_endless_job_and_rejects_further_jobs(tmp_path):
    worker_pool, pid_path = WorkerPool(), tmp_path / "pid"
    with ThreadPoolExecutor() as executor:
        future = executor.submit(worker_pool.run_job, partial(exec, ENDLESS_JOB, {"pid_path": pid_path}))
        worker = wait_for_worker(pid_path)
        worker_pool.close()
        assert future.exception(TIMEOUT_SECONDS)
    worker.wait(TIMEOUT_SECONDS)
    with pytest.raises(CancelledError):
        worker_pool.run_job(os.getpid)


def test_worker_exits_when_its_parent_is_killed(tmp_path):
    pid_path = tmp_path / "pid"
    program = f"{IMPORTS}WorkerPool().run_job(partial(exec, {ENDLESS_JOB!r}, dict(pid_path={str(pid_path)!r})))"
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as parent:
        wait_for_worker(pid_path)
        parent.kill()
        parent.wait()
        # The worker inherits stderr, so the pipe closes only when the worker exits.
        assert parent.communicate(timeout=TIMEOUT_SECONDS)[1] == b""


def test_script_without_a_main_guard_runs_once(tmp_path):
    script_path = tmp_path / "script.py"
    script_path.write_text(f"{IMPORTS}print('started')\nprint(WorkerPool().run_job(partial(int, '7')))")
    assert run_python("-X", "dev", script_path) == "started\n7\n"


def test_nothing_is_imported_from_the_working_directory(tmp_path):
    book_directory = tmp_path / "book"
    book_directory.mkdir()
    (book_directory / "pickle.py").write_text("raise SystemExit('pickle.py was imported from the working directory.')")
    run_python("-c", f"{IMPORTS}os.chdir({str(book_directory)!r}); WorkerPool().run_job(os.getpid)")


def test_working_directory_can_be_deleted_after_a_job(tmp_path):
    (tmp_path / "book").mkdir()
    statements = f"os.chdir({str(tmp_path / 'book')!r}); WorkerPool().run_job(os.getpid); os.chdir('..')"
    run_python("-c", f"{IMPORTS}{statements}; os.rmdir('book')")


@posix_only
def test_ctrl_c_does_not_reach_a_worker():
    program = f"""{IMPORTS}
import signal
signal.signal(signal.SIGINT, lambda *_: None)
os.setsid()
pid = WorkerPool().run_job(os.getpid)
os.killpg(0, {signal.SIGINT:d})
assert WorkerPool().run_job(os.getpid) == pid
"""
    run_python("-c", program)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("start_method", [pytest.param("fork", marks=posix_only), "spawn"])
def test_pool_works_in_a_multiprocessing_worker(start_method):
    pid = get_worker_pid()
    with multiprocessing.get_context(start_method).Pool(1) as outer_pool:
        result = outer_pool.apply_async(exec, [f"{IMPORTS}assert WorkerPool().run_job(os.getpid) != {pid}", {}])
        result.get(TIMEOUT_SECONDS)
    assert get_worker_pid() == pid


@posix_only
def test_forked_process_does_not_share_workers():
    program = f"""{IMPORTS}
pid = WorkerPool().run_job(os.getpid)
if os.fork():
    assert os.wait()[1] == 0
    assert WorkerPool().run_job(os.getpid) == pid
else:
    assert WorkerPool().run_job(os.getpid) != pid
"""
    run_python("-W", "ignore::DeprecationWarning", "-c", program)
