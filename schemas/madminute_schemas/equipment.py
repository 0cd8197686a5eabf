"""The columns of the ammunition and accessory tables."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from madminute_schemas import column_types
from madminute_schemas.column import Column, TableKind
from madminute_schemas.notation import vocabularies
from madminute_schemas.notation.measures import Weight
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.prices import Price
from madminute_schemas.notation.stats import Penetration
from madminute_schemas.weapons import COLUMNS, DC, PEN, SOURCE

_BLANK_MEANING = "Blank keeps the weapon's, or the calibre's where that is only a compatible one."
_PEN = replace(
    PEN,
    notation=column_types.create_none_as_zero_notation(PEN.notation),
    description=f"The whole PEN with this load. {_BLANK_MEANING}",
)
_DC = replace(
    DC,
    notation=column_types.create_none_as_zero_notation(DC.notation),
    description=f"The whole DC with this load: 0 or none for no damage. {_BLANK_MEANING}",
    bounds=(0, 100),
    bounds_text="",
)
_NOTES = replace(COLUMNS["notes"], description="Free text, printed beside it.")


# fmt: off
class Load(NamedTuple):
    name: Annotated[str, Column(
        "Ammunition", column_types.NAME, "The load's name. Loads for different calibres may share one.")]
    calibres: Annotated[tuple[str, ...], Column(
        "Calibre", column_types.NAMES, "The calibres that it is made in, separated by semicolons.",
        examples=".303 British; 7.92mm Mauser", aliases="Calibres, Caliber, Calibers, CAL, Cartridge")]
    pen: Annotated[Penetration | None, _PEN] = None
    dc: Annotated[Number | None, _DC] = None
    lethal: Annotated[str | None, COLUMNS["lethal"]] = None
    price: Annotated[Price | None, COLUMNS["price"]] = None
    notes: Annotated[str | None, _NOTES] = None
    source: Annotated[str | None, SOURCE] = None

    def fill_from_weapon(self, pen: Penetration | None, dc: Number | None) -> "Load":
        """Return this load with a blank PEN or DC replaced by `pen` or `dc`."""
        return self._replace(pen=pen if self.pen is None else self.pen, dc=dc if self.dc is None else self.dc)


class Accessory(NamedTuple):
    name: Annotated[str, Column("Accessory", column_types.NAME, "The name that the Fitted column takes.")]
    sight: Annotated[str | None, Column(
        "Sight", column_types.create_code_notation(vocabularies.SIGHTS),
        "Which of the rulebook's sights it counts as, if any.")] = None
    acc: Annotated[int | None, replace(COLUMNS["acc"], description="What it adds to the roll.")] = None
    when: Annotated[str | None, Column(
        "When", column_types.SINGLE_LINE,
        "The condition for its bonus, which then counts only if `attack --with` names it.", examples="prone")] = None
    wt: Annotated[Weight | None, COLUMNS["wt"]] = None
    price: Annotated[Price | None, COLUMNS["price"]] = None
    notes: Annotated[str | None, _NOTES] = None
    source: Annotated[str | None, SOURCE] = None

    @property
    def label(self) -> str:
        """The name and condition, such as `Bipod (prone)`."""
        return f"{self.name} ({self.when})" if self.when else self.name

    @property
    def has_conditional_bonus(self) -> bool:
        return bool(self.when and (self.acc or self.sight))
# fmt: on


AMMUNITION = TableKind("ammunition", Load, ("calibres",))
ACCESSORIES = TableKind("accessories", Accessory)
EQUIPMENT_TABLES = (AMMUNITION, ACCESSORIES)
