"""The fields of a weapon's record that repeat its view's text, for `weapons.json` and for templates."""

from msgspec.structs import replace

from madminute.config.labels import Labels
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.weapon_view import build_weapon_view
from madminute.rules.drills import STANDARD_DRILL_ID
from madminute.rules.mode_names import RAPID_MODES

# The keys of the special rules that change a stat.
_STAT_CHANGE_KEYS = {f"feed.rule.{drill_id}" for drill_id in (STANDARD_DRILL_ID, *RAPID_MODES)}


def add_view_text(record: WeaponRecord, labels: Labels) -> WeaponRecord:
    """Return `record` with `particulars` and `mad_minute.remarks` filled in."""
    view, minute = build_weapon_view(record, labels), record.mad_minute
    rules = zip(view.special_rules.lines, view.special_rules.remarks, strict=True)
    remarks = [remark for line, remark in rules if line.key in _STAT_CHANGE_KEYS]
    return replace(
        record,
        particulars=list(map(view.format_line, view.particulars)),
        mad_minute=replace(minute, remarks=remarks) if minute else None,
    )
