"""Comparing a line such as `Fitted: Bipod (+1 to hit, prone)` with the book's line that has the same label."""

import re

from madminute.chapters.printed_stats.headers import get_column_key
from madminute.chapters.printed_stats.printed_weapon import PrintedStat, PrintedWeapon
from madminute.findings.finding import SourceLocation
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.table_columns import TableColumn
from madminute_schemas.notation.text import DASH, normalize_line

_NUMBER = re.compile(r"(?:(?<!\w)[-+−–])?[0-9]+(?:[.,][0-9]+)*")


def find_stale_particular(text: str, weapon: WeaponRecord, location: SourceLocation) -> PrintedWeapon | None:
    """Return the mismatch if `text` has a number that the line with its label in `weapon.particulars` lacks."""
    label, _, value = text.partition(": ")
    lines = (normalize_line(line).partition(": ") for line in weapon.particulars)
    expected_values = [expected for line_label, _, expected in lines if line_label.casefold() == label.casefold()]
    if not expected_values and get_column_key(label) == "fitted":
        expected_values = [DASH]
    if not expected_values or any(_is_subsequence(value, expected) for expected in expected_values):
        return None
    # If the text around the numbers differs too, they may have another meaning.
    same_format = [expected for expected in expected_values if _NUMBER.sub("", expected) == _NUMBER.sub("", value)]
    stat = PrintedStat(TableColumn(label, None), value, location, known_mismatch=(same_format or expected_values)[0])
    return PrintedWeapon(weapon.name, location, [stat], is_ambiguous=not same_format)


def _is_subsequence(text: str, expected: str) -> bool:
    """Return whether the numbers in `text` all occur in `expected`, in the same order."""
    expected_numbers = iter(_list_numbers(expected))
    return all(number in expected_numbers for number in _list_numbers(text))


def _list_numbers(text: str) -> list[str]:
    return [re.sub("[−–]", "-", number).removeprefix("+") for number in _NUMBER.findall(text)]
