"""Rewriting CSS transforms and their origins as `transform` attributes."""

import math
from xml.etree.ElementTree import Element

import tinycss2

from madminute.images.svg_cascade import TransformStyles
from madminute.images.svg_geometry import UNKNOWN_BOUNDS, Bounds, compute_shape_bounds, parse_length, parse_numbers
from madminute.images.svg_values import Token, parse_tokens
from madminute.images.svg_vocabulary import SHAPE_TAGS, build_unsupported_error, defer_error

_DEGREES_PER_UNIT = {"deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_ORIGIN_KEYWORDS = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_NO_TRANSFORM = ("none", "initial", "unset")
# The elements whose `transform` attribute does what the CSS property does.
_TRANSFORMABLE_TAGS = (*SHAPE_TAGS, "g", "use", "image", "text", "clipPath")
_EXACT_BOUNDS_TAGS = ("rect", "circle", "ellipse", "line", "polyline", "polygon", "image")


def apply_transforms(element: Element, styles: TransformStyles, viewport: Bounds) -> None:
    """Set `transform` on `element` and its descendants. `viewport` is the reference box for percentages."""
    if style := styles.get(element):
        try:
            _set_transform(element, style, viewport)
        except ValueError:
            defer_error(element, build_unsupported_error("; ".join(f"{name}: {style[name]}" for name in style)))
    if element.tag in ("svg", "symbol"):
        size = parse_numbers(element.get("viewBox", ""))[2:]
        if len(size) != 2:
            size = [
                parse_length(element.get(name, "100%"), base)
                for name, base in zip(("width", "height"), viewport.size, strict=True)
            ]
        viewport = Bounds(0, 0, *size)
    for child in element:
        apply_transforms(child, styles, viewport)


def _set_transform(element: Element, style: dict[str, str], box: Bounds) -> None:
    """Raises `ValueError` if `style` has no equivalent."""
    if element.tag in ("tspan", "textPath"):
        return
    if style.get("transform-box", "view-box") != "view-box":
        is_exact = style["transform-box"] in ("fill-box", "content-box") and element.tag in _EXACT_BOUNDS_TAGS
        box = compute_shape_bounds(element) if is_exact else UNKNOWN_BOUNDS
    steps = [
        _convert_function(name, parse_tokens(style[name]), box)
        for name in ("translate", "rotate", "scale")
        if style.get(name, "none") not in _NO_TRANSFORM
    ]
    if "transform" not in style:
        steps.append(element.get("transform", ""))
    elif style["transform"] not in _NO_TRANSFORM:
        for token in parse_tokens(style["transform"]):
            if token.type != "function":
                raise ValueError(f"{token.serialize()} is not a transform function")
            arguments = [argument for argument in parse_tokens(tinycss2.serialize(token.arguments)) if argument != ","]
            steps.append(_convert_function(token.lower_name, arguments, box))
    element.attrib.pop("transform", None)
    if any(steps):
        if element.tag not in _TRANSFORMABLE_TAGS:
            raise ValueError(f"<{element.tag}> has no transform attribute")
        x, y = _resolve_origin(style.get("transform-origin", "0 0"), box)
        steps = [_format_step("translate", x, y), *steps, _format_step("translate", -x, -y)]
        element.set("transform", " ".join(filter(None, steps)))


def _resolve_origin(value: str, box: Bounds) -> tuple[float, float]:
    x, y = [*value.split(), "center", "center"][:2]
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    width, height = box.size
    return (
        box.left + parse_length(_ORIGIN_KEYWORDS.get(x, x), width),
        box.top + parse_length(_ORIGIN_KEYWORDS.get(y, y), height),
    )


def _convert_function(name: str, arguments: list[Token], box: Bounds) -> str:
    width, height = box.size
    texts = [argument.serialize() for argument in arguments]
    match name, texts:
        case ("translate" | "translatex", [x]):
            return _format_step("translate", parse_length(x, width), 0)
        case "translatey", [y]:
            return _format_step("translate", 0, parse_length(y, height))
        case ("translate", [x, y]) | ("translate3d", [x, y, _]):
            return _format_step("translate", parse_length(x, width), parse_length(y, height))
        case "translatez", [_]:
            return ""
        case ("scale", [_] | [_, _]) | ("matrix", [_, _, _, _, _, _]):
            return _format_step(name, *(parse_length(text, 1) for text in texts))
        case "scalex", [x]:
            return _format_step("scale", parse_length(x, 1), 1)
        case "scaley", [y]:
            return _format_step("scale", 1, parse_length(y, 1))
        case ("rotate" | "rotatez", [_]):
            return _format_step("rotate", _parse_degrees(arguments[0]))
        case ("skew" | "skewx" | "skewy", [_]) | ("skew", [_, _]):
            slopes = [math.tan(math.radians(_parse_degrees(argument))) for argument in arguments]
            x_slope, y_slope = (0, *slopes) if name == "skewy" else [*slopes, 0][:2]
            return _format_step("matrix", 1, y_slope, x_slope, 1, 0, 0)
    raise ValueError(f"{name}({', '.join(texts)}) is not a 2D transform")


def _parse_degrees(token: Token) -> float:
    if token.type == "dimension":
        return float(token.value) * _DEGREES_PER_UNIT.get(token.lower_unit, math.nan)
    return 0 if token.serialize() == "0" else math.nan


def _format_step(name: str, *numbers: float) -> str:
    if not all(map(math.isfinite, numbers)):
        raise ValueError(f"{name}{numbers} has an unresolved argument")
    return f"{name}({' '.join(f'{number:.10g}' for number in numbers)})"
