"""Compiling a very large document one chunk at a time, with `typst/pieces.typ`."""

from collections.abc import Sequence

import msgspec

from madminute.renderers.documents.chunk_boundaries import ChunkBoundaries
from madminute.renderers.render_context import RenderContext
from madminute.renderers.typst.compiler import CompileResult
from madminute.renderers.typst.layout_reports import ChunkSummary
from madminute.renderers.typst.source import TypstSource

# The contents are recompiled once the page numbers are known. If their length changes, every later page moves.
_MAX_PASSES = 4


def compile_in_chunks(context: RenderContext, source: TypstSource, boundaries: ChunkBoundaries) -> list[CompileResult]:
    headings = [(title, 1) for title in boundaries.headings]
    for _ in range(_MAX_PASSES):
        results: list[CompileResult] = []
        summaries: list[ChunkSummary] = []
        for index in context.iter_with_progress(source.template.partition(".")[0], range(boundaries.chunk_count)):
            chunk_input = _build_chunk_input(index, summaries, headings, boundaries)
            path = context.resources.compiler.store_data(msgspec.json.encode(chunk_input))
            text = f'#show: page-blocks.piece.with(json("{path}"))\n{source.text}'
            results.append(context.start_compile(TypstSource(source.template, text)).result())
            summaries.append(next(report.piece for report in results[-1].reports if report.piece))
            if summaries[-1].pieces_in_all != boundaries.chunk_count:
                # The template has put its blocks inside a container, which cannot be split.
                return [context.start_compile(source).result()]
        compiled_headings = [heading for summary in summaries for heading in summary.headings]
        if compiled_headings == headings:
            break
        headings = compiled_headings
    return results


def _build_chunk_input(
    index: int, previous: Sequence[ChunkSummary], headings: list[tuple[str, int]], boundaries: ChunkBoundaries
) -> dict[str, object]:
    """Return only the data that chunk `index` uses, so that its cached PDF survives changes to other chunks."""
    has_index = index in boundaries.chunks_with_index
    return {
        "number": index,
        "first_page": previous[-1].last_page + 1 if previous else 1,
        "headings": headings if index in boundaries.chunks_with_contents else None,
        "entries": [entry for summary in previous for entry in summary.entries] if has_index else [],
    }
