"""Building the rows of a comparison: for each range band, the number to hit and the expected hits."""

from madminute.models.records.base import Quantity, Record
from madminute.models.records.weapon import WeaponRecord
from madminute.rules.expected_hits import (
    PenaltiesByMode,
    compute_best_hits,
    count_minute_penalties,
    count_round_penalties,
)
from madminute.rules.rulebook import Rules
from madminute.rules.weapon import Weapon


class HitsRecord(Record, frozen=True):
    """The best fire mode, with its expected hits and the shots that it fires."""

    mode: str
    hits: float
    shots: int


class BandHits(Record, frozen=True):
    band: str
    # The band's far edge in m/yd, or RNG if that is nearer. The other fields are for this distance.
    up_to: Quantity
    to_hit: int | None
    round: HitsRecord | None
    mad_minute: HitsRecord | None


def build_band_hits(rules: Rules, weapon: Weapon, record: WeaponRecord, skill_and_stat: int | None) -> list[BandHits]:
    """Return a row for each band out to RNG. It has no expected hits if `skill_and_stat` is None."""
    round_penalties, minute_penalties = count_round_penalties(rules, weapon), count_minute_penalties(rules, weapon)

    def build_hits(penalties: PenaltiesByMode, to_hit: int | None) -> HitsRecord | None:
        if to_hit is None or skill_and_stat is None:
            return None
        best_hits = compute_best_hits(rules, penalties, to_hit, skill_and_stat)
        return HitsRecord(*best_hits) if best_hits else None

    return [
        BandHits(
            band.band,
            band.up_to,
            band.to_hit,
            build_hits(round_penalties, band.to_hit),
            build_hits(minute_penalties, band.to_hit),
        )
        for band in (record.ranges.bands if record.ranges else ())
    ]
