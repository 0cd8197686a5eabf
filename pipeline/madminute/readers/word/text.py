"""Extract the text of a Word document, with all tracked changes accepted."""

from collections.abc import Iterator

from docx.oxml.ns import qn
from lxml import etree

from madminute.readers.formats.rich_text import SUPERSCRIPT_TRANSLATION

Element = etree._Element

PARAGRAPH_TAG, TABLE_TAG, ROW_TAG, CELL_TAG, VALUE_ATTRIBUTE = map(qn, ("w:p", "w:tbl", "w:tr", "w:tc", "w:val"))
_RUN, _TEXT, _SYMBOL, _RUN_FORMAT, _PARAGRAPH_FORMAT = map(qn, ("w:r", "w:t", "w:sym", "w:rPr", "w:pPr"))
_DELETION_TAGS = (qn("w:del"), qn("w:moveFrom"))
# A text box is stored twice, the second time for older programs.
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_MATH_RUN, _MATH_TEXT = map(qn, ("m:r", "m:t"))
# Word stores a symbol font's characters at U+F000 plus their code in that font. This maps those that occur in stats.
_SYMBOL_FONT = {0xF000 + ord(character): character for character in " !#%&()*+,./0123456789:;<=>?[]_|"} | {
    0xF000 + code: character for code, character in zip(b"\x2d\xa4\xb0\xb1\xb4\xb7\xbe\xd7", "−⁄°±×•—⋅", strict=True)
}


def iter_children(parent: Element, *tags: str) -> Iterator[Element]:
    """Yield the nearest descendants of `parent` with one of `tags`, skipping tracked deletions and fallback content."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in (*_DELETION_TAGS, _FALLBACK):
            yield from iter_children(child, *tags)


def is_joined_to_next(paragraph: Element) -> bool:
    """Return whether the paragraph mark of `paragraph` is a tracked deletion."""
    paragraph_format = next(paragraph.iterchildren(_PARAGRAPH_FORMAT), None)
    return paragraph_format is not None and next(paragraph_format.iter(*_DELETION_TAGS), None) is not None


def is_property_enabled(toggle_property: Element | None) -> bool:
    return toggle_property is not None and toggle_property.get(VALUE_ATTRIBUTE) not in ("0", "false", "off")


def extract_paragraph_text(paragraph: Element, *, include_hidden: bool = False) -> str:
    """Concatenate the runs under `paragraph`. Equations are linearized: a stacked fraction becomes `1/2`."""
    text = ""
    for element in iter_children(paragraph, _RUN, _MATH_RUN, qn("m:f"), qn("m:sup"), qn("m:d")):
        if element.tag in (_RUN, _MATH_RUN):
            text += _extract_run_text(element, include_hidden)
        elif element.tag == qn("m:f"):
            operands = [
                extract_paragraph_text(operand, include_hidden=include_hidden)
                for operand in iter_children(element, qn("m:num"), qn("m:den"))
            ]
            if any(operands):
                # The space keeps the mixed number 1 1/2 distinct from 11/2.
                text += (" " if text[-1:].isdigit() else "") + "/".join(operands)
        elif element.tag == qn("m:sup"):
            text += extract_paragraph_text(element, include_hidden=include_hidden).translate(SUPERSCRIPT_TRANSLATION)
        else:
            text += f"({extract_paragraph_text(element, include_hidden=include_hidden)})"
    return text


def _extract_run_text(run: Element, include_hidden: bool) -> str:
    text = ""
    is_superscript = False
    # In an equation, a tracked insertion is inside the run.
    for part in iter_children(run, _TEXT, _MATH_TEXT, _RUN_FORMAT) if run.tag == _MATH_RUN else run:
        if part.tag in (_TEXT, _MATH_TEXT):
            text += (part.text or "").translate(_SYMBOL_FONT)
        elif part.tag == _RUN_FORMAT:
            if not include_hidden and is_property_enabled(part.find(qn("w:vanish"))):
                return ""
            is_superscript = any(
                alignment.get(VALUE_ATTRIBUTE) == "superscript" for alignment in part.iterchildren(qn("w:vertAlign"))
            )
        elif part.tag == _SYMBOL:
            symbol = _decode_symbol(part.get(qn("w:char"), ""))
            text += symbol.translate(_SYMBOL_FONT) if part.get(qn("w:font")) == "Symbol" else symbol
        else:
            text += _CHARACTERS.get(str(part.tag), "")
    # Otherwise 20 followed by a footnote 1 would be read as 201.
    return text.translate(SUPERSCRIPT_TRANSLATION) if is_superscript else text


def _decode_symbol(code: str) -> str:
    try:
        return chr(int(code, 16))
    except ValueError:
        return ""
