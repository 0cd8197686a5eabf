"""A `madminute watch` subprocess, and a client for its preview server."""

import contextlib
import http.client
import json
import subprocess
import time
from urllib.parse import urlsplit

from support.factories import CLI_PATH, extract_page_texts

TIMEOUT_SECONDS = 180


class WatchProcess:
    def __init__(self, process):
        self.process, self.url = process, process.stdout.readline().split()[1]

    def get(self, path, **headers):
        with contextlib.closing(
            http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=TIMEOUT_SECONDS)
        ) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read()

    @property
    def state(self):
        return json.loads(self.get("/.state")[1])

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert time.monotonic() < deadline and self.process.poll() is None
            time.sleep(0.1)

    def wait_for_phase(self, phase):
        self.wait_until(lambda: self.state["phase"] == phase)

    def wait_for_card_text(self, text):
        self.wait_until(
            lambda: (response := self.get("/cards.pdf"))[0] == 200 and text in " ".join(extract_page_texts(response[1]))
        )

    def wait_for_finding(self, code):
        self.wait_until(lambda: code in [finding["code"] for finding in self.state["findings"]["listed"]])

    def stop(self):
        """Terminate the process, and return its standard output."""
        self.process.terminate()
        return self.process.communicate()[0]


@contextlib.contextmanager
def start_watch(*arguments):
    with subprocess.Popen([CLI_PATH, "watch", *arguments], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield WatchProcess(process)
        finally:
            process.terminate()
    assert process.returncode == 0
