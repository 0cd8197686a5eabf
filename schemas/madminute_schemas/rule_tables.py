"""The columns of the calibre table and the other rule tables."""

from typing import Annotated, NamedTuple

from madminute_schemas import column_types
from madminute_schemas.column import Column, Notation, TableKind
from madminute_schemas.notation import vocabularies
from madminute_schemas.notation.calibres import normalize_calibre_name
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.stats import Difficulty, Penetration
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.weapons import DC, PEN, SOURCE

MEANING = Column("Meaning", column_types.SINGLE_LINE, "What the row stands for.")
_YES_OR_NO = column_types.create_code_notation(vocabularies.YES_OR_NO)


def _create_rate_column(header: str, description: str) -> Column:
    limits = "above 0 and up to 20"
    return Column(
        header, column_types.SINGLE_RATE, description, examples="2 or ½", bounds=(0.001, 20), bounds_text=limits
    )


def _create_difficulty_column(header: str, aliases: str = "") -> Column:
    description = "The difficulty in this band."
    return Column(header, column_types.DIFFICULTY, description, examples="20 or N/A", aliases=aliases, bounds=(0, 200))


def _create_bonus_column(header: str, description: str) -> Column:
    return Column(header, column_types.SIGNED_INTEGER, description, examples="+1 or -3", bounds=(-100, 100))


def _create_limit_column(header: str, notation: Notation, description: str) -> Column:
    return Column(header, notation, description, bounds=(0, 10**8))


# fmt: off
class Calibre(NamedTuple):
    name: Annotated[str, Column(
        "Calibre", column_types.SINGLE_LINE, "The calibre's full name.",
        aliases="Caliber, CAL, Cartridge, Calibre name, Caliber name")]
    pen: Annotated[Penetration | None, PEN]
    dc: Annotated[Number | None, DC]
    abbreviation: Annotated[str | None, Column(
        "Abbreviation", column_types.SINGLE_LINE, "What a profile prints.", examples="9mmP",
        aliases="Abbr, Abbrev, Short name")]
    aliases: Annotated[tuple[str, ...] | None, Column(
        "Aliases", column_types.NAMES, "Other spellings. They add to the core ones.",
        examples="9x19mm; 9mm Luger", aliases="Alias")]
    handgun_rof: Annotated[Number | None, _create_rate_column("Handgun ROF", "Its row in the handgun recoil table.")]
    rifle_rof: Annotated[Number | None, _create_rate_column("Rifle ROF", "Its row in the rifle recoil table.")]
    compatible: Annotated[tuple[str, ...] | None, Column(
        "Compatible", column_types.NAMES, "Other calibres that a gun in this one can fire.",
        examples=".38 Special", aliases="Compatible with, Compatibility")]
    assumed: Annotated[str | None, Column(
        "Assumed", _YES_OR_NO, "Whether PEN and DC are only assumed, so that a typed figure wins.")]
    source: Annotated[str | None, SOURCE]
    like: Annotated[str | None, Column(
        "Like", column_types.SINGLE_LINE,
        "Another calibre. A blank PEN, DC or ROF here is assumed to be the same as its.", examples=".303 British")]
    kept_names: Annotated[tuple[str, ...] | None, Column(
        "Kept names", column_types.NAMES, "Other spellings that a profile prints in place of the abbreviation.",
        examples="7.63mm Mauser")]

    def find_kept_name(self, spelling: str) -> str | None:
        """Return the kept name that matches `spelling`, if any."""
        key = normalize_calibre_name(spelling)
        return next((name for name in self.kept_names or () if normalize_calibre_name(name) == key), None)

    def list_spellings(self) -> list[tuple[str, str]]:
        """Return a (column key, spelling) pair for each name of this calibre."""
        names = [("name", self.name)]
        if self.abbreviation:
            names.append(("abbreviation", self.abbreviation))
        names += [("aliases", alias) for alias in self.aliases or ()]
        return names + [("kept_names", name) for name in self.kept_names or ()]


class RuleNumber(NamedTuple):
    name: Annotated[str, Column("Rule", column_types.SINGLE_LINE, "The rule's name, as in the core table.")]
    value: Annotated[int, Column("Value", column_types.INTEGER, "The rule's number.", examples="2")]
    allowed: Annotated[str | None, Column(
        "Allowed", column_types.SINGLE_LINE, "The values that make sense. The core table's hold.")]
    meaning: Annotated[str | None, MEANING]

    def is_allowed(self, value: int) -> bool:
        minimum, maximum = str(self.allowed).split(" to ")
        return int(minimum) <= value <= int(maximum)


class RecoilRow(NamedTuple):
    score: Annotated[int, Column(
        "Recoil up to", column_types.INTEGER, "The higher of PEN and DC, for calibres with no row of their own.",
        bounds=(0, 100))]
    handgun_rof: Annotated[Number, _create_rate_column("Handgun ROF", "Single-shot ROF of a handgun or SMG.")]
    handgun_assumed: Annotated[str | None, Column("Handgun assumed", _YES_OR_NO, "Whether a typed figure wins.")]
    rifle_rof: Annotated[Number, _create_rate_column("Rifle ROF", "Single-shot ROF of a long arm.")]
    rifle_assumed: Annotated[str | None, Column("Rifle assumed", _YES_OR_NO, "Whether a typed figure wins.")]


class RateLevel(NamedTuple):
    level: Annotated[int, Column("ROF level", column_types.INTEGER, "The step's number.", bounds=(0, 20))]
    rof: Annotated[Number, _create_rate_column("ROF", "A step that features move ROF up or down to.")]


class RangeBand(NamedTuple):
    name: Annotated[str, Column("Range band", column_types.SINGLE_LINE, "The band's name.")]
    up_to: Annotated[int, Column(
        "Up to", column_types.INTEGER, "Its far edge in m/yd, which belongs to it.", bounds=(1, 10**7))]
    handgun: Annotated[Difficulty, _create_difficulty_column("Handgun")]
    smg: Annotated[Difficulty, _create_difficulty_column("SMG/Carbine", "SMG")]
    shotgun: Annotated[Difficulty, _create_difficulty_column("Shotgun")]
    rifle: Annotated[Difficulty, _create_difficulty_column("Rifle/MG", "Rifle")]
    bow: Annotated[Difficulty, _create_difficulty_column("Bow")]
    thrown: Annotated[Difficulty, _create_difficulty_column("Thrown")]
    cannon: Annotated[Difficulty, _create_difficulty_column("Cannon", "Cannon GL or Rocket")]
    missile: Annotated[Difficulty, _create_difficulty_column("Missile")]
    telescopic: Annotated[int | None, _create_bonus_column("Telescopic sight", "The sight's bonus in this band.")]
    laser: Annotated[int | None, _create_bonus_column("Laser sight", "The sight's bonus in this band.")]

    def list_difficulties(self) -> list[int]:
        """Return the difficulties that are not N/A."""
        columns = (self.handgun, self.smg, self.shotgun, self.rifle, self.bow, self.thrown, self.cannon, self.missile)
        return [difficulty for difficulty in columns if isinstance(difficulty, int)]


class Modifier(NamedTuple):
    name: Annotated[str, Column("Modifier", column_types.SINGLE_LINE, "The name that `attack --with` takes.")]
    value: Annotated[int, _create_bonus_column("Value", "What it adds to the roll.")]
    group: Annotated[str | None, Column(
        "Group", column_types.SINGLE_LINE, "Modifiers of one group exclude each other.")]
    meaning: Annotated[str | None, MEANING]

    @property
    def label(self) -> str:
        return self.meaning or self.name

    @property
    def is_sight(self) -> bool:
        return normalize_key(self.group or "") == "sight"


class ShotSize(NamedTuple):
    name: Annotated[str, Column("Shot size", column_types.SINGLE_LINE, "A load for a shotgun.")]
    pen: Annotated[int, Column(
        "PEN", column_types.INTEGER, "Its penetration.", examples="4", aliases="Penetration", bounds=(0, 100))]


class MeleeExample(NamedTuple):
    name: Annotated[str, Column(
        "Melee example", column_types.SINGLE_LINE, "A weapon listed in the referee's reference.")]
    pen: Annotated[Penetration, PEN]
    dc: Annotated[Number, DC]


class PlausibilityLimits(NamedTuple):
    type: Annotated[str, Column(
        "Likely for", column_types.create_code_notation(vocabularies.TYPES), "The type of weapon.")]
    least_kg: Annotated[Number | None, _create_limit_column("Least kg", column_types.DECIMAL, "The lightest WT.")]
    most_kg: Annotated[Number | None, _create_limit_column("Most kg", column_types.DECIMAL, "The heaviest WT.")]
    most_rng: Annotated[int | None, _create_limit_column("Most RNG", column_types.INTEGER, "The longest RNG, in m/yd.")]
    most_pen: Annotated[int | None, _create_limit_column("Most PEN", column_types.INTEGER, "The highest PEN.")]
    most_dc: Annotated[int | None, _create_limit_column("Most DC", column_types.INTEGER, "The highest DC.")]
    most_cap: Annotated[int | None, _create_limit_column("Most CAP", column_types.INTEGER, "The largest magazine.")]
    most_rof: Annotated[int | None, _create_limit_column(
        "Most ROF", column_types.INTEGER, "The highest automatic ROF. More may be RPM.")]


class AbsentLoader(NamedTuple):
    loader: Annotated[str, Column(
        "Absent loader", column_types.create_code_notation(vocabularies.LOADERS),
        "A loader that the book's setting does not have.")]
    meaning: Annotated[str | None, MEANING]
# fmt: on


CALIBRES = TableKind("calibres", Calibre)
NUMBERS = TableKind("numbers", RuleNumber, ("value",))
RECOIL = TableKind("recoil", RecoilRow, ("handgun_rof", "rifle_rof"))
LEVELS = TableKind("levels", RateLevel, ("rof",))
RANGES = TableKind(
    "ranges", RangeBand, ("up_to", "handgun", "smg", "shotgun", "rifle", "bow", "thrown", "cannon", "missile")
)
MODIFIERS = TableKind("modifiers", Modifier, ("value",))
SHOT = TableKind("shot", ShotSize, ("pen",))
MELEE = TableKind("melee", MeleeExample, ("pen", "dc"))
LIKELY = TableKind("likely", PlausibilityLimits, is_advisory=True)
RULE_TABLES = (NUMBERS, RECOIL, LEVELS, RANGES, MODIFIERS, SHOT, MELEE, LIKELY, CALIBRES)
# This table has no core rows. It extends the setting `absent_loaders`, so that a workbook can store that setting.
ABSENT_LOADERS = TableKind("absent loaders", AbsentLoader)

# The sights whose bonus depends on range. Each is a column of `RangeBand`, and so cannot be a `Modifier`.
SIGHT_COLUMNS = ("telescopic", "laser")
# The rule numbers that divide production runs into classes of AV, from the smallest.
AVAILABILITY_THRESHOLDS = ("Uncommon from", "Common from", "Everywhere above")
