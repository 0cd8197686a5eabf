"""Convert bold and italic formatting in a workbook's Description cells to Markdown."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from madminute.readers.formats.grid import CellAddress, Grid
from madminute.readers.formats.rich_text import Font, TextRun
from madminute.readers.tables.comments import find_comment_spans
from madminute.readers.tables.table import SourceTable, TextColumn
from madminute.readers.tables.translation_columns import parse_translation_header
from madminute_schemas.notation.text import is_blank_value, normalize_line

# A list, heading or blockquote marker, which must stay at the start of its line.
_BLOCK_PREFIX = re.compile(r"\s*(?:(?:[-*+]|[0-9]{1,9}[.)]|#{1,6}|>)\s+)*")


class _Delimiter(NamedTuple):
    symbol: str
    is_opening: bool


def apply_description_emphasis(grid: Grid, table: SourceTable) -> None:
    if not grid.metadata.emphasis:
        return
    if "description" in table.columns:
        table.columns["description"] = _convert_column(grid, table, table.columns["description"])
    for header, column in table.custom_columns.items():
        if (translation := parse_translation_header(header)) and translation.key == "description":
            table.custom_columns[header] = _convert_column(grid, table, column)


def _convert_column(grid: Grid, table: SourceTable, column: TextColumn) -> TextColumn:
    cells = []
    for row, text in zip(table.row_numbers, column.cells, strict=True):
        emphasis = grid.metadata.emphasis.get(CellAddress(row or 0, column.column_index or 0))
        cells.append(
            text if emphasis is None or is_blank_value(normalize_line(text)) else _apply_emphasis(text, emphasis)
        )
    return column._replace(cells=cells)


def _apply_emphasis(text: str, emphasis: Font | Sequence[TextRun]) -> str:
    runs = [TextRun(text, emphasis)] if isinstance(emphasis, Font) else emphasis
    plain_text = "".join(run.text for run in runs)
    # Emphasis markers around a comment would remain after its removal.
    markdown = convert_runs_to_markdown(_remove_comment_runs(runs, plain_text))
    if normalize_line(plain_text) == normalize_line(text):
        return markdown
    # `text` also contains the cells of the lower rows under a merged name.
    return text.replace(plain_text.strip(), markdown.strip(), 1)


def _remove_comment_runs(runs: Sequence[TextRun], text: str) -> Sequence[TextRun]:
    """`text` is the concatenated text of `runs`."""
    removed = {index for span in find_comment_spans(text) for index in span}
    if not removed:
        return runs
    characters = (TextRun(character, run.font) for run in runs for character in run.text)
    return [character for index, character in enumerate(characters) if index not in removed]


def convert_runs_to_markdown(runs: Sequence[TextRun]) -> str:
    """Convert `runs` line by line, because Markdown emphasis cannot span lines."""
    lines: list[list[TextRun]] = [[]]
    for run in runs:
        first, *remaining_lines = run.text.replace("\r", "").split("\n")
        lines[-1].append(TextRun(first, run.font))
        lines += [[TextRun(text, run.font)] for text in remaining_lines]
    return "\n".join(map(_convert_line_to_markdown, lines))


def _convert_line_to_markdown(runs: Sequence[TextRun]) -> str:
    text = "".join(run.text for run in runs)
    match = _BLOCK_PREFIX.match(text)
    prefix = match[0] if match else ""
    characters = [TextRun(character, run.font) for run in runs for character in run.text][len(prefix) :]
    # Adjacent `*` and `**` delimiters are ambiguous.
    italic_symbol = "_" if any(character.font.is_bold for character in characters) else "*"
    tokens: list[str | _Delimiter] = []
    for is_bold, bold_group in groupby(characters, key=lambda character: character.font.is_bold):
        bold_tokens: list[str | _Delimiter] = []
        for is_italic, italic_group in groupby(bold_group, key=lambda character: character.font.is_italic):
            italic_tokens: list[str | _Delimiter] = [character.text for character in italic_group]
            bold_tokens += _wrap_in_delimiters(italic_tokens, italic_symbol) if is_italic else italic_tokens
        tokens += _wrap_in_delimiters(bold_tokens, "**") if is_bold else bold_tokens
    return prefix + _serialize_tokens(tokens)


def _wrap_in_delimiters(tokens: list[str | _Delimiter], symbol: str) -> list[str | _Delimiter]:
    """Wrap `tokens` in `symbol`, leaving outer whitespace outside, as CommonMark's flanking rules require."""
    non_blank_indexes = [
        index for index, token in enumerate(tokens) if isinstance(token, _Delimiter) or not token.isspace()
    ]
    if not non_blank_indexes:
        return tokens
    start, end = non_blank_indexes[0], non_blank_indexes[-1] + 1
    return [*tokens[:start], _Delimiter(symbol, True), *tokens[start:end], _Delimiter(symbol, False), *tokens[end:]]


def _serialize_tokens(tokens: Sequence[str | _Delimiter]) -> str:
    """Join `tokens`. A letter that would stop an adjacent delimiter from flanking becomes a character reference."""
    texts = ["", *(token.symbol if isinstance(token, _Delimiter) else token for token in tokens), ""]
    delimiters = [(index, token) for index, token in enumerate(tokens, 1) if isinstance(token, _Delimiter)]
    is_stable = False
    while not is_stable:
        is_stable = True
        for index, delimiter in delimiters:
            inside, outside = (index + 1, index - 1) if delimiter.is_opening else (index - 1, index + 1)
            # Beside a digit or between capitals, the parser reads a single asterisk as multiplication.
            neighbours = texts[inside] + texts[outside]
            is_operator = delimiter.symbol == "*" and (neighbours.isupper() or not neighbours.isalpha())
            if texts[outside].isalnum() and (delimiter.symbol == "_" or is_operator or not texts[inside].isalnum()):
                texts[outside] = f"&#{ord(texts[outside])};"
                # The new reference may change the flanking of another delimiter.
                is_stable = False
    return "".join(texts)
