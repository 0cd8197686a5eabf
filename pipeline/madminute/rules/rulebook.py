"""The effective rule tables: the core tables merged with a project's rows."""

import csv
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from madminute.rules.rule_numbers import build_rule_numbers
from madminute_schemas import rule_tables as kinds
from madminute_schemas.calibre_names import build_calibre_index
from madminute_schemas.column import TableKind
from madminute_schemas.dependency_order import sort_by_dependency
from madminute_schemas.equipment import ACCESSORIES, AMMUNITION, Accessory, Load
from madminute_schemas.notation.calibres import CalibreIndex
from madminute_schemas.notation.numbers import Number
from madminute_schemas.notation.text import normalize_equipment_name, normalize_key
from madminute_schemas.notation.vocabularies import SIGHTS
from madminute_schemas.rule_tables import Calibre, Modifier, PlausibilityLimits, RangeBand, RecoilRow, ShotSize

CORE_TABLES_DIRECTORY = Path(__file__).parent / "tables"
_INHERITABLE_KEYS = ("pen", "dc", "handgun_rof", "rifle_rof")
CustomRows = tuple[tuple[TableKind, tuple[Any, ...]], ...]


def list_core_table_files() -> list[Path]:
    return sorted(CORE_TABLES_DIRECTORY.glob("*.csv"))


@cache
def _load_core_rows() -> dict[TableKind, list[Any]]:
    """Parse the core tables without validation. A test validates them."""
    kinds_by_header = {kind.key_column.header: kind for kind in kinds.RULE_TABLES}
    tables: dict[TableKind, list[Any]] = {kind: [] for kind in kinds.RULE_TABLES}
    for path in list_core_table_files():
        header, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
        kind = kinds_by_header[header[0]]
        tables[kind] += (_parse_core_row(kind, cells) for cells in rows)
    return tables


def _parse_core_row(kind: TableKind, cells: list[str]) -> Any:
    columns = zip(kind.columns.values(), cells, strict=True)
    return kind.row_type._make(column.notation.parse(cell) if cell else None for column, cell in columns)


@cache
def _build_core_calibre_index() -> CalibreIndex:
    return build_calibre_index(_load_core_rows()[kinds.CALIBRES])


def normalize_row_name(kind: TableKind, name: object) -> str:
    """Return the key that identifies the row `name`. All spellings of a core calibre have one key."""
    if kind is kinds.CALIBRES:
        return _build_core_calibre_index().find(str(name)) or str(name)
    return normalize_key(str(name))


def _merge_row(kind: TableKind, core: Any, change: Any) -> Any:
    """Return `core` updated with the non-blank cells of `change`, except its name and `allowed`."""
    immutable_keys = (kind.key_column.key, "allowed")
    filled = {key: value for key, value in change._asdict().items() if value is not None and key not in immutable_keys}
    merged = core._replace(**filled)
    return _merge_calibre_row(core, change, merged) if kind is kinds.CALIBRES else merged


def _merge_calibre_row(core: Calibre, change: Calibre, merged: Calibre) -> Calibre:
    aliases = [*(core.aliases or ()), *(change.aliases or ())]
    if core.abbreviation and merged.abbreviation != core.abbreviation:
        aliases.append(core.abbreviation)
    kept_names = change.kept_names or ()
    if merged.abbreviation == core.abbreviation:
        kept_names = (*(core.kept_names or ()), *kept_names)
    else:
        # A custom abbreviation is printed in place of the core kept names.
        aliases += core.kept_names or ()
    if (merged.pen, merged.dc) != (core.pen, core.dc):
        # Changed values must not be attributed to the core row's source.
        merged = merged._replace(source=change.source)
    return merged._replace(
        aliases=tuple(dict.fromkeys(aliases)) or None, kept_names=tuple(dict.fromkeys(kept_names)) or None
    )


def _merge_table(kind: TableKind, changes: tuple[Any, ...]) -> dict[str, Any]:
    """Return the core rows merged with `changes`, by `normalize_row_name` of each row's first field."""
    table = {normalize_row_name(kind, row[0]): row for row in _load_core_rows()[kind]}
    for change in changes:
        key = normalize_row_name(kind, change[0])
        table[key] = _merge_row(kind, table[key], change) if key in table else change
    return table


def _describe_row_changes(kind: TableKind, core: Any, row: Any) -> Iterator[str]:
    """Yield a phrase for each number in `row` that differs from `core`. Filling a blank is not a change."""
    for column, old, new in zip(kind.columns.values(), core, row, strict=True):
        if old is None or old == new or column.notation.is_text:
            continue
        subject = row[0] if column.key == "value" else f"{row[0]} {column.header}"
        yield f"{subject} is {column.notation.format_value(new)}, not {column.notation.format_value(old)}"


def _infer_sight(accessory: Accessory) -> Accessory:
    """Fill a blank `sight` if `accessory` has the name of one of the rulebook's sights."""
    return accessory._replace(sight=accessory.sight or SIGHTS.codes_by_spelling.get(normalize_key(accessory.name)))


class Rules:
    """Every number and table that the rules use, with the project's ammunition and accessories."""

    def __init__(self, custom_rows: CustomRows = ()) -> None:
        self.custom_rows: Mapping[TableKind, tuple[Any, ...]] = dict(custom_rows)
        self.tables = {kind: _merge_table(kind, self.custom_rows.get(kind, ())) for kind in kinds.RULE_TABLES}
        self.numbers_by_name: dict[str, int] = {row.name: row.value for row in self.tables[kinds.NUMBERS].values()}
        self.numbers = build_rule_numbers(self.numbers_by_name)
        self.calibres: dict[str, Calibre] = dict(self.tables[kinds.CALIBRES])
        # By calibre name: the columns that it takes from its Like calibre.
        self.inherited_calibre_keys: dict[str, set[str]] = {}
        self.bands: list[RangeBand] = sorted(self.tables[kinds.RANGES].values(), key=lambda band: band.up_to)
        self.recoil: list[RecoilRow] = sorted(self.tables[kinds.RECOIL].values(), key=lambda row: row.score)
        self.levels: list[Number] = sorted({row.rof for row in self.tables[kinds.LEVELS].values()})
        self.modifiers: dict[str, Modifier] = self.tables[kinds.MODIFIERS]
        self.shot_sizes: list[ShotSize] = list(self.tables[kinds.SHOT].values())
        self.plausibility_limits: dict[str, PlausibilityLimits] = {
            row.type: row for row in self.tables[kinds.LIKELY].values()
        }
        self.ammunition: tuple[Load, ...] = self.custom_rows.get(AMMUNITION, ())
        self.accessories: dict[str, Accessory] = {
            normalize_equipment_name(row.name): _infer_sight(row) for row in self.custom_rows.get(ACCESSORIES, ())
        }
        self._inherit_calibre_stats()

    def _inherit_calibre_stats(self) -> None:
        likes = {name: self.calibre_index.find(row.like) for name, row in self.calibres.items() if row.like}
        parents_by_name = {name: parent for name, parent in likes.items() if parent}
        for name in sort_by_dependency(parents_by_name).order:
            calibre, parent = self.calibres[name], self.calibres[parents_by_name[name]]
            values = {key: getattr(parent, key) for key in _INHERITABLE_KEYS if getattr(calibre, key) is None}
            self.inherited_calibre_keys[name] = {key for key, value in values.items() if value is not None}
            if self.inherited_calibre_keys[name] & {"pen", "dc"}:
                values["source"] = self.custom_calibres[name].source
            self.calibres[name] = calibre._replace(like=parent.name, **values)

    @property
    def minute_actions(self) -> int:
        return 60 // self.numbers.round_seconds * self.numbers.round_actions

    @cached_property
    def calibre_index(self) -> CalibreIndex:
        return (
            build_calibre_index(self.calibres.values())
            if kinds.CALIBRES in self.custom_rows
            else _build_core_calibre_index()
        )

    @cached_property
    def custom_calibres(self) -> dict[str, Calibre]:
        """The project's unmerged calibre rows, by full name."""
        return {normalize_row_name(kinds.CALIBRES, row.name): row for row in self.custom_rows.get(kinds.CALIBRES, ())}

    def is_inherited(self, calibre: Calibre, key: str) -> bool:
        """Return whether `calibre` takes the column `key` from its Like calibre."""
        return key in self.inherited_calibre_keys.get(calibre.name, ())

    def is_assumed(self, calibre: Calibre, key: str) -> bool:
        """Return whether the column `key` (`pen` or `dc`) of `calibre` is assumed."""
        if self.is_inherited(calibre, key):
            return True
        custom_row = self.custom_calibres.get(calibre.name)
        if custom_row and getattr(custom_row, key) is not None:
            return custom_row.assumed == "yes"
        return calibre.assumed == "yes"

    @cached_property
    def house_rules(self) -> list[str]:
        """A phrase for each value that differs from the core tables."""
        core = build_rules(())
        changes: list[str] = []
        for kind, table in self.tables.items():
            if kind.is_advisory:
                continue
            for key, row in table.items():
                if key in core.tables[kind]:
                    changes += _describe_row_changes(kind, core.tables[kind][key], row)
                elif kind is not kinds.CALIBRES:
                    changes.append(f"{kind.key_column.header} {row[0]} is added")
        return changes


@lru_cache(maxsize=32)
def build_rules(custom_rows: CustomRows) -> Rules:
    """Return the rules for `custom_rows`. Equal rows give the same object, which other caches use as a key."""
    return Rules(custom_rows)
