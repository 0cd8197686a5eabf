"""Updating the regions of a Word manuscript. Outside the markers, only missing styles are added."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from itertools import takewhile

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree

from madminute.chapters.region_content import RegionContent, compute_checksum
from madminute.findings import output_codes
from madminute.findings.errors import MadminuteError
from madminute.findings.finding import SourceLocation, create_finding
from madminute.manuscripts.sync.region_renderer import RegionRenderer, SyncResult, create_stale_region_finding
from madminute.manuscripts.sync.word_content import (
    BOOKMARK_TAGS,
    ChecksumBookmarks,
    has_partial_range,
    parse_word_region,
)
from madminute.manuscripts.sync.word_styles import StyleMerger
from madminute.manuscripts.sync.word_text_widths import TextWidths
from madminute.readers.markers import Marker, parse_marker
from madminute.readers.regions import InvalidMarkerError, create_bad_marker_finding, find_regions
from madminute.readers.word.document import open_document
from madminute.readers.word.text import CELL_TAG, Element
from madminute.readers.word.walker import DocumentWalker, WordParagraph
from madminute.renderers.jinja.template_files import create_template_error
from madminute.renderers.word_tables import WordArea

# As a marker is typed, AutoCorrect makes a dash of `--` and an arrow of `-->`.
_CORRECTED_OPENING = re.compile("<![–—]")
_CORRECTED_CLOSING = re.compile("[–—]>|-?[→⟶🡪\uf0e0]")

_PARTIAL_RANGE = output_codes.REGION_IN_USE(
    subject="one end of a field, comment or other range",
    hint="Move all of it outside the markers, or delete it. Removing one end would corrupt the document.",
)


def sync_word(data: bytes, display_name: str, region_renderer: RegionRenderer) -> SyncResult:
    document = open_document(data, display_name)
    paragraphs = [
        part for part in DocumentWalker(document, display_name, include_hidden=True) if isinstance(part, WordParagraph)
    ]
    regions, errors = find_regions(_iter_markers(paragraphs), lambda index: paragraphs[index].location)
    styles = StyleMerger(
        document, _parse_rendered_xml(region_renderer.render_template("word_styles.xml.j2"), "word_styles.xml.j2")
    )
    widths = TextWidths(document)
    bookmarks, style_names = ChecksumBookmarks(document), styles.get_names_by_id()
    stale_findings, is_changed = [], False
    for region in regions:
        opening, closing = paragraphs[region.start_index].element, paragraphs[region.end_index].element
        try:
            old_elements = _get_region_blocks(opening, closing)
            area = WordArea(widths.get_width_at(opening), styles.table_font_size)
            new_elements = list(
                _parse_rendered_xml(
                    region_renderer.render_region("word_region.xml.j2", region.request, area=area), "word_region.xml.j2"
                )
            )
        except InvalidMarkerError as error:
            errors.append(create_bad_marker_finding(str(error), region.location))
            continue
        generated = parse_word_region(new_elements, {})
        content = RegionContent(parse_word_region(old_elements, style_names), bookmarks.read_checksum(closing))
        if not content.has_same_text(generated):
            errors += region_renderer.find_losses(region, content, generated)
            if has_partial_range(old_elements):
                errors.append(create_finding(_PARTIAL_RANGE, region.location))
            stale_findings.append(create_stale_region_finding(region))
            styles.remap_style_references(new_elements)
            _replace_blocks(old_elements, new_elements, closing)
            is_changed = True
        if content.stored_checksum != (checksum := compute_checksum(generated)):
            bookmarks.write_checksum(closing, checksum)
            is_changed = True
    return SyncResult(
        _serialize_document(data, document, display_name) if is_changed else data, bool(regions), stale_findings, errors
    )


def _iter_markers(paragraphs: Sequence[WordParagraph]) -> Iterator[Marker]:
    for index, paragraph in enumerate(paragraphs):
        if "<!" not in paragraph.text:
            continue
        uncorrected_text = _CORRECTED_CLOSING.sub("-->", _CORRECTED_OPENING.sub("<!--", paragraph.text))
        if marker := parse_marker(uncorrected_text, index):
            yield marker


def _get_region_blocks(opening: Element, closing: Element) -> list[Element]:
    is_enclosed = next(opening.iterancestors(CELL_TAG, qn("w:txbxContent")), None) is not None
    if is_enclosed or opening.getparent() is not closing.getparent():
        raise InvalidMarkerError("Both of a region's markers must be in the main text, not in a table or a text box.")
    return list(takewhile(lambda block: block is not closing, opening.itersiblings()))


def _parse_rendered_xml(xml: str, template: str) -> Element:
    try:
        return parse_xml(xml.strip().encode())
    except etree.XMLSyntaxError as error:
        raise create_template_error(f"What it writes is not XML: {error.msg}.", SourceLocation(template)) from None


def _replace_blocks(old_elements: Sequence[Element], new_elements: Sequence[Element], closing: Element) -> None:
    body = next(closing.iterancestors())
    for block in old_elements:
        # Cross-references need their bookmarks, which move to the start of the region.
        for bookmark in list(block.iter(*BOOKMARK_TAGS)):
            closing.addprevious(bookmark)
        if block.tag not in BOOKMARK_TAGS:
            # lxml is slow to remove a large table unless it is cleared first.
            block.clear()
            body.remove(block)
    for block in new_elements:
        # lxml takes quadratic time to move a table between documents, so its children are moved instead.
        copy = body.makeelement(block.tag, block.attrib)
        closing.addprevious(copy)
        copy.extend(list(block))


def _serialize_document(original: bytes, document: Document, display_name: str) -> bytes:
    """Return `original` with the main and styles parts of `document`. `Document.save` would drop unlinked parts."""
    styles_part = document.part.part_related_by(RELATIONSHIP_TYPE.STYLES)
    changed = {part.partname.membername: part.blob for part in (document.part, styles_part)}
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(original)) as source, zipfile.ZipFile(output, "w") as archive:
        if not changed.keys() <= set(source.namelist()):
            raise MadminuteError(
                f"{display_name} has no styles yet. Open it in Word or LibreOffice, save it, and try again."
            )
        for member in source.infolist():
            archive.writestr(member, changed.get(member.filename) or source.read(member))
    return output.getvalue()
