"""Recovering the input of a cell that a spreadsheet program converted to a date."""

import re
from typing import NamedTuple

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# The plausible two-digit years of a save, and those that are also common capacities.
_YEARS = range(21, 40)
_COMMON_CAPACITIES = (24, 25, 30, 32, 33, 35)
# The largest plausible second capacity of a gun that has a capacity under 10.
_MAX_SMALL_CAPACITY = 25
_THREE_NUMBERS = re.compile(r"[1-9][0-9]?([-/])[1-9][0-9]?\1[1-9][0-9]")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_TIME = r"(?:[ t][0-9]{1,2}:[0-9:.]+(?: ?[ap]m)?z?)?"
_YEAR_FIRST = re.compile(rf"((?:19|20)[0-9]{{2}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){_TIME}")
_YEAR_LAST = re.compile(rf"([0-9]{{1,2}})([-/.])([0-9]{{1,2}})\2((?:19|20)?[0-9]{{2}}){_TIME}")
_DAY_FIRST = re.compile(rf"([0-9]{{1,2}})(?:[-/ ]|\. ?){_MONTH}(?:[-/ ]([0-9]{{4}}|[0-9]{{2}}))?")
_MONTH_FIRST = re.compile(rf"{_MONTH}[-/ ]([0-9]{{4}}|[0-9]{{1,2}})(?:,? ([0-9]{{4}}))?")


class _YearLastDate(NamedTuple):
    """A date whose day and month come first, in either order."""

    first: int
    second: int
    year: str


def _parse_year_last_date(text: str) -> _YearLastDate | None:
    match = _YEAR_LAST.fullmatch(text)
    if match is None:
        return None
    date = _YearLastDate(int(match[1]), int(match[3]), match[4])
    month, day = sorted((date.first, date.second))
    return date if 1 <= month <= 12 and day <= 31 else None


def has_full_year(text: str) -> bool:
    """Return whether `text` is a date with a four-digit year, such as `2/20/2026`."""
    date = _parse_year_last_date(text)
    if date and len(date.year) == 4:
        return True
    return _YEAR_FIRST.fullmatch(text) is not None


def is_three_plain_numbers(text: str) -> bool:
    """Return whether `text` is three numbers with no four-digit year or zero padding, such as `8/16/32`."""
    return _THREE_NUMBERS.fullmatch(text) is not None


def parse_two_digit_year(text: str) -> int | None:
    """Return the year modulo 100, or None if `text` is not a numeric date."""
    if match := _YEAR_FIRST.fullmatch(text):
        return int(match[1]) % 100
    date = _parse_year_last_date(text)
    return int(date.year) % 100 if date else None


def has_probable_year_suffix(text: str) -> bool:
    """Return whether the last number in `text`, such as `10/20/27`, is more probably a year than a capacity."""
    date = _parse_year_last_date(text)
    if date is None:
        return False
    year = int(date.year)
    if year < date.second and date.first < date.second:
        # Capacities are listed in ascending order, which 10/30/25 is not.
        return year in _YEARS
    if min(date.first, date.second) < 10 and year <= _MAX_SMALL_CAPACITY:
        return False
    return year in _YEARS and year not in _COMMON_CAPACITIES


def list_possible_inputs(text: str) -> list[tuple[int, ...]]:
    """Return each sequence of numbers that a spreadsheet converts to the date `text`, or none if it is no date."""
    text = text.lower()
    if match := _YEAR_FIRST.fullmatch(text):
        return _list_inputs_for_date(int(match[3]), int(match[2]), match[1])
    if date := _parse_year_last_date(text):
        candidates = []
        for day, month in ((date.first, date.second), (date.second, date.first)):
            if month <= 12:
                candidates += _list_inputs_for_date(day, month, date.year)
        return list(dict.fromkeys(candidates))
    if match := _DAY_FIRST.fullmatch(text):
        return _list_inputs_for_date(int(match[1]), _MONTHS.index(match[2]) + 1, match[3])
    if match := _MONTH_FIRST.fullmatch(text):
        month, number = _MONTHS.index(match[1]) + 1, int(match[2])
        return _list_inputs_for_date(number, month, match[3]) if number <= 31 else [(month, number % 100)]
    return []


def _list_inputs_for_date(day: int, month: int, year: str | None) -> list[tuple[int, ...]]:
    candidates: list[tuple[int, ...]] = [(day, month), (month, day)]
    if year:
        short_year = int(year) % 100
        if day == 1:
            candidates.append((month, short_year))
        candidates += [(day, month, short_year), (month, day, short_year)]
    return list(dict.fromkeys(candidates))
