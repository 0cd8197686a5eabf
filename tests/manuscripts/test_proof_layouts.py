"""Each layout is run with a stale PEN and with the correct one. `@` is the placeholder for that value."""

import zipfile
from functools import cache

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls

import madminute
from madminute.chapters.printed_stats.html_tables import extract_html_tables
from support.factories import (
    SAMPLE_DIRECTORY,
    UZI,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)
from support.word import make_element, make_run_xml, write_word_manuscript

# A correct table, so that a missed layout cannot be masked by the nothing-to-proof warning.
PREAMBLE = (
    "| Name | CAP | AV | CON | REL | ACT |\n|--|--|--|--|--|--|\n| Uzi | 20/25/32 | C | J | A | AU |\n\n# Next\n\n"
)


def make_table(*rows):
    return "\n".join([f"|{rows[0]}|", "|--" * (rows[0].count("|") + 1) + "|", *(f"|{row}|" for row in rows[1:])]) + "\n"


def make_html(*rows):
    return "<table>" + "".join(f"<tr><td>{row.replace('|', '</td><td>')}</td></tr>" for row in rows) + "</table>"


def split_rows(*rows):
    return [row.split("|") for row in rows]


UZI_TABLE = make_table("Name|PEN|DC", "Uzi|4|2")
# A string is Markdown, a tuple is plain text, and a list holds the blocks of a Word document.
CHECKED_LAYOUTS = {
    "second-column": make_table("D6|Gun|PEN|DC", "1|Luger|@|2"),
    "last-column": make_table("PEN|DC|Pistol", "@|2|Luger"),
    "after-type": make_table("Type|Model|PEN", "HG|Luger|@"),
    "owner-and-weapon": make_table("Name|Weapon|PEN", "Hans|Luger|@"),
    "calibre-column": make_table("Gun|CAL|PEN|DC", "Luger|9mmP|@|2"),
    "year-suffix": make_table("Pistol|PEN", "Luger (1908)|@"),
    "comma-suffix": make_table("Pistol|PEN", "Luger, German|@"),
    "dash-suffix": make_table("Pistol|PEN", "Luger – officer's model|@"),
    "numbered-name": make_table("Pistol|PEN", "1. Luger|@"),
    "linked-name": make_table("Pistol|PEN", "[Luger](#luger)|@"),
    "name-with-break": make_table("Pistol|PEN", "Luger<br/>Germany|@"),
    "stat-value": "### Luger\n\n" + make_table("Stat|Value", "PEN|@", "DC|2", "ROF|2"),
    "one-stat-value": "### Luger\n\n" + make_table("Stat|Value", "PEN|@"),
    "stat-value-notes": "### Luger\n\n" + make_table("Stat|Value|Notes", "PEN|@|Good", "DC|2|Fair"),
    "stat-value-after-prose": "## Luger\n\n" + "It is old.\n\n" * 7 + "### Stats\n\n" + make_table("|", "PEN|@"),
    "name-row": make_table("Name|Luger", "PEN|@", "DC|2"),
    "title-row": make_table("Luger|", "PEN|@", "DC|2"),
    "stacked-stat-value": make_table("Uzi|", "CAP|20/25/32", "Luger|", "PEN|@", "CAP|8"),
    "paired-columns": "**Luger**\n\n" + make_table("CAP|8|PEN|@", "DC|2|ROF|2"),
    "transposed": make_table("Stat|Uzi|Luger", "PEN|4|@"),
    "transposed-twice": make_table("|Uzi", "CAP|20/25/32", "|Luger", "PEN|@", "CAP|8"),
    "corner-name": make_table("Luger|PEN|DC", "|@|2"),
    "two-row-header": make_table("Name|Damage||Magazine", "|PEN|DC|CAP", "Luger|@|2|8"),
    "split-header": make_table("Name|Mad|PEN", "|Minute|", "Luger|56|@"),
    "side-by-side": make_table("Name|PEN|Name|PEN", "Uzi|4|Luger|@"),
    "continued": UZI_TABLE + "\n\\page\n\n" + make_table("Luger|@|2"),
    "continued-blank-header": UZI_TABLE + "\n*Continued*\n\n" + make_table("||", "Luger|@|2"),
    "blank-line-in-table": UZI_TABLE + "\n|Luger|@|2|",
    "caption-above": "Table 3: Luger\n\n" + make_table("PEN|DC", "@|2"),
    "caption-below": make_table("CAP|DC", "20/25/32|2")
    + "\nTable 1: Uzi\n\n"
    + make_table("CAP|PEN", "8|@")
    + "\nTable 2: Luger",
    "introduced": "The stats of the Luger are as follows:\n\n" + make_table("PEN|DC", "@|2"),
    "heading-suffix": "## The Luger (1908)\n\n" + make_table("PEN|DC", "@|2"),
    "name-rows": make_table("PEN|CAP", "Uzi|", "4|20/25/32", "Luger|", "@|8"),
    "blockquote-table": "> |Name|PEN|\n> |--|--|\n> |Luger|@|",
    "list": "### Luger\n\n- PEN: @\n- DC: 2",
    "bold-list": "### Luger\n\n* **Type:** HG\n* **Penetration:** @\n* **Range:** 200m",
    "nested-list": "- Uzi\n  - CAP 20/25/32\n- Luger\n  - CAP 8\n  - PEN @",
    "blockquote-list": "> **Luger**\n> PEN @, DC 2, ROF 2",
    "run-in": "**Luger.** PEN @; DC 2; Price $1,200",
    "parenthesized": "Luger (PEN @, DC 2)",
    "bullets": "Luger • PEN @ • DC 2",
    "pipes": "Luger | PEN @ | DC 2",
    "definition-list": "## Luger\n\nPEN\n: @\n\nDC\n: 2",
    "code-block": "```\nname: Luger\npen: @\ndc: 2\n```",
    "labels-in-cell": make_table("Gun|Stats", "Luger|PEN @, DC 2"),
    "one-column": "## Luger\n\n" + make_table("PEN", "@"),
    "label-above-value": "## Luger\n\n" + make_table("PEN<br>@|DC<br>2"),
    "label-with-value": "## Luger\n\n" + make_table("**PEN** @|**DC** 2"),
    "group-column": make_table("Group|Stat|Luger|Uzi", "Hit|PEN|@|4", "Hit|DC|2|2"),
    "row-per-stat": make_table("Name|Stat|Value", "Luger|PEN|@", "Luger|DC|2"),
    "homebrewery": "{{note Luger PEN @ }}",
    "footnote": "[^1]: Luger: PEN @",
    "labelled-profile": "## Luger\n\nType HG, ACT SL, ACC +1, RNG 200m/yd, PEN @, DC 2, CAL 9mmP, CAP 8, WT 1kg, AV C",
    "html-caption": "<table><caption>Luger</caption><tr><th>PEN<th>DC<tr><td>@<td>2</table>",
    "html-unclosed": "<table>\n<tr><th>Name<th>PEN\n<tr><td>Luger<td>@\n\nText.",
    "html-spans": "<table><tr><th rowspan=2>Name<th colspan='2'>Damage<tr><th>DC<th>PEN<tr><td>Luger<td>2<td>@</table>",
    "html-rowspan": "<table><tr><th>DC<th>Gun<th>PEN<tr><td rowspan=2>2<td>Uzi<td>4<tr><td>Luger<td>@</table>",
    "html-nested": make_html("Sidebar|" + make_html("Name!PEN", "Luger!@")).replace("!", "<td>"),
    "html-nested-cards": "<table><tr><td>Luger" + make_html("PEN|@", "CAP|8") + "<td>Uzi" + make_html("CAP|20/25/32"),
    "html-heading": "<h3>Luger</h3>\n" + make_html("PEN|<b>@</b>", "DC|2<sup>1</sup>"),
    "html-list": "<h3>Luger</h3><ul><li>PEN: @</li><li>DC: 2</li></ul>",
    "html-definitions": "<h3>Luger</h3>\n<dl><dt>PEN</dt><dd>@</dd><dt>DC</dt><dd>2</dd></dl>",
    "text-empty-corner": ("        PEN  DC\nLuger   @    2",),
    "text-box-drawing": ("┌───┬───┐\n│ Name │ PEN │\n├───┼───┤\n│ Luger │ @ │\n└───┴───┘",),
    "text-double-spaced": ("Name\tPEN\tDC\n\nUzi\t4\t2\n\nLuger\t@\t2",),
    "text-header-apart": ("Side arms   PEN  DC\n\nLuger   @   2",),
    "text-labels": ("LUGER\nPEN:  @    DC:  2\nROF = 2",),
    "text-dot-leaders": ("Luger\nPEN....... @\nDC........ 2",),
    "word-continued": [split_rows("Name|PEN|DC", "Uzi|4|2"), "", split_rows("Luger|@|2")],
    "word-stat-value": ["# Luger", split_rows("Stat|Value", "PEN|@", "DC|2")],
    "word-transposed": [split_rows("|Luger|Uzi", "PEN|@|4", "DC|2|2")],
    "word-two-row-header": [split_rows("Weapon|Damage|", "Weapon|PEN|DC", "Luger|@|2")],
    "word-cards": [split_rows("Uzi\nCAP: 20/25/32|Luger\nCAP: 8\nPEN: @")],
    "word-paragraphs": ["# Luger", "PEN:\t@", "DC:\t2"],
    "word-spaces": ["Name    PEN", "Luger    @"],
}
# For each layout: the warning that the stale value must produce.
WARNED_LAYOUTS = {
    "unknown-header": (make_table("Name|Pierce|DC", "Luger|@|2"), "unchecked-columns"),
    "all-headers-unknown": (make_table("Gun|Pierce|Hurt", "Luger|@|2"), "unchecked-columns"),
    "combined-header": (make_table("Name|PEN/DC", "Luger|@/2"), "unchecked-columns"),
    "transposed-unknown": (make_table("|Luger|Uzi", "Pierce|@|4"), "unchecked-columns"),
    "unknown-under-heading": ("## Luger\n\n" + make_table("Pierce|Hurt", "@|2"), "unchecked-columns"),
    "unknown-label-row": ("## Luger\n\n" + make_table("Stat|Value", "DC|2", "Pierce|@"), "unchecked-columns"),
    "unknown-labels-only": ("## Luger\n\n" + make_table("Stat|Value", "Hurt|2", "Pierce|@"), "unchecked-columns"),
    "unknown-label": ("## Luger\n\n- DC: 2\n- Pierce: @", "unchecked-columns"),
    "short-row": (make_table("Name|PEN|DC|ROF", "Luger|@"), "unchecked-stats"),
    "collapsed-blank": (("Name   RM  PEN  DC\nLuger      @    2",), "unchecked-stats"),
    "long-row": (make_table("Name|DC", "Luger|2|@"), "unchecked-stats"),
    "no-header": (make_table("Luger|@|2|8"), "unchecked-stats"),
    "comma-separated": (("Name,PEN,DC\nLuger,@,2",), "unchecked-stats"),
    "single-spaces": (("Name PEN DC\nLuger @ 2",), "unchecked-stats"),
    "short-profile": ("## Luger\n\n@ • 2 • 8", "unchecked-stats"),
    "misspelt-name": (make_table("Pistol|PEN", "Lugar|@"), "unknown-weapon"),
    "longer-name": (make_table("Pistol|PEN", "Luger carbine|@"), "unknown-weapon"),
    "unknown-list": ("## Uzi\n\nDC: 2\n\n## Sten\n\nPEN: @", "unknown-weapon"),
    "unknown-run-in": ("Sten: PEN @, DC 2", "unknown-weapon"),
    "no-name": (make_table("PEN|DC", "@|2"), "unknown-weapon"),
    "sentence": ("The guard carries a Luger, which has a PEN of @ and is loud.", "possibly-stale-figure"),
    "sentence-under-heading": ("## Luger\n\nIts PEN is @, which is enough.", "possibly-stale-figure"),
    "wrapped-sentence": ("Hans has a Luger with PEN\n@ at best.", "possibly-stale-figure"),
    "next-sentence": ("Hans has a Luger.\nIt has PEN @ at best.", "possibly-stale-figure"),
    "notes-column": (make_table("Name|DC|Notes", "Luger|2|PEN @"), "possibly-stale-figure"),
    "subheading": ("## Luger\n\n### Carbine\n\n" + make_table("PEN|DC", "@|2"), "possibly-stale-figure"),
    "several-rows": ("## Luger\n\n" + make_table("PEN|DC", "@|2", "4|2"), "possibly-stale-figure"),
    "one-figure": (("Name;PEN\nLuger;@",), "unchecked-stats"),
    "unknown-words": ("## Luger\n\nArmour piercing @, wound 2, shots 8", "unchecked-stats"),
    "value-first": ("Luger: @ PEN, 2 DC", "possibly-stale-figure"),
    "distant-continuation": (UZI_TABLE + "\nSome text.\n" * 5 + "\n|Luger|@|2|", "possibly-stale-figure"),
}
UNRELATED_TEXTS = [
    make_table("D6|Loot", "1|Luger", "2|Rope", "3-6|Nothing"),
    make_table("Name|WT|Price", "Rope|1kg|$5", "Lamp|2kg|$9"),
    make_table("Cover|PEN", "Door|2", "Wall|9"),
    make_table("Range|Modifier", "Short|0", "Long|-4"),
    make_table("Weapon|Year|Page|Country", "Luger|1908|12|Germany"),
    make_table("Stat|Meaning", "PEN|Penetration of armour", "DC|Damage Class"),
    "## Hans\n\n" + make_table("Stat|Value", "STR|9", "CON|12"),
    "## Luger\n\nIt was made from 1908 to 1945.  Some 3 million exist.\n\n## Rope\n\nPrice: $5\n\nWeight: 2kg",
    "## Cover\n\nA brick wall stops anything below PEN 9.",
    "Luger\t12\nUzi\t14",
    "He fired the Luger 3 times at a range of 20 metres.",
]


@cache
def load_book():
    return madminute.load(write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(), UZI)))


def substitute_value(layout, value):
    return (
        layout.replace("@", value) if isinstance(layout, str) else [substitute_value(block, value) for block in layout]
    )


def run_proof(path):
    return load_book().proof(path)


def proof_layout(layout, value=""):
    content = substitute_value(layout, value)
    if isinstance(layout, list):
        return run_proof(
            write_word_manuscript("a.docx", split_rows("Name|AV|CON|REL|ACT", "Uzi|C|J|A|AU"), "# Next", *content)
        )
    if isinstance(layout, tuple):
        return run_proof(write_text_file("a.txt", PREAMBLE + content[0]))
    return run_proof(write_text_file("a.md", PREAMBLE + content))


def get_stale_values(result):
    return [(stat.finding.weapon, stat.column, stat.printed) for stat in result.stale]


@pytest.mark.parametrize("layout", CHECKED_LAYOUTS.values(), ids=CHECKED_LAYOUTS)
def test_layout_reports_only_the_stale_value(layout):
    assert get_stale_values(proof_layout(layout, "9")) == [("Luger", "PEN", "9")]
    assert proof_layout(layout, "4").findings == []


@pytest.mark.parametrize(("layout", "code"), WARNED_LAYOUTS.values(), ids=WARNED_LAYOUTS)
def test_unchecked_layout_warns_without_a_false_error(layout, code):
    assert code in [finding.code for finding in proof_layout(layout, "9").findings]
    result = proof_layout(layout, "4")
    assert result.ok, result.findings
    assert "possibly-stale-figure" not in [finding.code for finding in result.findings]


@pytest.mark.parametrize("text", UNRELATED_TEXTS, ids=range(len(UNRELATED_TEXTS)))
def test_unrelated_content_has_no_findings(text):
    assert proof_layout(text).findings == []


def test_sample_chapter_has_no_findings_after_sync():
    path = write_text_file(
        "chapter.md",
        (SAMPLE_DIRECTORY / "chapters" / "sixty-seconds.md").read_text(encoding="utf-8").replace("entries", "profiles"),
    )
    assert run_cli("sync", path, "--from", SAMPLE_DIRECTORY).exit_code == 0
    result = madminute.load(SAMPLE_DIRECTORY).proof(path)
    assert (result.findings, result.tables) == ([], 1)


def test_warning_names_the_unchecked_columns_and_fails_strict_mode():
    path = write_text_file("a.md", make_table("Name|PEN|Ammo|Mag|Dam.", "Luger|4|.45 ACP|99|9"))
    assert [finding.message for finding in run_proof(path).findings] == [
        "The figures under “Ammo”, “Mag” and “Dam.” were not checked."
    ]
    assert (
        run_cli("proof", path, "--strict", "--from", write_spreadsheet("a.csv", make_grid(make_weapon_row()))).exit_code
        == 1
    )


def test_load_figures_are_compared_with_that_load():
    write_text_file("raw/loads.csv", "Ammunition,Calibre,PEN,DC\nAP,9mmP,6,1\n")
    book = madminute.load(write_spreadsheet("raw/a.csv", make_grid(make_weapon_row())).parent)
    for layout in ("## Luger\n\nAmmunition: AP (PEN @, DC 1)", make_table("Name|PEN", "Luger (AP)|@")):
        assert book.proof(write_text_file("a.md", substitute_value(layout, "6"))).findings == []
        assert get_stale_values(book.proof(write_text_file("a.md", substitute_value(layout, "4")))) == [
            ("Luger", "PEN", "4")
        ]


def test_unclosed_html_tables_yield_each_cell_once():
    grids, _ = extract_html_tables("<table><tr><td>Luger<td>4\n" * 300, lambda number: number)
    assert sum(len(row) for [table] in grids.values() for row in table.rows) == 600


def test_word_text_boxes_nested_tables_footers_and_footnotes_are_read():
    paragraphs = f"<w:p>{make_run_xml('Luger')}</w:p><w:p>{make_run_xml('PEN: 5')}</w:p>"
    text_box = f"<w:r><w:txbxContent>{paragraphs}</w:txbxContent></w:r>"
    document = docx.Document(write_word_manuscript("a.docx", make_element("p", text_box), [["Luger"]]))
    label, value = document.tables[0].cell(0, 0).add_table(1, 2).rows[0].cells
    label.text, value.text = "PEN", "6"
    document.sections[0].footer.add_paragraph("Luger: PEN 7")
    footnotes = (
        f"<w:footnotes {nsdecls('w')}><w:footnote><w:p>{make_run_xml('Luger: PEN 8')}</w:p></w:footnote></w:footnotes>"
    )
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, footnotes.encode(), document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save("a.docx")
    stale = run_proof("a.docx").stale
    assert [stat.printed for stat in stale] == ["5", "6", "7", "8"]
    assert [stat.finding.cell for stat in stale[2:]] == ["a page footer", "a footnote"]


def test_word_nested_tables_belong_to_the_title_in_their_own_cell():
    document = docx.Document(write_word_manuscript("a.docx", [["Luger", "Uzi"]]))
    for cell in document.tables[0].rows[0].cells:
        label, value = cell.add_table(1, 2).rows[0].cells
        label.text, value.text = "CAP", "8"
    document.save("a.docx")
    assert get_stale_values(run_proof("a.docx")) == [("Uzi", "CAP", "8")]


FRACTION = "<m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>' + make_run_xml("1/2"), []),
        (make_run_xml("\uf02d\uf031\uf02f\uf032", '<w:rFonts w:ascii="Symbol"/>'), []),
        (f"<m:oMath {nsdecls('m')}><m:r><m:t>-</m:t></m:r>{FRACTION}</m:oMath>", []),
        (f"<m:oMath {nsdecls('m')}><m:r><m:t>-1</m:t></m:r>{FRACTION}</m:oMath>", [("Uzi", "RM", "-1 1/2")]),
    ],
    ids=["symbol-element", "symbol-font", "fraction", "mixed-number"],
)
def test_word_symbols_and_equations_are_read(content, expected):
    result = run_proof(write_word_manuscript("a.docx", "Name\tRM", make_element("p", make_run_xml("Uzi\t") + content)))
    assert (get_stale_values(result), result.figures) == (expected, 1)


def test_strict_open_xml_is_rejected_by_name():
    transitional = b"schemas.openxmlformats.org/officeDocument/2006"
    with (
        zipfile.ZipFile(write_word_manuscript("a.docx", "Text")) as source,
        zipfile.ZipFile("strict.docx", "w") as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(transitional, b"purl.oclc.org/ooxml/officeDocument"))
    with pytest.raises(madminute.MadminuteError, match="Strict Open XML"):
        run_proof("strict.docx")
