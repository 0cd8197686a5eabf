"""Reconciling a book's findings with those that its libraries have when they are checked alone."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from madminute.findings import library_codes, secondary_attack_codes
from madminute.findings.finding import Finding, SourceLocation
from madminute.findings.messages import format_suggestion
from madminute.validation.libraries.table_rows import ComposedTable, TableRow, list_layers
from madminute.validation.parsed_rows import ParsedRows
from madminute.validation.weapon_names import MAX_SUGGESTION_COUNT


@dataclass
class LibraryProblems:
    """The problems that libraries have alone, including the warnings that they ignore."""

    # (code, location of the finding).
    by_cell: set[tuple[str, SourceLocation]] = field(default_factory=set)
    # (code, location of the weapon's name, column key).
    by_row: set[tuple[str, SourceLocation, str]] = field(default_factory=set)

    def record_problems(self, findings: Iterable[Finding], rows: ParsedRows) -> None:
        self.by_cell.update((finding.code, finding.location) for finding in findings)
        self.by_row.update(
            (code, rows.get_location(index, "name"), key)
            for code, index, key in rows.reported_problems
            if index < rows.listed_count
        )

    def contains_row_problem(self, rows: ParsedRows, code: str, index: int, key: str) -> bool:
        """Return whether the library row that supplies `key` for row `index` has the problem `code`."""
        for layer in list_layers(TableRow(*rows.find_table_row(index))):
            if (code, layer.get_location("name"), key) in self.by_row:
                return True
            if layer.get_text(key):
                break
        return False


def report_unknown_library_weapons(rows: ParsedRows) -> None:
    """Report each of the book's rows that has no Type, no base and no library weapon to take a Type from."""
    count = 0
    for index in range(rows.listed_count):
        name = rows.values["name"][index]
        if not name or isinstance(rows.find_table_row(index)[0], ComposedTable):
            continue
        if rows.values["type"][index] or rows.values["based_on"][index] or "type" in rows.invalid_keys.get(index, ()):
            continue
        count += 1
        suggestion = format_suggestion(name.casefold(), rows.library_names) if count <= MAX_SUGGESTION_COUNT else ""
        problem = library_codes.UNKNOWN_LIBRARY_WEAPON(value=rows.quote_raw_value(index, "name"), suggestion=suggestion)
        rows.report(problem, index, "name")
        rows.invalid_keys[index].update(rows.kind.columns)


def discard_unprinted_base_findings(rows: ParsedRows, library_problems: LibraryProblems) -> None:
    """Discard the problems that only the book's rules cause in a base that is not printed.

    A variant that inherits the cell then reports the problem itself, and one that replaces the cell has none.
    """
    printed_indexes = set(rows.list_printed_indexes())
    discarded_problems = {
        (code, index, key)
        for code, index, key in rows.reported_problems
        if index not in printed_indexes
        # These concern the references between rows, so no variant repeats them.
        and key not in ("based_on", "fitted")
        and code != secondary_attack_codes.CIRCULAR_TOTAL.code
        and not library_problems.contains_row_problem(rows, code, index, key)
    }
    rows.reported_problems -= discarded_problems
    for _, index, key in discarded_problems:
        rows.invalid_keys[index].discard(key)
    rows.findings = [
        finding
        for finding in rows.findings
        if (finding.code, *rows.cells_by_finding.get(finding, ())) not in discarded_problems
    ]


def filter_book_findings(
    findings: Iterable[Finding], rows: ParsedRows, library_problems: LibraryProblems, library_files: Collection[str]
) -> Iterator[Finding]:
    """Omit the `findings` in `library_problems`. Any other finding in a library gets a hint that names the book."""
    for finding in findings:
        cell = rows.cells_by_finding.get(finding)
        if (finding.code, finding.location) in library_problems.by_cell:
            continue
        if cell and library_problems.contains_row_problem(rows, finding.code, *cell):
            continue
        if finding.file not in library_files:
            yield finding
        elif cell and cell[0] < rows.listed_count:
            yield finding._replace(
                hint=f"This applies only to the book's row at {rows.get_location(cell[0], 'name')}, which takes the "
                f"cell from the library. Type a value in that row, or a dash for none. {finding.hint}"
            )
        else:
            yield finding._replace(hint=f"This applies only with the book's own rows and settings. {finding.hint}")
