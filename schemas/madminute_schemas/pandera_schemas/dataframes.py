"""Building a DataFrame of parsed cells, with the labels and dtypes that the schemas declare."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from madminute_schemas.column import Column, ColumnPart, TableKind

# Within what Int64 holds, and outside every column's bounds.
_MAX_INTEGER = 10**18


def build_dataframe(kind: TableKind, values: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    """Build a DataFrame from `values`, which maps column keys to lists of cells. A blank cell is None."""
    series: dict[str, pd.Series[Any]] = {}
    for key, cells in values.items():
        series |= _build_series(kind.columns[key], cells)
    return pd.DataFrame(series, copy=False)


def factorize_by_identity(cells: Sequence[Any]) -> tuple[list[Any], NDArray[np.intp]]:
    """Return the distinct objects in `cells`, and the index of each cell among them.

    Equal cells were parsed once and share one object. Finding them by identity saves hashing each fraction.
    """
    positions, identities = pd.factorize(np.fromiter(map(id, cells), np.uintp, len(cells)))
    cell_indexes = np.empty(len(identities), np.intp)
    cell_indexes[positions] = np.arange(len(cells))
    return [cells[index] for index in cell_indexes.tolist()], positions


def _build_series(column: Column, cells: Sequence[Any]) -> "dict[str, pd.Series[Any]]":
    if column.notation.parse is str:
        return {column.key: pd.Series(cells, dtype="string")}
    distinct, positions = factorize_by_identity(cells)
    series = {}
    for label, part in column.parts.items():
        contents = pd.Series([_extract_part_value(part, value) for value in distinct], dtype=part.dtype)
        series[label] = contents.take(positions).reset_index(drop=True)
    return series


def _extract_part_value(part: ColumnPart, value: Any) -> Any:
    if value is None:
        return None
    content = part.extract(value)
    if isinstance(content, int) and abs(content) > _MAX_INTEGER:
        return _MAX_INTEGER
    return content
