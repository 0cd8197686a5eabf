"""Locating weapons in a PDF, whatever its layout."""

from types import SimpleNamespace

import pytest
import typst

from madminute.watch.preview.pdf_layout import read_pdf_layout


def locate_weapons(source, *names):
    """Return the page index and the horizontal position of each of `names` that the Typst `source` prints."""
    pdf = typst.compile(f"#set page(width: 400pt, height: 400pt, margin: 20pt)\n{source}".encode())
    weapons = [SimpleNamespace(id=name, name=name, section_title="Pistols") for name in names]
    anchors = read_pdf_layout(pdf, weapons).anchors
    return {anchor.weapon_id: (anchor.page_index, round(anchor.x, 1)) for anchor in anchors if anchor.weapon_id}


def test_bookmark_in_the_weapons_section_outranks_a_chapter_heading():
    source = "= History\n== Luger\n#pagebreak()\n#columns(2)[\n= PISTOLS\n#colbreak()\n== Luger\n]"
    assert locate_weapons(source, "Luger") == {"Luger": (1, 0.5)}


def test_names_that_differ_only_in_punctuation_have_separate_bookmarks():
    anchors = locate_weapons("= Mk II+\n#pagebreak()\n= Mk II", "Mk II", "Mk II+")
    assert (anchors["Mk II+"][0], anchors["Mk II"][0]) == (0, 1)


@pytest.mark.parametrize(
    ("first_page", "entry"),
    [
        ("Unlike the Colt Navy, it jams.", "Colt Navy"),
        ("#text(6pt)[Colt Navy 2]", "Colt Navy"),
        ("Colt Navy Special", "Colt Navy"),
        ("Colt Navyman", "COLT \\ NAVY"),
        ("Contents", "#table(columns: 2, stroke: none)[Colt \\ Navy][HG SA]"),
    ],
)
def test_text_search_skips_mentions_and_longer_names(first_page, entry):
    anchors = locate_weapons(f"{first_page}\n#pagebreak()\n{entry}", "Colt Navy", "Colt Navy Special", "Absent")
    assert anchors["Colt Navy"][0] == 1 and "Absent" not in anchors
