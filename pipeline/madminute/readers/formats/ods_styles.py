"""The fonts of an ODS workbook, and its rich text."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from madminute.readers.formats.rich_text import MIN_BOLD_WEIGHT, PLAIN_FONT, Font, TextRun, VerticalAlignment

STYLE_NAMESPACE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
TEXT_NAMESPACE = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_WHITE_SPACE = {f"{TEXT_NAMESPACE}s": " ", f"{TEXT_NAMESPACE}tab": " ", f"{TEXT_NAMESPACE}line-break": "\n"}


class OdsStyles:
    """Style properties by name. An unset property is inherited from the parent style or the enclosing element."""

    def __init__(self) -> None:
        self._properties: dict[str | None, dict[str, str]] = {}

    def add(self, style: Element) -> None:
        properties = dict(self._properties.get(style.get(f"{STYLE_NAMESPACE}parent-style-name"), {}))
        for text_properties in style.iterfind(f"{STYLE_NAMESPACE}text-properties"):
            properties.update(text_properties.attrib)
        name = style.get(f"{STYLE_NAMESPACE}name", "")
        self._properties[name] = properties
        # Conditional formats refer to a style by its display name.
        self._properties.setdefault(style.get(f"{STYLE_NAMESPACE}display-name", name), properties)

    def resolve_font(self, style_name: str | None, inherited_font: Font = PLAIN_FONT) -> Font:
        properties = self._properties.get(style_name)
        if not properties:
            return inherited_font
        line_through = properties.get(f"{STYLE_NAMESPACE}text-line-through-style") or properties.get(
            f"{STYLE_NAMESPACE}text-line-through-type"
        )
        position = properties.get(f"{STYLE_NAMESPACE}text-position")
        weight, slant = properties.get(f"{_FO}font-weight"), properties.get(f"{_FO}font-style")
        return Font(
            is_struck=inherited_font.is_struck if line_through is None else line_through != "none",
            vertical_alignment=inherited_font.vertical_alignment
            if position is None
            else _parse_text_position(position),
            is_bold=inherited_font.is_bold if weight is None else _is_bold(weight),
            is_italic=inherited_font.is_italic if slant is None else slant != "normal",
        )

    def parse_cell_runs(self, cell: Element, cell_font: Font) -> list[TextRun]:
        runs: list[TextRun] = []
        for paragraph in cell.findall(f"{TEXT_NAMESPACE}p"):
            if runs:
                runs.append(TextRun("\n", PLAIN_FONT))
            runs += self._iter_runs(paragraph, cell_font)
        return runs

    def _iter_runs(self, element: Element, inherited_font: Font) -> Iterator[TextRun]:
        font = self.resolve_font(element.get(f"{TEXT_NAMESPACE}style-name"), inherited_font)
        yield TextRun(_WHITE_SPACE.get(element.tag) or element.text or "", font)
        for child in element:
            yield from self._iter_runs(child, font)
            yield TextRun(child.tail or "", font)


def _is_bold(weight: str) -> bool:
    return int(weight) >= MIN_BOLD_WEIGHT if weight.isdecimal() else weight == "bold"


def _parse_text_position(text_position: str) -> VerticalAlignment:
    """`text_position` is `super`, `sub` or a percentage of the font height, followed by a font size."""
    shift = text_position.split()[0]
    if shift == "super":
        return "raised"
    if shift == "sub":
        return "lowered"
    percent = float(shift.removesuffix("%"))
    if percent == 0:
        return "baseline"
    return "raised" if percent > 0 else "lowered"
