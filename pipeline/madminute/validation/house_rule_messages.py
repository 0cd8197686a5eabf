"""The problem factories for the row checks of the rule tables' schemas."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from madminute.findings import cell_codes, row_codes
from madminute.findings.messages import format_suggestion, quote_value
from madminute.findings.problem import Problem
from madminute.rules.rulebook import Rules, normalize_row_name
from madminute.validation.parsed_rows import ParsedRows
from madminute.validation.schema_runner import (
    InvalidCell,
    ProblemFactories,
    create_calibre_problem,
    create_duplicate_problem_factory,
    create_missing_value_problem,
    create_not_applicable_problem,
)
from madminute_schemas.calibre_names import CalibreNameResolver
from madminute_schemas.notation.calibres import normalize_calibre_name
from madminute_schemas.notation.numbers import format_decimal
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.pandera_schemas import rule_tables as rules
from madminute_schemas.rule_tables import AVAILABILITY_THRESHOLDS, CALIBRES


class HouseRuleMessages:
    """The problem factories for one table kind. `custom_rows` is a snapshot from before errors blank any cell."""

    def __init__(self, rows: ParsedRows, core_rules: Rules) -> None:
        self.kind = rows.kind
        self.core_rows: dict[str, Any] = core_rules.tables[rows.kind]
        self.custom_rows = {index: row for index, row in enumerate(rows.to_records()) if row[0] is not None}

    def build_problem_factories(self) -> ProblemFactories:
        return {
            rules.create_duplicate_row_check(self.kind): create_duplicate_problem_factory(
                lambda name: normalize_row_name(self.kind, name)
            ),
            rules.create_incomplete_row_check(self.kind): self._describe_incomplete_row,
            rules.find_unknown_rules: self._describe_unknown_rule,
            rules.find_disallowed_values: self._describe_disallowed_value,
            rules.find_unordered_thresholds: self._describe_unordered_thresholds,
            rules.find_duplicate_band_limits: self._describe_duplicate_band_limit,
            rules.find_range_dependent_sights: self._describe_sight_used_as_modifier,
            rules.find_min_above_max: self._describe_min_above_max,
            rules.find_duplicate_calibres: create_duplicate_problem_factory(
                lambda name: normalize_calibre_name(normalize_row_name(CALIBRES, name))
            ),
            rules.find_spelling_conflicts: self._describe_spelling_conflict,
            rules.find_unknown_compatible_calibres: self._describe_unknown_compatible_calibre,
            rules.find_unknown_like_calibres: self._describe_unknown_like_calibre,
            rules.find_like_cycles: self._describe_like_cycle,
        }

    def _suggest_core_name(self, cell: InvalidCell) -> str:
        return format_suggestion(
            str(self.custom_rows[cell.row_index][0]), [str(row[0]) for row in self.core_rows.values()]
        )

    def _merge_column_with_core(self, key: str) -> dict[str, Any]:
        """Map each row name to its value in column `key`. A custom value overrides the core value."""
        values = {row[0]: getattr(row, key) for row in self.core_rows.values()}
        for row in self.custom_rows.values():
            if getattr(row, key) is not None:
                name = self.core_rows.get(normalize_row_name(self.kind, row[0]), row)[0]
                values[name] = getattr(row, key)
        return values

    def _describe_incomplete_row(self, cell: InvalidCell) -> Problem:
        reason = "this row is not in the core table, so it needs one"
        return create_missing_value_problem(cell, reason, f"{self._suggest_core_name(cell)}Fill it in.")

    def _describe_unknown_rule(self, cell: InvalidCell) -> Problem:
        return row_codes.UNKNOWN_RULE(value=cell.quoted_value, suggestion=self._suggest_core_name(cell))

    def _describe_disallowed_value(self, cell: InvalidCell) -> Problem:
        core_row = self.core_rows[normalize_key(cell.get_row_value("name"))]
        hint = f"Type a whole number from {core_row.allowed}. The core value is {core_row.value}."
        return cell_codes.OUT_OF_RANGE(column=cell.column.header, value=cell.quoted_value, hint=hint)

    def _describe_unordered_thresholds(self, _fault: InvalidCell) -> Problem:
        values = self._merge_column_with_core("value")
        thresholds = ", ".join(f"{name} ({values[name]:,})" for name in AVAILABILITY_THRESHOLDS)
        return row_codes.RULES_DISAGREE(reason=f"These must rise in turn: {thresholds}.")

    @cached_property
    def _band_names_by_limit(self) -> dict[int, list[str]]:
        bands = defaultdict(list)
        for name, limit in self._merge_column_with_core("up_to").items():
            bands[limit].append(name)
        return bands

    def _describe_duplicate_band_limit(self, cell: InvalidCell) -> Problem:
        bands = " and ".join(self._band_names_by_limit[cell.value][:3])
        return row_codes.RULES_DISAGREE(reason=f"The bands {bands} end at the same range, {cell.value:,}.")

    def _describe_sight_used_as_modifier(self, cell: InvalidCell) -> Problem:
        sight = normalize_key(cell.value).title()
        reason = f"its bonus depends on range, so it is set in the ranges table's {sight} sight column"
        return create_not_applicable_problem(cell, reason, "Change it there.")

    def _describe_min_above_max(self, cell: InvalidCell) -> Problem:
        code = cell.get_row_value("type")
        min_kg, max_kg = (format_decimal(self._merge_column_with_core(key)[code]) for key in ("least_kg", "most_kg"))
        return row_codes.RULES_DISAGREE(reason=f"For {code}, Least kg ({min_kg}) is above Most kg ({max_kg}).")

    @cached_property
    def _calibre_resolver(self) -> CalibreNameResolver:
        return CalibreNameResolver(self.core_rows.values(), self.custom_rows)

    def _describe_spelling_conflict(self, cell: InvalidCell) -> Problem:
        conflict = self._calibre_resolver.conflicts[cell.row_index, cell.column.key]
        return cell_codes.DUPLICATE(
            value=quote_value(conflict.spelling), other=f"the calibre {conflict.existing_calibre}"
        )

    def _describe_unknown_compatible_calibre(self, cell: InvalidCell) -> Problem:
        resolver = self._calibre_resolver
        return create_calibre_problem(cell.column, resolver.find_first_unknown(cell.value) or "", resolver.index)

    def _describe_unknown_like_calibre(self, cell: InvalidCell) -> Problem:
        return create_calibre_problem(cell.column, cell.value, self._calibre_resolver.index)

    def _describe_like_cycle(self, cell: InvalidCell) -> Problem:
        reason, hint = "that leads back to this calibre", "Name a calibre that has figures of its own."
        return create_not_applicable_problem(cell, reason, hint)
