"""The records of a book version and of a difference. They define the output of `diff --format json`."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import msgspec

from madminute.config.settings import Settings
from madminute.models.records.base import Record
from madminute.models.records.equipment import AccessoryRecord, LoadRecord
from madminute.models.records.rule_tables import PrintedCalibre
from madminute.models.records.weapon import WeaponRecord
from madminute.pipeline import CheckedBook
from madminute.rules.rulebook import Rules
from madminute_schemas.weapons import WeaponEntry


class BookVersion(NamedTuple):
    title: str
    weapons: Sequence[WeaponRecord]
    house_rules: Sequence[str]
    ammunition: Sequence[LoadRecord]
    accessories: Sequence[AccessoryRecord]
    # An export has only the calibres that its weapons use.
    calibres: Sequence[PrintedCalibre]
    # None for an export that has house rules but not their values.
    rule_set: Rules | None
    # None for an export.
    settings: Settings | None = None
    # By weapon name. Empty for an export.
    image_digests: Mapping[str, str] = {}
    # By weapon id, with live figures unexpanded. Empty for an export.
    entries: Mapping[str, WeaponEntry] = {}
    # An export's untyped JSON, which shows the fields that the export lacks.
    raw_export: Mapping[str, Any] | None = None
    # An export's content digest, as in a manifest.
    export_digest: str | None = None
    # Reads a file in an export's directory. A missing file is empty.
    read_sibling: Callable[[str], bytes] = lambda _name: b""
    # Opens the sources for rendering. None for an export.
    open_book: Callable[[], AbstractContextManager[CheckedBook]] | None = None


class Change(Record, frozen=True):
    field: str
    old: str
    new: str
    # Whether the rules derived `new`.
    derived: bool
    # The `field` of the change that caused this one, or `calibre`, or `live figure`.
    cause: str | None = None
    # The name of the base weapon, if a variant inherits `new`.
    inherited_from: str | None = None
    # A column's key, or a group's key, a colon and a line's key.
    key: str = ""
    # False for an editorial or custom column, which only a setting can print.
    printed: bool = True


class Changed(Record, frozen=True):
    name: str
    changes: Sequence[Change]


class Listed(Record, frozen=True):
    name: str
    profile: str


class LikelyRename(Record, frozen=True):
    old: str
    new: str


class TableDifference(Record, frozen=True):
    """The differences between two versions of one table."""

    added: Sequence[Listed]
    removed: Sequence[Listed]
    changed: Sequence[Changed]

    def __bool__(self) -> bool:
        return bool(self.added or self.removed or self.changed)


class Move(Record, frozen=True):
    """One change to a weapon, with its size."""

    weapon: str
    field: str
    old: str
    new: str
    # From 0 to 1 unless a sign changes. None if the change is not numeric.
    size: float | None
    # False for a line that is calculated from the columns, such as a reload time.
    is_column: bool


class CauseSummary(Record, frozen=True):
    cause: str
    weapon_count: int
    # Largest first.
    moves: Sequence[Move]


class Difference(Record, frozen=True):
    """`added`, `removed` and `changed` are weapons. A renamed weapon is in `changed`, with a change of Name."""

    added: Sequence[Listed]
    removed: Sequence[Listed]
    changed: Sequence[Changed]
    house_rules_added: Sequence[str]
    house_rules_removed: Sequence[str]
    ammunition: TableDifference
    accessories: TableDifference
    likely_renames: Sequence[LikelyRename]
    # By table name: the calibre and rule table changes that the house rule sentences do not state.
    rule_tables: Mapping[str, TableDifference] = {}
    # The changes in `changed` again, by cause.
    summary: Sequence[CauseSummary] = ()

    @property
    def is_empty(self) -> bool:
        return not any(msgspec.structs.astuple(self))
