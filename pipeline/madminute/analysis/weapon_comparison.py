"""`compare`: weapons side by side."""

from collections.abc import Iterator, Sequence
from typing import Literal

from madminute.analysis.weapon_lookup import find_valid_weapon_row
from madminute.config.labels import load_labels
from madminute.findings.errors import MadminuteError
from madminute.models.band_hits import BandHits, build_band_hits
from madminute.models.records.base import Record
from madminute.output.checksums import embed_checksum
from madminute.pipeline import CheckedBook
from madminute.presentation.minute_notes import iter_minute_notes
from madminute.presentation.weapon_view import WeaponView, build_weapon_view
from madminute.renderers.report_tables import Cell, NumberCell, ReportTable, build_report_workbook, create_integer_cell
from madminute_schemas.notation.text import DASH, normalize_line
from madminute_schemas.weapons import COLUMNS, PROFILE_KEYS

_STAT_KEYS = dict.fromkeys(
    [
        *PROFILE_KEYS,
        *(key for key, column in COLUMNS.items() if column.group in ("headline", "details", "logistics")),
        *("lethal", "fitted"),
    ]
)


class ComparedWeapon(Record, frozen=True):
    id: str
    name: str
    # The printed text of each non-blank stat, by column key.
    stats: dict[str, str]
    bands: Sequence[BandHits]


class WeaponComparison:
    """The stats, numbers to hit and expected hits of several weapons. Create one with `Book.compare`."""

    def __init__(self, book: CheckedBook, names: Sequence[str], skill_and_stat: int | None) -> None:
        rows = list(dict.fromkeys(find_valid_weapon_row(book, name) for name in names))
        if len(rows) < 2:
            raise MadminuteError("Name at least two different weapons to compare.")
        units = book.project.settings.units
        self._rules, self._labels = book.rules, load_labels(units)
        self._records = [book.build_record(row, units) for row in rows]
        self._views = [build_weapon_view(record, self._labels) for record in self._records]
        self.skill_and_stat = skill_and_stat
        self.weapons = [
            ComparedWeapon(
                record.id,
                record.name,
                _collect_stat_texts(view),
                build_band_hits(book.rules, book.weapons[row], record, skill_and_stat),
            )
            for row, record, view in zip(rows, self._records, self._views, strict=True)
        ]

    def render_workbook(self) -> bytes:
        """Return an `.xlsx` file with a worksheet for each table."""
        return embed_checksum(build_report_workbook(self.build_tables(has_mode_columns=True)), "xlsx")

    def build_tables(self, *, has_mode_columns: bool = False) -> list[ReportTable]:
        """Return the tables that have rows. With `has_mode_columns`, a mode has its own cell beside its hits."""
        tables = [self._build_stat_table(), self._build_to_hit_table()]
        if self.skill_and_stat is not None:
            tables += [self._build_hits_table(period, has_mode_columns) for period in ("round", "mad_minute")]
        return [table for table in tables if table.rows]

    def _build_stat_table(self) -> ReportTable:
        labels = self._labels
        rows = [
            [
                labels.format("reload" if key == "reload" else f"weapons.{key}"),
                *(weapon.stats.get(key, DASH) for weapon in self.weapons),
            ]
            for key in (*_STAT_KEYS, "reload")
            if any(key in weapon.stats for weapon in self.weapons)
        ]
        notes = [f"{view.name}: {remark}" for view in self._views for remark in view.special_rules.remarks]
        headers = [labels.format("origin.stat"), *(weapon.name for weapon in self.weapons)]
        return ReportTable("Stats", labels.format("comparison.stats"), headers, rows, notes)

    def _build_to_hit_table(self) -> ReportTable:
        rows: list[list[Cell]] = []
        for band_index, (band_label, bands) in enumerate(self._iter_bands()):
            cells: list[Cell] = []
            for view, band in zip(self._views, bands, strict=True):
                line = view.ranges.lines[band_index] if band else None
                if band is None or line is None or band.to_hit is None:
                    cells.append(line.cells["to_hit"] if line else DASH)
                elif band.up_to < self._rules.bands[band_index].up_to:
                    cells.append(NumberCell(band.to_hit, f'0" ({line.condition})"', line.text))
                else:
                    cells.append(create_integer_cell(band.to_hit))
            rows.append([band_label, *cells])
        notes = [f"{view.name}: {remark}" for view in self._views for remark in view.ranges.remarks]
        headers = [self._labels.format("range.band"), *(weapon.name for weapon in self.weapons)]
        return ReportTable("To hit", self._labels.format("range.title"), headers, rows, notes)

    def _build_hits_table(self, period: Literal["round", "mad_minute"], has_mode_columns: bool) -> ReportTable:
        labels = self._labels
        headers = [labels.format("range.band")]
        for weapon in self.weapons:
            headers += [weapon.name, labels.format("comparison.mode")] if has_mode_columns else [weapon.name]
        rows: list[list[Cell]] = []
        for band_label, bands in self._iter_bands():
            cells: list[Cell] = []
            for band in bands:
                best = getattr(band, period) if band else None
                mode = labels.format(f"fire_mode.{best.mode}") if best and best.hits else ""
                cells.append(NumberCell(best.hits, "0.00", f"{best.hits:6.2f} {mode}") if best else DASH)
                cells += [mode] if has_mode_columns else []
            rows.append([band_label, *cells])
        notes = [labels.format("comparison.shooter", total=self.skill_and_stat)]
        if period == "mad_minute":
            notes += [note for record in self._records for note in iter_minute_notes(record, labels)]
        worksheet_name = "Round" if period == "round" else "Mad Minute"
        return ReportTable(worksheet_name, labels.format(f"comparison.{period}"), headers, rows, notes)

    def _iter_bands(self) -> Iterator[tuple[str, list[BandHits | None]]]:
        """Yield the label of each band that any weapon reaches, with each weapon's row for it."""
        band_count = max(len(weapon.bands) for weapon in self.weapons)
        unit = self._labels.format("distance_unit")
        for index, band in enumerate(self._rules.bands[:band_count]):
            label = self._labels.format("comparison.band", band=band.name, distance=f"{band.up_to:,}", unit=unit)
            yield label, [weapon.bands[index] if index < len(weapon.bands) else None for weapon in self.weapons]


def _collect_stat_texts(view: WeaponView) -> dict[str, str]:
    texts = {key: view.format_cell(key) for key in _STAT_KEYS if view.get_column(key)}
    if view.reloads:
        texts["reload"] = normalize_line("/".join(dict.fromkeys(line.text for line in view.reloads.lines)))
    return texts
