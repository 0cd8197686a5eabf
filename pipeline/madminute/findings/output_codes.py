"""Findings about settings, images, templates and output."""

from madminute.findings.messages import quote_value
from madminute.findings.problem import FindingCode, Problem

# fmt: off
BAD_SETTING = FindingCode(
    "error", "bad-setting", "{reason}", "{hint}",
    "madminute.toml has a key or a value that is not understood. Nothing runs until it is put right.")
LOW_CONTRAST = FindingCode(
    "warning", "low-contrast", "Text in {text} is hard to read on {background}: their contrast is {ratio} to 1.",
    "Make one of them lighter or darker, until the contrast is at least {min_ratio} to 1.",
    "The theme and the settings under [colours] put text on a colour that is too like it.")
BAD_IMAGE = FindingCode(
    "error", "bad-image", "Image is {value}, {cause}.", "Name a PNG, JPEG, GIF, WebP or SVG file in the project.",
    "Art is looked for beside the spreadsheet, then from the project's directory. Nothing outside the project is read. "
    "Capitals in its name count on every system, so that the book builds alike on all of them.")
BAD_CHAPTER = FindingCode(
    "error", "bad-chapter", "The chapter is {value}, {cause}.",
    "Under [book] chapters, list Markdown files that lie inside the project's directory and are saved as UTF-8.",
    "A chapter's path starts from the directory that holds madminute.toml.")
MISSING_CHARACTER = FindingCode(
    "error", "missing-character", "No font has {characters}, in {value}.",
    "Put a .ttf or .otf font that has it in a directory named fonts, beside madminute.toml or else the spreadsheet.",
    "It would print as an empty box. Fonts in the project's fonts directory are used for whatever the others lack.")
DOES_NOT_FIT = FindingCode(
    "error", "does-not-fit", "{value} does not fit {container}, even in the smallest legible type.", "{hint}",
    "Text shrinks to fit and notes continue on another card, but nothing is ever cut off.")
TEMPLATE_ERROR = FindingCode(
    "error", "template-error", "{reason}", "Correct the template, or delete it.",
    "A template has a mistake, uses a name that does not exist, or reaches for something that it may not.")
BAD_MARKER = FindingCode(
    "error", "bad-marker", "{reason}", "{hint}",
    "`sync` writes only between an opening and a closing marker. If any marker is wrong, no file is changed.")
REGION_IN_USE = FindingCode(
    "error", "region-in-use", "This region holds {subject}, which `sync` would destroy.", "{hint}",
    "`sync` replaces only what it wrote. Anything that was added or edited between two markers stops it, and no file "
    "is changed.")
IGNORED_TEXT = FindingCode(
    "warning", "ignored-text", "This region holds {subject}, which the book does not print.",
    "Move your own text outside the markers, and make corrections in the spreadsheet.",
    "The book prints a region from the spreadsheets, and ignores the text between a chapter's markers.")
STALE_OUTPUT = FindingCode(
    "error", "stale-output", "{subject} {state}.", "Run `madminute {command}` without --check, and keep the result.",
    "With --check nothing is written. What is on disk is compared with what would be. Earlier outputs that were not "
    "asked for this time count too, if the book has changed since and they no longer match it. "
    "For the output of a deleted template, it is a warning in a build, and an error only with --check.")
WOULD_BE_LOST = FindingCode(
    "error", "would-be-lost", "{subject} {cause}, and would be {action}.",
    "To keep it, move it or choose another --out. To let it go, add --overwrite.",
    "A build replaces or removes only files that it wrote and that nobody has changed. It keeps their list in "
    ".madminute.json, in the output directory. `diff --out` replaces only an unedited result of its own.")
# fmt: on


def create_bad_image_problem(name: str, error: Exception, subject: str = "The image") -> Problem:
    """Create a `bad-image` problem for an image that is referenced outside the Image column."""
    return BAD_IMAGE(value=quote_value(name), cause=error)._replace(
        message=f"{subject} is {quote_value(name)}, {error}."
    )
