"""Warnings for stats that are valid but implausible for the weapon's type."""

from typing import Any

import pandas as pd

from madminute.findings import row_codes
from madminute.findings.problem import Problem
from madminute.rules.rulebook import Rules
from madminute.validation.parsed_rows import ParsedRows
from madminute.validation.schema_runner import InvalidCell, iter_invalid_cells
from madminute.validation.weapon_messages import format_type_with_article
from madminute_schemas.notation.numbers import format_decimal
from madminute_schemas.notation.stats import BY_SHOT
from madminute_schemas.pandera_schemas import plausibility
from madminute_schemas.pandera_schemas.failures import collect_failures
from madminute_schemas.pandera_schemas.schema_builder import RowCheck
from madminute_schemas.weapon_types import LAUNCHERS
from madminute_schemas.weapons import COLUMNS

# No rule derives these stats, so overriding one can only suppress a plausibility warning.
_NEVER_DERIVED = ("wt", "rng", "cap")
_UNITS = {"wt": "kg", "rng": "m/yd"}


def report_implausible_stats(rows: ParsedRows, frame: pd.DataFrame, rules: Rules) -> None:
    """Warn of implausible stats. One that Override names is recorded in `rows.accepted_implausible_keys` instead."""
    config = plausibility.PlausibilityConfig(
        limits_by_type=rules.plausibility_limits,
        weight_tolerance_grams=rules.numbers.weight_gap_grams,
        weight_tolerance_percent=rules.numbers.weight_gap_percent,
        metres_per_kilometre=rules.numbers.kilometre,
        metres_per_mile=rules.numbers.mile,
    )
    mismatched_weights = set()
    for failure in collect_failures(plausibility.build_plausibility_schema(config), frame):
        for cell in iter_invalid_cells(rows, failure):
            if failure.row_check is plausibility.find_mismatched_weights:
                mismatched_weights.add(cell.row_index)
                cell.report(row_codes.WEIGHTS_DIFFER(value=cell.quoted_value))
            elif _is_overridden(cell):
                rows.accepted_implausible_keys[cell.row_index].add(failure.key)
            elif failure.key == "wt" and cell.row_index in mismatched_weights:
                continue
            elif not _is_supplied_by_calibre(cell, rules):
                cell.report(_create_implausible_stat_problem(cell, failure.row_check, rules))
    _report_implausible_calibres(rows, rules)
    _report_unused_overrides(rows)


def _is_overridden(cell: InvalidCell) -> bool:
    return cell.column.header in dict(cell.get_row_value("override") or ())


def _is_supplied_by_calibre(cell: InvalidCell, rules: Rules) -> bool:
    """Return whether `cell` is a PEN or DC that its calibre defines. Derivation compares those two values."""
    calibre = rules.calibres.get(cell.get_row_value("cal"))
    return cell.column.key in ("pen", "dc") and getattr(calibre, cell.column.key, None) is not None


def _get_plausibility_type(type_code: str, fires_as: str | None) -> str:
    return plausibility.LAUNCHER_TYPE if fires_as in LAUNCHERS else type_code


def _create_implausible_stat_problem(cell: InvalidCell, row_check: RowCheck[Any] | None, rules: Rules) -> Problem:
    key = cell.column.key
    code = _get_plausibility_type(cell.get_row_value("type"), cell.get_row_value("fires_as"))
    limits = rules.plausibility_limits[code]
    if row_check is plausibility.find_rof_above_max:
        return row_codes.POSSIBLE_RPM(value=cell.quoted_value, weapon=format_type_with_article(code))
    if row_check is plausibility.find_unexpected_minimum_range:
        expected = "one figure, since the first of two is a minimum range"
    else:
        bound_name = "least" if row_check is plausibility.find_weight_below_min else "most"
        limit = getattr(limits, f"{bound_name}_kg" if key == "wt" else f"{bound_name}_{key}")
        expected = f"at {bound_name} {format_decimal(limit)}{_UNITS.get(key, '')}"
    header = cell.column.header
    return row_codes.UNLIKELY_FIGURE(
        column=header, value=cell.quoted_value, weapon=format_type_with_article(code), limit=expected
    )


def _report_implausible_calibres(rows: ParsedRows, rules: Rules) -> None:
    """Report each custom calibre once, at the first weapon for whose type its PEN or DC is implausible."""
    if not rules.custom_calibres:
        return
    calibre_uses = zip(rows.values["cal"], rows.values["type"], rows.values["fires_as"], strict=True)
    reported_calibres = set()
    for index, (name, type_code, fires_as) in enumerate(calibre_uses):
        calibre = rules.custom_calibres.get(name)
        if calibre is None or type_code is None or name in reported_calibres or index in rows.invalid_keys:
            continue
        code = _get_plausibility_type(type_code, fires_as)
        for key in ("pen", "dc"):
            value, limit = getattr(calibre, key), getattr(rules.plausibility_limits[code], f"most_{key}")
            if value not in (None, BY_SHOT) and value > limit:
                reported_calibres.add(name)
                stat = f"{COLUMNS[key].header} {COLUMNS[key].notation.format_value(value)}"
                problem = row_codes.UNLIKELY_CALIBRE(
                    calibre=name, stat=stat, weapon=format_type_with_article(code), limit=limit
                )
                rows.report(problem, index, "cal")


def _report_unused_overrides(rows: ParsedRows) -> None:
    for index, overrides in enumerate(rows.values["override"]):
        if not overrides or index in rows.invalid_keys:
            continue
        for key in _NEVER_DERIVED:
            header = COLUMNS[key].header
            if header in dict(overrides) and key not in rows.accepted_implausible_keys.get(index, ()):
                problem = row_codes.UNUSED_OVERRIDE(column=header, cause="the figure is not unlikely for the type")
                rows.report(problem, index, "override")
