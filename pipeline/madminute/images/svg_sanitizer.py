"""Rebuilding an SVG from its visible elements, without scripts or external references."""

import base64
import re
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

from madminute.config import limits
from madminute.findings.errors import InvalidImageError
from madminute.images.bounding_box import BoundingBox
from madminute.images.decoding import decode_image
from madminute.images.encoding import encode_png_or_jpeg
from madminute.images.raster_validation import open_image, translate_pillow_errors
from madminute.images.svg_cascade import apply_styles
from madminute.images.svg_complexity import raise_if_too_complex
from madminute.images.svg_geometry import Bounds, parse_length
from madminute.images.svg_parser import SVG_NAMESPACE, create_complexity_error, parse_svg
from madminute.images.svg_structure import simplify_structure, strip_metadata
from madminute.images.svg_stylesheets import EXTERNAL_REFERENCE
from madminute.images.svg_transforms import apply_transforms
from madminute.images.svg_visibility import remove_hidden_content

# The start of an XML document, in UTF-8 or UTF-16.
_XML_START = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")
_EMBEDDED_IMAGE = re.compile(r"data:ima?ge?/(?:png|jpe?g|gif|webp);base64,(.*)", re.DOTALL)
# The length of the longer side. Typst renders an SVG at its declared size, which can be arbitrarily large.
_NORMALIZED_SIZE = 1000
_MAX_ASPECT_RATIO = 1000


class SanitizedSvg(NamedTuple):
    data: bytes
    aspect_ratio: float
    text: str


def is_svg(data: bytes) -> bool:
    return bool(_XML_START.match(data))


def sanitize_svg(data: bytes) -> SanitizedSvg:
    """Remove scripts, links, metadata and hidden content. Raise `InvalidImageError` for what would print wrongly."""
    root = parse_svg(data)
    try:
        transform_styles = apply_styles(root)
    except (RecursionError, OverflowError):
        raise create_complexity_error() from None
    simplify_structure(root)
    raise_if_too_complex(root)
    aspect_ratio, visible_area = _normalize_size(root)
    apply_transforms(root, transform_styles, visible_area)
    remove_hidden_content(root, visible_area)
    _insert_background(root, visible_area)
    strip_metadata(root)
    for element in root.iter():
        _raise_if_external_reference(element)
    _reencode_embedded_images(root)
    root.set("xmlns", SVG_NAMESPACE)
    text = "".join(run for element in root.iter("text") for run in element.itertext())
    return SanitizedSvg(tostring(root, encoding="unicode").encode(), aspect_ratio, text)


def _raise_if_external_reference(element: Element) -> None:
    for name, value in element.attrib.items():
        if name == "href":
            is_embedded = element.tag in ("image", "feImage") and _EMBEDDED_IMAGE.match(value)
            # Typst treats every `href` of an `image` as a file path, even a fragment.
            is_fragment = element.tag != "image" and value.startswith("#")
            is_external = not (is_embedded or is_fragment)
        else:
            is_external = bool(EXTERNAL_REFERENCE.search(value))
        if is_external:
            raise InvalidImageError("which refers to another file. Save it with its images embedded, or as a PNG")


def _reencode_embedded_images(root: Element) -> None:
    """Re-encode each embedded image without its metadata, and enforce `limits.MAX_SVG_PIXELS`."""
    pixel_count = 0
    for element in root.iter():
        if embedded := _EMBEDDED_IMAGE.match(element.get("href", "")):
            with translate_pillow_errors():
                data = base64.b64decode(unquote(embedded[1]))
                width, height = open_image(data).size
            pixel_count += width * height
            if pixel_count > limits.MAX_SVG_PIXELS:
                raise InvalidImageError(
                    f"which holds over {limits.MAX_SVG_PIXELS // 10**6} megapixels. Save it as a PNG"
                )
            full_size = BoundingBox(max(width, height), max(width, height), dpi=72)
            element.set("href", encode_png_or_jpeg(decode_image(data, full_size)).data_uri)


def _normalize_size(root: Element) -> tuple[float, Bounds]:
    """Scale the size of `root` so that its longer side is `_NORMALIZED_SIZE`. Return its aspect ratio and visible area.

    The visible area is the view box, extended by the margins that show if the two aspect ratios differ.
    """
    try:
        view_box = [float(number) for number in root.get("viewBox", "").replace(",", " ").split()]
        width, height = (parse_length(root.get(name, ""), 0, font_size=16) for name in ("width", "height"))
        left, top, view_width, view_height = view_box or (0, 0, width, height)
        if not (width > 0 and height > 0):
            width, height = view_width, view_height
        if not (view_width > 0 and view_height > 0 and 1 / _MAX_ASPECT_RATIO <= width / height <= _MAX_ASPECT_RATIO):
            raise ValueError
    except ValueError:
        raise InvalidImageError("which does not state a usable size. Save it with a viewBox") from None
    if not view_box:
        root.set("viewBox", f"0 0 {width} {height}")
    aspect_ratio = width / height
    root.set("width", f"{_NORMALIZED_SIZE * min(1, aspect_ratio):g}")
    root.set("height", f"{_NORMALIZED_SIZE / max(1, aspect_ratio):g}")
    margins = max(0, view_height * aspect_ratio - view_width), max(0, view_width / aspect_ratio - view_height)
    return aspect_ratio, Bounds(left, top, left + view_width, top + view_height).add_margin(*margins)


def _insert_background(root: Element, area: Bounds) -> None:
    """Replace the root's `background-color` with a rectangle, which every renderer draws."""
    color = root.attrib.pop("background-color", "none")
    if color not in ("none", "transparent", "inherit"):
        box = {"x": area.left, "y": area.top, "width": area.right - area.left, "height": area.bottom - area.top}
        paint = {"fill": color, "fill-opacity": "1", "stroke": "none"}
        root.insert(0, Element("rect", {name: str(value) for name, value in box.items()} | paint))
