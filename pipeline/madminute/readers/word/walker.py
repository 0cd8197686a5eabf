"""Iterate over the paragraphs and tables of a Word document in reading order, with their locations."""

from collections.abc import Iterator
from typing import NamedTuple

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree

from madminute.findings.errors import MadminuteError
from madminute.findings.finding import SourceLocation
from madminute.findings.messages import quote_value
from madminute.readers.word.text import (
    CELL_TAG,
    PARAGRAPH_TAG,
    ROW_TAG,
    TABLE_TAG,
    VALUE_ATTRIBUTE,
    Element,
    extract_paragraph_text,
    is_joined_to_next,
    iter_children,
)

_TEXT_BOX = qn("w:txbxContent")
_MAX_HEADING_LEVEL = 6
_AUXILIARY_PARTS = {
    RELATIONSHIP_TYPE.FOOTNOTES: "a footnote",
    RELATIONSHIP_TYPE.ENDNOTES: "an endnote",
    RELATIONSHIP_TYPE.HEADER: "a page header",
    RELATIONSHIP_TYPE.FOOTER: "a page footer",
}


class WordParagraph(NamedTuple):
    element: Element
    text: str
    # A heading's level, from 1.
    level: int | None
    location: SourceLocation


class WordTableRow(NamedTuple):
    # One for each column of the table's grid. A merged cell's text is in its first column, and in each of its rows.
    cells: list[str]
    location: SourceLocation
    has_nested_table: bool


class WordTable(NamedTuple):
    rows: list[WordTableRow]


class DocumentWalker:
    """Yields all paragraphs, including those in tables and text boxes. A table precedes its paragraphs."""

    def __init__(self, document: Document, file: str, *, include_hidden: bool = False) -> None:
        self._document, self._file, self._include_hidden = document, file, include_hidden
        self._heading_levels = _map_heading_levels(document)
        self._heading = ""
        self._paragraphs_under_heading = 0
        self._paragraph_count = 0
        self._table_count = 0

    def __iter__(self) -> Iterator[WordParagraph | WordTable]:
        return self._walk_container(self._document.element, None)

    def iter_auxiliary_parts(self) -> Iterator[list[WordParagraph | WordTable]]:
        """Yield the contents of each footnote, endnote, page header and page footer."""
        self._heading = ""
        for relationship in self._document.part.rels.values():
            description = _AUXILIARY_PARTS.get(relationship.reltype)
            if description is None or relationship.is_external:
                continue
            try:
                root = parse_xml(relationship.target_part.blob)
            except etree.XMLSyntaxError:
                raise MadminuteError(f"{self._file} has invalid XML in {description}. Save it again in Word.") from None
            for container in list(iter_children(root, qn("w:footnote"), qn("w:endnote"))) or [root]:
                yield list(self._walk_container(container, self._create_next_location(description)))

    def _walk_container(
        self, container: Element, container_location: SourceLocation | None
    ) -> Iterator[WordParagraph | WordTable]:
        pending_text = ""
        for block in iter_children(container, PARAGRAPH_TAG, TABLE_TAG):
            if block.tag == TABLE_TAG:
                yield from self._walk_table(block)
                continue
            text = pending_text + extract_paragraph_text(block, include_hidden=self._include_hidden)
            pending_text = text if is_joined_to_next(block) and block.getnext() is not None else ""
            if not pending_text:
                yield self._create_paragraph(block, text, container_location)
            if next(block.iter(_TEXT_BOX), None) is not None:
                for box in iter_children(block, _TEXT_BOX):
                    yield from self._walk_container(box, self._create_next_location("a text box"))

    def _create_paragraph(
        self, element: Element, text: str, container_location: SourceLocation | None
    ) -> WordParagraph:
        if container_location:
            return WordParagraph(element, text, None, container_location)
        if not text.strip():
            return WordParagraph(element, text, None, self._create_next_location("an empty paragraph"))
        style = next(element.iter(qn("w:pStyle")), None)
        level = None if style is None else self._heading_levels.get(style.get(VALUE_ATTRIBUTE, ""))
        if level:
            self._heading, self._paragraphs_under_heading = text, 0
            return WordParagraph(element, text, level, self._create_next_location("the top"))
        self._paragraphs_under_heading += 1
        return WordParagraph(
            element, text, None, self._create_next_location(f"paragraph {self._paragraphs_under_heading}")
        )

    def _walk_table(self, table: Element) -> Iterator[WordParagraph | WordTable]:
        self._table_count += 1
        table_number = self._table_count
        rows: list[WordTableRow] = []
        contents: list[WordParagraph | WordTable] = []
        for element in iter_children(table, ROW_TAG):
            if element.find(f"{qn('w:trPr')}/{qn('w:del')}") is not None:
                continue
            row = WordTableRow(
                [""] * _read_column_count(element.find(qn("w:trPr")), "w:gridBefore"),
                self._create_next_location(f"table {table_number}, row {len(rows) + 1}"),
                has_nested_table=next(element.iter(TABLE_TAG), None) is not None,
            )
            for cell in iter_children(element, CELL_TAG):
                cell_blocks = list(self._walk_container(cell, row.location))
                contents += cell_blocks
                nested_locations = {
                    nested_row.location
                    for block in cell_blocks
                    if isinstance(block, WordTable)
                    for nested_row in block.rows
                }
                direct_paragraphs = (
                    block
                    for block in cell_blocks
                    if isinstance(block, WordParagraph) and block.location not in nested_locations
                )
                text = "\n".join(block.text for block in direct_paragraphs)
                cell_format = next(cell.iterchildren(qn("w:tcPr")), None)
                if _is_vertical_merge_continuation(cell_format) and rows and len(row.cells) < len(rows[-1].cells):
                    text = rows[-1].cells[len(row.cells)]
                row.cells.append(text)
                row.cells.extend([""] * (_read_column_count(cell_format, "w:gridSpan") - 1))
            rows.append(row)
        yield WordTable(rows)
        yield from contents

    def _create_next_location(self, passage: str) -> SourceLocation:
        self._paragraph_count += 1
        if self._heading:
            passage += f" under {quote_value(self._heading)}"
        return SourceLocation(self._file, line=self._paragraph_count, passage=passage)


def _map_heading_levels(document: Document) -> dict[str, int]:
    """Map each heading style id to its level. Word stores these style names in English in every locale."""
    levels = {f"heading {level}": level for level in range(1, _MAX_HEADING_LEVEL + 1)}
    names_by_id = {style.style_id: str(style.name).lower() for style in document.styles}
    return {style_id: levels[name] for style_id, name in names_by_id.items() if name in levels}


def _is_vertical_merge_continuation(cell_format: Element | None) -> bool:
    merge = None if cell_format is None else cell_format.find(qn("w:vMerge"))
    return merge is not None and merge.get(VALUE_ATTRIBUTE) != "restart"


def _read_column_count(properties: Element | None, tag: str) -> int:
    """Return the count in the `tag` child of `properties`, or 0 if it is missing or invalid. Word's maximum is 63."""
    element = None if properties is None else properties.find(qn(tag))
    raw_value = "" if element is None else element.get(VALUE_ATTRIBUTE, "")
    return int(raw_value) if raw_value.isdecimal() and len(raw_value) < 3 else 0
