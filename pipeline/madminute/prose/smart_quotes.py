"""Curly quotation marks and apostrophes, in prose that also has feet and inches."""

import re

from madminute.config.labels import Labels

_QUOTE_MARK = re.compile("[\"'“”‘’]")
_OPENING_QUOTE_PREDECESSORS = "([{/-–—“‘\"'"
# Words that start with an apostrophe: the Winchester '73, the '90s, 'em. A mark that is closed later opens a quotation.
_ELISION = re.compile(r"'(?:[0-9]0s\b|[0-9]{2}(?![\w'])(?![^']*[^\Ws]'(?!\w))|(?:em|tis|twas|til|n)\b)", re.IGNORECASE)
_MAX_QUOTATION_LENGTH = 1000


def apply_smart_quotes(text: str, labels: Labels) -> str:
    return "".join(convert_quote_characters(text, labels))


def convert_quote_characters(text: str, labels: Labels) -> list[str]:
    """Return the replacement for each character of the paragraph `text`, with the quotation marks of `labels`."""
    characters = list(text)
    is_open = dict.fromkeys("\"'", False)
    for match in _QUOTE_MARK.finditer(text):
        offset, mark = match.start(), match[0]
        straight = '"' if mark in '"“”' else "'"
        if mark != straight:
            is_open[straight] = mark in "“‘"
        elif _is_apostrophe(text, offset):
            characters[offset] = "’"
        elif _is_opening_quote(text, offset):
            characters[offset], is_open[mark] = _get_quotation_marks(mark, labels)[0], True
        elif not _is_feet_or_inches_mark(text, offset, in_quotation=is_open[mark]):
            characters[offset], is_open[mark] = _get_quotation_marks(mark, labels)[1], False
    return characters


def _get_quotation_marks(straight_mark: str, labels: Labels) -> tuple[str, str]:
    label_key = "quote.double" if straight_mark == '"' else "quote.single"
    opening, _, closing = labels.format(label_key, text="\0").partition("\0")
    return opening, closing


def _is_apostrophe(text: str, offset: int) -> bool:
    if text[offset] != "'":
        return False
    if _is_opening_quote(text, offset):
        return _ELISION.match(text, offset, offset + 200) is not None
    # In 5'x3' the letter is a multiplication sign.
    return text[offset + 1 : offset + 2].isalpha() and not re.match("x[0-9]", text[offset + 1 : offset + 3])


def _is_opening_quote(text: str, offset: int) -> bool:
    before, after = text[offset - 1 : offset], text[offset + 1 : offset + 2]
    if not after or after.isspace():
        return False
    if not before or before.isspace():
        return True
    # After a dash, a mark may also close speech that breaks off.
    return before in _OPENING_QUOTE_PREDECESSORS and before != text[offset] and after not in ",;:!?)"


def _is_feet_or_inches_mark(text: str, offset: int, *, in_quotation: bool) -> bool:
    """A mark after a digit means feet or inches, unless no later mark can close the open quotation: "Model 29"."""
    mark = text[offset]
    if not _is_after_digit(text, offset):
        return False
    if not in_quotation:
        return True
    for match in re.compile(mark).finditer(text, offset + 1, offset + _MAX_QUOTATION_LENGTH):
        if _is_apostrophe(text, match.start()):
            continue
        if _is_opening_quote(text, match.start()):
            return False
        if not _is_after_digit(text, match.start()):
            return True
    return False


def _is_after_digit(text: str, offset: int) -> bool:
    """Inches may be typed as two apostrophes."""
    return text[max(0, offset - 2) : offset].rstrip(text[offset])[-1:].isnumeric()
