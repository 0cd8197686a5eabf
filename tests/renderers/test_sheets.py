"""`sheets.pdf`, unchunked and in chunks."""

import io
import re

import pypdf
import pypdfium2
import pytest

import madminute
from madminute.presentation.weapon_view import build_weapon_view
from madminute.renderers.documents import blocks
from support.factories import (
    UZI,
    extract_page_texts,
    get_checked_book,
    list_cells_and_codes,
    make_book,
    make_weapon_row,
    write_text_file,
)
from support.pdf_geometry import find_overlapping_text
from support.shared_books import load_sample, render_sample_pdf


@pytest.fixture(params=["unchunked", "chunked"])
def _with_and_without_chunks(request, monkeypatch):
    if request.param == "chunked":
        monkeypatch.setattr(blocks, "MAX_UNCHUNKED_DOCUMENT_WEAPONS", 0)
        monkeypatch.setattr(blocks, "ROWS_PER_CHUNK", 50)


@pytest.mark.usefixtures("_with_and_without_chunks")
@pytest.mark.parametrize("section_count", [2, 60])
def test_contents_bookmarks_links_and_index_point_to_the_right_pages(section_count):
    book = make_book(
        *(make_weapon_row(Name=f"Gun-{n}-x", Section=f"Part-{n * section_count // 240}-x") for n in range(240))
    )
    data = book.render("sheets", paper="letter")["sheets.pdf"]
    text, document = extract_page_texts(data), pypdfium2.PdfDocument(data)
    assert document[0].get_size() == (612, 792)
    bookmarks = {bookmark.get_title(): bookmark.get_dest().get_index() for bookmark in document.get_toc()}
    assert len(bookmarks) == section_count + 4
    contents, index = " ".join(text[: bookmarks["Part-0-x"]]), " ".join(text[bookmarks["Index"] :])
    for title, page in bookmarks.items():
        assert title in text[page] and f"{title} {page + 1} " in f"{contents} "
    for n in range(240):
        page = int(re.search(rf"Gun-{n}-x (\d+)", index)[1])
        assert f"Gun-{n}-x HG SL A +1 200m/yd 4 2 9mmP 8 2 J 1kg/2.25lb C $1,200 56" in text[page - 1]
        assert "NAME TYPE ACT" in text[page - 1] and text[page - 1].endswith(f"Weapons {page}")

    reader = pypdf.PdfReader(io.BytesIO(data))
    links = [link.get_object() for page in reader.pages[: bookmarks["Part-0-x"]] for link in page.annotations]
    targets = [reader.get_page_number(link["/Dest"][0].get_object()) for link in links]
    assert targets == list(bookmarks.values())


@pytest.mark.usefixtures("_with_and_without_chunks")
@pytest.mark.parametrize(("opening", "closing"), [("#set text(fill: red)", ""), ("#pad(x: 20pt)[", "]")])
def test_a_templates_set_rules_and_containers_apply_throughout(opening, closing):
    write_text_file(
        "templates/sheets.typ.j2", opening + '\n{{ pages.weapons(weapons, ["pen"]) }}\n#upper[end]\n' + closing
    )
    data = make_book(*(make_weapon_row(Name=f"Gun-{n}-x") for n in range(160))).render("sheets")["sheets.pdf"]
    text = " ".join(extract_page_texts(data))
    assert re.findall(r"Gun-(\d+)-x|END", text) == [*map(str, range(160)), ""]
    last_page = pypdfium2.PdfDocument(data)[len(extract_page_texts(data)) - 1].render(scale=2).to_pil().convert("RGB")
    has_red = any(red > 200 and green < 100 for _, (red, green, _) in last_page.getcolors(1 << 20))
    assert has_red == ("red" in opening)


def test_the_sheets_are_tagged_and_hold_each_font_once():
    reader = pypdf.PdfReader(io.BytesIO(render_sample_pdf("sheets")))
    fonts = {font.idnum: font["/BaseFont"] for page in reader.pages for font in page["/Resources"]["/Font"].values()}
    assert len({name.partition("+")[2] for name in fonts.values()}) == len(fonts)

    def iter_tags(element):
        children = element.get("/K", [])
        for child in children if isinstance(children, list) else [children]:
            if isinstance(child := child.get_object(), dict) and "/S" in child:
                yield child["/S"]
                yield from iter_tags(child)

    assert {"/H1", "/TOC", "/Table", "/TH", "/TD"} <= set(iter_tags(reader.root_object["/StructTreeRoot"]))


def test_a_particular_is_printed_under_its_row_unless_it_has_a_column():
    book = make_book(make_weapon_row(Fitted="Laser sight", Lethal="no") | {"Blast radius": "5m"})
    text = " ".join(extract_page_texts(book.render("sheets")["sheets.pdf"]))
    assert all(note in text for note in ("Fitted: Laser sight", "Blast radius: 5m/yd", "Non-lethal damage"))
    text = " ".join(extract_page_texts(book.render("sheets", sheets_columns=["Fitted"])["sheets.pdf"]))
    assert text.count("Laser sight") == 1


def test_the_sample_has_every_particular_and_marks_rushed_mad_minutes():
    catalogue = get_checked_book(load_sample()).build_catalogue()
    text = " ".join(extract_page_texts(render_sample_pdf("sheets")))
    assert "$900 4 (rushed)" in text and "Brown Bess musket (MZL, rushed)" in text
    letters = re.sub(r"\W", "", text)
    for weapon in catalogue.weapons:
        view = build_weapon_view(weapon, catalogue.labels)
        lines = [view.format_line(line) for line in view.particulars if line.key not in ("crew", "burst")]
        assert re.sub(r"\W", "", "".join(lines)) in letters, weapon.name


def test_a_note_longer_than_a_page_runs_on_and_loses_nothing():
    words = [f"w{n}" for n in range(5000)]
    text = " ".join(
        extract_page_texts(make_book(make_weapon_row(Notes=" ".join(words)), UZI).render("sheets")["sheets.pdf"])
    )
    assert re.findall(r"\bw\d+", text) == words


def test_long_words_stay_on_the_page_and_off_each_other():
    word = "Panzerabwehr" * 14
    book = make_book(
        make_weapon_row(Name=word, Section=word, Notes=word * 2),
        make_weapon_row(UZI, CAP="100/200/300/1000/2000+1", Section=word),
    )
    for page in pypdfium2.PdfDocument(book.render("sheets", title=word[:60])["sheets.pdf"]):
        text = page.get_textpage()
        assert max(text.get_charbox(index)[2] for index in range(text.count_chars())) < page.get_width() - 37
        assert find_overlapping_text(page) == []


def test_a_table_too_wide_for_the_page_is_an_error():
    write_text_file("templates/sheets.typ.j2", "{{ pages.weapons(weapons, ['price'] * 40) }}")
    with pytest.raises(madminute.DataError) as error:
        make_book(make_weapon_row(Price="$5", Notes="$1,200"), UZI).render("sheets")
    assert list_cells_and_codes(error.value) == [("P3", "does-not-fit")]
