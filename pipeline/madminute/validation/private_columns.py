"""Determine which custom columns are withheld from every output."""

from collections.abc import Iterator, Sequence

from madminute.config.project import Project, format_path, open_project
from madminute.config.settings import SETTINGS_FILE, Settings
from madminute.findings import output_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import format_suggestion, quote_value
from madminute.readers.tables.custom_columns import find_hidden_header_keys
from madminute.readers.tables.table import SourceTable
from madminute_schemas.notation.text import normalize_equipment_name
from madminute_schemas.weapons import WEAPONS


def find_withheld_headers(tables: Sequence[SourceTable], settings: Settings) -> list[str]:
    """Return the headers of the custom columns that are in `private_columns`, or hidden and not set to be printed.

    A column that is hidden in one table is withheld from all tables of that kind.
    """
    private_keys = set(map(normalize_equipment_name, settings.private_columns))
    printed = {(WEAPONS, normalize_equipment_name(header)) for header in _list_printed_headers(settings)}
    hidden = find_hidden_header_keys(tables) - printed
    withheld = (
        header
        for table in tables
        for header in table.custom_columns
        if (table.kind, normalize_equipment_name(header)) in hidden
        or not private_keys.isdisjoint(map(normalize_equipment_name, (header, table.get_raw_header(header))))
    )
    return list(dict.fromkeys(withheld))


def check_private_columns(project: Project, tables: Sequence[SourceTable]) -> Iterator[Finding]:
    """Report each name in `private_columns` that matches no custom column, or that another setting prints."""
    headers = [header for table in tables for header in table.custom_columns]
    custom_keys = set(map(normalize_equipment_name, headers))
    printed_keys = set(map(normalize_equipment_name, _list_printed_headers(project.settings)))
    for name in project.settings.private_columns:
        if normalize_equipment_name(name) not in custom_keys:
            suggestion = format_suggestion(name, headers)
            # The column may be in a source file that was not given on the command line.
            if (
                not suggestion
                and normalize_equipment_name(name) not in WEAPONS.columns_by_spelling
                and _is_subset_of_sources(project)
            ):
                continue
            reason = f"private_columns lists {quote_value(name)}, which is not a custom column."
            hint = f"{suggestion}Correct or remove the name. The game's own columns cannot be withheld."
        elif normalize_equipment_name(name) in printed_keys:
            reason = f"private_columns lists {quote_value(name)}, but another setting prints that column."
            hint = "Remove it from private_columns, or from [book] details, [cards] details and [sheets] columns."
        else:
            continue
        location = SourceLocation(format_path(project.root / SETTINGS_FILE))
        yield create_finding(output_codes.BAD_SETTING(reason=reason, hint=hint), location)


def _list_printed_headers(settings: Settings) -> tuple[str, ...]:
    return (*settings.book_details, *settings.cards_details, *settings.sheets_columns)


def _is_subset_of_sources(project: Project) -> bool:
    return not set(open_project([project.root]).sources) <= set(project.sources)
