"""Detecting content in a region that `sync` did not write.

A region's checksum decides that exactly. A region from 0.2.0 has no checksum, so it is matched against the structure
that 0.2.0 wrote. The patterns here describe that release, and must not follow changes to the templates.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from madminute.chapters.region_content import Block, RegionContent, compute_checksum, describe_blocks
from madminute.models.catalogue import Catalogue
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.table_columns import TableColumn, resolve_columns
from madminute.presentation.weapon_view import build_weapon_view
from madminute.readers.regions import RegionRequest
from madminute_schemas.notation.text import DASH, normalize_line
from madminute_schemas.weapons import COLUMNS

_PROFILE = re.compile(r"[^•]+(?: • [^•]+){11,13} • \S+(?: ?[^\s.]+){0,2}+")
_PARTICULAR = re.compile(
    r"(?:A variant of|Fitted:|Blast radius:) (?!.*[a-z]{3}[.!?] ).+"
    r"|(?:Lethal|Non-lethal) damage"
    r"|Ammunition: .+ \(PEN [^()]+, DC [^()]+\)"
)
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
_APPENDED_WORDS = re.compile(r"\.? .*[^\W\d]{3}")
_LEADING_NUMBER = re.compile(r"[-+]?[0-9][0-9/+.,]*")
_NUMERIC_KEYS = ("acc", "rm", "pen", "dc", "cap", "rof", "mad_minute")
_FREE_TEXT_KEYS = ("notes", "description", "source")


class EditDetector:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def describe_edits(
        self, content: RegionContent, request: RegionRequest, generated: Sequence[Block] = ()
    ) -> str | None:
        """Quote what an author added to `content` or changed in it. Return None if `sync` wrote all of it.

        `generated` is what `sync` would write for `request` now, if the caller has rendered it.
        """
        if not content.blocks or compute_checksum(content.blocks) == content.stored_checksum:
            return None
        added = dict(self._find_added_blocks(content.blocks, request, generated))
        remainder = [block for index, block in enumerate(content.blocks) if index not in added]
        if content.stored_checksum in (None, compute_checksum(remainder)):
            return describe_blocks(list(added.values())) or None
        generated_keys = {block.key for block in generated}
        changed = [block for block in remainder if block.key not in generated_keys] if generated else []
        return describe_blocks([*added.values(), *changed]) or "an edit made since the last `sync`"

    def _find_added_blocks(
        self, blocks: Sequence[Block], request: RegionRequest, generated: Sequence[Block]
    ) -> Iterator[tuple[int, Block]]:
        """Yield each block that 0.2.0 cannot be shown to have written, with its index."""
        generated_keys = {_mask_numbers(block.key) for block in generated}
        recognized = {*self._find_table_rows(blocks, request), *self._find_profile_lines(blocks)}
        for index, block in enumerate(blocks):
            if index not in recognized and _mask_numbers(block.key) not in generated_keys:
                yield index, block

    def _find_table_rows(self, blocks: Sequence[Block], request: RegionRequest) -> Iterator[int]:
        """Yield the indexes of generated rows. A wide Word table is split, but no column appears twice."""
        requested = resolve_columns(request.columns, self._catalogue.custom_headers)
        stats = [TableColumn(column.header, key) for key, column in COLUMNS.items() if key not in _FREE_TEXT_KEYS]
        allowed = {column.header: column for column in (*stats, *requested)}
        unused, columns = dict(allowed), None
        for index, block in enumerate(blocks):
            if block.kind == "header":
                name, *headers = block.cells
                if request.kinds.count("table") > 1:
                    unused = dict(allowed)
                columns = [unused.pop(header) for header in headers if header in unused]
                if name == "Name" and len(columns) == len(headers):
                    yield index
                else:
                    columns = None
            elif block.kind == "row" and columns is not None and self._is_generated_row(block, columns):
                yield index

    def _is_generated_row(self, row: Block, columns: Sequence[TableColumn]) -> bool:
        """A generated row has no empty cell. A stale value is accepted, but not an annotated one."""
        name, *cells = row.cells
        if len(cells) != len(columns) or not all(row.cells):
            return False
        weapon = self._weapons_by_name.get(name)
        return not any(self._is_annotated(cell, column, weapon) for cell, column in zip(cells, columns, strict=True))

    def _is_annotated(self, cell: str, column: TableColumn, weapon: WeaponRecord | None) -> bool:
        """Return whether `cell` is the current value, or any number in a numeric `column`, followed by words."""
        slow_rate = self._catalogue.labels.format("rof.single_unit", count=2)
        if column.key == "rof" and _mask_numbers([cell]) == _mask_numbers([slow_rate]):
            return False
        values = []
        if weapon:
            values.append(build_weapon_view(weapon, self._catalogue.labels).format_cell(column.field_key))
            if cell == values[0]:
                return False
            if column.key:
                # 0.2.0 wrote a value without its condition: `3` for `3 (rushed)`.
                values.append(normalize_line(weapon.printed.get_text(column.key) or DASH))
        if column.key in _NUMERIC_KEYS and (number := _LEADING_NUMBER.match(cell)):
            values.append(number[0])
        return any(_has_appended_words(cell, value) for value in values)

    def _find_profile_lines(self, blocks: Sequence[Block]) -> Iterator[int]:
        """Yield the indexes of generated names, profiles and notes.

        A note that the book no longer has is indistinguishable from an author's paragraph, so it is not yielded.
        """
        in_profile = False
        for index, block in enumerate(blocks):
            if index and self._is_generated_profile(blocks[index - 1], block):
                in_profile = True
                yield from (index - 1, index)
            elif in_profile and self._is_generated_note(block):
                yield index

    def _is_generated_profile(self, name: Block, profile: Block) -> bool:
        if (name.kind, profile.kind) != ("name", "text") or not _PROFILE.fullmatch(profile.text):
            return False
        weapon = self._weapons_by_name.get(name.text)
        return not weapon or not _has_appended_words(profile.text.rpartition("• ")[2], weapon.printed.get_text("price"))

    def _is_generated_note(self, block: Block) -> bool:
        if block.kind == "source":
            return block.text.startswith("Source: ")
        return block.kind == "text" and bool(
            _PARTICULAR.fullmatch(block.text) or _mask_numbers(block.cells) in self._note_keys
        )

    @cached_property
    def _weapons_by_name(self) -> dict[str, WeaponRecord]:
        return {weapon.name: weapon for weapon in self._catalogue.weapons}

    @cached_property
    def _note_keys(self) -> set[tuple[str, ...]]:
        return {
            _mask_numbers([" ".join(line.split())])
            for weapon in self._catalogue.weapons
            for line in (*weapon.particulars, f"Fitted: {weapon.printed.fitted}", *(weapon.notes or "").splitlines())
        }


def _has_appended_words(text: str, value: str) -> bool:
    return text.startswith(value) and _APPENDED_WORDS.match(text, len(value)) is not None


def _mask_numbers(texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(_NUMBER.sub("0", text) for text in texts)
