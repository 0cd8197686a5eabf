"""Splitting a large book at page breaks, and a very large one into chunks that keep their running heads.

Typst lays out the page runs between page breaks in parallel. It compiles one chunk at a time, to save memory.
"""

from madminute.renderers.documents.chunk_boundaries import ChunkBoundaries
from madminute.renderers.safe_code import SafeCode
from madminute.renderers.typst.literals import format_typst_call

# A book with more weapons is compiled in chunks, each of two page runs.
MAX_UNCHUNKED_BOOK_WEAPONS = 1000
# A page run ends at the first opportunity after this many entries or table rows.
ENTRIES_PER_RUN = 100


class BookChunkBoundaries(ChunkBoundaries):
    def __init__(self, weapon_count: int, *, is_compact: bool) -> None:
        super().__init__(ENTRIES_PER_RUN, is_chunked=weapon_count > MAX_UNCHUNKED_BOOK_WEAPONS)
        self._is_compact, self._continuation = is_compact, SafeCode()
        self._finished_run_count = 0

    def start_part(self, title: str, number: int | None) -> SafeCode:
        """Record the part, and return the chunk boundary or page break that is due before it."""
        self.headings.append(title)
        self._continuation = format_typst_call("book-blocks.continued", title, number)
        return self._end_run() if self.is_full() and (self.is_chunked or not self._is_compact) else SafeCode()

    def split_within_part(self) -> SafeCode:
        """In a chunked book, end a full page run. The next one continues the current part's running head."""
        return SafeCode(self._end_run() + self._continuation) if self.is_full() and self.is_chunked else SafeCode()

    def _end_run(self) -> SafeCode:
        self._finished_run_count += 1
        if self.is_chunked and self._finished_run_count % 2 == 0:
            return self.split()
        self._row_count = 0
        return format_typst_call("book-blocks.new-page")
