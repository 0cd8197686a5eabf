"""Applying each variant's `Fitted` changes to its inherited WT and Price cells."""

from graphlib import CycleError, TopologicalSorter

from madminute.findings import row_codes, secondary_attack_codes
from madminute.findings.messages import quote_value
from madminute.findings.problem import Problem
from madminute.rules.equipment import find_accessories
from madminute.rules.fitted_totals import adjust_price, adjust_weight, get_fitted_changes
from madminute.rules.rulebook import Rules
from madminute.validation.parsed_rows import ParsedRows
from madminute_schemas.equipment import Accessory
from madminute_schemas.notation.measures import Weight
from madminute_schemas.notation.prices import Price
from madminute_schemas.weapons import COLUMNS


def apply_fitted_totals(rows: ParsedRows, rules: Rules) -> None:
    """Adjust every inherited WT and Price in place. Findings are reported at the variant's `Fitted` cell."""
    problems = []
    for key in ("wt", "price"):
        # A fitted weapon may be a variant too, whose total is needed first.
        dependencies = {
            index: {variant.base_index} | _collect_changed_weapon_indexes(rows, index)
            for index, variant in rows.variants.items()
            if key in variant.source_rows_by_key
        }
        try:
            order = list(TopologicalSorter(dependencies).static_order())
        except CycleError as error:
            rows.report(secondary_attack_codes.CIRCULAR_TOTAL(column=COLUMNS[key].header), max(error.args[1]), key)
            continue
        for index in filter(dependencies.__contains__, order):
            problems += [(problem, index) for problem in _adjust_total(rows, rules, index, key)]
    # Reporting an error clears the `Fitted` cell, which the other totals depend on.
    for problem, index in problems:
        rows.report(problem, index, "fitted")


def _collect_changed_weapon_indexes(rows: ParsedRows, index: int) -> set[int]:
    base_index = rows.variants[index].base_index
    return set(rows.list_fitted_weapon_indexes(index)) ^ set(rows.list_fitted_weapon_indexes(base_index))


def _list_fitted_items(rows: ParsedRows, rules: Rules, index: int) -> list[Accessory]:
    """Return the accessories of row `index`, and each fitted weapon as an accessory with its WT and Price."""
    weapons = [
        Accessory(rows.values["name"][row], wt=rows.values["wt"][row], price=rows.values["price"][row])
        for row in rows.list_fitted_weapon_indexes(index)
    ]
    return [*find_accessories(rules, rows.values["fitted"][index] or ()), *weapons]


def _adjust_total(rows: ParsedRows, rules: Rules, index: int, key: str) -> list[Problem]:
    base_index, format_value = rows.variants[index].base_index, COLUMNS[key].notation.format_value
    base_total = rows.values[key][index] = rows.values[key][base_index]
    if base_total is None or rows.values["fitted"][index] == rows.values["fitted"][base_index]:
        return []
    changes = get_fitted_changes(_list_fitted_items(rows, rules, base_index), _list_fitted_items(rows, rules, index))
    total: Weight | Price
    if key == "wt":
        omitted: list[Accessory] = []
        weight = adjust_weight(base_total, changes)
        total, is_negative = weight, min(weight) < 0
    else:
        price, omitted = adjust_price(base_total, changes)
        total, is_negative = price, price.amount < 0
    problems = [
        row_codes.FITTED_CURRENCY(
            accessory=quote_value(accessory.name), price=format_value(accessory.price), total=format_value(base_total)
        )
        for accessory in omitted
    ]
    if is_negative:
        base_name = quote_value(rows.values["name"][base_index])
        problems.append(
            row_codes.NEGATIVE_TOTAL(column=COLUMNS[key].header, value=format_value(base_total), base=base_name)
        )
    else:
        rows.values[key][index] = total
    return problems
