"""Filling in each variant's blank cells from the weapon that it is based on."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from madminute.findings import row_codes
from madminute.findings.messages import format_suggestion, quote_value
from madminute.readers.tables.translation_columns import parse_translation_header
from madminute.rules.inheritance import DERIVABLE_KEYS, compute_inherited_stats
from madminute.rules.rulebook import Rules
from madminute.validation.parsed_rows import ParsedRows, VariantInfo
from madminute.validation.weapon_names import MAX_SUGGESTION_COUNT, index_weapon_names, map_spellings_to_names
from madminute_schemas.dependency_order import sort_by_dependency
from madminute_schemas.notation.text import is_blank_value, normalize_line
from madminute_schemas.weapons import COLUMNS, NON_INHERITED_KEYS, WeaponEntry

_INHERITABLE_KEYS = [key for key in COLUMNS if key not in NON_INHERITED_KEYS]
_MAX_CYCLE_NAMES = 6


def resolve_variants(rows: ParsedRows, rules: Rules) -> None:
    """Copy inherited values into `rows.values`, and record each variant in `rows.variants`."""
    if not any(rows.values["based_on"]):
        return
    base_indexes = _resolve_base_indexes(rows)
    order, cycles = sort_by_dependency(base_indexes)
    for cycle in cycles:
        _report_cycle(rows, cycle)
    for index in order:
        rows.variants[index] = _inherit_from_base(rows, rules, index, base_indexes[index])


def _resolve_base_indexes(rows: ParsedRows) -> dict[int, int]:
    """Map each variant's row index to its base's. Report unknown and renamed bases."""
    indexes_by_name = index_weapon_names(rows, str.casefold)
    rows_by_former_name = defaultdict(set)
    for index, former_names in enumerate(rows.values["formerly"]):
        for name in former_names or ():
            rows_by_former_name[name.casefold()].add(index)
    base_indexes, unresolved_indexes = {}, []
    for index, name in enumerate(rows.values["based_on"]):
        if name and name.casefold() in indexes_by_name:
            base_indexes[index] = indexes_by_name[name.casefold()]
        elif name and len(renamed_rows := rows_by_former_name[name.casefold()]) == 1 and index not in renamed_rows:
            [base_indexes[index]] = renamed_rows
            new_name = quote_value(rows.values["name"][base_indexes[index]] or "")
            rows.report(
                row_codes.RENAMED_BASE(value=rows.quote_raw_value(index, "based_on"), name=new_name), index, "based_on"
            )
        elif name:
            unresolved_indexes.append(index)
    if unresolved_indexes:
        _report_unknown_bases(rows, unresolved_indexes)
    return base_indexes


def _report_unknown_bases(rows: ParsedRows, unresolved_indexes: list[int]) -> None:
    names = {**rows.library_names, **map_spellings_to_names(rows)}
    for count, index in enumerate(unresolved_indexes):
        suggestion = ""
        if count < MAX_SUGGESTION_COUNT:
            candidates = {spelling: name for spelling, name in names.items() if name != rows.values["name"][index]}
            suggestion = format_suggestion(rows.values["based_on"][index], candidates)
        problem = row_codes.UNKNOWN_BASE(value=rows.quote_raw_value(index, "based_on"), suggestion=suggestion)
        rows.report(problem, index, "based_on")
        _mark_blanks_invalid(rows, index)


def _report_cycle(rows: ParsedRows, cycle: list[int]) -> None:
    names = [quote_value(rows.values["name"][index]) for index in cycle[:_MAX_CYCLE_NAMES]]
    if len(cycle) > _MAX_CYCLE_NAMES:
        names.append("others")
    chain = f"{names[0]} is based on " + ", which is based on ".join([*names[1:], names[0]])
    rows.report(row_codes.BASED_ON_ITSELF(chain=chain), cycle[0], "based_on")
    for index in cycle:
        # One finding covers every row of the cycle.
        rows.invalid_keys[index].add("based_on")
        _mark_blanks_invalid(rows, index)


def _mark_blanks_invalid(rows: ParsedRows, index: int) -> None:
    """Suppress findings on the blank cells of row `index`, whose base cannot be resolved."""
    rows.invalid_keys[index].update(_list_blank_keys(rows, index))


def _list_blank_keys(rows: ParsedRows, index: int) -> list[str]:
    """Return the inheritable keys whose cells are empty in row `index`. A dash or invalid text is not empty."""
    table, row = rows.find_table_row(index)
    filled_keys = {key for key, column in table.columns.items() if normalize_line(column.cells[row])}
    return [key for key in _INHERITABLE_KEYS if key not in filled_keys and rows.values[key][index] is None]


def _build_entry(rows: ParsedRows, index: int) -> WeaponEntry:
    return WeaponEntry._make(values[index] for values in rows.values.values())


def _inherit_from_base(rows: ParsedRows, rules: Rules, index: int, base_index: int) -> VariantInfo:
    base, blank_keys = _build_entry(rows, base_index), _list_blank_keys(rows, index)
    inherited_values: dict[str, Any] = {
        key: getattr(base, key) for key in blank_keys if key not in (*DERIVABLE_KEYS, "override", "adjust")
    }
    if index in rows.list_fitted_weapon_indexes(base_index):
        # The variant is a part of its base, whose WT and Price are those of the assembly.
        other_names = tuple(name for name in base.fitted or () if name != rows.values["name"][index])
        inherited_values |= {"fitted": other_names or None, "wt": None, "price": None}
    inherited_stats = compute_inherited_stats(
        rules, base, _build_entry(rows, index)._replace(**inherited_values), blank_keys
    )
    inherited_values |= inherited_stats.values
    rows.values["based_on"][index] = base.name
    source_rows = {
        key: rows.get_source_row_index(base_index, key) for key in blank_keys if inherited_values.get(key) is not None
    }
    for key in source_rows:
        rows.values[key][index] = inherited_values[key]
    if inherited_stats.rof_half:
        del source_rows["rof"]

    is_adjust_cleared = "adjust" not in blank_keys and rows.values["adjust"][index] is None
    if inherited_stats.adjustments and not is_adjust_cleared:
        rows.values["adjust"][index] = (*inherited_stats.adjustments, *(rows.values["adjust"][index] or ()))
        if "adjust" in blank_keys:
            source_rows["adjust"] = rows.get_source_row_index(base_index, "adjust")

    is_override_cleared = "override" not in blank_keys and rows.values["override"][index] is None
    if base.override and not is_override_cleared:
        _inherit_overrides(rows, index, base, inherited_stats.override_keys | (source_rows.keys() - DERIVABLE_KEYS))
        if "override" in blank_keys and rows.values["override"][index] == base.override:
            source_rows["override"] = rows.get_source_row_index(base_index, "override")

    # A blank cell is invalid if the base's cell is.
    if invalid_keys := rows.invalid_keys.get(base_index, set()).intersection(blank_keys):
        rows.invalid_keys[index] |= invalid_keys
    base_values = {
        header: text
        for header, text in rows.get_custom_values(base_index).items()
        if not parse_translation_header(header)
    }
    custom_values = _merge_custom_values(rows.get_custom_values(index), base_values)
    return VariantInfo(
        base_index, source_rows, inherited_stats.rof_half, inherited_stats.independent_keys, custom_values
    )


def _inherit_overrides(rows: ParsedRows, index: int, base: WeaponEntry, keys: set[str]) -> None:
    """Copy the overrides of `base` for `keys` into row `index`. The row's existing reasons take precedence."""
    headers = {COLUMNS[key].header for key in keys}
    reasons = {header: reason for header, reason in base.override or () if header in headers}
    reasons.update(rows.values["override"][index] or ())
    rows.values["override"][index] = tuple(reasons.items()) or None


def _merge_custom_values(
    variant_values: Mapping[str, str | None], base_values: Mapping[str, str | None]
) -> dict[str, str | None]:
    """Merge the custom columns. In `variant_values`, None inherits and a dash clears an inherited value."""
    custom_values = dict(base_values)
    for header, text in variant_values.items():
        if text is None:
            custom_values.setdefault(header, None)
        else:
            clears_inherited = is_blank_value(text) and custom_values.get(header)
            custom_values[header] = None if clears_inherited else text
    return custom_values
