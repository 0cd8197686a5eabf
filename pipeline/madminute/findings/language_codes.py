"""Findings about labels and translations."""

from madminute.findings.problem import FindingCode

# fmt: off
BAD_LABEL = FindingCode(
    "error", "bad-label", "{reason}", "{hint}",
    "A file in the `labels` directory lacks a column, or has a placeholder that its label does not take, a spreadsheet "
    "error, or two different texts for one label.")
UNKNOWN_LABEL = FindingCode(
    "warning", "unknown-label", "{reason}", "{hint}",
    "A row in the `labels` directory names no label, or a file there is not named for a language. It is not used.")
MISSING_PLACEHOLDER = FindingCode(
    "warning", "missing-placeholder", "The text for {label} lacks {placeholder}, so that value is not printed.",
    "The original is {original}.",
    "A label's text leaves out a placeholder that the English text has.")
MISSING_LABEL = FindingCode(
    "warning", "missing-label", "{count} of the labels have no text for {language}, and print in English: {labels}.",
    "Fill in the Text column of labels/{language}.csv. `madminute copy labels {language}` creates it.",
    "The edition's language has no text for some labels.")
UNTRANSLATED_TEXT = FindingCode(
    "warning", "untranslated-text", "{subject} has no translation for {language}, so the original is printed.",
    "{hint}",
    "A translated edition prints a name, note, description, chapter, title or other text in the original language.")
# fmt: on
