import zipfile
from contextlib import contextmanager
from pathlib import Path

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml.ns import qn
from docx.shared import Inches, Pt

from support.factories import (
    SPECIAL_CHARACTERS,
    UZI,
    convert_with_libreoffice,
    extract_page_texts,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)
from support.word import AUTHOR_ATTRIBUTES, make_element, make_run_xml, read_word_tables, write_word_manuscript

OPEN, CLOSE = "<!-- madminute: table columns=PEN,Price -->", "<!-- /madminute -->"
EXPECTED_TABLES = [[["Name", "PEN", "Price"], ["Luger", "4", "$1,200"], ["Uzi", "4", "$1,200"]]]


@pytest.fixture(autouse=True)
def _book():
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(), UZI))


@contextmanager
def edit_document(path):
    document = docx.Document(path)
    yield document
    document.save(path)


def read_archive_parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_region_gets_a_real_table_and_the_rest_of_the_document_survives():
    path = write_word_manuscript(
        "a.docx", "# Pistols", "Before  two spaces.", OPEN, "", CLOSE, [["Own", "table"]], "After."
    )
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("customXml/unlinked.xml", "<kept/>")
    before = read_archive_parts(path)
    assert run_cli("sync", path, "--check").exit_code == 1
    assert run_cli("sync", path).stdout == "Updated a.docx.\n"
    assert read_word_tables(path) == [*EXPECTED_TABLES, [["Own", "table"]]]
    document = docx.Document(path)
    assert [paragraph.text for paragraph in document.paragraphs if paragraph.text] == [
        *("Pistols", "Before  two spaces.", OPEN, CLOSE, "After.")
    ]
    assert document.tables[0].style.name == "Weapon Table"
    after = read_archive_parts(path)
    assert {name for name in before if before[name] != after[name]} == {"word/document.xml", "word/styles.xml"}
    data = path.read_bytes()
    assert (run_cli("sync", path).stdout, path.read_bytes()) == ("Every region is up to date.\n", data)


@pytest.mark.parametrize(
    "opening",
    [
        "<!– madminute: table columns=“PEN, Price” →",
        "<!—Madminute: table columns=pen columns=cost—>",
        make_element(
            "p", make_run_xml("&lt;!-- mad") + make_run_xml("minute: table columns=PEN,Price --&gt;", "<w:vanish/>")
        ),
    ],
    ids=["curly", "dashes", "split and hidden"],
)
def test_a_marker_is_read_as_word_stores_it(opening):
    path = write_word_manuscript("a.docx", opening, "<!-- /madminute \uf0e0")
    assert (run_cli("sync", path).exit_code, read_word_tables(path)) == (0, EXPECTED_TABLES)


def test_the_authors_styles_are_kept_and_found_by_name():
    path = write_word_manuscript("a.docx", OPEN, CLOSE)
    with edit_document(path) as document:
        custom_style = document.styles.add_style("Table Figure", WD_STYLE_TYPE.PARAGRAPH)
        custom_style.style_id, custom_style.font.size = "a7", Pt(11)
        document.styles.add_style("Other", WD_STYLE_TYPE.PARAGRAPH).style_id = "TableName"
    run_cli("sync", path)
    name, figure, _ = (cell.paragraphs[0].style for cell in docx.Document(path).tables[0].rows[1].cells)
    assert (name.name, figure.name, figure.font.size) == ("Table Name", "Table Figure", Pt(11))


def test_no_value_wraps_on_a_small_page_and_a_resaved_document_is_up_to_date():
    path = write_word_manuscript("a.docx", "<!-- madminute: table -->", CLOSE)
    with edit_document(path) as document:
        document.sections[0].page_width = Inches(6)
    run_cli("sync", path)
    tables = read_word_tables(path)
    assert len(tables) > 1 and {table[1][0] for table in tables} == {"Luger"}
    for table in docx.Document(path).tables:
        assert sum(column.width for column in table.columns) == Inches(3.5)
    printed = " ".join(extract_page_texts(convert_with_libreoffice(path, "pdf"))).split()
    assert [figure for table in tables for figure in table[2] if figure not in printed] == []
    assert run_cli("sync", convert_with_libreoffice(path, "docx"), "--check").exit_code == 0


@pytest.mark.parametrize(
    ("inner_xml", "expected_message"),
    [
        (f"<w:ins {AUTHOR_ATTRIBUTES}>{make_run_xml('5')}</w:ins>", "tracked changes"),
        (f"<w:del {AUTHOR_ATTRIBUTES}><w:r><w:delText>4</w:delText></w:r></w:del>", "tracked changes"),
        ('<w:r><w:commentReference w:id="0"/></w:r>', "a comment"),
        ('<w:r><w:footnoteReference w:id="2"/></w:r>', "a footnote"),
        ("<w:pPr><w:sectPr/></w:pPr>", "a section break"),
    ],
)
def test_author_content_blocks_sync_only_inside_a_region(inner_xml, expected_message):
    good = write_word_manuscript("good.docx", make_element("p", inner_xml), OPEN, CLOSE)
    bad = write_word_manuscript("bad.docx", "# Pistols", OPEN, make_element("p", inner_xml), CLOSE)
    before = good.read_bytes(), bad.read_bytes()
    result = run_cli("sync", good, bad)
    assert (result.exit_code, (good.read_bytes(), bad.read_bytes())) == (1, before)
    assert expected_message in result.stdout and "bad.docx paragraph 1 under “Pistols”" in result.stdout
    assert run_cli("sync", good).exit_code == 0


@pytest.mark.parametrize("lock", ["~$apter-7.docx", ".~lock.chapter-7.docx#"])
def test_a_document_that_is_open_is_refused(lock):
    path = write_word_manuscript("chapter-7.docx", OPEN, CLOSE)
    write_text_file(lock, "")
    result = run_cli("sync", *Path().glob("*.docx"))
    assert (result.exit_code, "is open" in result.stderr, read_word_tables(path)) == (2, True, [])


def test_a_table_fits_the_column_of_its_own_section():
    page = '<w:pgSz w:w="9000.0"/><w:pgMar w:left="500.25" w:right="500.25"/><w:cols w:num="2" w:space="400"/>'
    path = write_word_manuscript(
        "a.docx", OPEN, CLOSE, make_element("p", f"<w:pPr><w:sectPr>{page}</w:sectPr></w:pPr>"), OPEN, CLOSE
    )
    run_cli("sync", path)
    assert [sum(column.width.twips for column in table.columns) for table in docx.Document(path).tables] == [3800, 8640]


def test_a_bookmark_is_preserved_when_its_region_is_replaced():
    path = write_word_manuscript("a.docx", OPEN, CLOSE)
    run_cli("sync", path)
    with edit_document(path) as document:
        name = document.tables[0].cell(1, 0).paragraphs[0]._p
        name.extend(
            [make_element("bookmarkStart", "", 'w:id="3" w:name="luger"'), make_element("bookmarkEnd", "", 'w:id="3"')]
        )
    assert run_cli("sync", path, "--check").exit_code == 0
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Price="$5"), UZI))
    run_cli("sync", path)
    names = [bookmark.get(qn("w:name")) for bookmark in docx.Document(path).element.iter(qn("w:bookmarkStart"))]
    assert [name for name in names if not name.startswith("_madminute")] == ["luger"]
    assert (read_word_tables(path)[0][1][2], run_cli("sync", path, "--check").exit_code) == ("$5", 0)


def test_users_text_stays_text_and_never_becomes_a_marker():
    write_spreadsheet(
        "raw/a.csv", make_grid(make_weapon_row(Name=SPECIAL_CHARACTERS, Notes=CLOSE), make_weapon_row(Name=CLOSE))
    )
    path = write_word_manuscript("a.docx", "<!-- madminute: table profiles columns=Notes -->", CLOSE)
    run_cli("sync", path)
    assert (read_word_tables(path)[0][1][0], run_cli("sync", path, "--check").exit_code) == (SPECIAL_CHARACTERS, 0)


@pytest.mark.parametrize(
    "blocks", [[OPEN], [OPEN, [[CLOSE]]], [[[OPEN, CLOSE]]], [f"{OPEN} Prose", CLOSE], [f"{OPEN}\n{CLOSE}"], ["Prose"]]
)
def test_a_bad_marker_changes_nothing(blocks):
    before = write_word_manuscript("a.docx", *blocks).read_bytes()
    result = run_cli("sync", "a.docx")
    assert (result.exit_code, "bad-marker" in result.stdout, Path("a.docx").read_bytes()) == (1, True, before)


def test_an_invalid_word_file_is_reported():
    valid_data = write_word_manuscript("a.docx", OPEN, CLOSE).read_bytes()
    for data in (b"", b"text", valid_data[: len(valid_data) // 2], write_spreadsheet("b.xlsx", [["a"]]).read_bytes()):
        Path("a.docx").write_bytes(data)
        result = run_cli("sync", "a.docx")
        assert (result.exit_code, "cannot be read as a Word document" in result.stderr) == (2, True)


def test_a_manuscript_in_a_source_directory_is_not_read_as_a_source():
    path = write_word_manuscript("raw/chapter.docx", "<!-- madminute: profiles -->", CLOSE)
    assert run_cli("sync", path).exit_code == 0
    assert "Read 2 weapons" in run_cli("check").stdout
