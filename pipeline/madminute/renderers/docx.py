"""The `docx` output: `tables.docx`."""

import io
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from madminute.renderers.book.page_sizes import get_book_page_size
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResult
from madminute.renderers.word_tables import TWIPS_PER_POINT, WordArea

_CONTENT_TYPE_PREFIX = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_RELATIONSHIPS_NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE_NAMESPACE = "http://schemas.openxmlformats.org/package/2006"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# Without this setting, Word opens the document in Compatibility Mode. 15 is the mode of Word 2013 and later.
_SETTINGS = (
    '<w:settings xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:compat>'
    '<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/>'
    "</w:compat></w:settings>"
)


class WordPage(NamedTuple):
    """A page's size and its left and right margin, in twips."""

    width: int
    height: int
    margin: int = 720


def _format_relationships(**targets_by_type: str) -> str:
    relationships = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONSHIPS_NAMESPACE}/{relationship_type}" Target="{target}"/>'
        for number, (relationship_type, target) in enumerate(targets_by_type.items(), start=1)
    )
    return f'{_DECLARATION}<Relationships xmlns="{_PACKAGE_NAMESPACE}/relationships">{relationships}</Relationships>'


def render_docx(context: RenderContext) -> Iterator[RenderResult]:
    size = get_book_page_size(context.settings)
    page = WordPage(round(size.width * TWIPS_PER_POINT), round(size.height * TWIPS_PER_POINT))
    area = WordArea(page.width - 2 * page.margin)
    parts = {
        "[Content_Types].xml": f'{_DECLARATION}<Types xmlns="{_PACKAGE_NAMESPACE}/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{_CONTENT_TYPE_PREFIX}.document.main+xml"/>'
        f'<Override PartName="/word/settings.xml" ContentType="{_CONTENT_TYPE_PREFIX}.settings+xml"/>'
        f'<Override PartName="/word/styles.xml" ContentType="{_CONTENT_TYPE_PREFIX}.styles+xml"/></Types>',
        "_rels/.rels": _format_relationships(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": _format_relationships(styles="styles.xml", settings="settings.xml"),
        "word/settings.xml": _DECLARATION + _SETTINGS,
        "word/document.xml": context.render_template("word_document.xml.j2", page=page, area=area),
        "word/styles.xml": context.render_template("word_styles.xml.j2"),
    }
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, xml in parts.items():
            # A bare ZipInfo has a fixed date, so the output is reproducible.
            member = zipfile.ZipInfo(name)
            member.create_system = 0
            archive.writestr(member, xml, zipfile.ZIP_DEFLATED)
    yield RenderResult({"tables.docx": output.getvalue()})
