"""The columns of a weapon table."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from madminute_schemas import column_types
from madminute_schemas.column import Column, TableKind
from madminute_schemas.notation import vocabularies
from madminute_schemas.notation.adjustments import Adjustments
from madminute_schemas.notation.measures import Range, Weight
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.prices import Price
from madminute_schemas.notation.stats import Capacity, Penetration, Rate, ReloadTime

PEN = Column(
    "PEN",
    column_types.PENETRATION,
    "Penetration of armour.",
    examples="4 or by shot",
    aliases="Penetration",
    bounds=(0, 100),
)
DC = Column(
    "DC",
    column_types.DAMAGE,
    "Damage Class.",
    examples="2 or ½",
    aliases="Damage Class, Damage, DMG",
    bounds=(1 / 6, 100),
    bounds_text="from ⅙ to 100",
)
SOURCE = Column("Source", column_types.SINGLE_LINE, "Where the figures come from.", aliases="Credit, Sources")

# A per-minute rate of fire is the real cyclic rate, and not the game's ROF.
_PER_MINUTE_HEADERS = tuple(
    f"{rate} ({shots} {minute})"
    for rate in ("ROF", "Rate of Fire", "Fire rate")
    for shots in ("", "rounds", "rds", "rd", "rnds", "r", "shots")
    for minute in ("/min", "/minute", "per min", "per minute", "a minute")
)
_CYCLIC_RATE_HEADERS = ("ROF (cyclic)", "Rate of Fire (cyclic)", "Cyclic ROF", "Cyclic rate of fire", "Rounds/min")


# fmt: off
class WeaponEntry(NamedTuple):
    """A weapon's parsed cells. A blank cell is None."""

    name: Annotated[str, Column(
        "Name", column_types.NAME, "The weapon's name, different in every row.", aliases="Weapon, Weapon name",
        group="identity")]
    type: Annotated[str, Column(
        "Type", column_types.create_code_notation(vocabularies.TYPES), "The class of weapon.", aliases="Weapon type",
        group="identity")]
    act: Annotated[str | None, Column(
        "ACT", column_types.create_code_notation(vocabularies.ACTIONS), "How it works or, for melee, how it strikes.",
        aliases="Action", group="identity")]
    rel: Annotated[str | None, Column(
        "REL", column_types.create_code_notation(vocabularies.RELIABILITY), "Reliability.", aliases="Reliability")]
    acc: Annotated[int | None, Column(
        "ACC", column_types.SIGNED_INTEGER, "Accuracy, added to the roll.",
        examples="+2", aliases="Accuracy", bounds=(-5, 5), bounds_text="from -5 to +5", group="headline")]
    rm: Annotated[Number | None, Column(
        "RM", column_types.RECOIL, "Recoil Modifier, for each automatic shot after the first.",
        examples="-3 or -1/2", aliases="Recoil Modifier, Recoil, Recoil mod", bounds=(-20, -0.01),
        bounds_text="below 0, down to -20")]
    rng: Annotated[Range | None, Column(
        "RNG", column_types.RANGE, "The furthest effective range, after the minimum if there is one.",
        examples="100m/yd, 2km, 1.2mi or 100-750m/yd", aliases="Range, Maximum Range, Max Range",
        bounds=(0.001, 20_000), bounds_text="above 0 and up to 20,000 (past that, use km)")]
    pen: Annotated[Penetration | None, replace(PEN, derived_from="the calibre", group="headline")]
    dc: Annotated[Number | None, replace(DC, derived_from="the calibre", group="headline")]
    cal: Annotated[str | None, Column(
        "CAL", column_types.CALIBRE, "Calibre, by any of its names.",
        examples="9mmP or 9x19mm", aliases="Calibre, Caliber, Cartridge")]
    cap: Annotated[Capacity | None, Column(
        "CAP", column_types.CAPACITY, "Shots held, for each size of magazine.",
        examples="6, 8+1 or 20/25/32", aliases="Capacity, Ammunition Capacity, Ammo Capacity, Magazine Capacity",
        bounds=(1, 10_000))]
    rof: Annotated[Rate | None, Column(
        "ROF", column_types.RATE, "Rate of Fire: single shots in an Action / automatic shots in a Round.",
        examples="2, 1/2 or 2/20", aliases="Rate of Fire", bounds=(0.001, 400), bounds_text="above 0 and up to 400",
        derived_from="ACT, the calibre and RPM", group="headline")]
    con: Annotated[str | None, Column(
        "CON", column_types.create_code_notation(vocabularies.CONCEALMENT), "Concealability.",
        aliases="Concealability, Concealment, Conceal", group="logistics")]
    wt: Annotated[Weight | None, Column(
        "WT", column_types.WEIGHT, "Weight. A missing half is filled in.",
        examples="1kg/2.25lb or 4 kg", aliases="Weight, Mass", bounds=(0, 15_000), bounds_text="up to 15,000 kg",
        group="logistics")]
    av: Annotated[str | None, Column(
        "AV", column_types.create_code_notation(vocabularies.AVAILABILITY), "Availability.",
        aliases="Availability, Avail", group="logistics")]
    price: Annotated[Price | None, Column(
        "Price", column_types.PRICE, "Price, in any currency.",
        examples="$1,200, £3 10s or 200 credits", aliases="Cost", bounds=(0, 10**12),
        bounds_text="from 0 to a million million", group="logistics")]
    feed: Annotated[str | None, Column(
        "Feed", column_types.create_code_notation(vocabularies.FEEDS), "How it is loaded. The Mad Minute needs this.",
        aliases="Feed type", group="technical")]
    loader: Annotated[str | None, Column(
        "Loader", column_types.create_code_notation(vocabularies.LOADERS),
        "A loading aid for a revolver or a break action.", group="technical")]
    clip: Annotated[int | None, Column(
        "Clip", column_types.INTEGER, "Cartridges in one stripper clip.", examples="5", aliases="Clip size",
        bounds=(1, 100), group="technical")]
    crew: Annotated[int | None, Column(
        "Crew", column_types.INTEGER, "People who serve it. Blank means one.",
        examples="2", aliases="Crew size", bounds=(1, 100))]
    burst: Annotated[int | None, Column(
        "Burst", column_types.INTEGER, "Shots in a Controlled Burst.",
        examples="3", aliases="Controlled Burst", bounds=(2, 100))]
    rpm: Annotated[int | None, Column(
        "RPM", column_types.CYCLIC_RATE, "Real cyclic rate, which gives the automatic ROF.",
        examples="600", aliases="Cyclic rate, Rounds per minute, ROF RPM, Rate of Fire RPM", bounds=(1, 12_000),
        unlisted_aliases=_PER_MINUTE_HEADERS + _CYCLIC_RATE_HEADERS, group="technical")]
    features: Annotated[tuple[str, ...] | None, Column(
        "Features", column_types.FEATURES, "Any of these, separated by commas.", aliases="Feature", group="technical")]
    fires_as: Annotated[str | None, Column(
        "Fires as", column_types.create_code_notation(vocabularies.FIRES_AS),
        "The range column and recoil table, where Type does not settle them.", group="editorial")]
    base_acc: Annotated[int | None, Column(
        "Base ACC", column_types.SIGNED_INTEGER, "Accuracy before features, which gives ACC.",
        examples="+1", aliases="Base accuracy", bounds=(-5, 5), bounds_text="from -5 to +5", group="editorial")]
    produced: Annotated[int | None, Column(
        "Produced", column_types.PRODUCTION, "How many were made, which gives AV.",
        examples="350,000 or 1.5 million", aliases="Production, Production run, Number produced", bounds=(0, 10**12),
        bounds_text="from 0 to a million million", group="technical")]
    mad_minute: Annotated[tuple[int, ...] | None, Column(
        "Mad Minute", column_types.SHOTS, "Shots in a minute, one figure for each capacity.",
        examples="56 or 200/175/224", bounds=(1, 20_000))]
    override: Annotated[vocabularies.Overrides | None, Column(
        "Override", column_types.OVERRIDES,
        "Why a typed figure departs from the rules, or is right though it is unlikely.",
        examples="ROF: stiff trigger; PEN: long barrel", aliases="Overrides", group="editorial")]
    section: Annotated[str | None, Column(
        "Section", column_types.SINGLE_LINE, "The heading to print it under.", group="editorial")]
    notes: Annotated[str | None, Column(
        "Notes", column_types.PARAGRAPHS, "Free text for the card and the sheets.", aliases="Note", group="notes")]
    source: Annotated[str | None, replace(SOURCE, group="notes")]
    image: Annotated[str | None, Column(
        "Image", column_types.SINGLE_LINE, "Art: a PNG, JPEG, GIF, WebP or SVG file in the project.",
        examples="art/luger.png", aliases="Picture, Art", group="editorial")]
    # These have no aliases, so that they never match a custom column's header.
    based_on: Annotated[str | None, Column(
        "Based on", column_types.NAME,
        "Another weapon's name. Blank cells take what that weapon typed; a dash clears one.", group="editorial")]
    fitted: Annotated[tuple[str, ...] | None, Column(
        "Fitted", column_types.NAMES,
        "Accessories, from your accessory table or the rulebook's sights, and other weapons as secondary attacks.",
        examples="Telescopic sight; Bipod", group="editorial")]
    reload_actions: Annotated[ReloadTime | None, Column(
        "Reload Actions", column_types.RELOAD_TIME, "The whole reload from empty, in place of the Feed's time.",
        examples="4 or “2: drop a bomb down the tube”", bounds=(1, 10_000), group="editorial")]
    blast_radius: Annotated[Range | None, Column(
        "Blast radius", column_types.DISTANCE, "How far the blast reaches. It is printed, and changes no figure.",
        examples="10m/yd", bounds=(0.001, 20_000), bounds_text="above 0 and up to 20,000")]
    lethal: Annotated[str | None, Column(
        "Lethal", column_types.create_code_notation(vocabularies.LETHALITY),
        "Whether its damage is lethal. It is printed, and changes no figure.", group="technical")]
    formerly: Annotated[tuple[str, ...] | None, Column(
        "Formerly", column_types.WEAPON_NAMES, "Its earlier names, separated by semicolons.",
        examples="Luger; Pistole 08", group="editorial")]
    copies: Annotated[int | None, Column(
        "Copies", column_types.INTEGER, "How many of its card to print. Blank means one.", examples="4", bounds=(0, 99),
        group="editorial")]
    description: Annotated[str | None, Column(
        "Description", column_types.MARKDOWN, "Longer prose for the book, in Markdown.", group="notes")]
    adjust: Annotated[Adjustments | None, Column(
        "Adjust", column_types.ADJUSTMENTS, "A change to the PEN or DC that the calibre gives, and the reason.",
        examples="PEN -1: short barrel", group="editorial")]
    # A record's `silhouette` is the result of this choice or, if it is blank, of the automatic one.
    chosen_silhouette: Annotated[str | None, Column(
        "Silhouette", column_types.SILHOUETTE, "The drawing to print if it has no Image. Blank chooses by its stats.",
        examples="bolt-rifle or none", group="editorial")]
# fmt: on


WEAPONS = TableKind("weapons", WeaponEntry, required=("name", "type"))
COLUMNS = WEAPONS.columns
# The fifteen stats that follow the name in a printed profile.
PROFILE_KEYS = ("type", "act", "rel", "acc", "rm", "rng", "pen", "dc", "cal", "cap", "rof", "con", "wt", "av", "price")
# The columns that a variant never inherits.
NON_INHERITED_KEYS = ("name", "based_on", "formerly", "notes", "description", "copies")
