"""The problem factories for the row checks of the weapon schema."""

from collections.abc import Callable
from functools import partial
from itertools import count

from madminute.findings import cell_codes
from madminute.findings.messages import format_list, format_suggestion, quote_value
from madminute.findings.problem import Problem
from madminute.rules.equipment import find_accessory
from madminute.rules.rulebook import Rules
from madminute.validation.schema_runner import (
    InvalidCell,
    ProblemFactories,
    create_duplicate_problem_factory,
    create_missing_value_problem,
    create_not_applicable_problem,
)
from madminute.validation.weapon_names import MAX_SUGGESTION_COUNT, map_spellings_to_names
from madminute_schemas.notation.vocabularies import SIGHTS, TYPES
from madminute_schemas.pandera_schemas import weapons as rules
from madminute_schemas.weapon_types import WEAPON_TYPES

_AUTOMATICS = "automatics (ACT AU or GA)"


def build_weapon_problem_factories(rulebook: Rules) -> ProblemFactories:
    return {
        rules.find_duplicate_names: create_duplicate_problem_factory(str.casefold),
        rules.find_missing_required_values: _describe_missing_required_value,
        rules.find_missing_actions: _describe_missing_required_value,
        rules.find_missing_calibres: _describe_missing_required_value,
        rules.find_invalid_actions: _describe_invalid_action,
        rules.find_forbidden_values: _describe_forbidden_value,
        rules.find_automatic_stats_on_non_automatics: partial(
            _describe_conflict, "Type or ACT", f"only {_AUTOMATICS} have one"
        ),
        rules.find_selective_rof_on_non_automatics: partial(
            _describe_conflict, "Type or ACT", f"only {_AUTOMATICS} have a second figure"
        ),
        rules.find_heavy_and_light_conflicts: _describe_heavy_and_light_conflict,
        rules.find_slam_fire_without_pump: partial(
            _describe_conflict, "ACT", "only a pump action (ACT PA) can slam-fire"
        ),
        rules.find_auto_only_on_non_automatics: partial(_describe_conflict, "ACT", f"auto-only is for {_AUTOMATICS}"),
        rules.find_invalid_burst_only_weapons: partial(
            _describe_conflict, "ACT", "burst-only is for ACT AU, and excludes auto-only"
        ),
        rules.find_burst_only_weapons_without_burst: lambda cell: create_missing_value_problem(
            cell, "a burst-only weapon needs one"
        ),
        rules.find_automatic_rof_on_burst_only_weapons: partial(
            _describe_conflict, "Features", "a burst-only weapon has only the single-shot figure"
        ),
        rules.find_reload_actions_on_disposable_weapons: partial(
            _describe_conflict, "Feed", "a disposable weapon is never reloaded"
        ),
        rules.find_rm_on_recoilless_weapons: partial(_describe_conflict, "Features", "a recoilless weapon has none"),
        rules.find_bursts_without_single_shots: partial(
            _describe_conflict, "ACT or Features", "Controlled Bursts need a single-shot ROF, which this weapon lacks"
        ),
        rules.find_automatics_without_rate: _describe_automatic_without_rate,
        rules.find_invalid_muzzle_loader_feeds: partial(
            _describe_conflict, "Type", "a muzzle-loader is loaded from the muzzle"
        ),
        rules.find_incompatible_loaders: _describe_incompatible_loader,
        rules.find_missing_clip_sizes: lambda cell: create_missing_value_problem(
            cell, "Feed clip needs the size of one clip"
        ),
        rules.find_clips_with_incompatible_feed: partial(
            _describe_conflict, "Feed", "stripper clips suit only Feed clip or box"
        ),
        rules.find_mad_minute_count_mismatches: partial(
            _describe_conflict, "CAP", "it needs one figure for each capacity"
        ),
        rules.find_unknown_accessories: _create_unknown_accessory_problem_factory(rulebook),
    }


def format_type_with_article(type_code: str) -> str:
    """Return a phrase such as `a handgun` or `an energy weapon`."""
    label = TYPES.labels[type_code].lower()
    return f"an {label}" if label[0] in "aeiou" else f"a {label}"


def _describe_conflict(other_headers: str, reason: str, cell: InvalidCell) -> Problem:
    return create_not_applicable_problem(cell, reason, f"Correct this cell or {other_headers}.")


def _describe_missing_required_value(cell: InvalidCell) -> Problem:
    if cell.get_row_value("type") == "HVY" and cell.column.key in ("act", "cal"):
        return create_missing_value_problem(cell, "a heavy weapon needs one, unless its PEN, DC and ROF are all typed")
    if cell.get_row_value("type") == "HVY" and cell.column.key == "cap":
        hint = "Type the shots between reloads, such as 1 for a mortar, or the jets in a flamethrower's tanks."
        return create_missing_value_problem(cell, "a heavy weapon needs one", hint)
    return create_missing_value_problem(cell, f"{format_type_with_article(cell.get_row_value('type'))} needs one")


def _describe_forbidden_value(cell: InvalidCell) -> Problem:
    return _describe_conflict("Type", f"{format_type_with_article(cell.get_row_value('type'))} has none", cell)


def _describe_invalid_action(cell: InvalidCell) -> Problem:
    code = cell.get_row_value("type")
    return _describe_conflict(
        "Type", f"{format_type_with_article(code)} takes {format_list(WEAPON_TYPES[code].actions)}", cell
    )


def _describe_heavy_and_light_conflict(cell: InvalidCell) -> Problem:
    return create_not_applicable_problem(
        cell, "nothing is both heavy and light for its calibre", "Keep one of the two."
    )


def _describe_automatic_without_rate(cell: InvalidCell) -> Problem:
    hint = "Give the real cyclic rate in the RPM column, or type the ROF, such as 2/20. "
    hint += "If it has no full-automatic setting, put burst-only under Features."
    return create_missing_value_problem(cell, "an automatic needs either RPM or a typed ROF", hint)


def _describe_incompatible_loader(cell: InvalidCell) -> Problem:
    feeds = "break" if cell.value == "pair" else "swing-out or top-break"
    return _describe_conflict("Feed", f"it suits only Feed {feeds}", cell)


def _create_unknown_accessory_problem_factory(rulebook: Rules) -> Callable[[InvalidCell], Problem]:
    accessory_names = [*(accessory.name for accessory in rulebook.accessories.values()), *SIGHTS.labels.values()]
    problem_counter = count()

    def create_unknown_accessory_problem(cell: InvalidCell) -> Problem:
        rows = cell.rows
        unknown_name = next(
            name for name in cell.value if name not in rows.fitted_weapon_indexes and not find_accessory(rulebook, name)
        )
        candidates = map_spellings_to_names(rows) if next(problem_counter) < MAX_SUGGESTION_COUNT else {}
        candidates |= {name.casefold(): name for name in accessory_names}
        return cell_codes.UNKNOWN_ACCESSORY(
            value=quote_value(unknown_name),
            suggestion=format_suggestion(unknown_name, candidates),
            sights=format_list(SIGHTS.labels.values(), "and"),
        )

    return create_unknown_accessory_problem
