"""Findings about files and the layout of their tables."""

from collections.abc import Sequence

from madminute.findings.messages import format_list, quote_value
from madminute.findings.problem import FindingCode

_MAX_LISTED_NAMES = 8


def format_truncated_names(names: Sequence[str]) -> str:
    """Quote and join up to `_MAX_LISTED_NAMES` of `names`, followed by a count of the remainder."""
    quoted_names = [quote_value(name) for name in names[:_MAX_LISTED_NAMES]]
    if len(names) > _MAX_LISTED_NAMES:
        quoted_names.append(f"{len(names) - _MAX_LISTED_NAMES:,} more")
    return format_list(quoted_names, "and")


# fmt: off
UNREADABLE_FILE = FindingCode(
    "error", "unreadable-file", "{reason}", "{hint}",
    "The file is empty, cut off, locked with a password, in an unknown encoding, or not what its name says.")
TOO_LARGE = FindingCode(
    "error", "too-large", "{subject} is past the limit of {limit}.", "{hint}",
    "The limits are far above any real book. They stop a damaged file from taking all the time or memory.")
NO_TABLE = FindingCode(
    "error", "no-table", "No weapon table was found.",
    "A table needs a row of headers that includes Name and Type. `madminute init` makes an example.",
    "Tables are found by their headers. A file that you name must hold one, and so must a directory.")
NO_RULE_TABLE = FindingCode(
    "error", "no-rule-table", "No rule table was found.",
    "Its headers must be those of a core table, such as Rule and Value. `madminute copy rules` writes them out.",
    "A spreadsheet in the rules directory that is not recognised would leave the core rules in force unnoticed.")
NO_WEAPONS = FindingCode(
    "error", "no-weapons", "The tables that were read hold no weapons.",
    "Add a row under the headers, or name the weapon file along with this one.",
    "A book needs at least one weapon. Calibres and house rules are checked along with the weapons that use them.")
MISSING_HEADER = FindingCode(
    "error", "missing-header", "This table has no {column} column{cause}.", "{hint}",
    "The table looks like a weapon table, so it is not passed over, but it lacks a column that its rows need. "
    "If it is not about weapons, list the worksheet or file under `skip` in madminute.toml.")
DUPLICATE_HEADER = FindingCode(
    "error", "duplicate-header", "{value} means the same as the header in {other}.",
    "Delete or rename one of the two columns.",
    "With two columns for one stat, there is no telling which should be printed.")
AMBIGUOUS_HEADER = FindingCode(
    "error", "ambiguous-header", "{value} could mean the calibre or the capacity.", "Rename it to CAL or CAP.",
    "Game tables use Ammo for both, so it is not guessed.")
SIMILAR_HEADER = FindingCode(
    "warning", "similar-header", "{value} is not a known header, but it resembles {column}.",
    "Did you mean {column}? As it is, the column is carried through unchecked.",
    "Columns of your own are welcome, but a misspelt header would switch off that column's checks.")
UNKNOWN_HEADER = FindingCode(
    "warning", "unknown-header", "{value} is not a column of this rule table, so it changes nothing.",
    "Its columns are: {headers}.",
    "A house rule under a header that is not known would be passed over unnoticed.")
NO_HEADER = FindingCode(
    "warning", "no-header", "This column holds {value} but has no header, so it is not read.",
    "Give it a header, or leave an empty column between it and the table.",
    "Cells inside a table or right beside it are read only if their column has a header.")
RAGGED_ROW = FindingCode(
    "error", "ragged-row", "{reason}", "{hint}",
    "The row's cells do not line up with the header, so none of them can be trusted. The usual cause is a comma "
    "or a quotation mark in a CSV file that was typed by hand.")
ABOVE_HEADER = FindingCode(
    "error", "above-header", "This looks like a weapon, but it is above the row of headers.",
    "Move the headers back to the top. Sorting a sheet can move them.",
    "Rows above the header are taken as titles, so a weapon there would be lost.")
MERGED_NAME = FindingCode(
    "error", "merged-name", "These rows share a merged name, but {column} is both {upper} and {lower}.",
    "For one weapon, put the whole value in one cell. For two, unmerge the name and give each its own.",
    "Rows that share a merged name are one weapon, so each stat can have only one value among them.")
DITTO_MARK = FindingCode(
    "warning", "ditto-mark", "{value} looks like a ditto mark, but it is printed as it stands.",
    "Type the value itself, here and further down the column.",
    "Weapons are sorted and printed one to a card, so there may be nothing above for a ditto mark to repeat.")
DOUBTFUL_NAME = FindingCode(
    "warning", "doubtful-name", "{value} is taken as this profile's name, but the lines above leave room for doubt.",
    "Put the name on the last line before its profile. In Markdown, make it bold or a heading.",
    "In prose, a profile's name is the line before it. Sentences, page numbers and captions are passed over where "
    "they can be told from a name.")
UNREAD_PROFILE = FindingCode(
    "warning", "unread-profile", "This line looks like a weapon's stats, but it is not read.",
    "Put a bullet (•) between each stat and the next, or move the weapon to a spreadsheet.",
    "In prose, only a line of stats with a separator between them is read, and not a table with a column for each.")
POSSIBLE_SECTION = FindingCode(
    "warning", "possible-section", "{value} stands alone in its row, so it is taken as a section heading.",
    "If it is a weapon, fill in the row. If it is a heading, put it in a Section column, merge it across the table, "
    "or type it in capitals with no digits.",
    "A row with one filled cell starts a section, but it could also be a weapon that is half entered. Capitals prove "
    "nothing where the text has a digit, as M1911 does, or where the table has a Section column.")
EMPTY_SECTION = FindingCode(
    "warning", "empty-section", "{value} stands alone in its row and no weapon follows it, so it is not printed.",
    "If it is a weapon, fill in the row. If it is a remark, move it above the header or beside the table.",
    "A heading with nothing under it may be a weapon that is half entered.")
STRUCK_OUT = FindingCode(
    "warning", "struck-out", "{value} is struck out, so {result}.",
    "Delete it or, to use it, take off the strikethrough.",
    "What is struck out counts as deleted: a name with its whole row, a header with its column, any other cell alone.")
CONDITIONAL_STRIKE = FindingCode(
    "warning", "conditional-strike",
    "A conditional format strikes out text in this worksheet, but that text is still read.",
    "Delete what should not be printed, or strike it out by hand. Then remove the conditional format.",
    "A workbook stores the condition, but not which cells meet it.")
HIDDEN_ROWS = FindingCode(
    "warning", "hidden-rows", "{subject} still in the book: {names}.",
    "Unhide what should be printed. Strike out or delete the rest, "
    "or list a whole worksheet under skip in madminute.toml.",
    "Hiding a row or a worksheet does not keep it out of print. Rows that a filter hides get no warning.")
UNCLOSED_COMMENT = FindingCode(
    "warning", "unclosed-comment", "The comment {value} is not closed, so the rest of the cell is not published.",
    "Close it with --> or %%. If it is not a comment, type a backslash before it.",
    "In a Description, text between <!-- and -->, or between %% and %%, is a comment and reaches no output.")
UNUSED_IMAGE = FindingCode(
    "warning", "unused-picture", "An image is placed in this cell, but it is not printed.",
    "For card art, save it as a file in the project, and type its name, such as art/luger.png, under Image.",
    "Images inside a workbook are not read. Only the first in each column is reported.")
UNSEEN_FORMATTING = FindingCode(
    "warning", "unseen-formatting",
    "This worksheet's values were read, but not its formatting: struck-out and raised text, hidden rows and columns, "
    "currency formats and formulas with no result could not be seen. Its custom columns are treated as hidden.",
    "Open the workbook in your spreadsheet program and save it again as .xlsx.",
    "The program that wrote the workbook stored its formatting in an unusual way. A struck-out 7 before an 8 would "
    "be read as 78.")
ASSUMED_ENCODING = FindingCode(
    "warning", "assumed-encoding", "The file is not UTF-8, so it is read as Western European, which gives {value}.",
    'If that is right, put encoding = "cp1252" in madminute.toml. If not, save it as “CSV UTF-8” or name its '
    'encoding: "cp1250" for Central Europe, "cp1251" for Cyrillic, "cp850" for DOS, "mac_roman" for an old Mac.',
    "Nothing in such a file says which letters its bytes stand for, so Č can be read as È. Naming the encoding, "
    "or saving as UTF-8, settles it.")
EDITED_OUTPUT = FindingCode(
    "warning", "edited-output", "This is not read, since it repeats the book's weapons and is named as output. {loss}",
    "Copy any changes into the book's own files, then delete it. If it is a source, rename it.",
    "What madminute builds is never read back beside the sources that it was built from, even once it has been edited.")
# fmt: on
