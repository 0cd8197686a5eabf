"""The schemas of the ammunition and accessory tables. Each row check returns a mask of the failing rows."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

import pandas as pd
import pandera.pandas as pa

from madminute_schemas.calibre_names import build_calibre_index
from madminute_schemas.equipment import ACCESSORIES, AMMUNITION
from madminute_schemas.notation.calibres import CalibreIndex
from madminute_schemas.notation.text import normalize_equipment_name, parse_names
from madminute_schemas.pandera_schemas.schema_builder import (
    Mask,
    TableView,
    build_schema,
    build_schema_columns,
    define_row_check,
)
from madminute_schemas.rule_tables import Calibre


def ammunition_schema(calibres: Collection[Calibre] = ()) -> pa.DataFrameSchema:
    """Return the ammunition table's schema. If `calibres` is not empty, any other calibre fails."""
    row_checks = [find_unknown_calibres, find_duplicate_loads] if calibres else [find_duplicate_loads]
    columns = build_schema_columns(AMMUNITION, required=["name", "calibres"])
    return build_schema(AMMUNITION, columns, row_checks, partial(AmmunitionView, build_calibre_index(calibres)))


def accessory_schema() -> pa.DataFrameSchema:
    columns = build_schema_columns(ACCESSORIES, required=["name"])
    return build_schema(
        ACCESSORIES, columns, [find_duplicate_accessories, find_names_with_separators], partial(TableView, ACCESSORIES)
    )


class AmmunitionView(TableView):
    def __init__(self, calibre_index: CalibreIndex, frame: pd.DataFrame) -> None:
        super().__init__(AMMUNITION, frame)
        self.calibre_index = calibre_index


def map_duplicate_loads_to_first_row(
    names: Iterable[str | None], calibres: Iterable[Sequence[str] | None], calibre_index: CalibreIndex
) -> dict[int, int]:
    """Map each row that repeats a load's name and calibre to the row of its first occurrence."""
    first_rows: dict[tuple[str, str], int] = {}
    duplicates = {}
    for row, (name, spellings) in enumerate(zip(names, calibres, strict=True)):
        if name is None or spellings is None:
            continue
        for spelling in spellings:
            first = first_rows.setdefault(
                (normalize_equipment_name(name), calibre_index.find(spelling) or spelling), row
            )
            if first != row:
                duplicates[row] = first
    return duplicates


@define_row_check("Calibre names only known calibres", target_keys=["calibres"])
def find_unknown_calibres(loads: AmmunitionView, key: str) -> Mask:
    return loads.create_mask(
        [names == () or not all(map(loads.calibre_index.find, names or ())) for names in loads.to_list(key)]
    )


@define_row_check(
    "no two loads for one calibre have the same name", target_keys=["name"], dependency_keys=("calibres",)
)
def find_duplicate_loads(loads: AmmunitionView, key: str) -> Mask:
    duplicates = map_duplicate_loads_to_first_row(loads.to_list(key), loads.to_list("calibres"), loads.calibre_index)
    return loads.create_mask([row in duplicates for row in range(len(loads.frame))])


@define_row_check("no two accessories have the same name", target_keys=["name"])
def find_duplicate_accessories(accessories: TableView, key: str) -> Mask:
    names = accessories[key].map(normalize_equipment_name, na_action="ignore")
    return accessories.is_filled(key) & names.duplicated().to_numpy()


@define_row_check("an accessory's name can be listed under Fitted", target_keys=["name"])
def find_names_with_separators(accessories: TableView, key: str) -> Mask:
    return accessories.create_mask(
        [name is not None and parse_names(name) != (name,) for name in accessories.to_list(key)]
    )
