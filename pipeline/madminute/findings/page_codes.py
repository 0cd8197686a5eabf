"""Findings about the order of the book's parts."""

from madminute.findings.problem import FindingCode

# fmt: off
UNKNOWN_SECTION = FindingCode(
    "warning", "unknown-section", "The introduction {title} names no section, so it is printed as a chapter.",
    "{hint}",
    "In a file that is listed under `[book] introductions`, each `# Title` must be the title of a section of weapons.")
UNPRINTED_CHAPTER = FindingCode(
    "warning", "unprinted-chapter", "The book's template does not print {title}.",
    "Pass each of `appendices` to book.chapter, and each section's title to book.section, as the built-in one does.",
    "A project's copy of the book's template decides whether appendices and introductions are printed.")
# fmt: on
