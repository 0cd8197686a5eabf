"""Resolve the parts of an XLSX package, and parse cell references and boolean attributes."""

import posixpath
import re
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from madminute.readers.formats.archive import WorkbookArchive
from madminute.readers.formats.grid import CellAddress, CellRange

_CELL_REFERENCE = re.compile(r"\$?([A-Za-z]+)\$?([0-9]+)")


class Relationship(NamedTuple):
    # The last word of the relationship's type, such as `worksheet` or `styles`.
    kind: str
    part: str


def read_relationships(archive: WorkbookArchive, part: str) -> dict[str, Relationship]:
    """Return the relationships of `part`, by id. An empty `part` denotes the package root."""
    directory, name = posixpath.split(part)
    relationships_part = posixpath.join(directory, "_rels", f"{name}.rels")
    if relationships_part not in archive:
        return {}
    relationships = {}
    for relationship in ElementTree.fromstring(archive.read(relationships_part)):
        target = posixpath.join("/", directory, relationship.get("Target", "").replace("\\", "/"))
        kind = relationship.get("Type", "").rpartition("/")[2]
        relationships[relationship.get("Id", "")] = Relationship(kind, posixpath.normpath(target).lstrip("/"))
    return relationships


def find_parts_by_kind(archive: WorkbookArchive, relationships: dict[str, Relationship], kind: str) -> list[str]:
    return [
        relationship.part
        for relationship in relationships.values()
        if relationship.kind == kind and relationship.part in archive
    ]


def get_relationship_id(element: Element) -> str:
    """Return the `r:id` attribute of `element` in any namespace, since Strict workbooks use a different one."""
    return next(value for name, value in element.attrib.items() if name.endswith("}id"))


def is_true(flag: str | None) -> bool:
    return flag in ("1", "true")


def parse_cell_address(reference: str) -> CellAddress:
    match = _CELL_REFERENCE.fullmatch(reference)
    if match is None:
        raise ValueError(f"Invalid cell reference: {reference!r}")
    column_number = 0
    for letter in match[1].upper():
        column_number = column_number * 26 + ord(letter) - ord("A") + 1
    return CellAddress(int(match[2]), column_number - 1)


def parse_cell_range(reference: str) -> CellRange:
    """Parse a `reference` such as `A1:C3` or `A1`."""
    corners = reference.split(":")
    first, last = parse_cell_address(corners[0]), parse_cell_address(corners[-1])
    return CellRange(first.row, first.column, last.row, last.column)
