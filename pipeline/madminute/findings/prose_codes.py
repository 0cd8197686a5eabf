"""Findings about the Markdown of chapters, Descriptions and the blurb."""

from madminute.findings.problem import FindingCode

# fmt: off
DEAD_LINK = FindingCode(
    "warning", "dead-link", "The link to {value} {cause}.",
    "{suggestion}Link to a weapon's id, a heading, a listed chapter or an https:// address.",
    "The text of a dead link prints without a link or a page number. A link to a name under Formerly still works.")
EXTRA_TABLE_CELL = FindingCode(
    "error", "extra-table-cell", "This row has more cells than its table has headers, so {value} would be lost.",
    "Add a header, or type a backslash before a | that is part of the text.",
    "Markdown drops the cells of a row that lie beyond the last header.")
UNPRINTED_TEXT = FindingCode(
    "warning", "unprinted-text", "{value} is not printed, because {cause}.", "{hint}",
    "Markdown discards some text, such as a footnote that nothing refers to. Comments and front matter get no warning.")
RAW_MARKUP = FindingCode(
    "warning", "raw-markup", "{value} looks like {subject}, but prints as it was typed.",
    "Correct or remove it. If it is meant as text, type a backslash before its first punctuation mark.",
    "The markup is incomplete, or belongs to a dialect of Markdown that the book does not support.")
IGNORED_MARKUP = FindingCode(
    "warning", "ignored-markup", "{value} has no effect, because {cause}.", "Remove it.",
    "The markup is recognised and is not printed, but the book cannot do what it asks.")
UNCLOSED_BLOCK = FindingCode(
    "warning", "unclosed-block", "The block that starts with {value} is not closed, so it takes in the text below it.",
    "Close it on a line of its own, before any page break or marker.",
    "A block of code, a Homebrewery block or a block between colons has no closing line.")
# fmt: on
