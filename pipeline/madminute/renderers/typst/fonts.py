"""The fonts available to Typst: built-in, custom, and embedded in Typst."""

from collections.abc import Mapping
from pathlib import Path

import font_source_sans_pro
import font_source_serif_pro
import fontpkg_chakra_petch
import fontpkg_ibm_plex_serif
import typst

from madminute.findings.errors import MadminuteError
from madminute.findings.messages import format_suggestion
from madminute.renderers.typst.compile_job import load_font_book

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
# These packages hold each font as an .otf file too, and Typst would use whichever the system happened to list first.
_BUILT_IN_FONT_FILES = [
    Path(package.font_directory, f"{family}-{style}.ttf")
    for package, family in ((font_source_sans_pro, "SourceSansPro"), (font_source_serif_pro, "SourceSerifPro"))
    for style in ("Regular", "It", "Semibold", "Bold", "BoldIt")
]
_THEME_FONT_DIRECTORIES = [fontpkg_chakra_petch.ROOT / "files", fontpkg_ibm_plex_serif.ROOT / "files"]


def find_built_in_font(family: str, style: str) -> Path | None:
    """Return the file for a `style` such as `Bold`, or None if the font is embedded in Typst or is not built in."""
    name = f"{family.replace(' ', '')}-{style}.ttf".casefold()
    files = [*_BUILT_IN_FONT_FILES, *(path for directory in _THEME_FONT_DIRECTORIES for path in directory.iterdir())]
    return next((path for path in files if path.name.casefold() == name), None)


def read_custom_fonts(directory: Path) -> dict[str, bytes]:
    """Return the content of each font file under `directory`, keyed by its relative path with `-` for `/`."""
    paths = [
        path for path in directory.rglob("*") if path.suffix.lower() in FONT_SUFFIXES and not path.name.startswith(".")
    ]
    return {path.relative_to(directory).as_posix().replace("/", "-"): path.read_bytes() for path in sorted(paths)}


class FontLibrary:
    def __init__(self, directory: Path, custom_fonts: Mapping[str, bytes]) -> None:
        directory.mkdir()
        built_in = {path.name: path.read_bytes() for path in _BUILT_IN_FONT_FILES}
        for name, data in (built_in | dict(custom_fonts)).items():
            (directory / name).write_bytes(data)
        self.directories = (directory, *_THEME_FONT_DIRECTORIES)
        fonts_by_priority = sorted(load_font_book(self.directories).fonts(), key=_get_fallback_priority)
        self._families = {font.family.casefold(): font.family for font in fonts_by_priority}

    def build_fallback_chain(self, *requested_families: str) -> list[str]:
        """Return `requested_families`, followed by all other families in fallback order."""
        for name in requested_families:
            if name.casefold() not in self._families:
                raise MadminuteError(
                    f"There is no font “{name}”. {format_suggestion(name, self._families)}"
                    "Put its .ttf or .otf files in the project's fonts directory. "
                    f"The fonts found are: {', '.join(self._families.values())}."
                )
        preferred_families = [self._families[name.casefold()] for name in requested_families]
        return list(dict.fromkeys([*preferred_families, *self._families.values()]))


def _get_fallback_priority(font: typst.FontInfo) -> tuple[int, str]:
    if font.path is None:
        # Libertinus Serif is Typst's embedded text font.
        return (2 if font.family == "Libertinus Serif" else 3), font.family
    if Path(font.path).parent in _THEME_FONT_DIRECTORIES:
        return 4, font.family
    return (0 if font.family.startswith("Source S") else 1), font.family
