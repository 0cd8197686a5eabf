"""One Round's attack: the number needed for each shot, and its probability."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from madminute.findings.messages import format_list
from madminute.rules import to_hit
from madminute.rules.dice import compute_roll_chance
from madminute.rules.equipment import compute_sight_bonus
from madminute.rules.fire_modes import compute_fire_modes
from madminute.rules.loadout import Damage, compute_damage, resolve_loadout
from madminute.rules.rulebook import Rules
from madminute.rules.situation import ActiveModifiers, InvalidAttackError, Situation, resolve_modifiers
from madminute.rules.stat_value import unwrap_stat
from madminute.rules.weapon import Weapon
from madminute_schemas.equipment import Accessory
from madminute_schemas.notation.measures import format_range
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.vocabularies import FIRES_AS
from madminute_schemas.rule_tables import RangeBand
from madminute_schemas.weapons import COLUMNS

# These modifiers apply to some of a Round's shots. Every other modifier applies to all.
PER_SHOT_MODIFIERS = ("aiming", "secondtarget")
# The modifiers that `plan_round` reads, and those that a sight can change. The attack tables enumerate their subsets.
PLAN_MODIFIERS = (*PER_SHOT_MODIFIERS, "twoweapons", "running", "prone")
SIGHT_MODIFIERS = ("hip",)


class Term(NamedTuple):
    """A modifier that is added to the roll."""

    reason: str
    value: int


class Shot(NamedTuple):
    phase: int
    # The modifiers for this shot only.
    terms: list[Term]
    # The minimum sum of dice, skill and stat.
    needed: int
    # The minimum dice roll and its probability. Both are None if the skill and stat are unknown.
    roll: int | None
    chance: Fraction | None


class Attack(NamedTuple):
    metres: Number
    mode: str
    band: str
    difficulty: int
    # The modifiers for every shot.
    terms: list[Term]
    shots: list[Shot]
    damage: Damage
    # The labels of fitted accessories that would count if they were named, such as `Bipod (prone)`.
    uncounted: tuple[str, ...] = ()
    # The name of the fitted weapon that attacks in place of its host.
    secondary_attack: str | None = None

    @property
    def expected_hits(self) -> Fraction | None:
        """The sum of the shots' probabilities, or None if the skill and stat are unknown."""
        chances = [shot.chance for shot in self.shots if shot.chance is not None]
        return sum(chances, Fraction(0)) if chances else None


class Target(NamedTuple):
    fires_as: str
    metres: Number
    range_band: RangeBand
    difficulty: int


class ActionPlan(NamedTuple):
    """An Action that can be spent firing, with its shots' modifiers other than recoil."""

    phase: int
    first_shot_terms: tuple[Term, ...]
    per_shot_terms: tuple[Term, ...]


class RoundPlan(NamedTuple):
    mode: str
    actions: tuple[ActionPlan, ...]


def resolve_attack(rules: Rules, weapon: Weapon, situation: Situation) -> Attack:
    """Compute each shot of one Round. Raise `InvalidAttackError` if the rules forbid `situation`."""
    loadout = resolve_loadout(rules, weapon, situation)
    active_modifiers = resolve_modifiers(rules, situation, loadout.modifiers)
    target = resolve_target(rules, weapon, situation.metres)
    common_terms = compute_weapon_terms(rules, weapon, situation)
    common_terms += [Term(accessory.label, accessory.acc) for accessory in loadout.other_accessories if accessory.acc]
    common_terms += compute_aiming_terms(rules, active_modifiers, target, loadout.sights)
    plan = plan_round(rules, weapon, situation, active_modifiers)
    volleys = _compute_attack_recoil(rules, weapon, plan.mode, two_handed=situation.two_handed)

    shots = []
    for action, volley in zip(plan.actions, volleys, strict=False):
        for shot_number, recoil in enumerate(volley, 1):
            shot_terms = list(action.first_shot_terms) if shot_number == 1 else []
            if recoil:
                shot_terms.append(Term("recoil", recoil))
            shot_terms += action.per_shot_terms
            needed = target.difficulty - sum_terms(common_terms) - sum_terms(shot_terms)
            shots.append(_create_shot(rules, action.phase, shot_terms, needed, situation.skill_and_stat))
    damage = compute_damage(rules, weapon, situation)
    uncounted = tuple(accessory.label for accessory in loadout.uncounted)
    return Attack(
        situation.metres, plan.mode, target.range_band.name, target.difficulty, common_terms, shots, damage, uncounted
    )


def plan_round(rules: Rules, weapon: Weapon, situation: Situation, active_modifiers: ActiveModifiers) -> RoundPlan:
    """Return the fire mode and the Actions in which `weapon` can fire."""
    mode = _resolve_fire_mode(rules, weapon, situation, active_modifiers)
    first_phase = _resolve_first_phase(rules, weapon, situation, active_modifiers, mode)
    actions = []
    for phase in range(first_phase, rules.numbers.round_actions + 1):
        first_shot_terms, per_shot_terms = [], []
        if phase == first_phase and "aiming" in active_modifiers:
            first_shot_terms.append(Term("aiming", active_modifiers["aiming"].value))
        if phase > 1 and not _is_action_delayed(weapon, active_modifiers):
            per_shot_terms.append(Term("second Action", to_hit.get_action_penalty(rules, phase)))
        if phase > 1 and "secondtarget" in active_modifiers:
            per_shot_terms.append(Term("second target", active_modifiers["secondtarget"].value))
        actions.append(ActionPlan(phase, tuple(first_shot_terms), tuple(per_shot_terms)))
    return RoundPlan(mode, tuple(actions))


def list_range_boundaries(rules: Rules) -> list[Number]:
    """Return the distances in metres beyond which a difficulty or a sight's bonus can change."""
    return sorted({rules.numbers.telescope_beyond, *(band.up_to for band in rules.bands)})


def sum_terms(terms: list[Term]) -> int:
    return sum(term.value for term in terms)


def _create_shot(rules: Rules, phase: int, terms: list[Term], needed: int, skill_and_stat: int | None) -> Shot:
    if skill_and_stat is None:
        return Shot(phase, terms, needed, roll=None, chance=None)
    roll = needed - skill_and_stat
    return Shot(phase, terms, needed, roll, compute_roll_chance(rules, roll))


def resolve_target(rules: Rules, weapon: Weapon, metres: Number) -> Target:
    """Return the band and difficulty at `metres`. Raise `InvalidAttackError` if `weapon` cannot attack there."""
    rng, fires_as = weapon.entry.rng, weapon.mechanics.fires_as
    if weapon.mechanics.family == "melee":
        stats = [
            f"{COLUMNS[key].header} {COLUMNS[key].notation.format_value(stat.value)}"
            for key, stat in (("acc", weapon.acc), ("pen", weapon.pen), ("dc", weapon.dc))
            if stat
        ]
        stats_sentence = f" It has {format_list(stats, 'and')}." if stats else ""
        raise InvalidAttackError(f"It is a melee weapon, and the range table is for ranged attacks.{stats_sentence}")
    if fires_as is None:
        raise InvalidAttackError("Its Fires as is blank. Fill that in first.")
    if rng is None:
        raise InvalidAttackError("Its RNG is blank. Fill that in first.")
    if metres > to_hit.convert_to_metres(rules, rng):
        raise InvalidAttackError(f"The target is out of range: RNG is {format_range(rng)}.")
    if metres < to_hit.compute_minimum_range(rules, rng):
        raise InvalidAttackError(f"The target is within minimum range: RNG is {format_range(rng)}.")

    bands = to_hit.list_range_bands(rules, fires_as, metres)
    band = bands[-1]
    if metres > band.up_to:
        raise InvalidAttackError(f"The range table ends at {band.range_band.up_to:,}m/yd.")
    if band.difficulty is None:
        column = FIRES_AS.labels[fires_as]
        raise InvalidAttackError(f"The target is at {band.range_band.name} range, which is N/A in the {column} column.")

    return Target(fires_as, metres, band.range_band, band.difficulty)


def compute_weapon_terms(rules: Rules, weapon: Weapon, situation: Situation) -> list[Term]:
    if weapon.acc is None:
        raise InvalidAttackError("Its ACC is blank. Fill that in first.")
    terms = [Term("ACC", weapon.acc.value)]
    if situation.rushed:
        if weapon.mechanics.effective_feed != "muzzle":
            raise InvalidAttackError("Only a muzzle-loader with no Reload Actions of its own can be loaded in a rush.")
        terms.append(Term("Loaded in a rush", rules.numbers.rushed_acc))
    return terms


def compute_aiming_terms(
    rules: Rules, active_modifiers: ActiveModifiers, target: Target, sights: Sequence[Accessory]
) -> list[Term]:
    """Return the terms for `active_modifiers` and for whichever of `sights` gives the highest sum."""
    candidates: Sequence[Accessory | None] = [*sights] or [None]
    return max(
        (_compute_terms_for_sight(rules, active_modifiers, target, sight) for sight in candidates), key=sum_terms
    )


def _compute_terms_for_sight(
    rules: Rules, active_modifiers: ActiveModifiers, target: Target, sight: Accessory | None
) -> list[Term]:
    """Return the bonus of `sight` and the terms for `active_modifiers`. A laser sight waives `hip`."""
    terms, has_laser_dot = [], False
    if sight:
        terms.append(Term(sight.label, compute_sight_bonus(rules, sight, target.fires_as, target.metres)))
        has_laser_dot = sight.sight == "laser" and bool(target.range_band.laser)
    for key, modifier in active_modifiers.items():
        if key == "hip" and has_laser_dot:
            terms.append(Term(f"{modifier.label}, waived by the laser sight", 0))
        elif key not in PER_SHOT_MODIFIERS:
            terms.append(Term(modifier.label, modifier.value))
    return terms


def _resolve_fire_mode(rules: Rules, weapon: Weapon, situation: Situation, active_modifiers: ActiveModifiers) -> str:
    modes = compute_fire_modes(rules, weapon.mechanics)
    if not modes:
        raise InvalidAttackError("Its ROF is blank. Fill that in first.")
    default_mode = "single" if "single" in modes else "long-burst"
    mode = situation.mode or default_mode
    if mode not in modes:
        raise InvalidAttackError(f"It has no {mode} mode. Choose {format_list(modes)}.")
    if "twoweapons" in active_modifiers and (situation.two_handed or mode == "fanning"):
        raise InvalidAttackError("With a weapon in each hand, no hand is free for that.")
    if situation.two_handed and mode == "fanning":
        raise InvalidAttackError("Fanning leaves no hand for a two-handed grip.")
    if situation.two_handed and not to_hit.can_use_two_hands(weapon.mechanics, mode):
        raise InvalidAttackError("A two-handed grip helps only a handgun's single shots.")
    return mode


def _compute_attack_recoil(rules: Rules, weapon: Weapon, mode: str, *, two_handed: bool) -> tuple[tuple[int, ...], ...]:
    mechanics = weapon.mechanics
    per_shot = to_hit.get_recoil_per_shot(rules, mechanics, mode, weapon.entry.rm)
    if per_shot is None:
        raise InvalidAttackError("Its RM is blank, and recoil depends on that.")
    low_calibre = to_hit.is_low_calibre(rules, mechanics, unwrap_stat(weapon.pen), unwrap_stat(weapon.dc))
    if low_calibre is None and mode == "single":
        raise InvalidAttackError("Its PEN or DC is blank, and recoil depends on that.")
    shots = to_hit.count_shots_per_action(rules, mechanics, compute_fire_modes(rules, mechanics)[mode])
    return to_hit.compute_recoil_penalties(
        rules, mode, shots, per_shot, is_low_calibre=bool(low_calibre), two_handed=two_handed
    )


def _is_action_delayed(weapon: Weapon, active_modifiers: ActiveModifiers) -> bool:
    """Return whether the attack is in the last phase without being a second Action: running, or an aimed bow."""
    return "running" in active_modifiers or (weapon.entry.type == "BOW" and "aiming" in active_modifiers)


def _resolve_first_phase(
    rules: Rules, weapon: Weapon, situation: Situation, active_modifiers: ActiveModifiers, mode: str
) -> int:
    for posture in to_hit.BOW_FORBIDDEN_POSTURES:
        if posture in active_modifiers and to_hit.is_posture_forbidden(weapon.mechanics, posture):
            raise InvalidAttackError(f"A bow cannot be shot while {posture}.")
    last_phase = rules.numbers.round_actions
    is_bow, is_delayed = weapon.entry.type == "BOW", _is_action_delayed(weapon, active_modifiers)
    earliest_phase = last_phase if is_delayed else 1
    phase = situation.phase or earliest_phase
    if phase > last_phase:
        raise InvalidAttackError(f"A Round has only {last_phase} phases.")
    if phase < earliest_phase:
        shooter = "An aimed bow" if is_bow else "A runner"
        raise InvalidAttackError(f"{shooter} can shoot only in the Round's second phase.")
    if is_bow and not is_delayed and phase > 1:
        raise InvalidAttackError("A bow shoots in the first phase, unless the shot is aimed.")
    if mode == "long-burst" and phase > 1:
        raise InvalidAttackError("A Long Burst starts in the first phase and takes the whole Round. Try short-burst.")
    return phase
