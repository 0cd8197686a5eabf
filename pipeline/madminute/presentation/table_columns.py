"""The columns of a printed weapon table, as an editor names them."""

from collections.abc import Sequence
from typing import NamedTuple

from madminute.findings.errors import MadminuteError
from madminute.findings.messages import format_suggestion, quote_value
from madminute.presentation.columns import CUSTOM_KEY_PREFIX
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.weapons import COLUMNS, WEAPONS


class TableColumn(NamedTuple):
    header: str
    # None for a column of the project's own.
    key: str | None

    @property
    def field_key(self) -> str:
        """Its key in a `WeaponView`."""
        return self.key or CUSTOM_KEY_PREFIX + self.header


def resolve_columns(headers: Sequence[str], custom_headers: Sequence[str]) -> list[TableColumn]:
    """Each header may be spelt as in a spreadsheet. Name is left out, since every table starts with it."""
    known = {normalize_key(header): TableColumn(header, None) for header in custom_headers}
    known |= {
        spelling: TableColumn(column.header, column.key) for spelling, column in WEAPONS.columns_by_spelling.items()
    }
    columns = []
    for header in headers:
        if normalize_key(header) not in known:
            suggestion = format_suggestion(header, [*(column.header for column in COLUMNS.values()), *custom_headers])
            raise MadminuteError(f"There is no column {quote_value(header)}. {suggestion}".strip())
        columns.append(known[normalize_key(header)])
    return [column for column in dict.fromkeys(columns) if column.key != "name"]
