"""Timing whole processes."""

import json
import os
import queue
import shutil
import statistics
import subprocess
import sys
import threading
import time
import urllib.request
from pathlib import Path
from typing import NamedTuple

import psutil
from books import edit_price

MADMINUTE = str(Path(sys.executable).with_name("madminute"))


class Timing(NamedTuple):
    seconds: float
    megabytes: float


def run_once(command, directory, expected_exit_code=0):
    """Return the duration of `command`, and the peak memory of its process tree."""
    started, rss_samples = time.perf_counter(), [0]
    process = psutil.Popen(command, cwd=directory, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    finished = threading.Event()

    def sample():
        while not finished.wait(0.25):
            try:
                rss_samples.append(
                    sum(member.memory_info().rss for member in (process, *process.children(recursive=True)))
                )
            except psutil.Error:
                continue

    threading.Thread(target=sample, daemon=True).start()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    finished.set()
    if os.waitstatus_to_exitcode(status) != expected_exit_code:
        raise SystemExit(f"{command} exited with code {os.waitstatus_to_exitcode(status)}.")
    return Timing(seconds, max(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), *rss_samples) / 1e6)


def reset_state(directory):
    """Delete the disk cache, and the outputs of earlier builds in `directory`."""
    for path in (os.environ["MADMINUTE_CACHE"], directory / "build"):
        shutil.rmtree(path, ignore_errors=True)


def time_interleaved(commands, directory, rounds):
    """Return the median time and peak memory of `commands`. Interleaving spreads background load evenly."""
    runs = {name: [] for name, command in commands.items() if command}
    for _ in range(rounds):
        for name, timings in runs.items():
            reset_state(directory)
            timings.append(run_once(commands[name], directory))
    return {
        name: Timing(
            statistics.median(timing.seconds for timing in timings), max(timing.megabytes for timing in timings)
        )
        for name, timings in runs.items()
    }


def time_watch(book, edit_count):
    """Return the median seconds from a save to the printed findings, and to the changed card in the preview."""
    lines = queue.Queue()
    with subprocess.Popen([MADMINUTE, "watch", book.name], cwd=book.parent, stdout=subprocess.PIPE, text=True) as watch:
        threading.Thread(target=lambda: [lines.put((line, time.perf_counter())) for line in watch.stdout]).start()

        def wait_for(text):
            while text not in (line := lines.get(timeout=600))[0]:
                pass
            return line

        try:
            url = wait_for("Preview:")[0].split()[1]
            findings, cards = [], []
            for edit_index in range(edit_count):
                wait_for("Waiting for a save")
                time.sleep(0.3)
                state = fetch_json(f"{url}.state")
                edit_price(book, edit_index)
                saved = time.perf_counter()
                fetch_changed_card(url, state)
                cards.append(time.perf_counter() - saved)
                findings.append(wait_for("Read ")[1] - saved)
        finally:
            watch.terminate()
    return statistics.median(findings), statistics.median(cards)


def fetch_changed_card(url, previous_state):
    """Make the same requests as the preview page."""
    state = previous_state
    while state["deck"]["version"] == previous_state["deck"]["version"]:
        state = fetch_json(f"{url}.state?{state['version']}") or state
    [changed] = state["deck"]["changed"]
    if not fetch_json(f"{url}.cards/{changed}")["faces"]:
        raise SystemExit("The changed card was not drawn.")


def fetch_json(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        return json.load(response)
