"""The groups for making an attack: range bands, modes of fire and modifiers."""

from collections.abc import Mapping

from madminute.config.labels import Labels
from madminute.models.records.to_hit import BandRecord
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.equipment import format_accessory
from madminute.presentation.stat_group import StatGroup, StatLine, summarize_lines
from madminute_schemas.notation.stats import NOT_POSSIBLE
from madminute_schemas.notation.text import DASH


def build_range_group(weapon: WeaponRecord, labels: Labels) -> StatGroup:
    """Return a line for each band. Its value is the number to hit or, if `weapon` has no ACC, the difficulty."""
    ranges = weapon.ranges
    if ranges is None:
        return StatGroup("ranges")
    unit = labels.format("distance_unit")
    headers = {
        "band": labels.format("range.band"),
        "up_to": labels.format("range.up_to", unit=unit),
        "difficulty": labels.format("range.difficulty"),
        **{f"sight.{sight.name}": sight.name for sight in ranges.bands[0].sights},
        "to_hit": labels.format("range.to_hit"),
    }
    lines = []
    for band in ranges.bands:
        cells = _build_band_cells(band, labels)
        value = cells["to_hit" if ranges.counted else "difficulty"]
        condition = labels.format("range.limit", distance=cells["up_to"], unit=unit)
        lines.append(StatLine(f"rng.{band.band}", band.band, value, condition, cells=cells))
    remarks = []
    if ranges.counted[1:]:
        remarks.append(labels.format("range.counted", items=", ".join(ranges.counted)))
    if conditional := [
        accessory for accessory in weapon.fitted if accessory.when and (accessory.acc or accessory.sight)
    ]:
        items = labels.join_items(format_accessory(accessory, labels) for accessory in conditional)
        remarks.append(labels.format("range.not_counted", items=items))
    distances = [line.cells["up_to"] for line in lines]
    distances[-1] += unit
    summary = ", ".join(
        labels.format("range.item", value=line.value, distance=distance)
        for line, distance in zip(lines, distances, strict=True)
    )
    title = labels.format("range.title" if ranges.counted else "range.difficulty")
    return StatGroup("ranges", title, lines, headers, remarks, summary)


def build_firing_mode_group(weapon: WeaponRecord, labels: Labels) -> StatGroup:
    """Return a line for each mode of fire, with a cell for the penalties in each Action of a Round."""
    if weapon.handling or not weapon.penalties:
        return StatGroup("firing_modes")
    lines = []
    for mode in weapon.penalties:
        label, *penalties = mode.printed
        cells = {f"action.{number}": text for number, text in enumerate(penalties, 1)}
        value = labels.format("mode.next_action").join(text for text in penalties if text != DASH)
        lines.append(StatLine(f"rof.mode.{mode.id}", label, value, cells=cells))
    action_count = len(lines[0].cells)
    header_key = "mode.action" if action_count <= 2 else "mode.short_action"
    headers = {f"action.{number}": labels.format(f"{header_key}.{number}") for number in range(1, action_count + 1)}
    return StatGroup(
        "firing_modes", labels.format("mode.title"), lines, headers, summary=summarize_lines(lines, labels)
    )


def build_attack_modifier_group(weapon: WeaponRecord, labels: Labels) -> StatGroup:
    """Return the main modifiers of a melee weapon, bow or thrown weapon."""
    modifiers = weapon.handling.attacks if weapon.handling else {}
    return _build_modifier_group("attack_modifiers", labels.format("attacking"), modifiers, labels)


def build_called_shot_group(weapon: WeaponRecord, labels: Labels) -> StatGroup:
    modifiers = weapon.handling.body_locations if weapon.handling else {}
    title = labels.format("called_shots" if weapon.ranges else "called_blows")
    return _build_modifier_group("called_shots", title, modifiers, labels)


def _build_band_cells(band: BandRecord, labels: Labels) -> dict[str, str]:
    return {
        "band": band.band,
        "up_to": labels.format_number(band.up_to),
        "difficulty": NOT_POSSIBLE if band.difficulty is None else str(band.difficulty),
        **{f"sight.{sight.name}": sight.printed for sight in band.sights},
        "to_hit": band.printed_to_hit,
    }


def _build_modifier_group(key: str, title: str, modifiers: Mapping[str, str], labels: Labels) -> StatGroup:
    lines = [StatLine(f"type.{key}.{name}", name, value) for name, value in modifiers.items()]
    return StatGroup(key, title, lines, {"value": labels.format("to_hit")}, summary=summarize_lines(lines, labels))
