"""A fractional ROF is in words in the tables of manuscripts."""

from pathlib import Path

import pytest

import madminute
from support.factories import UZI, make_book, make_weapon_row, write_text_file
from support.word import read_word_tables

MARKER, CLOSING_MARKER = "<!-- madminute: table {} -->\n", "<!-- /madminute -->\n"


@pytest.fixture
def book():
    slow_row = make_weapon_row(Name="Slow", ROF="1/4", Override="ROF: heavy")
    return make_book(slow_row, UZI | {"ROF": "1/25", "RPM": "", "Override": "ROF: heavy"})


def write_region(cell):
    table = f"| Name | ROF |\n|:--|:-:|\n| Slow | {cell} |\n"
    return write_text_file("a.md", MARKER.format("columns=ROF") + table + CLOSING_MARKER)


def test_exported_tables_have_the_words_and_pass_proof(book):
    for name, data in book.render("markdown", "docx").items():
        Path(name).write_bytes(data)
        assert book.proof(name).findings == []
    for text in (Path("tables.md").read_text("utf-8"), str(read_word_tables("tables.docx"))):
        assert "1 in 4 Actions" in text and "1/25" in text


@pytest.mark.parametrize("options", ["", "columns=ROF"])
def test_synced_tables_have_the_words_and_pass_proof(book, options):
    path = write_text_file("a.md", MARKER.format(options) + CLOSING_MARKER)
    book.sync(path)
    text = Path(path).read_text("utf-8")
    assert "| 1 in 4 Actions |" in text and "| 1/25 |" in text and book.proof(path).findings == []


@pytest.mark.parametrize(("cell", "stale_count"), [("1/4", 0), ("1 in 4 Actions", 0), ("1 in 3 Actions", 1)])
def test_either_notation_is_proofread_and_replaced_in_a_region_without_a_checksum(book, cell, stale_count):
    path = write_region(cell)
    assert len(book.proof(path).stale) == stale_count
    book.sync(path)
    assert "| Slow | 1 in 4 Actions |" in Path(path).read_text("utf-8")


def test_an_annotated_rate_is_not_replaced(book):
    with pytest.raises(madminute.DataError):
        book.sync(write_region("1 in 4 Actions when braced"))
