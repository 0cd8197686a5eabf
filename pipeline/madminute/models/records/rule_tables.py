"""The rule tables and the key to a profile, with each cell as it is printed."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from madminute.models.records.base import Record, describe_field


class PrintedCalibre(Record, frozen=True):
    """A row of the calibre table, in the book's notation."""

    name: str
    pen: str
    dc: str
    abbreviation: str
    aliases: str
    handgun_rof: str
    rifle_rof: str
    compatible: str
    # "yes" or "no".
    assumed: str
    source: str
    like: str
    kept_names: str
    is_core: bool


class PrintedRecoil(Record, frozen=True):
    score: str
    handgun_rof: str
    handgun_assumed: str
    rifle_rof: str
    rifle_assumed: str


class PrintedBand(Record, frozen=True):
    name: str
    up_to: str
    handgun: str
    smg: str
    shotgun: str
    rifle: str
    bow: str
    thrown: str
    cannon: str
    missile: str
    telescopic: str
    laser: str


class PrintedModifier(Record, frozen=True):
    name: str
    value: str
    group: str
    meaning: str


class PrintedMelee(Record, frozen=True):
    name: str
    pen: str
    dc: str


class HouseRuleRow(Record, frozen=True):
    """A row of a rule table that the book adds or changes."""

    table: Annotated[str, describe_field("The table's name, such as `numbers` or `modifiers`.")]
    cells: Annotated[
        Mapping[str, int | str], describe_field("Each filled cell by its key: an integer, or the book's notation.")
    ]


class PrintedRules(Record, frozen=True, eq=False):
    """The effective rule tables, which templates receive as `rules`."""

    # By the rule's name in its table. Python code has them typed, in `Catalogue.numbers`.
    numbers: Mapping[str, int]
    minute_actions: int
    calibres: Sequence[PrintedCalibre]
    recoil: Sequence[PrintedRecoil]
    levels: Sequence[str]
    ranges: Sequence[PrintedBand]
    modifiers: Sequence[PrintedModifier]
    # Each modifier's value, by its name.
    modifier: Mapping[str, str]
    # Each size's name and PEN.
    shot_sizes: Sequence[tuple[str, int]]
    melee: Sequence[PrintedMelee]
    house_rules: Sequence[str]
    house_rule_values: Sequence[HouseRuleRow]


class KeyEntry(Record, frozen=True):
    """A column of the profile, explained to the book's readers."""

    key: str
    header: str
    meaning: str
    codes: Mapping[str, str]
    # `meaning`, followed by the label of each code.
    explained: str
