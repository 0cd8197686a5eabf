"""Findings about a manuscript."""

from madminute.findings.problem import FindingCode

# fmt: off
STALE_FIGURE = FindingCode(
    "error", "stale-figure", "{column} is {printed} here, but the book gives {expected}.",
    "Correct the manuscript. Between markers, `madminute sync` will do that.",
    "`proof` holds every figure in a manuscript's profiles and tables against the book. Another way of writing the "
    "same value, such as `9x19mm` for `9mmP`, is no difference.")
UNKNOWN_WEAPON = FindingCode(
    "warning", "unknown-weapon", "{reason}, so its figures were not checked.", "{hint}",
    "A manuscript prints stats for a weapon that the book lacks. If it quotes weapons from other books, switch this "
    "off with `ignore`.")
UNCHECKED_STATS = FindingCode(
    "warning", "unchecked-stats", "{reason}", "{hint}",
    "Something in a manuscript looks like stats, but `proof` could not tell which column or weapon it belongs to. "
    "Check it by hand, or lay it out as a profile line or as a table with a header over each column.")
UNCHECKED_COLUMNS = FindingCode(
    "warning", "unchecked-columns", "The figures under {headers} were not checked.",
    "If they are the book's stats, use the book's headers. Otherwise check them by hand.",
    "A manuscript prints figures for a weapon under a header or label that is not one of the book's columns.")
POSSIBLY_STALE_FIGURE = FindingCode(
    "warning", "possibly-stale-figure", "{column} seems to be {printed} here, but the book gives {expected}.",
    "If the figure is this weapon's, correct the manuscript.",
    "A figure differs from the book, but it may be about something else: it is in a sentence, or the layout leaves "
    "its weapon or its column in doubt.")
NOTHING_TO_PROOF = FindingCode(
    "warning", "nothing-to-proof", "No profile or weapon table was found.",
    "Check that this is the right file. Figures in images are not read.",
    "None of the manuscripts that `proof` was given holds anything that it can check.")
# fmt: on
