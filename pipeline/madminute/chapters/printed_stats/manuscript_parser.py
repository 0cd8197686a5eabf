"""Parsing a Word, Markdown or plain-text manuscript into lines and tables."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from madminute.chapters.live_figures import FigureExpander
from madminute.chapters.printed_stats.grid import Cell, Grid
from madminute.chapters.printed_stats.headers import is_figure
from madminute.chapters.printed_stats.html_tables import extract_html_tables
from madminute.config.project import format_path
from madminute.findings.errors import MadminuteError
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.readers.file_types import normalize_suffix
from madminute.readers.formats.grid import UnreadableFileError
from madminute.readers.formats.text_encoding import decode_text
from madminute.readers.manuscript_files import is_word_document, read_manuscript_bytes
from madminute.readers.prose.lines import ProseLine, parse_markdown_line, parse_markdown_lines, parse_plain_lines
from madminute_schemas.notation.text import normalize_line, normalize_line_endings, normalize_paragraphs

_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
# The label of a footnote's definition, and the delimiters of a Homebrewery block.
_CONTAINER_SYNTAX = re.compile(r"^\[\^[\w-]+\]: |^\{\{\S* |\}\}$", re.MULTILINE)
_BORDER = re.compile(r"(?<!\\)\|")
_GAP = re.compile(r"[ \xa0]{2,}")
_RULE = re.compile(r"[-=:+|>\s\u2500-\u257f]+")
_LINE_PREFIX = re.compile(r"^[> ]*(?:[-+*•]\s+)?")
_LINE_BREAK_TAG = re.compile(r"<br ?/?>", re.IGNORECASE)


class ParsedManuscript(NamedTuple):
    # Includes the text of tables, because a cell may contain a profile.
    lines: list[ProseLine]
    # Tables, and the lines outside tables, in reading order.
    blocks: list[ProseLine | Grid]
    # Maps `ProseLine.number` to a location.
    locate_line: Callable[[int], SourceLocation]
    is_markdown: bool = False
    # The live figures that could not be expanded.
    findings: Sequence[Finding] = ()


def read_manuscript(path: Path, encoding: str, expander: FigureExpander) -> ParsedManuscript:
    """Parse the file at `path`. In Markdown, `expander` first replaces each live figure with its value."""
    data, file = read_manuscript_bytes(path), format_path(path)
    if is_word_document(path):
        return _parse_word(data, file)
    try:
        text = decode_text(data, encoding, "").text if data else ""
    except UnreadableFileError:
        raise MadminuteError(f"{file} is not a Word document (.docx), nor text in UTF-8 or {encoding}.") from None
    text = normalize_line_endings(text)
    if normalize_suffix(path) == ".txt":
        return parse_text(text, file, is_markdown=False)
    text, problems = expander.expand_text(text, "document")
    findings = [create_finding(problem, SourceLocation(file, line=index + 1)) for index, problem in problems]
    return parse_text(text, file, is_markdown=True)._replace(findings=findings)


def _parse_word(data: bytes, file: str) -> ParsedManuscript:
    # Text manuscripts do not need python-docx.
    from madminute.readers.word.document import open_document
    from madminute.readers.word.walker import DocumentWalker, WordTable

    lines: list[ProseLine] = []
    blocks: list[ProseLine | Grid | list[Cell]] = []
    locations_by_number: dict[int, SourceLocation] = {}
    row_locations: set[SourceLocation] = set()
    layout_locations: set[SourceLocation] = set()
    # By the location of the first row: a grid becomes a block when the walk reaches that row's paragraphs.
    pending_grids: dict[SourceLocation, Grid] = {}
    walker = DocumentWalker(open_document(data, file), file)
    for contents in chain([list(walker)], walker.iter_auxiliary_parts()):
        for part in contents:
            if isinstance(part, WordTable):
                row_locations.update(row.location for row in part.rows)
                # A row that only positions nested tables is read paragraph by paragraph, so each keeps its title.
                layout_locations.update(
                    row.location for row in part.rows if row.has_nested_table and not any(map(is_figure, row.cells))
                )
                for is_layout, group in groupby(part.rows, lambda row: row.location in layout_locations):
                    rows = [
                        [Cell(normalize_paragraphs(text), row.location) for text in row.cells]
                        for row in group
                        if row.cells
                    ]
                    if rows and not is_layout:
                        pending_grids[rows[0][0].location] = Grid(rows)
                continue
            if part.location in pending_grids:
                blocks.append(pending_grids.pop(part.location))
            number = part.location.line or 0
            locations_by_number[number] = part.location
            for text in filter(normalize_line, part.text.split("\n")):
                line = ProseLine(number, normalize_line(text), part.level, is_table_cell=part.location in row_locations)
                lines.append(line)
                if (part.location in layout_locations or not line.is_table_cell) and not _RULE.fullmatch(text):
                    # Authors also lay tables out with tabs or spaces.
                    cells = [] if part.level else _split_table_row(text, part.location, is_markdown=False)
                    blocks.append(cells or line)
        blocks += pending_grids.values()
        pending_grids.clear()
        # An empty heading keeps a footnote from inheriting the weapon that precedes it.
        blocks.append(ProseLine(0, "", rank=1))
    return ParsedManuscript(lines, list(_group_rows(blocks)), locations_by_number.__getitem__)


def parse_text(text: str, file: str, *, is_markdown: bool) -> ParsedManuscript:
    def locate_line(number: int) -> SourceLocation:
        return SourceLocation(file, line=number)

    split_lines = parse_markdown_lines if is_markdown else parse_plain_lines
    if is_markdown:
        text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        text = _CONTAINER_SYNTAX.sub("", text)
    html_grids, remainder = extract_html_tables(text, locate_line)
    raw_lines = remainder.split("\n")
    lines_by_number = {
        number: list(group) for number, group in groupby(split_lines(raw_lines), lambda line: line.number)
    }
    blocks: list[ProseLine | Grid | list[Cell]] = []
    for number, raw_line in enumerate(raw_lines, 1):
        lines = lines_by_number.get(number, [])
        if not raw_line.strip():
            blocks.append(Grid([]))
        elif not _RULE.fullmatch(raw_line):
            is_heading = any(line.is_heading for line in lines) and not raw_line.lstrip().startswith("#  ")
            cells = [] if is_heading else _split_table_row(raw_line, locate_line(number), is_markdown=is_markdown)
            blocks += [cells] if cells else lines
        blocks += html_grids.get(number, [])
    return ParsedManuscript(list(split_lines(text.split("\n"))), list(_group_rows(blocks)), locate_line, is_markdown)


def _split_table_row(raw_line: str, location: SourceLocation, *, is_markdown: bool) -> list[Cell]:
    """Split `raw_line` at borders, else at tabs, else at repeated spaces. Return no cells if it has no delimiter."""
    raw_line = re.sub("[│┃║]", "|", raw_line)
    if "|" in raw_line:
        texts = _BORDER.split(raw_line.lstrip("> \t").rstrip().removeprefix("|").removesuffix("|"))
    else:
        raw_line = _LINE_PREFIX.sub("", raw_line)
        # Cells pasted from a spreadsheet are tab-separated, so consecutive tabs delimit an empty cell.
        texts = raw_line.split("\t") if "\t" in raw_line.strip() else _GAP.split(raw_line.strip())
        if len(texts) == 1:
            return []
    return [Cell(_strip_markdown(text) if is_markdown else normalize_line(text), location) for text in texts]


def _strip_markdown(cell: str) -> str:
    """Return `cell` without inline markup. A leading dash, as in `-1`, is not parsed as a list marker."""
    texts = map(normalize_line, _LINE_BREAK_TAG.split(cell))
    return "\n".join(
        parse_markdown_line(0, text).text if re.search(r"[*_`~<&\[\\]", text) else text for text in texts
    ).strip()


def _group_rows(blocks: Iterable[ProseLine | Grid | list[Cell]]) -> Iterator[ProseLine | Grid]:
    """Merge each sequence of rows into a grid. An empty grid only ends such a sequence, and is dropped."""
    rows: list[list[Cell]] = []
    for block in chain(blocks, [Grid([])]):
        if isinstance(block, list):
            rows.append(block)
            continue
        if rows:
            yield Grid(rows)
            rows = []
        if isinstance(block, ProseLine) or block.rows:
            yield block
