"""Workbooks with non-standard markup are still read."""

import io
import re
from pathlib import Path

import pytest
import xlrd

import madminute
from madminute.readers.formats.xlsx import prefilter
from support.factories import CASES_DIRECTORY, list_cells_and_codes
from support.readers import FAULTS_DIRECTORY, list_printed_values, list_weapon_names, rewrite_workbook_parts


def convert_to_backslashes(name, content):
    return name.replace("/", "\\"), content


def rename_xl_directory(name, content):
    return name.replace("xl/", "book/"), content.replace(b"xl/", b"book/")


def remove_addresses(name, content):
    return name, re.sub(rb' r="[A-Z]*[0-9]+"', b"", content) if "worksheets/" in name else content


def add_namespace_prefixes(name, content):
    if "worksheets/" in name or "sharedStrings" in name:
        content = re.sub(rb"<(/?)(?=[a-z])", rb"<\1x:", content).replace(b"xmlns=", b"xmlns:x=")
    return name, content


def convert_to_single_quotes(name, content):
    return name, content.replace(b'"', b"'")


def add_indentation(name, content):
    return name, content.replace(b"><", b">\n  <")


@pytest.mark.parametrize("min_prefilter_bytes", [prefilter.MIN_PREFILTER_BYTES, 0])
@pytest.mark.parametrize(
    "transform",
    [
        convert_to_backslashes,
        rename_xl_directory,
        remove_addresses,
        add_namespace_prefixes,
        convert_to_single_quotes,
        add_indentation,
    ],
)
def test_strikethrough_is_read_from_nonstandard_markup(transform, min_prefilter_bytes, monkeypatch):
    monkeypatch.setattr(prefilter, "MIN_PREFILTER_BYTES", min_prefilter_bytes)
    book = madminute.load(rewrite_workbook_parts(FAULTS_DIRECTORY / "struck-first.xlsx", transform))
    assert (list_printed_values(book, "cap"), book.findings) == (["8"], [])


def test_unparsable_formatting_gets_a_warning():
    def insert_control_character(name, content):
        return name, content.replace(b"Calibri", b"Calibri\x01")

    book = madminute.load(rewrite_workbook_parts(FAULTS_DIRECTORY / "subscript.xlsx", insert_control_character))
    assert (list_weapon_names(book), list_cells_and_codes(book)) == (["CO2 pistol"], [(None, "unseen-formatting")])


def test_an_xls_that_xlrd_rejects_is_still_read():
    data = (CASES_DIRECTORY / "workbook/weapons.xls").read_bytes()
    # Each STYLE record becomes a PALETTE that is too short.
    Path("a.xls").write_bytes(data.replace(b"\x93\x02\x04\x00", b"\x92\x00\x04\x00"))
    with pytest.raises(xlrd.XLRDError):
        xlrd.open_workbook("a.xls", formatting_info=True, logfile=io.StringIO())
    book = madminute.load("a.xls")
    assert len(list_weapon_names(book)) == 5
    assert "unseen-formatting" in [finding.code for finding in book.findings]
