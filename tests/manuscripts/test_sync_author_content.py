"""`sync` replaces only what it wrote."""

import shutil
from pathlib import Path

import docx
import pytest

import madminute
from support.factories import CASES_DIRECTORY, SAMPLE_DIRECTORY, convert_with_libreoffice, run_cli, write_text_file
from support.word import make_element, make_run_xml, read_word_tables, write_word_manuscript

OPEN, CLOSE = "<!-- madminute: table columns=PEN,Price -->", "<!-- /madminute -->"
RELEASE_DIRECTORY = CASES_DIRECTORY / "written-by-0.2.0"
MAUSER_ROW = "| Mauser | 4 | $700 |\n"


@pytest.fixture(autouse=True)
def _copy_files_written_by_0_2_0():
    """The chapters were synced from `old`. In `new`, values and a note changed, and weapons were renamed or removed."""
    shutil.copytree(RELEASE_DIRECTORY, ".", dirs_exist_ok=True)


@pytest.fixture(scope="module")
def books():
    return {name: madminute.load(RELEASE_DIRECTORY / name) for name in ("old", "new")}


@pytest.fixture(scope="module")
def resynced_directory(books, tmp_path_factory):
    directory = tmp_path_factory.mktemp("resynced")
    books["old"].sync(*(shutil.copy(path, directory) for path in RELEASE_DIRECTORY.glob("chapter.*")))
    return directory


@pytest.fixture(params=["0.2.0", "current"])
def _sync_with_release(request, resynced_directory):
    if request.param == "current":
        shutil.copytree(resynced_directory, ".", dirs_exist_ok=True)


def replace_text(path, old, new):
    text = Path(path).read_text("utf-8")
    assert old in text
    write_text_file(path, text.replace(old, new, 1))


def assert_refused(path, *expected_quotes, book="new"):
    original = Path(path).read_bytes()
    result = run_cli("sync", path, "--from", book)
    assert (result.exit_code, Path(path).read_bytes()) == (1, original)
    for expected in ("region-in-use", "--overwrite", *expected_quotes):
        assert expected in result.stdout
    return result.stdout


def assert_updated(book, path, **options):
    with pytest.raises(madminute.DataError):
        book.sync(path, check=True)
    assert book.sync(path, **options) == [Path(path).resolve()]
    assert book.sync(path, check=True) == []


@pytest.mark.parametrize(
    ("name", "expected_quotes"),
    [
        ("prose.md", ["A new paragraph that I wrote today.", "map.png", "My footnote.", "My next heading"]),
        ("hid.docx", ["“The Luger is prized as a trophy. KEEPME”"]),
        ("eq.docx", ["an equation (“KEEPME=2”)"]),
        ("xe.docx", ['XE "KEEPME"']),
    ],
)
def test_author_content_is_quoted_and_only_overwrite_discards_it(name, expected_quotes):
    shutil.copytree(CASES_DIRECTORY / "sync-author-text", "book")
    path = Path("book", name)
    assert "Luger P08" not in assert_refused(path, *expected_quotes, book="book")
    with pytest.raises(madminute.DataError):
        madminute.load("book").sync(path)
    assert madminute.load("book").sync(path, overwrite=True) == [path.resolve()]
    assert run_cli("sync", path, "--check").exit_code == 0


def test_overwrite_does_not_remove_one_end_of_a_field():
    shutil.copytree(CASES_DIRECTORY / "sync-author-text", "book")
    assert_refused("book/span.docx", "KEEPME", book="book")
    result = run_cli("sync", "book/span.docx", "--overwrite")
    assert (result.exit_code, "one end of a field" in result.stdout) == (1, True)


@pytest.mark.usefixtures("_sync_with_release")
def test_unedited_regions_update_after_weapons_are_changed_renamed_and_removed(books):
    assert_updated(books["new"], "chapter.md")
    assert_updated(books["new"], "chapter.docx")
    assert "| IMI Uzi | 4 | $900 |" in Path("chapter.md").read_text("utf-8")
    assert "Mauser" not in Path("chapter.md").read_text("utf-8")
    assert [row[0] for row in read_word_tables("chapter.docx")[0]] == ["Name", "Luger", "IMI Uzi", "Long Luger"]


def test_a_current_region_without_a_checksum_passes_check():
    assert run_cli("sync", "chapter.md", "chapter.docx", "--from", "old", "--check").exit_code == 0


@pytest.mark.usefixtures("_sync_with_release")
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (MAUSER_ROW, MAUSER_ROW + "\nKEEPME\n"),
        (MAUSER_ROW, MAUSER_ROW + "| KEEPME | | |\n"),
        (MAUSER_ROW, MAUSER_ROW + "\n| Name | PEN |\n|:--|:-:|\n| KEEPME | 1 |\n"),
        (MAUSER_ROW, MAUSER_ROW + "\n<!-- KEEPME -->\n"),
        (MAUSER_ROW, MAUSER_ROW + "\n[KEEPME]: map.png\n"),
        ("| Luger | 4 |", "| Luger | 4 (KEEPME) |"),
        ("| Luger | 4 |", "| [Luger](KEEPME) | 4 |"),
        ("A variant of Luger\n", "A variant of Luger\n\nKEEPME\n"),
        ("A variant of Luger\n", "A variant of Luger\n\nSource: KEEPME\n"),
        ("P08\\*).", "P08\\*). KEEPME"),
    ],
)
def test_an_addition_to_a_markdown_region_is_refused(books, old, new):
    replace_text("chapter.md", old, new)
    assert_refused("chapter.md", "KEEPME")
    assert_updated(books["new"], "chapter.md", overwrite=True)
    assert "KEEPME" not in Path("chapter.md").read_text("utf-8")


@pytest.mark.usefixtures("_sync_with_release")
@pytest.mark.parametrize(
    ("inner_xml", "expected_quote"),
    [
        ('<w:pPr><w:pStyle w:val="WeaponNote"/></w:pPr>' + make_run_xml("KEEPME"), "“KEEPME”"),
        (make_run_xml("KEEPME", "<w:vanish/>"), "“KEEPME”"),
        ('<w:r><w:br w:type="page"/></w:r>', "a page or column break"),
        ("<w:r><w:ruby/></w:r>", "a Word element, ruby"),
    ],
)
def test_an_addition_to_a_word_region_is_refused(books, inner_xml, expected_quote):
    document = docx.Document("chapter.docx")
    document.paragraphs[-2]._p.addprevious(make_element("p", inner_xml))
    document.save("chapter.docx")
    assert_refused("chapter.docx", expected_quote)
    assert_updated(books["new"], "chapter.docx", overwrite=True)


def test_manual_formatting_survives_until_the_region_is_stale_and_is_then_refused():
    document = docx.Document("chapter.docx")
    document.tables[0].cell(1, 0).paragraphs[0].runs[0].italic = True
    document.save("chapter.docx")
    assert run_cli("sync", "chapter.docx", "--from", "old").exit_code == 0
    assert_refused("chapter.docx", "manual formatting (“Luger”)")


@pytest.mark.parametrize(
    ("new_row", "expected_quote"), [("| Mauser | 5 | $700 |\n", "“Mauser | 5 | $700”"), ("", "an edit")]
)
def test_the_checksum_detects_a_changed_value_and_a_deleted_row(new_row, expected_quote):
    run_cli("sync", "chapter.md", "--from", "old")
    replace_text("chapter.md", MAUSER_ROW, new_row)
    assert_refused("chapter.md", expected_quote, book="old")


def test_the_checksum_survives_a_markdown_formatter_and_covers_a_custom_template(books):
    write_text_file("old/madminute.toml", "")
    write_text_file("old/templates/region.md.j2", "{% for weapon in weapons %}\n- {{ weapon.name }}\n{% endfor %}")
    run_cli("sync", write_text_file("custom.md", f"{OPEN}\n{CLOSE}\n"), "--from", "old")
    assert "- Mauser" in Path("custom.md").read_text("utf-8")
    assert_updated(books["new"], "custom.md")
    run_cli("sync", "chapter.md", "--from", "new")
    replace_text("chapter.md", "|:--|:-:|:-:|\n| Luger |", "| :---- | :-: | :---: |\n| Luger      |")
    write_text_file("chapter.md", Path("chapter.md").read_text("utf-8").replace("\n", "\r\n"))
    assert run_cli("sync", "chapter.md", "--from", "old").exit_code == 0


def test_the_checksum_survives_libreoffice(books):
    run_cli("sync", "chapter.docx", "--from", "old")
    path = convert_with_libreoffice("chapter.docx", "docx")
    document = docx.Document(path)
    document.tables[0].cell(1, 1).paragraphs[0].runs[0].text = "9"
    document.save("edited.docx")
    assert_refused("edited.docx", "“Luger | 9 | $1,200”")
    assert_updated(books["new"], path)


def test_identical_word_regions_have_distinct_bookmarks():
    run_cli("sync", write_word_manuscript("a.docx", OPEN, CLOSE, OPEN, CLOSE), "--from", "old")
    body = docx.Document("a.docx").element
    assert [len(set(body.xpath(f"//w:bookmarkStart/@w:{name}"))) for name in ("id", "name")] == [2, 2]


@pytest.mark.usefixtures("_sync_with_release")
def test_check_and_build_warn_of_chapter_text_that_the_book_ignores():
    write_text_file("new/madminute.toml", 'sources = ["weapons.csv"]\n[book]\nchapters = ["chapter.md"]')
    shutil.copy("chapter.md", "new")
    assert run_cli("check", "new", "--strict").exit_code == 0
    replace_text("new/chapter.md", MAUSER_ROW, MAUSER_ROW + "\nKEEPME\n")
    for arguments in (["check"], ["build", "--only", "book"]):
        result = run_cli(*arguments, "new")
        assert result.exit_code == 0
        assert "ignored-text" in result.output and "holds “KEEPME”, which" in result.output
    replace_text("new/madminute.toml", "[book]", 'ignore = ["ignored-text"]\n[book]')
    assert run_cli("check", "new", "--strict").exit_code == 0


def test_a_0_2_0_value_gains_its_condition_unless_words_were_appended():
    table = "| Name | Mad Minute |\n|:--|:-:|\n| Brown Bess musket | 4 |"
    region = f'<!-- madminute: name="Brown Bess" columns="Mad Minute" -->\n{table}\n{CLOSE}\n'
    for edited_cell in ("| 4 KEEPME |", "| 9 KEEPME |"):
        assert_refused(write_text_file("a.md", region.replace("| 4 |", edited_cell)), "KEEPME", book=SAMPLE_DIRECTORY)
    assert run_cli("sync", write_text_file("a.md", region), "--from", SAMPLE_DIRECTORY).exit_code == 0
    assert "| Brown Bess musket | 4 (rushed) |" in Path("a.md").read_text("utf-8")
