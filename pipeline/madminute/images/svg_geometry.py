"""Lengths, transform matrices and bounding boxes in an SVG. An unknown quantity is NaN."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_LENGTH = re.compile(rf"({_NUMBER.pattern})\s*([a-z%]*)")
_PIXELS_PER_UNIT = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_TRANSFORM_FUNCTION = re.compile(r"([a-zA-Z]{1,9})\s*\(([^()]*)\)")
_PATH_COMMAND = re.compile("([MLHVCSQTAZ])([^MLHVCSQTAZ]*)", re.IGNORECASE)
_PARAMETER_COUNTS = {"m": 2, "l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4}
Point = tuple[float, float]


class Matrix(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def transform_point(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def multiply_by(self, other: "Matrix") -> "Matrix":
        linear = self._replace(e=0, f=0)
        return Matrix(
            *linear.transform_point(other.a, other.b),
            *linear.transform_point(other.c, other.d),
            *self.transform_point(other.e, other.f),
        )


UNKNOWN_MATRIX = Matrix(*[math.nan] * 6)


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.bottom - self.top

    def add_margin(self, horizontal: float, vertical: float) -> "Bounds":
        return Bounds(self.left - horizontal, self.top - vertical, self.right + horizontal, self.bottom + vertical)

    def is_outside(self, area: "Bounds", matrix: Matrix) -> bool:
        """Return whether these bounds, transformed by `matrix`, miss `area`. False if any quantity is unknown."""
        corners = [matrix.transform_point(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]
        box = _enclose_points(corners)
        return box.right < area.left or box.left > area.right or box.bottom < area.top or box.top > area.bottom


UNKNOWN_BOUNDS = Bounds(*[math.nan] * 4)


def parse_numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]


def parse_length(text: str, percentage_base: float = math.nan, font_size: float = math.nan) -> float:
    """Return the length in pixels."""
    match = _LENGTH.fullmatch(text.strip())
    units = _PIXELS_PER_UNIT | {"%": percentage_base / 100, "em": font_size}
    return float(match[1]) * units.get(match[2], math.nan) if match else math.nan


def parse_transform(text: str) -> Matrix:
    """Parse a `transform` attribute."""
    matrix = Matrix()
    for name, arguments in _TRANSFORM_FUNCTION.findall(text):
        matrix = matrix.multiply_by(_build_matrix(name, parse_numbers(arguments)))
    return matrix


def _build_matrix(name: str, numbers: list[float]) -> Matrix:
    match name, numbers if all(map(math.isfinite, numbers)) else []:
        case "matrix", [_, _, _, _, _, _]:
            return Matrix(*numbers)
        case "translate", [x, *rest]:
            return Matrix(e=x, f=rest[0] if rest else 0)
        case "scale", [x, *_]:
            return Matrix(a=x, d=numbers[-1])
        case "rotate", [degrees]:
            sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
            return Matrix(cosine, sine, -sine, cosine)
        case "rotate", [degrees, x, y]:
            return Matrix(e=x, f=y).multiply_by(_build_matrix(name, [degrees])).multiply_by(Matrix(e=-x, f=-y))
    return UNKNOWN_MATRIX


def compute_shape_bounds(element: Element) -> Bounds:
    """Return the bounds of a shape or image, without its stroke. A path's bounds include its control points."""

    def get_lengths(*names: str) -> list[float]:
        return [parse_length(element.get(name, "0" if name[0] in "xyc" else "")) for name in names]

    if element.tag in ("rect", "image"):
        x, y, width, height = get_lengths("x", "y", "width", "height")
        return _enclose_points([(x, y), (x + width, y + height)])
    if element.tag in ("circle", "ellipse"):
        x, y, rx, ry = get_lengths("cx", "cy", *(("r", "r") if element.tag == "circle" else ("rx", "ry")))
        return _enclose_points([(x - rx, y - ry), (x + rx, y + ry)])
    if element.tag == "path":
        return _enclose_points(list(_iterate_path_points(element.get("d", ""))))
    numbers = get_lengths("x1", "y1", "x2", "y2") if element.tag == "line" else parse_numbers(element.get("points", ""))
    return _enclose_points(list(zip(numbers[::2], numbers[1::2], strict=False)))


def estimate_text_bounds(element: Element, font_size: float, extends_left: bool) -> Bounds:
    """Return bounds that contain a horizontal `text` element in any font. `font_size` is its largest."""
    parts = list(element.iter())
    if any(part.tag == "textPath" or "textLength" in part.attrib for part in parts):
        return UNKNOWN_BOUNDS

    def list_lengths(name: str) -> list[float]:
        texts = [text for part in parts for text in part.get(name, "").replace(",", " ").split()]
        return [parse_length(text, font_size=font_size) for text in texts]

    xs, ys = (list_lengths(name) + ([] if _has_start_position(element, name) else [0]) for name in "xy")
    if not (xs and ys):
        return UNKNOWN_BOUNDS
    anchors = _enclose_points([(x, ys[0]) for x in xs] + [(xs[0], y) for y in ys])
    runs = ["".join(child.itertext()) + (child.tail or "") for child in element]
    is_positioned_by_line = all("x" in child.attrib for child in element)
    lengths = [len(run) for run in (element.text or "", *runs)]
    advance = 1.1 * font_size * (max(lengths) if is_positioned_by_line else sum(lengths))
    bounds = anchors._replace(left=anchors.left - advance * extends_left, right=anchors.right + advance)
    dx, dy = (sum(map(abs, list_lengths(name))) for name in ("dx", "dy"))
    return bounds.add_margin(dx + font_size, dy + 1.5 * font_size)


def _has_start_position(element: Element, name: str) -> bool:
    starts_with_child = len(element) > 0 and not (element.text or "").strip()
    return name in element.attrib or (starts_with_child and _has_start_position(element[0], name))


def _enclose_points(points: Sequence[Point]) -> Bounds:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return Bounds(min(xs), min(ys), max(xs), max(ys)) if points and math.isfinite(sum(xs + ys)) else UNKNOWN_BOUNDS


def _iterate_path_points(data: str) -> Iterator[Point]:
    """Yield points whose convex hull contains the path."""
    current = start = control = (0.0, 0.0)
    for letter, arguments in _PATH_COMMAND.findall(data):
        command, numbers = letter.lower(), parse_numbers(arguments)
        if command == "z":
            current = control = start
            continue
        count = _PARAMETER_COUNTS.get(command, 7 if command == "a" else 0)
        # The second test finds arc flags that are written without separators.
        if not count or len(numbers) % count or (command == "a" and not {*numbers[3::7], *numbers[4::7]} <= {0, 1}):
            yield math.nan, math.nan
            return
        for index in range(0, len(numbers), count):
            values = numbers[index : index + count]
            x, y = current if letter.islower() else (0, 0)
            if command in "hv":
                points = [(x + values[0], current[1]) if command == "h" else (current[0], y + values[0])]
            else:
                pairs = values[-2:] if command == "a" else values
                points = [(x + dx, y + dy) for dx, dy in zip(pairs[::2], pairs[1::2], strict=True)]
            if command == "s":
                yield 2 * current[0] - control[0], 2 * current[1] - control[1]
            if command == "a" and (minor_radius := min(map(abs, values[:2]))):
                major_radius = max(map(abs, values[:2]))
                reach = max(2 * major_radius, math.dist(current, points[0]) * major_radius / minor_radius)
                yield from ((current[0] + offset, current[1] + offset) for offset in (-reach, reach))
            yield from points
            current, control = points[-1], points[-2 if command in "cs" else -1]
            if command == "m" and index == 0:
                start = current
