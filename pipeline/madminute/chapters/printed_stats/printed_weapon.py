"""The stats that a manuscript prints for a weapon."""

from typing import NamedTuple

from madminute.findings.finding import SourceLocation
from madminute.presentation.table_columns import TableColumn


class PrintedStat(NamedTuple):
    column: TableColumn
    text: str
    location: SourceLocation
    # The unit that the header specifies for numbers without one.
    unit: str | None = None
    # The book's text, if `text` is already known to differ from it.
    known_mismatch: str | None = None


class PrintedWeapon(NamedTuple):
    """A profile, or a row of a table."""

    name: str
    location: SourceLocation
    stats: list[PrintedStat]
    # The load or drill that `stats` apply to, if the manuscript names one.
    override_name: str = ""
    # The figures may be about something else, so a mismatch is a warning instead of an error.
    is_ambiguous: bool = False
