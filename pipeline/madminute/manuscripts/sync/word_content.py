"""Parsing the XML of a Word region into blocks, and storing its checksum in a hidden bookmark."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from docx.document import Document
from docx.oxml.ns import qn
from lxml import etree

from madminute.chapters.region_content import Block, BlockKind
from madminute.readers.word.text import (
    CELL_TAG,
    PARAGRAPH_TAG,
    ROW_TAG,
    TABLE_TAG,
    VALUE_ATTRIBUTE,
    Element,
    is_property_enabled,
    iter_children,
)

BOOKMARK_TAGS = (qn("w:bookmarkStart"), qn("w:bookmarkEnd"))
_ID, _NAME = qn("w:id"), qn("w:name")
# Word hides a bookmark whose name starts with an underscore. Names must be unique, and at most 40 characters long.
_CHECKSUM_BOOKMARK = re.compile(r"_madminute_([0-9a-f]+)_[0-9]+")
_TEXT_TAGS = (qn("w:t"), qn("m:t"), qn("w:instrText"), qn("w:delText"))
_TEXT, _RUN, _RUN_PROPERTIES = qn("w:t"), qn("w:r"), qn("w:rPr")
_CHARACTERS = {PARAGRAPH_TAG: " ", qn("w:tab"): " ", qn("w:br"): " ", qn("w:cr"): " ", qn("w:noBreakHyphen"): "-"}
# The templates insert these to control line breaking, and to keep text from parsing as a marker.
_INVISIBLE_CHARACTERS = str.maketrans("", "", "\u200b\u2060")


def _parse_qualified_names(names: str) -> list[str]:
    return [qn(name if ":" in name else f"w:{name}") for name in names.split()]


# Word rewrites properties at each save, so only those in `_LABELS` and `_EMPHASIS_TAGS` are significant.
_PROPERTY_TAGS = set(_parse_qualified_names("pPr rPr tblPr tblPrEx tblGrid trPr tcPr"))
# Any other element is reported, so that an unknown feature is never deleted.
_PLAIN_TAGS = {
    *_parse_qualified_names(
        "p r t tbl tr tc tab br cr noBreakHyphen softHyphen proofErr lastRenderedPageBreak smartTag smartTagPr"
    ),
    *_parse_qualified_names("attr bookmarkStart bookmarkEnd"),
}
_EMPHASIS_TAGS = set(_parse_qualified_names("b i u strike dstrike highlight vertAlign smallCaps caps vanish"))
_LABELS = {
    tag: label
    for names, label in (
        ("ins del moveFrom moveTo cellIns cellDel cellMerge tblGridChange", "tracked changes"),
        ("rPrChange pPrChange tblPrChange trPrChange tcPrChange", "tracked changes"),
        ("commentRangeStart commentRangeEnd commentReference", "a comment"),
        ("footnoteReference endnoteReference", "a footnote"),
        ("drawing pict object", "a picture or a text box"),
        ("sectPr", "a section break"),
        ("fldChar fldSimple instrText", "a field"),
        ("m:oMath m:oMathPara", "an equation"),
        ("hyperlink", "a link"),
        ("sdt", "a content control"),
        ("sym", "a symbol"),
    )
    for tag in _parse_qualified_names(names)
}
_RANGE_NAMES = ("commentRange", "moveFromRange", "moveToRange", "perm")
_KINDS_BY_STYLE: dict[str | None, BlockKind] = {
    "weapon name": "name",
    "weapon profile": "text",
    "weapon note": "text",
    "weapon source": "source",
}


def parse_word_region(elements: Sequence[Element], style_names: Mapping[str, str]) -> list[Block]:
    """`style_names` maps each style id to its name in lower case."""
    blocks = []
    for element in elements:
        if element.tag == TABLE_TAG:
            is_generated = _get_style_name(element, "w:tblPr", "w:tblStyle", style_names) == "weapon table"
            for index, row in enumerate(iter_children(element, ROW_TAG)):
                cells = tuple(map(_get_text, iter_children(row, CELL_TAG)))
                blocks.append(Block(("row" if index else "header") if is_generated else "other", cells))
        elif text := _get_text(element):
            style = _get_style_name(element, "w:pPr", "w:pStyle", style_names)
            blocks.append(Block(_KINDS_BY_STYLE.get(style, "other"), (text,)))
        blocks += dict.fromkeys(_find_objects(element))
    return blocks


def _get_style_name(element: Element, properties: str, tag: str, style_names: Mapping[str, str]) -> str | None:
    reference = element.find(f"{qn(properties)}/{qn(tag)}")
    return None if reference is None else style_names.get(reference.get(VALUE_ATTRIBUTE, ""))


def _get_text(element: Element) -> str:
    """Return the text in `element`, hidden text included, with whitespace collapsed."""
    parts = (
        (part.text or "") if part.tag == _TEXT else _CHARACTERS[str(part.tag)]
        for part in element.iter(_TEXT, *_CHARACTERS)
    )
    return " ".join("".join(parts).translate(_INVISIBLE_CHARACTERS).split())


def _find_objects(element: Element) -> Iterator[Block]:
    if element.tag in _PROPERTY_TAGS:
        yield from (Block("object", (), _LABELS[str(part.tag)]) for part in element.iter() if part.tag in _LABELS)
    elif element.tag == qn("w:br") and element.get(qn("w:type")) in ("page", "column"):
        yield Block("object", (), "a page or column break")
    elif element.tag in _PLAIN_TAGS:
        if element.tag == _RUN and _has_emphasis(element) and (text := _get_text(element)):
            yield Block("object", (text,), "manual formatting")
        for child in element.iterchildren(etree.Element):
            yield from _find_objects(child)
    else:
        labels = (_LABELS[str(part.tag)] for part in element.iter() if part.tag in _LABELS)
        text = "".join(part.text or "" for part in element.iter(*_TEXT_TAGS)).strip()
        yield Block("object", (text,), next(labels, f"a Word element, {etree.QName(element).localname}"))


def _has_emphasis(run: Element) -> bool:
    return any(
        setting.tag in _EMPHASIS_TAGS
        and is_property_enabled(setting)
        and setting.get(VALUE_ATTRIBUTE) not in ("none", "baseline")
        for properties in run.iterchildren(_RUN_PROPERTIES)
        for setting in properties
    )


def has_partial_range(elements: Sequence[Element]) -> bool:
    """Return whether a field, comment or other range has only one of its ends in `elements`."""
    field_depth = 0
    range_ends: Counter[tuple[str, str | None]] = Counter()
    range_tags = [qn(f"w:{name}{end}") for name in _RANGE_NAMES for end in ("Start", "End")]
    for part in (part for element in elements for part in element.iter(qn("w:fldChar"), *range_tags)):
        if field_part := part.get(qn("w:fldCharType")):
            if field_part != "begin" and field_depth == 0:
                return True
            field_depth += {"begin": 1, "end": -1}.get(field_part, 0)
        else:
            range_ends[str(part.tag).removesuffix("Start").removesuffix("End"), part.get(_ID)] += 1
    return field_depth > 0 or 1 in range_ends.values()


class ChecksumBookmarks:
    """Each region's checksum is in the name of an empty bookmark in its closing marker's paragraph."""

    def __init__(self, document: Document) -> None:
        used_ids = {element.get(_ID) for element in document.element.iter(*BOOKMARK_TAGS, *_LABELS)}
        self._unused_ids = (str(number) for number in count(1) if str(number) not in used_ids)
        self._used_names = {element.get(_NAME) for element in document.element.iter(BOOKMARK_TAGS[0])}

    def read_checksum(self, paragraph: Element) -> str | None:
        return next((checksum for _, checksum in _find_checksum_bookmarks(paragraph)), None)

    def write_checksum(self, paragraph: Element, checksum: str) -> None:
        # Word renumbers bookmark ids when it saves, so an unused id does not imply an unused name.
        names = (f"_madminute_{checksum}_{number}" for number in count(len(self._used_names)))
        name = next(name for name in names if name not in self._used_names)
        self._used_names.add(name)
        for bookmark, _ in _find_checksum_bookmarks(paragraph):
            bookmark.set(_NAME, name)
            return
        bookmark_id = next(self._unused_ids)
        etree.SubElement(paragraph, BOOKMARK_TAGS[0], {_ID: bookmark_id, _NAME: name})
        etree.SubElement(paragraph, BOOKMARK_TAGS[1], {_ID: bookmark_id})


def _find_checksum_bookmarks(paragraph: Element) -> Iterator[tuple[Element, str]]:
    for bookmark in paragraph.iter(BOOKMARK_TAGS[0]):
        if match := _CHECKSUM_BOOKMARK.fullmatch(bookmark.get(_NAME, "")):
            yield bookmark, match[1]
