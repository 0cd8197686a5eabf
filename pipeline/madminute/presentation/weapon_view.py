"""`WeaponView`: everything that any output says about one weapon."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from madminute.config.labels import Labels
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation import equipment, reloading, to_hit
from madminute.presentation.columns import (
    CUSTOM_KEY_PREFIX,
    build_column_line,
    format_secondary_attack,
    iter_headline_lines,
)
from madminute.presentation.secondary_attacks import build_secondary_attack_group
from madminute.presentation.stat_group import StatGroup, StatLine
from madminute_schemas.column import ColumnGroup
from madminute_schemas.notation.text import DASH, normalize_line
from madminute_schemas.weapons import COLUMNS, PROFILE_KEYS

_PARTICULAR_KEYS = [
    key
    for key, column in COLUMNS.items()
    if column.group in ("headline", "details", "logistics") and key not in (*PROFILE_KEYS, "mad_minute")
]


class WeaponView:
    """A weapon's facts in ordered groups. Each group is built on first use, so an output pays only for its own."""

    def __init__(self, record: WeaponRecord, labels: Labels) -> None:
        self.id, self.name, self.profile = record.id, record.name, record.profile
        self._record, self._labels = record, labels

    def get_column(self, key: str) -> StatLine | None:
        """Return the line for a column, or None if it is blank. A custom column's `key` is `extra.` and its header."""
        return build_column_line(self._record, self._labels, key)

    def format_line(self, line: StatLine) -> str:
        """Return `line` as running text, such as `Crew: 2`."""
        return self._labels.format("line", label=line.label, text=line.text) if line.label else line.text

    def format_cell(self, key: str) -> str:
        """Return the column `key` as a table prints it: in notation, on one line, and as a dash if it is blank."""
        line = self.get_column(key)
        # A number's no-break spaces are retained.
        return "\xa0".join(map(normalize_line, line.short_text.split("\xa0"))) if line else DASH

    def format_table_cell(self, key: str) -> str:
        """Like `format_cell`, but a fractional ROF is in words, so that a slash precedes only an automatic ROF."""
        return (key == "rof" and self.slow_rate) or self.format_cell(key)

    @property
    def slow_rate(self) -> str | None:
        """A fractional ROF in words, such as `1 in 4 Actions`. None for any other, and for an automatic weapon."""
        rate = self._record.rof
        return self._record.words.rof_single if rate and rate.single and rate.single < 1 and not rate.auto else None

    @property
    def groups(self) -> list[StatGroup]:
        """Every group that has a line. `diff` compares these."""
        column_groups = [self.identity, self.headline, self.details, self.logistics, self.technical, self.custom]
        other_groups = [self.called_shots, self.reload_steps, self.drills, self.variant, self.notes, self.origins]
        return list(filter(None, [*column_groups, self.special_rules, *self.rule_groups, *other_groups]))

    @property
    def rule_groups(self) -> list[StatGroup]:
        """The groups with a `summary`, which a full entry prints after `special_rules`."""
        groups = [self.ranges, self.firing_modes, self.attack_modifiers, self.reloads, self.shot_sizes, self.loads]
        return list(filter(None, [*groups, self.accessories, self.other_minutes, *self.secondary_attacks]))

    @cached_property
    def particulars(self) -> list[StatLine]:
        """What a reader of the profile and Mad Minute alone must also be told."""
        record, labels = self._record, self._labels
        lines = [StatLine("based_on", "", self.variant.title)] if record.based_on else []
        lines += [line for line in self.fitted_lines if line.key == "fitted"]
        lines += self._list_columns(_PARTICULAR_KEYS)
        if record.lethal is not None:
            lines.append(
                StatLine("lethal", "", labels.format("damage.lethal" if record.lethal else "damage.non_lethal"))
            )
        lines += self.special_rules.lines
        if record.ammunition:
            lines.append(StatLine("cal.loads", labels.format("table.ammunition"), self.loads.summary))
        for group in self.secondary_attacks:
            lines.append(StatLine(f"fitted.{group.key}", group.title, ". ".join([group.summary, *group.remarks])))
        return lines

    @cached_property
    def fitted_lines(self) -> list[StatLine]:
        """The Fitted column as one line for the accessories, and one for each secondary attack."""
        label = self.accessories.title
        lines = [StatLine("fitted", label, self.accessories.summary)] if self.accessories else []
        return lines + [
            StatLine(f"fitted.{attack.id}", label, format_secondary_attack(attack, self._labels))
            for attack in self._record.secondary_attacks
        ]

    @cached_property
    def kind(self) -> str:
        """The line under the name, such as `Rifle · Bolt-action`. A machine gun is not also called automatic."""
        is_implied = self._record.subtype and self._record.act == "AU" and not self._record.has_feature("burst-only")
        return " · ".join(line.value for line in self._list_columns(["type"] if is_implied else ["type", "act"]))

    @cached_property
    def identity(self) -> StatGroup:
        return self._build_column_group("identity")

    @cached_property
    def headline(self) -> StatGroup:
        return StatGroup("headline", lines=list(iter_headline_lines(self._record, self._labels)))

    @cached_property
    def details(self) -> StatGroup:
        lines = self._build_column_group("details").lines
        # The Burst of a burst-only weapon is a headline stat.
        is_burst_only = self._record.has_feature("burst-only")
        return StatGroup("details", lines=[line for line in lines if not (is_burst_only and line.key == "burst")])

    @cached_property
    def logistics(self) -> StatGroup:
        return self._build_column_group("logistics")

    @cached_property
    def technical(self) -> StatGroup:
        return self._build_column_group("technical")

    @cached_property
    def custom(self) -> StatGroup:
        return StatGroup(
            "custom", lines=self._list_columns(CUSTOM_KEY_PREFIX + header for header in self._record.extra)
        )

    @cached_property
    def special_rules(self) -> StatGroup:
        """The rules that change or limit the stats: minimum range, rushed loading, fanning and the like."""
        lines = list(reloading.iter_drill_rules(self._record, self._labels))
        if distance := self._record.minimum_range:
            text = self._labels.format(
                "range.minimum_rule",
                distance=self._labels.format_number(distance),
                unit=self._labels.format("distance_unit"),
            )
            lines.insert(0, StatLine("rng.minimum", self._labels.format("range.minimum"), text))
        if self._record.has_feature("burst-only"):
            label, text = self._labels.format("weapons.act.burst-only"), self._labels.format("rule.burst_only")
            lines.append(StatLine("features.burst-only", label, text))
        if self._record.feed == "disposable":
            label, text = self._labels.format("weapons.feed.disposable"), self._labels.format("rule.disposable")
            lines.append(StatLine("feed.disposable", label, text))
        return StatGroup("special_rules", lines=lines, remarks=[f"{self.format_line(line)}." for line in lines])

    @cached_property
    def ranges(self) -> StatGroup:
        return to_hit.build_range_group(self._record, self._labels)

    @cached_property
    def firing_modes(self) -> StatGroup:
        return to_hit.build_firing_mode_group(self._record, self._labels)

    @cached_property
    def attack_modifiers(self) -> StatGroup:
        return to_hit.build_attack_modifier_group(self._record, self._labels)

    @cached_property
    def called_shots(self) -> StatGroup:
        return to_hit.build_called_shot_group(self._record, self._labels)

    @cached_property
    def reloads(self) -> StatGroup:
        return reloading.build_reload_group(self._record, self._labels)

    @cached_property
    def reload_steps(self) -> StatGroup:
        return reloading.build_reload_step_group(self._record, self._labels)

    @cached_property
    def other_minutes(self) -> StatGroup:
        return reloading.build_other_minute_group(self._record, self._labels)

    @cached_property
    def drills(self) -> StatGroup:
        return reloading.build_drill_group(self._record, self._labels)

    @cached_property
    def shot_sizes(self) -> StatGroup:
        return equipment.build_shot_size_group(self._record, self._labels)

    @cached_property
    def loads(self) -> StatGroup:
        return equipment.build_load_group(self._record.ammunition, self._labels)

    @cached_property
    def accessories(self) -> StatGroup:
        return equipment.build_accessory_group(self._record.fitted, self._labels)

    @cached_property
    def secondary_attacks(self) -> list[StatGroup]:
        """A group for each fitted weapon."""
        return [
            build_secondary_attack_group(attack, WeaponView(attack, self._labels), self._labels)
            for attack in self._record.secondary_attacks
        ]

    @cached_property
    def variant(self) -> StatGroup:
        """The columns in which a variant differs from its base."""
        lines = []
        for difference in self._record.differences:
            line = self.get_column(difference.key)
            value = line.text if line else self._labels.format("variant.none")
            lines.append(StatLine(f"{difference.key}.variant", self._labels.format(f"weapons.{difference.key}"), value))
        title = (
            self._labels.format("variant.title", base=self._record.printed.based_on) if self._record.based_on else ""
        )
        return StatGroup("variant", title, lines)

    @cached_property
    def notes(self) -> StatGroup:
        return self._build_column_group("notes")

    @cached_property
    def prose(self) -> list[StatLine]:
        """The Description, which is Markdown, and then the Notes, unless the Description already holds them."""
        description, notes = self._record.description or "", self._record.notes or ""
        is_repeated = _normalize_prose(notes) in _normalize_prose(description)
        return self._list_columns(["description"] if is_repeated else ["description", "notes"])

    @cached_property
    def origins(self) -> StatGroup:
        """Where each derivable stat came from, with its derivation."""
        headers = {key: self._labels.format(f"origin.{key}") for key in ("stat", "origin", "derivation")}
        return StatGroup("origins", self._labels.format("origin.title"), list(self._iter_origin_lines()), headers)

    def _iter_origin_lines(self) -> Iterator[StatLine]:
        for key, provenance in self._record.origins.to_dict().items():
            origin = self._labels.format(f"origin.{provenance.origin}")
            if key in self._record.inherited:
                origin = self._labels.format("origin.inherited", origin=origin, base=self._record.printed.based_on)
            for line in self._list_columns([key]):
                cells = {
                    "stat": f"{line.label} {line.short_text}",
                    "origin": origin,
                    "derivation": "\n".join(provenance.working),
                }
                yield StatLine(f"{key}.origin", line.label, origin, cells=cells)

    def _build_column_group(self, group: ColumnGroup) -> StatGroup:
        return StatGroup(group, lines=self._list_columns(key for key in COLUMNS if COLUMNS[key].group == group))

    def _list_columns(self, keys: Iterable[str]) -> list[StatLine]:
        return list(filter(None, map(self.get_column, keys)))


def build_weapon_view(record: WeaponRecord, labels: Labels) -> WeaponView:
    return WeaponView(record, labels)


def _normalize_prose(text: str) -> str:
    """Return `text` without case, line breaks or Markdown's emphasis marks and escapes."""
    return " ".join(re.sub(r"[*_\\]", "", text).casefold().split())
