"""Findings about the live figures in prose."""

from madminute.findings.problem import FindingCode

# fmt: off
BAD_LIVE_FIGURE = FindingCode(
    "error", "bad-live-figure", "{reference} cannot be printed: {reason}.", "{hint}",
    "A live figure names a weapon or calibre that the book lacks, or a column that is blank for it. In Notes or a "
    "Description it stops every output. In a chapter or the blurb it stops only the book.")
UNKNOWN_FIGURE_COLUMN = FindingCode(
    "warning", "unknown-figure-column", "{reference} is printed as typed, because {column} is not a printable column.",
    "{suggestion}A live figure cannot print Notes, a Description or a withheld column.",
    "Braces hold the name of a weapon or calibre and a colon, as a live figure does, but no column follows.")
# fmt: on
