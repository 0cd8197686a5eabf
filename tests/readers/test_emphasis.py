"""Bold and italic in a workbook's Description."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import madminute
from madminute.config.labels import load_labels
from madminute.prose.document import ParseOptions
from madminute.prose.parser import parse_document
from madminute.readers.formats.rich_text import Font, TextRun
from madminute.readers.formats.xlsx import prefilter
from madminute.readers.tables.emphasis import convert_runs_to_markdown
from support.factories import export_weapons
from support.formatted_workbooks import copy_workbook, write_emphasis_workbook


@pytest.mark.parametrize("kind", ["xlsx", "large xlsx", "large inline xlsx", "ods", "xls"])
def test_only_description_preserves_bold_and_italic(kind, monkeypatch):
    if "large" in kind:
        monkeypatch.setattr(prefilter, "MIN_PREFILTER_BYTES", 0)
    path = (
        write_emphasis_workbook(constant_memory="inline" in kind) if "xlsx" in kind else copy_workbook("emphasis", kind)
    )
    luger, mauser, borchardt = export_weapons(madminute.load(path))
    assert luger["description"] == "It is **very** good.\nThe *Parabellum*."
    assert (luger["name"], luger["notes"]) == ("Luger", "A plain note.")
    assert (mauser["description"], borchardt["description"]) == ("*All of it.*", None)


def test_a_list_set_in_bold_is_still_a_list():
    assert convert_runs_to_markdown([TextRun("- one\n- two", Font(is_bold=True))]) == "- **one**\n- **two**"


FONTS = st.builds(lambda bold, italic: Font(is_bold=bold, is_italic=italic), st.booleans(), st.booleans())


@given(st.lists(st.builds(TextRun, st.text("aB1 !,(:é", min_size=1, max_size=4), FONTS), min_size=1, max_size=6))
def test_each_letter_keeps_its_font_wherever_the_font_changes(runs):
    paragraphs = parse_document(convert_runs_to_markdown(runs), ParseOptions(load_labels(), is_cell=True)).blocks
    printed = [
        (letter, span.bold, span.italic) for paragraph in paragraphs for span in paragraph.spans for letter in span.text
    ]
    expected = [(letter, run.font.is_bold, run.font.is_italic) for run in runs for letter in run.text]
    assert [character for character in printed if character[0] != " "] == [
        character for character in expected if character[0] != " "
    ]
