"""A theme as CSS: its light and dark colour schemes, and its fonts."""

import colorsys
import re
from collections.abc import Iterator

from msgspec.structs import asdict, replace

from madminute.config.contrast import compute_contrast_ratio
from madminute.config.themes import Theme, ThemeFonts
from madminute.renderers.typst.fonts import find_built_in_font
from madminute.renderers.web_assets import to_data_uri

_COLOURS = ("page", "ink", "muted", "hairline", "accent", "band", "band_text", "tint")
_WEIGHTS = {"Regular": 400, "Bold": 700}
# Each font role needs only some weights, and each file adds about 300 kB to the page.
_FONT_STYLES_BY_ROLE = {"body": ("Regular", "Bold"), "heading": ("Bold",), "label": ("Bold",), "prose": ()}
# The WCAG minimum for small text.
_MIN_CONTRAST_RATIO = 4.5


def render_theme_css(theme: Theme) -> str:
    """Return the CSS for `theme`. A light theme follows the system's scheme, a dark one starts dark, print is light."""
    is_dark = compute_contrast_ratio(theme.page, "#ffffff") > compute_contrast_ratio(theme.page, "#000000")
    light, dark = (_derive_light_theme(theme), theme) if is_dark else (theme, _derive_dark_theme(theme))
    default_dark_media = "screen" if is_dark else "screen and (prefers-color-scheme: dark)"
    dark_declarations = f"color-scheme: dark; --plate: {dark.ink}; {_format_colour_variables(dark)}"
    lines = [
        *_iter_font_face_rules(theme.fonts),
        f":root {{ color-scheme: light; {_format_colour_variables(light)} {_format_font_variables(theme.fonts)} }}",
        f"@media {default_dark_media} {{ :root:where(:not([data-scheme=light])) {{ {dark_declarations} }} }}",
        f"@media screen {{ :root:where([data-scheme=dark]) {{ {dark_declarations} }} }}",
        *(f".{code} {{ --hue: var(--{code}); }}" for code in theme.types),
    ]
    return "\n".join(lines) + "\n"


def _format_colour_variables(theme: Theme) -> str:
    colours = {name.replace("_", "-"): getattr(theme, name) for name in _COLOURS} | theme.types
    return " ".join(f"--{name}: {colour};" for name, colour in colours.items())


def _derive_dark_theme(theme: Theme) -> Theme:
    surfaces = replace(
        theme,
        page=_set_lightness(theme.ink, 0.09),
        tint=_set_lightness(theme.ink, 0.14),
        band=_set_lightness(theme.ink, 0.18),
        hairline=_set_lightness(theme.ink, 0.29),
        ink=_set_lightness(theme.tint, 0.91),
        band_text=_set_lightness(theme.tint, 0.94),
    )
    return _adjust_for_contrast(surfaces, lightness_step=0.02)


def _derive_light_theme(theme: Theme) -> Theme:
    surfaces = replace(
        theme,
        page=_set_lightness(theme.page, 0.99),
        tint=_set_lightness(theme.page, 0.94),
        band=_set_lightness(theme.band, 0.16),
        hairline=_set_lightness(theme.page, 0.78),
        ink=_set_lightness(theme.page, 0.11),
        band_text="#ffffff",
    )
    return _adjust_for_contrast(surfaces, lightness_step=-0.02)


def _adjust_for_contrast(theme: Theme, lightness_step: float) -> Theme:
    """Shift the lightness of each text colour of `theme` by `lightness_step` until it contrasts with the tint."""

    def adjust_colour(colour: str) -> str:
        lightness = _to_hls(colour)[1]
        adjusted = colour
        while (
            compute_contrast_ratio(adjusted, theme.tint) < _MIN_CONTRAST_RATIO + 1
            and 0 <= lightness + lightness_step <= 1
        ):
            lightness += lightness_step
            adjusted = _set_lightness(colour, lightness)
        return adjusted

    types = {code: adjust_colour(colour) for code, colour in theme.types.items()}
    return replace(theme, muted=adjust_colour(theme.muted), accent=adjust_colour(theme.accent), types=types)


def _to_hls(colour: str) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(byte / 255 for byte in bytes.fromhex(colour[1:])))


def _set_lightness(colour: str, lightness: float) -> str:
    hue, _, saturation = _to_hls(colour)
    return "#" + bytes(round(255 * channel) for channel in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()


def _format_font_variables(fonts: ThemeFonts) -> str:
    return " ".join(
        f"--{role}-font: {_quote_css_string(family)}, {_choose_fallback_fonts(family)};"
        for role, family in asdict(fonts).items()
    )


def _choose_fallback_fonts(family: str) -> str:
    if "mono" in family.lower():
        return 'Menlo, Consolas, "Courier New", monospace'
    return "Georgia, serif" if "serif" in family.lower() else "system-ui, sans-serif"


def _iter_font_face_rules(fonts: ThemeFonts) -> Iterator[str]:
    """Yield rules that embed the built-in fonts only, since a custom font's licence may forbid redistribution."""
    faces = dict.fromkeys(
        (family, style) for role, family in asdict(fonts).items() for style in _FONT_STYLES_BY_ROLE[role]
    )
    for family, style in faces:
        if path := find_built_in_font(family, style):
            face = f"font-family: {_quote_css_string(family)}; font-weight: {_WEIGHTS[style]};"
            yield f"@font-face {{ {face} src: url({to_data_uri('font/ttf', path.read_bytes())}); }}"


def _quote_css_string(text: str) -> str:
    return '"' + re.sub(r"[^\w -]", lambda character: f"\\{ord(character[0]):06x}", text) + '"'
