"""Reads a `weapons.json` of this release or an earlier one."""

import msgspec

from madminute.diffing.records import BookVersion
from madminute.findings.errors import MadminuteError
from madminute.models.house_rules import parse_house_rule_values
from madminute.models.records.export import FORMAT_VERSION, Export
from madminute.output.content_comparison import compute_content_digest


class _ExportHeader(msgspec.Struct):
    """The fields that every format has."""

    format: int


def read_export(data: bytes, display_name: str) -> BookVersion:
    """Decode `data`. A missing optional field takes its default, and an unknown field is ignored."""
    try:
        raw_export = msgspec.json.decode(data.decode("utf-8-sig"))
        header = msgspec.convert(raw_export, _ExportHeader)
        if header.format > FORMAT_VERSION:
            raise MadminuteError(f"{display_name} has format {header.format}, so it needs a newer madminute.")
        export = msgspec.convert(raw_export, Export)
        has_values = export.house_rule_values is not None or not export.house_rules
        rule_set = parse_house_rule_values(export.house_rule_values or ()) if has_values else None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise MadminuteError(f"{display_name} is not a whole weapons.json as `madminute build` writes it.") from None
    return BookVersion(
        title=export.title,
        weapons=export.weapons,
        house_rules=export.house_rules,
        ammunition=export.ammunition,
        accessories=export.accessories,
        calibres=export.calibres,
        rule_set=rule_set,
        raw_export=raw_export,
        export_digest=compute_content_digest(data),
    )
