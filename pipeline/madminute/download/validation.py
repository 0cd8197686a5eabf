"""Verifying that a download is a complete file of the type that its target's suffix specifies."""

import io
import json
import re
import tempfile
import zipfile
import zlib
from pathlib import Path

from madminute.config import limits
from madminute.config.settings import Settings
from madminute.download.errors import SHARING_ADVICE, TRUNCATED_REASON, FetchError
from madminute.download.http_download import Download
from madminute.readers.file_types import PROSE_SUFFIXES, WORKBOOK_SUFFIXES, is_workbook, normalize_suffix
from madminute.readers.formats.grid import UnreadableFileError
from madminute.readers.source_discovery import SourceFile
from madminute.readers.sources import is_skipped_file, read_file

_ZIP_SIGNATURE = b"PK\x03\x04"
_HTML_START = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype html|html|head|body)\b", re.IGNORECASE
)
_XML_OR_PDF_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml|<Error>|%PDF-)")
_SIGN_IN_MARKUP = re.compile(rb"<title>[^<]{0,200}\b(?:sign|log)[ -]?in\b|type=.?password", re.IGNORECASE)
_SIGN_IN_HOSTS = ("accounts.google.com", "login.live.com", "login.microsoftonline.com")
_ONEDRIVE_HOSTS = ("1drv.ms", "onedrive.live.com")


def validate_download(download: Download, target: Path, settings: Settings, *, overwrite: bool) -> None:
    """Raise `FetchError` unless `download` may replace `target`. With `overwrite`, prose may lose all its profiles."""
    data, suffix = download.data, normalize_suffix(target)
    if not data.strip():
        raise FetchError("the reply was empty.")
    is_binary = is_workbook(data)
    if not is_binary:
        _reject_web_page(download)
    if is_binary != (suffix in (*WORKBOOK_SUFFIXES, ".docx")) or _XML_OR_PDF_START.match(data):
        raise _build_type_error(suffix)
    if data.startswith(_ZIP_SIGNATURE):
        _check_archive(data)
    elif not is_binary:
        if _is_json(data):
            raise FetchError(f"the reply is JSON, probably an error message, and not a {suffix} file. Check the URL.")
        if not download.has_known_length and not data.rstrip(b"\0").endswith((b"\n", b"\r")):
            raise FetchError(TRUNCATED_REASON)
    if suffix == ".docx":
        _check_word_document(data)
    else:
        _check_source(data, target, settings, overwrite=overwrite)


def _build_type_error(suffix: str) -> FetchError:
    return FetchError(f"the reply is not a {suffix} file. Check the URL, and the end of the file's name.")


def _reject_web_page(download: Download) -> None:
    if not _HTML_START.match(download.data) and not download.headers.get("content-type", "").startswith("text/html"):
        return
    if download.request_host in _ONEDRIVE_HOSTS:
        raise FetchError(
            "a personal OneDrive link opens a viewer, and pull cannot convert it to a download URL. "
            "Sync the file with the OneDrive app instead."
        )
    if download.response_host in _SIGN_IN_HOSTS or _SIGN_IN_MARKUP.search(download.data):
        raise FetchError(f"the reply is a sign-in page. {SHARING_ADVICE}")
    raise FetchError("the reply is a web page, such as a preview or an error page. Use the file's download URL.")


def _is_json(data: bytes) -> bool:
    try:
        return isinstance(json.loads(data), dict | list)
    except (ValueError, RecursionError):
        return False


def _check_word_document(data: bytes) -> None:
    names = zipfile.ZipFile(io.BytesIO(data)).namelist() if data.startswith(_ZIP_SIGNATURE) else []
    if not any(name.startswith("word/document") for name in names):
        raise _build_type_error(".docx")


def _check_source(data: bytes, target: Path, settings: Settings, *, overwrite: bool) -> None:
    """Parse `data` with the reader that `check` uses."""
    try:
        if _contains_table(data, target.name, settings):
            return
    except UnreadableFileError as error:
        raise FetchError(
            f"the reply cannot be read as a {normalize_suffix(target)} file. {error.problem.message}"
        ) from None
    if normalize_suffix(target) not in PROSE_SUFFIXES:
        if not is_skipped_file(target, settings):
            raise FetchError(
                "the reply has no table of weapons, equipment or rules, so it may be an error message. Check the "
                "URL and the header row. If the file is not part of the book, list it under skip."
            )
    elif not overwrite and _has_local_table(target, settings):
        raise FetchError(
            "the local file has weapon profiles and the reply has none, so it may be an error message. "
            "If they were removed on purpose, add --overwrite."
        )


def _contains_table(data: bytes, file_name: str, settings: Settings) -> bool:
    with tempfile.TemporaryDirectory(prefix="madminute-") as directory:
        path = Path(directory, file_name)
        path.write_bytes(data)
        return bool(read_file(SourceFile(path, requires_table=False), file_name, settings._replace(skip=())).tables)


def _has_local_table(target: Path, settings: Settings) -> bool:
    try:
        return bool(read_file(SourceFile(target, requires_table=False), target.name, settings).tables)
    except UnreadableFileError:
        return False


def _check_archive(data: bytes) -> None:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
            raise FetchError(
                f"it unpacks to over {limits.MAX_UNPACKED_BYTES // 10**6} MB, which is more than can be read."
            )
        is_intact = archive.testzip() is None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        is_intact = False
    if not is_intact:
        raise FetchError(TRUNCATED_REASON)
