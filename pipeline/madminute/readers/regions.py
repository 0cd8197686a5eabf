"""Pair a manuscript's markers into regions, and parse the request in each opening marker."""

import re
import shlex
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from madminute.findings import output_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.readers.markers import Marker

RegionKind = Literal["table", "profiles"]

_KINDS: dict[str, RegionKind] = {"table": "table", "tables": "table", "profile": "profiles", "profiles": "profiles"}
# The book renders a profile as a full entry.
_KINDS |= {"entry": "profiles", "entries": "profiles"}
_MARKER_HINT = (
    "A region opens with <!-- madminute: "
    'table section="Pistols" --> and closes with <!-- /madminute -->, each on its own line.'
)


class InvalidMarkerError(Exception):
    """An invalid region request. The message is shown to the editor."""


class RegionRequest(NamedTuple):
    """The content that an opening marker requests. Filter values and column headers are not normalized."""

    kinds: tuple[RegionKind, ...]
    types: tuple[str, ...]
    sections: tuple[str, ...]
    names: tuple[str, ...]
    columns: tuple[str, ...]


class Region(NamedTuple):
    """`start_index` and `end_index` are the 0-based indexes of the markers. `location` is that of the opening one."""

    start_index: int
    end_index: int
    request: RegionRequest
    location: SourceLocation


def find_regions(
    markers: Iterable[Marker], get_location: Callable[[int], SourceLocation]
) -> tuple[list[Region], list[Finding]]:
    """Return the regions, and a finding for each invalid or unpaired marker. `get_location` takes a line index."""
    regions: list[Region] = []
    findings: list[Finding] = []

    def report(marker: Marker, reason: str) -> None:
        findings.append(create_bad_marker_finding(reason, get_location(marker.line_index)))

    opening = None
    for marker in markers:
        if marker.error:
            report(marker, marker.error)
        elif marker.request is not None:
            if opening:
                report(
                    opening,
                    f"This region is not closed before the next opens, at {get_location(marker.line_index).cell}.",
                )
            opening = marker
        elif opening is None:
            report(marker, "This closes a region, but none is open.")
        else:
            try:
                regions.append(
                    Region(
                        opening.line_index,
                        marker.line_index,
                        parse_region_request(opening.request or ""),
                        get_location(opening.line_index),
                    )
                )
            except InvalidMarkerError as error:
                report(opening, str(error))
            opening = None
    if opening:
        report(opening, "This region is never closed.")
    return regions, findings


def create_bad_marker_finding(reason: str, location: SourceLocation) -> Finding:
    return create_finding(output_codes.BAD_MARKER(reason=reason, hint=_MARKER_HINT), location)


def parse_region_request(text: str) -> RegionRequest:
    """Parse the `text` after `madminute:`, such as `table section="Old pistols" columns=PEN,DC`."""
    kinds: list[RegionKind] = []
    terms: dict[str, list[str]] = {"type": [], "section": [], "name": [], "columns": []}
    for word in _tokenize_request(text):
        key, _, value = word.partition("=")
        if value and key.lower() in terms:
            terms[key.lower()].append(value)
        elif word.lower() in _KINDS:
            kinds.append(_KINDS[word.lower()])
        else:
            raise InvalidMarkerError(
                f"{quote_value(word)} is none of table, profiles, type=, section=, name= and columns=. "
                "Put a value with spaces in quotation marks."
            )
    kinds = kinds or ["table"]
    headers = [header.strip() for value in terms["columns"] for header in value.split(",") if header.strip()]
    if headers and "table" not in kinds:
        raise InvalidMarkerError("Only a table has columns. A profile always prints the same stats.")
    return RegionRequest(
        tuple(kinds), tuple(terms["type"]), tuple(terms["section"]), tuple(terms["name"]), tuple(headers)
    )


def _tokenize_request(text: str) -> list[str]:
    """Split `text` at whitespace outside straight or curly double quotes. `'` and `#` are ordinary characters."""
    lexer = shlex.shlex(re.sub("[“”„«»]", '"', text), posix=True)
    lexer.whitespace_split = True
    lexer.quotes = '"'
    lexer.commenters = ""
    try:
        return list(lexer)
    except ValueError:
        raise InvalidMarkerError("A quotation mark is not closed.") from None
