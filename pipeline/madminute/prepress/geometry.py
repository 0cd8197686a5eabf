"""Rectangles and affine transformations in PDF coordinates: points from the page's bottom left corner."""

import math
from collections.abc import Iterable
from typing import NamedTuple


class Rectangle(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def is_empty(self) -> bool:
        return self.width <= 0 or self.height <= 0

    def expand(self, margin: float) -> "Rectangle":
        return Rectangle(self.left - margin, self.bottom - margin, self.right + margin, self.top + margin)

    def translate(self, x: float, y: float) -> "Rectangle":
        return Rectangle(self.left + x, self.bottom + y, self.right + x, self.top + y)

    def intersect(self, other: "Rectangle") -> "Rectangle":
        left, bottom = max(self.left, other.left), max(self.bottom, other.bottom)
        return Rectangle(left, bottom, min(self.right, other.right), min(self.top, other.top))

    def contains(self, other: "Rectangle") -> bool:
        return (
            self.left <= other.left
            and self.bottom <= other.bottom
            and other.right <= self.right
            and other.top <= self.top
        )


def compute_bounding_box(rectangles: Iterable[Rectangle]) -> Rectangle:
    lefts, bottoms, rights, tops = zip(*rectangles, strict=True)
    return Rectangle(min(lefts), min(bottoms), max(rights), max(tops))


class Matrix(NamedTuple):
    """An affine transformation, with its components in the order of the `cm` operator."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    x: float = 0
    y: float = 0

    @property
    def x_scale(self) -> float:
        return math.hypot(self.a, self.b)

    @property
    def y_scale(self) -> float:
        return math.hypot(self.c, self.d)

    def transform_point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.x, self.b * x + self.d * y + self.y

    def transform_rectangle(self, rectangle: Rectangle) -> Rectangle:
        """Return the axis-aligned bounding box of the transformed `rectangle`."""
        a, b, c, d, x, y = self
        left, bottom, right, top = rectangle
        xs = a * left + c * bottom, a * left + c * top, a * right + c * bottom, a * right + c * top
        ys = b * left + d * bottom, b * left + d * top, b * right + d * bottom, b * right + d * top
        return Rectangle(min(xs) + x, min(ys) + y, max(xs) + x, max(ys) + y)

    def concatenate(self, outer: "Matrix") -> "Matrix":
        """Return the matrix that applies this one and then `outer`."""
        a, b = self.a * outer.a + self.b * outer.c, self.a * outer.b + self.b * outer.d
        c, d = self.c * outer.a + self.d * outer.c, self.c * outer.b + self.d * outer.d
        return Matrix(a, b, c, d, *outer.transform_point(self.x, self.y))
