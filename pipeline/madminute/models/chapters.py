"""The book's chapter files, with the live content that each marker requests."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from madminute.findings.finding import Finding


class LiveTable(NamedTuple):
    weapon_ids: Sequence[str]
    # If empty, the default columns are used.
    column_headers: Sequence[str]


class LiveEntries(NamedTuple):
    weapon_ids: Sequence[str]


class ChapterFile(NamedTuple):
    path: Path
    # Markdown. The markers, and whatever `sync` wrote between them, are blank lines.
    lines: Sequence[str]
    # By the line of the opening marker, counted from 0.
    live_content_by_line: Mapping[int, Sequence[LiveTable | LiveEntries]]


class BookChapters(NamedTuple):
    files: Sequence[ChapterFile] = ()
    # Errors stop the book from being printed, but no other output. There may also be warnings.
    errors: Sequence[Finding] = ()
