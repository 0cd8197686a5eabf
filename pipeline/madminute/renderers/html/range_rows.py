"""The data from which the web catalogue's comparison computes the rows of `compare`."""

from madminute.models.catalogue import Catalogue
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.minute_notes import iter_minute_notes
from madminute.presentation.weapon_view import WeaponView
from madminute.rules.expected_hits import PenaltiesByMode, count_minute_penalties, count_round_penalties
from madminute_schemas.notation.numbers import to_json_number


def list_range_bands(catalogue: Catalogue) -> list[dict[str, object]]:
    return [
        {"name": catalogue.labels.translate(band.name), "up_to": to_json_number(band.up_to)}
        for band in catalogue.rule_set.bands
    ]


def build_range_parts(catalogue: Catalogue, weapon: WeaponRecord, view: WeaponView) -> dict[str, object]:
    """Return the parts of `weapon` by name. None of them depends on the shooter."""
    if not weapon.ranges:
        return {}
    rules, derived_weapon = catalogue.rule_set, catalogue.derived_weapons[weapon.id]
    return {
        "to_hit": [
            (band.to_hit, line.cells["to_hit"], line.condition if band.up_to < full_band.up_to else "")
            for band, line, full_band in zip(weapon.ranges.bands, view.ranges.lines, rules.bands, strict=False)
        ],
        "to_hit_notes": [
            catalogue.labels.format("line", label=view.name, text=remark) for remark in view.ranges.remarks
        ],
        "round_penalties": _list_penalty_pairs(count_round_penalties(rules, derived_weapon)),
        "minute_penalties": _list_penalty_pairs(count_minute_penalties(rules, derived_weapon)),
        "minute_notes": list(iter_minute_notes(weapon, catalogue.labels)),
    }


def _list_penalty_pairs(penalties: PenaltiesByMode) -> list[tuple[str, list[tuple[int, int]]]]:
    return [(mode, list(counts.items())) for mode, counts in penalties.items()]
