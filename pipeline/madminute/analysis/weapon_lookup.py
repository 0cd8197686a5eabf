"""Finding one weapon in a book that may have errors."""

from collections.abc import Mapping

from madminute.findings.cell_codes import MISSING_UNIT
from madminute.findings.errors import DataError, MadminuteError
from madminute.findings.finding import Finding, SourceLocation
from madminute.findings.messages import format_suggestion, quote_value
from madminute.findings.row_codes import BASED_ON_ITSELF
from madminute.pipeline import CheckedBook
from madminute.validation.libraries.table_rows import TableRow, list_layers
from madminute_schemas.notation.text import normalize_key

_MAX_LISTED_NAMES = 15


def find_valid_weapon_row(book: CheckedBook, name_query: str) -> int:
    """Return the row index of the only weapon whose name equals or contains `name_query`.

    Raise `DataError` if an error could affect its stats. Errors in unrelated weapons' rows are ignored.
    """
    errors = [finding for finding in book.findings if finding.severity == "error"]
    names = {row: name for row in book.rows.list_printed_indexes() if (name := book.rows.values["name"][row])}
    matches = _find_matching_rows(names, name_query)
    # An integral weapon is often named after its host, and must not make the host's name ambiguous.
    matches = list(filter(book.is_listed, matches)) or matches
    if len(matches) != 1:
        message = (
            _format_ambiguous_name_message(name_query, [names[row] for row in matches])
            if matches
            else _format_unknown_name_message(name_query, names)
        )
        # The weapon that was meant may be in a file that could not be read.
        raise DataError(message, errors) if errors else MadminuteError(message)
    for row in (matches[0], *book.rows.list_fitted_weapon_indexes(matches[0])):
        if relevant := _filter_errors_for_weapon(book, row, errors):
            raise DataError("Put these right first.", relevant)
    return matches[0]


def _find_matching_rows(names: Mapping[int, str], name_query: str) -> list[int]:
    """Return the exact match for `name_query`, or else the normalized matches, or else the substring matches."""
    for row, name in names.items():
        if name.casefold() == name_query.casefold():
            return [row]
    normalized_query = normalize_key(name_query)
    containing = [row for row, name in names.items() if normalized_query and normalized_query in normalize_key(name)]
    return [row for row in containing if normalize_key(names[row]) == normalized_query] or containing


def _format_ambiguous_name_message(name_query: str, names: list[str]) -> str:
    lines = [f"{len(names)} weapons match {quote_value(name_query)}. Type more of one:", *names[:_MAX_LISTED_NAMES]]
    if len(names) > _MAX_LISTED_NAMES:
        lines.append("...")
    return "\n  ".join(lines)


def _format_unknown_name_message(name_query: str, names: Mapping[int, str]) -> str:
    spellings = {word: name for name in names.values() for word in (name.casefold(), *name.casefold().split())}
    return f"No weapon is called {quote_value(name_query)}. {format_suggestion(name_query, spellings)}".strip()


def _filter_errors_for_weapon(book: CheckedBook, row: int, errors: list[Finding]) -> list[Finding]:
    """Return the `errors` that could affect the weapon in `row`: all except those about other weapons only."""
    rows = book.rows
    weapon_finding_locations = {finding.location for finding in rows.findings}
    row_locations: set[SourceLocation] = set()
    for index in rows.list_inheritance_chain(row):
        for layer in list_layers(TableRow(*rows.find_table_row(index))):
            row_locations.update(map(_to_row_location, (layer.get_location("name"), layer.table.header_location)))
    # An inheritance cycle is reported at only one of its rows.
    if "based_on" in rows.invalid_keys.get(rows.list_inheritance_chain(row)[-1], ()):
        row_locations |= {_to_row_location(error.location) for error in errors if error.code == BASED_ON_ITSELF.code}

    def is_relevant(error: Finding) -> bool:
        if error.code == MISSING_UNIT.code:
            # It is reported at a table's first bare weight, and applies to all of them.
            return "wt" in rows.invalid_keys.get(row, ())
        return error.location not in weapon_finding_locations or _to_row_location(error.location) in row_locations

    return [error for error in errors if is_relevant(error)]


def _to_row_location(location: SourceLocation) -> SourceLocation:
    return location._replace(column=None)
