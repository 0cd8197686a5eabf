"""Rejecting an SVG whose nested references make its rendering cost excessive."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from madminute.config import limits
from madminute.images.svg_parser import create_complexity_error
from madminute.images.svg_vocabulary import list_referenced_ids

# The unit of cost is one character of path data.
_MAX_COST = 2 * limits.MAX_SVG_BYTES
_ELEMENT_COST = _MAX_COST // (2 * limits.MAX_SVG_ELEMENTS)
_FILTER_PRIMITIVE_COST = _MAX_COST // 200
_CHARACTERS_PER_VERTEX = 4


def raise_if_too_complex(root: Element) -> None:
    _RenderCostEstimator(root).estimate_cost(root, depth=0)


class _RenderCostEstimator:
    def __init__(self, root: Element) -> None:
        self._elements_by_id: dict[str, list[Element]] = defaultdict(list)
        for element in root.iter():
            self._elements_by_id[element.get("id", "")].append(element)
        self._step_count = 0
        # Without this cache, rejecting a small file of nested references takes seconds.
        self._costs: dict[tuple[Element, int], int] = {}

    def estimate_cost(self, element: Element, depth: int) -> int:
        """Return the cost of `element` and its references. A reference cycle exceeds the `depth` limit and raises."""
        self._step_count += 1
        if depth > limits.MAX_SVG_DEPTH or self._step_count > 10 * limits.MAX_SVG_ELEMENTS:
            raise create_complexity_error()
        if (element, depth) in self._costs:
            return self._costs[element, depth]
        if element.tag in ("linearGradient", "radialGradient"):
            return _ELEMENT_COST
        cost = _estimate_element_cost(element) + sum(self.estimate_cost(child, depth + 1) for child in element)
        shape_count = cost // _ELEMENT_COST
        for target in self._find_referenced_elements(element):
            repeat_count = 1
            if target.tag == "pattern":
                repeat_count = shape_count
            elif target.tag == "marker":
                repeat_count = max(shape_count, _estimate_vertex_count(element))
            cost += repeat_count * self.estimate_cost(target, depth + 1)
        if cost > _MAX_COST:
            raise create_complexity_error()
        self._costs[element, depth] = cost
        return cost

    def _find_referenced_elements(self, element: Element) -> list[Element]:
        return [
            target for name in list_referenced_ids(element) if name for target in self._elements_by_id.get(name, ())
        ]


def _estimate_element_cost(element: Element) -> int:
    if element.tag.startswith("fe"):
        return _FILTER_PRIMITIVE_COST
    geometry = [element.get("d"), element.get("points"), element.get("href"), element.text, element.tail]
    return _ELEMENT_COST + sum(len(part) for part in geometry if part)


def _estimate_vertex_count(element: Element) -> int:
    return sum(len(part.get("d", "") + part.get("points", "")) for part in element.iter()) // _CHARACTERS_PER_VERTEX
