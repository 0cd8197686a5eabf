"""What `[press] printer` sets: bleed, safe area, page count, barcode space and spine."""

import re
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

import madminute
from madminute.config.settings import Settings
from madminute.prepress.printers import get_printer
from madminute.renderers.press.spine import compute_spine
from support.factories import LUGER, SAMPLE_DIRECTORY, extract_page_texts, make_book, run_cli, write_text_file
from support.press import (
    BOOK_FILE,
    CARDS_FILE,
    COVER_FILE,
    rasterize_ink_coverage,
    read_page_boxes,
    write_noise_image,
)
from support.press_subset import render_press_file, render_press_subset

POINTS_PER_MM = 72 / 25.4
THEMES = ["default", "low-ink", "dossier", "chrome"]


def render_book(printed_page_count, *file_names, **settings):
    """Return the requested press files and the findings. The default book size is 6 x 9 in."""
    write_text_file("templates/book.typ.j2", "#pagebreak()".join(["Words "] * printed_page_count))
    book = make_book(LUGER)
    return render_press_subset(book, *file_names, **{"book_size": "6x9"} | settings), book.findings


@pytest.fixture(scope="module")
def sample_book():
    return madminute.load(SAMPLE_DIRECTORY)


def get_spine_mm(cover):
    [(_, (left, _, right, _))] = read_page_boxes(cover)
    return (right - left - 2 * 432) / POINTS_PER_MM


def get_glyph_margins(page):
    """Return the minimum distance of any glyph from the left, bottom, right and top trim edges, according to PDFium."""
    text_page = page.get_textpage()
    code_points = [pypdfium2.raw.FPDFText_GetUnicode(text_page, index) for index in range(text_page.count_chars())]
    indexes = [index for index, code_point in enumerate(code_points) if not chr(code_point).isspace()]
    glyph_boxes = np.array([text_page.get_charbox(index) for index in indexes]).reshape(-1, 4)
    return ((glyph_boxes - page.get_trimbox()) * [1, 1, -1, -1]).min(axis=0, initial=np.inf)


OUTER_BLEED = [((0, 0, 621, 810), (0, 9, 612, 801)), ((0, 0, 621, 810), (9, 9, 621, 801))]
FULL_BLEED = [((0, 0, 630, 810), (9, 9, 621, 801))] * 2


@pytest.mark.parametrize(
    ("settings", "expected_boxes"),
    [
        ("", OUTER_BLEED),
        ('printer = "ingram"', OUTER_BLEED),
        ('printer = "lulu"', FULL_BLEED),
        ("bleed_at_spine = true", FULL_BLEED),
        ('printer = "lulu"\nbleed_at_spine = false', OUTER_BLEED),
    ],
)
def test_the_printer_sets_the_bleed_unless_overridden(settings, expected_boxes):
    interior = render_press_file(BOOK_FILE, settings_toml=f"[press]\n{settings}", book_size="letter")
    assert read_page_boxes(interior) == expected_boxes * (len(extract_page_texts(interior)) // 2)


def test_removing_the_inner_bleed_moves_nothing_relative_to_the_trim():
    with_bleed, without_bleed = (
        render_press_file(BOOK_FILE, theme="chrome", press_bleed_at_spine=value) for value in (True, False)
    )
    for page_number, columns in [(3, slice(18, None)), (4, slice(None, -18))]:
        expected = rasterize_ink_coverage(with_bleed, page_number)[:, columns]
        assert (np.abs(rasterize_ink_coverage(without_bleed, page_number) - expected) > 2).mean() < 0.0005


@pytest.mark.parametrize(
    ("printer", "size", "printed_count", "expected_count"),
    [
        ("drivethru", "letter", 3, 4),
        ("drivethru", "a4", 4, 8),
        ("drivethru", "a5", 5, 6),
        ("drivethru", "6x9", 6, 12),
        ("ingram", "6x9", 1, 2),
        ("ingram", "letter", 4, 6),
        ("lulu", "6x9", 3, 32),
        ("lulu", "6x9", 32, 34),
    ],
)
def test_padded_page_count(printer, size, printed_count, expected_count):
    assert get_printer(Settings(press_printer=printer)).get_padded_page_count(printed_count, size) == expected_count


@pytest.mark.parametrize(
    ("printer", "size", "expected_count"), [("drivethru", "a5", 6), ("drivethru", "a4", 8), ("lulu", "6x9", 32)]
)
def test_interior_is_padded_and_its_last_page_is_blank(printer, size, expected_count):
    files, _ = render_book(4, BOOK_FILE, press_printer=printer, book_size=size, theme="chrome")
    assert len(extract_page_texts(files[BOOK_FILE])) == expected_count
    assert rasterize_ink_coverage(files[BOOK_FILE], expected_count, dpi=36).max() == 0


@pytest.mark.parametrize(
    ("printed_count", "expected_messages"),
    [(29, ["Lulu binds at least 32 pages, so press/book.pdf ends with 3 blank pages."]), (30, [])],
)
def test_padding_up_to_the_minimum_is_reported(printed_count, expected_messages):
    _, findings = render_book(printed_count, BOOK_FILE, press_printer="lulu")
    assert [finding.message for finding in findings] == expected_messages


@pytest.mark.parametrize("printer", ["drivethru", "lulu", "ingram"])
def test_text_within_half_an_inch_of_the_trim_is_reported(printer):
    # The page's left margin is 50 pt, so these are 35 pt and 37 pt from the trim edge.
    write_text_file(
        "templates/book.typ.j2", "#place(dx: -15pt)[Outside] #pagebreak() #pagebreak() #place(dx: -13pt)[Inside]"
    )
    book = make_book(LUGER)
    render_press_subset(book, BOOK_FILE, press_printer=printer, book_size="6x9")
    assert [finding.message.split()[0] for finding in book.findings if finding.code == "outside-safe-area"] == [
        "“Outside”"
    ]


@pytest.mark.parametrize("size", ["a4", "letter", "a5", "6x9"])
@pytest.mark.parametrize("theme", THEMES)
def test_sample_passes_preflight_with_every_glyph_half_an_inch_inside_the_trim(sample_book, theme, size):
    # The deck does not depend on the book size, so it is rendered once per theme.
    file_names = [BOOK_FILE, COVER_FILE, *([CARDS_FILE] if size == "a5" else [])]
    settings = {"book_author": "Jay Quigley", "cards_title_card": True, "cards_key_card": True}
    # Every weapon is rendered in each theme at the smallest size, and in the default theme at each size.
    if size != "a5" and theme != "default":
        settings["types"] = ["MZL", "SHG"]
    files = render_press_subset(sample_book, *file_names, theme=theme, book_size=size, **settings)
    assert [finding.code for finding in sample_book.findings] == ["estimated-spine"]
    for name in (BOOK_FILE, COVER_FILE):
        assert min(get_glyph_margins(page).min() for page in pypdfium2.PdfDocument(files[name])) >= 36


@pytest.mark.parametrize("theme", THEMES)
def test_the_text_over_cover_art_is_inside_the_safe_area(theme):
    art = write_noise_image("cover.jpg", 60, 90)
    files, findings = render_book(1, COVER_FILE, theme=theme, book_size="a5", book_cover=art, book_author="Jay Quigley")
    assert "outside-safe-area" not in [finding.code for finding in findings]
    assert get_glyph_margins(pypdfium2.PdfDocument(files[COVER_FILE])[0]).min() >= 36


@pytest.mark.parametrize(("size", "page_width"), [("a5", 419), ("letter", 612)])
@pytest.mark.parametrize("theme", THEMES)
def test_the_barcode_space_has_only_the_background(theme, size, page_width):
    content = {
        "logo": write_noise_image("logo.png", 300, 200),
        "book_author": "Jay Quigley",
        "book_blurb": "A long blurb. " * 110,
    }
    files, _ = render_book(1, COVER_FILE, theme=theme, book_size=size, **content)
    # One pixel to a point, from 3/8 in to 1 5/8 in above the bottom trim edge, across the whole back.
    barcode_space = rasterize_ink_coverage(files[COVER_FILE], 1, dpi=72)[-9 - 117 : -9 - 27, 9 : 9 + page_width]
    assert np.ptp(barcode_space, axis=(0, 1)).max() == 0


def test_blurb_that_overlaps_the_barcode_space_is_rejected():
    with pytest.raises(madminute.DataError) as raised:
        render_book(1, COVER_FILE, book_size="a5", book_author="Jay Quigley", book_blurb="A long blurb. " * 400)
    assert "does-not-fit" in [finding.code for finding in raised.value.findings]


@pytest.mark.parametrize(
    ("settings", "expected_mm", "is_estimate"),
    [
        ({}, 1.8, True),
        ({"press_printer": "ingram"}, 1.8, True),
        ({"press_paper_thickness_mm": 0.25}, 4.5, True),
        ({"press_printer": "lulu"}, 3.58, False),
        ({"press_printer": "lulu", "press_paper_thickness_mm": 0.1}, 1.8, True),
        ({"press_printer": "lulu", "press_spine_mm": 6}, 6, False),
        ({"press_spine_mm": 6, "press_spine_pages": 36}, 6, False),
        ({"press_spine_mm": 6, "press_spine_pages": 24}, 9, True),
    ],
)
def test_spine_width_of_36_pages(settings, expected_mm, is_estimate):
    spine = compute_spine(Settings(**settings), get_printer(Settings(**settings)), 36)
    assert (spine.width_mm, bool(spine.estimate_basis)) == (pytest.approx(expected_mm, abs=0.05), is_estimate)


@pytest.mark.parametrize(
    ("printer", "expected_mm", "expected_codes"), [("drivethru", 1.8, ["estimated-spine"]), ("lulu", 3.58, [])]
)
def test_cover_has_the_spine_width_of_the_padded_interior(printer, expected_mm, expected_codes):
    files, findings = render_book(35, BOOK_FILE, COVER_FILE, press_printer=printer)
    assert get_spine_mm(files[COVER_FILE]) == pytest.approx(expected_mm, abs=0.05)
    assert [finding.code for finding in findings] == expected_codes


@pytest.mark.parametrize(
    ("spine_mm", "expected_codes"), [(0.08, ["unlikely-spine"]), (2, []), (20, ["unlikely-spine"])]
)
def test_a_spine_in_inches_or_with_a_lost_decimal_point_is_a_warning(spine_mm, expected_codes):
    _, findings = render_book(35, BOOK_FILE, COVER_FILE, press_spine_mm=spine_mm)
    assert [finding.code for finding in findings] == expected_codes


def test_following_the_spine_warning_makes_a_strict_build_pass():
    make_book(LUGER)
    result = run_cli("build", "weapons.csv", "--only", "press", "--strict")
    assert result.exit_code == 1 and "[estimated-spine]" in result.output
    page_count = re.search(r"spine_pages = (\d+)", result.output)[1]
    write_text_file("madminute.toml", f"[press]\nspine_mm = 2\nspine_pages = {page_count}")
    assert run_cli("build", "weapons.csv", "--only", "press", "--strict").exit_code == 0
    assert len(extract_page_texts(Path("build", BOOK_FILE).read_bytes())) == int(page_count)
