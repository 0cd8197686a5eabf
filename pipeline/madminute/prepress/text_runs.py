"""PDF font metrics, and the bounds of text runs."""

import re
import struct
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from madminute.prepress.content_stream import parse_text_operands
from madminute.prepress.geometry import Matrix, Rectangle

_BFCHAR_BLOCK = re.compile(rb"beginbfchar(.*?)endbfchar", re.DOTALL)
_BFCHAR_ENTRY = re.compile(rb"<(\w+)>\s*<(\w+)>")


class PdfFont:
    def __init__(self, dictionary: Any) -> None:
        self.dictionary = dictionary
        # Typst writes colour fonts, such as emoji, as Type 3.
        self.is_monochrome = dictionary["/Subtype"] == "/Type0"

    def measure_text(self, operands: bytes) -> tuple[tuple[int, ...], float]:
        """Return the glyph ids in the `operands` of `Tj` or `TJ`, and their total width in ems."""
        codes, kerning = parse_text_operands(operands)
        glyphs = struct.unpack(f">{len(codes) // 2}H", codes) if self.is_monochrome else tuple(codes)
        # A wrapped line keeps its trailing space.
        while glyphs and self._characters.get(glyphs[-1]) == " ":
            glyphs = glyphs[:-1]
        width = sum([self._widths.get(glyph, 0) for glyph in glyphs]) - kerning
        return glyphs, width / 1000

    def decode_glyphs(self, glyphs: tuple[int, ...]) -> str:
        return "".join([self._characters.get(glyph, "") for glyph in glyphs])

    @cached_property
    def _widths(self) -> dict[int, float]:
        """The width of each glyph id, in thousandths of an em."""
        if not self.is_monochrome:
            scale = 1000 * float(self.dictionary["/FontMatrix"][0])
            widths = enumerate(self.dictionary["/Widths"], self.dictionary["/FirstChar"])
            return {glyph: scale * float(width) for glyph, width in widths}
        # Typst writes triples of first glyph id, last glyph id and width.
        width_array = self.dictionary["/DescendantFonts"][0].get_object()["/W"]
        ranges = zip(width_array[::3], width_array[1::3], width_array[2::3], strict=True)
        return {glyph: float(width) for first, last, width in ranges for glyph in range(first, last + 1)}

    @cached_property
    def _characters(self) -> dict[int, str]:
        if "/ToUnicode" not in self.dictionary:
            return {}
        mappings = b"".join(_BFCHAR_BLOCK.findall(self.dictionary["/ToUnicode"].get_data()))
        pairs = _BFCHAR_ENTRY.findall(mappings)
        return {int(glyph, 16): bytes.fromhex(text.decode()).decode("utf-16-be") for glyph, text in pairs}


@dataclass
class TextRun:
    """Glyphs on one baseline. `matrix` maps ems from the run's origin to the coordinates of its `Drawing`."""

    font: PdfFont
    glyphs: tuple[int, ...]
    width: float
    matrix: Matrix

    @property
    def text(self) -> str:
        return self.font.decode_glyphs(self.glyphs)

    @cached_property
    def cap_height_bounds(self) -> Rectangle:
        """The box from the baseline to the approximate cap height."""
        return self.matrix.transform_rectangle(Rectangle(0, 0, self.width, 0.65))

    @property
    def outer_bounds(self) -> Rectangle:
        """The box that includes accents, descenders and swashes."""
        return self.matrix.transform_rectangle(Rectangle(0, 0, self.width, 0.7).expand(0.6))
