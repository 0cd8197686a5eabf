"""Decode text files."""

import codecs
import re
from typing import NamedTuple

from madminute.findings import file_codes
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import quote_value
from madminute.readers.formats.grid import create_unreadable_error

BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_WORD = re.compile(r"[^\s,;|\"]+")
# Symbols that occur next to letters in English. Any other may be a misdecoded letter: Ł becomes £, and a DOS é becomes
# ‚.
_SYMBOLS_BETWEEN_LETTERS = "’–—…•·"
_SYMBOLS_ADJACENT_TO_LETTERS = _SYMBOLS_BETWEEN_LETTERS + "‘“”«»×°®™©½¼¾²†‡§"


class DecodedText(NamedTuple):
    text: str
    is_unicode: bool


def decode_text(data: bytes, encoding: str, hint: str) -> DecodedText:
    """Decode `data` by its byte-order mark, else as UTF-8, else as `encoding` (cp1252 if empty).

    Raises `UnreadableFileError` with `hint` if all three fail.
    """
    from bs4 import UnicodeDammit

    encoding = encoding or "cp1252"
    result = UnicodeDammit(data, user_encodings=["utf-8", encoding])
    text = result.unicode_markup or ""
    used_encoding = codecs.lookup(result.original_encoding or "ascii").name
    # UnicodeDammit guesses another encoding if all of these fail. A guess is rejected.
    allowed_encodings = {
        codecs.lookup(name).name for name in ("utf-8", encoding, result.detector.sniffed_encoding) if name
    }
    if used_encoding not in allowed_encodings or result.contains_replacement_characters or "\0" in text:
        raise create_unreadable_error(f"This is not a workbook, nor text in UTF-8, UTF-16 or {encoding}.", hint)
    return DecodedText(text, is_unicode=used_encoding.startswith("utf"))


def check_assumed_encoding(text: str, file: str) -> list[Finding]:
    """Return a warning for the first word in `text` that another single-byte encoding would decode differently."""
    for line_number, line in enumerate(text.splitlines(), 1):
        if line.isascii():
            continue
        for word in _WORD.findall(line):
            if _is_encoding_sensitive(word):
                return [
                    create_finding(
                        file_codes.ASSUMED_ENCODING(value=quote_value(word)), SourceLocation(file, line=line_number)
                    )
                ]
    return []


def _is_encoding_sensitive(word: str) -> bool:
    for match in _NON_ASCII.finditer(word):
        neighbours = word[: match.start()][-1:] + word[match.end() :][:1]
        adjacent_letter_count = sum(map(str.isalpha, neighbours))
        expected_symbols = _SYMBOLS_BETWEEN_LETTERS if adjacent_letter_count == 2 else _SYMBOLS_ADJACENT_TO_LETTERS
        if match[0].isalpha() or (adjacent_letter_count and match[0] not in expected_symbols):
            return True
    return False
