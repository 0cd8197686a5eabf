"""Reducing an SVG's tree to the elements and attributes that draw."""

from collections import defaultdict
from collections.abc import Container
from itertools import count
from xml.etree.ElementTree import Element

from madminute.findings.errors import InvalidImageError
from madminute.images import svg_vocabulary as vocabulary

# Typst omits their content without an error.
_FRAME_TAGS = ("foreignObject", "flowRoot")
# Typst reads `image-rendering: pixelated` only from CSS.
_STYLE_PROPERTIES = (*vocabulary.STYLE_ONLY_PROPERTIES, "image-rendering")
_GRAPHIC_TAGS = (*vocabulary.SHAPE_TAGS, *vocabulary.TEXT_TAGS, *vocabulary.RESOURCE_TAGS)


def simplify_structure(element: Element, is_in_text: bool = False) -> None:
    """Remove the descendants that never draw, and replace links and switches with plain containers."""
    if element.tag == "switch":
        _resolve_switch(element)
    elif element.tag == "a":
        element.tag = "tspan" if is_in_text else "g"
        element.attrib.pop("href", None)
    for child in element:
        if child.tag in _FRAME_TAGS and _passes_conditions(child) and _has_frame_content(child):
            _replace_with_frame_error(child)
    keep_children(element, {child for child in element if _is_drawing_element(child) and _passes_conditions(child)})
    is_in_text = is_in_text or element.tag == "text"
    if element.tag == "text":
        element[:] = [part for child in element for part in _unwrap_text_path_link(child)]
    for child in element:
        simplify_structure(child, is_in_text)
    if not is_in_text:
        element.text = None
        for child in element:
            child.tail = None


def keep_children(element: Element, retained: Container[Element]) -> None:
    """Remove the children that are not in `retained`, and preserve the text that follows each."""
    children: list[Element] = []
    runs = [[element.text or ""]]
    for child in element:
        if child in retained:
            children.append(child)
            runs.append([])
        runs[-1].append(child.tail or "")
    element[:] = children
    element.text = "".join(runs[0])
    for child, run in zip(children, runs[1:], strict=True):
        child.tail = "".join(run)


def strip_metadata(root: Element) -> None:
    """Remove the attributes that do not draw. Editors put layer names in ids, so those in use are renumbered."""
    new_ids: dict[str, str] = defaultdict(map("id{}".format, count()).__next__)
    referenced_ids = {name for element in root.iter() for name in vocabulary.list_referenced_ids(element)}
    for element in root.iter():
        attributes = {
            name: vocabulary.URL_REFERENCE.sub(lambda match: f"url(#{new_ids[match[1]]})", value)
            for name, value in element.attrib.items()
            if name in vocabulary.PUBLISHED_ATTRIBUTES
        }
        if (old_id := attributes.pop("id", "")) in referenced_ids:
            referenced_ids.remove(old_id)
            attributes["id"] = new_ids[old_id]
        if attributes.get("href", "").startswith("#"):
            attributes["href"] = f"#{new_ids[attributes['href'][1:].strip()]}"
        style = [f"{name}:{attributes.pop(name)}" for name in _STYLE_PROPERTIES if name in attributes]
        element.attrib = attributes | ({"style": ";".join(style)} if style else {})


def _is_drawing_element(element: Element) -> bool:
    return element.tag in _GRAPHIC_TAGS or bool(vocabulary.OTHER_TAGS.fullmatch(element.tag))


def _passes_conditions(element: Element) -> bool:
    """Evaluate the conditional attributes as an English-language browser does. It ignores `requiredFeatures`."""
    languages = [language.strip().partition("-")[0] for language in element.get("systemLanguage", "en").split(",")]
    extension = element.get("requiredExtensions")
    return "en" in languages and extension in (None, "http://www.w3.org/1999/xhtml")


def _resolve_switch(switch: Element) -> None:
    """Keep the child that a browser draws or, if that is a frame, a fallback with the same text."""
    candidates = [
        child
        for child in switch
        if (_is_drawing_element(child) or child.tag in _FRAME_TAGS) and _passes_conditions(child)
    ]
    if len(candidates) > 1 and candidates[0].tag in _FRAME_TAGS:
        frame, fallback = candidates[:2]
        # draw.io truncates a long label in the fallback text, or supplies a bitmap of the label.
        if fallback.tag == "image" or _extract_characters(frame) in ("", _extract_characters(fallback)):
            del candidates[0]
    switch.tag, switch[:] = "g", candidates[:1]


def _extract_characters(element: Element) -> str:
    return "".join("".join(element.itertext()).split())


def _has_frame_content(frame: Element) -> bool:
    has_image = any(part.tag.rpartition(" ")[2] in ("img", "svg") for part in frame.iter())
    return has_image or bool(_extract_characters(frame))


def _replace_with_frame_error(frame: Element) -> None:
    message = f"which has a {frame.tag} frame that cannot be printed. Convert its text to paths, or save it as a PNG"
    vocabulary.defer_error(frame, InvalidImageError(message))
    frame.tag, frame[:] = "g", []


def _unwrap_text_path_link(link: Element) -> list[Element]:
    """Return the elements that replace `link`. A `textPath` is drawn only as a direct child of `text`."""
    if link.tag != "a" or link.find("textPath") is None:
        return [link]
    attributes = {name: value for name, value in link.attrib.items() if name not in ("href", "id")}

    def wrap_text(text: str | None) -> list[Element]:
        span = Element("tspan", attributes)
        span.text = text
        return [span] if text else []

    parts = wrap_text(link.text)
    for child in link:
        if _is_drawing_element(child):
            child.attrib = attributes | child.attrib
            parts.append(child)
        parts += wrap_text(child.tail)
        child.tail = None
    parts[-1].tail = link.tail
    return parts
