"""Running a schema, and listing what fails by column and row."""

from typing import Any, NamedTuple

import pandas as pd
import pandera.pandas as pa
from pandera.config import ValidationDepth, config_context
from pandera.errors import SchemaError, SchemaErrorReason, SchemaErrors

from madminute_schemas.pandera_schemas.schema_builder import RowCheck


class SchemaFailure(NamedTuple):
    """The rows that fail one check. `row_check` is None for a column's null, code or bounds check."""

    key: str
    row_indexes: list[int]
    row_check: RowCheck[Any] | None = None


def collect_failures(schema: pa.DataFrameSchema, frame: pd.DataFrame) -> list[SchemaFailure]:
    """Validate `frame`, and return the column failures and then the row check failures. This mutates `schema`."""
    for component in (schema, *schema.columns.values()):
        for check in component.checks:
            # pandera would copy out and format every row that fails. Their positions are all that is needed.
            check.n_failure_cases = 1
    try:
        with config_context(validation_enabled=True, validation_depth=ValidationDepth.SCHEMA_AND_DATA):
            schema.validate(frame, lazy=True, inplace=True)
    except SchemaErrors as errors:
        return [_convert_schema_error(error) for error in errors.schema_errors]
    return []


def _convert_schema_error(error: SchemaError) -> SchemaFailure:
    metadata = error.schema.metadata
    if error.reason_code == SchemaErrorReason.SERIES_CONTAINS_NULLS:
        return SchemaFailure(metadata["key"], error.failure_cases["index"].tolist())
    if error.check_output is None:
        # A wrong dtype, or an exception in a check, is a bug and not a data error.
        raise error
    passed = error.check_output
    rows = passed.index[~passed.to_numpy(bool)].tolist()
    if isinstance(error.schema, pa.Column):
        return SchemaFailure(metadata["key"], rows)
    check_metadata = metadata[error.check.name]
    return SchemaFailure(check_metadata.key, rows, check_metadata.row_check)
