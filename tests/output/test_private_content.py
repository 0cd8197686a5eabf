"""Hidden columns, private columns, comments and unused equipment reach no output."""

import io
import json
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

import madminute
from madminute.readers.formats import workbook as workbook_reader
from madminute.readers.formats.xlsx import prefilter
from support.factories import (
    UZI,
    export_weapons,
    extract_page_texts,
    list_cells_and_codes,
    make_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)
from support.formatted_workbooks import LUGER_VARIANT, PRIVATE_LUGER, copy_workbook, save_workbook

TEXT_OUTPUTS = "book,sheets,cards,rules,html,json,markdown,docx,xlsx,merge,tts"


def extract_text(path):
    """Return the bytes of a file as text, with its archive members or PDF text appended."""
    data = path.read_bytes()
    if path.suffix in (".xlsx", ".docx"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        data += b"".join(map(archive.read, archive.namelist()))
    elif path.suffix == ".pdf":
        data += " ".join(extract_page_texts(data)).encode()
    # Removing NUL bytes makes ASCII text in UTF-16 searchable.
    return data.replace(b"\0", b"").decode(errors="replace")


def find_outputs_containing(text):
    files = [path for path in Path("build").rglob("*") if path.is_file()]
    return {path.name for path in files if text.casefold() in extract_text(path).casefold()}


def test_hidden_columns_and_comments_reach_no_output():
    result = run_cli("build", copy_workbook("private"), "--only", TEXT_OUTPUTS)
    assert result.stdout.count("Withheld hidden or private columns: GM only, Supplier.") == 1
    assert find_outputs_containing("SECRET") | find_outputs_containing("GM only") == set()
    assert find_outputs_containing("Germany") >= {"index.html", "weapons.json", "weapons.xlsx"}
    assert find_outputs_containing("Fine.") >= {"book.pdf", "index.html", "weapons.json", "weapons.xlsx"}


@pytest.mark.parametrize("file_format", ["original", "prefiltered", "xls", "ods"])
def test_only_custom_columns_are_withheld_in_each_format(file_format, monkeypatch):
    if file_format == "prefiltered":
        monkeypatch.setattr(prefilter, "MIN_PREFILTER_BYTES", 0)
    weapons = export_weapons(madminute.load(copy_workbook("private", file_format.replace("prefiltered", "original"))))
    assert [(weapon["extra"], weapon["printed"]["price"]) for weapon in weapons] == [
        ({"Nation": "Germany"}, "$1,200")
    ] * 2


def test_column_hidden_in_one_worksheet_is_withheld_from_all():
    path = save_workbook(
        "book.xlsx", (make_grid(PRIVATE_LUGER), ["GM only"]), (make_grid(make_weapon_row(UZI, gm_Only="SECRET")), [])
    )
    assert [weapon["extra"] for weapon in export_weapons(madminute.load(path))] == [{"Nation": "Germany"}, {}]


def test_custom_columns_are_withheld_if_formatting_is_unreadable(monkeypatch):
    monkeypatch.setattr(workbook_reader, "read_xlsx_formatting", lambda *_: {})
    book = madminute.load(save_workbook("book.xlsx", (make_grid(PRIVATE_LUGER), ["GM only"])))
    assert (export_weapons(book)[0]["extra"], list_cells_and_codes(book)) == ({}, [(None, "unseen-formatting")])


@pytest.mark.parametrize("setting", ["cards.details", "book.details", "sheets.columns"])
def test_setting_that_prints_a_hidden_column_publishes_it(setting):
    path = save_workbook("book.xlsx", (make_grid(PRIVATE_LUGER, LUGER_VARIANT), ["GM only"]))
    files = madminute.load(path).render("json", **{setting.replace(".", "_"): ["gm only"]})
    assert files["weapons.json"].count(b"SECRET-base") == 2
    write_text_file("madminute.toml", f'{setting} = ["gm only"]')
    assert "Withheld" not in run_cli("build", "--only", "json").stdout
    assert find_outputs_containing("SECRET-base") == {"weapons.json"}


def test_private_columns_are_withheld_with_their_duplicates():
    header, *rows = make_grid(PRIVATE_LUGER, LUGER_VARIANT)
    write_spreadsheet("weapons.csv", [[*header, "GM only"], *([*row, "SECRET-duplicate"] for row in rows)])
    write_text_file("madminute.toml", 'private_columns = ["gm only"]')
    assert "columns: GM only, GM only (" in run_cli("build", "--only", "json,html,xlsx,merge").stdout
    assert find_outputs_containing("SECRET") == set()


@pytest.mark.parametrize("is_hidden", [True, False])
def test_private_first_column_supplies_no_section_heading(is_hidden):
    write_text_file("madminute.toml", "" if is_hidden else 'private_columns = ["GM only"]')
    rows = make_grid({"GM only": "SECRET PLOT"}, make_weapon_row())
    [weapon] = export_weapons(madminute.load(save_workbook("book.xlsx", (rows, ["GM only"] * is_hidden))))
    assert (weapon["name"], weapon["section"]) == ("Luger", None)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ('private_columns = ["GM onyl"]', "Did you mean GM only?"),
        ('private_columns = ["Plot"]', "“Plot”, which is not a custom column"),
        ('private_columns = ["Price"]', "own columns cannot be withheld"),
        ('private_columns = ["GM only"]\ncards.details = ["GM only"]', "another setting prints"),
    ],
)
def test_invalid_private_columns_stop_the_build(settings, expected):
    write_spreadsheet("weapons.csv", make_grid(PRIVATE_LUGER))
    write_text_file("madminute.toml", settings)
    assert (expected in run_cli("build").stdout, Path("build").exists()) == (True, False)


def test_private_column_may_be_absent_from_a_single_file():
    write_spreadsheet("raw/a.csv", make_grid(PRIVATE_LUGER))
    write_text_file("madminute.toml", 'private_columns = ["GM only"]')
    assert run_cli("check", write_spreadsheet("raw/b.csv", make_grid(UZI))).exit_code == 0


def test_hiding_a_column_makes_earlier_outputs_out_of_date():
    run_cli("build", save_workbook("book.xlsx", (make_grid(PRIVATE_LUGER), [])), "--only", "json")
    result = run_cli("build", save_workbook("book.xlsx", (make_grid(PRIVATE_LUGER), ["GM only"])), "--only", "markdown")
    assert "weapons.json" in result.stdout.partition("Left out of date")[2]


def test_change_to_private_content_is_not_in_the_errata():
    old = save_workbook("old.xlsx", (make_grid(PRIVATE_LUGER), ["GM only"]))
    changed = make_weapon_row(PRIVATE_LUGER, GM_only="SECRET-new", Description="Fine. %%SECRET-new%%", Price="$5")
    new = save_workbook("new.xlsx", (make_grid(changed), ["GM only"]))
    for output_format in ("text", "json", "markdown"):
        errata = run_cli("diff", old, new, "--format", output_format).stdout
        assert ("$5" in errata, "SECRET" in errata) == (True, False)


@pytest.mark.parametrize(
    ("raw_value", "expected"),
    [
        ("One <!-- x --> two %%y%%.", "One two."),
        ("One\n<!-- x\n\ny -->\ntwo\n\n%%\nz\n%%\nthree", "One\ntwo\n\nthree"),
        ("%%x%% <!-- %% -->One %%<!--%%two", "One two"),
        ("One\n\n[//]: # (x)", "One\n\n"),
        ("<!-- x -->", None),
        ("It`s <!-- x -->\nBob`s", "It`s\nBob`s"),
        *((text, text) for text in ["5% to 10%", "`%%a%%` \\<!-- b -->", "```\n<!-- a -->\n```", "[a]\n\n[a]: #luger"]),
    ],
)
def test_description_comments_are_removed(raw_value, expected):
    book = make_book(make_weapon_row(Description=raw_value))
    assert (export_weapons(book)[0]["description"], book.findings) == (expected, [])


@pytest.mark.parametrize("opening", ["<!--", "%%"])
def test_unclosed_comment_is_withheld_with_a_warning(opening):
    book = make_book(make_weapon_row(Description=f"Fine. {opening} SECRET\nplot"))
    assert (export_weapons(book)[0]["description"], list_cells_and_codes(book)) == (
        "Fine.",
        [("R2", "unclosed-comment")],
    )


def test_formatted_comment_leaves_no_emphasis_markers():
    with xlsxwriter.Workbook("book.xlsx") as workbook:
        sheet, italic = workbook.add_worksheet(), workbook.add_format({"italic": True})
        for index, row in enumerate(make_grid(make_weapon_row(Description=""))):
            sheet.write_row(index, 0, row)
        sheet.write_rich_string("R2", "A ", italic, "fine", " gun. ", italic, "%%SECRET%%")
    assert export_weapons(madminute.load("book.xlsx"))[0]["description"] == "A *fine* gun."


def test_profile_in_an_obsidian_comment_is_not_read():
    profile = "THR • SS • G • 0 • 20m/yd • 1 • 2 • – • 1 • 1 • J • 1kg • C • $20"
    chapter = write_text_file("chapter.md", f"%%\n### Draft\n\n{profile}\n%%\n\n### Tomahawk\n\n{profile}\n")
    assert [weapon["name"] for weapon in export_weapons(madminute.load(chapter))] == ["Tomahawk"]


def test_narrowed_build_omits_unused_equipment_and_reads_back():
    pistol = make_weapon_row(Section="Pistols", CAL="Wildcat", Fitted="Stock")
    write_spreadsheet(
        "raw/weapons.csv", make_grid(pistol, make_weapon_row(Name="Prototype", Section="Drafts", CAL="SECRET bore"))
    )
    calibres = [["Wildcat", "Parent", "Short"], ["Parent", "9mmP", "SECRET bore"], ["Short", "9mmP", ""]]
    write_spreadsheet("raw/calibres.csv", [["Calibre", "Like", "Compatible"], *calibres, ["SECRET bore", "9mmP", ""]])
    loads = [["Tracer", "Short; SECRET bore", "3"], ["SECRET load", "SECRET bore", "5"]]
    write_spreadsheet("raw/loads.csv", [["Ammunition", "Calibre", "PEN"], *loads])
    accessories = [["Stock", "", "+1"], ["SECRET grip", "", "+1"], ["SECRET scope", "telescopic", ""]]
    write_spreadsheet("raw/accessories.csv", [["Accessory", "Sight", "ACC"], *accessories])
    run_cli("build", "--only", "html,json,xlsx")
    assert find_outputs_containing("SECRET grip") == {"index.html", "weapons.json", "weapons.xlsx"}

    assert run_cli("build", "--section", "Pistols", "--only", TEXT_OUTPUTS).exit_code == 0
    assert find_outputs_containing("SECRET") == set()
    export = json.loads(Path("build/weapons.json").read_bytes())
    assert [row["name"] for row in (*export["ammunition"], *export["accessories"])] == ["Tracer", "Stock"]
    [weapon] = export_weapons(madminute.load("build/weapons.xlsx"))
    assert (weapon["profile"], weapon["ammunition"]) == tuple(map(export["weapons"][0].get, ("profile", "ammunition")))


def make_luger_grid(cells):
    return make_grid(make_weapon_row(Name="Luger") | cells)


@pytest.mark.parametrize("is_hidden", [True, False])
@pytest.mark.parametrize("header", ["Notes (GM)", "Note [GM]", "Description (GM)", "Source (GM)", "Section (GM)"])
def test_private_qualified_text_column_is_withheld(header, is_hidden):
    write_text_file("madminute.toml", "" if is_hidden else f'private_columns = ["{header}"]')
    book = madminute.load(save_workbook("book.xlsx", (make_luger_grid({header: "SECRET"}), [header] * is_hidden)))
    assert (b"SECRET" in book.render("json")["weapons.json"], book.findings) == (False, [])


def test_qualified_column_hidden_in_one_file_is_withheld_from_all():
    write_spreadsheet("raw/a.csv", make_grid(UZI | {"notes (gm)": "SECRET"}))
    save_workbook("raw/b.xlsx", (make_luger_grid({"Notes (GM)": "SECRET", "Notes (public)": "Fine."}), ["Notes (GM)"]))
    weapons = export_weapons(madminute.load("raw"))
    assert [(weapon["notes"], weapon["extra"]) for weapon in weapons] == [(None, {}), ("Fine.", {})]


def test_hidden_qualified_first_column_supplies_no_section_heading():
    rows = make_grid({"Notes (GM)": "SECRET PLOT"}, make_weapon_row())
    [weapon] = export_weapons(madminute.load(save_workbook("book.xlsx", (rows, ["Notes (GM)"]))))
    assert (weapon["name"], weapon["section"]) == ("Luger", None)


@pytest.mark.parametrize("header", ["Notes", "Note(s)"])
def test_hidden_unqualified_notes_are_published(header):
    path = save_workbook("book.xlsx", (make_luger_grid({header: "Fine."}), [header]))
    assert export_weapons(madminute.load(path))[0]["notes"] == "Fine."


def test_comments_are_removed_from_a_qualified_description():
    book = make_book(make_weapon_row(Description="Fine.") | {"Description (draft)": "Good. %%SECRET%%"})
    assert export_weapons(book)[0]["extra"] == {"Description (draft)": "Good."}
