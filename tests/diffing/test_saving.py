"""`diff --out` replaces only what it wrote."""

import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Text

from support.factories import CASES_DIRECTORY, run_cli, write_text_file

TEXT_FILES = ["errata.md", "errata.json", "errata.txt"]


@pytest.fixture(autouse=True)
def _copy_files_written_by_0_2_0():
    shutil.copytree(CASES_DIRECTORY / "written-by-0.2.0", ".", dirs_exist_ok=True)


def assert_only_overwrite_replaces(name, expected_quote):
    original = Path(name).read_bytes()
    result = run_cli("diff", "new", "old", "--out", name)
    assert (result.exit_code, Path(name).read_bytes()) == (1, original)
    assert expected_quote in result.stdout and "--overwrite" in result.stdout
    assert run_cli("diff", "new", "old", "--out", name, "--overwrite").exit_code == 0
    assert Path(name).read_bytes() != original


@pytest.mark.parametrize("name", ["chapter3.md", "notes.txt", "data.json", "proofs.pdf", "NOTES"])
def test_an_unrelated_file_is_not_replaced(name):
    write_text_file(name, "# My unpublished chapter\n")
    assert_only_overwrite_replaces(name, "“# My unpublished chapter”")


@pytest.mark.parametrize("name", [*TEXT_FILES, "errata.pdf"])
def test_an_unedited_result_of_either_release_is_replaced(name):
    for versions in (("new", "old"), ("old", "new")):
        original = Path(name).read_bytes()
        assert run_cli("diff", *versions, "--out", name).exit_code == 0
        assert Path(name).read_bytes() != original
        if name in TEXT_FILES:
            write_text_file(name, Path(name).read_text("utf-8").replace("\n", "\r\n"))


@pytest.mark.parametrize("name", TEXT_FILES)
@pytest.mark.parametrize("line_index", [2, 1000])
def test_a_line_added_to_a_result_of_0_2_0_is_not_replaced(name, line_index):
    lines = Path(name).read_text("utf-8").splitlines()
    lines.insert(line_index, "KEEPME")
    write_text_file(name, "\n".join(lines))
    assert_only_overwrite_replaces(name, "KEEPME")


@pytest.mark.parametrize("name", TEXT_FILES)
def test_the_checksum_detects_a_changed_value(name):
    run_cli("diff", "old", "new", "--out", name)
    write_text_file(name, Path(name).read_text("utf-8").replace("$5", "$6"))
    assert_only_overwrite_replaces(name, "was edited")


@pytest.mark.parametrize("incremental", [False, True])
@pytest.mark.parametrize("has_checksum", [False, True])
def test_an_annotated_pdf_is_not_replaced(has_checksum, incremental):
    if has_checksum:
        run_cli("diff", "old", "new", "--out", "errata.pdf")
    reader = PdfReader("errata.pdf", strict=True)
    writer = PdfWriter(reader, incremental=True) if incremental else PdfWriter(clone_from=reader)
    writer.add_annotation(0, Text(text="Check this", rect=(0, 0, 20, 20)))
    writer.write("errata.pdf")
    assert_only_overwrite_replaces("errata.pdf", "would-be-lost")


def test_overwrite_never_replaces_a_source():
    path = write_text_file("new/dirk.txt", "Dirk\nMEL • C • A • 0 • – • 1 • 1 • – • – • – • J • 1kg • C • $5\n")
    assert run_cli("diff", "old", "new", "--out", path, "--overwrite").exit_code == 2
    assert path.read_text("utf-8").startswith("Dirk")
