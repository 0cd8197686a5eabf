"""The group for a weapon that is fitted to another."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from madminute.config.labels import Labels
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.stat_group import StatGroup, StatLine
from madminute_schemas.notation.text import DASH, normalize_line

if TYPE_CHECKING:
    from madminute.presentation.weapon_view import WeaponView


def build_secondary_attack_group(attack: WeaponRecord, view: "WeaponView", labels: Labels) -> StatGroup:
    """Return the stats and rules of `attack`, whose view is `view`. If it has no entry, its Notes are a remark."""
    stats, rules = list(_iter_stat_lines(view)), list(_iter_rule_lines(attack, view))
    sentences = [", ".join(f"{line.label} {line.value}" for line in stats), *map(view.format_line, rules)]
    kind = StatLine("type", labels.format("weapons.type"), view.kind)
    return StatGroup(
        key=f"secondary_attack.{attack.id}",
        title=view.name,
        lines=[StatLine(f"fitted.{attack.id}.{line.key}", line.label, line.text) for line in (kind, *stats, *rules)],
        remarks=[normalize_line(attack.notes)] if attack.notes and attack.has_feature("integral") else [],
        summary=". ".join(filter(None, [view.kind, *sentences])),
    )


def _iter_stat_lines(view: "WeaponView") -> Iterator[StatLine]:
    for line in (*view.headline.lines, *view.details.lines):
        if line.value != DASH and line.key != "mad_minute":
            yield StatLine(line.key, line.label, line.text)


def _iter_rule_lines(attack: WeaponRecord, view: "WeaponView") -> Iterator[StatLine]:
    """Yield a line for each rule that is needed to attack and to reload."""
    # RNG already states the minimum range, and a single shot in a Round has no penalty.
    yield from (line for line in view.special_rules.lines if line.column_key != "rng")
    has_penalties = any(any(volley) for mode in attack.penalties or () for volley in mode.total)
    for group in view.rule_groups:
        if group is not view.other_minutes and (has_penalties or group is not view.firing_modes):
            yield StatLine(group.key, group.title, group.summary.removesuffix("."))
