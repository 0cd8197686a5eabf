"""The schemas of the calibre table and the other rule tables. Each row check returns a mask of the failing rows.

With no argument, a schema validates a complete table. Given the `core` table's rows, it validates a project's changes
to them, in which a blank cell keeps the core value.
"""

from collections import Counter
from collections.abc import Callable, Collection
from functools import cache, cached_property, partial
from typing import Any

import pandas as pd
import pandera.pandas as pa

from madminute_schemas import rule_tables as tables
from madminute_schemas.calibre_names import CalibreNameResolver
from madminute_schemas.column import TableKind
from madminute_schemas.dependency_order import sort_by_dependency
from madminute_schemas.notation.calibres import normalize_calibre_name
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.pandera_schemas.schema_builder import (
    Mask,
    RowCheck,
    TableView,
    build_schema,
    build_schema_columns,
    define_row_check,
)


def calibre_schema(core: Collection[tables.Calibre] = ()) -> pa.DataFrameSchema:
    row_checks = [find_duplicate_calibres, find_spelling_conflicts]
    if core:
        row_checks += [find_unknown_compatible_calibres, find_unknown_like_calibres, find_like_cycles]
    columns = build_schema_columns(tables.CALIBRES, required=["name"])
    return build_schema(tables.CALIBRES, columns, row_checks, partial(CalibreTableView, core))


def rule_number_schema(core: Collection[tables.RuleNumber] = ()) -> pa.DataFrameSchema:
    if not core:
        return _build_rule_table_schema(tables.NUMBERS, core, find_unordered_thresholds)
    return _build_rule_table_schema(
        tables.NUMBERS,
        core,
        find_unknown_rules,
        find_disallowed_values,
        find_unordered_thresholds,
        allows_new_rows=False,
    )


def recoil_schema(core: Collection[tables.RecoilRow] = ()) -> pa.DataFrameSchema:
    return _build_rule_table_schema(tables.RECOIL, core)


def level_schema(core: Collection[tables.RateLevel] = ()) -> pa.DataFrameSchema:
    return _build_rule_table_schema(tables.LEVELS, core)


def range_schema(core: Collection[tables.RangeBand] = ()) -> pa.DataFrameSchema:
    return _build_rule_table_schema(tables.RANGES, core, find_duplicate_band_limits)


def modifier_schema(core: Collection[tables.Modifier] = ()) -> pa.DataFrameSchema:
    return _build_rule_table_schema(tables.MODIFIERS, core, find_range_dependent_sights)


def shot_schema(core: Collection[tables.ShotSize] = ()) -> pa.DataFrameSchema:
    return _build_rule_table_schema(tables.SHOT, core)


def melee_schema(core: Collection[tables.MeleeExample] = ()) -> pa.DataFrameSchema:
    return _build_rule_table_schema(tables.MELEE, core)


def likely_schema(core: Collection[tables.PlausibilityLimits] = ()) -> pa.DataFrameSchema:
    return _build_rule_table_schema(tables.LIKELY, core, find_min_above_max)


SCHEMA_BUILDERS: dict[TableKind, Callable[[Collection[Any]], pa.DataFrameSchema]] = {
    tables.CALIBRES: calibre_schema,
    tables.NUMBERS: rule_number_schema,
    tables.RECOIL: recoil_schema,
    tables.LEVELS: level_schema,
    tables.RANGES: range_schema,
    tables.MODIFIERS: modifier_schema,
    tables.SHOT: shot_schema,
    tables.MELEE: melee_schema,
    tables.LIKELY: likely_schema,
}


class RuleTableView(TableView):
    """A rule table with the core rows that it changes. A row's key is its normalized name."""

    def __init__(self, kind: TableKind, core: Collection[Any], frame: pd.DataFrame) -> None:
        super().__init__(kind, frame)
        self.core_rows = {normalize_key(str(row[0])): row for row in core}
        self.row_keys = [
            None if name is None else normalize_key(str(name)) for name in self.to_list(kind.key_column.key)
        ]

    def has_name_in(self, names: Collection[str]) -> Mask:
        requested_keys = set(map(normalize_key, names))
        return self.create_mask([row_key in requested_keys for row_key in self.row_keys])

    def merge_column_with_core(self, key: str) -> dict[str | None, Any]:
        """Return the column `key` by row key. This table's non-blank cells replace the core values."""
        values: dict[str | None, Any] = {row_key: getattr(row, key) for row_key, row in self.core_rows.items()}
        for row_key, value in zip(self.row_keys, self.to_list(key), strict=True):
            if value is not None:
                values[row_key] = value
        return values


class CalibreTableView(TableView):
    def __init__(self, core: Collection[tables.Calibre], frame: pd.DataFrame) -> None:
        super().__init__(tables.CALIBRES, frame)
        rows = map(tables.Calibre._make, zip(*map(self.to_list, tables.Calibre._fields), strict=True))
        self.resolver = CalibreNameResolver(core, {position: row for position, row in enumerate(rows) if row.name})
        self.row_indexes = range(len(frame))

    @cached_property
    def row_keys(self) -> list[str | None]:
        names = map(self.resolver.names_by_row.get, self.row_indexes)
        return [None if name is None else normalize_calibre_name(name) for name in names]


def _build_rule_table_schema(
    kind: TableKind, core: Collection[Any], *row_checks: RowCheck[RuleTableView], allows_new_rows: bool = True
) -> pa.DataFrameSchema:
    required = [kind.key_column.key]
    common_checks = [create_duplicate_row_check(kind)]
    if not core:
        required += kind.required
    elif allows_new_rows:
        common_checks.append(create_incomplete_row_check(kind))
    return build_schema(
        kind,
        build_schema_columns(kind, required=required),
        [*common_checks, *row_checks],
        partial(RuleTableView, kind, core),
    )


def _find_duplicate_rows(table: RuleTableView | CalibreTableView, key: str) -> Mask:
    return table.is_filled(key) & pd.Index(table.row_keys).duplicated()


@cache
def create_duplicate_row_check(kind: TableKind) -> RowCheck[RuleTableView]:
    return RowCheck(
        "no two rows have the same {}",
        target_keys=(kind.key_column.key,),
        dependency_keys=(),
        find_failures=_find_duplicate_rows,
    )


@cache
def create_incomplete_row_check(kind: TableKind) -> RowCheck[RuleTableView]:
    def find_incomplete_rows(table: RuleTableView, key: str) -> Mask:
        return table.is_blank(key) & ~table.has_name_in(table.core_rows)

    name = "a row that is not in the core table gives {}"
    return RowCheck(
        name,
        target_keys=kind.required,
        dependency_keys=(kind.key_column.key, *kind.required),
        find_failures=find_incomplete_rows,
    )


@define_row_check("Rule is the name of a core rule", target_keys=["name"])
def find_unknown_rules(table: RuleTableView, _key: str) -> Mask:
    return ~table.has_name_in(table.core_rows)


@define_row_check("Value is one that the rule allows", target_keys=["value"], dependency_keys=("name",))
def find_disallowed_values(table: RuleTableView, key: str) -> Mask:
    def is_disallowed(row_key: str | None, value: int | None) -> bool:
        return row_key in table.core_rows and value is not None and not table.core_rows[row_key].is_allowed(value)

    return table.create_mask(list(map(is_disallowed, table.row_keys, table.to_list(key))))


@define_row_check("the thresholds of availability rise in turn", target_keys=["value"], dependency_keys=("name",))
def find_unordered_thresholds(table: RuleTableView, key: str) -> Mask:
    values = table.merge_column_with_core(key)
    thresholds = [values[name] for name in map(normalize_key, tables.AVAILABILITY_THRESHOLDS) if name in values]
    if thresholds == sorted(thresholds):
        return table.create_mask(False)
    changed = table.has_name_in(tables.AVAILABILITY_THRESHOLDS) & table.is_filled(key)
    is_first: Mask = changed.cumsum() == 1
    return changed & is_first


@define_row_check("no two bands end at the same range", target_keys=["up_to"], dependency_keys=("name",))
def find_duplicate_band_limits(table: RuleTableView, key: str) -> Mask:
    band_counts_by_limit = Counter(table.merge_column_with_core(key).values())
    return table.create_mask([band_counts_by_limit[edge] > 1 for edge in table.to_list(key)])


@define_row_check("a sight whose bonus depends on range is no modifier", target_keys=["name"])
def find_range_dependent_sights(table: RuleTableView, _key: str) -> Mask:
    return table.has_name_in(tables.SIGHT_COLUMNS)


@define_row_check(
    "Least kg is not above Most kg, where {} is given",
    target_keys=["least_kg", "most_kg"],
    dependency_keys=("least_kg", "most_kg"),
)
def find_min_above_max(table: RuleTableView, key: str) -> Mask:
    minimums, maximums = table.merge_column_with_core("least_kg"), table.merge_column_with_core("most_kg")
    inverted_keys = [
        row_key for row_key in minimums.keys() & maximums.keys() if row_key and minimums[row_key] > maximums[row_key]
    ]
    return table.is_filled(key) & table.has_name_in(inverted_keys)


@define_row_check("no two rows are the same calibre", target_keys=["name"])
def find_duplicate_calibres(calibres: CalibreTableView, key: str) -> Mask:
    return _find_duplicate_rows(calibres, key)


@define_row_check(
    "{} has no spelling of another calibre",
    target_keys=["name", "abbreviation", "aliases", "kept_names"],
    dependency_keys=("name",),
)
def find_spelling_conflicts(calibres: CalibreTableView, key: str) -> Mask:
    return calibres.create_mask([(position, key) in calibres.resolver.conflicts for position in calibres.row_indexes])


@define_row_check("Compatible names only known calibres", target_keys=["compatible"], dependency_keys=("name",))
def find_unknown_compatible_calibres(calibres: CalibreTableView, key: str) -> Mask:
    return calibres.create_mask(
        [calibres.resolver.find_first_unknown(names or ()) is not None for names in calibres.to_list(key)]
    )


@define_row_check("Like names a known calibre", target_keys=["like"], dependency_keys=("name",))
def find_unknown_like_calibres(calibres: CalibreTableView, key: str) -> Mask:
    return calibres.create_mask(
        [name is not None and not calibres.resolver.index.find(name) for name in calibres.to_list(key)]
    )


@define_row_check("Like never leads back to the same calibre", target_keys=["like"], dependency_keys=("name",))
def find_like_cycles(calibres: CalibreTableView, key: str) -> Mask:
    names, likes = calibres.resolver, calibres.to_list(key)
    links = {name: names.index.find(likes[row]) or "" for row, name in names.names_by_row.items() if likes[row]}
    cyclic_names = {name for cycle in sort_by_dependency(links).cycles for name in cycle}
    return calibres.create_mask([names.names_by_row.get(position) in cyclic_names for position in calibres.row_indexes])


def build_absent_loader_schema() -> pa.DataFrameSchema:
    columns = build_schema_columns(tables.ABSENT_LOADERS, required=["loader"])
    return build_schema(tables.ABSENT_LOADERS, columns, [], partial(TableView, tables.ABSENT_LOADERS))
