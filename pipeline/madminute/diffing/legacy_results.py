"""Recognizing a result of `diff` that has no checksum: a file from 0.2.0, or redirected text or JSON.

The patterns describe what 0.2.0 wrote, and must not follow changes to the templates.
"""

import io
import re
from collections.abc import Iterator, Sequence

import msgspec

from madminute.diffing.records import Difference
from madminute.output.report_files import list_lines

_CHANGE = r".*(?: is now | now gives | no longer applies).*"
_PROFILE = r"[^•]+(?: • [^•]+){11,}"
# The lines that may follow each heading of the Markdown errata.
_MARKDOWN_SECTIONS = {
    "": r"# Errata: .*|Nothing that is printed has changed\.",
    "## Rules and calibres": rf"- (?:New house rule.*|House rule withdrawn.*|{_CHANGE})",
    "## Corrections": rf"Each profile is given as it should now read, with its changes in bold\.|### .+|{_PROFILE}"
    r"|\| Entry \| Was \| Now \|(?: As a result \|)?|\|(?::--\|)+|\| .+ \| \*\*.+\*\* \|.*"
    r"|Its (?:note|description) (?:now reads.*|is withdrawn\.)",
    "## Ammunition and accessories": rf"- (?:New (?:load|accessory), .+|The .+ is withdrawn\.|{_CHANGE})",
    "## New weapons": rf"### .+|{_PROFILE}",
    "## Withdrawn weapons": r"- .+",
}
_TEXT_SUMMARY = re.compile(r"No changes\.|[0-9]+ added, [0-9]+ removed, [0-9]+ changed\.")
_TEXT_LINE = re.compile(r"[-+~] .+|    .+|(?:New house rule|House rule withdrawn): .+|Was .+ Formerly column\.")
# Redirected text has these too.
_CAUSE_LINE = re.compile(r"Summary by cause|Every change|  .+ \([0-9,]+ weapons?, [0-9,]+ changes?\)")
_JSON_LINE = re.compile(r'\s*[]["{}]')
# Typst's PDF header. A program that rewrites the file writes its own, and an incremental update adds an `%%EOF`.
_TYPST_HEADER = re.compile(rb"%PDF-1\.7\n%\x80\x80\x80\x80\n")


def find_unrecognized_lines(data: bytes) -> list[str]:
    """Return the non-blank lines of `data` that `diff` would not have written."""
    if _is_unedited_errata_pdf(data):
        return []
    lines = list_lines(data)
    if lines[:1] == ["<!-- madminute: generated -->"]:
        return list(_find_unrecognized_markdown(lines[1:]))
    if lines[:1] == ["{"]:
        return _find_unrecognized_json("\n".join(lines), lines)
    summary_index = next((index for index, line in enumerate(lines) if _TEXT_SUMMARY.fullmatch(line)), None)
    if summary_index is None:
        return lines
    body = [line for line in lines[:summary_index] if not _CAUSE_LINE.fullmatch(line)]
    return [line for line in body if not _TEXT_LINE.fullmatch(line)] + lines[summary_index + 1 :]


def _find_unrecognized_markdown(lines: Sequence[str]) -> Iterator[str]:
    pattern = _MARKDOWN_SECTIONS[""]
    for index, line in enumerate(lines):
        if line == "<!-- /madminute -->":
            yield from lines[index + 1 :]
            return
        if line in _MARKDOWN_SECTIONS:
            pattern = _MARKDOWN_SECTIONS[line]
        elif not re.fullmatch(pattern, line):
            yield line


def _find_unrecognized_json(text: str, lines: list[str]) -> list[str]:
    """Decoding drops unknown fields, so their lines are missing when the value is encoded again."""
    try:
        encoded = msgspec.json.encode(msgspec.json.decode(text, type=Difference))
    except (msgspec.DecodeError, RecursionError):
        return [line for line in lines if not _JSON_LINE.match(line)] or lines[1:]
    known_lines = {line.strip(" ,") for line in msgspec.json.format(encoded).decode().splitlines()}
    return [line for line in lines if line.strip(" ,") not in known_lines]


def _is_unedited_errata_pdf(data: bytes) -> bool:
    from pypdf import PdfReader
    from pypdf.errors import PyPdfError

    if not _TYPST_HEADER.match(data) or data.count(b"%%EOF") != 1:
        return False
    try:
        metadata = PdfReader(io.BytesIO(data)).metadata
    except PyPdfError:
        return False
    return metadata is not None and str(metadata.title).startswith("Errata: ")
