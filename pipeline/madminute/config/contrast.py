"""Checking the WCAG contrast ratio between a theme's text and background colours."""

from collections.abc import Iterator

from madminute.config.themes import Theme, load_default_theme
from madminute.findings import output_codes
from madminute.findings.problem import Problem

# The WCAG minimum for large text.
_MIN_CONTRAST_RATIO = 3


def check_theme_contrast(theme: Theme) -> Iterator[Problem]:
    # Each distinct colour is checked once, under its first name.
    names_by_colour = {theme.ink: "ink"}
    names_by_colour.setdefault(theme.muted, "muted")
    names_by_colour.setdefault(theme.accent, "accent")
    for code, type_colour in theme.types.items():
        names_by_colour.setdefault(type_colour, f"types.{code}")
    for colour, name in names_by_colour.items():
        yield from _check_colour_contrast(name, colour, {"page": theme.page, "tint": theme.tint})
    yield from _check_colour_contrast("band_text", theme.band_text, {"band": theme.band})


def choose_white_paper_theme(theme: Theme) -> Theme:
    """Return `theme`, or the default theme if `theme.ink` has too little contrast with white."""
    return theme if compute_contrast_ratio(theme.ink, "#ffffff") >= _MIN_CONTRAST_RATIO else load_default_theme()


def _check_colour_contrast(name: str, colour: str, backgrounds: dict[str, str]) -> Iterator[Problem]:
    background_name = min(backgrounds, key=lambda key: compute_contrast_ratio(colour, backgrounds[key]))
    ratio = compute_contrast_ratio(colour, backgrounds[background_name])
    if ratio < _MIN_CONTRAST_RATIO:
        text, background = f"{name} ({colour})", f"{background_name} ({backgrounds[background_name]})"
        yield output_codes.LOW_CONTRAST(
            text=text, background=background, ratio=f"{ratio:.1f}", min_ratio=_MIN_CONTRAST_RATIO
        )


def compute_contrast_ratio(first_colour: str, second_colour: str) -> float:
    darker, lighter = sorted((_compute_luminance(first_colour), _compute_luminance(second_colour)))
    return (lighter + 0.05) / (darker + 0.05)


def _compute_luminance(colour: str) -> float:
    channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    red, green, blue = (value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
