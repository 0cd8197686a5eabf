"""Compiling one document. Worker processes import this module, so it imports little besides Typst."""

import os
import re
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import typst

from madminute.renderers.typst.source import TypstSource

_REPORTS_QUERY = "query(<report>).map(report => report.value)"


class TypstDirectories(NamedTuple):
    # The only directory that a document can read.
    root: Path
    fonts: tuple[Path, ...]


class CompileOutput(NamedTuple):
    files: list[bytes]
    reports_json: str


class CompileError(NamedTuple):
    message: str
    # The 1-based lines of the source text in the error's trace.
    line_numbers: list[int]


def load_font_book(directories: tuple[Path, ...]) -> typst.Fonts:
    """Load the fonts in `directories` and those embedded in Typst, but no system fonts."""
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=True, font_paths=list(directories))


def compile_source(source: TypstSource, directories: TypstDirectories) -> CompileOutput | CompileError:
    # `Compiler.eval` requires the source to be a file.
    main_path = directories.root / f"process-{os.getpid()}" / "main.typ"
    main_path.parent.mkdir(exist_ok=True)
    main_path.write_bytes(source.text.encode())
    main_path.with_name("data.json").write_bytes(source.data)
    try:
        compiler = _get_compiler(main_path, directories)
        return CompileOutput(_export_files(compiler, source), _query_reports(compiler))
    except typst.TypstError as error:
        line_numbers = [int(line) for line in re.findall(r"main\.typ:([0-9]+):", error.diagnostic)]
        return CompileError(
            error.message.replace(str(main_path.parent), "").replace(str(directories.root), ""), line_numbers
        )


@lru_cache(maxsize=1)
def _get_compiler(main_path: Path, directories: TypstDirectories) -> typst.Compiler:
    """A reused compiler rereads its files, but parses only those that have changed."""
    fonts, empty_package_path = load_font_book(directories.fonts), directories.root / "packages"
    return typst.Compiler(
        main_path, directories.root, fonts, package_path=empty_package_path, package_cache_path=empty_package_path
    )


def _export_files(compiler: typst.Compiler, source: TypstSource) -> list[bytes]:
    """`timestamp=0` also fixes the date that a document sees, so the output is reproducible."""
    if source.ppi:
        output = compiler.compile(format="png", timestamp=0, ppi=source.ppi)
    elif source.export_pdf:
        standards: list[Any] = list(source.pdf_standards)
        output = compiler.compile(format="pdf", timestamp=0, pdf_tags=source.is_tagged, pdf_standards=standards)
    else:
        return []
    return output if isinstance(output, list) else [output or b""]


def _query_reports(compiler: typst.Compiler) -> str:
    try:
        return compiler.eval(_REPORTS_QUERY)
    except RuntimeError:
        # Only `compile` raises an error with a source location.
        compiler.compile()
        raise
