"""Comparing a manuscript's tables of calibres, ammunition and accessories with the book's."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from madminute.chapters.printed_stats.grid import Cell, Row
from madminute.chapters.printed_stats.headers import is_figure, report_unchecked_columns
from madminute.chapters.printed_stats.stat_comparator import find_column_unit, is_same_value
from madminute.findings import manuscript_codes
from madminute.findings.finding import Finding, create_finding
from madminute.findings.messages import quote_value
from madminute.models.catalogue import Catalogue
from madminute.readers.tables.headers import map_header_keys
from madminute.validation.cell_parser import CalibreFinder
from madminute_schemas.column import TableKind
from madminute_schemas.equipment import ACCESSORIES, AMMUNITION
from madminute_schemas.notation.text import normalize_key, normalize_stat
from madminute_schemas.rule_tables import CALIBRES

_STAT_KEYS = ("pen", "dc", "acc", "wt", "price")
REFERENCE_KINDS = (CALIBRES, AMMUNITION, ACCESSORIES)


class ComparisonResult(NamedTuple):
    """The result of comparing one cell with the book."""

    name: str
    header: str
    cell: Cell
    expected: str
    is_match: bool


class _ReferenceRow(NamedTuple):
    printed: dict[str, str]
    # Empty except for a load.
    calibres: frozenset[str] = frozenset()


class ReferenceTableComparator:
    def __init__(self, catalogue: Catalogue, find_calibre: CalibreFinder) -> None:
        self._find_calibre = find_calibre
        self._reference_rows: defaultdict[tuple[TableKind, str], list[_ReferenceRow]] = defaultdict(list)
        self._rows_by_load_and_calibre: dict[tuple[str, str | None], _ReferenceRow] = {}
        for calibre in catalogue.rules.calibres:
            self._reference_rows[CALIBRES, normalize_key(calibre.name)].append(
                _ReferenceRow(msgspec.structs.asdict(calibre))
            )
        for load in catalogue.ammunition:
            reference_row = _ReferenceRow(msgspec.structs.asdict(load.printed), frozenset(load.calibres))
            self._reference_rows[AMMUNITION, normalize_key(load.name)].append(reference_row)
            for calibre_name in load.calibres:
                self._rows_by_load_and_calibre[normalize_key(load.name), calibre_name] = reference_row
        for accessory in catalogue.accessories:
            self._reference_rows[ACCESSORIES, normalize_key(accessory.name)].append(
                _ReferenceRow(msgspec.structs.asdict(accessory.printed))
            )

    def check_rows(self, kind: TableKind, header_row: Row, rows: list[Row]) -> Iterator[ComparisonResult | Finding]:
        """Yield a result for each stat in `rows`, and a warning for each row or column that was not checked."""
        headers = [cell.text for cell in header_row]
        keys = map_header_keys(kind, headers)
        if not set(keys.values()).intersection(_STAT_KEYS):
            return
        unchecked_headers = [
            header
            for index, header in enumerate(headers)
            if index not in keys and any(is_figure(row[index].text) for row in rows if index < len(row))
        ]
        yield from report_unchecked_columns(unchecked_headers, header_row[0].location)
        for row in rows:
            cells = {key: row[index] for index, key in keys.items() if index < len(row)}
            reference_rows = self._find_reference_rows(kind, cells)
            if not reference_rows:
                problem = manuscript_codes.UNCHECKED_STATS(
                    reason=f"{quote_value(cells.get('name', row[0]).text)} matches no single row of the book's "
                    f"{kind.key_column.header} table, so its figures were not checked.",
                    hint="Correct the name, or add it to the book. If loads share a name, add a Calibre column.",
                )
                yield create_finding(problem, row[0].location)
            for reference_row in reference_rows:
                for index, key in keys.items():
                    if key in _STAT_KEYS and key in cells:
                        column, expected = kind.columns[key], reference_row.printed[key]
                        is_match = is_same_value(
                            column, cells[key].text, find_column_unit(kind, headers[index]), expected
                        )
                        yield ComparisonResult(
                            reference_row.printed["name"], column.header, cells[key], expected, is_match
                        )

    def _find_reference_rows(self, kind: TableKind, cells: dict[str, Cell]) -> list[_ReferenceRow]:
        """Return the book's rows that `cells` identifies. A load may have one row per calibre."""
        name = normalize_stat(cells["name"].text) if "name" in cells else ""
        if kind is AMMUNITION and (kind, normalize_key(name)) not in self._reference_rows:
            # A printed name may include the calibre, as in `Wadcutter (.38Spl)`.
            load_name, _, calibre = name.removesuffix(")").rpartition("(")
            row = self._rows_by_load_and_calibre.get((normalize_key(load_name), self._find_calibre(calibre)))
            return [row] if row else []
        if kind is CALIBRES:
            name = self._find_calibre(name) or ""
        reference_rows = self._reference_rows.get((kind, normalize_key(name)), [])
        if "calibres" not in cells:
            return reference_rows if len(reference_rows) == 1 else []
        printed = {self._find_calibre(text.strip()) for text in re.split(";|, ", cells["calibres"].text)}
        return [reference_row for reference_row in reference_rows if reference_row.calibres & printed]
