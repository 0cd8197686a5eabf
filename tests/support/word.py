"""Word manuscripts for tests."""

from pathlib import Path

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

AUTHOR_ATTRIBUTES = 'w:id="1" w:author="Editor"'


def make_element(tag, inner_xml="", attributes=""):
    return parse_xml(f"<w:{tag} {nsdecls('w')} {attributes}>{inner_xml}</w:{tag}>")


def make_run_xml(text, formatting=""):
    return f'<w:r><w:rPr>{formatting}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def write_word_manuscript(name, *blocks):
    """A block is a paragraph's text (a heading, after `# `), a table's rows, or an element."""
    document = docx.Document()
    for block in blocks:
        if isinstance(block, list):
            table = document.add_table(0, len(block[0]))
            for row in block:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        elif not isinstance(block, str):
            document.element.body.sectPr.addprevious(block)
        elif block.startswith("# "):
            document.add_heading(block[2:])
        else:
            document.add_paragraph(block)
    document.save(name)
    return Path(name)


def read_word_tables(path):
    return [[[cell.text for cell in row.cells] for row in table.rows] for table in docx.Document(path).tables]
