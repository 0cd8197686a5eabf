"""The published record of one weapon."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from madminute.models.records.base import Quantity, Record, describe_field
from madminute.models.records.column_fields import add_column_fields, get_record_type
from madminute.models.records.equipment import AccessoryRecord, LoadRecord
from madminute.models.records.mad_minute import MinuteRecord
from madminute.models.records.reloading import ReloadRecord
from madminute.models.records.stats import (
    AdjustmentRecord,
    CapacityRecord,
    PriceRecord,
    RangeRecord,
    RateRecord,
    WeightRecord,
)
from madminute.models.records.to_hit import Handling, ModeRecord, RangesRecord
from madminute.rules.stat_value import Origin
from madminute_schemas.notation.stats import Penetration
from madminute_schemas.notation.text import DASH
from madminute_schemas.weapons import PROFILE_KEYS


@add_column_fields(lambda key: (str, DASH if key in (*PROFILE_KEYS, "mad_minute") else ""))
class Printed(Record, frozen=True):
    """Each column in the book's notation."""

    name: str
    type: str

    if TYPE_CHECKING:

        def __getattr__(self, key: str) -> str: ...

    def get_text(self, key: str) -> str:
        """Return the printed text of the column `key`."""
        text: str = getattr(self, key)
        return text


class Words(Record, frozen=True):
    """The codes, spelt out."""

    type: str
    act: str | None = None
    rel: str | None = None
    con: str | None = None
    av: str | None = None
    feed: str | None = None
    loader: str | None = None
    lethal: str | None = None
    rof_single: Annotated[str | None, describe_field("Such as `2 an Action` or `1 in 3 Actions`.")] = None
    rof_auto: Annotated[str | None, describe_field("Such as `20 a Round`.")] = None


class Difference(Record, frozen=True):
    """A column that a variant prints differently from its base."""

    key: str
    label: str
    value: str


class Translation(Record, frozen=True, omit_defaults=True):
    """A weapon's text in one language, as typed."""

    name: str | None = None
    notes: str | None = None
    description: str | None = None


class Provenance(Record, frozen=True):
    origin: Origin
    working: tuple[str, ...]


class Origins(Record, frozen=True, omit_defaults=True):
    """Where each figure that the rules can supply came from."""

    pen: Provenance | None = None
    dc: Provenance | None = None
    rof: Provenance | None = None
    acc: Provenance | None = None
    av: Provenance | None = None
    mad_minute: Provenance | None = None

    def to_dict(self) -> dict[str, Provenance]:
        """Return the provenance of each stat that has a value, by column key."""
        return {key: provenance for key, provenance in msgspec.structs.asdict(self).items() if provenance}


@add_column_fields(lambda key: (get_record_type(key), None))
class WeaponRecord(Record, frozen=True, kw_only=True):
    """A weapon, with everything that follows from the rules worked out."""

    id: Annotated[str, describe_field("Made from the name, and unique in the book.")]

    # The columns that code refers to by name. `add_column_fields` adds any other.
    name: str
    type: str
    act: str | None = None
    rel: str | None = None
    acc: int | None = None
    rm: Quantity | None = None
    rng: RangeRecord | None = None
    pen: Penetration | None = None
    dc: Quantity | None = None
    cal: str | None = None
    cap: CapacityRecord | None = None
    rof: RateRecord | None = None
    con: str | None = None
    wt: WeightRecord | None = None
    av: str | None = None
    price: PriceRecord | None = None
    feed: str | None = None
    loader: str | None = None
    clip: int | None = None
    crew: int | None = None
    burst: int | None = None
    rpm: int | None = None
    features: Sequence[str] | None = None
    fires_as: str | None = None
    base_acc: int | None = None
    produced: int | None = None
    mad_minute: MinuteRecord | None = None
    override: Mapping[str, str] | None = None
    section: str | None = None
    notes: str | None = None
    source: str | None = None
    image: str | None = None
    based_on: Annotated[str | None, describe_field("The id of the weapon that this is a variant of.")] = None
    fitted: Sequence[AccessoryRecord] = ()
    reload_actions: int | None = None
    blast_radius: RangeRecord | None = None
    lethal: bool | None = None
    formerly: Sequence[str] = ()
    copies: int | None = None
    description: str | None = None
    adjust: Sequence[AdjustmentRecord] = ()
    chosen_silhouette: str | None = None

    extra: Annotated[Mapping[str, str | None], describe_field("The project's own columns, by header.")]
    family: Annotated[str, describe_field("The broad kind of weapon, which decides what its card shows.")]
    profile: Annotated[str, describe_field("The line that the book prints.")]
    printed: Printed
    words: Words
    origins: Origins
    reload: Annotated[Sequence[ReloadRecord] | None, describe_field("For each capacity, from empty to full.")] = None
    shot_pen: Annotated[
        Mapping[str, int] | None, describe_field("PEN for each size of shot, where PEN is `by shot`.")
    ] = None
    handling: Annotated[
        Handling | None,
        describe_field("The main to-hit modifiers of a melee weapon, bow or thrown weapon, as printed."),
    ] = None
    ranges: Annotated[
        RangesRecord | None, describe_field("The difficulty in each band out to RNG; null where it is N/A.")
    ] = None
    penalties: Annotated[Sequence[ModeRecord] | None, describe_field("The to-hit penalties in each mode of fire.")] = (
        None
    )
    automatic: Annotated[
        bool, describe_field("Whether it can fire automatically, so that RM belongs in its profile.")
    ] = False
    silhouette: Annotated[str | None, describe_field("The drawing that stands for it where it has no picture.")] = None
    subtype: Annotated[
        str | None, describe_field("The kind of machine gun, such as `LMG`, where Type was typed so.")
    ] = None
    minimum_range: Annotated[Quantity | None, describe_field("In m/yd. Nothing nearer can be attacked.")] = None
    ammunition: Annotated[Sequence[LoadRecord], describe_field("The special loads that it can fire.")] = ()
    inherited: Annotated[Sequence[str], describe_field("The fields that a variant takes from its base.")] = ()
    differences: Annotated[
        Sequence[Difference], describe_field("What a variant prints differently from its base.")
    ] = ()
    particulars: Annotated[
        Sequence[str], describe_field("Lines to print under the profile, for what it has no place for.")
    ] = ()
    former_ids: Annotated[Sequence[str], describe_field("The ids that it had under the names in `formerly`.")] = ()
    section_title: Annotated[
        str, describe_field("The heading that it is printed under: `section`, or else its type.")
    ] = ""
    secondary_attacks: Annotated[
        Sequence["WeaponRecord"], describe_field("The weapons fitted to it. Their own `secondary_attacks` are empty.")
    ] = ()

    @property
    def fitted_names(self) -> list[str]:
        """The names of its accessories, then of its secondary attacks."""
        return [accessory.name for accessory in self.fitted] + [attack.name for attack in self.secondary_attacks]

    translations: Annotated[
        Mapping[str, Translation], describe_field("The columns such as `Name (fr)`, by language code.")
    ] = {}
    original_name: Annotated[str | None, describe_field("Its Name, where `name` is a translation of that.")] = None

    def has_feature(self, feature: str) -> bool:
        return feature in (self.features or ())

    def has_value(self, key: str) -> bool:
        """Return whether the column `key` is non-blank."""
        value = self.fitted_names if key == "fitted" else self.get_value(key)
        return bool(value) if isinstance(value, list | tuple) else value is not None

    def get_value(self, key: str) -> Any:
        """Return the value of the column `key`."""
        return getattr(self, key)
