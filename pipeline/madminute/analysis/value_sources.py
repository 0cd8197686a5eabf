"""Finding the source cell of each value of a weapon, and of each rule row that applies to it."""

from collections.abc import Iterator
from typing import NamedTuple

from madminute.findings.finding import SourceLocation
from madminute.models.records.weapon import WeaponRecord
from madminute.models.used_equipment import remove_unused_equipment
from madminute.pipeline import CheckedBook
from madminute.presentation.relevant_rules import remove_irrelevant_house_rules
from madminute.rules.equipment import resolve_calibres
from madminute_schemas.equipment import AMMUNITION
from madminute_schemas.notation.text import parse_names
from madminute_schemas.weapons import COLUMNS


class ValueSource(NamedTuple):
    # A column's header, or a rule row such as `Calibre 10mm Caseless`.
    label: str
    location: SourceLocation


def list_value_sources(book: CheckedBook, row_index: int, weapon: WeaponRecord) -> list[ValueSource]:
    rows = book.rows
    sources = [
        ValueSource(column.header, book.locate_field(weapon.id, key))
        for key, column in COLUMNS.items()
        if rows.values[key][row_index] is not None and rows.get_raw_value(row_index, key).strip()
    ]
    for header in filter(weapon.extra.get, weapon.extra):
        for table, row in map(rows.find_table_row, rows.list_inheritance_chain(row_index)):
            if (column := table.custom_columns.get(header)) and column.cells[row].strip():
                sources.append(ValueSource(header, table.get_location(row, column)))
                break
    sources += (
        ValueSource(rows.values["name"][index], rows.get_location(index, "name"))
        for index in rows.list_fitted_weapon_indexes(row_index)
    )
    return [*sources, *_iter_rule_sources(book, row_index, weapon)]


def _iter_rule_sources(book: CheckedBook, row_index: int, weapon: WeaponRecord) -> Iterator[ValueSource]:
    # These import pandas, which checking `book` has loaded.
    from madminute.validation.libraries.rule_rows import normalize_rule_name
    from madminute.validation.libraries.table_rows import iter_table_rows

    row_counts = {kind: len(rows) for kind, rows in book.rules.custom_rows.items()}
    rules = remove_unused_equipment(book.rules, row_counts, [book.weapons[row_index]])
    rules = remove_irrelevant_house_rules(rules, row_counts, [weapon])
    for kind, custom_rows in rules.custom_rows.items():
        names = {normalize_rule_name(kind, str(row[0])) for row in custom_rows}
        for row in iter_table_rows(table for table in book.read_result.tables if table.kind is kind):
            name = row.get_text(kind.key_column.key)
            if kind.is_advisory or normalize_rule_name(kind, name) not in names:
                continue
            # Loads for different calibres may share a name.
            if kind is AMMUNITION and {
                calibre.name for calibre in resolve_calibres(rules, parse_names(row.get_text("calibres")))
            }.isdisjoint(calibre.name for load in custom_rows for calibre in resolve_calibres(rules, load.calibres)):
                continue
            yield ValueSource(f"{kind.key_column.header} {name}", row.get_location(kind.key_column.key))
