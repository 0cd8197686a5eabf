"""Determine which columns are custom, and unify their headers across the tables of a book."""

from collections.abc import Collection, Sequence

from madminute.readers.formats.grid import WorksheetMetadata
from madminute.readers.tables.headers import get_text_qualifier, match_header
from madminute.readers.tables.table import SourceTable, normalize_custom_header
from madminute.readers.tables.table_detection import TableBlock
from madminute.readers.tables.translation_columns import parse_translation_header
from madminute_schemas.column import TableKind
from madminute_schemas.notation.text import normalize_equipment_name, normalize_line


def find_private_column_indexes(
    block: TableBlock, metadata: WorksheetMetadata, private_columns: Collection[str]
) -> set[int]:
    """Return the indexes of the hidden columns, and of those whose header in `block` is in `private_columns`."""
    private_keys = set(map(normalize_equipment_name, private_columns))
    return {
        index
        for index, header in enumerate(block.headers)
        if index in metadata.hidden_columns or normalize_equipment_name(normalize_line(header)) in private_keys
    }


def mark_qualified_columns_as_custom(block: TableBlock, metadata: WorksheetMetadata, private_indexes: set[int]) -> None:
    """Make a column such as `Notes (GM)` custom if it is in `private_indexes`, or if `block` also has `Notes`.

    `Notes (fr)` is also custom if `block` has both `Name` and `Name (fr)`, since it is then a translation.
    """
    matches = {
        index: match for index in block.column_indexes if (match := match_header(block.kind, block.headers[index]))
    }
    qualified_indexes = {index for index in matches if get_text_qualifier(block.kind, block.headers[index])}
    unqualified_keys = {match.column.key for index, match in matches.items() if index not in qualified_indexes}
    translations = {index: header for index in matches if (header := parse_translation_header(block.headers[index]))}
    # Of `Name (en)` and `Name (fr)` with no `Name`, the first is the original.
    first_indexes = {header.key: index for index, header in reversed(translations.items())}
    translated_languages = {
        header.language
        for index, header in translations.items()
        if header.key in unqualified_keys or index != first_indexes[header.key]
    }
    for index in qualified_indexes:
        column = matches[index].column
        is_translation = (
            index in translations
            and translations[index].language in translated_languages
            and index != first_indexes.get("name")
        )
        may_be_hidden = not metadata.is_formatting_read and column.key != block.kind.key_column.key
        if index in private_indexes or may_be_hidden or is_translation or column.key in unqualified_keys:
            block.qualified_custom_indexes.add(index)
            block.keys_by_column.pop(index, None)


def unify_custom_columns(tables: Sequence[SourceTable]) -> None:
    """Make the custom columns of all `tables` of each kind consistent, in place.

    A column such as `Notes (GM)` that is hidden in one table becomes custom in all. Headers that differ only in case or
    spacing take the first spelling.
    """
    hidden_keys = find_hidden_header_keys(tables)
    first_spellings: dict[tuple[TableKind, str], str] = {}
    for table in tables:
        for key, header in list(table.qualified_headers.items()):
            if (table.kind, normalize_equipment_name(header)) in hidden_keys and key != table.kind.key_column.key:
                table.add_custom_column(table.qualified_headers.pop(key), table.columns.pop(key))
        spellings = {
            header: first_spellings.setdefault((table.kind, normalize_custom_header(header)), header)
            for header in table.custom_columns
        }
        table.custom_columns = {spellings[header]: column for header, column in table.custom_columns.items()}
        table.hidden_headers = {spellings[header] for header in table.hidden_headers}


def find_hidden_header_keys(tables: Sequence[SourceTable]) -> set[tuple[TableKind, str]]:
    """Return the table kind and normalized header of each custom column that is hidden in any of `tables`."""
    return {(table.kind, normalize_equipment_name(header)) for table in tables for header in table.hidden_headers}
