"""Rewriting CSS values in the SVG 1.1 syntax that Typst reads."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

import tinycss2
from tinycss2.color4 import parse_color

from madminute.images.svg_parser import create_complexity_error
from madminute.images.svg_vocabulary import COLOR_PROPERTIES, INITIAL_VALUES, build_unsupported_error

# A tinycss2 node. The library has no type annotations.
Token: TypeAlias = Any

_MAX_SUBSTITUTED_LENGTH = 2000
_SUPPORTED_UNITS = ("px", "pt", "pc", "mm", "cm", "in", "em", "ex", "deg", "rad", "grad", "turn")
_FILTER_FUNCTIONS = (
    *("blur", "brightness", "contrast", "drop-shadow", "grayscale"),
    *("hue-rotate", "invert", "opacity", "saturate", "sepia"),
)
_PAINT_KEYWORDS = ("none", "inherit", "context-fill", "context-stroke")
_SYSTEM_COLORS = {"canvas": "white", "window": "white", "canvastext": "black", "windowtext": "black"}
_CASE_SENSITIVE_PROPERTIES = (
    "font-family",
    "color-interpolation-filters",
    "shape-rendering",
    "text-rendering",
    "image-rendering",
)
_FONT_KEYWORDS = {
    **dict.fromkeys(("italic", "oblique"), "font-style"),
    **dict.fromkeys(("bold", "bolder", "lighter"), "font-weight"),
    **dict.fromkeys(("condensed", "expanded"), "font-stretch"),
    "small-caps": "font-variant",
}
# From CSS Color 4: the matrices from XYZ to linear sRGB, and the color spaces that tinycss2 converts to each.
_XYZ_MATRICES = {
    "xyz-d65": ((3.24097, -1.53738, -0.49861), (-0.96924, 1.87597, 0.04156), (0.05563, -0.20398, 1.05697)),
    "xyz-d50": ((3.13414, -1.61739, -0.49066), (-0.97880, 1.91625, 0.03344), (0.07196, -0.22898, 1.40539)),
}
_XYZ_SPACES = {"oklab": "xyz-d65", "oklch": "xyz-d65", "lab": "xyz-d50", "lch": "xyz-d50"}


def parse_tokens(value: str) -> list[Token]:
    """Return the tokens of `value`, without whitespace or comments."""
    return [token for token in tinycss2.parse_component_value_list(value, True) if token.type != "whitespace"]


def substitute_variables(value: str, get_variable: Callable[[str], str | None]) -> str | None:
    """Replace each `var()` in `value`. Return None if a variable is undefined and has no fallback."""
    if "var(" not in value.lower():
        return value
    parts, length = [], 0
    for token in tinycss2.parse_component_value_list(value, True):
        part = token.serialize()
        if token.type == "function" and token.lower_name == "var":
            name, comma, fallback = tinycss2.serialize(token.arguments).partition(",")
            part = get_variable(name.strip())
            if part is None and comma:
                part = substitute_variables(fallback, get_variable)
        elif token.type == "function":
            arguments = substitute_variables(tinycss2.serialize(token.arguments), get_variable)
            part = None if arguments is None else f"{token.name}({arguments})"
        if part is None:
            return None
        parts.append(part)
        length += len(part)
        if length > _MAX_SUBSTITUTED_LENGTH:
            raise create_complexity_error()
    return "".join(parts).strip()


def expand_font_shorthand(value: str) -> dict[str, str]:
    properties = dict.fromkeys(_FONT_KEYWORDS.values(), "normal")
    tokens = parse_tokens(value)
    for index, token in enumerate(tokens):
        text = token.serialize().lower()
        if token.type in ("dimension", "percentage") or text.endswith(("small", "medium", "large")):
            has_line_height = tokens[index + 1 : index + 2] == ["/"]
            family = " ".join(part.serialize() for part in tokens[index + (3 if has_line_height else 1) :])
            return properties | {"font-size": text, "font-family": family} if family else {}
        if name := ("font-weight" if token.type == "number" else _FONT_KEYWORDS.get(text)):
            properties[name] = text
    return {}


# The cache saves 45% of the time for an SVG of 3,000 paths.
@lru_cache(maxsize=4096)
def convert_value(name: str, value: str, is_dark: bool) -> str | None:
    """Return `value` for the property `name` in SVG 1.1 syntax, or None if a browser would ignore it as invalid.

    `is_dark` selects the second argument of `light-dark()`. Raises `UnsupportedSvgError` if there is no equivalent.
    """
    if value.lower() == "initial":
        value = INITIAL_VALUES.get(name, "0")
    if name in _CASE_SENSITIVE_PROPERTIES:
        return value
    parts = [_convert_token(name, token, is_dark) for token in parse_tokens(value)]
    return None if None in parts else " ".join(filter(None, parts)) or None


def _convert_token(name: str, token: Token, is_dark: bool) -> str | None:
    text: str = token.serialize()
    if token.type == "url" or (token.type == "function" and token.lower_name == "url"):
        return text
    if token.type == "function":
        return _convert_function(name, token, is_dark)
    if token.type == "dimension" and token.lower_unit == "rem":
        return f"{token.value * 16:g}px"
    if token.type == "dimension" and token.lower_unit not in _SUPPORTED_UNITS:
        raise build_unsupported_error(f"{name}: {text}")
    if name in COLOR_PROPERTIES and text.lower() not in _PAINT_KEYWORDS:
        return _format_color(_SYSTEM_COLORS.get(text.lower(), text))
    if name == "stroke-width" and token.type == "number" and token.value < 1e-20:
        # Dia writes 2.35e-37 for no stroke, which a PDF viewer would draw as a hairline.
        return "0"
    if token.type == "percentage" and name.endswith("opacity"):
        return f"{token.value / 100:g}"
    return text.lower()


def _convert_function(name: str, token: Token, is_dark: bool) -> str | None:
    arguments = parse_tokens(tinycss2.serialize(token.arguments))
    if token.lower_name == "light-dark" and len(arguments) == 3:
        return _convert_token(name, arguments[2 if is_dark else 0], is_dark)
    if token.lower_name == "icc-color":
        # SVG 1.1 puts the sRGB equivalent before it.
        return ""
    if name == "filter" and token.lower_name in _FILTER_FUNCTIONS:
        parts = [_convert_token(name, argument, is_dark) for argument in arguments]
        return f"{token.lower_name}({' '.join(filter(None, parts))})"
    if arguments and (color := _format_color(token.serialize())):
        return color
    raise build_unsupported_error(f"{name}: {token.name}()")


def _format_color(value: str) -> str | None:
    color = parse_color(value)
    if color is None:
        return None
    if isinstance(color, str):
        return "currentColor"
    if color.space in ("srgb", "hsl", "hwb"):
        channels = color.to("srgb").coordinates
    elif space := _XYZ_SPACES.get(color.space):
        xyz = color.to(space).coordinates
        channels = [_encode_gamma(sum(a * b for a, b in zip(row, xyz, strict=True))) for row in _XYZ_MATRICES[space]]
    else:
        raise build_unsupported_error(f"color({color.space})")
    red, green, blue = (round(255 * min(1, max(0, channel))) for channel in channels)
    if color.alpha == 0:
        return "transparent"
    return f"#{red:02x}{green:02x}{blue:02x}" if color.alpha == 1 else f"rgba({red},{green},{blue},{color.alpha:.4f})"


def _encode_gamma(linear: float) -> float:
    return 12.92 * linear if linear <= 0.0031308 else 1.055 * float(linear ** (1 / 2.4)) - 0.055
