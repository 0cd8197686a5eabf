"""The numbers that a sentence may correctly give for a weapon's stat."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from madminute.chapters.sentence_figures import parse_fraction, parse_numbers
from madminute.models.catalogue import Catalogue
from madminute.models.records.weapon import WeaponRecord
from madminute_schemas.weapons import COLUMNS


class ValidNumberIndex:
    """A weapon shares its numbers with its base and with every other variant of that base."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._numbers_by_root_and_key: dict[tuple[str, str], set[float]] = {}

    def is_current(self, weapon: WeaponRecord, column_key: str, text: str) -> bool:
        numbers = self.get_numbers(weapon, column_key)
        return parse_fraction(text) in numbers or parse_numbers(text) <= numbers

    def get_numbers(self, weapon: WeaponRecord, column_key: str) -> set[float]:
        root_id = self._root_ids[weapon.id]
        if (root_id, column_key) not in self._numbers_by_root_and_key:
            self._numbers_by_root_and_key[root_id, column_key] = {
                number
                for relative in self._weapons_by_root_id[root_id]
                for text in self._iter_stat_texts(relative, column_key)
                for number in _parse_stat_numbers(text, column_key)
            }
        return self._numbers_by_root_and_key[root_id, column_key]

    @cached_property
    def _root_ids(self) -> dict[str, str]:
        """By weapon id: the id of the first weapon in its chain of `Based on`."""
        base_ids = {weapon.id: weapon.based_on for weapon in self._catalogue.source_weapons}
        root_ids: dict[str, str] = {}
        for weapon_id in base_ids:
            chain = [weapon_id]
            while chain[-1] not in root_ids and (base_id := base_ids[chain[-1]]):
                chain.append(base_id)
            root_ids |= dict.fromkeys(chain, root_ids.get(chain[-1], chain[-1]))
        return root_ids

    @cached_property
    def _weapons_by_root_id(self) -> dict[str, list[WeaponRecord]]:
        weapons_by_root_id = defaultdict(list)
        for weapon in self._catalogue.source_weapons:
            weapons_by_root_id[self._root_ids[weapon.id]].append(weapon)
        return weapons_by_root_id

    def _iter_stat_texts(self, weapon: WeaponRecord, column_key: str) -> Iterator[str]:
        """Yield the printed stat, and its value for each other unit, load, drill, mode and fitted item."""
        yield from (record.printed.get_text(column_key) for record in (weapon, *weapon.secondary_attacks))
        drills = weapon.mad_minute.drills if weapon.mad_minute else ()
        yield from (drill.changes.get(COLUMNS[column_key].header, "") for drill in drills)
        match column_key:
            case "pen" | "dc":
                yield from (getattr(load.printed, column_key) for load in weapon.ammunition)
                if column_key == "pen" and weapon.shot_pen:
                    yield from map(str, weapon.shot_pen.values())
            case "mad_minute" if weapon.mad_minute:
                yield from (str(shots) for drill in drills for shots in drill.shots)
                yield from map(str, weapon.mad_minute.best.shots if weapon.mad_minute.best else ())
            case "cap" if weapon.cap and weapon.cap.plus_one:
                yield from (str(size + 1) for size in weapon.cap.sizes)
            case "rof":
                yield from (str(len(mode.recoil[0])) for mode in weapon.penalties or () if mode.recoil)
                yield str(weapon.rpm or "")
            case "acc":
                bonuses = [accessory.acc or 0 for accessory in weapon.fitted]
                bands = weapon.ranges.bands if weapon.ranges else ()
                bonuses += [sum(bonuses), *(sight.bonus for band in bands for sight in band.sights)]
                yield from (str((weapon.acc or 0) + bonus) for bonus in bonuses)
            case "wt":
                yield self._catalogue.printed_in_both_units[weapon.id].get_text(column_key)
            case "rng" if weapon.rng:
                yield self._catalogue.printed_in_both_units[weapon.id].get_text(column_key)
                yield str(weapon.rng.km * 1000 if weapon.rng.km else (weapon.rng.metres or 0) / 1000)


def _parse_stat_numbers(text: str, column_key: str) -> set[float]:
    """In DC and RM, `1/2` is one number. In ROF it may be one or two."""
    fraction = parse_fraction(text)
    if fraction is None:
        return parse_numbers(text)
    return {fraction} if column_key in ("dc", "rm") else {fraction, *parse_numbers(text)}
