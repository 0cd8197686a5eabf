"""The boundaries between the separately compiled chunks of a very large document."""

from madminute.renderers.safe_code import SafeCode
from madminute.renderers.typst.literals import format_typst_call


class ChunkBoundaries:
    """Records what the blocks print. Each `split` method returns the Typst that ends a chunk, or empty code."""

    def __init__(self, rows_per_chunk: int, *, is_chunked: bool) -> None:
        self._rows_per_chunk, self.is_chunked = rows_per_chunk, is_chunked
        self.chunk_count = 1
        self.headings: list[str] = []
        # The indexes of the chunks that need page numbers from other chunks.
        self.chunks_with_contents: set[int] = set()
        self.chunks_with_index: set[int] = set()
        # Since the last boundary.
        self._row_count = 0

    def record_contents(self) -> None:
        self.chunks_with_contents.add(self.chunk_count - 1)

    def record_index(self) -> None:
        self.chunks_with_index.add(self.chunk_count - 1)

    def record_rows(self, row_count: int) -> None:
        """An entry of the book, or a bar of a chart, counts as a row."""
        self._row_count += row_count

    def split(self) -> SafeCode:
        if not self.is_chunked:
            return SafeCode()
        self.chunk_count += 1
        self._row_count = 0
        return format_typst_call("page-blocks.cut")

    def is_full(self, added_row_count: int = 0) -> bool:
        return self._row_count + added_row_count >= self._rows_per_chunk

    def split_if_full(self) -> SafeCode:
        return self.split() if self.is_full() else SafeCode()
