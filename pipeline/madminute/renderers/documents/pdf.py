"""Compiling a Typst document to PDF, and returning the problems that Typst reports."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from madminute.findings.errors import MadminuteError
from madminute.renderers.documents.blocks import PageBlocks
from madminute.renderers.documents.chunk_boundaries import ChunkBoundaries
from madminute.renderers.documents.chunked_compilation import compile_in_chunks
from madminute.renderers.problems import collect_layout_problems, collect_rare_characters
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderProblem, RenderResult
from madminute.renderers.typst.compiler import CompileResult
from madminute.renderers.typst.pdf_merge import merge_pdfs
from madminute.renderers.typst.source import TypstSource


class Document(NamedTuple):
    source: TypstSource
    # None for a document that is never split.
    chunk_boundaries: ChunkBoundaries | None = None
    # The problems found while `source` was generated.
    problems: Sequence[RenderProblem] = ()


class ChunkPdfs(NamedTuple):
    pdfs: list[bytes]
    problems: list[RenderProblem]


def build_template_document(context: RenderContext, template: str, preamble: str = "", **variables: object) -> Document:
    """Render `template` with the `pages` blocks. `preamble` is Typst source that precedes the template's."""
    blocks = PageBlocks(context)
    text = preamble + context.render_template(template, pages=blocks, **variables)
    return Document(TypstSource(template, text, is_tagged=True), blocks.chunk_boundaries)


def start_pdf(context: RenderContext, file_name: str, document: Document) -> Callable[[], RenderResult]:
    """Start compiling `document`. The returned function waits for it, and merges its chunks into `file_name`."""
    wait_for_chunks = start_chunk_pdfs(context, document)

    def wait_for_result() -> RenderResult:
        pdfs, problems = wait_for_chunks()
        return RenderResult({file_name: merge_pdfs(pdfs)}, problems)

    return wait_for_result


def start_chunk_pdfs(context: RenderContext, document: Document) -> Callable[[], ChunkPdfs]:
    """Start compiling `document`. The returned function waits for one unmerged PDF per chunk."""
    source, boundaries, _ = document
    if boundaries is None or boundaries.chunk_count == 1:
        future = context.start_compile(source)
        return lambda: _collect_pdfs(document, [_wait_for_unchunked_result(context, source, future)])
    # Each chunk needs the previous chunk's last page number. A thread waits for those while other outputs start.
    executor = ThreadPoolExecutor(1)
    chunks = executor.submit(compile_in_chunks, context, source, boundaries)
    executor.shutdown(wait=False)
    return lambda: _collect_pdfs(document, chunks.result())


def _wait_for_unchunked_result(
    context: RenderContext, source: TypstSource, future: Future[CompileResult]
) -> CompileResult:
    """A missing glyph fails a compilation with `pdf_standards`. Recompile without them, so that it can be located."""
    try:
        return future.result()
    except MadminuteError:
        if not source.pdf_standards:
            raise
        result = context.start_compile(source._replace(pdf_standards=())).result()
        if not context.find_missing_glyphs(collect_rare_characters(result.reports).characters):
            raise
        return result


def _collect_pdfs(document: Document, results: Sequence[CompileResult]) -> ChunkPdfs:
    layout_problems = collect_layout_problems(
        [report for result in results for report in result.reports], "on the page"
    )
    return ChunkPdfs([result.files[0] for result in results], [*document.problems, *layout_problems])
