"""Parsing an SVG with limits on size and depth, and without external or recursive XML entities."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from madminute.config import limits
from madminute.findings.errors import InvalidImageError

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
_XLINK_HREF = "http://www.w3.org/1999/xlink href"
_XML_SPACE = "http://www.w3.org/XML/1998/namespace space"
# Illustrator declares its namespaces as entities. A short URL cannot expand recursively.
_NAMESPACE_URL = re.compile(r"http://[\w./]{1,60}")


def create_complexity_error() -> InvalidImageError:
    return InvalidImageError("which is too intricate to draw. Save it as a PNG")


def parse_svg(data: bytes) -> Element:
    """Return the root element, with the SVG namespace stripped from tags and foreign attributes removed."""
    if len(data) > limits.MAX_SVG_BYTES:
        raise InvalidImageError(f"which is an SVG of over {limits.MAX_SVG_BYTES // 10**6} MB. Save it as a PNG")
    tree = _LimitedTreeBuilder()
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    # Defaults from a DOCTYPE could be repeated on every element.
    parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = tree.start_element, tree.end_element
    parser.CharacterDataHandler = tree.builder.data
    parser.EntityDeclHandler = _raise_if_unsafe_entity
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError):
        raise InvalidImageError("which is damaged or cut off") from None
    return tree.builder.close()


class _LimitedTreeBuilder:
    def __init__(self) -> None:
        self.builder = TreeBuilder()
        self._depth = self._element_count = 0

    def start_element(self, name: str, attributes: dict[str, str]) -> None:
        if self._depth == 0 and _strip_svg_namespace(name) != "svg":
            raise InvalidImageError("which cannot be opened as an image")
        self._depth += 1
        self._element_count += 1
        if self._depth > limits.MAX_SVG_DEPTH or self._element_count > limits.MAX_SVG_ELEMENTS:
            raise create_complexity_error()
        svg_attributes = {key: value for key, value in attributes.items() if " " not in key}
        if _XLINK_HREF in attributes:
            svg_attributes.setdefault("href", attributes[_XLINK_HREF])
        if _XML_SPACE in attributes:
            svg_attributes["xml:space"] = attributes[_XML_SPACE]
        self.builder.start(_strip_svg_namespace(name), svg_attributes)

    def end_element(self, name: str) -> None:
        self._depth -= 1
        self.builder.end(_strip_svg_namespace(name))


def _strip_svg_namespace(name: str) -> str:
    return name.removeprefix(f"{SVG_NAMESPACE} ")


def _raise_if_unsafe_entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
    if is_parameter or not name.startswith("ns_") or not _NAMESPACE_URL.fullmatch(value or ""):
        raise InvalidImageError("which declares XML entities. Save it as a plain SVG")
