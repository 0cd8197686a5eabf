"""Turning checked rows into weapons."""

from madminute.config.settings import Settings
from madminute.findings import row_codes
from madminute.rules.rulebook import Rules
from madminute.rules.weapon import Weapon
from madminute.validation.derivation.missing_stats import (
    create_missing_stat_problem,
    find_missing_stats,
    list_missing_stat_causes,
)
from madminute.validation.derivation.stat_derivation import (
    STAT_DEPENDENCIES,
    WeaponDeriver,
    filter_independent_problems,
)
from madminute.validation.fitted_weapons import attach_secondary_weapons, check_integral_weapons
from madminute.validation.house_rules import CheckedRules
from madminute.validation.parsed_rows import ParsedRows
from madminute_schemas.notation.stats import format_rate
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.notation.vocabularies import MACHINE_GUNS

# A table that lacks one of these columns is told so once. Any other gap has advice that differs from row to row.
_MISSED_ONCE = ("rel", "acc", "rm", "rng", "con", "wt", "av", "price")


def derive_weapons(rows: ParsedRows, checked_rules: CheckedRules, settings: Settings) -> dict[int, Weapon]:
    """Each row's weapon, unless its Type is unknown. What is found is added to the rows' findings."""
    deriver = WeaponDeriver(checked_rules.rules, settings.absent_loaders)
    weapons = {}
    for index, entry in enumerate(rows.to_records()):
        if entry.type is None:
            continue
        weapon, problems = deriver.derive(entry)
        if index in rows.variants and max(index, rows.variants[index].base_index) < rows.listed_count:
            weapon = _annotate_inherited_rate(weapon, rows.variants[index].rof_half)
        weapons[index] = _apply_entered_names(weapon, rows, index, checked_rules.rules)
        if problems:
            broken = _collect_invalid_keys(rows, index, checked_rules)
            for key, problem in filter_independent_problems(
                problems, broken, rows.accepted_implausible_keys.get(index, ())
            ):
                rows.report(problem, index, key)
        if entry.burst and not weapon.mechanics.burst_only:
            _report_unused_burst(rows, index, weapon)
        for key in find_missing_stats(weapon):
            if _collect_invalid_keys(rows, index, checked_rules).isdisjoint(list_missing_stat_causes(key)):
                _report_missing_stat(rows, index, weapon, key)
    check_integral_weapons(rows, weapons)
    if rows.listed_count < len(rows):
        weapons = {
            index: _clear_unlisted_cells(weapons[index], rows, index)
            for index in rows.list_printed_indexes()
            if index in weapons
        }
    return attach_secondary_weapons(rows, weapons)


def _clear_unlisted_cells(weapon: Weapon, rows: ParsedRows, index: int) -> Weapon:
    """Clear the cells that would publish more of an unlisted library weapon than its secondary attack."""
    if index >= rows.listed_count:
        entry = weapon.entry._replace(based_on=None, formerly=None, section=None, description=None, image=None)
        return weapon._replace(entry=entry)
    if index in rows.variants and rows.variants[index].base_index >= rows.listed_count:
        return weapon._replace(entry=weapon.entry._replace(based_on=None))
    return weapon


def _annotate_inherited_rate(weapon: Weapon, half: str | None) -> Weapon:
    """The working of an ROF that is only half inherited says so."""
    if half is None or weapon.rof is None:
        return weapon
    note = f"Only the {half} ROF is inherited from {weapon.entry.based_on}."
    return weapon._replace(rof=weapon.rof._replace(derivation=(note, *weapon.rof.derivation)))


def _apply_entered_names(weapon: Weapon, rows: ParsedRows, index: int, rules: Rules) -> Weapon:
    """The rules treat an LMG as any HVY, and 7.63mm Mauser as 7.62mm Tokarev, but a reader does not."""
    if weapon.entry.type == "HVY" and (
        subtype := MACHINE_GUNS.codes_by_spelling.get(normalize_key(rows.get_raw_value(index, "type")))
    ):
        weapon = weapon._replace(subtype=subtype)
    calibre = rules.calibres.get(weapon.entry.cal or "")
    if calibre and calibre.kept_names:
        weapon = weapon._replace(calibre_name=calibre.find_kept_name(rows.get_raw_value(index, "cal")))
    return weapon


def _collect_invalid_keys(rows: ParsedRows, index: int, checked: CheckedRules) -> set[str]:
    """The row's cells that are in error, or that rest on a rule table's error."""
    keys = set(rows.invalid_keys.get(index, ()))
    if checked.has_invalid_rule_tables:
        keys.update(STAT_DEPENDENCIES)
    if rows.values["cal"][index] in checked.invalid_calibres:
        keys.add("cal")
    return keys


def _report_unused_burst(rows: ParsedRows, index: int, weapon: Weapon) -> None:
    """The schema refuses a Burst that ACT or Features rule out. Here it is the ROF that does."""
    rate = weapon.mechanics.rof
    if rate is None or (rate.single and rate.auto) or rows.invalid_keys.get(index):
        return
    why = "a lone figure means that it fires only automatically" if rate.auto else "it has no automatic figure"
    rows.report(
        row_codes.UNUSED_BURST(value=rows.quote_raw_value(index, "burst"), rof=format_rate(rate), cause=why),
        index,
        "burst",
    )


def _report_missing_stat(rows: ParsedRows, index: int, weapon: Weapon, key: str) -> None:
    has_column = rows.has_column(index, key)
    problem = create_missing_stat_problem(weapon, key, rows.describe_blank_cell(index, key), has_column=has_column)
    if key in _MISSED_ONCE and not has_column:
        rows.report_at_header(problem, index, key)
    else:
        rows.report(problem, index, key)
