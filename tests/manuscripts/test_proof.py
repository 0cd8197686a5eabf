import json
import shutil
from pathlib import Path

import docx
import pytest

import madminute
from support.factories import (
    CASES_DIRECTORY,
    SAMPLE_DIRECTORY,
    SPECIAL_CHARACTERS,
    UZI,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)
from support.word import AUTHOR_ATTRIBUTES, make_element, make_run_xml, write_word_manuscript

LUGER = "HG • SL • A • +1 • 200m/yd • 4 • 2 • 9mmP • 8 • 2 • J • 1kg/2.25lb • C • $1,200"
STALE = LUGER.replace("• 4 •", "• 3 •")
PEN = [("Luger", "PEN", "3", "4")]


@pytest.fixture(autouse=True)
def _book():
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Era="1908"), UZI))


def proof(path):
    return madminute.load("raw").proof(path)


def list_stale_stats(path):
    result = proof(path)
    assert [finding for finding in result.findings if finding.code != "stale-figure"] == []
    return [(stat.finding.weapon, stat.column, stat.printed, stat.right) for stat in result.stale]


def test_stale_stat_is_reported_with_both_values_and_its_location():
    path = write_word_manuscript(
        "a.docx", "# Pistols", "Some prose.", "Luger", STALE, [["Name", "ROF"], ["Uzi", "2/25"]]
    )
    result = run_cli("proof", path)
    assert result.exit_code == 1
    assert "a.docx paragraph 3 under “Pistols”: error in Luger" in result.stdout
    assert "PEN is “3” here, but the book gives “4”." in result.stdout
    assert "a.docx table 1, row 2 under “Pistols”: error in Uzi" in result.stdout
    assert "Checked 15 figures in 1 profile and 1 table: 2 errors." in result.stdout


def test_proof_has_the_formats_and_exit_codes_of_check():
    path = write_text_file("a.md", f"Luger\n\n{STALE}\n\nLugger P08\n\n{LUGER}\n")
    report = json.loads(run_cli("proof", path, "--format", "json").stdout)
    assert [report["findings"][0][key] for key in ("line", "column", "printed", "right")] == [3, "PEN", "3", "4"]
    assert (report["summary"]["unknown"], report["summary"]["unprinted"]) == (["Lugger P08"], ["Uzi"])
    assert "::error file=a.md,line=3," in run_cli("proof", path, "--format", "github").stdout
    write_text_file("a.md", f"Lugar\n\n{LUGER}\n")
    assert [run_cli("proof", path, *options).exit_code for options in ([], ["--strict"])] == [0, 1]
    assert "Did you mean Luger?" in run_cli("proof", path).stdout
    assert [
        run_cli("proof", write_text_file(name, "\0")).exit_code for name in ("a.docx", "a.odt", "a.txt", "a.xlsx")
    ] == [2] * 4


@pytest.mark.parametrize(
    "text",
    [
        f"### Luger\n\nA pistol that many armies used.\n\n{STALE}",
        f"## LUGER\n\n*Germany, 1908*\n\n> {STALE}",
        f"**Luger:** {STALE}",
        f"Luger • {STALE}",
        f"Luger\n{STALE[:40]}\n{STALE[40:]}",
        f"Luger\n\n{STALE.replace('•', '|')}",
        f"<!--\nUzi\n{LUGER}\n-->\nLuger\n{STALE}",
        "| Weapon | Penetration | Notes |\n|--|--|--|\n| **Pistols** | | |\n| *Luger*† | **3** | Own words |",
        f"| Name | Profile | Era |\n|--|--|--|\n| Luger | {STALE} | 1908 |",
        "Pistol | PEN\n-- | --\nLuger | 3",
        "| | PEN |\n|--|--|\n| Luger | 3 |",
        "Name\tPEN\tRM\nLuger\t3\t\n",
        "Name    PEN  DC\n------  ---  --\nLuger   3    2\n",
        "<table>\n<tr><th>Name</th><th>PEN</th></tr>\n<tr><td>Luger</td>\n<td>3</td></tr></table>",
        "### Luger\n\nA pistol.\n\n| ACC | PEN | DC |\n|--|--|--|\n| +1 | 3 | 2 |",
        "| | Luger | Uzi |\n|--|--|--|\n| PEN | 3 | 4 |\n| DC | 2 | 2 |\n| CAP | 8 | 20/25/32 |",
    ],
    ids=range(16),
)
def test_a_figure_is_found_however_the_manuscript_is_laid_out(text):
    assert list_stale_stats(write_text_file("a.md", text)) == PEN


@pytest.mark.parametrize(
    ("header", "equal_value", "different_value"),
    [
        ("CAL", "9x19mm", ".45ACP"),
        ("Type", "Submachine gun", "Rifle"),
        ("RM", "−½", "-1"),
        ("ACC", "1", "-1"),
        ("RNG", "200 yards", "200km"),
        ("Range (m)", "200", "250"),
        ("WT", "2.25 lb", "1 lb"),
        ("WT", "1kg", "1kg/2lb"),
        ("WT", "1", "2"),
        ("Weight (lb)", "2.25", "1"),
        ("Price", "1200", "£1,200"),
        ("CAP", "20, 25 or 32", "20/25"),
        ("ROF", "2 / 20", "2"),
        ("Mad Minute", "200/175/224*", "200/175/225"),
        ("DC", "2¹", "21"),
        ("Era", "-", "1950"),
        ("PEN", "4", "–"),
    ],
)
def test_stats_are_compared_by_value_not_notation(header, equal_value, different_value):
    path = write_text_file(
        "a.md", f"| Name | {header} | AV |\n|--|--|--|\n| Uzi | {equal_value} | C |\n| Uzi | {different_value} | C |"
    )
    assert [(stat.printed, stat.finding.line) for stat in proof(path).stale] == [(different_value, 4)]


def test_word_text_is_read_as_it_would_print_with_changes_accepted():
    before, after = STALE.split("3")
    deleted_correct_value = f"<w:del {AUTHOR_ATTRIBUTES}><w:r><w:delText>4</w:delText></w:r></w:del>"
    moved_away = f"<w:moveFrom {AUTHOR_ATTRIBUTES}>{make_run_xml('9')}</w:moveFrom>"
    hidden, footnote_mark = make_run_xml("7", "<w:vanish/>"), make_run_xml("1", '<w:vertAlign w:val="superscript"/>')
    start = "".join(map(make_run_xml, before)) + deleted_correct_value + moved_away + hidden
    end = f"<w:ins {AUTHOR_ATTRIBUTES}>{make_run_xml('3')}</w:ins>"
    end += f"<w:hyperlink>{make_run_xml(after)}</w:hyperlink>{footnote_mark}"
    deleted_break = f"<w:pPr><w:rPr><w:del {AUTHOR_ATTRIBUTES}/></w:rPr></w:pPr>"
    name = make_element("p", make_run_xml("Lu") + make_run_xml("ger"))
    assert (
        list_stale_stats(
            write_word_manuscript("a.docx", name, make_element("p", deleted_break + start), make_element("p", end))
        )
        == PEN
    )


def test_word_text_is_found_in_cells_text_boxes_and_after_line_breaks_and_tabs():
    box = f"<w:txbxContent><w:p>{make_run_xml('Luger')}</w:p><w:p>{make_run_xml(STALE)}</w:p></w:txbxContent>"
    stored_twice = (
        '<m:AlternateContent xmlns:m="http://schemas.openxmlformats.org/markup-compatibility/2006">'
        f"<m:Choice>{box}</m:Choice><m:Fallback>{box}</m:Fallback></m:AlternateContent>"
    )
    blocks = [
        make_element("p", f"<w:r>{stored_twice}</w:r>"),
        [["Luger", STALE]],
        f"Luger\n{STALE}",
        "Name\tPEN",
        "Luger\t3",
    ]
    assert list_stale_stats(write_word_manuscript("a.docx", *blocks)) == PEN * 4


def test_merged_cells_and_deleted_rows_keep_figures_under_their_headers():
    rows = [["Name", "Notes", "PEN"], ["Uzi", "", "3"], ["Luger", "", ""], ["Uzi", "", "9"]]
    document = docx.Document(write_word_manuscript("a.docx", rows))
    table = document.tables[0]
    table.cell(1, 2).merge(table.cell(2, 2))
    table.cell(2, 0).merge(table.cell(2, 1))
    table.rows[3]._tr.get_or_add_trPr().append(make_element("del", "", AUTHOR_ATTRIBUTES))
    document.save("a.docx")
    assert list_stale_stats("a.docx") == [("Uzi", "PEN", "3", "4"), *PEN]


def test_gear_tables_are_skipped_and_unknown_weapons_are_reported():
    gear = "| Name | Type | WT | Price |\n|--|--|--|--|\n| Rope | Gear | 1kg | $5 |"
    result = proof(write_text_file("a.md", f"{gear}\n\n| Name | PEN | DC |\n|--|--|--|\n| Sten | 4 | 2 |"))
    assert (result.unknown, result.tables, result.unprinted) == (["Sten"], 1, ["Luger", "Uzi"])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Only prose.", "nothing-to-proof"),
        ("", "nothing-to-proof"),
        (f"Luger\n{LUGER.replace(' 4 •', '')}", "ragged-row"),
        (f"Luger {LUGER.replace(' •', '')}", "unchecked-stats"),
        (LUGER, "unknown-weapon"),
    ],
)
def test_uncheckable_text_produces_a_finding(text, code):
    assert [finding.code for finding in proof(write_text_file("a.txt", text)).findings] == [code]


def test_tables_of_calibres_loads_and_accessories_are_checked_too():
    write_text_file("raw/loads.csv", "Ammunition,Calibre,PEN,DC\nAP,9mmP,6,1\nAP,.45ACP,5,1\n")
    write_text_file("raw/accessories.csv", "Accessory,WT,Price\nBipod,0.5kg,$40\n")
    tables = [
        [["Calibre", "PEN", "DC"], ["9x19mm", "3", "2"], ["Wildcat", "9", "9"]],
        [["Ammunition", "Calibre", "PEN"], ["AP", "9mmP", "6"], ["AP", ".45ACP", "6"]],
        [["Accessory", "Weight (kg)", "Price"], ["Bipod", "0.5", "$45"]],
        [["Weapon", "Load", "PEN", "DC"], ["Luger", "Ball", "4", "2"], ["Luger", "AP", "6", "2"]],
    ]
    result = proof(write_word_manuscript("a.docx", *tables))
    [warning] = [finding for finding in result.findings if finding.code != "stale-figure"]
    assert (warning.code, "“Wildcat”" in warning.message) == ("unchecked-stats", True)
    assert [stat[:3] for stat in result.stale] == [
        *(("PEN", "3", "4"), ("PEN", "6", "5"), ("Price", "$45", "$40"), ("DC", "2", "1"))
    ]


def test_a_chapter_in_the_rulebooks_form_agrees_with_its_spreadsheet():
    result = madminute.load(CASES_DIRECTORY / "book" / "weapons.csv").proof(CASES_DIRECTORY / "book" / "chapter.txt")
    assert (result.findings, result.profiles > 3) == ([], True)


@pytest.mark.parametrize("units", ["both", "imperial"])
def test_rendered_outputs_have_no_findings(units):
    shutil.copytree(SAMPLE_DIRECTORY, "book")
    write_spreadsheet("book/more.csv", make_grid(make_weapon_row(Name=SPECIAL_CHARACTERS)))
    book = madminute.load("book")
    for name, data in book.render("markdown", "docx", units=units).items():
        Path(name).write_bytes(data)
        result = book.proof(name)
        assert (result.findings, result.unprinted) == ([], [])
        assert result.profiles == len(book.to_dataframe())
