"""Removing an SVG's invisible content, so that it is not published."""

import math
import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from madminute.images import svg_geometry as geometry
from madminute.images import svg_vocabulary as vocabulary
from madminute.images.svg_geometry import Bounds, Matrix, parse_length
from madminute.images.svg_structure import keep_children

_INHERITED_PROPERTIES = (
    *("visibility", "fill", "stroke", "fill-opacity", "stroke-opacity", "stroke-width", "stroke-miterlimit", "color"),
    *("text-anchor", "direction", "writing-mode", "letter-spacing", "word-spacing", *vocabulary.MARKER_PROPERTIES),
)
_DEFINITION_TAGS = ("defs", "symbol", *vocabulary.RESOURCE_TAGS)
# An en space is about as wide as an average letter, so the visible text around it stays near its position.
_PLACEHOLDER = "\N{EN SPACE}"


class _Context(NamedTuple):
    """The state that an element inherits where it is drawn, which for the target of a `use` is at that element."""

    properties: dict[str, str]
    font_size: float
    # To the root's coordinates.
    matrix: Matrix
    # In a clip path only geometry counts, and paint and opacity do not.
    is_clip: bool = False
    # Whether an ancestor's filter, mask or clip path is sized by the bounding box of its content.
    affects_bounding_box: bool = False
    # Whether an enclosing text span has zero opacity.
    is_transparent: bool = False

    def derive_for(self, element: Element) -> "_Context":
        declared = {
            name: value for name in _INHERITED_PROPERTIES if (value := element.get(name, "inherit")) != "inherit"
        }
        font_size = parse_length(element.get("font-size", "100%"), self.font_size, self.font_size)
        matrix = self.matrix
        if "transform" in element.attrib:
            matrix = matrix.multiply_by(geometry.parse_transform(element.attrib["transform"]))
        if element.tag == "use":
            matrix = matrix.multiply_by(Matrix(1, 0, 0, 1, *(parse_length(element.get(name, "0")) for name in "xy")))
        # A filter can move content into view.
        if element.tag in ("svg", *_DEFINITION_TAGS) or element.get("filter", "none") != "none":
            matrix = geometry.UNKNOWN_MATRIX
        return self._replace(properties=self.properties | declared, font_size=font_size, matrix=matrix)

    def get_property(self, name: str) -> str:
        return self.properties.get(name, vocabulary.INITIAL_VALUES[name])

    def has_paint(self, name: str) -> bool:
        paint = self.get_property(name)
        paint = self.get_property("color") if paint == "currentColor" else paint
        return paint not in ("none", "transparent") and not _is_zero(self.get_property(f"{name}-opacity"))

    def has_markers(self) -> bool:
        return any(self.get_property(name) != "none" for name in vocabulary.MARKER_PROPERTIES)

    def is_visible(self) -> bool:
        return not self.is_transparent and self.get_property("visibility") not in ("hidden", "collapse")

    def is_painted(self) -> bool:
        return self.is_visible() and (self.is_clip or self.has_paint("fill") or self.has_paint("stroke"))


def remove_hidden_content(root: Element, visible_area: Bounds) -> None:
    """Keep only the elements that draw in `visible_area`, and those they reference. Raises their deferred errors.

    `raise_if_too_complex` must have accepted `root`, since every `use` element is followed.
    """
    tracer = _Tracer(root, visible_area)
    tracer.trace_document()
    for element in list(root.iter()):
        if element in tracer.placeholders and element not in tracer.retained_content:
            _replace_with_bounding_box(element)
        if element.tag in vocabulary.TEXT_TAGS and element not in tracer.retained_content:
            element.text = _mask_text(element.text)
            for child in element:
                child.tail = _mask_text(child.tail)
    for element in root.iter():
        keep_children(element, tracer.retained)


class _Tracer:
    def __init__(self, root: Element, visible_area: Bounds) -> None:
        self.retained: set[Element] = set()
        # The shapes whose geometry, and the text elements whose own characters, are drawn.
        self.retained_content: set[Element] = set()
        # Invisible shapes that still contribute to a bounding box.
        self.placeholders: set[Element] = set()
        self._root, self._visible_area = root, visible_area
        self._elements_by_id = vocabulary.index_by_id(root)
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._pending_resources: list[Element] = []

    def trace_document(self) -> None:
        vocabulary.raise_deferred_error(self._root)
        self._retain_element(self._root)
        if not _is_suppressed(self._root, is_clip=False):
            context = self._compute_context(self._root)._replace(matrix=Matrix())
            if {"transform", "filter"} & self._root.attrib.keys():
                context = context._replace(matrix=geometry.UNKNOWN_MATRIX)
            self._trace_children(self._root, context)
        traced_resources = set()
        while self._pending_resources:
            resource = self._pending_resources.pop()
            if resource not in traced_resources:
                traced_resources.add(resource)
                self._trace_resource(resource)

    def _compute_context(self, element: Element) -> _Context:
        parent = self._parents.get(element)
        inherited = _Context({}, 16, Matrix()) if parent is None else self._compute_context(parent)
        return inherited.derive_for(element)

    def _trace_resource(self, resource: Element) -> None:
        vocabulary.raise_deferred_error(resource)
        self._retain_element(resource)
        context = self._compute_context(resource)._replace(
            matrix=geometry.UNKNOWN_MATRIX, is_clip=resource.tag == "clipPath"
        )
        if resource.tag in ("pattern", "clipPath", "mask", "marker"):
            self._trace_children(resource, context)
        elif resource.tag in vocabulary.RESOURCE_TAGS:
            for part in resource.iter():
                vocabulary.raise_deferred_error(part)
                self._retain_element(part)
        else:
            self._trace_element(resource, context)

    def _trace_children(self, element: Element, context: _Context) -> bool:
        if self._depends_on_bounding_box(element):
            context = context._replace(affects_bounding_box=True)
        results = [self._trace_element(child, context) for child in element if child.tag not in _DEFINITION_TAGS]
        return any(results)

    def _depends_on_bounding_box(self, element: Element) -> bool:
        return any(
            target.tag in ("filter", "mask") or target.get("clipPathUnits") == "objectBoundingBox"
            for target in self._list_targets(element)
        )

    def _trace_element(self, element: Element, inherited: _Context) -> bool:
        """Retain `element` if it draws anything with the `inherited` state, and return whether it does."""
        if _is_suppressed(element, inherited.is_clip):
            self._retain_placeholder(element, inherited)
            return False
        vocabulary.raise_deferred_error(element)
        context = inherited.derive_for(element)
        if element.tag == "use":
            target = self._elements_by_id.get(element.get("href", "").removeprefix("#"))
            is_external = not element.get("href", "#").startswith("#")
            is_drawn = is_external or (target is not None and self._trace_element(target, context))
        elif element.tag == "text":
            is_drawn = self._trace_text(element, context)
        elif element.tag in (*vocabulary.SHAPE_TAGS, "image"):
            is_drawn = self._trace_shape(element, context)
        else:
            is_drawn = self._trace_children(element, context)
        if is_drawn:
            self._retain_element(element)
        else:
            self._retain_placeholder(element, inherited)
        return is_drawn

    def _trace_shape(self, element: Element, context: _Context) -> bool:
        is_stroked = context.has_paint("stroke")
        # A filter or a marker can draw on a shape that has no paint.
        has_other_content = element.tag == "image" or "filter" in element.attrib or context.has_markers()
        if not (context.is_painted() or (context.is_visible() and has_other_content)):
            return False
        margin = 0.0
        if is_stroked:
            miter_limit = parse_length(context.get_property("stroke-miterlimit"))
            margin = parse_length(context.get_property("stroke-width")) * miter_limit
        bounds = geometry.compute_shape_bounds(element).add_margin(margin, margin)
        if not context.has_markers() and bounds.is_outside(self._visible_area, context.matrix):
            return False
        if is_stroked and element.get("vector-effect") == "non-scaling-stroke":
            raise vocabulary.build_unsupported_error("vector-effect: non-scaling-stroke")
        self.retained_content.add(element)
        return True

    def _trace_text(self, element: Element, context: _Context) -> bool:
        spans = _list_spans(element, context)
        visible_spans = [
            span
            for span, span_context in spans
            if span_context.is_painted() and span_context.font_size != 0 and _has_direct_text(span)
        ]
        if not visible_spans or self._is_text_outside(element, [span_context for _, span_context in spans]):
            return False
        self.retained_content.update(visible_spans)
        for span, _ in spans:
            vocabulary.raise_deferred_error(span)
            self._retain_element(span)
        return True

    def _is_text_outside(self, element: Element, contexts: list[_Context]) -> bool:
        def list_values(name: str) -> set[str]:
            return {context.get_property(name) for context in contexts}

        spacings = list_values("letter-spacing") | list_values("word-spacing")
        spacing = sum(abs(parse_length(value)) for value in spacings - {"normal"})
        font_sizes = [context.font_size + spacing for context in contexts]
        if math.isnan(sum(font_sizes)) or not list_values("writing-mode") <= {"horizontal-tb", "lr", "lr-tb"}:
            return False
        extends_left = list_values("text-anchor") != {"start"} or list_values("direction") != {"ltr"}
        bounds = geometry.estimate_text_bounds(element, max(font_sizes), extends_left)
        return bounds.is_outside(self._visible_area, contexts[0].matrix)

    def _retain_placeholder(self, element: Element, inherited: _Context) -> None:
        if inherited.affects_bounding_box and element.tag in vocabulary.SHAPE_TAGS and element.get("display") != "none":
            self.placeholders.add(element)
            self._retain_element(element)

    def _list_targets(self, element: Element) -> list[Element]:
        ids = vocabulary.list_referenced_ids(element)
        return [self._elements_by_id[name] for name in ids if name in self._elements_by_id]

    def _retain_element(self, element: Element) -> None:
        """Retain `element` and its ancestors, and queue the resources that they reference."""
        if element in self.retained:
            return
        self.retained.add(element)
        for target in self._list_targets(element):
            if element.tag == "textPath" and target.tag in vocabulary.SHAPE_TAGS:
                self.retained_content.add(target)
                self._retain_element(target)
            elif target.tag in vocabulary.RESOURCE_TAGS or element.tag == "feImage":
                self._pending_resources.append(target)
        if element in self._parents:
            self._retain_element(self._parents[element])


def _is_zero(opacity: str) -> bool:
    return parse_length(opacity) <= 0


def _is_suppressed(element: Element, is_clip: bool) -> bool:
    """Return whether `element` hides its whole subtree. `display` does not apply to a symbol."""
    is_undisplayed = element.get("display") == "none" and element.tag != "symbol"
    return is_undisplayed or (not is_clip and _is_zero(element.get("opacity", "1")))


def _list_spans(element: Element, context: _Context) -> list[tuple[Element, _Context]]:
    """Return `element` and its descendants that take part in text layout, each with its context."""
    spans = [(element, context)]
    for child in element:
        if child.tag in vocabulary.TEXT_TAGS and child.get("display") != "none":
            child_context = context.derive_for(child)
            if _is_suppressed(child, context.is_clip):
                child_context = child_context._replace(is_transparent=True)
            spans += _list_spans(child, child_context)
    return spans


def _has_direct_text(element: Element) -> bool:
    return any(text and text.strip() for text in (element.text, *(child.tail for child in element)))


def _mask_text(text: str | None) -> str:
    return re.sub(r"\S", _PLACEHOLDER, text or "")


def _replace_with_bounding_box(shape: Element) -> None:
    left, top, right, bottom = geometry.compute_shape_bounds(shape)
    if shape.tag != "rect" and math.isfinite(left):
        shape.tag = "rect"
        shape.attrib |= {"x": f"{left}", "y": f"{top}", "width": f"{right - left}", "height": f"{bottom - top}"}
    shape.attrib = {name: value for name, value in shape.attrib.items() if name not in ("d", "points")}
