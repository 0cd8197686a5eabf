"""The `xlsx` output: `weapons.xlsx`, in plain notation so that it can be read as input."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from madminute.models.catalogue import Catalogue, replace_live_figures
from madminute.models.records.weapon import WeaponRecord
from madminute.models.rule_tables import CustomTable, build_custom_tables
from madminute.models.translations import list_custom_cells
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResult
from madminute.renderers.workbook import WorksheetData, build_workbook
from madminute_schemas.column import TableKind
from madminute_schemas.notation.text import DASH
from madminute_schemas.notation.vocabularies import LOADERS
from madminute_schemas.rule_tables import ABSENT_LOADERS
from madminute_schemas.weapons import COLUMNS, NON_INHERITED_KEYS, WEAPONS


class _ReferenceInliner:
    """Replaces each live figure that names a weapon or calibre that the workbook omits with its value."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._weapon_ids = {weapon.id for weapon in catalogue.source_weapons}

    def inline_text(self, key: str, text: str | None) -> str:
        """`text` is a cell of the column `key`."""
        if not text or "{" not in text:
            return text or ""
        figures = (
            figure
            for figure in self._catalogue.live_figures.get((key, text), ())
            if figure.weapon_id not in self._weapon_ids and figure.calibre not in self._catalogue.used_rule_set.calibres
        )
        return replace_live_figures(text, figures)

    def inline_row(self, kind: TableKind, row: Sequence[str]) -> list[str]:
        """`row` has a cell for each column of `kind`, and then any custom cells."""
        return [*map(self.inline_text, kind.columns, row), *row[len(kind.columns) :]]

    def inline_translations(self, weapon: WeaponRecord) -> WeaponRecord:
        translations = {
            language: replace(
                texts,
                notes=self.inline_text("notes", texts.notes),
                description=self.inline_text("description", texts.description),
            )
            for language, texts in weapon.translations.items()
        }
        return replace(weapon, translations=translations)


def render_xlsx(context: RenderContext) -> Iterator[RenderResult]:
    """Yield the workbook, with the calibres, equipment, house rules and absent loaders that its weapons depend on."""
    catalogue = context.catalogue.untranslated
    inliner = _ReferenceInliner(catalogue)
    weapons = list(map(inliner.inline_translations, catalogue.source_weapons))
    custom_headers = list(dict.fromkeys(header for weapon in weapons for header in list_custom_cells(weapon)))
    headers = [*(column.header for column in COLUMNS.values()), *custom_headers]
    rows = [_build_weapon_row(catalogue, weapon, custom_headers) for weapon in weapons]
    worksheets = [WorksheetData(WEAPONS, headers, [inliner.inline_row(WEAPONS, row) for row in rows])]
    for table in _iter_supporting_tables(catalogue):
        headers = [column.header for column in table.kind.columns.values()]
        worksheets.append(
            WorksheetData(table.kind, headers, [inliner.inline_row(table.kind, row) for row in table.rows])
        )
    yield RenderResult({"weapons.xlsx": build_workbook(worksheets)})


def _iter_supporting_tables(catalogue: Catalogue) -> Iterator[CustomTable]:
    yield from build_custom_tables(catalogue.used_rule_set)
    if absent := catalogue.settings.absent_loaders:
        yield CustomTable(ABSENT_LOADERS, [[code, LOADERS.labels[code]] for code in absent])


def _build_weapon_row(catalogue: Catalogue, weapon: WeaponRecord, custom_headers: Sequence[str]) -> list[str]:
    """Return the cells of `weapon`. A variant's inherited cells are blank, unless `catalogue` lacks its base."""
    cells = _format_weapon_cells(catalogue, weapon)
    custom_values = list_custom_cells(weapon)
    custom_cells = [custom_values.get(header) or "" for header in custom_headers]
    base = catalogue.records.get(weapon.based_on or "")
    if base is None:
        return [*(cells | {"based_on": ""}).values(), *custom_cells]
    base_cells = _format_weapon_cells(catalogue, base)
    for key in COLUMNS:
        if key not in NON_INHERITED_KEYS:
            cells[key] = "" if key in weapon.inherited else _format_variant_cell(cells[key], base_cells[key])
    # `extra` has no translations, which a variant does not inherit.
    return [*cells.values(), *map(_format_variant_cell, custom_cells, map(base.extra.get, custom_headers))]


def _format_variant_cell(text: str, base_text: str | None) -> str:
    """Return `text`, or a dash where a blank cell would inherit `base_text`."""
    return DASH if base_text and not text else text


def _format_weapon_cells(catalogue: Catalogue, weapon: WeaponRecord) -> dict[str, str]:
    printed = catalogue.printed_in_both_units[weapon.id]
    cells = {key: printed.get_text(key) if weapon.has_value(key) else "" for key in COLUMNS}
    cells["type"] = weapon.subtype or weapon.type
    # An adjusted stat must stay derived.
    cells |= {adjustment.stat: "" for adjustment in weapon.adjust}
    # The record has the values of the live figures, and the entry has their references.
    entry = catalogue.derived_weapons[weapon.id].entry
    cells |= {"notes": entry.notes or "", "description": entry.description or ""}
    if path := catalogue.image_paths.get(weapon.id):
        # A library's image may be outside the project, where the workbook alone cannot refer to it.
        cells["image"] = path.relative_to(catalogue.root).as_posix() if path.is_relative_to(catalogue.root) else ""
    if weapon.id in catalogue.integral_records and not weapon.has_feature("integral"):
        # A library weapon that is only fitted must stay unlisted.
        cells["features"] = ", ".join(filter(None, [cells["features"], "integral"]))
    return cells
