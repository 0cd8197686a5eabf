"""Deciding which parts of the book start a new page, and how many columns their pages have."""

from typing import Literal

from madminute.config.settings import Settings
from madminute.renderers.paper_sizes import PAPER_SIZES
from madminute.renderers.safe_code import SafeCode

PartKind = Literal["contents", "chapter", "section", "appendix", "tables", "index"]


class PageFlow:
    def __init__(self, settings: Settings) -> None:
        self._is_compact = settings.book_layout == "compact"
        self._max_column_count = 2 if self._is_compact and (settings.book_size or settings.paper) in PAPER_SIZES else 1
        self._column_count = 1
        self.previous_kind: PartKind | None = None

    def start_part(self, kind: PartKind) -> SafeCode:
        """Return the Typst that precedes a part of `kind`. It is empty if the part may start on the current page."""
        previous_kind, self.previous_kind = self.previous_kind, kind
        column_count = self._max_column_count if kind in ("chapter", "section", "appendix") else 1
        if column_count != self._column_count:
            self._column_count = column_count
            # A page rule also starts a new page.
            return SafeCode(f"#set page(columns: {column_count});")
        is_in_front_matter = previous_kind == "contents" or kind == "contents"
        starts_page = is_in_front_matter or (kind == "chapter" and not self._is_compact)
        return SafeCode("#pagebreak(weak: true);" if starts_page and previous_kind else "")
