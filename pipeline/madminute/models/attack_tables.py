"""Building the catalogue's attack tables, by evaluating the rules for each distinct case."""

import contextlib
from collections.abc import Hashable, Iterator, Sequence
from typing import Generic, TypeVar

from madminute.config.labels import Labels
from madminute.models.attack_options import build_modifier_groups, list_accessory_options, list_sight_options
from madminute.models.catalogue import Catalogue
from madminute.models.equipment import format_load_remark
from madminute.models.records.attack import Attacks, AttackTables, Loading, Reach, Stretch, TargetRecord, WeaponAttack
from madminute.models.records.weapon import WeaponRecord
from madminute.models.stats import format_column_value
from madminute.models.used_equipment import include_secondary_attacks, select_rules
from madminute.rules import attack, to_hit
from madminute.rules.attack import ActionPlan, Target
from madminute.rules.dice import compute_roll_chance
from madminute.rules.loadout import Damage, collect_weapon_loads, compute_damage
from madminute.rules.rulebook import Rules
from madminute.rules.situation import ActiveModifiers, InvalidAttackError, Situation
from madminute.rules.stat_value import unwrap_stat
from madminute.rules.weapon import Weapon
from madminute_schemas.notation.numbers import Number, to_json_number
from madminute_schemas.notation.text import DASH, normalize_key
from madminute_schemas.notation.vocabularies import SIGHTS
from madminute_schemas.weapons import COLUMNS

T = TypeVar("T", bound=Hashable)


def build_attack_tables(catalogue: Catalogue) -> Attacks:
    rules, weapons, records = catalogue.rule_set, catalogue.derived_weapons, catalogue.untranslated.weapons
    if catalogue.parent_catalogue:
        # The attack panel always offers the rulebook's sights, so a project's rows for them still apply.
        rules = select_rules(rules, records, extra_accessories=SIGHTS.codes_by_spelling)
    ranged = [
        record
        for record in include_secondary_attacks(records)
        if record.ranges and record.penalties and record.acc is not None
    ]
    builder = _AttackTableBuilder(rules, [weapons[record.id] for record in ranged], catalogue.labels)
    attacks = {record.id: builder.add_weapon(weapons[record.id], record) for record in ranged}
    return Attacks(builder.build_tables(), attacks)


class _ValueIndex(Generic[T]):
    """Assigns consecutive indexes to distinct values."""

    def __init__(self) -> None:
        self.indexes: dict[T, int] = {}

    def add(self, value: T) -> int:
        return self.indexes.setdefault(value, len(self.indexes))


class _AttackTableBuilder:
    """Collects the tables that weapons share. Each `_add_*` method returns indexes into them."""

    def __init__(self, rules: Rules, weapons: Sequence[Weapon], labels: Labels) -> None:
        self._rules, self._labels = rules, labels
        self._sights = list_sight_options(rules, weapons, labels)
        self._fitted_sight_indexes = {
            sight.accessories: index for index, sight in enumerate(self._sights) if not sight.modifier
        }
        self._plan_modifier_subsets = list(_iter_modifier_subsets(rules, attack.PLAN_MODIFIERS))
        self._targets: _ValueIndex[Target] = _ValueIndex()
        self._reaches: _ValueIndex[Reach] = _ValueIndex()
        self._modes: _ValueIndex[tuple[tuple[int, ...], ...]] = _ValueIndex()
        self._plans: _ValueIndex[tuple[ActionPlan, ...] | str] = _ValueIndex()
        self._reach_cache: dict[Hashable, int] = {}
        self._mode_cache: dict[Hashable, int] = {}
        self._damage_cache: dict[Hashable, dict[str, str]] = {}

    def add_weapon(self, weapon: Weapon, record: WeaponRecord) -> WeaponAttack:
        rushed = None
        with contextlib.suppress(InvalidAttackError):
            rushed = self._build_loading(weapon, record, rushed=True)
        return WeaponAttack(
            reach=self._add_reach(weapon),
            sight=self._fitted_sight_indexes[weapon.sights],
            modes={mode.id: self._add_mode_plans(weapon, mode.id) for mode in record.penalties or ()},
            accessories=[accessory.name for accessory in weapon.fitted if not (accessory.sight or accessory.when)],
            loaded=self._build_loading(weapon, record, rushed=False),
            rushed=rushed,
        )

    def build_tables(self) -> AttackTables:
        rules, numbers = self._rules, self._rules.numbers
        return AttackTables(
            dice=f"{numbers.dice}D{numbers.die_sides}",
            chances=[float(compute_roll_chance(rules, roll)) for roll in range(numbers.dice * numbers.die_sides + 2)],
            groups=build_modifier_groups(rules),
            accessories=list_accessory_options(rules),
            sights=[sight.label for sight in self._sights],
            with_sight=[rules.modifiers[key].name for key in attack.SIGHT_MODIFIERS],
            with_plan=[rules.modifiers[key].name for key in attack.PLAN_MODIFIERS],
            counted=[rules.modifiers[key].name for key in (*attack.SIGHT_MODIFIERS, *attack.PER_SHOT_MODIFIERS)],
            targets=list(map(self._build_target_record, self._targets.indexes)),
            reaches=list(self._reaches.indexes),
            modes=list(self._modes.indexes),
            plans=list(self._plans.indexes),
        )

    def _build_target_record(self, target: Target) -> TargetRecord:
        aims = []
        for sight in self._sights:
            sight_modifiers = {normalize_key(sight.modifier.name): sight.modifier} if sight.modifier else {}
            subsets = _iter_modifier_subsets(self._rules, attack.SIGHT_MODIFIERS)
            aims.append(
                [
                    attack.compute_aiming_terms(
                        self._rules, {**sight_modifiers, **modifiers}, target, sight.accessories
                    )
                    for modifiers in subsets
                ]
            )
        return TargetRecord(self._labels.translate(target.range_band.name), target.difficulty, aims)

    def _add_reach(self, weapon: Weapon) -> int:
        rng = weapon.entry.rng
        cache_key = (weapon.mechanics.fires_as, rng)
        if rng and cache_key not in self._reach_cache:
            min_metres, max_metres = (
                to_hit.compute_minimum_range(self._rules, rng),
                to_hit.convert_to_metres(self._rules, rng),
            )
            edges = [edge for edge in attack.list_range_boundaries(self._rules) if min_metres <= edge < max_metres]
            stretches = [Stretch(to_json_number(edge), self._add_target(weapon, edge)) for edge in (*edges, max_metres)]
            stretches.append(Stretch(None, self._add_target(weapon, max_metres + 1)))
            too_near = str(self._add_target(weapon, 0)) if min_metres else None
            self._reach_cache[cache_key] = self._reaches.add(
                Reach(to_json_number(min_metres), too_near, tuple(stretches))
            )
        return self._reach_cache[cache_key]

    def _add_target(self, weapon: Weapon, metres: Number) -> int | str:
        try:
            target = attack.resolve_target(self._rules, weapon, metres)
        except InvalidAttackError as error:
            return str(error)
        # Round `metres` up to the next boundary, so that weapons share targets.
        edge = next(edge for edge in attack.list_range_boundaries(self._rules) if edge >= metres)
        return self._targets.add(target._replace(metres=edge))

    def _add_mode_plans(self, weapon: Weapon, mode: str) -> int:
        cache_key = (weapon.mechanics.type, mode)
        if cache_key not in self._mode_cache:
            phases = [None, *range(2, self._rules.numbers.round_actions + 1)]
            table = tuple(self._add_plans(weapon, mode, phase) for phase in phases)
            self._mode_cache[cache_key] = self._modes.add(table)
        return self._mode_cache[cache_key]

    def _add_plans(self, weapon: Weapon, mode: str, phase: int | None) -> tuple[int, ...]:
        two_handed = mode == "two-handed"
        situation = Situation(0, mode="single" if two_handed else mode, two_handed=two_handed, phase=phase)
        plans = []
        for modifiers in self._plan_modifier_subsets:
            try:
                plans.append(self._plans.add(attack.plan_round(self._rules, weapon, situation, modifiers).actions))
            except InvalidAttackError as error:
                plans.append(self._plans.add(str(error)))
        return tuple(plans)

    def _build_loading(self, weapon: Weapon, record: WeaponRecord, *, rushed: bool) -> Loading:
        terms = attack.compute_weapon_terms(self._rules, weapon, Situation(0, rushed=rushed))
        cache_key = (weapon.entry.cal, unwrap_stat(weapon.pen), unwrap_stat(weapon.dc), rushed)
        if cache_key not in self._damage_cache:
            remarks = {load.printed.name: format_load_remark(load, self._labels) for load in record.ammunition}
            self._damage_cache[cache_key] = {
                name: _format_damage(
                    compute_damage(self._rules, weapon, Situation(0, load=name or None, rushed=rushed)),
                    remarks.get(name, ""),
                    self._labels,
                )
                for name in ("", *collect_weapon_loads(self._rules, weapon))
            }
        return Loading(terms, self._damage_cache[cache_key])


def _iter_modifier_subsets(rules: Rules, keys: Sequence[str]) -> Iterator[ActiveModifiers]:
    """Yield each subset of the modifiers `keys`, in bitmask order."""
    for index in range(2 ** len(keys)):
        yield {key: rules.modifiers[key] for bit, key in enumerate(keys) if index & 2**bit}


def _format_damage(damage: Damage, remark: str, labels: Labels) -> str:
    pen, dc = (
        DASH if value is None else format_column_value(COLUMNS[key], value, "both", labels)
        for key, value in (("pen", damage.pen), ("dc", damage.dc))
    )
    text = labels.format("load.damage", pen=pen, dc=dc)
    return f"{text} ({remark.removesuffix('.')})" if remark else text
