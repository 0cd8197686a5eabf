"""Removes the differences between two versions of a record that no edit caused: units, and fields an export lacks."""

from collections.abc import Mapping
from typing import Any

import msgspec

from madminute.diffing.matching import WeaponPair
from madminute.diffing.records import BookVersion
from madminute.models.records.base import Record
from madminute.models.records.stats import RangeRecord, WeightRecord
from madminute.models.records.weapon import WeaponRecord
from madminute_schemas.weapons import COLUMNS

# An export without one of these fields comes from a book without that content. Every other field is derived.
_INPUT_FIELDS = {*COLUMNS, "ammunition", "inherited", "differences", "former_ids", "sights", "when"}


def index_raw_weapons(version: BookVersion) -> dict[str, Mapping[str, Any]]:
    """Return the untyped JSON of each weapon by its id. The result is empty unless `version` is an export."""
    return {weapon["id"]: weapon for weapon in version.raw_export["weapons"]} if version.raw_export else {}


def fill_missing_fields(record: Any, reference: Any, raw_json: Any, *, only_if_unchanged: bool = False) -> Any:
    """Return `record` with each derived field that `raw_json` lacks copied from `reference`, recursively.

    With `only_if_unchanged`, a nested record that differs from its reference keeps the defaults of those fields.
    """
    if isinstance(raw_json, list) and isinstance(reference, list | tuple):
        if only_if_unchanged and len(record) != len(reference):
            return record
        items = [
            fill_missing_fields(*arguments, only_if_unchanged=only_if_unchanged)
            for arguments in zip(record, reference, raw_json, strict=False)
        ]
        return type(record)([*items, *record[len(items) :]])
    if raw_json is None or not isinstance(record, Record) or type(reference) is not type(record):
        return record
    present_fields, missing_fields = {}, {}
    for name, json_name in zip(record.__struct_fields__, record.__struct_encode_fields__, strict=True):
        if json_name in raw_json:
            present_fields[name] = fill_missing_fields(
                getattr(record, name),
                getattr(reference, name),
                raw_json[json_name],
                only_if_unchanged=only_if_unchanged,
            )
        elif name not in _INPUT_FIELDS:
            missing_fields[name] = getattr(reference, name)
    # Most columns of a weapon can change without changing its cards.
    if only_if_unchanged and not isinstance(record, WeaponRecord) and not _has_values(reference, present_fields):
        missing_fields = {}
    return msgspec.structs.replace(record, **present_fields, **missing_fields)


def match_units(pair: WeaponPair) -> WeaponRecord:
    """Return `pair.old` with each unchanged range and weight printed in the units of `pair.new`."""
    old, new = pair
    printed, profile = old.printed, old.profile
    for key in COLUMNS:
        value = old.get_value(key)
        is_measure = isinstance(value, RangeRecord | WeightRecord)
        if is_measure and value == new.get_value(key) and (key != "rng" or old.minimum_range == new.minimum_range):
            profile = profile.replace(f" {printed.get_text(key)} ", f" {new.printed.get_text(key)} ")
            printed = msgspec.structs.replace(printed, **{key: new.printed.get_text(key)})
    return msgspec.structs.replace(old, printed=printed, profile=profile)


def _has_values(record: Record, values: Mapping[str, object]) -> bool:
    """Compare as JSON, in which a tuple equals a list. No card depends on `best`, so it is ignored."""
    encode = msgspec.json.encode
    return all(encode(value) == encode(getattr(record, name)) for name, value in values.items() if name != "best")
