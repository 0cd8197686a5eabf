"""The `pages` blocks of a document's template. Each emits a call to its namesake in `typst/pages.typ`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from madminute.presentation.columns import CUSTOM_KEY_PREFIX
from madminute.presentation.stat_group import StatGroup
from madminute.renderers.cell_text import format_cell_text
from madminute.renderers.documents.chunk_boundaries import ChunkBoundaries
from madminute.renderers.documents.index_sorting import compute_index_sort_key
from madminute.renderers.documents.tables import Table, build_group_table, build_table, build_weapon_table
from madminute.renderers.jinja.template_variables import WeaponDict
from madminute.renderers.render_context import RenderContext
from madminute.renderers.safe_code import SafeCode
from madminute.renderers.text_origin import get_text_origin
from madminute.renderers.typst.literals import format_typst_call
from madminute_schemas.weapons import COLUMNS

# A document with more weapons is compiled in chunks of about `ROWS_PER_CHUNK` table rows.
MAX_UNCHUNKED_DOCUMENT_WEAPONS, ROWS_PER_CHUNK = 1500, 150


class _ChartBar(NamedTuple):
    label: str
    type: str
    shots: int
    printed: str


def store_json(context: RenderContext, data: object) -> str:
    """Return the path from which Typst can read `data`."""
    return context.resources.compiler.store_data(msgspec.json.encode(data))


def _call_block(name: str, *arguments: object) -> SafeCode:
    return format_typst_call(f"page-blocks.{name}", *arguments)


class PageBlocks:
    def __init__(self, context: RenderContext) -> None:
        self._context, self._labels = context, context.catalogue.labels
        is_chunked = len(context.catalogue.records) > MAX_UNCHUNKED_DOCUMENT_WEAPONS
        self.chunk_boundaries = ChunkBoundaries(ROWS_PER_CHUNK, is_chunked=is_chunked)

    def title(self, title: object, subtitle: object = "", remark: object = "") -> SafeCode:
        texts = (title, subtitle, remark)
        return _call_block("title", *map(format_cell_text, texts), list(map(get_text_origin, texts)))

    def contents(self) -> SafeCode:
        self.chunk_boundaries.record_contents()
        return SafeCode(_call_block("contents", self._labels.format("book.contents")) + self.chunk_boundaries.split())

    def heading(self, text: object, new_page: bool = False) -> SafeCode:
        title = format_cell_text(text)
        self.chunk_boundaries.headings.append(title)
        return SafeCode(self.chunk_boundaries.split_if_full() + _call_block("heading", title, bool(new_page)))

    def paragraph(self, text: object) -> SafeCode:
        return _call_block("paragraph", format_cell_text(text or ""), get_text_origin(text))

    def table(self, headers: Sequence[object], rows: Iterable[Sequence[object]], left: int = 0) -> SafeCode:
        return self._render_table(build_table(headers, rows, text_column_count=left))

    def group(self, group: StatGroup, omit: Sequence[str] = ()) -> SafeCode:
        return self._render_table(build_group_table(group, omit))

    def weapons(
        self,
        weapons: Iterable[WeaponDict],
        columns: Sequence[str],
        notes: Sequence[str] = ("notes",),
        particulars: bool = False,
    ) -> SafeCode:
        """With `particulars`, each row's notes start with the view's particulars that are not among `columns`."""
        views, column_keys = [weapon.view for weapon in weapons], list(map(_to_field_key, columns))
        records = [self._context.catalogue.records[view.id] for view in views]
        table = build_weapon_table(records, column_keys, self._labels)
        for row, view in zip(table.rows, views, strict=True):
            lines = [line for line in view.particulars if line.key not in column_keys] if particulars else []
            lines += filter(None, (view.get_column(_to_field_key(column)) for column in notes))
            row.notes = [
                (format_cell_text(line.text if line.key == "notes" else view.format_line(line)), line.key)
                for line in lines
            ]
            row.index = compute_index_sort_key(view.name, self._labels.language)
        return self._render_table(table)

    def chart(self, weapons: Iterable[WeaponDict]) -> SafeCode:
        """A bar for each weapon's Mad Minute with its first capacity, longest first."""
        bars = []
        for weapon in weapons:
            if line := weapon.view.get_column("mad_minute"):
                label_key = "sheets.chart.conditional_bar" if line.condition else "sheets.chart.bar"
                label = self._labels.format(
                    label_key, name=weapon["name"], type=weapon["type"], condition=line.condition
                )
                shots = weapon["mad_minute"]["shots"][0]
                bars.append(_ChartBar(label, weapon["type"], shots, self._labels.format_number(shots)))
        if not bars:
            return SafeCode()
        bars.sort(key=lambda bar: bar.shots, reverse=True)
        # The scale excludes outliers, which would make every other bar too short to read.
        top_decile_shots = bars[len(bars) // 10].shots
        scale = max(bar.shots for bar in bars if bar.shots <= 3 * top_decile_shots)
        self.chunk_boundaries.record_rows(len(bars))
        return _call_block("chart", store_json(self._context, {"bars": bars, "scale": scale}))

    def index(self) -> SafeCode:
        self.chunk_boundaries.record_index()
        return _call_block("index")

    def _render_table(self, table: Table) -> SafeCode:
        is_split = self.chunk_boundaries.is_chunked and len(table.rows) > 2 * ROWS_PER_CHUNK
        blocks = []
        for index, subtable in enumerate(table.split_rows(ROWS_PER_CHUNK) if is_split else [table]):
            boundary = self.chunk_boundaries.split() if index else ""
            blocks += [boundary, _call_block("table", store_json(self._context, subtable))]
            self.chunk_boundaries.record_rows(len(subtable.rows))
        return SafeCode("".join(blocks))


def _to_field_key(column: str) -> str:
    """`column` is a built-in column's key or a custom column's header."""
    return column if column in COLUMNS else CUSTOM_KEY_PREFIX + column
