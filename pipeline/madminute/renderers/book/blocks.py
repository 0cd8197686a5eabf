"""The `book` blocks of the book's template. Each emits calls to `typst/book.typ`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

import msgspec

from madminute.findings.errors import MadminuteError
from madminute.models.chapters import LiveEntries, LiveTable
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.stat_group import StatGroup
from madminute.presentation.table_columns import resolve_columns
from madminute.prose.blocks import Block, Heading
from madminute.prose.book_prose import Chapter, ChapterElement
from madminute.prose.smart_quotes import apply_smart_quotes
from madminute.renderers.book import chunk_boundaries
from madminute.renderers.book.chapter_roles import ChapterRoles
from madminute.renderers.book.covers import WeaponArt, build_cover_data, choose_weapon_art, format_weapon_count
from madminute.renderers.book.entries import EntryBuilder, EntryColumns, create_cross_reference
from madminute.renderers.book.images import BookImages
from madminute.renderers.book.page_flow import PageFlow, PartKind
from madminute.renderers.cell_text import format_cell_text
from madminute.renderers.documents.blocks import store_json
from madminute.renderers.documents.tables import Table, build_group_table, build_table, build_weapon_table
from madminute.renderers.jinja.template_variables import WeaponDict
from madminute.renderers.render_context import RenderContext
from madminute.renderers.safe_code import SafeCode
from madminute.renderers.text_origin import TextOrigin, get_text_origin
from madminute.renderers.typst.literals import format_typst_call
from madminute_schemas.weapons import COLUMNS

# In a book of no more weapons, the credits share a page with the contents.
_MAX_SHORT_BOOK_WEAPONS = 20


class Opener(msgspec.Struct):
    """The head of a chapter, a section or an appendix."""

    title: str
    # The anchors that link to it.
    ids: list[str]
    caption: str
    art: WeaponArt | None = None
    silhouette: str | None = None
    origin: TextOrigin | None = None
    number: int = 0
    # The text on the dossier theme's tab.
    tab: str = ""
    follows_chapter: bool = False


def _call_block(name: str, *arguments: object) -> SafeCode:
    return format_typst_call(f"book-blocks.{name}", *arguments)


def _join_code(*blocks: str) -> SafeCode:
    return SafeCode("".join(blocks))


class BookBlocks:
    def __init__(self, context: RenderContext, images: BookImages, roles: ChapterRoles, *, has_covers: bool) -> None:
        """If `has_covers` is false, `cover` and `back_cover` emit nothing."""
        self._context, self._has_covers = context, has_covers
        self._catalogue, self._labels = context.catalogue, context.catalogue.labels
        self._entry_builder = EntryBuilder(context, images)
        self._cover_data_path = store_json(context, build_cover_data(context, images))
        self.chunk_boundaries = chunk_boundaries.BookChunkBoundaries(
            len(self._catalogue.records), is_compact=context.settings.book_layout == "compact"
        )
        self._images, self._roles, self._page_flow = images, roles, PageFlow(context.settings)
        self.printed_chapters: list[Chapter] = []
        self._numbered_part_count = 0
        # The level of the last heading. Entries are one level below it.
        self._heading_level = 0

    def list_columns(self, *groups: str) -> list[str]:
        """Return the headers of the built-in columns that are declared in `groups`."""
        return [column.header for column in COLUMNS.values() if column.group in groups]

    def stat_blocks(
        self, figures: Sequence[str] = (), details: Sequence[str] = (), small_print: Sequence[str] = ()
    ) -> SafeCode:
        """Select, by their headers, the columns of the entries that follow."""
        self._entry_builder.columns = EntryColumns(*map(self._resolve_field_keys, (figures, details, small_print)))
        return SafeCode()

    def cover(self) -> SafeCode:
        return _call_block("cover", self._cover_data_path) if self._has_covers else SafeCode()

    def back_cover(self) -> SafeCode:
        has_back_cover = self._has_covers and self._context.settings.book_blurb
        return _call_block("back-cover", self._cover_data_path) if has_back_cover else SafeCode()

    def title_page(self) -> SafeCode:
        return _call_block("title-page", self._cover_data_path)

    def credits(self, *small_print: object) -> SafeCode:
        lines = [
            (apply_smart_quotes(format_cell_text(line), self._labels), get_text_origin(line))
            for line in small_print
            if line
        ]
        return _call_block(
            "credits", self._cover_data_path, lines, len(self._catalogue.records) <= _MAX_SHORT_BOOK_WEAPONS
        )

    def contents(self, title: object = None) -> SafeCode:
        self.chunk_boundaries.record_contents()
        block = _call_block("contents", format_cell_text(title or self._labels.format("book.contents")))
        return _join_code(self._page_flow.start_part("contents"), block, self.chunk_boundaries.split())

    def chapter(self, chapter: Chapter) -> SafeCode:
        is_appendix = chapter in self._roles.appendices
        caption = self._labels.format("book.appendix") if is_appendix else ""
        opener = self._render_opener(
            "appendix" if is_appendix else "chapter", Opener(chapter.title, [chapter.id], caption)
        )
        return _join_code(opener, self._render_chapter_body(chapter))

    def section(self, title: object, weapons: Iterable[WeaponDict]) -> SafeCode:
        """Emit an opener, the introduction and the entries of the `weapons` that have none yet, if there are any."""
        records, emitted_ids = self._get_records(weapons), self._entry_builder.emitted_ids
        introductions = self._roles.introductions.get(str(title), [])
        remaining = [record for record in records if record.id not in emitted_ids]
        if not remaining and not introductions:
            return SafeCode()
        references = [create_cross_reference(record, self._labels) for record in records if record.id in emitted_ids]
        silhouette_counts = Counter(record.silhouette for record in remaining if record.silhouette)
        opener = Opener(
            format_cell_text(title),
            ids=[introduction.id for introduction in introductions],
            caption=format_weapon_count(len(remaining), self._labels) if remaining else "",
            # The last image, since the first would be repeated directly below.
            art=next(iter(choose_weapon_art(reversed(records), self._images, 1)), None),
            silhouette=max(silhouette_counts, key=silhouette_counts.__getitem__, default=None),
            origin=TextOrigin(records[0].id, "section") if records and records[0].section == title else None,
        )
        blocks = [self._render_opener("section", opener), *map(self._render_chapter_body, introductions)]
        if references:
            blocks.append(
                _call_block(
                    "see-also", self._labels.format("book.see_also"), references, self._labels.format("list.separator")
                )
            )
        # The entries are not under the introduction's last heading, and it may have placed some of them itself.
        self._heading_level = 1
        return _join_code(
            *blocks, self._render_entries([record for record in remaining if record.id not in emitted_ids])
        )

    def entries(self, weapons: Iterable[WeaponDict]) -> SafeCode:
        return self._render_entries(self._get_records(weapons))

    def part(self, title: object) -> SafeCode:
        """Start a part with a plain `title`, and one column."""
        text = format_cell_text(title)
        return _join_code(self._start_part("tables", text), _call_block("plain-opener", text))

    def heading(self, text: object, listed: bool = True) -> SafeCode:
        """`listed` adds the heading to the contents and the bookmarks."""
        self._heading_level = 2
        boundary = self.chunk_boundaries.split_within_part()
        return _join_code(boundary, _call_block("subheading", format_cell_text(text), bool(listed)))

    def paragraph(self, text: object) -> SafeCode:
        return _call_block("remark", apply_smart_quotes(format_cell_text(text or ""), self._labels))

    def weapons(self, weapons: Iterable[WeaponDict], columns: Sequence[str] = ()) -> SafeCode:
        return self._render_weapon_table(self._get_records(weapons), columns)

    def table(self, headers: Sequence[object], rows: Iterable[Sequence[object]], left: int = 0) -> SafeCode:
        return self._render_table(build_table(headers, rows, text_column_count=left))

    def group(self, group: StatGroup, omit: Sequence[str] = ()) -> SafeCode:
        return self._render_table(build_group_table(group, omit))

    def index(self, title: object = None) -> SafeCode:
        text = format_cell_text(title or self._labels.format("book.index"))
        boundary = self._start_part("index", text)
        self.chunk_boundaries.record_index()
        return _join_code(boundary, _call_block("index", text, self._labels.format("book.index.digits")))

    def _start_part(self, kind: PartKind, title: str, number: int | None = None) -> SafeCode:
        """Record the part, and return a chunk boundary and a page break if they are due."""
        self._heading_level = 1
        return _join_code(self.chunk_boundaries.start_part(title, number), self._page_flow.start_part(kind))

    def _render_opener(self, kind: PartKind, opener: Opener) -> SafeCode:
        opener.number = self._numbered_part_count = self._numbered_part_count + 1
        opener.tab = self._labels.format("book.file_number", number=f"{opener.number:02}")
        opener.follows_chapter = self._page_flow.previous_kind == "chapter"
        block = _call_block("opener", store_json(self._context, opener))
        return _join_code(self._start_part(kind, opener.title, opener.number), block)

    def _render_chapter_body(self, chapter: Chapter) -> SafeCode:
        self.printed_chapters.append(chapter)
        blocks: list[SafeCode] = []
        for is_prose, group in groupby(chapter.elements, key=lambda element: isinstance(element, Block)):
            elements = list(group)
            blocks += [self._render_prose(elements)] if is_prose else map(self._render_live_content, elements)
        return _join_code(*blocks)

    def _render_prose(self, blocks: Sequence[ChapterElement]) -> SafeCode:
        for block in blocks:
            if isinstance(block, Heading):
                self._heading_level = block.level
        return _call_block("chapter-prose", store_json(self._context, blocks))

    def _render_live_content(self, element: ChapterElement) -> SafeCode:
        if not isinstance(element, LiveTable | LiveEntries):
            return _call_block("new-page")
        # A marker selects from the full catalogue, and this build may be of a subset.
        records = self._catalogue.records
        weapons = [records[weapon_id] for weapon_id in element.weapon_ids if weapon_id in records]
        if isinstance(element, LiveEntries):
            return self._render_entries(weapons)
        return self._render_weapon_table(weapons, element.column_headers)

    def _render_entries(self, weapons: Sequence[WeaponRecord]) -> SafeCode:
        entries = self._entry_builder.build_entries(weapons, self._heading_level + 1)
        if entries:
            entries[-1].precedes_page_break = self.chunk_boundaries.is_full(len(entries))
        size = chunk_boundaries.ENTRIES_PER_RUN
        batches = [entries[start : start + size] for start in range(0, len(entries), size)]
        if len(batches) > 1 and len(batches[-1]) == 1:
            # The last two entries are measured together, so that the last is not alone on a page.
            batches[-2:] = [batches[-2] + batches[-1]]
        return self._render_batches("entries", [(batch, len(batch)) for batch in batches])

    def _render_weapon_table(self, weapons: Sequence[WeaponRecord], headers: Sequence[str]) -> SafeCode:
        keys = self._resolve_field_keys(headers) if headers else [entry.key for entry in self._catalogue.profile_key]
        return self._render_table(build_weapon_table(weapons, keys, self._labels))

    def _render_table(self, table: Table) -> SafeCode:
        size = chunk_boundaries.ENTRIES_PER_RUN if self.chunk_boundaries.is_chunked else max(1, len(table.rows))
        return self._render_batches("stat-table", [(batch, len(batch.rows)) for batch in table.split_rows(size)])

    def _render_batches(self, block_name: str, batches: Sequence[tuple[object, int]]) -> SafeCode:
        """Call `block_name` for each batch, which is its data and its row count. A chunk may end between two."""
        blocks = []
        for index, (data, row_count) in enumerate(batches):
            boundary = self.chunk_boundaries.split_within_part() if index else ""
            blocks += [boundary, _call_block(block_name, store_json(self._context, data))]
            self.chunk_boundaries.record_rows(row_count)
        return _join_code(*blocks)

    def _resolve_field_keys(self, headers: Sequence[str]) -> list[str]:
        try:
            columns = resolve_columns(headers, self._catalogue.full_catalogue.custom_headers)
        except MadminuteError as error:
            # The template engine reports a ValueError at the template's line.
            raise ValueError(str(error)) from None
        return [column.field_key for column in columns]

    def _get_records(self, weapons: Iterable[WeaponDict]) -> list[WeaponRecord]:
        return [self._catalogue.records[weapon["id"]] for weapon in weapons]
