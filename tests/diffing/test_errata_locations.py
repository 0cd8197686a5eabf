import contextlib
import shutil
import subprocess
from pathlib import Path

import pytest

import madminute
from support.factories import (
    KNIFE,
    UZI,
    extract_page_texts,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

SWORD = make_weapon_row(KNIFE, Name="Sword")
SETTINGS = '[book]\nsize = "a5"\nchapters = ["intro.md"]\n'


@pytest.fixture(scope="module")
def first_printing(tmp_path_factory):
    """Return a directory with the built project `old` and the edited project `new`."""
    directory = tmp_path_factory.mktemp("locations")
    with contextlib.chdir(directory):
        write_text_file("old/madminute.toml", SETTINGS)
        write_text_file("old/intro.md", "# History\n\n## Uzi\n\nA heading with a weapon's name.\n")
        write_spreadsheet("old/raw/a.csv", make_grid(make_weapon_row(Copies="0"), UZI, KNIFE, SWORD))
        assert run_cli("build", "old", "--only", "json,book,cards").exit_code == 0
        write_text_file("new/madminute.toml", "")
        renamed_uzi = make_weapon_row(UZI, Name="Mini Uzi", Formerly="Uzi")
        rows = make_weapon_row(Name="Mauser"), make_weapon_row(Price="$5"), KNIFE, renamed_uzi
        write_spreadsheet("new/raw/a.csv", make_grid(*rows))
    return directory


@pytest.fixture(autouse=True)
def _copy_first_printing(first_printing, tmp_path):
    shutil.copytree(first_printing, tmp_path, dirs_exist_ok=True)


@pytest.fixture(scope="module")
def expected_lines(first_printing):
    page_texts = extract_page_texts(first_printing / "old/build/book.pdf")

    def find_entry_page(name):
        return next(number for number, text in enumerate(page_texts, 1) if name in text and "PEN" in text)

    return [
        f"### Luger (page {find_entry_page('Luger')})",
        f"### Mini Uzi (page {find_entry_page('Uzi')}, card 1)",
        "### Mauser",
        f"- Sword (page {find_entry_page('Sword')}, card 3)",
    ]


LINES_WITHOUT_PAGES = ["### Luger", "### Mini Uzi (card 1)", "### Mauser", "- Sword (card 3)"]


def list_weapon_lines(old_version, new_version="new"):
    text = madminute.diff(old_version, new_version).errata_markdown()
    return [line for line in text.splitlines() if line.startswith(("### ", "- "))]


def test_an_export_has_the_numbers_of_the_pdfs_built_with_it(expected_lines):
    assert list_weapon_lines("old/build") == list_weapon_lines("old/build/weapons.json") == expected_lines
    assert run_cli("diff", "old/build", "new", "--out", "errata.pdf").exit_code == 0
    assert expected_lines[1].partition("(")[2].rstrip(")") in extract_page_texts("errata.pdf")[0]


def test_a_revision_is_typeset_with_its_own_settings(expected_lines):
    shutil.rmtree("old/build")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "First printing"]):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", "-C", "old", *identity, *arguments], check=True, capture_output=True)
    shutil.copytree("new", "old", dirs_exist_ok=True)
    assert list_weapon_lines("HEAD", "old") == expected_lines


def test_an_export_without_its_pdfs_has_no_numbers():
    shutil.copy("old/build/weapons.json", "weapons.json")
    text = madminute.diff("weapons.json", "new").errata_markdown()
    assert "### Mini Uzi\n" in text and "card" not in text


def test_a_book_rebuilt_after_its_export_is_ignored():
    write_spreadsheet("old/raw/a.csv", make_grid(make_weapon_row(Copies="0"), UZI | {"Price": "$5"}, KNIFE, SWORD))
    assert run_cli("build", "old", "--only", "book").exit_code == 0
    assert list_weapon_lines("old/build", "old") == ["### Uzi (card 1)"]


def test_pages_that_the_existing_build_contradicts_are_omitted():
    write_text_file("old/madminute.toml", "")
    assert list_weapon_lines("old") == LINES_WITHOUT_PAGES


@pytest.mark.parametrize(
    ("path", "text", "has_card_numbers"),
    [
        ("old/madminute.toml", SETTINGS, True),
        ("old/madminute.toml", SETTINGS + "[cards]\nnumbers = false", False),
        ("old/templates/card_front.typ.j2", "{{ card.title(weapon.name) }}", False),
    ],
)
def test_a_book_that_cannot_be_built_has_only_the_numbers_on_its_cards(path, text, has_card_numbers):
    Path("old/intro.md").unlink()
    write_text_file(path, text)
    expected = LINES_WITHOUT_PAGES if has_card_numbers else ["### Luger", "### Mini Uzi", "### Mauser", "- Sword"]
    assert list_weapon_lines("old") == expected


@pytest.mark.parametrize("output_format", ["text", "json"])
def test_the_formats_for_editors_do_not_typeset(monkeypatch, output_format):
    monkeypatch.delattr("madminute.renderers.render_context.RenderContext.start_compile")
    result = run_cli("diff", "old", "new", "--format", output_format)
    assert (result.exit_code, "Mini Uzi" in result.stdout) == (0, True)
