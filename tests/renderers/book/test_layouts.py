"""Page density, and the order of the book's parts, in both layouts."""

import re
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest

from madminute.renderers.book import chunk_boundaries
from support.book_pdfs import count_page_images, extract_pdf_text, read_bookmarks, render_book_pdf, write_solid_image
from support.factories import UZI, extract_page_texts, make_book, make_weapon_row, run_cli, write_text_file
from support.pdf_geometry import find_text_box
from support.press import BOOK_FILE
from support.press_subset import render_press_subset

FIFTY_WORDS = "Soldiers praised this weapon, although armourers thought it rather fragile. " * 5


def make_weapon_rows(section_sizes, row=UZI, **cells):
    return [
        row | {"Name": f"Gun-{section}-{index}-x", "Section": f"Part-{section}-x", "Description": FIFTY_WORDS} | cells
        for section, size in enumerate(section_sizes)
        for index in range(size)
    ]


def read_page_numbers(pdf):
    return {title: page for _, title, page in read_bookmarks(pdf)}


def count_entries_by_page(pdf):
    return Counter(page for title, page in read_page_numbers(pdf).items() if title.startswith("Gun-"))


@pytest.mark.parametrize(
    ("size", "theme", "has_art", "min_count"),
    [("a4", "default", False, 6), ("letter", "dossier", True, 6), ("a5", "chrome", False, 2)],
)
def test_a_compact_page_holds_enough_entries_of_fifty_words(size, theme, has_art, min_count):
    weapons = make_weapon_rows([10, 10], Image=write_solid_image("gun.png", 300, 200) if has_art else "")
    counts = count_entries_by_page(render_book_pdf(*weapons, book_layout="compact", book_size=size, theme=theme))
    full_page_counts = list(counts.values())[:-1]
    assert counts.total() == len(weapons) and min(full_page_counts) >= min_count


def test_compact_sections_run_on_in_two_columns():
    pdf = render_book_pdf(*make_weapon_rows([3, 2]), book_layout="compact")
    pages = read_page_numbers(pdf)
    assert pages["Part-0-x"] == pages["Part-1-x"]
    page = pypdfium2.PdfDocument(pdf)[pages["Part-0-x"] - 1]
    assert find_text_box(page, "Gun-0-0-x")[0] < page.get_width() / 2 < find_text_box(page, "Gun-1-1-x")[0]


@pytest.mark.parametrize(("size", "image_height"), [("a4", 0), ("letter", 600), ("a5", 0)])
def test_no_spacious_section_ends_with_one_entry_alone_on_a_page(size, image_height):
    section_sizes = [1, 2, 3, 4, 5]
    image = write_solid_image("gun.png", 400, image_height) if image_height else ""
    pages = read_page_numbers(render_book_pdf(*make_weapon_rows(section_sizes, Image=image), book_size=size))
    heading_counts = Counter(pages.values())
    for section, count in enumerate(section_sizes):
        assert heading_counts[pages[f"Gun-{section}-{count - 1}-x"]] > 1


def test_a_section_starts_a_page_after_many_entries_and_leaves_no_entry_alone(monkeypatch):
    monkeypatch.setattr(chunk_boundaries, "ENTRIES_PER_RUN", 3)
    section_sizes = [3, 4, 5, 6, 1, 1]
    pages = read_page_numbers(render_book_pdf(*make_weapon_rows(section_sizes)))
    for section, count in enumerate(section_sizes[:4]):
        last_page = pages[f"Gun-{section}-{count - 1}-x"]
        assert pages[f"Gun-{section}-{count - 2}-x"] == last_page == pages[f"Part-{section + 1}-x"] - 1
    assert pages["Part-4-x"] == pages["Part-5-x"]


@pytest.mark.parametrize(("size", "image_height"), [("a5", 0), ("a5", 100), ("6x9", 200)])
def test_no_section_on_a_small_page_ends_with_one_entry_alone(size, image_height):
    section_sizes = [3, 2, 4, 3, 5, 2, 3, 4]
    image = write_solid_image("gun.png", 300, image_height) if image_height else ""
    rows = make_weapon_rows(section_sizes, Image=image)
    for index, row in enumerate(rows):
        row["Description"] = " ".join(FIFTY_WORDS.split()[: 10 + index * 7 % 41])
    pdf = render_book_pdf(*rows, book_size=size)
    pages, texts = read_page_numbers(pdf), extract_page_texts(pdf)
    heading_counts = Counter(pages.values())
    for section, count in enumerate(section_sizes):
        name = f"Gun-{section}-{count - 1}-x"
        has_previous_small_print = "Unfamiliar" in texts[pages[name] - 1].partition(name)[0]
        assert heading_counts[pages[name]] > 1 or has_previous_small_print


def test_a_short_variant_is_on_one_page_and_its_longest_stat_is_on_one_line():
    rows = []
    for index, row in enumerate(make_weapon_rows([6])):
        description = f"{FIFTY_WORDS[: 60 * index]} End-{index}-x."
        rows += [row, {"Name": f"Variant-{index}-x", "Based on": row["Name"], "CON": "N", "Description": description}]
    pdf = render_book_pdf(*rows, book_size="a5")
    pages, document = read_page_numbers(pdf), pypdfium2.PdfDocument(pdf)
    for index in range(6):
        text = document[pages[f"Variant-{index}-x"] - 1].get_textpage().get_text_range()
        assert f"End-{index}-x" in text and "Not concealable (N)" in text


def test_thirteen_weapons_in_five_sections_take_at_most_eleven_pages():
    pdf = render_book_pdf(*make_weapon_rows([4, 1, 3, 1, 4], make_weapon_row()), book_credits=["Maps: Nobody"])
    texts = extract_page_texts(pdf)
    assert len(texts) <= 11
    assert "Contents" in texts[3] and "MAPS Nobody" in texts[3]


def test_a_section_shares_a_page_with_the_last_line_of_a_chapter():
    write_text_file("one.md", "# One\n\nText.\n\n\\page\n\nThe last line.")
    pages = read_page_numbers(render_book_pdf(book_chapters=["one.md"]))
    assert pages["Handguns"] == pages["One"] + 1


def test_a_wide_live_table_spans_both_compact_columns():
    write_text_file("one.md", "# One\n\nText.\n\n<!-- madminute: table -->\n<!-- /madminute -->\n")
    pdf = render_book_pdf(UZI, book_layout="compact", book_chapters=["one.md"])
    assert re.search(r"Uzi SMG AU .* 2/20 .* 200/175/224", extract_page_texts(pdf)[read_page_numbers(pdf)["One"] - 1])


def test_the_compact_press_interior_passes_preflight():
    book = make_book(*make_weapon_rows([5, 4]))
    render_press_subset(book, BOOK_FILE, book_layout="compact", book_size="letter", press_spine_mm=5)
    assert book.findings == []


def make_book_with_introductions():
    write_text_file(
        "sections.md", "# part-1-X\n\nIntroductory words.\n\n## History\n\nOld.\n\n# Prat-0-x\n\nStray words."
    )
    write_text_file("last.md", "# Afterword\n\nClosing words.")
    write_text_file("madminute.toml", '[book]\nintroductions = ["sections.md"]\nappendices = ["last.md"]')
    return make_book(*make_weapon_rows([1, 1]))


@pytest.mark.parametrize("layout", ["spacious", "compact"])
def test_an_introduction_follows_its_opener_and_an_appendix_follows_the_weapons(layout):
    pdf = make_book_with_introductions().render("book", book_layout=layout)["book.pdf"]
    expected_titles = ["Prat-0-x", "Part-0-x", "Gun-0-0-x", "Part-1-x", "History", "Gun-1-0-x", "Afterword", "Tables"]
    assert [title for _, title, _ in read_bookmarks(pdf)][1:9] == expected_titles
    assert re.search("Stray words.*Part-1-x.*Introductory words.*Gun-1-0-x.*Closing words", extract_pdf_text(pdf))


def test_a_subset_omits_the_introductions_of_other_sections():
    pdf = make_book_with_introductions().render("book", sections=["Part-0-x"])["book.pdf"]
    assert "Introductory words" not in extract_pdf_text(pdf)


def test_an_unknown_section_and_an_appendix_that_the_template_omits_are_findings():
    make_book_with_introductions()
    run_cli("copy", "template", "book")
    template = Path("templates/book.typ.j2")
    write_text_file(template, template.read_text().replace("{{ book.chapter(appendix) }}", ""))
    output = run_cli("build", "--only", "book").output
    assert "Did you mean Part-0-x" in output and "unknown-section" in run_cli("check").output
    assert output.count("does not print") == 1 and "Afterword" in output


def test_the_cover_and_the_opener_prefer_a_weapons_image():
    weapons = make_weapon_row(), make_weapon_row(Name="Other", Image=write_solid_image("gun.png", 300, 100))
    pdf = render_book_pdf(*weapons)
    page = pypdfium2.PdfDocument(pdf)[read_page_numbers(pdf)["Other"] - 1]
    assert count_page_images(pdf, 1) == 1 and b"/Figure" in pdf
    assert sum(isinstance(page_object, pypdfium2.PdfImage) for page_object in page.get_objects()) == 2


@pytest.mark.parametrize(("layout", "size"), [("spacious", "a4"), ("spacious", "a5"), ("compact", "a4")])
def test_a_book_with_no_silhouette_prints_every_stat(layout, size):
    pdf = render_book_pdf(make_weapon_row(Silhouette="none"), book_layout=layout, book_size=size, book_blurb="Buy it.")
    assert b"/Figure" not in pdf
    assert "AV Common (C)" in extract_pdf_text(pdf) and "ACC +1 PEN 4" in extract_pdf_text(pdf)


@pytest.mark.parametrize("output", ["book", "sheets"])
def test_a_fractional_rof_is_in_words_in_a_table(output):
    slow_row = make_weapon_row(Name="Slow", ROF="1/4", Override="ROF: heavy")
    selective_row = UZI | {"ROF": "1/25", "RPM": "", "Override": "ROF: heavy"}
    text = extract_pdf_text(make_book(slow_row, selective_row).render(output)[f"{output}.pdf"])
    assert re.search(r"Slow HG .*? 8 1 in 4 Actions J", text) and " 20/25/32 1/25 " in text
