"""Parsing one cell, and detecting or reversing a spreadsheet program's automatic conversions."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from madminute.findings import cell_codes
from madminute.findings.messages import format_list, quote_value
from madminute.findings.problem import Problem
from madminute.readers.formats.grid import NO_RESULT
from madminute_schemas import column_types
from madminute_schemas.column import Column
from madminute_schemas.notation import dates, stats
from madminute_schemas.notation.measures import MissingUnitError
from madminute_schemas.notation.text import MAX_STAT_LENGTH, NotationError, find_ambiguous_footnote

_ERROR_VALUE = re.compile(r"#(?:N/A|[A-Z/0_]{3,14}[!?]|NV|GETTING_DATA)|Err:[0-9]{3}")
_FORMATTED_DATE = re.compile(
    r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}|[0-9]{1,2}-[A-Z][a-z]{2}|[A-Z][a-z]{2}-[0-9]{2}"
)
_SCIENTIFIC_NOTATION = re.compile(r"[0-9.,]+[eE][-+][0-9]+")
_MULTIPLE_RANGES = re.compile(r"[0-9]+(?: ?[-/] ?[0-9]+){2,} ?[a-z/]*")
_DICE = re.compile(r"[0-9]* ?[dD][0-9]")
# Maps a spelling to the calibre's canonical name, or to None.
CalibreFinder = Callable[[str], str | None]


class ParsedCell(NamedTuple):
    """A blank cell has neither `value` nor `problem`. A cell with a warning may have both."""

    value: Any = None
    problem: Problem | None = None


_BLANK_CELL = ParsedCell()


def parse_cell(column: Column, raw_value: str, unit: str | None, find_calibre: CalibreFinder) -> ParsedCell:
    """Parse `raw_value`, with `unit` for bare numbers. The schema checks codes, calibres and bounds afterwards."""
    notation = column.notation
    text = notation.normalize_text(raw_value)
    if notation.is_blank(text):
        return _BLANK_CELL
    if text[0] in "#E" and (problem := _detect_spreadsheet_error(column, text)):
        return ParsedCell(problem=problem)
    if notation is column_types.CALIBRE:
        return _parse_calibre_cell(column, text, find_calibre)
    if notation.parse is str:
        return _parse_text_cell(column, text, find_calibre)
    try:
        value = _parse_value(column, text, unit)
    except MissingUnitError:
        return ParsedCell(problem=cell_codes.MISSING_UNIT(value=quote_value(raw_value)))
    except NotationError as error:
        if _is_converted_to_date(column, text, find_calibre):
            return _restore_from_date(column, text, find_calibre)
        return _create_unreadable_cell(column, raw_value, str(error) or _build_unreadable_hint(column, text))
    return _check_ambiguous_value(column, raw_value, text, value)


def is_valid_for_column(column: Column, raw_value: str, unit: str | None, find_calibre: CalibreFinder) -> bool:
    """Return whether `raw_value` parses without a problem to a known code, known calibre or in-range value."""
    value, problem = parse_cell(column, raw_value, unit, find_calibre)
    if value is None or problem:
        return False
    if column.notation.vocabulary:
        return column.notation.vocabulary.find_first_unknown(value) is None
    if column.notation is column_types.CALIBRE:
        return find_calibre(value) is not None
    return column.is_within_bounds(value)


def _parse_calibre_cell(column: Column, text: str, find_calibre: CalibreFinder) -> ParsedCell:
    if name := find_calibre(text[:MAX_STAT_LENGTH]):
        return ParsedCell(name)
    if dates.list_possible_inputs(text):
        return _restore_from_date(column, text, find_calibre)
    return ParsedCell(text)


def _parse_text_cell(column: Column, text: str, find_calibre: CalibreFinder) -> ParsedCell:
    """Detect conversions in a name or abbreviation: 10/22 to a date, or .410 to a number."""
    if column.key in ("name", "abbreviation") and _FORMATTED_DATE.fullmatch(text) and dates.list_possible_inputs(text):
        return _restore_from_date(column, text, find_calibre)
    if column.key == "abbreviation" and text.startswith(("0.", "0,")):
        hint = "A spreadsheet has made a number of it. Format the column as Text, and type it again."
        return _create_unreadable_cell(column, text, hint)
    return ParsedCell(text)


def _parse_value(column: Column, text: str, unit: str | None) -> Any:
    notation = column.notation
    is_too_long = len(text) > MAX_STAT_LENGTH and not notation.is_text
    if is_too_long or dates.has_full_year(text):
        raise NotationError
    return notation.parse(text, unit) if notation.takes_unit else notation.parse(text)


def _check_ambiguous_value(column: Column, raw_value: str, text: str, value: Any) -> ParsedCell:
    """Return `value`, with a warning if `text` may be a date or has a footnote. A probable year yields no value."""
    notation = column.notation
    if notation is column_types.CAPACITY and dates.has_probable_year_suffix(text):
        return ParsedCell(value, cell_codes.POSSIBLE_DATE(value=quote_value(raw_value)))
    if notation is column_types.PRODUCTION and stats.is_probable_year(text):
        return ParsedCell(
            problem=cell_codes.POSSIBLE_YEAR(value=quote_value(raw_value), count=notation.format_value(value))
        )
    if "[" in raw_value and notation.is_numeric and (mark := find_ambiguous_footnote(raw_value)):
        problem = cell_codes.POSSIBLE_FOOTNOTE(
            column=column.header, value=quote_value(raw_value), reading=text, mark=mark
        )
        return ParsedCell(value, problem)
    return ParsedCell(value)


def _create_unreadable_cell(column: Column, raw_value: str, hint: str) -> ParsedCell:
    return ParsedCell(
        problem=cell_codes.UNREADABLE_VALUE(column=column.header, value=quote_value(raw_value), hint=hint)
    )


def _build_unreadable_hint(column: Column, text: str) -> str:
    if _SCIENTIFIC_NOTATION.fullmatch(text):
        return "Scientific notation may have lost digits. Format the column as Text, and type the figure in full."
    if column.notation is column_types.RANGE and _MULTIPLE_RANGES.fullmatch(text):
        return "Type only the furthest range, such as 100m/yd. The nearer bands come from the rules."
    if column.notation is column_types.RELOAD_TIME:
        return "Type a whole number of Actions, then your own words if you wish: “2: drop a bomb down the tube”."
    if column.notation is column_types.RATE and stats.is_per_minute(text):
        return "A real rate of fire goes in a column headed RPM. Leave ROF blank to have it worked out from that."
    hint = f"Type a value {column.allowed_values_description}."
    if column.key == "dc" and _DICE.match(text):
        hint = f"Damage is a class here, not dice. {hint}"
    if column.derived_from:
        hint += f" For a gun, a blank is worked out from {column.derived_from}."
    return hint


def _detect_spreadsheet_error(column: Column, text: str) -> Problem | None:
    if text == NO_RESULT:
        reason = "is a formula whose result was not saved with the file"
        hint = "Open the workbook in your spreadsheet program, recalculate and save it, or type the value."
    elif _ERROR_VALUE.fullmatch(text):
        reason, hint = f"holds the spreadsheet error {text}", "Correct the formula, or type the value."
    else:
        return None
    return cell_codes.BROKEN_CELL(column=column.header, reason=reason, hint=hint)


def _is_converted_to_date(column: Column, text: str, find_calibre: CalibreFinder) -> bool:
    """Return whether `text` is a converted date. Three plain numbers count only if a valid input explains them."""
    if dates.is_three_plain_numbers(text):
        return bool(_list_date_restorations(column, text, find_calibre))
    return bool(dates.list_possible_inputs(text))


def _restore_from_date(column: Column, text: str, find_calibre: CalibreFinder) -> ParsedCell:
    restorations = _list_date_restorations(column, text, find_calibre)
    if len(restorations) == 1:
        [(value, raw_value)] = restorations.items()
        return ParsedCell(
            value, cell_codes.DATE_RESTORED(column=column.header, value=quote_value(text), reading=raw_value)
        )
    candidates = [stats.format_integer_list(numbers) for numbers in dates.list_possible_inputs(text)]
    if len(candidates) == 1:
        readings = "It cannot be restored."
    elif restorations:
        readings = f"It could have been {format_list(restorations.values())}."
    else:
        readings = f"Neither {candidates[0]} nor {candidates[1]} fits here."
    return ParsedCell(problem=cell_codes.DATE_DAMAGED(column=column.header, value=quote_value(text), readings=readings))


def _list_date_restorations(column: Column, date: str, find_calibre: CalibreFinder) -> dict[Any, str]:
    """Map each valid value that a spreadsheet program would convert to `date` to its raw text."""
    restorations: dict[Any, str] = {}
    for numbers in dates.list_possible_inputs(date):
        if column.notation is column_types.CALIBRE:
            raw_value = "-".join(f"{number:02}" for number in numbers)
            value = find_calibre(raw_value)
        else:
            raw_value = stats.format_integer_list(numbers)
            value = _parse_if_plausible(column, raw_value)
        if value is not None:
            restorations.setdefault(value, raw_value)
    return restorations


def _parse_if_plausible(column: Column, raw_value: str) -> Any:
    if not column.notation.is_numeric or column.notation.takes_unit:
        return None
    try:
        value = column.notation.parse(raw_value)
    except NotationError:
        return None
    return value if column.is_within_bounds(value) and column.notation.is_plausible(value) else None
