"""The scalar constants of the rules. Each is a row of a core table, whose Meaning column explains it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class RuleNumbers:
    # tables/reloading.csv
    remove_magazine: int
    insert_magazine: int
    belt: int
    belt_with_crew: int
    belt_crew: int
    stripper_clip: int
    cartridge: int
    open_and_eject: int
    gate_eject: int
    speed_loader: int
    full_moon: int
    half_moon: int
    strip: int
    strip_cartridges: int
    pair: int
    muzzle: int
    careful_loading: int
    rushed_acc: int
    rushed_pen: int
    rushed_rel: int
    unfamiliar: int
    bow: int
    crossbow: int

    # tables/firing.csv
    single_action_rof: int
    bolt_action_rof: int
    pump_action_rof: int
    lever_action_rof: int
    single_barrel_rof: int
    multi_barrel_rof: int
    even_recoil: int
    even_recoil_rof: int
    steadying_levels: int
    light_levels: int
    feature_acc: int
    highest_acc: int
    rpm_divisor: int
    automatic_step: int
    short_burst_divisor: int
    recoil: int
    two_handed: int
    low_calibre: int
    low_calibre_divisor: int
    fanning_rof: int
    fanning_recoil: int
    fanning_rel: int

    # tables/general.csv
    round_seconds: int
    round_actions: int
    second_action: int
    walking_pace: int
    running_pace: int
    evasion_divisor: int
    dimmest_light: int
    telescope_bands: int
    telescope_beyond: int
    dice: int
    die_sides: int
    kilometre: int
    mile: int
    uncommon_from: int
    common_from: int
    everywhere_above: int
    weight_gap_grams: int
    weight_gap_percent: int
    assumed_gap: int
    assumed_levels: int


def build_rule_numbers(values_by_name: Mapping[str, int]) -> RuleNumbers:
    """Convert each rule's name to a field name, as `second Action` to `second_action`."""
    return RuleNumbers(**{re.sub("[ -]", "_", name.lower()): value for name, value in values_by_name.items()})
