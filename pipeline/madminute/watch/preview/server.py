"""The preview's HTTP server, which listens on the loopback interface only."""

import contextlib
import os
import socketserver
import threading
import zlib
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from madminute.findings.errors import MadminuteError
from madminute.watch.preview.router import Router

_LOOPBACK = "127.0.0.1"
# Below the ephemeral range, and above the ports that browsers block.
_PROJECT_PORTS = range(20_000, 30_000)
_ANY_FREE_PORT = 0


def list_candidate_ports(directory: Path) -> list[int]:
    """Derive the ports from the project `directory`, so that an open page reconnects when `watch` restarts."""
    first_port = _PROJECT_PORTS[zlib.crc32(os.fsencode(directory)) % len(_PROJECT_PORTS)]
    return [first_port, first_port + 1, first_port + 2, _ANY_FREE_PORT]


@contextlib.contextmanager
def serve_preview(router: Router, ports: Sequence[int]) -> Iterator[str]:
    """Serve on the first free port in `ports`, and yield the URL."""
    with _bind_first_free_port(router, ports) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://{_LOOPBACK}:{server.server_address[1]}/"
        finally:
            server.shutdown()


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    # On Windows, SO_REUSEADDR would allow binding a port that is in use.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, port: int, router: Router) -> None:
        super().__init__((_LOOPBACK, port), _Handler)
        self.router = router


def _bind_first_free_port(router: Router, ports: Sequence[int]) -> _Server:
    for port in ports[:-1]:
        with contextlib.suppress(OSError):
            return _Server(port, router)
    try:
        return _Server(ports[-1], router)
    except OSError as error:
        message = f"The preview cannot use port {ports[-1]}: {error.strerror}. Choose another with --port."
        raise MadminuteError(message) from None


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        # Prevents DNS rebinding, by which another site could read an unpublished book.
        if self.headers.get("Host", "").partition(":")[0] not in (_LOOPBACK, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
            return
        url = urlsplit(self.path)
        response = self.server.router.handle_request(unquote(url.path), url.query)
        if response is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", response.media_type)
        self.send_header("Content-Length", str(len(response.content)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        self.wfile.write(response.content)

    def handle(self) -> None:
        # The browser disconnects when a page is closed or an image is no longer needed.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Disable request logging."""
