"""The lines and groups that every view is made of."""

from collections.abc import Mapping, Sequence

from madminute.config.labels import Labels
from madminute.models.records.base import Record


class StatLine(Record, frozen=True):
    """One fact, in its printed words."""

    # Unique in its view. Up to the first dot, it is the key of the column that the fact comes from.
    key: str
    label: str
    value: str
    # When `value` holds, such as `rushed` or `prone`. It is printed wherever `value` is.
    condition: str = ""
    # What `value` counts, such as `a Round`.
    unit: str = ""
    # The notation for `value` where it differs, such as `A` for `Average`.
    code: str = ""
    # The line as a table row, by the keys of its group's `headers`. The keys `label` and `value` need no cell.
    cells: Mapping[str, str] = {}

    @property
    def column_key(self) -> str:
        return self.key.partition(".")[0]

    def get_cell(self, key: str) -> str:
        return {"label": self.label, "value": self.text, **self.cells}[key]

    @property
    def caption(self) -> str:
        """The small type under a large `value`."""
        return ", ".join(filter(None, [self.unit, self.condition]))

    @property
    def text(self) -> str:
        """Such as `Average` or `3 (rushed)`."""
        return _append_parenthesis(self.value, self.condition)

    @property
    def short_text(self) -> str:
        """The form for a table cell, such as `A` or `3 (rushed)`."""
        return _append_parenthesis(self.code or self.value, self.condition)

    @property
    def long_text(self) -> str:
        """Such as `Average (A)` or `3 (rushed)`."""
        return _append_parenthesis(self.value, self.code) if self.code.isupper() else self.text


class StatGroup(Record, frozen=True):
    """Related lines, which can be laid out as a table or as their one-line `summary`. It is false when it has none."""

    key: str
    title: str = ""
    lines: Sequence[StatLine] = ()
    # The heading over each of a line's `cells`, in printing order.
    headers: Mapping[str, str] = {}
    # Sentences to print with the table.
    remarks: Sequence[str] = ()
    summary: str = ""

    def __bool__(self) -> bool:
        return bool(self.lines)

    def list_lines(self, *first_keys: str) -> list[StatLine]:
        """Return the lines, starting with those of `first_keys` in that order."""
        ranks = {key: rank for rank, key in enumerate(first_keys)}
        return sorted(self.lines, key=lambda line: ranks.get(line.key, len(ranks)))

    def list_headers(self, *cell_keys: str) -> list[str]:
        """Return the headings for `cell_keys`, or all of them if none is given."""
        return [self.headers[key] for key in cell_keys or self.headers]

    def list_rows(self, *cell_keys: str) -> list[list[str]]:
        """Return each line's cells for `cell_keys`, or all of them if none is given."""
        return [[line.get_cell(key) for key in cell_keys or self.headers] for line in self.lines]


def summarize_lines(lines: Sequence[StatLine], labels: Labels) -> str:
    return labels.join_items(f"{line.label} {line.text}" for line in lines)


def _append_parenthesis(text: str, parenthesis: str) -> str:
    return f"{text} ({parenthesis})" if parenthesis else text
