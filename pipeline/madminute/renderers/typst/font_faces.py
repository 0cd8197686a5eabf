"""Finding the bold and italic faces that a theme uses and its font families lack."""

import tempfile
from pathlib import Path
from typing import NamedTuple

import typst
from msgspec.structs import asdict

from madminute.config.themes import ThemeFonts
from madminute.renderers.typst.compile_job import load_font_book
from madminute.renderers.typst.fonts import FontLibrary, read_custom_fonts

_MIN_BOLD_WEIGHT = 600
_SAMPLE_SOURCE = b"""#set page(width: auto, height: auto)
#text(font: sys.inputs.family, fallback: false, weight: sys.inputs.weight, style: sys.inputs.style)[Aa1]"""


class _Face(NamedTuple):
    is_bold: bool
    is_italic: bool


_FACES = {"bold": _Face(True, False), "italic": _Face(False, True), "bold italic": _Face(True, True)}
_REQUIRED_FACES = {"body": list(_FACES), "prose": list(_FACES), "heading": ["bold"], "label": ["bold"]}


def find_missing_faces(theme_fonts: ThemeFonts, font_directory: Path) -> dict[str, list[str]]:
    """Map each family in `theme_fonts` that lacks a required face to the names of those faces.

    A family that is not installed is omitted, because `FontLibrary.build_fallback_chain` reports it.
    """
    required: dict[str, set[str]] = {}
    for role, family in asdict(theme_fonts).items():
        required.setdefault(family, set()).update(_REQUIRED_FACES[role])
    with tempfile.TemporaryDirectory(prefix="madminute-") as directory:
        font_book = load_font_book(FontLibrary(Path(directory, "fonts"), read_custom_fonts(font_directory)).directories)
        missing = {
            family: [
                name for name, face in _FACES.items() if name in names and _is_face_missing(font_book, family, face)
            ]
            for family, names in required.items()
        }
    return {family: names for family, names in missing.items() if names}


def _is_face_missing(font_book: typst.Fonts, family: str, face: _Face) -> bool:
    fonts = [font for font in font_book.fonts() if font.family.casefold() == family.casefold()]
    listed_faces = {_Face(font.weight >= _MIN_BOLD_WEIGHT, font.style != "normal") for font in fonts}
    if not fonts or face in listed_faces:
        return False
    # A variable font is listed only at its default instance, so samples with and without each trait are compared.
    sample = _render_sample(font_book, family, face)
    simpler_faces = {face._replace(is_bold=False), face._replace(is_italic=False)} - {face}
    return any(sample == _render_sample(font_book, family, simpler_face) for simpler_face in simpler_faces)


def _render_sample(font_book: typst.Fonts, family: str, face: _Face) -> object:
    weight, style = "bold" if face.is_bold else "regular", "italic" if face.is_italic else "normal"
    inputs = {"family": family, "weight": weight, "style": style}
    return typst.compile(_SAMPLE_SOURCE, font_paths=font_book, format="png", sys_inputs=inputs)
