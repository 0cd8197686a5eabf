"""Glyphs, direction and sort order of non-ASCII text."""

import io
import re
from pathlib import Path

import font_source_sans_pro
import pypdfium2
import pytest
from fontTools.ttLib import TTFont

import madminute
from madminute.renderers.documents.index_sorting import compute_index_sort_key
from madminute.renderers.jinja.template_files import BUILT_IN_DIRECTORY
from support.factories import CASES_DIRECTORY, extract_page_texts, write_text_file
from support.pdf_geometry import find_text_box


@pytest.mark.parametrize("output", ["cards", "sheets", "custom"])
def test_hebrew_reads_from_the_right(output):
    Path("a.csv").write_bytes((CASES_DIRECTORY / "faults/right-to-left.csv").read_bytes())
    write_text_file("templates/custom.typ.j2", "Note: {{ weapons[0].notes }}")
    pdf = madminute.load("a.csv").render(output, cards_size="tarot")[f"{output}.pdf"]
    page = next(page for page in pypdfium2.PdfDocument(pdf) if "!" in page.get_textpage().get_text_range())
    text = page.get_textpage()
    boxes = [(text.get_text_range(index, 1), text.get_charbox(index)) for index in range(text.count_chars())]
    _, bottom, right, _ = find_text_box(page, "!")
    last_line = [box[0] for letter, box in boxes if "א" <= letter <= "ת" and abs(box[1] - bottom) < 3]
    assert right < min(last_line)
    # The first word is the only one with a dalet, and it is at the right end of the first line.
    [dalet] = [box for letter, box in boxes if letter == "ד"]
    first_line = sorted(box[0] for letter, box in boxes if "א" <= letter <= "ת" and abs(box[3] - dalet[3]) < 3)
    assert first_line[-3] == dalet[0]
    hebrew_lines = {round(box[1]) + offset for letter, box in boxes if letter == "מ" for offset in (-1, 0, 1)}
    latin = sorted((box[0], letter) for letter, box in boxes if letter in "9mP" and round(box[1]) in hebrew_lines)
    assert "".join(letter for _, letter in latin) == "9mmP"


def test_the_index_sorts_as_a_dictionary_does_and_prints_its_symbols():
    text = " ".join(
        extract_page_texts(madminute.load(CASES_DIRECTORY / "faults/index-order.csv").render("sheets")["sheets.pdf"])
    )
    index = text.rpartition("Index ")[2].partition(" Weapons")[0]
    assert re.sub(r" \d ?", ", ", index) == "AK‑47 ★, Łucznik, Lynx, M2, M16, Ørn, Owl, Škoda, Swift, Zebra, "


def test_other_scripts_sort_after_latin():
    names = ["'Baby' Browning", "Bren", "Type 9", "Type 38", "Zebra", "Автомат", "Вепрь", "Гроза", "Дротик"]
    assert sorted(set(names), key=lambda name: compute_index_sort_key(name, "en")) == names


def test_the_characters_that_go_unchecked_are_all_in_the_built_in_font():
    pattern = re.search(r'regex\("(.*)"\)', (BUILT_IN_DIRECTORY / "typst/glyphs.typ").read_text(encoding="utf-8"))[1]
    rare = re.compile(re.sub(r"\\\\x\{?(\w+)\}?", lambda code: re.escape(chr(int(code[1], 16))), pattern))
    font = TTFont(io.BytesIO(Path(font_source_sans_pro.font_directory, "SourceSansPro-Regular.ttf").read_bytes()))
    unchecked = {code for code in range(0x3000) if chr(code).isprintable() and not rare.match(chr(code))}
    assert len(unchecked) > 300
    assert unchecked - font.getBestCmap().keys() == set()
