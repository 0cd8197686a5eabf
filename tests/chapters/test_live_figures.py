import io
import json
import re
import zipfile

import openpyxl
import pytest
from markdown_it import MarkdownIt

import madminute
from madminute.chapters.live_figures import FigureExpander
from madminute.findings.errors import DataError
from support.factories import (
    KNIFE,
    UZI,
    export_weapons,
    extract_page_texts,
    get_checked_book,
    make_book,
    make_weapon_row,
    run_cli,
    write_text_file,
)
from support.figure_books import MAKER, load_figure_catalogue, write_figure_project


def expand_text(text, kind="document"):
    catalogue = load_figure_catalogue()
    return FigureExpander(catalogue).expand_text(text, kind, None if kind == "document" else catalogue.records["luger"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{Luger: Mad Minute}", "56"),
        ("{ luger :mad_minute }", "56"),
        ("{Parabellum: Penetration} and {DC}", "4 and 2"),
        ("{Uzi: CAP}", "20/25/32"),
        ("{Trench Luger: Capacity}", "32"),
        ("{Weight (kg)}", "1kg/2.25lb"),
        ("{REL}", "Average"),
        ("{9x19mm: PEN}, {.45 ACP: Damage}", "4, 3"),
        ("{9mmP: Handgun ROF}", "2"),
        ("{maker}", MAKER),
    ],
)
def test_reference_expands_to_the_printed_value(text, expected):
    assert expand_text(text, "notes") == (expected, [])


def test_value_keeps_its_condition_and_name_may_contain_a_colon():
    assert re.fullmatch(r"[0-9]+ \(rushed\)", expand_text("{Dragoon: No. 2: Mad Minute}").text)


@pytest.mark.parametrize(
    "text",
    [
        "{PEN} outside a row",
        "{a, b} {} {color: red} ![](a.png){width=20%}",
        "{{Luger: PEN}}",
        r"\{Luger: PEN}",
        "`{Luger: PEN}` and ``a ` {Nothing: PEN}``",
        "```\n{Luger: PEN}\n\n```",
        "> ~~~\n> {Luger: PEN}",
        "Text.\n\n    {Luger: PEN}",
        "<!-- {Nothing: PEN} --> %% {Nothing: PEN} %%",
    ],
)
def test_other_braces_code_and_comments_are_unchanged(text):
    assert expand_text(text) == (text, [])


@pytest.mark.parametrize(
    "text",
    ["- a\n\n    @", "[^1]: A note.\n\n    @", "A ` tick.\n\n@ and `", r"\`@\`", "{{note PEN @}}", "```\na\n```\n@"],
)
def test_reference_beside_code_is_expanded(text):
    assert expand_text(text.replace("@", "{Luger: PEN}")) == (text.replace("@", "4"), [])


@pytest.mark.parametrize(("text", "expected"), [("{Luger: Maker}", MAKER), ("{Luger: PEN}. Enough.", "4. Enough.")])
def test_value_is_plain_text_in_markdown(text, expected):
    _paragraph, inline, _end = MarkdownIt().parse(expand_text(text).text)
    assert [(token.type, token.content) for token in inline.children] == [("text", expected)]


@pytest.mark.parametrize(
    ("text", "code", "expected"),
    [
        ("{Lugar: PEN}", "bad-live-figure", "Did you mean Luger?"),
        ("{9mmPP: PEN}", "bad-live-figure", "Did you mean 9mmP?"),
        ("{Knife: Mad Minute}", "bad-live-figure", "Knife has no Mad Minute"),
        ("{9mmP: CAP}", "bad-live-figure", "has no CAP"),
        ("{Luger: Mad Minit}", "unknown-figure-column", "Did you mean Mad Minute?"),
        ("{Luger: PEN (AP)}", "unknown-figure-column", "printed as typed"),
        ("{Luger: Notes}", "unknown-figure-column", "printed as typed"),
        ("{Luger: Secret}", "unknown-figure-column", "withheld"),
    ],
)
def test_invalid_reference_is_reported_at_its_line(text, code, expected):
    expanded, [(line_index, problem)] = expand_text(f"One.\n\n{text}")
    assert (expanded, line_index, problem.code) == (f"One.\n\n{text}", 2, code)
    assert expected in f"{problem.message} {problem.hint}"


def test_every_output_prints_the_value_even_if_its_weapon_is_not_selected():
    luger = make_weapon_row(Notes="Zeta {PEN} and {Uzi: CAP}.", Description="Omega {Mad Minute}.")
    write_text_file("a.md", "# One\n\n> Kappa {Uzi:\n> RPM}. Next.\n")
    write_figure_project([luger, UZI], '[book]\nchapters = ["a.md"]\nblurb = "Sigma {Uzi: RM}."')
    book = madminute.load()
    files = book.render("cards", "sheets", "html", "json", "markdown", "docx", "merge", names="Luger")
    texts = [" ".join(extract_page_texts(files[name])) for name in ("cards.pdf", "sheets.pdf")]
    texts.append(zipfile.ZipFile(io.BytesIO(files["tables.docx"])).read("word/document.xml").decode())
    texts += (files[name].decode() for name in ("index.html", "tables.md"))
    texts.append("".join(data.decode("utf-16", "ignore") + data.decode("utf-8", "ignore") for data in files.values()))
    book.sync(manuscript := write_text_file("b.md", "<!-- madminute: profiles -->\n<!-- /madminute -->\n"))
    for text in [*texts, manuscript.read_text(encoding="utf-8")]:
        assert "Zeta 4 and 20/25/32." in text
        assert "{Uzi" not in text
    [record] = json.loads(files["weapons.json"])["weapons"]
    assert record["description"] == record["printed"]["description"] == "Omega 56."
    book_text = " ".join(extract_page_texts(book.render("book")["book.pdf"]))
    for expected in ("Kappa 600. Next.", "Omega 56.", "Zeta 4 and 20/25/32.", "Sigma -1/2."):
        assert expected in book_text.replace("−", "-")


def test_integral_weapon_has_live_figures_in_its_host():
    bayonet = KNIFE | {"Features": "integral", "Notes": "Zeta {PEN} and {Luger: PEN}."}
    [record] = export_weapons(make_book(make_weapon_row(Fitted="Knife", Notes="Omega {Knife: DC}."), bayonet))
    assert (record["notes"], record["secondary_attacks"][0]["notes"]) == ("Omega 1.", "Zeta 1 and 4.")
    assert record["particulars"][-1].endswith("Zeta 1 and 4.")


def test_invalid_reference_in_a_cell_stops_every_output():
    write_figure_project([make_weapon_row(Notes="Like the {Uzzi: PEN}."), UZI])
    with pytest.raises(DataError) as error:
        madminute.load().render("markdown")
    assert [(finding.code, finding.cell) for finding in error.value.findings] == [("bad-live-figure", "R2")]
    assert [finding.code for finding in madminute.load().findings] == ["bad-live-figure"]
    assert not get_checked_book(madminute.load()).ok
    assert run_cli("build", "--only", "json").exit_code == 1


def test_invalid_reference_in_a_chapter_or_the_blurb_is_a_manuscript_error():
    write_text_file("a.md", "# One\n\n{Luger: Mad\nMinute}\n\n{Uzi: PEN}\n")
    write_figure_project([make_weapon_row()], '[book]\nchapters = ["a.md"]\nblurb = "{Sten: PEN}"')
    manuscript = get_checked_book(madminute.load()).build_catalogue().manuscript
    assert sorted(str(finding.location) for finding in manuscript.errors) == ["a.md line 6", "madminute.toml"]
    assert manuscript.files[0].lines[5] == "{Uzi: PEN}"


def test_diff_reports_notes_whose_figure_changed():
    luger = make_weapon_row(Notes="The Uzi holds {Uzi: CAP}.")
    make_book(luger, UZI, file_name="old.csv")
    make_book(luger, UZI | {"CAP": "40"}, file_name="new.csv")
    assert "The Uzi holds 40." in run_cli("diff", "old.csv", "new.csv", "--format", "markdown").output


def test_workbook_keeps_the_references():
    book = make_book(make_weapon_row(Notes="PEN {PEN}.", Description="DC {DC}."))
    workbook = openpyxl.load_workbook(io.BytesIO(book.render("xlsx")["weapons.xlsx"]))
    assert {"PEN {PEN}.", "DC {DC}."} <= {cell.value for cell in workbook.worksheets[0][2]}
