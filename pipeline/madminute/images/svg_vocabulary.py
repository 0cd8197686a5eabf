"""The SVG elements, attributes and CSS properties that are published, and the properties that are rejected."""

import re
from xml.etree.ElementTree import Element

from madminute.findings.errors import InvalidImageError
from madminute.findings.messages import quote_value

SHAPE_TAGS = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
TEXT_TAGS = ("text", "tspan", "textPath")
# These are drawn only where another element references them.
RESOURCE_TAGS = ("linearGradient", "radialGradient", "pattern", "clipPath", "mask", "marker", "filter")
OTHER_TAGS = re.compile("svg|g|a|defs|symbol|use|switch|image|stop|fe[A-Z][A-Za-z]+")
URL_REFERENCE = re.compile(r"""url\([\s'"]*#([^\s'"()]+)[\s'"]*\)""", re.IGNORECASE)

GEOMETRY_PROPERTIES = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")
TRANSFORM_PROPERTIES = ("transform", "translate", "rotate", "scale", "transform-origin", "transform-box")
COLOR_PROPERTIES = ("fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color")
MARKER_PROPERTIES = ("marker-start", "marker-mid", "marker-end")
# These have no attribute form, so they are written to the `style` attribute.
STYLE_ONLY_PROPERTIES = ("mix-blend-mode", "isolation", "font-kerning")

_INITIAL_VALUE_GROUPS = {
    "none": "stroke stroke-dasharray clip-path mask filter marker-start marker-mid marker-end text-decoration "
    "vector-effect",
    "normal": "font-style font-weight font-variant font-stretch letter-spacing word-spacing mix-blend-mode "
    "paint-order unicode-bidi white-space",
    "auto": "isolation font-kerning dominant-baseline alignment-baseline shape-rendering text-rendering "
    "image-rendering",
    "black": "fill color stop-color flood-color",
    "1": "opacity fill-opacity stroke-opacity stop-opacity flood-opacity stroke-width",
    "0": "stroke-dashoffset baseline-shift",
    "nonzero": "fill-rule clip-rule",
    "visible": "visibility overflow",
    "inline": "display",
    "white": "lighting-color",
    "transparent": "background-color",
    "butt": "stroke-linecap",
    "miter": "stroke-linejoin",
    "4": "stroke-miterlimit",
    "serif": "font-family",
    "16": "font-size",
    "start": "text-anchor",
    "ltr": "direction",
    "horizontal-tb": "writing-mode",
    "luminance": "mask-type",
    "linearRGB": "color-interpolation-filters",
}
# The supported presentation properties.
INITIAL_VALUES = {name: value for value, names in _INITIAL_VALUE_GROUPS.items() for name in names.split()}

# Browsers draw these properties and Typst does not.
UNSUPPORTED_PROPERTIES = ("d", "offset-path", "mask-image", "-webkit-mask-image", "background-image", "zoom", "all")
UNSUPPORTED_TEXT_PROPERTIES = ("text-transform", "text-shadow", "font-variant-caps")

_ATTRIBUTE_NAMES = """
    id href xml:space viewBox preserveAspectRatio d points pathLength x1 y1 x2 y2 fx fy fr dx dy rotate transform
    textLength lengthAdjust startOffset offset gradientUnits gradientTransform spreadMethod patternUnits
    patternContentUnits patternTransform clipPathUnits maskUnits maskContentUnits markerUnits markerWidth markerHeight
    refX refY orient filterUnits primitiveUnits in in2 result mode type values tableValues slope intercept amplitude
    exponent operator k1 k2 k3 k4 order kernelMatrix divisor bias targetX targetY edgeMode kernelUnitLength
    preserveAlpha surfaceScale diffuseConstant specularConstant specularExponent scale xChannelSelector
    yChannelSelector stdDeviation radius baseFrequency numOctaves seed stitchTiles azimuth elevation z pointsAtX
    pointsAtY pointsAtZ limitingConeAngle
"""
PUBLISHED_ATTRIBUTES = frozenset([*_ATTRIBUTE_NAMES.split(), *GEOMETRY_PROPERTIES, *INITIAL_VALUES])

# The parser produces no attribute name with a space, so a file cannot set this one.
_DEFERRED_ERROR_KEY = "deferred error"


class UnsupportedSvgError(InvalidImageError):
    """The file uses a construct that Typst would draw differently from a browser."""


def build_unsupported_error(construct: str) -> UnsupportedSvgError:
    return UnsupportedSvgError(
        f"which uses {quote_value(construct)}, and that cannot be printed. Remove it, or save the image as a PNG"
    )


def defer_error(element: Element, error: InvalidImageError) -> None:
    """Record `error` on `element`, to be raised only if the element is drawn."""
    element.attrib.setdefault(_DEFERRED_ERROR_KEY, str(error))


def raise_deferred_error(element: Element) -> None:
    if message := element.get(_DEFERRED_ERROR_KEY):
        raise InvalidImageError(message)


def index_by_id(root: Element) -> dict[str, Element]:
    """Map each id to the first element that has it, as a browser does."""
    return {element.attrib["id"]: element for element in reversed(list(root.iter())) if element.get("id")}


def list_referenced_ids(element: Element) -> list[str]:
    ids = [name for value in element.attrib.values() for name in URL_REFERENCE.findall(value)]
    href = element.get("href", "")
    return [*ids, href[1:].strip()] if href.startswith("#") else ids
