"""Downloading one file over HTTP, with timeouts, retries and a size limit."""

import math
import multiprocessing
import time
from email.utils import mktime_tz, parsedate_tz
from multiprocessing.pool import ThreadPool
from typing import NamedTuple
from urllib.request import getproxies

import httpx
from socksio import SOCKSError

from madminute.config import limits
from madminute.download.errors import INVALID_URL_REASON, SHARING_ADVICE, TRUNCATED_REASON, FetchError
from madminute.findings.messages import format_count, redact_urls

_MAX_REDIRECTS = 10
_MAX_RETRIES = 2
# The deadline for a complete response body, as a multiple of the timeout.
_BODY_TIMEOUT_FACTOR = 10
_PROXY_ADVICE = "Set HTTPS_PROXY, HTTP_PROXY or ALL_PROXY to a working http://, https:// or socks5:// URL, or unset it."


class Download(NamedTuple):
    data: bytes
    headers: httpx.Headers
    # The host of the original request, and that of the response after redirects.
    request_host: str
    response_host: str

    @property
    def has_known_length(self) -> bool:
        return "content-length" in self.headers or "transfer-encoding" in self.headers


def download_file(url: str, timeout_seconds: float) -> Download:
    """`timeout_seconds` limits the wait for each response, each read of its body and each `Retry-After` delay."""
    try:
        with _create_client(timeout_seconds) as client:
            download = _download_with_retries(client, url, timeout_seconds)
            # Without a length, truncation is detectable only by comparison with a second download. A ZIP archive has
            # checksums, and may have new timestamps in each export.
            needs_comparison = not download.has_known_length and not download.data.startswith(b"PK")
            if needs_comparison and _download_with_retries(client, url, timeout_seconds).data != download.data:
                raise FetchError(TRUNCATED_REASON)
            return download
    except (httpx.TimeoutException, multiprocessing.TimeoutError):
        reason = f"there was no answer in {timeout_seconds:g} seconds. Try again, or raise --timeout."
        raise FetchError(_append_proxy_advice(reason)) from None
    except (httpx.ProxyError, SOCKSError):
        raise FetchError(f"the proxy rejected the request, or uses another protocol. {_PROXY_ADVICE}") from None
    except (httpx.RemoteProtocolError, httpx.ReadError, httpx.DecodingError):
        raise FetchError(TRUNCATED_REASON) from None
    except (httpx.InvalidURL, UnicodeError, OverflowError):
        raise FetchError(INVALID_URL_REASON) from None
    except httpx.HTTPError as error:
        reason = f"it could not be reached ({redact_urls(str(error))}). Check the URL, and your connection."
        raise FetchError(_append_proxy_advice(reason)) from None


def _append_proxy_advice(reason: str) -> str:
    return f"{reason} A proxy is configured. {_PROXY_ADVICE}" if getproxies().keys() - {"no"} else reason


def _create_client(timeout_seconds: float) -> httpx.Client:
    try:
        return httpx.Client(timeout=timeout_seconds)
    except (ValueError, httpx.InvalidURL):
        # The exception's message may contain the proxy's credentials.
        raise FetchError(f"a proxy variable, or NO_PROXY, has an invalid value. {_PROXY_ADVICE}") from None


def _download_with_retries(client: httpx.Client, url: str, timeout_seconds: float) -> Download:
    request = client.build_request("GET", url)
    response = _send_following_redirects(client, request, timeout_seconds)
    for _ in range(_MAX_RETRIES):
        delay_seconds = _parse_retry_after(response)
        if delay_seconds is None or delay_seconds > timeout_seconds:
            break
        response.close()
        time.sleep(delay_seconds)
        response = _send_following_redirects(client, request, timeout_seconds)
    _check_status(response)
    data = _read_body(response, _BODY_TIMEOUT_FACTOR * timeout_seconds)
    return Download(data, response.headers, request.url.host, response.url.host)


def _send_following_redirects(client: httpx.Client, request: httpx.Request, timeout_seconds: float) -> httpx.Response:
    """httpx could follow redirects itself, but it would read each one's body with no limit."""
    for _ in range(_MAX_REDIRECTS):
        # httpx's timeout does not cover a SOCKS handshake, a DNS lookup or slowly arriving headers. A `ThreadPool`
        # has daemon threads, so a blocked request does not prevent the process from exiting.
        with ThreadPool(1) as pool:
            response = pool.apply_async(client.send, [request], {"stream": True}).get(timeout_seconds)
        next_request = response.next_request
        if next_request is None:
            return response
        response.close()
        if next_request.url.scheme not in ("https", request.url.scheme):
            raise FetchError("it redirects to a URL that is not a secure web address.")
        request = next_request
    raise FetchError(f"it redirects {_MAX_REDIRECTS} times or more.")


def _parse_retry_after(response: httpx.Response) -> int | None:
    """Return the delay in seconds that an error response requests, or None if it has no valid `Retry-After`."""
    if not response.is_error:
        return None
    value = response.headers.get("retry-after", "")
    try:
        date = parsedate_tz(value)
        return max(0, math.ceil(mktime_tz(date) - time.time()) if date else int(value))
    except (ValueError, OverflowError):
        return None


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    if status == 200:
        return
    if delay_seconds := _parse_retry_after(response):
        advice = f"Try again in {format_count(delay_seconds, 'second')}."
    elif status in (401, 403):
        advice = f"It needs a sign-in. {SHARING_ADVICE}"
    elif status in (404, 410):
        advice = f"Check the URL. {SHARING_ADVICE}"
    elif status == 407:
        advice = f"The proxy needs a user name and password. {_PROXY_ADVICE}"
    elif status in (408, 429) or response.is_server_error:
        advice = "Try again later."
    else:
        advice = "Check the URL under [pull]: it may be incomplete, or name a worksheet that was deleted."
    raise FetchError(f"{response.url.host} answered {status} ({httpx.codes.get_reason_phrase(status)}). {advice}")


def _read_body(response: httpx.Response, time_limit_seconds: float) -> bytes:
    deadline = time.monotonic() + time_limit_seconds
    size_error = FetchError(f"it is over {limits.MAX_FILE_BYTES // 10**6} MB, which is more than can be read.")
    if int(response.headers.get("content-length", 0)) > limits.MAX_FILE_BYTES:
        raise size_error
    data = bytearray()
    for chunk in response.iter_bytes():
        data += chunk
        if len(data) > limits.MAX_FILE_BYTES:
            raise size_error
        if time.monotonic() > deadline:
            raise FetchError(f"the download took over {time_limit_seconds:g} seconds. Try again, or raise --timeout.")
    return bytes(data)
