"""The order, the sizes and the bleed of the press files' pages."""

from pathlib import Path

import pypdfium2
import pytest

import madminute
from madminute.renderers.book import chunk_boundaries
from support.factories import LUGER, UZI, extract_page_texts, make_book, make_weapon_row, run_cli
from support.press import BOOK_FILE, CARDS_FILE, COVER_FILE, rasterize_ink_coverage, read_page_boxes, render_press_files
from support.press_subset import render_press_file

POINTS_PER_MM = 72 / 25.4


def test_deck_has_one_face_per_page_back_first():
    deck = render_press_file(CARDS_FILE, make_weapon_row(Notes="Toggle."), make_weapon_row(UZI, Notes="Boxy."))
    assert [("Luger" in page, "Toggle." in page, "Boxy." in page) for page in extract_page_texts(deck)] == [
        (True, False, False),
        (True, True, False),
        (False, False, False),
        (False, False, True),
    ]
    assert set(read_page_boxes(deck)) == {((0, 0, 198, 270), (9, 9, 189, 261))}


def test_copies_opening_cards_and_a_common_back_are_all_in_the_deck():
    settings = 'title = "Armoury"\n[cards]\ntitle_card = true\nkey_card = true\nback = "common"'
    texts = extract_page_texts(
        render_press_file(
            CARDS_FILE, make_weapon_row(Copies="3"), make_weapon_row(UZI, Copies="0"), settings_toml=settings
        )
    )
    backs, fronts = texts[::2], texts[1::2]
    assert len(set(backs)) == 1 and "armoury" in backs[0].lower()
    assert ["Luger" in front for front in fronts] == [False, False, True, True, True]


def test_overflowing_notes_get_continuation_cards():
    notes = " ".join(f"word{number}" for number in range(250))
    texts = extract_page_texts(render_press_file(CARDS_FILE, make_weapon_row(Notes=notes)))
    assert len(texts) > 2 and len(texts) % 2 == 0
    assert set(notes.split()) <= set(" ".join(texts).split())


@pytest.mark.parametrize("bleed_mm", [0, 3, 6])
def test_background_fills_the_bleed(bleed_mm):
    files = render_press_files(theme="chrome", press_bleed_mm=bleed_mm, press_bleed_at_spine=True, book_size="6x9")
    for pdf in files.values():
        (_, _, width, height), trim = read_page_boxes(pdf)[0]
        bleed = bleed_mm * POINTS_PER_MM
        assert trim == pytest.approx((bleed, bleed, width - bleed, height - bleed), abs=0.11)
        total = rasterize_ink_coverage(pdf, 1).sum(axis=2)[1:-1, 1:-1]
        assert min(total[0].min(), total[-1].min(), total[:, 0].min(), total[:, -1].min()) > 40


@pytest.mark.parametrize("is_chunked", [False, True])
def test_the_interior_is_the_book_without_its_covers(is_chunked, monkeypatch):
    if is_chunked:
        monkeypatch.setattr(chunk_boundaries, "MAX_UNCHUNKED_BOOK_WEAPONS", 1)
        monkeypatch.setattr(chunk_boundaries, "ENTRIES_PER_RUN", 1)
    book = make_book(LUGER, UZI)
    files = book.render("book", "press", book_size="6x9", press_bleed_at_spine=True)
    expected_texts = extract_page_texts(files["book.pdf"])[2:]
    assert extract_page_texts(files[BOOK_FILE])[: len(expected_texts)] == expected_texts
    assert set(read_page_boxes(files[BOOK_FILE])) == {((0, 0, 450, 666), (9, 9, 441, 657))}


def test_page_of_another_size_is_rejected():
    run_cli("copy", "template", "book")
    with Path("templates/book.typ.j2").open("a") as template:
        template.write("#page(flipped: true)[A wide table]")
    with pytest.raises(madminute.DataError) as raised:
        render_press_file(BOOK_FILE)
    assert [finding.code for finding in raised.value.findings] == ["not-for-press"]


def get_spine_mm(cover):
    [(_, (left, _, right, _))] = read_page_boxes(cover)
    return (right - left - 2 * 432) / POINTS_PER_MM


@pytest.mark.parametrize(
    ("spine_mm", "expected_spine_text"), [(4, ""), (5, "Armoury A. Smith"), (30, "Armoury A. Smith")]
)
def test_the_cover_is_back_spine_and_front(spine_mm, expected_spine_text):
    settings = {"title": "Armoury", "subtitle": "SUBTITLE", "book_author": "A. Smith", "book_blurb": "The blurb."}
    cover = render_press_file(COVER_FILE, book_size="6x9", press_spine_mm=spine_mm, **settings)
    assert get_spine_mm(cover) == pytest.approx(spine_mm, abs=0.05)
    text = pypdfium2.PdfDocument(cover)[0].get_textpage()
    back_fold, front_fold = 441, 441 + spine_mm * POINTS_PER_MM
    assert "The blurb." in text.get_text_bounded(right=back_fold)
    assert text.get_text_bounded(left=back_fold, right=front_fold).split() == expected_spine_text.split()
    assert "SUBTITLE" in text.get_text_bounded(left=front_fold).replace(" ", "")
