"""The book's pages, navigation and tags."""

import io
import re
import subprocess
from pathlib import Path

import pypdf
import pypdfium2
import pytest

from madminute.renderers.book import chunk_boundaries
from support.book_pdfs import (
    LONG_DESCRIPTION,
    capture_error_findings,
    count_page_images,
    extract_pdf_text,
    read_bookmarks,
    read_link_targets,
    render_book_pdf,
    write_solid_image,
)
from support.factories import (
    UZI,
    extract_page_texts,
    make_book,
    make_weapon_row,
    require_program,
    run_cli,
    write_text_file,
)
from support.pdf_geometry import find_overlapping_text
from support.shared_books import enter_temporary_directory, render_sample_pdf

SIZES = {"a4": (595, 842), "letter": (612, 792), "a5": (420, 595), "6x9": (432, 648)}
# A layout, a theme and a size.
DESIGNS = [
    *zip(["spacious"] * 4, ["default", "low-ink", "dossier", "chrome"], SIZES, strict=True),
    ("compact", "chrome", "a4"),
    ("compact", "dossier", "letter"),
    ("compact", "default", "a5"),
]


def make_stress_weapons():
    write_text_file("rules/loads.csv", f"Ammunition,Calibre,PEN,DC,Notes\nHollow point,9mmP,2,3,{'Soft ' * 30}\n")
    return [
        make_weapon_row(
            Name="Selbstladepistole " * 7, CAP="6/10/20/40/100/200", Description="# Head\n" + LONG_DESCRIPTION
        ),
        make_weapon_row(
            Name="W" * 90,
            Image=write_solid_image("tall.png", 60, 200),
            Description="- a\n- b\n\n" + f"{LONG_DESCRIPTION}\n" * 9,
        ),
        make_weapon_row(Name="Wide", Image=write_solid_image("wide.png", 400, 60), Description="x" * 300),
        make_weapon_row(Name="Short", Image="tall.png", Description="## Only a heading\nAnd a line."),
        {"Name": "Variant", "Based on": "Wide", "CAP": "32", "Description": "![A gun](wide.png)"},
        UZI | {"Section": "Submachine guns, machine pistols and other small automatic weapons of the last century"},
    ]


def list_text_boxes(page):
    return [page_object.get_bounds() for page_object in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])]


@pytest.fixture(scope="module")
def stress_pdfs(tmp_path_factory):
    """A book of long texts and extreme images for each of `DESIGNS`, by layout and size."""
    with enter_temporary_directory(tmp_path_factory):
        write_text_file(
            "one.md",
            "Untitled [link](https://example.org) [gun](#wide).\n\n### Deep\n\n| a | |\n|-|-|\n| ![](a.png) | |\n",
        )
        write_solid_image("a.png", 70, 100)
        book = make_book(*make_stress_weapons())
        settings = {
            "title": "A long title " * 6,
            "book_blurb": LONG_DESCRIPTION * 3,
            "book_chapters": ["one.md"],
            "logo": "a.png",
        }
        return {
            (layout, size): book.render(
                "book",
                book_layout=layout,
                theme=theme,
                book_size=size,
                book_cover="a.png" if size == "letter" else "",
                **settings,
            )["book.pdf"]
            for layout, theme, size in DESIGNS
        }


@pytest.mark.parametrize(("layout", "size"), [(layout, size) for layout, _, size in DESIGNS])
def test_no_text_overlaps_or_nears_the_edge_in_any_theme_or_size(stress_pdfs, layout, size):
    pdf = stress_pdfs[layout, size]
    width, height = SIZES[size]
    for page in pypdfium2.PdfDocument(pdf):
        assert tuple(map(round, page.get_size())) == (width, height)
        assert not find_overlapping_text(page)
        for left, bottom, right, top in list_text_boxes(page):
            assert min(left, bottom, width - right, height - top) > 27


@pytest.fixture(params=["unchunked", "chunked"])
def _with_and_without_chunks(request, monkeypatch):
    if request.param == "chunked":
        monkeypatch.setattr(chunk_boundaries, "MAX_UNCHUNKED_BOOK_WEAPONS", 0)
        monkeypatch.setattr(chunk_boundaries, "ENTRIES_PER_RUN", 7)


@pytest.mark.usefixtures("_with_and_without_chunks")
@pytest.mark.parametrize(("layout", "margins"), [("spacious", (58, 48)), ("compact", (50, 38))])
def test_contents_index_bookmarks_running_heads_and_margins_agree_with_the_pages(layout, margins):
    pdf = render_book_pdf(
        *(make_weapon_row(Name=f"Gun-{n}-x", Section=f"Part-{n // 20}-x") for n in range(40)),
        title="Arms",
        book_layout=layout,
    )
    text, document = extract_page_texts(pdf), pypdfium2.PdfDocument(pdf)
    bookmarks = {title: page for _, title, page in read_bookmarks(pdf)}
    for title in ("Part-0-x", "Part-1-x", "Tables", "Index"):
        assert title in text[bookmarks[title] - 1] and f"{title.upper()} {bookmarks[title]}" in text[4]
        assert bookmarks[title] in read_link_targets(pdf, 5)
    index_pages = [int(re.search(rf"Gun-{n}-x (\d+)", text[-1])[1]) for n in range(40)]
    assert index_pages == [bookmarks[f"Gun-{n}-x"] for n in range(40)]
    assert index_pages == read_link_targets(pdf, len(text))
    assert all(f"Gun-{n}-x HANDGUN" in text[page - 1] for n, page in enumerate(index_pages))
    for page in range(bookmarks["Part-1-x"] + 1, bookmarks["Tables"]):
        head, margin = ("PART-1-X", margins[0]) if page % 2 else ("ARMS", margins[1])
        assert text[page - 1].startswith(head) and text[page - 1].endswith(f" {page}")
        assert min(left for left, *_ in list_text_boxes(document[page - 1])) == pytest.approx(margin, abs=1.5)


@pytest.mark.parametrize("size", ["a4", "a5"])
def test_a_name_stays_with_its_whole_stat_block_and_its_first_words(size):
    weapons = [
        make_weapon_row(Name=f"Gun-{n}-x", Description=f"Start-{n}-x. " + LONG_DESCRIPTION * (n % 7)) for n in range(30)
    ]
    text = extract_page_texts(render_book_pdf(*weapons, book_size=size))
    for n in range(30):
        assert any(re.search(rf"Gun-{n}-x HANDGUN.*? ACC \+1 .*? AV Common .*?Start-{n}-x", page) for page in text)


def test_prose_is_hyphenated():
    pdf = render_book_pdf(make_weapon_row(Description="Extraordinarily uncharacteristic interchangeability. " * 20))
    assert extract_pdf_text(pdf).count("interchangeability") == 20
    assert extract_pdf_text(pdf) != " ".join(extract_page_texts(pdf))


def test_the_covers_and_the_credits_say_what_the_settings_do():
    settings = {"book_author": "The editors", "book_credits": ["Maps: Nobody"], "book_blurb": "Buy *this*."}
    pdf = render_book_pdf(
        book_cover=write_solid_image("cover.png", 70, 100), logo=write_solid_image("logo.png", 40, 20), **settings
    )
    text = extract_page_texts(pdf)
    assert "The editors" in text[0] and "MAPS Nobody" in text[3] and "Buy this." in text[-1]
    assert count_page_images(pdf, 1) == 2
    assert extract_page_texts(render_book_pdf(book_cover="cover.png", book_cover_title=False))[0] == ""


def test_a_missing_cover_and_a_blurb_that_cannot_fit_are_findings():
    findings = capture_error_findings(render_book_pdf, book_cover="lost.png", book_blurb=LONG_DESCRIPTION * 60)
    assert sorted(findings) == [("madminute.toml", None, "bad-image"), ("madminute.toml", None, "does-not-fit")]


def test_check_reports_a_missing_cover_which_blocks_only_the_book():
    assert run_cli("init", ".", "--csv").exit_code == 0
    write_text_file("madminute.toml", '[book]\ncover = "lost.png"\n')
    for arguments in (["check"], ["build", "--only", "book"]):
        result = run_cli(*arguments)
        assert (result.exit_code, result.output.count("[book] cover is “lost.png”")) == (1, 1)
    assert run_cli("build", "--only", "json").exit_code == 0


def test_a_copy_of_the_template_can_be_changed():
    assert run_cli("copy", "template", "book").exit_code == 0
    template = Path("templates/book.typ.j2")
    write_text_file(
        template,
        template.read_text()
        .replace('book.list_columns("headline")', '["DC", "ROF"]')
        .replace("{{ book.cover() }}", ""),
    )
    text = extract_page_texts(render_book_pdf())
    assert "DC 2 ROF 2" in text[2] and "ACC +1" not in text[2]


def test_the_book_passes_verapdf_as_pdf_ua(stress_pdfs):
    program = require_program("verapdf")
    files = {"sample.pdf": render_sample_pdf("book")} | {
        f"{layout}-{size}.pdf": pdf for (layout, size), pdf in stress_pdfs.items()
    }
    for name, data in files.items():
        Path(name).write_bytes(data)
        assert "/StructTreeRoot" in pypdf.PdfReader(io.BytesIO(data)).root_object
    report = subprocess.run(
        [program, "--flavour", "ua1", "--format", "text", "-v", *files], capture_output=True, text=True
    )
    assert report.stdout.count("PASS") == len(files) and "FAIL" not in report.stdout, report.stdout
