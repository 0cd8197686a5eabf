"""The graphics objects of a page, each of which can be drawn independently."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from madminute.prepress.cmyk_conversion import Colour
from madminute.prepress.content_stream import parse_numbers
from madminute.prepress.geometry import Matrix, Rectangle, compute_bounding_box
from madminute.prepress.images import is_pdfx_compatible_image
from madminute.prepress.text_runs import TextRun

_UNIT_SQUARE = Rectangle(0, 0, 1, 1)
# A mitre join extends at most this many line widths beyond its vertex.
_MAX_MITRE_RATIO = 5


class GraphicsState(NamedTuple):
    # The bounding box of the clipping path.
    clip: Rectangle
    matrix: Matrix = Matrix()
    # The operations that produce this state, with and without the colour operations.
    setup: bytes = b""
    colourless_setup: bytes = b""
    # None for a gradient, a pattern or a spot colour.
    fill: Colour | None = (0,)
    stroke: Colour | None = (0,)
    line_width: float = 1
    is_opaque: bool = True


@dataclass(eq=False)
class Drawing:
    """The position-independent part of a graphics object. Its coordinates are in points from the object's origin."""

    kind: Literal["path", "text", "image", "group"]
    state: GraphicsState
    operations: bytes
    is_filled: bool = False
    is_stroked: bool = False
    runs: tuple[TextRun, ...] = ()
    image_xobject: Any = None
    children: Sequence["GraphicsObject"] = ()

    @cached_property
    def is_pdfx_compatible(self) -> bool:
        """Whether the object needs only colour conversion, and no rasterization."""
        if self.kind == "group" or not self.state.is_opaque:
            return False
        if self.kind == "image":
            return is_pdfx_compatible_image(self.image_xobject)
        if (self.is_filled and self.state.fill is None) or (self.is_stroked and self.state.stroke is None):
            return False
        return all(run.font.is_monochrome for run in self.runs)

    @property
    def font_size(self) -> float:
        return max(run.matrix.y_scale for run in self.runs)

    @property
    def line_width(self) -> float:
        return self.state.line_width * self.state.matrix.x_scale

    @cached_property
    def bounds(self) -> Rectangle:
        """A bounding box that may be larger than the drawing."""
        if self.kind == "text":
            bounds = compute_bounding_box(run.outer_bounds for run in self.runs)
        elif self.kind == "path":
            bounds = compute_path_bounds(self.operations, self.state)
        elif self.kind == "image":
            bounds = self.state.matrix.transform_rectangle(_UNIT_SQUARE)
        else:
            bounds = self.state.clip
        if self.is_stroked:
            bounds = bounds.expand(_MAX_MITRE_RATIO * self.line_width)
        return bounds.intersect(self.state.clip)


class GraphicsObject(NamedTuple):
    """A drawing with its origin at (`x`, `y`) on the page. Objects that differ only in position share one drawing."""

    drawing: Drawing
    x: float
    y: float
    # `outer_state` and then the `cm` operation `transform` precede the drawing's own setup.
    outer_state: GraphicsState
    transform: bytes = b""

    @property
    def clip(self) -> Rectangle:
        return self.drawing.state.clip.translate(self.x, self.y).intersect(self.outer_state.clip)

    @property
    def bounds(self) -> Rectangle:
        return self.drawing.bounds.translate(self.x, self.y).intersect(self.outer_state.clip)


def flatten_groups(objects: Iterable[GraphicsObject]) -> Iterator[GraphicsObject]:
    for graphics_object in objects:
        if graphics_object.drawing.kind != "group":
            yield graphics_object
            continue
        x, y = graphics_object.x, graphics_object.y
        for child in flatten_groups(graphics_object.drawing.children):
            clip = child.outer_state.clip.translate(x, y).intersect(graphics_object.clip)
            yield GraphicsObject(child.drawing, child.x + x, child.y + y, GraphicsState(clip))


def compute_path_bounds(path: bytes, state: GraphicsState) -> Rectangle:
    values = parse_numbers(path)
    # `re` takes a width and a height. All other path operands are coordinate pairs.
    if b"re" in path or not values:
        return state.clip
    xs, ys = values[::2], values[1::2]
    return state.matrix.transform_rectangle(Rectangle(min(xs), min(ys), max(xs), max(ys)))
