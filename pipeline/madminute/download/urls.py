"""Converting a share link into its download URL."""

import re
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from madminute.download.errors import INVALID_URL_REASON, FetchError

# The path alone identifies a Sheets or Docs link. `u/1` and `a/example.org` name the account that it was copied from.
_GOOGLE_EDITOR_PATH = re.compile(
    r"(?:/a/[^/]+)?/(?P<editor>spreadsheets|document)/(?:u/[0-9]+/)?d/(?P<id>(?:e/)?[\w-]+)(?:/(?P<page>[\w/]*))?"
)
# By editor, the export format for each suffix.
_EXPORT_FORMATS = {
    "spreadsheets": {".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".ods": "ods"}
    | dict.fromkeys([".xlsx", ".xlsm", ".xls"], "xlsx"),
    "document": {".docx": "docx", ".txt": "txt", ".md": "md", ".markdown": "md"},
}
_DOWNLOAD_PAGES = ("export", "pub", "gviz/tq")
_DRIVE_FILE_PATH = re.compile(r"(?:/a/[^/]+)?/file/(?:u/[0-9]+/)?d/(?P<id>[\w-]+)(?:/\w*)?")
_DIRECTORY_LINK = re.compile(
    r"drive\.google\.com/drive/.*|(?:www\.)?dropbox\.com/(?:sh/[^/]+/[^/]+|scl/fo/[^/]+/[^/]+)/?"
    r"|[\w-]+\.sharepoint\.com/:f:/.*|1drv\.ms/f/.*"
)


def to_download_url(url: str, suffix: str) -> str:
    """Return the download URL of a known share link, or else `url`. `suffix` is that of the target file."""
    try:
        parts = urlsplit(url)
    except ValueError:
        raise FetchError(INVALID_URL_REASON) from None
    host, query = parts.hostname or "", dict(parse_qsl(parts.query))
    if editor_path := _GOOGLE_EDITOR_PATH.fullmatch(parts.path):
        is_download = editor_path["page"] in _DOWNLOAD_PAGES and query
        return url if is_download else _build_export_url(parts, editor_path, suffix)
    if _DIRECTORY_LINK.fullmatch(host + parts.path):
        raise FetchError("the link is to a folder. Share the file itself, and copy that link.")
    if host == "drive.google.com":
        drive_path = _DRIVE_FILE_PATH.fullmatch(parts.path)
        if file_id := drive_path["id"] if drive_path else query.get("id"):
            return _build_url(parts, "/uc", {"export": "download", "id": file_id} | _get_resource_key(query))
    if host in ("dropbox.com", "www.dropbox.com") and "raw" not in query:
        return _build_url(parts, parts.path, query | {"dl": "1"})
    if host.endswith(".sharepoint.com") and parts.path.startswith("/:"):
        return _build_url(parts, parts.path, query | {"download": "1"})
    return url


def _build_export_url(parts: SplitResult, path: re.Match[str], suffix: str) -> str:
    editor, is_published = path["editor"], path["id"].startswith("e/")
    export_format = _EXPORT_FORMATS[editor].get(suffix)
    if export_format is None:
        product, example = ("Doc", ".docx or .md") if editor == "document" else ("Sheet", ".xlsx or .csv")
        raise FetchError(f"the link is to a Google {product}, which has no {suffix} export. Name a {example} file.")
    if is_published and editor == "document":
        raise FetchError("a Google Doc's “Publish to web” link has no export. Use the link from Share.")
    link_parameters = dict(parse_qsl(parts.query) + parse_qsl(parts.fragment))
    page, query = ("pub", {"output": export_format}) if is_published else ("export", {"format": export_format})
    # `gid` identifies the active worksheet. Only CSV and TSV exports are limited to one.
    if "gid" in link_parameters and export_format in ("csv", "tsv"):
        query["gid"] = link_parameters["gid"]
    return _build_url(parts, f"/{editor}/d/{path['id']}/{page}", query | _get_resource_key(link_parameters))


def _get_resource_key(query: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in query.items() if name == "resourcekey"}


def _build_url(parts: SplitResult, path: str, query: dict[str, str]) -> str:
    return parts._replace(path=path, query=urlencode(query), fragment="").geturl()
