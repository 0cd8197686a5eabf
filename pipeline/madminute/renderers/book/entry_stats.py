"""Selecting the lines of a `WeaponView` for each part of a book entry."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from madminute.config.labels import Labels
from madminute.presentation.stat_group import StatLine
from madminute.presentation.weapon_view import WeaponView
from madminute.prose.smart_quotes import apply_smart_quotes
from madminute.renderers.cell_text import format_cell_text
from madminute_schemas.notation.text import DASH, normalize_line


class EntryStat(NamedTuple):
    label: str
    value: str
    # The small type under a tile's value.
    caption: str
    # Identifies the stat within an entry, and its cell if it overflows.
    field_key: str


def list_tile_lines(view: WeaponView, field_keys: Sequence[str]) -> list[StatLine]:
    """Return the non-blank lines for `field_keys`. A headline column may have several, as ROF does."""
    lines: list[StatLine] = []
    for key in field_keys:
        headline_lines = [line for line in view.headline.lines if line.column_key == key]
        lines += headline_lines or filter(None, [view.get_column(key)])
    return [line for line in lines if line.value != DASH]


def create_tile(line: StatLine) -> EntryStat:
    return _create_stat(line.key, line.label, line.long_text if line.code else line.value, line.caption)


def create_detail(line: StatLine) -> EntryStat:
    return _create_stat(line.key, line.label, f"{line.long_text} {line.unit}")


def list_column_stats(view: WeaponView, field_keys: Iterable[str]) -> list[EntryStat]:
    return [create_detail(line) for line in map(view.get_column, field_keys) if line]


def iter_rule_stats(view: WeaponView) -> Iterator[EntryStat]:
    """Yield each special rule, then each rule group's summary and remarks."""
    for line in view.special_rules.lines:
        yield _create_stat(line.key, line.label, line.text)
    for group in view.rule_groups:
        # The summary of the loads already includes their remarks.
        remarks = "" if group is view.loads else " ".join(group.remarks)
        yield _create_stat(group.key, group.title, ". ".join(filter(None, [group.summary, remarks])))


def list_note_stats(view: WeaponView, labels: Labels) -> list[EntryStat]:
    """Return the lines of `view.prose` after the first, which is the entry's prose: the Notes beside a Description."""
    return [_create_stat(line.key, line.label, apply_smart_quotes(line.value, labels)) for line in view.prose[1:]]


class StatChanges(NamedTuple):
    """How a variant differs from its base."""

    changed: list[EntryStat]
    # The label of each stat that only the base has, by field key.
    removed_labels: dict[str, str]


def compare_columns(variant: WeaponView, base: WeaponView, field_keys: Sequence[str]) -> StatChanges:
    """Compare the columns of `variant.variant`, then those of `field_keys`."""
    keys = [line.column_key for line in variant.variant.lines]
    keys += [key for key in field_keys if variant.get_column(key) != base.get_column(key)]
    changes = StatChanges([], {})
    for key in dict.fromkeys(keys):
        if variant.get_column(key):
            base_lines = list_tile_lines(base, [key])
            changes.changed.extend(
                create_detail(line) for line in list_tile_lines(variant, [key]) if line not in base_lines
            )
        elif base_line := base.get_column(key):
            changes.removed_labels[key] = base_line.label
    return changes


def compare_rules(variant: WeaponView, base: WeaponView) -> StatChanges:
    variant_rules, base_rules = list(iter_rule_stats(variant)), list(iter_rule_stats(base))
    variant_keys = {rule.field_key for rule in variant_rules}
    return StatChanges(
        [rule for rule in variant_rules if rule not in base_rules],
        {rule.field_key: rule.label for rule in base_rules if rule.field_key not in variant_keys},
    )


def _create_stat(field_key: str, label: str, value: str, caption: str = "") -> EntryStat:
    return EntryStat(format_cell_text(label), format_cell_text(normalize_line(value)), caption, field_key)
