"""Looking up the libraries' rows by key, and reporting the libraries that disagree."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from madminute.findings import library_codes
from madminute.findings.finding import Finding, create_finding
from madminute.findings.messages import quote_value
from madminute.readers.libraries import LibrarySources
from madminute.validation.cell_parser import CalibreFinder, parse_cell
from madminute.validation.libraries.table_rows import TableRow, compose_row, iter_table_rows
from madminute_schemas.column import Column, TableKind
from madminute_schemas.weapons import WEAPONS

Key = TypeVar("Key", bound=Hashable)


class _Candidate(NamedTuple):
    library: LibrarySources
    row: TableRow


class ResolvedRow(NamedTuple):
    row: TableRow
    findings: list[Finding]


class LibraryRowIndex(Generic[Key]):
    """The rows of one `kind`. A library's row takes precedence over those of its dependencies."""

    def __init__(
        self,
        libraries: Sequence[LibrarySources],
        kind: TableKind,
        list_keys: Callable[[TableRow], Iterable[Key]],
        inherited_keys: Collection[str],
        find_calibre: CalibreFinder,
    ) -> None:
        """`inherited_keys` are the columns in which a blank cell takes the value of the row that it overrides."""
        self._kind, self._inherited_keys, self._find_calibre = kind, inherited_keys, find_calibre
        self.candidates: defaultdict[Key, list[_Candidate]] = defaultdict(list)
        for library in libraries:
            for row in iter_table_rows(table for table in library.read_result.tables if table.kind is kind):
                for key in list_keys(row):
                    # A duplicate within one library is reported when that library is checked.
                    if not any(candidate.library is library for candidate in self.candidates[key]):
                        self.candidates[key].append(_Candidate(library, row))

    def resolve_row(self, key: Key) -> ResolvedRow:
        return self._resolve_candidates(self.candidates[key])

    def override_row(self, row: TableRow, base: TableRow) -> TableRow:
        return compose_row(row, base, self._inherited_keys) if self._inherited_keys else row

    def _resolve_candidates(self, candidates: Sequence[_Candidate]) -> ResolvedRow:
        rows, findings = [], []
        for library, row in candidates:
            if any(other.library.has_dependency(library) for other in candidates):
                continue
            if overridden := [other for other in candidates if library.has_dependency(other.library)]:
                base = self._resolve_candidates(overridden)
                rows.append(self.override_row(row, base.row))
                findings += base.findings if self._kind is WEAPONS else []
            else:
                rows.append(row)
        findings += filter(None, (self._compare_rows(rows[0], row) for row in rows[1:]))
        return ResolvedRow(rows[0], findings)

    def _compare_rows(self, first: TableRow, second: TableRow) -> Finding | None:
        """Return a finding at the first cell of `second` whose parsed value differs from that of `first`."""
        key_column, *columns = self._kind.columns.values()
        for column in columns:
            # The calibres of a load are part of its key.
            if column.key != "calibres" and self._parse_value(first, column) != self._parse_value(second, column):
                problem = library_codes.LIBRARY_CONFLICT(
                    name=quote_value(first.get_text(key_column.key)),
                    column=column.header,
                    other=first.get_location(column.key),
                    alternative="rename one" if self._kind is WEAPONS else "give the book its own row of that name",
                )
                return create_finding(problem, second.get_location(column.key))
        return None

    def _parse_value(self, row: TableRow, column: Column) -> object:
        cells = row.table.columns.get(column.key)
        return parse_cell(column, cells.cells[row.row_index], cells.unit, self._find_calibre).value if cells else None
