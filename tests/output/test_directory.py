"""A build loses no data in the output directory, and reports the stale files in it."""

import io
import json
import os
import re
import zipfile
import zlib
from pathlib import Path

import pypdf
import pytest
from PIL import Image, PngImagePlugin

import madminute
from madminute.images.png_chunks import PNG_SIGNATURE, iter_png_chunks
from madminute.output.content_comparison import has_same_content
from support.factories import UZI, make_grid, make_weapon_row, run_cli, write_spreadsheet, write_text_file

MANIFEST_PATH = Path("build/.madminute.json")


def read_tree(directory="build"):
    return {path.as_posix(): path.is_dir() or path.read_bytes() for path in Path(directory).rglob("*")}


def list_image_stems():
    return {path.stem for path in Path("build/png").iterdir()}


def run_build(*arguments):
    result = run_cli("build", *arguments)
    assert result.exit_code == 0, result.output
    return result


def list_stale_outputs(*arguments):
    match = re.search("Left out of date.*: (.*)", run_build(*arguments).stdout)
    return match[1].split(", ") if match else []


@pytest.fixture(autouse=True)
def _write_sources(tmp_path):
    write_spreadsheet(tmp_path / "raw/a.csv", make_grid(make_weapon_row()))
    write_spreadsheet(tmp_path / "raw/more.csv", make_grid(UZI))


def test_user_files_are_named_and_nothing_is_written():
    write_text_file("site/index.html", "mine")
    write_text_file("site/tables.md", "mine")
    before = read_tree("site")
    result = run_cli("build", "--out", "site", "--only", "html,json,markdown")
    assert (result.exit_code, read_tree("site")) == (2, before)
    assert all(word in result.stderr for word in ("site/index.html", "site/tables.md", "--overwrite"))
    run_build("--out", "site", "--only", "html", "--overwrite")
    assert "Luger" in Path("site/index.html").read_text(encoding="utf-8")
    assert Path("site/tables.md").read_text() == "mine"


def test_a_hand_edit_is_kept_by_the_api_until_it_is_told_to_overwrite():
    madminute.load().build("markdown")
    write_text_file("build/tables.md", "edited")
    with pytest.raises(madminute.MadminuteError) as error_info:
        madminute.load().build("markdown")
    assert [(finding.file, finding.code) for finding in error_info.value.findings] == [
        ("build/tables.md", "would-be-lost")
    ]
    assert madminute.load().build("markdown", overwrite=True) == [Path("build/tables.md").absolute()]


def test_an_edit_saved_during_the_build_is_kept():
    run_build("--only", "markdown")
    with pytest.raises(madminute.MadminuteError, match=r"tables\.md"):
        madminute.load().build("markdown", "png", progress=lambda *_: write_text_file("build/tables.md", "edited"))
    assert Path("build/tables.md").read_text() == "edited"


def test_with_no_manifest_only_a_file_that_equals_the_new_one_is_replaced():
    run_build("--only", "markdown")
    MANIFEST_PATH.unlink()
    run_build("--only", "markdown", "--check")
    run_build("--only", "markdown")
    MANIFEST_PATH.unlink()
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Price="$5")))
    assert run_cli("build", "--only", "markdown").exit_code == 2


@pytest.mark.parametrize("settings", [True, False])
@pytest.mark.parametrize(("name", "only"), [("weapons.xlsx", "xlsx"), ("tables.md", "markdown")])
def test_overwrite_never_replaces_a_source_even_one_that_this_build_does_not_read(settings, name, only):
    if settings:
        write_text_file("madminute.toml", "")
    write_spreadsheet("raw/weapons.xlsx", make_grid(make_weapon_row(Name="Other")))
    write_text_file("raw/tables.md", "Tomahawk\n\nMEL • C • A • +0 • – • – • 2 • 2 • – • – • – • J • 1kg • C • $10\n")
    assert Path("raw", name).absolute() in madminute.load()._checked_book.read_result.files.values()
    before = read_tree("raw")
    result = run_cli("build", "raw/a.csv", "--only", only, "--out", "raw", "--overwrite")
    assert (result.exit_code, read_tree("raw"), "own sources" in result.stderr) == (2, before, True)


def test_a_drive_that_gives_every_file_the_same_inode_does_not_make_outputs_look_like_sources(monkeypatch):
    run_build("--only", "json")
    real_stat = Path.stat

    def get_stat_without_inode(path, **options):
        mode, _, *rest = real_stat(path, **options)
        return os.stat_result((mode, 0, *rest))

    monkeypatch.setattr(Path, "stat", get_stat_without_inode)
    run_build("--only", "json")


@pytest.mark.parametrize("arguments", [["raw/more.csv"], ["--fronts-only"], ["--name", "uzi"]])
def test_a_build_of_part_of_the_book_removes_no_images_and_calls_none_out_of_date(arguments):
    write_text_file("raw/madminute.toml", "[cards]\nnumbers = false")
    run_build("--only", "png,json")
    assert list_stale_outputs("--only", "png", *arguments) == []
    assert list_image_stems() == {"luger-front", "luger-back", "uzi-front", "uzi-back"}
    assert list_stale_outputs("--only", "json") == []


def test_an_image_whose_card_number_has_moved_is_out_of_date():
    run_build("--only", "png")
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(), make_weapon_row(Name="Mauser")))
    run_build("--only", "png", "--name", "mauser")
    assert list_stale_outputs("--only", "json") == ["png/"]


@pytest.mark.parametrize("cells", [{"Copies": "0"}, {"Image": "luger.png"}])
def test_an_image_is_out_of_date_if_another_weapon_changes_its_number_or_design(cells):
    run_build("--only", "png", "--name", "uzi")
    Image.new("RGB", (300, 200), "teal").save("raw/luger.png")
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(**cells)))
    assert list_stale_outputs("--only", "json") == ["png/"]


def test_loose_files_remove_only_their_own_images():
    Path("raw").rename("sheets")
    run_build("sheets/a.csv", "--only", "png")
    run_build("sheets/more.csv", "--only", "png")
    write_spreadsheet("sheets/a.csv", make_grid(make_weapon_row(Name="Mauser")))
    assert list_stale_outputs("sheets/a.csv", "--only", "png") == []
    assert list_image_stems() == {"mauser-front", "mauser-back", "uzi-front", "uzi-back"}


def test_a_retouched_image_of_a_card_that_is_gone_is_removed_only_on_request():
    run_build("--only", "png")
    Image.new("RGB", (9, 9)).save("build/png/uzi-front.png")
    Path("raw/more.csv").unlink()
    result = run_cli("build", "--only", "png")
    assert (result.exit_code, len(list_image_stems()), "would be removed" in result.stdout) == (2, 4, True)
    run_build("--only", "png", "--overwrite")
    assert list_image_stems() == {"luger-front", "luger-back"}


def test_a_manifest_cannot_have_anything_removed_but_images_inside_the_directory():
    run_build("--only", "png")
    manifest = json.loads(MANIFEST_PATH.read_text())
    user_files = [write_text_file(name, "mine") for name in ("outside.png", "build/notes.txt", "elsewhere/x.png")]
    Path("build/link").symlink_to("../elsewhere")
    names = ["../outside.png", "png/../../outside.png", str(user_files[0].absolute()), "notes.txt", "link/x.png"]
    manifest["files"] |= dict.fromkeys([*names, "png/" + "x" * 999], manifest["files"]["png/uzi-front.png"])
    MANIFEST_PATH.write_text(json.dumps(manifest))
    run_build("--only", "png", "--overwrite")
    assert [path.read_text() for path in user_files] == ["mine"] * 3


def test_an_output_left_out_of_date_is_named_and_fails_check_until_it_is_rebuilt():
    run_build("--only", "docx,rules,calibration")
    assert list_stale_outputs("--only", "json") == []
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Price="$5")))
    assert list_stale_outputs("--only", "json") == ["tables.docx"]
    result = run_cli("build", "--only", "json", "--check")
    assert (result.exit_code, "build --only docx" in result.stdout) == (1, True)
    run_build("--only", "docx")
    run_build("--only", "json", "--check")


def test_undoing_the_change_or_deleting_the_output_clears_the_stale_report():
    run_build("--only", "docx,markdown")
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Price="$5")))
    Path("build/tables.docx").unlink()
    assert list_stale_outputs("--only", "json") == ["tables.md"]
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row()))
    assert list_stale_outputs("--only", "json") == []


@pytest.mark.parametrize(
    ("name", "text", "stale"),
    [
        ("madminute.toml", 'title = "New"', ["png/", "tables.md"]),
        ("madminute.toml", '[png]\nprinter = "makeplayingcards"', ["png/", "tables.md"]),
        ("rules/own.csv", "Rule,Value\ninsert magazine,3\n", ["png/", "tables.md"]),
        ("templates/tables.md.j2", "Mine", ["png/", "tables.md"]),
        ("raw/notes.txt", "Ask about the cover.", []),
    ],
)
def test_what_counts_as_a_change(name, text, stale):
    run_build("--only", "png,markdown", "--name", "luger", "--fronts-only")
    write_text_file(name, text)
    assert list_stale_outputs("--only", "json") == stale


def test_a_new_image_under_an_old_name_is_a_change():
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Image="art.png")))
    Image.new("RGB", (9, 9), "red").save("art.png")
    run_build("--only", "png")
    Image.new("RGB", (9, 9), "blue").save("art.png")
    assert list_stale_outputs("--only", "json") == ["png/"]
    assert list_stale_outputs("--only", "png", "--name", "luger") == []


def test_options_and_saving_again_are_not_changes():
    run_build("--only", "docx", "--paper", "letter", "--name", "uzi")
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row()), lineterminator="\n", delimiter=";", encoding="utf-16")
    assert list_stale_outputs("--only", "json", "--theme", "low-ink") == []
    run_build("--only", "json", "--check")


def test_check_passes_an_earlier_output_that_the_change_did_not_reach():
    run_build("--only", "markdown")
    write_text_file("madminute.toml", 'paper = "letter"\nignore = ["missing-feed"]\n[cards]\noffset_x_mm = 2')
    run_build("--only", "json")
    run_build("--only", "json", "--check")
    write_text_file("madminute.toml", 'units = "metric"')
    run_build("--only", "json")
    assert "tables.md is out of date" in run_cli("build", "--only", "json", "--check").stdout


def test_check_fails_on_the_output_of_a_template_that_is_gone():
    write_text_file("templates/list.md.j2", "Mine")
    run_build("--only", "list,json")
    Path("templates/list.md.j2").unlink()
    assert "list.md is out of date" in run_cli("build", "--only", "json", "--check").stdout
    report = run_build("--only", "json").stdout
    assert "list.md is out of date: its template is gone" in report and "--only list" not in report
    Path("build/list.md").unlink()
    assert "list.md" not in run_build("--only", "json", "--check").stdout


def test_check_sums_up_the_stale_files_of_a_subdirectory():
    def list_check_messages(only):
        with pytest.raises(madminute.MadminuteError) as error_info:
            madminute.load().build(only, check=True)
        return [finding.message for finding in error_info.value.findings]

    write_spreadsheet("raw/a.csv", make_grid(*(make_weapon_row(Name=name) for name in "ABCDEFGH")))
    run_build("--only", "png,json")
    write_spreadsheet("raw/a.csv", make_grid(*(make_weapon_row(Name=name, Price="$5") for name in "ABCDEFG")))
    Path("build/png/a-back.png").unlink()
    changed, obsolete, missing, earlier = list_check_messages("png")
    # The Uzi is in another file, and its card has a new number.
    assert changed.startswith("8 files in png/ are out of date: “a-front.png”, “b-front.png”")
    assert missing == "png/a-back.png is missing."
    assert obsolete == "2 files in png/ are no longer built: “h-back.png” and “h-front.png”."
    assert earlier.startswith("weapons.json is out of date, from an earlier build.")
    assert list_check_messages("json")[0].startswith("10 files in png/ are out of date, from an earlier build: ")


def rewrite_file(path):
    data = path.read_bytes()
    if path.suffix in (".docx", ".xlsx"):
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(path, "w") as new:
            for name in old.namelist():
                new.writestr(name, old.read(name))
    elif path.suffix == ".png":
        chunks = [(chunk.kind, chunk.data) for chunk in iter_png_chunks(data)]
        pixels = zlib.decompress(b"".join(body for kind, body in chunks if kind == b"IDAT"))
        *before, end = [(kind, body) for kind, body in chunks if kind != b"IDAT"]
        with path.open("wb") as file:
            file.write(PNG_SIGNATURE)
            for kind, body in [*before, (b"IDAT", zlib.compress(pixels, 1)), end]:
                PngImagePlugin.putchunk(file, kind, body)
    else:
        path.write_bytes(data.replace(b"\n", b"\r\n"))
    assert path.read_bytes() != data


def test_line_endings_and_compression_do_not_make_output_stale_or_edited():
    only = ("--only", "json,html,markdown,docx,xlsx,png,tts")
    run_build(*only)
    for path in Path("build").rglob("*.*"):
        rewrite_file(path)
    run_build(*only, "--check")
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Price="$5")))
    run_build(*only)


def test_one_retouched_pixel_is_an_edit():
    run_build("--only", "tts")
    [path] = Path("build/tts").glob("fronts-1-*.png")
    sheet = Image.open(path)
    sheet.putpixel((5, 5), (1, 2, 3))
    sheet.save(path)
    assert [run_cli("build", "--only", "tts", *arguments).exit_code for arguments in (["--check"], [])] == [1, 2]


def test_pdfs_are_the_same_if_only_their_compression_differs():
    def compress_pdf(pdf, level):
        writer, output = pypdf.PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
        writer.pages[0].compress_content_streams(level)
        writer.write(output)
        return output.getvalue()

    luger, uzi = (madminute.load().render("cards", names=name)["cards.pdf"] for name in ("Luger", "Uzi"))
    assert compress_pdf(luger, 1) != compress_pdf(luger, 9)
    assert has_same_content(compress_pdf(luger, 1), compress_pdf(luger, 9))
    assert not has_same_content(compress_pdf(luger, 1), compress_pdf(uzi, 1))
    assert not has_same_content(luger[:900], luger)
