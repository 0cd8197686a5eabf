"""Findings about the files for the press."""

from madminute.findings.problem import FindingCode

# fmt: off
LOW_RESOLUTION = FindingCode(
    "warning", "low-resolution", "{image} prints at {dpi} dpi on {container}, and printers ask for 300.",
    "Use an image of at least {size} pixels, or an SVG.",
    "With fewer than 300 pixels to the inch, art looks soft or jagged in print. Enlarging the file does not help: go "
    "back to the original. Only `build --only press` looks for this.")
OUTSIDE_SAFE_AREA = FindingCode(
    "warning", "outside-safe-area", "{text} comes within {margin} mm of the cut on {container}.",
    "Move it further in, in {template}, or it may be cut off.",
    "The knife can be off by as much as the safe margin: 1/8 in on a card, and 1/2 in on a page or a cover. Only "
    "`build --only press` looks for this.")
ESTIMATED_SPINE = FindingCode(
    "warning", "estimated-spine",
    "The spine's width, {width_mm:.1f} mm for {page_count} pages, is an estimate from {basis}.",
    "Get the width for {page_count} pages from {printer}. Under [press], set spine_mm to it, "
    "and spine_pages = {page_count}.",
    "The width depends on the printer's paper, and a cover of the wrong width is refused or folds in the wrong place. "
    "Only `build --only press` looks for this.")
UNLIKELY_SPINE = FindingCode(
    "warning", "unlikely-spine", "spine_mm is {width_mm:g}, which is unlikely for {page_count} pages.",
    "Check it with {printer}. To convert inches, multiply by 25.4.",
    "No usual paper gives a paperback of this length such a spine. Only `build --only press` looks for this.")
TOO_FEW_PAGES = FindingCode(
    "warning", "too-few-pages",
    "{printer} binds at least {minimum} pages, so {file} ends with {blank_count} blank pages.",
    "Add chapters, or choose a smaller size under [book]. To accept the blank pages, put "
    'ignore = ["too-few-pages"] at the top of madminute.toml.',
    "The book is shorter than the printer's minimum for a paperback, and blank pages make up the difference. Only "
    "`build --only press` looks for this.")
NOT_FOR_PRESS = FindingCode(
    "error", "not-for-press", "{reason}", "{hint}",
    "A template does something that a printer's file cannot hold, so the press files are not written.")
# fmt: on
