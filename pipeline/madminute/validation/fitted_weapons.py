"""Resolving the weapons that `Fitted` names, and checking the integral ones."""

from collections.abc import Iterator, Mapping

from madminute.findings import secondary_attack_codes
from madminute.findings.messages import quote_value
from madminute.rules.equipment import find_accessory
from madminute.rules.rulebook import Rules
from madminute.rules.weapon import Weapon
from madminute.validation.parsed_rows import ParsedRows
from madminute.validation.weapon_names import index_weapon_names
from madminute_schemas.notation.text import normalize_equipment_name, normalize_line, parse_names
from madminute_schemas.weapons import COLUMNS


def resolve_fitted_weapons(rows: ParsedRows, rules: Rules) -> None:
    """Rewrite each weapon in `rows.values["fitted"]` as its full name, and fill `rows.fitted_weapon_indexes`."""
    host_indexes = [index for index, names in enumerate(rows.values["fitted"]) if names]
    if not host_indexes:
        return
    exact_indexes = index_weapon_names(rows, str.casefold)
    loose_indexes = index_weapon_names(rows, normalize_equipment_name)
    for host_index in host_indexes:
        names = []
        for name in _split_fitted_cell(rows.get_raw_value(host_index, "fitted"), loose_indexes):
            index = exact_indexes.get(name.casefold(), loose_indexes.get(normalize_equipment_name(name)))
            if index is None:
                names.append(name)
            elif find_accessory(rules, name):
                names.append(name)
                rows.report(secondary_attack_codes.AMBIGUOUS_FITTED(value=quote_value(name)), host_index, "fitted")
            elif index == host_index:
                rows.report(secondary_attack_codes.FITTED_TO_ITSELF(value=quote_value(name)), host_index, "fitted")
            else:
                names.append(rows.values["name"][index])
                rows.fitted_weapon_indexes[names[-1]] = index
        rows.values["fitted"][host_index] = tuple(names) or None


def _split_fitted_cell(raw_value: str, indexes_by_name: Mapping[str, int]) -> Iterator[str]:
    """Split `raw_value` as `parse_names` does, except at the commas in a weapon's name."""
    for part in normalize_line(raw_value).split(";"):
        yield from [part.strip()] if normalize_equipment_name(part) in indexes_by_name else parse_names(part)


def attach_secondary_weapons(rows: ParsedRows, weapons: Mapping[int, Weapon]) -> dict[int, Weapon]:
    """Return `weapons` with `secondary_weapons` filled in."""
    hosts = {}
    for index, weapon in weapons.items() if rows.fitted_weapon_indexes else ():
        if fitted := tuple(weapons[row] for row in rows.list_fitted_weapon_indexes(index) if row in weapons):
            hosts[index] = weapon._replace(secondary_weapons=fitted)
    return {**weapons, **hosts}


def check_integral_weapons(rows: ParsedRows, weapons: Mapping[int, Weapon]) -> None:
    """Report each integral weapon, or cell of one, that no output prints."""
    integral_indexes = {index for index, weapon in weapons.items() if weapon.is_integral and index < rows.listed_count}
    if not integral_indexes:
        return
    if len(integral_indexes) == rows.listed_count:
        rows.report(secondary_attack_codes.ONLY_INTEGRAL(), 0, "name")
        return
    printed_indexes = {
        fitted_index
        for index in range(rows.listed_count)
        if index not in integral_indexes
        for fitted_index in rows.list_fitted_weapon_indexes(index)
    }
    # An invalid Fitted cell may be the one that names it.
    has_invalid_host = any("fitted" in keys for keys in rows.invalid_keys.values())
    for index in integral_indexes:
        if index not in printed_indexes and not has_invalid_host:
            rows.report(secondary_attack_codes.UNFITTED_INTEGRAL(), index, "name")
        for key in ("description", "image"):
            if rows.values[key][index] and rows.get_source_row_index(index, key) == index:
                rows.report(secondary_attack_codes.UNPRINTED_INTEGRAL_CELL(column=COLUMNS[key].header), index, key)
