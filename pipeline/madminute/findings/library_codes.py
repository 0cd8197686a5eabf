"""Findings about the libraries that a book draws on."""

from madminute.findings.problem import FindingCode

# fmt: off
LIBRARY_CONFLICT = FindingCode(
    "error", "library-conflict", "Two libraries disagree about {name}: its {column} is different in {other}.",
    "Make the two rows the same, or {alternative}.",
    "No library outranks another. A row in the book settles a calibre, load, accessory or house rule. "
    "Two versions of a weapon are an error only if the book uses that weapon.")
UNKNOWN_LIBRARY_WEAPON = FindingCode(
    "error", "unknown-library-weapon", "No library has a weapon called {value}, and this row has no Type.",
    "{suggestion}If it is a new weapon, fill in its Type and its other cells.",
    "A row takes a library weapon's cells only if it has that weapon's current name. Capitals do not count.")
# fmt: on
