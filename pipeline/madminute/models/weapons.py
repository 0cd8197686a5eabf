"""Building a weapon's record."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from madminute.config.labels import Labels
from madminute.models.equipment import build_accessory_record, build_weapon_load_records, translate_accessory
from madminute.models.mad_minute import build_minute_record
from madminute.models.records.stats import AdjustmentRecord
from madminute.models.records.weapon import Difference, Origins, Printed, Provenance, WeaponRecord, Words
from madminute.models.reloading import build_reload_records
from madminute.models.silhouettes import choose_silhouette
from madminute.models.stats import (
    format_column_value,
    to_quantity,
    to_record_value,
)
from madminute.models.to_hit import build_handling_record, build_mode_records, build_ranges_record
from madminute.models.translations import split_custom_cells
from madminute.rules import to_hit
from madminute.rules.drills import DrillStats
from madminute.rules.mad_minute import derive_mad_minute
from madminute.rules.rulebook import Rules
from madminute.rules.stat_value import StatValue, unwrap_stat
from madminute.rules.weapon import Weapon
from madminute_schemas.notation.measures import Range, Weight
from madminute_schemas.notation.numbers import Number, to_json_number
from madminute_schemas.notation.stats import BY_SHOT
from madminute_schemas.notation.text import DASH
from madminute_schemas.weapon_types import AUTOMATIC_ACTIONS
from madminute_schemas.weapons import COLUMNS, PROFILE_KEYS, WeaponEntry

PROFILE_SEPARATOR = " • "
# The header and text of each custom column.
CustomCells = tuple[tuple[str, str | None], ...]
# The columns that affect play, in which a variant's differences are listed.
_VARIANT_COMPARISON_KEYS = [
    key
    for key, column in COLUMNS.items()
    if column.group in ("headline", "details", "logistics")
    or key in ("type", "act", "feed", "loader", "clip", "features", "fires_as", "fitted", "reload_actions", "lethal")
]


class VariantBase(NamedTuple):
    """The weapon that a variant is based on, and the columns that the variant inherits."""

    id: str
    weapon: Weapon
    inherited_keys: tuple[str, ...]


@lru_cache(maxsize=1 << 13)  # Measured: `watch` rebuilds 2,000 unchanged records in 0.03 s, not 0.6 s.
def build_weapon_record(
    rules: Rules,
    weapon: Weapon,
    weapon_id: str,
    custom_cells: CustomCells,
    units: str,
    labels: Labels,
    base: VariantBase | None = None,
) -> WeaponRecord:
    mechanics = weapon.mechanics
    derived_stats = _collect_derived_stats(rules, weapon)
    minute = derived_stats.get("mad_minute")
    stats = _resolve_effective_stats(weapon, derived_stats, labels)
    printed = _format_columns(rules, weapon, stats, units, labels)
    automatic = stats.act in AUTOMATIC_ACTIONS
    low_calibre = to_hit.is_low_calibre(rules, mechanics, stats.pen, stats.dc)
    drill_stats = DrillStats(stats.acc, stats.pen, stats.rel)
    rng = stats.rng
    shot_pen = {labels.translate(size.name): size.pen for size in rules.shot_sizes}
    columns: dict[str, Any] = dict(zip(COLUMNS, map(to_record_value, stats), strict=True))
    columns |= {
        "features": None if stats.features is None else list(stats.features),
        "mad_minute": build_minute_record(rules, mechanics, minute, drill_stats, labels) if minute else None,
        "override": None if stats.override is None else dict(stats.override),
        "based_on": base.id if base else None,
        "fitted": [build_accessory_record(accessory, units, labels) for accessory in weapon.fitted],
        "reload_actions": stats.reload_actions.actions if stats.reload_actions else None,
        "lethal": None if stats.lethal is None else stats.lethal == "yes",
        "formerly": list(stats.formerly or ()),
        "adjust": [AdjustmentRecord(key, to_json_number(change), reason) for key, change, reason in stats.adjust or ()],
    }
    extra, translations = split_custom_cells(custom_cells)
    return WeaponRecord(
        id=weapon_id,
        **columns,
        extra=extra,
        translations=translations,
        family=mechanics.family,
        profile=PROFILE_SEPARATOR.join([printed.get_text(key) for key in PROFILE_KEYS if key != "rm" or automatic]),
        printed=printed,
        words=_expand_codes(stats, weapon, labels),
        origins=Origins(**{key: Provenance(stat.origin, stat.derivation) for key, stat in derived_stats.items()}),
        reload=build_reload_records(rules, mechanics, labels),
        shot_pen=shot_pen if stats.pen == BY_SHOT else None,
        handling=build_handling_record(rules, mechanics, labels, has_blast=stats.blast_radius is not None),
        ranges=build_ranges_record(rules, mechanics.fires_as, rng, stats.acc, weapon.fitted, labels),
        penalties=build_mode_records(rules, mechanics, stats.rm, low_calibre, labels),
        automatic=automatic,
        silhouette=choose_silhouette(stats),
        subtype=weapon.subtype,
        minimum_range=to_quantity(to_hit.compute_minimum_range(rules, rng)) if rng and rng.minimum else None,
        ammunition=build_weapon_load_records(rules, stats.cal, stats.pen, stats.dc, labels),
        inherited=list(base.inherited_keys) if base else [],
        differences=_list_variant_differences(rules, printed, base.weapon, units, labels) if base else [],
        secondary_attacks=[],
        section_title=stats.section or labels.format(f"section_title.{stats.type}"),
    )


def format_in_both_units(weapon: Weapon, printed: Printed) -> Printed:
    """Return `printed` as it would be entered: ranges and WT in both unit systems, and PEN in notation."""
    values = {key: value for key, value in weapon.entry._asdict().items() if isinstance(value, Range | Weight)}
    texts = {key: COLUMNS[key].notation.format_value(value) for key, value in values.items()}
    return replace(printed, **texts, pen=BY_SHOT if unwrap_stat(weapon.pen) == BY_SHOT else printed.pen)


def _collect_derived_stats(rules: Rules, weapon: Weapon) -> dict[str, StatValue]:
    """Return each derivable stat that has a value, by column key."""
    stats = {key: getattr(weapon, key) for key in Origins.__struct_fields__}
    stats["mad_minute"] = weapon.mad_minute or derive_mad_minute(rules, weapon.mechanics)
    return {key: stat for key, stat in stats.items() if stat}


def _resolve_effective_stats(weapon: Weapon, derived_stats: Mapping[str, StatValue], labels: Labels) -> WeaponEntry:
    """Return the entry of `weapon` with `derived_stats`, its implied feed and the full names in Fitted."""
    fitted_names = [translate_accessory(accessory, labels).name for accessory in weapon.fitted]
    fitted_names += (secondary.entry.name for secondary in weapon.secondary_weapons)
    return weapon.entry._replace(
        **{key: unwrap_stat(derived_stats.get(key)) for key in Origins.__struct_fields__},
        feed=weapon.mechanics.feed,
        fitted=tuple(fitted_names) or None,
    )


def _format_columns(rules: Rules, weapon: Weapon, stats: WeaponEntry, units: str, labels: Labels) -> Printed:
    columns = zip(COLUMNS.values(), stats, strict=True)
    texts = {
        column.key: format_column_value(column, value, units, labels) for column, value in columns if value is not None
    }
    if stats.cal:
        texts["cal"] = labels.translate(weapon.calibre_name or rules.calibres[stats.cal].abbreviation or stats.cal)
    if stats.features and not labels.is_english:
        texts["features"] = ", ".join(labels.format(f"weapons.features.{code}") for code in stats.features)
    return Printed(**texts)


def _list_variant_differences(
    rules: Rules, printed: Printed, base: Weapon, units: str, labels: Labels
) -> list[Difference]:
    base_printed = _format_columns(
        rules, base, _resolve_effective_stats(base, _collect_derived_stats(rules, base), labels), units, labels
    )
    return [
        Difference(key, labels.format(f"weapons.{key}"), printed.get_text(key) or DASH)
        for key in _VARIANT_COMPARISON_KEYS
        if printed.get_text(key) != base_printed.get_text(key)
    ]


def _expand_codes(stats: WeaponEntry, weapon: Weapon, labels: Labels) -> Words:
    codes = {key: getattr(stats, key) for key in ("act", "rel", "con", "av", "feed", "loader", "lethal")}
    if weapon.mechanics.burst_only:
        codes["act"] = "burst-only"
    single, auto = stats.rof or (None, None)
    return Words(
        type=labels.format(f"weapons.type.{weapon.subtype or stats.type}"),
        **{key: labels.format(f"weapons.{key}.{code}") for key, code in codes.items() if code},
        rof_single=_format_single_rate(single, labels) if single else None,
        rof_auto=labels.format("rof.with_unit", rate=auto, unit=labels.format("rof.auto_unit")) if auto else None,
    )


def _format_single_rate(rate: Number, labels: Labels) -> str:
    """Return text such as `2 an Action` or `1 in 3 Actions`."""
    unit = labels.format("rof.single_unit", count=rate.denominator)
    return labels.format("rof.with_unit", rate=rate, unit=unit) if rate.denominator == 1 else unit
