"""Building the records of a weapon's range bands, fire modes and handling modifiers."""

from collections.abc import Sequence
from functools import lru_cache

from madminute.config.labels import Labels
from madminute.models.equipment import translate_accessory
from madminute.models.records.to_hit import BandRecord, Handling, ModeRecord, RangesRecord, SightBonus
from madminute.rules import to_hit
from madminute.rules.equipment import compute_sight_bonus
from madminute.rules.fire_modes import compute_fire_modes
from madminute.rules.mechanics import Mechanics
from madminute.rules.mode_names import MODE_NAMES
from madminute.rules.rulebook import Rules
from madminute_schemas.equipment import Accessory
from madminute_schemas.notation.measures import Range
from madminute_schemas.notation.numbers import Number, format_signed, to_json_number
from madminute_schemas.notation.stats import NOT_POSSIBLE
from madminute_schemas.notation.text import DASH, normalize_key

# An Action with more shots than this is printed as its first and last penalty.
_MAX_LISTED_PENALTIES = 4


@lru_cache(maxsize=1 << 12)  # Measured: saves about 14% of the time to build 2,000 records.
def build_ranges_record(
    rules: Rules,
    fires_as: str | None,
    rng: Range | None,
    acc: int | None,
    fitted: tuple[Accessory, ...],
    labels: Labels,
) -> RangesRecord | None:
    if fires_as is None or rng is None:
        return None
    unconditional = [translate_accessory(accessory, labels) for accessory in fitted if not accessory.when]
    sights = [accessory for accessory in unconditional if accessory.sight]
    # These are lists, because two accessories may have the same translated name.
    bonuses = [(accessory.name, accessory.acc) for accessory in unconditional if accessory.acc and not accessory.sight]
    common_bonus = None if acc is None else acc + sum(bonus for _, bonus in bonuses)
    records = []
    for band in to_hit.list_range_bands(rules, fires_as, to_hit.convert_to_metres(rules, rng)):
        difficulty = band.difficulty if band.up_to >= to_hit.compute_minimum_range(rules, rng) else None
        sight_bonuses = [(sight.name, compute_sight_bonus(rules, sight, fires_as, band.up_to)) for sight in sights]
        records.append(_build_band_record(band._replace(difficulty=difficulty), common_bonus, sight_bonuses, labels))

    counted = []
    if acc is not None:
        counted = [
            labels.format("counted.bonus", name=name, bonus=format_signed(bonus))
            for name, bonus in [(labels.format("weapons.acc"), acc), *bonuses]
        ]
        names = [sight.name for sight in sights]
        counted += [labels.format("counted.best_sight", sights=labels.format_list(names))] if len(names) > 1 else names
    return RangesRecord(labels.format(f"weapons.fires_as.{fires_as}"), records, counted)


def _build_band_record(
    band: to_hit.Band, common_bonus: int | None, sight_bonuses: Sequence[tuple[str, int]], labels: Labels
) -> BandRecord:
    """`common_bonus` is the sum of ACC and the bonuses of accessories other than sights, or None if ACC is blank."""

    def compute_to_hit(bonus: int) -> int | None:
        if band.difficulty is None or common_bonus is None:
            return None
        return band.difficulty - common_bonus - bonus

    is_possible = band.difficulty is not None
    best_to_hit = compute_to_hit(max((bonus for _, bonus in sight_bonuses), default=0))
    printed = DASH if best_to_hit is None else str(best_to_hit)
    return BandRecord(
        band=labels.translate(band.range_band.name),
        up_to=to_json_number(band.up_to),
        difficulty=band.difficulty,
        to_hit=best_to_hit,
        printed_to_hit=printed if is_possible else NOT_POSSIBLE,
        sights=[
            SightBonus(name, bonus, compute_to_hit(bonus), format_signed(bonus) if is_possible else DASH)
            for name, bonus in sight_bonuses
        ],
    )


def build_mode_records(
    rules: Rules, mechanics: Mechanics, rm: Number | None, is_low_calibre: bool | None, labels: Labels
) -> list[ModeRecord] | None:
    """Return the penalties in each fire mode. A mode whose recoil depends on a missing stat is omitted."""
    modes = compute_fire_modes(rules, mechanics)
    records = []
    for mode in MODE_NAMES:
        if mode not in modes:
            continue
        shots = to_hit.count_shots_per_action(rules, mechanics, modes[mode])
        per_shot = to_hit.get_recoil_per_shot(rules, mechanics, mode, rm)
        has_recoil = sum(shots) > 1 and not mechanics.recoilless
        if per_shot is None or (is_low_calibre is None and mode == "single" and has_recoil):
            continue
        records.append(_build_mode_record(rules, mode, shots, per_shot, bool(is_low_calibre), labels, two_handed=False))
        if has_recoil and to_hit.can_use_two_hands(mechanics, mode):
            records.append(
                _build_mode_record(rules, mode, shots, per_shot, bool(is_low_calibre), labels, two_handed=True)
            )
    return records or None


@lru_cache(maxsize=1 << 10)  # Measured: saves about 15% of the time to build 2,000 records.
def _build_mode_record(
    rules: Rules,
    mode: str,
    shots: tuple[int, ...],
    per_shot: Number,
    low_calibre: bool,
    labels: Labels,
    *,
    two_handed: bool,
) -> ModeRecord:
    recoil = to_hit.compute_recoil_penalties(
        rules, mode, shots, per_shot, is_low_calibre=low_calibre, two_handed=two_handed
    )
    total = [
        [penalty + to_hit.get_action_penalty(rules, action) for penalty in volley]
        for action, volley in enumerate(recoil, 1)
    ]
    mode_id = "two-handed" if two_handed else mode
    heading = label = labels.format(f"fire_mode.{mode_id}")
    if max(shots) > _MAX_LISTED_PENALTIES:
        heading = labels.format("fire_mode.with_shots", mode=label, shots="+".join(map(str, shots)))
    idle_actions = [DASH] * (rules.numbers.round_actions - len(total))
    return ModeRecord(
        id=mode_id,
        label=label,
        recoil=recoil,
        total=total,
        printed=[heading, *(_format_volley_penalties(volley, labels) for volley in total), *idle_actions],
    )


def _format_volley_penalties(penalties: Sequence[int], labels: Labels) -> str:
    if len(penalties) <= _MAX_LISTED_PENALTIES:
        return ", ".join(map(str, penalties))
    first, last = penalties[0], penalties[-1]
    return (
        labels.format("penalties.equal", penalty=first)
        if first == last
        else labels.format("penalties.range", first=first, last=last)
    )


def build_handling_record(rules: Rules, mechanics: Mechanics, labels: Labels, *, has_blast: bool) -> Handling | None:
    """Return the main to-hit modifiers of a melee weapon, bow or thrown weapon. `has_blast` omits the called shots."""
    if mechanics.family in ("firearm", "energy"):
        return None
    values = {} if mechanics.family == "bow" else {"second_action": rules.numbers.second_action}
    if mechanics.family == "melee":
        values |= {"walking": rules.modifiers["walking"].value, "charging": 0}
    else:
        values |= {name: rules.modifiers[name].value for name in ("aiming", "walking", "running", "prone")}
    attacks = {
        labels.format(f"handling.{name}"): labels.format("handling.forbidden")
        if to_hit.is_posture_forbidden(mechanics, name)
        else format_signed(value)
        for name, value in values.items()
    }
    body_locations = {
        labels.translate(row.label): format_signed(row.value)
        for row in rules.modifiers.values()
        if normalize_key(row.group or "") == "bodylocation" and not has_blast
    }
    return Handling(attacks, body_locations)
