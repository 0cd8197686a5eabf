"""Building the records of loads and accessories, for the book's tables and for each weapon."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from msgspec.structs import replace

from madminute.config.labels import Labels, load_labels
from madminute.models.records.equipment import AccessoryRecord, LoadRecord, PrintedAccessory, PrintedLoad
from madminute.models.stats import build_price_record, build_weight_record, format_column_value, to_quantity
from madminute.rules.equipment import list_usable_loads, resolve_calibres
from madminute.rules.rulebook import Rules
from madminute_schemas.column import TableKind
from madminute_schemas.equipment import ACCESSORIES, AMMUNITION, Accessory, Load
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.stats import Penetration
from madminute_schemas.notation.text import DASH, normalize_line
from madminute_schemas.notation.vocabularies import SIGHTS
from madminute_schemas.rule_tables import Calibre

_RowT = TypeVar("_RowT", Load, Accessory)
_RecordT = TypeVar("_RecordT", LoadRecord, AccessoryRecord)


def build_load_records(rules: Rules, labels: Labels) -> list[LoadRecord]:
    return [
        _build_load_record(load, resolve_calibres(rules, load.calibres), load.name, labels) for load in rules.ammunition
    ]


def build_accessory_records(rules: Rules, units: str, labels: Labels | None = None) -> list[AccessoryRecord]:
    return [
        build_accessory_record(accessory, units, labels or load_labels(units))
        for accessory in rules.accessories.values()
    ]


@lru_cache(maxsize=1 << 10)  # Measured: saves 0.09 ms of a record's 0.4 ms, with 60 loads.
def build_weapon_load_records(
    rules: Rules, calibre: str | None, pen: Penetration | None, dc: Number | None, labels: Labels
) -> list[LoadRecord]:
    """Return the loads that a weapon in `calibre` can fire. `pen` and `dc` fill their blanks."""
    return [
        _build_load_record(load.load, [load.calibre], load.label, labels)
        for load in list_usable_loads(rules, calibre, pen, dc)
    ]


def _build_load_record(load: Load, calibres: list[Calibre], label: str, labels: Labels) -> LoadRecord:
    short_names = tuple(calibre.abbreviation or calibre.name for calibre in calibres)
    if len(calibres) == len(load.calibres):
        short_names = tuple(
            calibre.find_kept_name(spelling) or short_name
            for calibre, spelling, short_name in zip(calibres, load.calibres, short_names, strict=True)
        )
    # A `label` is the name, which may have the calibre after it.
    label = labels.translate(load.name) + label.removeprefix(load.name)
    load = _translate_fields(load, labels, "name", "notes", "source")
    short_names = tuple(map(labels.translate, short_names))
    return LoadRecord(
        name=load.name,
        calibres=[calibre.name for calibre in calibres],
        pen=load.pen,
        dc=to_quantity(load.dc),
        price=build_price_record(load.price),
        notes=load.notes,
        source=load.source,
        printed=PrintedLoad(**_format_row(AMMUNITION, load._replace(name=label, calibres=short_names), "both", labels)),
        lethal=None if load.lethal is None else load.lethal == "yes",
    )


def list_equipment_notes(rules: Rules) -> list[str]:
    """Return the distinct untranslated Notes of the loads and accessories."""
    notes = [load.notes for load in rules.ammunition] + [accessory.notes for accessory in rules.accessories.values()]
    return list(dict.fromkeys(filter(None, notes)))


def replace_notes(records: Iterable[_RecordT], replacements: Mapping[str, str]) -> list[_RecordT]:
    """Return `records`, with each Notes that is a key of `replacements` replaced by its value."""
    return [
        replace(record, notes=notes, printed=replace(record.printed, notes=notes))
        if (notes := replacements.get(record.notes or ""))
        else record
        for record in records
    ]


def format_load_remark(load: LoadRecord, labels: Labels) -> str:
    """Return the Lethal and Notes of `load` on one line, such as `Non-lethal. It stings the eyes.`"""
    lethality = "" if load.lethal is None else labels.format(f"ammunition.lethal.{'yes' if load.lethal else 'no'}")
    return ". ".join(filter(None, [lethality, normalize_line(load.notes or "")]))


def build_accessory_record(accessory: Accessory, units: str, labels: Labels) -> AccessoryRecord:
    accessory = translate_accessory(accessory, labels)
    printed = _format_row(ACCESSORIES, accessory, units, labels)
    if accessory.sight:
        printed["sight"] = labels.format(f"accessories.sight.{accessory.sight}")
    return AccessoryRecord(
        name=accessory.name,
        sight=accessory.sight,
        acc=accessory.acc,
        wt=build_weight_record(accessory.wt),
        price=build_price_record(accessory.price),
        notes=accessory.notes,
        source=accessory.source,
        printed=PrintedAccessory(**printed),
        when=accessory.when,
    )


def translate_accessory(accessory: Accessory, labels: Labels) -> Accessory:
    if accessory.sight and accessory.name == SIGHTS.labels[accessory.sight]:
        name = labels.format(f"accessories.sight.{accessory.sight}")
        return _translate_fields(accessory, labels, "when", "notes", "source")._replace(name=name)
    return _translate_fields(accessory, labels, "name", "when", "notes", "source")


def _translate_fields(row: _RowT, labels: Labels, *keys: str) -> _RowT:
    texts: dict[str, Any] = {key: labels.translate(text) for key in keys if (text := getattr(row, key))}
    return row._replace(**texts)


def _format_row(kind: TableKind, row: Load | Accessory, units: str, labels: Labels) -> dict[str, str]:
    texts = {}
    for column, value in zip(kind.columns.values(), row, strict=True):
        if value is None:
            texts[column.key] = "" if column.notation.is_text else DASH
        else:
            texts[column.key] = format_column_value(column, value, units, labels)
    if isinstance(row, Load) and row.lethal and not labels.is_english:
        texts["lethal"] = labels.format(f"ammunition.lethal.{row.lethal}")
    return texts
