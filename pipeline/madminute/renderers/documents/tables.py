"""Tables as data, which `typst/tables.typ` lays out."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from madminute.config.labels import Labels
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.columns import CUSTOM_KEY_PREFIX
from madminute.presentation.stat_group import StatGroup
from madminute.presentation.table_cells import list_table_cells
from madminute.renderers.cell_text import format_cell_text
from madminute_schemas.notation.text import DASH

# The columns of the ammunition, accessory and calibre tables that are centred. The others are left-aligned after them.
_NUMERIC_KEYS = ("abbreviation", "acc", "pen", "dc", "lethal", "wt", "price")


class TableRow(msgspec.Struct):
    cells: list[str]
    # Small print under the cells, as pairs of a text and its field key.
    notes: list[tuple[str, str]] = []
    # The sort key of the first cell, if the index lists it.
    index: str | None = None
    weapon_id: str | None = None


class Table(msgspec.Struct):
    headers: list[str]
    rows: list[TableRow]
    # The number of trailing columns that are left-aligned.
    text_column_count: int
    # The field key of each column, in a table of weapons.
    field_keys: list[str]

    def split_rows(self, max_row_count: int) -> list["Table"]:
        starts = range(0, len(self.rows), max_row_count)
        return [replace(self, rows=self.rows[start : start + max_row_count]) for start in starts]


def build_table(
    headers: Sequence[object],
    rows: Iterable[Sequence[object]],
    text_column_count: int = 0,
    field_keys: Sequence[str] = (),
) -> Table:
    """A column that holds only dashes or blanks is omitted, unless it is the first."""
    texts = [[format_cell_text(str(cell)) for cell in row] for row in rows]
    if any(len(row) != len(headers) for row in texts):
        raise ValueError("Each row of a table needs one cell for each header")
    indexes = [
        index for index in range(len(headers)) if index == 0 or any(row[index] not in (DASH, "") for row in texts)
    ]
    return Table(
        headers=[format_cell_text(headers[index]) for index in indexes],
        rows=[TableRow([row[index] for index in indexes]) for row in texts],
        text_column_count=sum(index >= len(headers) - text_column_count for index in indexes[1:]),
        field_keys=[field_keys[index] if field_keys else "" for index in indexes],
    )


def build_weapon_table(weapons: Sequence[WeaponRecord], field_keys: Iterable[str], labels: Labels) -> Table:
    """Return a row for each of `weapons`, with the name and then the columns `field_keys`."""
    keys = ["name", *field_keys]
    headers = [_format_column_header(key, labels) for key in keys]
    table = build_table(headers, [list_table_cells(weapon, keys, labels) for weapon in weapons], field_keys=keys)
    for row, weapon in zip(table.rows, weapons, strict=True):
        row.weapon_id = weapon.id
    return table


def build_group_table(group: StatGroup, omitted_keys: Sequence[str]) -> Table:
    """Return the columns of `group` that are not in `omitted_keys`: the first, the numeric ones, then the rest."""
    first_key, *other_keys = (key for key in group.headers if key not in omitted_keys)
    text_keys = [key for key in other_keys if key not in _NUMERIC_KEYS]
    keys = [first_key, *(key for key in _NUMERIC_KEYS if key in other_keys), *text_keys]
    return build_table(group.list_headers(*keys), group.list_rows(*keys), len(text_keys))


def _format_column_header(field_key: str, labels: Labels) -> str:
    if field_key.startswith(CUSTOM_KEY_PREFIX):
        return labels.translate(field_key.removeprefix(CUSTOM_KEY_PREFIX))
    return labels.format(f"weapons.{field_key}")
