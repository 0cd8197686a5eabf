"""Building a pandera schema from a table's column declarations and row checks."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
import pandas as pd
import pandera.pandas as pa
from numpy.typing import NDArray

from madminute_schemas import column_types
from madminute_schemas.column import Column, ColumnPart, TableKind
from madminute_schemas.pandera_schemas.dataframes import factorize_by_identity

# A value for each row. An operation on an array has a far lower fixed cost than one on a Series.
Mask: TypeAlias = NDArray[np.bool_]
Floats: TypeAlias = NDArray[np.float64]
# Other packages name the type through this, so that pandera is only ever loaded from here.
Schema: TypeAlias = pa.DataFrameSchema


class TableView:
    """A DataFrame wrapper for row checks. A missing column reads as blank."""

    def __init__(self, kind: TableKind, frame: pd.DataFrame) -> None:
        self.kind, self.frame = kind, frame

    def __getitem__(self, label: str) -> "pd.Series[Any]":
        if label in self.frame:
            return self.frame[label]
        return pd.Series(float("nan"), index=self.frame.index)

    def create_mask(self, flags: Sequence[bool] | bool) -> Mask:
        return np.full(len(self.frame), flags, dtype=bool)

    def has_part(self, label: str) -> Mask:
        return np.asarray(pd.notna(self.frame[label].array)) if label in self.frame else self.create_mask(False)

    def is_filled(self, key: str) -> Mask:
        """Return a mask of the rows in which any part of the column `key` is non-null."""
        return reduce(np.logical_or, map(self.has_part, self.kind.columns[key].parts))

    def is_blank(self, key: str) -> Mask:
        return ~self.is_filled(key)

    def is_one_of(self, key: str, *codes: str) -> Mask:
        return self.frame[key].isin(codes).to_numpy(bool) if key in self.frame else self.create_mask(False)

    def to_floats(self, label: str, convert: Callable[[Any], float] | None = None) -> Floats:
        """Return the column `label` as floats, with NaN for a blank. `convert` maps each non-blank cell to a number."""
        numbers, filled = np.full(len(self.frame), np.nan), self.has_part(label)
        if filled.any():
            cells = np.asarray(self.frame[label].array[filled])
            numbers[filled] = _map_distinct(convert, cells.tolist()) if convert else cells
        return numbers

    def to_list(self, label: str) -> list[Any]:
        """Return the column `label` as Python values, with None for a blank."""
        cells = self[label]
        return [None if is_blank else cell for cell, is_blank in zip(cells.tolist(), cells.isna(), strict=True)]


def _map_distinct(function: Callable[[Any], Any], cells: Sequence[Any]) -> NDArray[Any]:
    """Return the result of `function` for each of `cells`, calling it once for each distinct object."""
    distinct, positions = factorize_by_identity(cells)
    return np.array([function(cell) for cell in distinct])[positions]


ViewT = TypeVar("ViewT", bound=TableView)


@dataclass(frozen=True, eq=False)
class RowCheck(Generic[ViewT]):
    """A check across several cells. It becomes one pandera check for each of `target_keys`."""

    # The check's name. `{}` is replaced by the target column's header.
    name: str
    # The columns at which a failure is reported.
    target_keys: tuple[str, ...]
    # The other columns that the check reads. An error in one of them suppresses the failure for that row.
    dependency_keys: tuple[str, ...]
    # Returns a mask of the failing rows for one target key.
    find_failures: Callable[[ViewT, str], Mask]


class CheckMetadata(NamedTuple):
    """The target column and row check of a pandera check. A schema's metadata maps check names to these."""

    key: str
    row_check: RowCheck[Any]


def define_row_check(
    name: str, *, target_keys: Collection[str], dependency_keys: tuple[str, ...] = ()
) -> Callable[[Callable[[ViewT, str], Mask]], RowCheck[ViewT]]:
    """Return a decorator that makes a `RowCheck` from a function that returns the failing rows."""
    return lambda find_failures: RowCheck(name, tuple(target_keys), dependency_keys, find_failures)


def build_schema_columns(
    kind: TableKind, *, required: Collection[str], calibres: Collection[str] | None = None
) -> dict[str, pa.Column]:
    """Return the pandera columns of `kind`, each with its dtype and a check of its codes or bounds."""
    columns = {}
    for column in kind.columns.values():
        for label, part in column.parts.items():
            columns[label] = pa.Column(
                part.dtype,
                _build_cell_check(column, part, calibres),
                required=column.key in required,
                nullable=column.key not in required,
                coerce=True,
                title=column.header,
                description=column.description,
                metadata={"key": column.key},
            )
    return columns


def _build_cell_check(column: Column, part: ColumnPart, calibres: Collection[str] | None) -> pa.Check | None:
    vocabulary = column.notation.vocabulary
    if vocabulary and part.dtype == "category":
        name = f"{column.header} is one of its codes"
        return pa.Check.isin(list(vocabulary.labels), name=name, error=name)
    if vocabulary:
        name = f"{column.header} lists only its codes"
        return _build_element_check(lambda codes: vocabulary.find_first_unknown(codes) is None, name)
    if column.notation is column_types.CALIBRE and calibres is not None:
        name = f"{column.header} is a known calibre"
        return pa.Check.isin(list(calibres), name=name, error=name)
    if column.bounds and part.is_bounded:
        name = f"{column.header} is {column.bounds_description}"
        if part.extract_bounded_values:
            return _build_element_check(partial(column.is_part_within_bounds, part), name)
        return pa.Check.in_range(*column.bounds, name=name, error=name)
    return None


def _build_element_check(is_valid: Callable[[Any], bool], name: str) -> pa.Check:
    """Return a check like an `element_wise` one, which would call `is_valid` again for each repeated value."""
    return pa.Check(
        lambda cells: pd.Series(_map_distinct(is_valid, cells.tolist()), index=cells.index, dtype=bool), name=name
    )


def build_schema(
    kind: TableKind,
    columns: dict[str, pa.Column],
    row_checks: Sequence[RowCheck[ViewT]],
    create_view: Callable[[pd.DataFrame], ViewT],
) -> pa.DataFrameSchema:
    """Return the schema of `kind`. `create_view` wraps the DataFrame for `row_checks`."""

    def run_check(check_metadata: CheckMetadata, frame: pd.DataFrame) -> "pd.Series[bool]":
        failures = check_metadata.row_check.find_failures(create_view(frame), check_metadata.key)
        return pd.Series(~failures, index=frame.index)

    metadata = {
        row_check.name.format(kind.columns[key].header): CheckMetadata(key, row_check)
        for row_check in row_checks
        for key in row_check.target_keys
    }
    checks = [
        pa.Check(partial(run_check, check_metadata), name=name, ignore_na=False)
        for name, check_metadata in metadata.items()
    ]
    return pa.DataFrameSchema(columns, checks=checks, name=kind.name, metadata=metadata)
