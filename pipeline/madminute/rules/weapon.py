"""A weapon with its derived stats."""

from typing import NamedTuple

from madminute.rules.mechanics import Mechanics
from madminute.rules.stat_value import StatValue
from madminute_schemas.equipment import Accessory
from madminute_schemas.weapons import WeaponEntry


class Weapon(NamedTuple):
    """The entered row and its derivable stats. A stat that is neither entered nor derivable is None."""

    entry: WeaponEntry
    mechanics: Mechanics
    pen: StatValue | None
    dc: StatValue | None
    rof: StatValue | None
    acc: StatValue | None
    av: StatValue | None
    # None unless entered. `derive_mad_minute` computes it from `mechanics` on demand.
    mad_minute: StatValue | None
    fitted: tuple[Accessory, ...] = ()
    # The entered spellings, if more specific than the parsed values: `LMG`, `7.63mm Mauser`.
    subtype: str | None = None
    calibre_name: str | None = None
    # The weapons that Fitted names. Their `secondary_weapons` are empty.
    secondary_weapons: tuple["Weapon", ...] = ()

    @property
    def is_integral(self) -> bool:
        """Whether it exists only as a secondary attack."""
        return "integral" in (self.entry.features or ())

    @property
    def sights(self) -> tuple[Accessory, ...]:
        """The fitted sights that have no `when`."""
        return tuple(accessory for accessory in self.fitted if accessory.sight and not accessory.when)
