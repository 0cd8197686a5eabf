"""Adding the built-in styles to a Word manuscript. A style that it already has is not modified."""

from collections.abc import Iterable
from copy import deepcopy

from docx.document import Document
from docx.oxml.ns import qn

from madminute.readers.word.text import VALUE_ATTRIBUTE, Element
from madminute.renderers.word_tables import DEFAULT_FONT_SIZE

_ID = qn("w:styleId")
_REFERENCES = (qn("w:pStyle"), qn("w:rStyle"), qn("w:tblStyle"), qn("w:basedOn"))


class StyleMerger:
    """Styles are matched by name, since Word in another language gives them other ids."""

    def __init__(self, document: Document, built_in_styles: Element) -> None:
        self._styles_element: Element = document.styles.element
        self._document_styles = {
            _get_lowercase_style_name(style): style for style in self._styles_element.iter(qn("w:style"))
        }
        self._built_in_styles = {style.get(_ID, ""): style for style in built_in_styles.iter(qn("w:style"))}
        self._id_mapping: dict[str, str] = {}

    @property
    def table_font_size(self) -> float:
        """The size of a table's figures, in points."""
        style = self._document_styles.get("table figure", self._built_in_styles.get("TableFigure"))
        size = None if style is None else style.find(f"{qn('w:rPr')}/{qn('w:sz')}")
        half_points = "" if size is None else size.get(VALUE_ATTRIBUTE, "")
        return int(half_points) / 2 if half_points.isdecimal() else DEFAULT_FONT_SIZE

    def get_names_by_id(self) -> dict[str, str]:
        """Map the id of each style in the manuscript to its name in lower case."""
        return {style.get(_ID, ""): name for name, style in self._document_styles.items()}

    def remap_style_references(self, blocks: Iterable[Element]) -> None:
        """Replace the built-in style ids in `blocks` with the manuscript's, adding any missing style."""
        for block in blocks:
            for reference in block.iter(*_REFERENCES):
                built_in_id = reference.get(VALUE_ATTRIBUTE, "")
                if built_in_id not in self._id_mapping:
                    self._map_style_id(built_in_id)
                reference.set(VALUE_ATTRIBUTE, self._id_mapping[built_in_id])

    def _map_style_id(self, built_in_id: str) -> None:
        built_in_style = self._built_in_styles.get(built_in_id)
        if built_in_style is None:
            self._id_mapping[built_in_id] = built_in_id
        elif _get_lowercase_style_name(built_in_style) in self._document_styles:
            self._id_mapping[built_in_id] = self._document_styles[_get_lowercase_style_name(built_in_style)].get(
                _ID, built_in_id
            )
        else:
            self._add_style(built_in_id, deepcopy(built_in_style))

    def _add_style(self, built_in_id: str, style: Element) -> None:
        used_ids = {existing_style.get(_ID) for existing_style in self._document_styles.values()}
        new_id = built_in_id
        while new_id in used_ids:
            new_id += "0"
        style.set(_ID, new_id)
        self._id_mapping[built_in_id] = new_id
        self._document_styles[_get_lowercase_style_name(style)] = style
        self.remap_style_references([style])
        self._styles_element.append(style)


def _get_lowercase_style_name(style: Element) -> str:
    name = style.find(qn("w:name"))
    return "" if name is None else name.get(VALUE_ATTRIBUTE, "").lower()
