"""`madminute pull`, against a mock server on the loopback interface."""

import contextlib
import io
import os
import socket
import socketserver
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import docx
import httpx
import pytest

from madminute.config import limits
from madminute.download.errors import FetchError
from madminute.download.manifest import PULL_MANIFEST_FILE, encode_pull_manifest, hash_content
from madminute.download.urls import to_download_url
from support.factories import UZI, make_grid, make_weapon_row, run_cli, write_spreadsheet, write_text_file
from support.readers import PROFILE

EXPORT = "/spreadsheets/d/abc-1/export?format=xlsx"
# How long a stalled mock waits before it disconnects, so that a missing timeout fails its test.
SILENCE_SECONDS = 10
SIGN_IN = b"<!DOCTYPE html><html><title>Sign in</title></html>"


class MockResponse(NamedTuple):
    body: bytes = b""
    status: int = 200
    # By default, the true Content-Length alone.
    headers: dict | None = None
    is_silent: bool = False


class MockServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.responses, self.requested_paths, self.stop_event = {}, [], threading.Event()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requested_paths.append(self.path)
        response = self.server.responses.get(self.path, MockResponse(status=404))
        if isinstance(response, list):
            response = response.pop(0)
        if response.is_silent:
            self.server.stop_event.wait()
            return
        self.send_response(response.status)
        headers = {"Content-Length": len(response.body)} if response.headers is None else response.headers
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(response.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NO_PROXY", "*")
    with MockServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        write_pull_settings(f'"raw/weapons.xlsx" = "{server.url}/spreadsheets/d/abc-1/edit?usp=sharing#gid=7"')
        server.responses[EXPORT] = MockResponse(status=307, headers={"Location": "/file"})
        server.responses["/file"] = MockResponse(build_workbook(make_weapon_row()))
        yield server
        server.stop_event.set()
        server.shutdown()


def write_pull_settings(*lines):
    write_text_file("madminute.toml", "\n".join(["[pull]", *lines]))


def build_workbook(*weapons):
    path = write_spreadsheet("scratch.xlsx", make_grid(*weapons))
    data = path.read_bytes()
    path.unlink()
    return data


def build_archive(member_name):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(member_name, "text")
    return buffer.getvalue()


def read_all_files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def write_pulled_file(name, data):
    """Create the state that a successful pull of `data` leaves."""
    Path(name).parent.mkdir()
    Path(name).write_bytes(data)
    Path(PULL_MANIFEST_FILE).write_bytes(encode_pull_manifest({name: hash_content(data)}))


def test_share_link_is_downloaded_and_its_changes_are_printed(server):
    assert run_cli("pull").stdout.startswith("Pulled raw/weapons.xlsx.\nRead 1 weapon")
    assert server.requested_paths == [EXPORT, "/file"]
    assert run_cli("pull").stdout.startswith("Every file is up to date.")
    server.responses["/file"] = MockResponse(build_workbook(make_weapon_row(Price="$5"), UZI))
    result = run_cli("pull")
    assert (result.exit_code, "Price: $1,200 -> $5" in result.stdout, "+ Uzi" in result.stdout) == (0, True, True)


def test_spreadsheet_with_errors_is_written_and_its_errors_are_reported(server):
    server.responses["/file"] = MockResponse(build_workbook(make_weapon_row(REL="Z")))
    result = run_cli("pull")
    assert (result.exit_code, "raw/weapons.xlsx Sheet!D2" in result.stdout) == (1, True)


def test_other_commands_send_no_request(server):
    write_spreadsheet("raw/weapons.xlsx", make_grid(make_weapon_row()))
    assert [
        run_cli(*arguments).exit_code for arguments in (["check"], ["build", "--only", "json"], ["diff", ".", "."])
    ] == [0] * 3
    assert server.requested_paths == []


@pytest.mark.parametrize(
    ("make_response", "expected_text"),
    [
        (lambda _: MockResponse(SIGN_IN), "sign-in"),
        (lambda _: MockResponse(status=401), "sign-in"),
        (lambda _: MockResponse(b"<!-- v2 --><html><title>Preview</title></html>"), "download URL"),
        (lambda _: MockResponse(status=400), "(Bad Request). Check the URL"),
        (lambda _: MockResponse(status=429, headers={"Retry-After": 3600}), "Try again in 3,600 seconds"),
        (lambda _: MockResponse(status=503, headers={"Retry-After": "soon"}), "Try again later"),
        (lambda _: MockResponse(build_archive("notes.txt")), "cannot be read as a .xlsx file"),
        (lambda _: MockResponse(build_workbook({"Error": "Quota exceeded"})), "no table"),
        (lambda _: MockResponse(status=404), "answered 404"),
        (lambda data: MockResponse(data, status=500), "answered 500"),
        (lambda _: MockResponse(is_silent=True), "no answer in 0.5 seconds"),
        (lambda _: MockResponse(), "empty"),
        (lambda _: MockResponse(b"Name,Type\n"), "not a .xlsx file"),
        (lambda data: MockResponse(data[:900], headers={"Content-Length": len(data)}), "cut off"),
        (lambda data: MockResponse(data[:900], headers={}), "cut off"),
        (lambda data: MockResponse(data, headers={"Content-Length": 10**9}), "more than can be read"),
        (lambda data: MockResponse(data * 50, headers={}), "more than can be read"),
        (lambda _: MockResponse(status=302, headers={"Location": "/file"}), "redirects 10 times"),
        (
            lambda _: MockResponse(status=302, headers={"Location": Path("madminute.toml").absolute().as_uri()}),
            "web address",
        ),
    ],
    ids=range(19),
)
def test_invalid_response_is_reported_and_changes_no_file(server, monkeypatch, make_response, expected_text):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100_000)
    write_pulled_file("raw/weapons.xlsx", server.responses["/file"].body)
    expected_files = read_all_files()
    server.responses["/file"] = make_response(build_workbook(UZI))
    result = run_cli("pull", "--timeout", 0.5 if "answer in" in expected_text else 30)
    assert (result.exit_code, read_all_files()) == (2, expected_files)
    assert expected_text in result.stderr and "raw/weapons.xlsx" in result.stderr
    assert "abc-1" not in result.output


def test_one_failed_download_changes_no_file(server):
    write_pull_settings(f'"raw/a.xlsx" = "{server.url}/file"', f'"raw/b.csv" = "{server.url}/cut"')
    server.responses["/cut"] = MockResponse(b"Name,Type,Price\nLuger,HG,$1", headers={})
    assert ("cut off" in run_cli("pull").stderr, Path("raw").exists()) == (True, False)


@pytest.mark.parametrize("was_pulled", [True, False])
def test_local_edit_is_replaced_only_with_overwrite(server, was_pulled):
    if was_pulled:
        run_cli("pull")
    write_spreadsheet("raw/weapons.xlsx", make_grid(make_weapon_row(Price="$7")))
    expected_files = read_all_files()
    result = run_cli("pull")
    assert (result.exit_code, "--overwrite" in result.stderr, read_all_files()) == (2, True, expected_files)
    assert "Price: $7 -> $1,200" in run_cli("pull", "--overwrite").stdout


def test_converted_line_endings_are_not_a_local_edit(server):
    write_pull_settings(f'"raw/a.csv" = "{server.url}/a"')
    server.responses["/a"] = MockResponse(b"Calibre,PEN,DC\r\nWildcat,1,1")
    run_cli("pull")
    write_text_file("raw/a.csv", "Calibre,PEN,DC\nWildcat,1,1")
    server.responses["/a"] = MockResponse(b"Calibre,PEN,DC\r\nWildcat,2,1")
    assert run_cli("pull").stdout.startswith("Pulled raw/a.csv.")


@pytest.mark.parametrize("target", ["../out.xlsx", "link/out.xlsx", "madminute.toml", ".git/a.txt", "templates/a.j2"])
def test_target_must_be_a_source_file_inside_the_project(server, target):
    write_text_file("book/madminute.toml", f'[pull]\n"{target}" = "{server.url}/file"')
    Path("book/link").symlink_to(Path.cwd())
    result = run_cli("pull", "book")
    assert (result.exit_code, f"[pull] names {target}" in result.stderr, server.requested_paths) == (2, True, [])


@pytest.mark.parametrize("line", ['"a.csv" = "file:a.csv"', '"a.csv" = "b.csv"', '"a.csv" = 3', 'a.csv = "b"'])
def test_url_must_be_http_or_https(line):
    write_pull_settings(line)
    result = run_cli("pull")
    assert (result.exit_code, "madminute.toml line 1" in result.stdout) == (2, True)


@pytest.mark.parametrize(
    ("link", "suffix", "export"),
    [
        ("d/ID", ".xlsx", "d/ID/export?format=xlsx"),
        ("u/1/d/ID/edit?gid=5#gid=5", ".xlsx", "d/ID/export?format=xlsx"),
        ("d/ID/edit#gid=5", ".csv", "d/ID/export?format=csv&gid=5"),
        ("d/ID/edit?resourcekey=0-k", ".ods", "d/ID/export?format=ods&resourcekey=0-k"),
        ("d/e/2PACX-1/pubhtml", ".xlsx", "d/e/2PACX-1/pub?output=xlsx"),
        ("d/ID/export?format=tsv&gid=2", ".tsv", "d/ID/export?format=tsv&gid=2"),
    ],
)
def test_google_sheets_link_is_converted_to_its_export_url(link, suffix, export):
    start = "https://docs.google.com/spreadsheets/"
    assert to_download_url(start + link, suffix) == start + export


@pytest.mark.parametrize("suffix", [".csv", ".md"])
@pytest.mark.parametrize(
    "body",
    [
        b'{"name": "QuotaError", "type": "error"}',
        b'<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>',
        b"Rate limit exceeded, try again\n",
        b"%PDF-1.7\n",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b" \n",
    ],
)
def test_error_page_with_status_200_replaces_no_source(server, suffix, body):
    write_pull_settings(f'"raw/a{suffix}" = "{server.url}/a"')
    source = "Calibre,PEN,DC\nWildcat,1,1\n" if suffix == ".csv" else f"# Luger\n\n{PROFILE}\n"
    server.responses["/a"] = [MockResponse(source.encode()), MockResponse(body)]
    assert run_cli("pull").stdout.startswith("Pulled")
    expected_files = read_all_files()
    assert (run_cli("pull").exit_code, read_all_files()) == (2, expected_files)


def test_docx_target_accepts_only_a_word_document(server):
    write_pull_settings(f'"a.docx" = "{server.url}/document/d/ID/edit"')
    document = io.BytesIO()
    docx.Document().save(document)
    server.responses["/document/d/ID/export?format=docx"] = [
        MockResponse(build_workbook(UZI)),
        MockResponse(document.getvalue()),
    ]
    assert "not a .docx file" in run_cli("pull").stderr
    assert run_cli("pull").stdout.startswith("Pulled a.docx.")


def test_skipped_spreadsheet_needs_no_table(server):
    write_text_file("madminute.toml", f'skip = ["armour"]\n[pull]\n"armour.csv" = "{server.url}/a"')
    server.responses["/a"] = MockResponse(b"Armour,Rating\nVest,3\n")
    assert run_cli("pull").stdout.startswith("Pulled armour.csv.")


def test_text_of_unknown_length_is_compared_with_a_second_download(server):
    write_pull_settings(f'"a.csv" = "{server.url}/a"')
    truncated = b"Calibre,PEN,DC\nWildcat,1,1\n"
    server.responses["/a"] = [
        MockResponse(body, headers={}) for body in (truncated, *[truncated + b"Bobcat,2,1\n"] * 3)
    ]
    assert "cut off" in run_cli("pull").stderr
    assert run_cli("pull").stdout.startswith("Pulled a.csv.")


@pytest.mark.parametrize(("retry_after", "expected_delay"), [("7", 7), ("Thu, 01 Jan 2015 00:00:00 GMT", 0)])
def test_retry_after_is_honoured_at_most_twice(server, monkeypatch, retry_after, expected_delay):
    delays = []
    monkeypatch.setattr(time, "sleep", delays.append)
    server.responses["/file"] = [
        *[MockResponse(status=429, headers={"Retry-After": retry_after})] * 4,
        MockResponse(build_workbook(UZI)),
    ]
    assert ("answered 429" in run_cli("pull").stderr, delays) == (True, [expected_delay] * 2)
    assert run_cli("pull").stdout.startswith("Pulled")


class SocksHandler(socketserver.StreamRequestHandler):
    """Complete a SOCKS5 handshake for an IPv4 target, then serve the HTTP request without forwarding it."""

    def handle(self):
        for request_length, response in ((3, b"\x05\x00"), (10, b"\x05\x00\x00\x01" + bytes(6))):
            self.rfile.read(request_length)
            self.wfile.write(response)
        Handler(self.request, self.client_address, self.server)


class MalformedSocksHandler(socketserver.StreamRequestHandler):
    def handle(self):
        self.rfile.read(3)
        self.wfile.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")


@pytest.mark.parametrize(("handler", "expected"), [(SocksHandler, "Pulled"), (MalformedSocksHandler, "ALL_PROXY")])
def test_socks_proxy_is_used(server, monkeypatch, handler, expected):
    server.RequestHandlerClass = handler
    monkeypatch.delenv("NO_PROXY")
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{server.server_port}")
    assert expected in run_cli("pull").output


class SilentSocksHandler(socketserver.StreamRequestHandler):
    def handle(self):
        self.server.stop_event.wait(SILENCE_SECONDS)


class StalledSocksHandler(SilentSocksHandler):
    """Answer the SOCKS5 greeting, but not the connection request."""

    def handle(self):
        self.rfile.read(3)
        self.wfile.write(b"\x05\x00")
        super().handle()


class SlowHeaderHandler(socketserver.StreamRequestHandler):
    """Send header bytes often enough that no single read times out."""

    def handle(self):
        self.wfile.write(b"HTTP/1.1 200 OK\r\nServer: ")
        with contextlib.suppress(ConnectionError):
            for _ in range(20 * SILENCE_SECONDS):
                self.wfile.write(b"x")
                if self.server.stop_event.wait(0.05):
                    break


@pytest.mark.parametrize(
    ("handler", "scheme"),
    [(SilentSocksHandler, "socks5"), (StalledSocksHandler, "socks5"), (SlowHeaderHandler, "http")],
)
def test_stalled_proxy_times_out(server, monkeypatch, handler, scheme):
    server.RequestHandlerClass = handler
    monkeypatch.delenv("NO_PROXY")
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{server.server_port}")
    result = run_cli("pull", "--timeout", 0.3)
    assert (result.exit_code, "no answer in 0.3 seconds" in result.stderr, "ALL_PROXY" in result.stderr) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize("proxy", ["socks4://{}", "socks://user:SECRET@{}", "http://{}x", "http://{}", "socks5://{}"])
def test_unusable_proxy_is_named_without_its_credentials(server, monkeypatch, proxy):
    with socket.socket() as reserved_socket:
        reserved_socket.bind(("127.0.0.1", 0))
        monkeypatch.delenv("NO_PROXY")
        monkeypatch.setenv("ALL_PROXY", proxy.format(f"127.0.0.1:{reserved_socket.getsockname()[1]}"))
        result = run_cli("pull")
    assert (result.exit_code, "ALL_PROXY" in result.stderr, "SECRET" in result.output) == (2, True, False)


@pytest.mark.parametrize(
    "line",
    [
        'weapons.csv = "http://{host}/d/SECRET/edit"',
        '"a.csv" = "{host}/d/SECRET/edit"',
        '"a.csv" = "htps:/{host}?key=SECRET"',
        '"a.csv" = "http://user:SECRET@{host}/Bob\'s sheet SECRET"',
        '"a.csv" = ["http://{host}/SECRET", "http://{host}/SECRET"]',
        '"http://{host}/SECRET" = "a.csv"',
        '"http://{host}/SECRET" = "http://{host}/SECRET"',
        '"a.csv" = "http://[{host}/SECRET"',
        '"a.csv" = "http://{host}?key=SECRET"',
        '"a.csv" = "http://{host}x/SECRET"',
    ],
)
def test_no_message_contains_a_url_path_or_query(server, line):
    write_pull_settings(line.format(host=server.url.removeprefix("http://")))
    result = run_cli("pull")
    assert (result.exit_code, "pull" in result.output, "SECRET" in result.output) == (2, True, False)


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("docs.google.com/document/u/0/d/ID/edit?tab=t.0", "docs.google.com/document/d/ID/export?format=md"),
        ("drive.google.com/file/d/ID/view?usp=sharing", "drive.google.com/uc?export=download&id=ID"),
        ("drive.google.com/open?id=ID&resourcekey=K", "drive.google.com/uc?export=download&id=ID&resourcekey=K"),
        ("www.dropbox.com/scl/fi/ID/a.md?rlkey=K&dl=0", "www.dropbox.com/scl/fi/ID/a.md?rlkey=K&dl=1"),
        ("a-my.sharepoint.com/:t:/g/personal/b/ID?e=K", "a-my.sharepoint.com/:t:/g/personal/b/ID?e=K&download=1"),
        ("example.org/file/d/ID/view?dl=0", "example.org/file/d/ID/view?dl=0"),
    ],
)
def test_share_link_is_converted_to_its_download_url(link, expected):
    assert to_download_url(f"https://{link}", ".md") == f"https://{expected}"


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("docs.google.com/document/d/ID/edit", "Google Doc, which has no .csv export"),
        ("drive.google.com/drive/folders/ID", "folder"),
        ("www.dropbox.com/scl/fo/ID/KEY?dl=0", "folder"),
    ],
)
def test_share_link_without_a_download_url_names_the_cause(link, expected):
    with pytest.raises(FetchError, match=expected):
        to_download_url(f"https://{link}", ".csv")


def test_onedrive_viewer_is_not_reported_as_a_sign_in_page(monkeypatch):
    transport = httpx.MockTransport(lambda _: httpx.Response(200, html="<html><title>Excel</title></html>"))
    client = httpx.Client(transport=transport, trust_env=False)
    monkeypatch.setattr(httpx, "Client", lambda **_: client)
    write_pull_settings('"a.xlsx" = "https://1drv.ms/x/s!SECRET"')
    message = run_cli("pull").stderr
    assert ("OneDrive link opens a viewer" in message, "sign" in message, "SECRET" in message) == (True, False, False)
