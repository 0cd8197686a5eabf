"""The metadata that the Typst library reports about a compiled document."""

import msgspec


class IndexEntry(msgspec.Struct, frozen=True):
    name: str
    key: str
    page: int


class ChunkSummary(msgspec.Struct, frozen=True, rename="kebab"):
    """One chunk of a document that is compiled in several chunks."""

    pieces_in_all: int
    last_page: int
    headings: list[tuple[str, int]]
    entries: list[IndexEntry]


class LayoutReport(msgspec.Struct, frozen=True, rename="kebab"):
    """One call of `report` in `typst/fitting.typ`. Each call sets one field, or `too_long` and `origin`."""

    # The reports that follow are about the card face with this key.
    face: str | None = None
    # Text that does not fit even in the smallest type.
    too_long: str | None = None
    # The `TextOrigin` of `too_long`.
    origin: tuple[str | None, str] | None = None
    # The parts of a face fit one by one, but not together.
    overflow: bool = False
    # Notes that need a continuation card.
    left_over: str | None = None
    # Characters that the built-in fonts may lack, and those that every font lacks.
    rare: str = ""
    missing: list[str] = []
    piece: ChunkSummary | None = None
