"""A tokenizer for the content streams that Typst writes. pypdf's parser is many times slower."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

_MAX_PARENTHESIS_DEPTH = 40
_NUMBER = re.compile(rb"[-+]?[0-9.]+")


class UnsupportedOperatorError(Exception):
    """A content stream has an operator that the parser does not support. The message is the operator."""


def _build_string_pattern() -> bytes:
    """Balanced parentheses inside a PDF string need no escape."""
    pattern = rb"\((?:[^\\()]++|\\.)*+\)"
    for _ in range(_MAX_PARENTHESIS_DEPTH):
        pattern = rb"\((?:[^\\()]++|\\.|" + pattern + rb")*+\)"
    return pattern


_STRING = _build_string_pattern() + rb"|<[0-9A-Fa-f]*+>"
_NAME = rb"/[^\s/\[(<>]*+"
_PATH_OPERATOR = rb"(?:[mlcvyh]|re)(?![A-Za-z])"
_OPERAND = b"|".join([rb"[-+.0-9\s\[\]]++", _PATH_OPERATOR, _NAME, b"<<|>>", _STRING])
_OPERATION = re.compile(rb"((?:" + _OPERAND + rb")*+)([A-Za-z*]++|\Z|.)", re.DOTALL)
_TEXT_STRING = re.compile(rb"(" + _STRING + rb")", re.DOTALL)
# Typst starts a line with each `q` and `Q`, and escapes the line breaks in a string.
_BLOCK = re.compile(rb"\nq (((?:[-.0-9]++ ){4})([-.0-9]++) ([-.0-9]++) cm)([^\n]*+(?:\n(?![qQ])[^\n]*+)*+)\nQ")


def iter_blocks(content: bytes) -> Iterator[tuple[bytes, ...]]:
    """Split `content` at each innermost `q a b c d x y cm BODY Q`, the form in which Typst writes nearly every object.

    Yield the preceding operations, the `cm` operation, `a b c d`, `x`, `y` and the body. The last tuple has only the
    trailing operations.
    """
    parts = iter(_BLOCK.split(b"\n" + content))
    return zip_longest(*[parts] * (_BLOCK.groups + 1), fillvalue=b"")


def iter_operations(content: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield `(operands, operator)` pairs. Path construction operators count as operands of the painting operator."""
    for operands, operator in _OPERATION.findall(content):
        if operator:
            yield operands, operator


def parse_numbers(operands: bytes) -> list[float]:
    return list(map(float, _NUMBER.findall(operands)))


def format_numbers(values: Iterable[float]) -> bytes:
    return b" ".join([b"%.4f" % value for value in values])


def parse_text_operands(operands: bytes) -> tuple[bytes, float]:
    """Return the character codes of a `Tj` or `TJ` operation, and its total kerning in thousandths of an em."""
    parts = _TEXT_STRING.split(operands)
    escaped = b"".join(
        [
            string[1:-1] if string[:1] == b"(" else bytes.fromhex(string[1:-1].decode()).replace(b"\\", rb"\\")
            for string in parts[1::2]
        ]
    )
    # Apart from those of parentheses, the escape sequences that Typst writes are also Python's.
    escaped = escaped.replace(rb"\\", rb"\134").replace(rb"\(", b"(").replace(rb"\)", b")")
    kerning = sum(map(float, b" ".join(parts[::2]).translate(None, b"[]").split()))
    return escaped.decode("unicode_escape").encode("latin-1"), kerning
