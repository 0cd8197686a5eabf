"""Findings about single cells."""

from madminute.findings.problem import FindingCode

# fmt: off
UNREADABLE_VALUE = FindingCode(
    "error", "unreadable-value", "{column} is {value}, which cannot be read.", "{hint}",
    "The cell is not written in any form that its column accepts.")
BROKEN_CELL = FindingCode(
    "error", "broken-cell", "{column} {reason}.", "{hint}",
    "The cell holds a spreadsheet error, or a formula whose result was not saved. It is never taken as a blank.")
DATE_RESTORED = FindingCode(
    "warning", "date-restored", "{column} has become the date {value}. It is read as {reading}, "
    "the one reading that fits.",
    "Format the column as Text, then type {reading} again.",
    "Spreadsheet programs turn 2/20 and 1/2 into dates. Where one reading alone suits the column, it is used.")
DATE_DAMAGED = FindingCode(
    "error", "date-damaged", "{column} has become the date {value}. {readings}",
    "Format the column as Text, then type the value again.",
    "A stored date does not show whether the day or the month was typed first, so it is not guessed.")
POSSIBLE_DATE = FindingCode(
    "warning", "possible-date", "CAP is {value}, which is read as three magazines but looks like a date.",
    "If it is a date, format the column as Text and type it again. If not, separate the sizes with commas.",
    "A spreadsheet turns 10/20 into a date, and may write it to a CSV file with the year added.")
POSSIBLE_YEAR = FindingCode(
    "warning", "possible-year", "Produced is {value}, which looks like a year, so no AV is worked out from it.",
    "If that many were made, type {count} in a cell formatted as Text. If it is a year, head the column Year.",
    "Produced is how many were made, not when. A count from 1,300 to 2,099 needs its thousands mark.")
POSSIBLE_FOOTNOTE = FindingCode(
    "warning", "possible-footnote", "{column} is {value}, which is read as {reading} with a footnote mark.",
    "If {mark} is a second figure, type it after a slash. If it marks a footnote, use * or † instead.",
    "A figure in square brackets is dropped as a footnote mark, but this one is of a size to be part of the stat.")
UNKNOWN_CODE = FindingCode(
    "error", "unknown-code", "{column} is {value}, which is not one of "
    "its codes.", "{suggestion}Use one of: {allowed}.",
    "The column takes one of a fixed list, as a code or as a word, in any letter case.")
OUT_OF_RANGE = FindingCode(
    "error", "out-of-range", "{column} is {value}, which is out of range.", "{hint}",
    "The figure is outside what the rules allow, or too large to be real.")
MISSING_UNIT = FindingCode(
    "error", "missing-unit", "WT has figures with no unit, such as {value}.",
    'Rename the header to “WT (kg)” or “WT (lb)”, or put weight_unit = "kg" in madminute.toml.',
    "A bare weight could be kilograms or pounds. It is reported once for the column.")
NO_CURRENCY = FindingCode(
    "warning", "no-currency", "Price has figures with no currency, such as {value}. They print bare.",
    'Rename the header to “Price ($)”, or put currency = "$" in madminute.toml.',
    "No currency is ever invented. It is reported once for the book.")
DUPLICATE = FindingCode(
    "error", "duplicate", "{value} is already used at {other}.", "Rename or delete one of the two.",
    "Weapons, calibres and rules are known by their names, whatever the letter case, so each may appear once.")
UNKNOWN_CALIBRE = FindingCode(
    "error", "unknown-calibre", "{column} has {value}, which is not a known calibre.",
    "{suggestion}To add a calibre, give it a row in a worksheet or file with the headers Calibre, PEN and DC. "
    "If you have one, name its directory so that it is read too.",
    "Calibres match by name or alias alone. A near miss is never accepted, as .38 ACP is not .380 ACP.")
SIMILAR_CALIBRE = FindingCode(
    "warning", "similar-calibre", "{value} adds a new calibre that no weapon uses, and it resembles {other}.",
    "To change {other}, spell it that way.",
    "A row changes a core calibre only if it has one of that calibre's names.")
AMBIGUOUS_CALIBRE = FindingCode(
    "error", "ambiguous-calibre", "{column} is {value}, {cause}. "
    "It could be {candidates}.", "Type the calibre's full name.",
    "Many calibres share a diameter, and a spreadsheet stores both .38 and .380 as the number 0.38.")
UNKNOWN_ACCESSORY = FindingCode(
    "error", "unknown-accessory", "Fitted has {value}, which is not a known accessory or weapon.",
    "{suggestion}To add one, give it a row in a worksheet or file with the headers Accessory and ACC. "
    "These sights need no row: {sights}.",
    "Fitted lists accessories and weapons by name, separated by semicolons.")
CHANGE_FOR_FIGURE = FindingCode(
    "error", "change-for-figure", "{column} is {value}, but a load's {column} is the whole figure, not a change.",
    "Type the {column} that the weapon has with this load, or leave it blank to keep the weapon's.",
    "A spreadsheet drops the sign of +2, so a change could not be told from a figure.")
# fmt: on
