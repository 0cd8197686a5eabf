"""The data for a weapon's panel and its column in a comparison."""

from collections.abc import Mapping, Sequence

import msgspec

from madminute.models.catalogue import Catalogue
from madminute.models.records.attack import WeaponAttack
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation import full_entry
from madminute.presentation.reloading import get_loading_condition
from madminute.presentation.stat_group import StatGroup, summarize_lines
from madminute.presentation.weapon_view import WeaponView, build_weapon_view
from madminute.prose.book_prose import BookProse
from madminute.renderers.html.range_rows import build_range_parts
from madminute.rules.mad_minute import Timeline


class PartPool:
    """Distinct JSON values. Weapons share most of their data, so a weapon or a part refers to a part by index."""

    def __init__(
        self, catalogue: Catalogue, attacks: Mapping[str, WeaponAttack], fitted_sights: Mapping[str, Sequence[int]]
    ) -> None:
        """`attacks` and `fitted_sights` are by weapon id."""
        self._catalogue, self._labels = catalogue, catalogue.labels
        self._attacks, self._fitted_sights = attacks, fitted_sights
        self._prose = BookProse.from_catalogue(catalogue)
        self._indexes: dict[bytes, int] = {}

    def to_raw_json(self) -> list[msgspec.Raw]:
        return list(map(msgspec.Raw, self._indexes))

    def add_weapon(self, weapon: WeaponRecord, view: WeaponView) -> dict[str, int]:
        """Store the non-empty parts of `weapon`, and return their indexes by name."""
        prose = {line.key: line.value for line in view.prose}
        stats = [(line.key, line.label, line.value, line.caption) for line in full_entry.list_stat_lines(view)]
        groups = full_entry.list_rule_groups(view)
        parts = {
            "stats": list(map(self._add_part, stats)),
            "rules": view.special_rules.remarks,
            "tables": list(map(self._add_table, groups)),
            "summaries": [self._add_part((group.key, group.title, group.summary, "")) for group in groups],
            "origins": view.origins and [self._add_table(view.origins)],
            "minute": self._build_minute(weapon, view),
            "variant": weapon.based_on and (view.variant.title, summarize_lines(view.variant.lines, self._labels)),
            "description": self._prose.parse_description(weapon.id)[0],
            "notes": prose.get("notes"),
            "footnotes": [
                (view.format_line(line), line.value)
                for line in view.notes.lines
                if line.key not in ("description", "notes")
            ],
            **build_range_parts(self._catalogue, weapon, view),
            **self._build_attack_parts(weapon, view),
            "secondary_attacks": [
                self._build_secondary_attack(secondary, group)
                for secondary, group in zip(weapon.secondary_attacks, view.secondary_attacks, strict=True)
            ],
        }
        return self._add_parts(parts)

    def _build_secondary_attack(self, weapon: WeaponRecord, group: StatGroup) -> dict[str, object]:
        """Return `weapon` with only the parts that the attack panel reads."""
        view = build_weapon_view(weapon, self._labels)
        parts = self._build_attack_parts(weapon, view) or {"tables": [self._add_table(group)]}
        return {"id": weapon.id, "name": view.name, "type": weapon.type, "parts": self._add_parts(parts)}

    def _add_parts(self, parts: Mapping[str, object]) -> dict[str, int]:
        return {name: self._add_part(part) for name, part in parts.items() if part}

    def _add_part(self, part: object) -> int:
        return self._indexes.setdefault(msgspec.json.encode(part), len(self._indexes))

    def _add_table(self, group: StatGroup) -> int:
        """Store `group` as the indexes of its heading and of each row."""
        table = full_entry.build_text_table(group, self._labels)
        heading = (table.key, table.title, table.headers, table.remarks)
        return self._add_part(list(map(self._add_part, [heading, *table.rows])))

    def _add_timeline(self, timeline: Timeline, condition: str) -> int:
        return self._add_part((timeline, full_entry.describe_timeline(timeline, condition, self._labels)))

    def _build_minute(self, weapon: WeaponRecord, view: WeaponView) -> Mapping[str, object]:
        minute, labels = weapon.mad_minute, self._labels
        if not minute or not view.drills:
            return {}
        condition = get_loading_condition(weapon, labels)
        # Timelines are much of the page's size, so a drill has only that of the first capacity.
        drill_timelines = [drill.timelines[0] for drill in (*minute.drills, minute.best) if drill]
        return {
            "title": full_entry.format_timeline_title(weapon, labels),
            "timelines": [
                (caption, self._add_timeline(timeline, condition))
                for caption, timeline in full_entry.list_captioned_timelines(weapon, labels)
            ],
            "overridden": minute.overridden,
            "drills": self._add_table(view.drills),
            "drill_timelines": [
                self._add_timeline(timeline, line.condition)
                for timeline, line in zip(drill_timelines, view.drills.lines, strict=True)
            ],
        }

    def _build_attack_parts(self, weapon: WeaponRecord, view: WeaponView) -> dict[str, object]:
        """Return the values from which the attack panel calculates."""
        attack = self._attacks.get(weapon.id)
        if attack is None:
            return {}
        bands = weapon.ranges.bands if weapon.ranges else ()
        return {
            "attack": attack,
            "fitted_sights": self._fitted_sights[weapon.id],
            "cap": weapon.cap,
            "bands": [{"band": band.band, "up_to": band.up_to} for band in bands if band.difficulty is not None],
            "penalties": [
                {"id": mode.id, "label": mode.label, "recoil": mode.recoil} for mode in weapon.penalties or ()
            ],
            "reloads": {
                line.cells["capacity"]: self._labels.format("reload.from_empty", duration=line.text)
                for line in view.reloads.lines
            },
        }
