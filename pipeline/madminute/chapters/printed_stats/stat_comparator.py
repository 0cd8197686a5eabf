"""Comparing a printed stat with the book's by value, regardless of notation."""

import re
from typing import Any

from madminute.chapters.printed_stats.printed_weapon import PrintedStat
from madminute.models.catalogue import Catalogue
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.weapon_view import build_weapon_view
from madminute.readers.tables.header_units import parse_header_unit
from madminute.readers.tables.headers import match_header
from madminute.validation.cell_parser import CalibreFinder, parse_cell
from madminute_schemas.column import Column, TableKind
from madminute_schemas.equipment import AMMUNITION
from madminute_schemas.notation.measures import Range, Weight
from madminute_schemas.notation.prices import Price
from madminute_schemas.notation.stats import Rate
from madminute_schemas.notation.text import DASH, NotationError, is_blank_value, normalize_line, normalize_stat
from madminute_schemas.weapons import COLUMNS

_METRIC = re.compile(r"(?<![a-z])(?:k?g|kilo|gram)", re.IGNORECASE)
_IMPERIAL = re.compile("lb|oz|pound|ounce", re.IGNORECASE)


class StatComparator:
    def __init__(self, catalogue: Catalogue, find_calibre: CalibreFinder) -> None:
        self._printed_in_both_units = catalogue.printed_in_both_units
        self._labels, self._find_calibre = catalogue.labels, find_calibre

    def find_mismatch(self, stat: PrintedStat, weapon: WeaponRecord, override_text: str | None) -> str | None:
        """Return the book's text for `stat` if its value differs. `override_text` replaces the value of `weapon`."""
        if stat.known_mismatch:
            return stat.known_mismatch
        view, key = build_weapon_view(weapon, self._labels), stat.column.key
        expected = override_text or view.format_cell(stat.column.field_key)
        if stat.text == expected:
            return None
        if key == "rof" and normalize_line(stat.text) == view.slow_rate:
            return None
        if key is None:
            is_match = _normalize_custom_value(stat.text) == _normalize_custom_value(expected)
            return None if is_match else expected
        if (line := view.get_column(key)) and line.condition:
            # `3` and `3 (rushed)` are both correct.
            stat = stat._replace(text=re.sub(rf"(?i)\(?{re.escape(line.condition)}\)?", "", stat.text).strip(" ,"))
        notation = override_text or self._printed_in_both_units[weapon.id].get_text(key) or DASH
        return None if self._matches_notation(stat, COLUMNS[key], notation, weapon) else expected

    def _matches_notation(self, stat: PrintedStat, column: Column, notation: str, weapon: WeaponRecord) -> bool:
        if is_blank_value(normalize_stat(stat.text)) and is_blank_value(notation):
            return True
        if column.key == "dc":
            # The ammunition table's column parses `none` as 0.
            return is_same_value(AMMUNITION.columns["dc"], stat.text, None, notation)
        if column.notation.takes_unit:
            return is_same_value(column, stat.text, stat.unit, notation)
        value = parse_cell(column, stat.text, None, self._find_calibre).value
        if value is None:
            return stat.text == notation
        if column.key == "cal":
            return bool(value == weapon.cal)
        if isinstance(value, Rate):
            value = value.resolve_ambiguity(is_automatic=weapon.automatic)
        return notation in (stat.text, column.notation.format_value(value))


def _normalize_custom_value(text: str) -> str:
    return "" if is_blank_value(normalize_stat(text)) else normalize_stat(text).casefold()


def find_column_unit(kind: TableKind, header: str) -> str | None:
    """Return the unit that `header` specifies, such as `lb` in `Weight (lb)`."""
    match = match_header(kind, header)
    try:
        return parse_header_unit(match.column, match.qualifier) if match else None
    except NotationError:
        # Values in an unsupported unit are then reported as mismatches.
        return None


def is_same_value(column: Column, printed: str, unit: str | None, expected: str) -> bool:
    """Return whether `printed` equals `expected`. It may omit a currency, or one unit of a range or a weight."""
    blanks = [column.notation.is_blank(normalize_stat(text)) for text in (printed, expected)]
    if any(blanks):
        return all(blanks)
    expected_value = _parse_value(column, expected, None)
    if isinstance(expected_value, Weight):
        return _is_same_weight(column, printed, unit, expected_value)
    value = _parse_value(column, printed, unit)
    if isinstance(value, Range) and isinstance(expected_value, Range):
        pairs = ((value.metres, expected_value.metres), (value.km, expected_value.km), (value.mi, expected_value.mi))
        return value.minimum == expected_value.minimum and all(
            distance in (None, expected_distance) for distance, expected_distance in pairs
        )
    if isinstance(value, Price) and isinstance(expected_value, Price):
        return value.amount == expected_value.amount and value.currency in (None, expected_value.currency)
    return value is not None and bool(value == expected_value)


def _parse_value(column: Column, text: str, unit: str | None) -> Any:
    return parse_cell(column, text, unit, lambda _calibre: None).value


def _is_same_weight(column: Column, printed: str, unit: str | None, expected_value: Weight) -> bool:
    """Compare only the units that `printed` or `unit` specifies, because parsing derives the other by conversion."""
    if re.search("[a-zA-Z]", printed):
        unit = None
    elif unit is None:
        return any(
            _is_same_weight(column, printed, candidate_unit, expected_value) for candidate_unit in ("kg", "lb", "kg/lb")
        )
    value, units = _parse_value(column, printed, unit), unit or printed
    if value is None or (_METRIC.search(units) and value.kg != expected_value.kg):
        return False
    return not _IMPERIAL.search(units) or bool(value.lb == expected_value.lb)
