"""Precomputed results of the attack rules, which the catalogue page looks up and sums.

Where modifiers change more than the sum, there is an entry for each subset of them, indexed by bitmask.
"""

from collections.abc import Mapping, Sequence

from madminute.models.records.base import Quantity, Record
from madminute.rules.attack import ActionPlan, Term


class Option(Record, frozen=True):
    """A modifier or an accessory."""

    # A name for `attack --with`, or an option such as `dim-light=2`.
    key: str
    label: str
    value: int


class OptionGroup(Record, frozen=True):
    """At most one of its options applies. Options that exclude nothing are each a group with no title."""

    title: str | None
    options: Sequence[Option]


class TargetRecord(Record, frozen=True):
    band: str
    difficulty: int
    # For each of the sights, and each choice among `with_sight`.
    aims: Sequence[Sequence[Sequence[Term]]]


class Stretch(Record, frozen=True):
    """The distances beyond the previous stretch, up to and including `up_to`. The last is unbounded."""

    up_to: Quantity | None
    # An index into `targets`, or the reason that the attack is invalid.
    target: int | str


class Reach(Record, frozen=True):
    minimum: Quantity
    too_near: str | None
    stretches: Sequence[Stretch]


class Loading(Record, frozen=True):
    """The modifiers and damage for careful or rushed loading."""

    terms: Sequence[Term]
    # The formatted PEN and DC by load name. The default load's name is empty.
    damage: Mapping[str, str]


class WeaponAttack(Record, frozen=True):
    # Indexes into the tables of the same names. `modes` is by the id of each mode in the weapon's `penalties`.
    reach: int
    sight: int
    modes: Mapping[str, int]
    accessories: Sequence[str]
    loaded: Loading
    rushed: Loading | None


class AttackTables(Record, frozen=True):
    dice: str
    # The chance of each roll or more, from 0 up to the first that cannot be rolled.
    chances: Sequence[float]
    groups: Sequence[OptionGroup]
    accessories: Sequence[Option]
    sights: Sequence[str]
    # The keys of the modifiers that choose among a target's `aims`, and among a mode's plans.
    with_sight: Sequence[str]
    with_plan: Sequence[str]
    # The modifiers already included in `aims` or `plans`. Any other adds its value to each shot.
    counted: Sequence[str]
    targets: Sequence[TargetRecord]
    reaches: Sequence[Reach]
    # For the earliest phase and then each later one, and each choice among `with_plan`: an index into the plans.
    modes: Sequence[Sequence[Sequence[int]]]
    # A Round's Actions, or the reason that the attack is invalid.
    plans: Sequence[Sequence[ActionPlan] | str]


class Attacks(Record, frozen=True):
    tables: AttackTables
    # By weapon id. Melee weapons, and weapons that lack a required stat, are omitted.
    weapons: Mapping[str, WeaponAttack]
