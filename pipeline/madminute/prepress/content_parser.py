"""Parsing a page's content stream into graphics objects."""

import math
import re
from collections.abc import Hashable, Iterator
from typing import Any

from pypdf import PageObject
from pypdf.generic import DictionaryObject

from madminute.prepress.cmyk_conversion import Colour
from madminute.prepress.content_stream import UnsupportedOperatorError, iter_blocks, iter_operations, parse_numbers
from madminute.prepress.geometry import Matrix, Rectangle
from madminute.prepress.graphics_objects import Drawing, GraphicsObject, GraphicsState, compute_path_bounds
from madminute.prepress.text_runs import PdfFont, TextRun

_FILL_OPERATORS = {b"f", b"f*", b"B", b"B*", b"b", b"b*"}
_STROKE_OPERATORS = {b"S", b"s", b"B", b"B*", b"b", b"b*"}
_LINE_STYLE_OPERATORS = {b"w", b"J", b"j", b"M", b"d"}
_COLOUR_OPERATORS = {b"cs", b"scn", b"g", b"rg", b"k"}
# The end of a clipping path, and marked content.
_IGNORED_OPERATORS = {b"n", b"BMC", b"BDC", b"EMC"}
_RESOURCE_NAME = re.compile(rb"/[a-z0-9]+")
_FILL_COLOUR = re.compile(rb"/\w+ cs [0-9. ]+ scn")
_UNCLIPPED = Rectangle(-math.inf, -math.inf, math.inf, math.inf)


class Resources:
    """The resources of a page or a form XObject. Typst gives no two of them the same name, even across categories."""

    def __init__(self, dictionary: Any) -> None:
        categories = [category.get_object() for category in dictionary.values()]
        self._references = {
            name.encode(): reference
            for category in categories
            if isinstance(category, DictionaryObject)
            for name, reference in category.items()
        }
        self.object_numbers = {name: reference.idnum for name, reference in self._references.items()}

    def get_object(self, name: bytes) -> Any:
        return self._references[name.strip()].get_object()

    def find_object_numbers(self, content: bytes) -> tuple[int | None, ...]:
        """Identify the resources that `content` uses. A name has a different meaning on each page."""
        return tuple(map(self.object_numbers.get, _RESOURCE_NAME.findall(content)))


class ContentParser:
    """Parses the pages of one PDF. Four blocks in five repeat an earlier one at another position."""

    def __init__(self) -> None:
        self._fonts_by_object_number: dict[int, PdfFont] = {}
        self._block_states: dict[Hashable, GraphicsState] = {}
        self._block_drawings: dict[Hashable, list[Drawing]] = {}

    def parse_page(self, page: PageObject) -> list[GraphicsObject]:
        content = page.get_contents()
        state = GraphicsState(clip=Rectangle(*map(float, page.mediabox)))
        return [] if content is None else self._parse_content(content.get_data(), state, Resources(page["/Resources"]))

    def _parse_content(self, content: bytes, state: GraphicsState, resources: Resources) -> list[GraphicsObject]:
        state_stack, objects = [state], []
        for operations, transform, linear_part, x, y, body in iter_blocks(content):
            if operations:
                drawings = self._parse_operations(operations, state_stack, resources)
                objects += [GraphicsObject(drawing, 0, 0, GraphicsState(_UNCLIPPED)) for drawing in drawings]
                state = state_stack[-1]
            if body:
                key = state, linear_part, body, resources.find_object_numbers(body)
                if (block_drawings := self._block_drawings.get(key)) is None:
                    block_drawings = self._block_drawings[key] = self._parse_block(linear_part, body, state, resources)
                page_x, page_y = state.matrix.transform_point(float(x), float(y))
                for drawing in block_drawings:
                    objects.append(GraphicsObject(drawing, page_x, page_y, state, transform))
        return objects

    def _parse_block(
        self, linear_part: bytes, body: bytes, outer_state: GraphicsState, resources: Resources
    ) -> list[Drawing]:
        """Parse `body` with its origin at (0, 0). Most blocks start with the same few fill colours."""
        fill_match = _FILL_COLOUR.match(body)
        colour_operations = fill_match[0] if fill_match else b""
        key = outer_state, linear_part, colour_operations, resources.find_object_numbers(colour_operations)
        if (state := self._block_states.get(key)) is None:
            matrix = Matrix(*map(float, linear_part.split())).concatenate(Matrix(*outer_state.matrix[:4]))
            state_stack = [outer_state._replace(clip=_UNCLIPPED, matrix=matrix, setup=b"", colourless_setup=b"")]
            self._parse_operations(colour_operations, state_stack, resources)
            state = self._block_states[key] = state_stack[-1]
        return self._parse_operations(body[len(colour_operations) :], [state], resources)

    def _parse_operations(
        self, operations: bytes, state_stack: list[GraphicsState], resources: Resources
    ) -> list[Drawing]:
        """The last item of `state_stack` is the current state. The stack is updated in place."""
        operation_iterator = iter_operations(operations)
        drawings = []
        for operands, operator in operation_iterator:
            state = state_stack[-1]
            if operator == b"q":
                state_stack.append(state)
            elif operator == b"Q":
                state_stack.pop()
            elif operator == b"BT":
                drawings.append(self._parse_text_object(operation_iterator, state, resources))
            elif operator in _FILL_OPERATORS or operator in _STROKE_OPERATORS:
                is_filled, is_stroked = operator in _FILL_OPERATORS, operator in _STROKE_OPERATORS
                drawings.append(Drawing("path", state, operands + operator, is_filled, is_stroked))
            elif operator == b"Do":
                drawings.append(self._parse_xobject(resources.get_object(operands), state, operands + operator))
            elif operator == b"sh":
                drawings.append(Drawing("group", state, operands + operator))
            elif operator not in _IGNORED_OPERATORS:
                state_stack[-1] = _apply_state_operator(state, operands, operator, resources)
        return [drawing for drawing in drawings if drawing.kind != "text" or drawing.runs]

    def _parse_xobject(self, xobject: Any, state: GraphicsState, operations: bytes) -> Drawing:
        if xobject["/Subtype"] == "/Image":
            return Drawing("image", state, operations, image_xobject=xobject)
        matrix = Matrix(*map(float, xobject.get("/Matrix", ()))).concatenate(state.matrix)
        clip = matrix.transform_rectangle(Rectangle(*map(float, xobject["/BBox"]))).intersect(state.clip)
        children = self._parse_content(
            xobject.get_data(), GraphicsState(clip, matrix), Resources(xobject["/Resources"])
        )
        return Drawing("group", state._replace(clip=clip), operations, children=children)

    def _parse_text_object(
        self, operation_iterator: Iterator[tuple[bytes, bytes]], state: GraphicsState, resources: Resources
    ) -> Drawing:
        """Consume `operation_iterator` up to `ET`. Typst positions every run with `Tm`."""
        operations, runs, render_mode, text_matrix = [b"BT"], [], 0, Matrix()
        for operands, operator in operation_iterator:
            operations.append(operands + operator)
            if operator == b"ET":
                break
            if operator == b"Tf":
                name, size = operands.split()
                font, font_matrix = self._get_font(resources, name), Matrix(a=float(size), d=float(size))
            elif operator == b"Tm":
                text_matrix = Matrix(*map(float, operands.split()))
            elif operator == b"Tr":
                render_mode = int(operands)
            elif operator in (b"Tj", b"TJ"):
                glyphs, width = font.measure_text(operands)
                runs.append(
                    TextRun(font, glyphs, width, font_matrix.concatenate(text_matrix).concatenate(state.matrix))
                )
            elif operator not in _IGNORED_OPERATORS:
                raise UnsupportedOperatorError(operator.decode("latin-1"))
        is_filled, is_stroked = render_mode in (0, 2), render_mode in (1, 2)
        return Drawing("text", state, b"".join(operations), is_filled, is_stroked, tuple(runs))

    def _get_font(self, resources: Resources, name: bytes) -> PdfFont:
        object_number = resources.object_numbers[name]
        if object_number not in self._fonts_by_object_number:
            self._fonts_by_object_number[object_number] = PdfFont(resources.get_object(name))
        return self._fonts_by_object_number[object_number]


def _apply_state_operator(
    state: GraphicsState, operands: bytes, operator: bytes, resources: Resources
) -> GraphicsState:
    operation = operands + operator + (b" n\n" if operator in (b"W", b"W*") else b"\n")
    setup = state.setup + operation
    if operator.lower() in _COLOUR_OPERATORS:
        if operator.islower():
            return state._replace(setup=setup, fill=_parse_colour(state.fill, operands, operator, resources))
        return state._replace(setup=setup, stroke=_parse_colour(state.stroke, operands, operator.lower(), resources))
    if operator == b"gs":
        # Typst uses these only for opacity, blending and soft masks.
        return state._replace(setup=setup, is_opaque=False)
    colourless = state.colourless_setup + operation
    if operator == b"cm":
        matrix = Matrix(*parse_numbers(operands)).concatenate(state.matrix)
        return state._replace(setup=setup, colourless_setup=colourless, matrix=matrix)
    if operator in (b"W", b"W*"):
        clip = compute_path_bounds(operands, state).intersect(state.clip)
        return state._replace(setup=setup, colourless_setup=colourless, clip=clip)
    if operator in _LINE_STYLE_OPERATORS:
        width = float(operands) if operator == b"w" else state.line_width
        return state._replace(setup=setup, colourless_setup=colourless, line_width=width)
    raise UnsupportedOperatorError(operator.decode("latin-1"))


def _parse_colour(current: Colour | None, operands: bytes, operator: bytes, resources: Resources) -> Colour | None:
    if operator == b"cs":
        # Typst's only ICC-based colour spaces are sRGB and grey.
        is_solid = operands.strip() != b"/Pattern" and resources.get_object(operands)[0] == "/ICCBased"
        return (0,) if is_solid else None
    if operator == b"scn" and current is None:
        return None
    return tuple([min(1, max(0, value)) for value in parse_numbers(operands)])
