"""The `card.` blocks of the card templates. Each emits a call to a function of `typst/card.typ`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

import msgspec

from madminute.config.labels import Labels
from madminute.presentation.stat_group import StatGroup, StatLine
from madminute.renderers.cell_text import format_cell_text
from madminute.renderers.safe_code import SafeCode
from madminute.renderers.text_origin import TextOrigin, get_text_origin
from madminute.renderers.typst.literals import to_typst_literal

Row = Sequence[object]
# The parameters of the function that `typst/face.typ` wraps each face's source in.
_LOOK, _LOOK_AND_NUMBER, _LOOK_AND_FREE_HEIGHT = "card-look", "card-look, card-number", "card-look, card-free-height"
# A longer credit is printed with the notes instead of in the footer.
MAX_CREDIT_LENGTH = 130


def _call_block(name: str, *arguments: object, variables: str = _LOOK) -> SafeCode:
    """Pass the block the Typst `variables`, then `arguments` as JSON, which is faster to write than Typst literals."""
    json_literal = to_typst_literal(msgspec.json.encode(arguments, enc_hook=str).decode())
    return SafeCode(f"#card-blocks.{name}({variables}, ..json(bytes({json_literal})));")


def _serialize_value(value: object) -> tuple[TextOrigin | None, str]:
    """Return the origin and the text of `value`, which may be a `StatLine`."""
    if isinstance(value, StatLine):
        return TextOrigin(None, value.key), format_cell_text(value.text)
    return get_text_origin(value), format_cell_text(value)


def _serialize_row(row: Row | StatLine) -> list[object]:
    """Return the origin of `row`, followed by its texts. A `StatLine` gives its label and its text."""
    if isinstance(row, StatLine):
        return _serialize_line(row, row.label, row.text)
    return [next(filter(None, map(get_text_origin, row)), None), *map(format_cell_text, row)]


def _serialize_line(line: StatLine, *texts: str) -> list[object]:
    return [TextOrigin(None, line.key), *map(format_cell_text, texts)]


class CardBlocks:
    """The blocks for one face. `docs/templates.md` describes each.

    The labels `card.number` and `card.shots_per_box` are passed with their placeholders, which Typst replaces.
    """

    def __init__(
        self,
        labels: Labels,
        image_path: str | None = None,
        silhouette: str | None = None,
        logo: str | None = None,
        pending_paragraphs: Sequence[str] = (),
    ) -> None:
        self._labels, self._image_path, self._logo = labels, image_path, logo
        self._artwork = (image_path, silhouette) if image_path or silhouette else None
        # Paragraphs for the next `notes` block, such as those that overflowed the previous face.
        self.pending_paragraphs = list(pending_paragraphs)
        # Set by `notes` and `footer`.
        self.printed_notes: str | None = None
        self.footer_code = SafeCode()

    def title(self, name: object, kicker: object = "", small: bool = False, number: bool = False) -> SafeCode:
        number_label = self._labels.format("card.number") if number else None
        arguments = _serialize_value(name), format_cell_text(kicker or ""), bool(small), number_label
        return _call_block("title", *arguments, variables=_LOOK_AND_NUMBER if number else f"{_LOOK}, none")

    def art(self) -> SafeCode:
        return _call_block("art", self._image_path) if self._image_path else SafeCode()

    def window(self) -> SafeCode:
        return _call_block("window", *self._artwork) if self._artwork else SafeCode()

    def emblem(self, title: object, subtitle: object, credit: object, silhouettes: Sequence[str]) -> SafeCode:
        return _call_block("emblem", *map(_serialize_value, (title, subtitle, credit)), self._logo, silhouettes)

    def figures(self, *figures: Row | StatLine | None, size: float = 16) -> SafeCode:
        rows = [
            _serialize_line(figure, figure.label, figure.value, *filter(None, [figure.caption]))
            if isinstance(figure, StatLine)
            else _serialize_row(figure)
            for figure in filter(None, figures)
        ]
        return _call_block("figures", rows, size)

    def details(self, *pairs: Row | StatLine | None) -> SafeCode:
        return _call_block("details", [_serialize_row(pair) for pair in pairs if pair])

    def meter(self, name: object, value: object, timeline: Row | None = None, caption: object = "") -> SafeCode:
        action_kinds = [action if action in ("reload", "wait") else "fire" for action in timeline or ()]
        runs = [(kind, len(list(run))) for kind, run in groupby(action_kinds)]
        legend = [self._labels.format("card.firing"), self._labels.format("card.reloading")]
        return _call_block(
            "meter", format_cell_text(name), _serialize_value(value), runs, format_cell_text(caption), legend
        )

    def choice(self, options: Row, chosen: object) -> SafeCode:
        """`chosen` is one of `options`, or a phrase that contains several, such as "Cutting or thrusting"."""
        texts, chosen_text = [format_cell_text(option) for option in options], format_cell_text(chosen)
        mentioned = [text for text in texts if text.casefold() in chosen_text.casefold()]
        return _call_block("choice", texts, [chosen_text] if chosen_text in texts else mentioned)

    def heading(self, text: object, *asides: object) -> SafeCode:
        return _call_block("heading", format_cell_text(text), [format_cell_text(aside) for aside in asides])

    def cells(self, cells: Iterable[Row]) -> SafeCode:
        return _call_block("cells", self._serialize_tiles(cells))

    def ranges(self, bands: StatGroup | Iterable[Mapping[str, Any]]) -> SafeCode:
        """`bands` is `weapon.view.ranges` or `weapon.ranges.bands`."""
        if isinstance(bands, StatGroup):
            sight_keys = [key for key in bands.headers if key.startswith("sight.")]
            tiles = [
                [line.label, line.cells["up_to"], line.value, *map(line.get_cell, sight_keys)] for line in bands.lines
            ]
        else:
            tiles = [
                [band["band"], band["up_to"], band["printed_to_hit"], *(sight["printed"] for sight in band["sights"])]
                for band in bands
            ]
        return _call_block("ranges", self._serialize_tiles(tiles))

    def rows(self, rows: Iterable[Row | StatLine], across: int = 1) -> SafeCode:
        return _call_block("rows", list(map(_serialize_row, rows)), across)

    def table(self, group: StatGroup, *cell_keys: str, across: int = 1) -> SafeCode:
        """Emit a heading, rows and remarks for `group`. `cell_keys` selects its columns, by default all."""
        if not group:
            return SafeCode()
        rows = [
            _serialize_line(line, line.label, *cells)
            for line, cells in zip(group.lines, group.list_rows(*cell_keys), strict=True)
        ]
        heading = self.heading(group.title, *group.list_headers(*cell_keys))
        return SafeCode("".join([heading, _call_block("rows", rows, across), *map(self.remark, group.remarks)]))

    def remark(self, text: object) -> SafeCode:
        return _call_block("remark", format_cell_text(text))

    def boxes(self, heading: object, shots: int, load: bool = True) -> SafeCode:
        aside = (
            self._labels.format("card.load_size", shots=self._labels.format_number(shots))
            if load and shots > 1
            else None
        )
        shots_per_box = self._labels.format("card.shots_per_box")
        return _call_block(
            "boxes", format_cell_text(heading), shots, aside, shots_per_box, variables=_LOOK_AND_FREE_HEIGHT
        )

    def optional(self, caller: Callable[[], str]) -> SafeCode:
        """For `{% call card.optional() %}`."""
        return SafeCode(f"#if {_LOOK}.optional [\n{caller()}\n];")

    def or_notes(self, *groups: StatGroup, caller: Callable[[], str]) -> SafeCode:
        """For `{% call card.or_notes(group) %}`. If the enclosed blocks fit in no layout, `groups` replace them."""
        paragraphs = []
        for group in filter(None, groups):
            # A table has a paragraph for each row. Any other group is its summary.
            items = (
                [(line.label, line.text) for line in group.lines] if group.headers else [(group.title, group.summary)]
            )
            paragraphs += [self._labels.format("line", label=label, text=text) for label, text in items]
            paragraphs += group.remarks
        if not paragraphs:
            return SafeCode(caller())
        fallback = self._emit_notes(list(map(format_cell_text, paragraphs)), ruled=False, art=False)
        return SafeCode(f"#if {_LOOK}.as-notes [{fallback}] else [\n{caller()}\n];")

    def carry(self, text: object) -> SafeCode:
        self.pending_paragraphs.append(format_cell_text(text))
        return SafeCode()

    def footer(
        self, credit: object, figure: object = "", facts: object = "", logo: bool = False, carry: bool = True
    ) -> SafeCode:
        """With `carry`, a long `credit` is printed with the notes. Otherwise it wraps above the footer's band."""
        credit_text = format_cell_text(credit or "")
        if carry and len(credit_text) > MAX_CREDIT_LENGTH:
            self.carry(self._labels.format("line", label=self._labels.format("weapons.source"), text=credit_text))
            credit_text = ""
        self.footer_code = _call_block(
            "footer", credit_text, _serialize_value(figure), format_cell_text(facts), self._logo if logo else None
        )
        return SafeCode()

    def notes(self, text: object = None, ruled: bool = True, art: bool = False) -> SafeCode:
        paragraphs = [format_cell_text(text), *self.pending_paragraphs] if text else self.pending_paragraphs
        self.pending_paragraphs = []
        self.printed_notes = "\n".join(paragraphs)
        return self._emit_notes(paragraphs, ruled=bool(ruled), art=art)

    def _emit_notes(self, paragraphs: Sequence[str], *, ruled: bool, art: bool) -> SafeCode:
        artwork = self._artwork if art else None
        continued = self._labels.format("card.continued")
        return _call_block("notes", "\n".join(paragraphs), ruled, artwork, continued, variables=_LOOK_AND_FREE_HEIGHT)

    def _serialize_tiles(self, tiles: Iterable[Row]) -> list[list[str]]:
        """Each of `tiles` is a name, an upper limit and one or more values."""
        return [
            [name, self._labels.format("card.range_limit", distance=limit), *values]
            for name, limit, *values in (map(format_cell_text, tile) for tile in tiles)
        ]
