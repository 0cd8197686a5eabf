"""Whenever an edit to one cell changes any output, `diff` reports a difference."""

import csv
import io
from contextlib import suppress
from functools import cache

import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import madminute
from madminute.diffing import changes
from madminute_schemas.equipment import EQUIPMENT_TABLES
from madminute_schemas.rule_tables import ABSENT_LOADERS, RULE_TABLES
from madminute_schemas.weapons import WEAPONS
from support.factories import KNIFE, UZI, make_grid, make_weapon_row, write_spreadsheet, write_text_file

# The other outputs are conversions of the cards and the book.
OUTPUT_NAMES = "json,markdown,html,xlsx,docx,merge,book,sheets,rules,cards"
KINDS = {kind.key_column.header: kind for kind in (WEAPONS, *EQUIPMENT_TABLES, *RULE_TABLES, ABSENT_LOADERS)}
WEAPON_ROWS = [
    make_weapon_row(UZI, CAL="6mm Caseless", Fitted="Bipod", Era="1950"),
    make_weapon_row(Name="Luger", PEN="5", Override="PEN: long barrel"),
    {"Name": "Luger carbine", "Based on": "Luger", "CAP": "32"},
    KNIFE | dict.fromkeys(column.header for column in WEAPONS.columns.values() if column.header not in KNIFE),
]
TABLE_TEXTS = [
    "Calibre,PEN,DC\n6mm Caseless,4,2\n7mm Unused,5,2",
    "Ammunition,Calibre,PEN,DC\nAP,9mmP,6,1",
    "Accessory,ACC,WT\nBipod,+1,1kg",
    "Rule,Value\nbelt,5",
    "Recoil up to,Handgun ROF,Rifle ROF\n40,1/4,1/2",
    "ROF level,ROF\n15,9",
    "Range band,Up to,Handgun,SMG/Carbine,Shotgun,Rifle/MG,Bow,Thrown,Cannon,Missile\nHorizon,90000" + ",90" * 8,
    "Modifier,Value\nfog,-2\nhead,-8",
    "Shot size,PEN\nrocksalt,1",
    "Melee example,PEN,DC\nSpade,1,2",
    "Likely for,Most kg\nHG,7",
    "Absent loader\nstrip",
]


def build_full_grid(text):
    """Return the cells of the CSV `text`, with a blank column for each other column of its table."""
    headers, *rows = csv.reader(io.StringIO(text))
    kind = KINDS[headers[0]]
    blank_headers = [column.header for column in kind.columns.values() if set(column.spellings).isdisjoint(headers)]
    return [headers + blank_headers, *(row + [""] * len(blank_headers) for row in rows)]


GRIDS = {grid[0][0]: grid for grid in [make_grid(*WEAPON_ROWS), *map(build_full_grid, TABLE_TEXTS)]}


def list_values(table, header):
    """Return candidate values for the column `header`: its codes and examples, and any generic value that parses."""
    column = next((column for column in KINDS[table].columns.values() if header in column.spellings), None)
    if column is None:
        return ["", "Edited"]
    codes = list(column.notation.vocabulary.labels)[-3:] if column.notation.vocabulary else []
    values = [""]
    for value in [*codes, column.examples.split(" or ")[0].split(", ")[0], "3", "Edited"]:
        with suppress(ValueError, TypeError):
            column.notation.parse(value)
            values.append(value)
    return list(dict.fromkeys(values))


def list_edits(table):
    headers, *rows = GRIDS[table]
    return [
        (table, row_index, header, value)
        for row_index, row in enumerate(rows, 1)
        for header, cell in zip(headers, row, strict=True)
        for value in list_values(table, header)
        if value != (cell or "")
    ]


def load_book(directory, edited_table, edit=None):
    """Load the weapons, their equipment and `edited_table`. Validating the other rule tables would double the time."""
    write_text_file(directory / "madminute.toml", "[cards]\nkey_card = true")
    for index, (table, grid) in enumerate(GRIDS.items()):
        if table not in ("Name", "Calibre", "Ammunition", "Accessory", edited_table):
            continue
        rows = [list(row) for row in grid]
        if edit and edit[0] == table:
            _, row_index, header, value = edit
            rows[row_index][rows[0].index(header)] = value
        write_spreadsheet(directory / "raw" / f"{index}.csv", rows)
    return madminute.load(directory)


@pytest.fixture(scope="module")
def load_original_book(tmp_path_factory):
    @cache
    def load_unedited_book(table):
        book = load_book(tmp_path_factory.mktemp("original"), table)
        assert book.ok, book.findings
        return book

    return load_unedited_book


@cache
def render_output(book, name):
    files = book.render(name)
    if name == "xlsx":
        # The other worksheets repeat the rule rows as typed, where a blank cell and its default value differ.
        return list(openpyxl.load_workbook(io.BytesIO(files["weapons.xlsx"])).worksheets[0].values)
    return files


def assert_edit_is_reported(original_book, edited_book):
    """Outputs are rendered only if `diff` reports nothing, because the property holds otherwise."""
    if madminute.diff(original_book, edited_book).difference.is_empty:
        for name in OUTPUT_NAMES.split(","):
            is_unchanged = render_output(edited_book, name) == render_output(original_book, name)
            assert is_unchanged, f"diff is empty, but the output {name} changed"


@pytest.mark.parametrize("table", GRIDS)
def test_an_edit_that_changes_an_output_is_reported(load_original_book, tmp_path, table):
    @settings(max_examples=settings.default.max_examples // (10 if table == "Name" else 60))
    @given(st.sampled_from(list_edits(table)))
    def check_edit(edit):
        book = load_book(tmp_path, table, edit)
        assume(book.ok)
        assert_edit_is_reported(load_original_book(table), book)

    check_edit()


@pytest.mark.parametrize(
    ("function_name", "edit"),
    [("diff_weapon", ("Name", 1, "Price", "$5")), ("diff_rule_tables", ("Modifier", 1, "Value", "3"))],
)
def test_the_property_fails_if_a_comparison_is_disabled(load_original_book, tmp_path, monkeypatch, function_name, edit):
    table = edit[0]
    monkeypatch.setattr(changes, function_name, lambda *_: {})
    with pytest.raises(AssertionError, match="diff is empty"):
        assert_edit_is_reported(load_original_book(table), load_book(tmp_path, table, edit))


def test_typing_an_inherited_value_is_reported(load_original_book, tmp_path):
    edited_book = load_book(tmp_path, "Name", ("Name", 3, "CON", "J"))
    [changed] = madminute.diff(load_original_book("Name"), edited_book).difference.changed
    assert [(change.field, change.old, change.new) for change in changed.changes] == [
        ("Origin of CON", "inherited", "typed")
    ]
