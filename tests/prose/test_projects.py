"""Whole projects: the cases, links, and the agreement of `check`, the API and a build."""

import json
import re
import shutil
from pathlib import Path

import pypdfium2
import pytest

import madminute
from madminute.prose.blocks import flatten_blocks
from madminute.prose.book_prose import BookProse
from madminute.watch.input_tracker import iter_referenced_paths
from support.book_pdfs import extract_pdf_text, read_link_targets, render_book_with_chapter, write_solid_image
from support.factories import (
    CASES_DIRECTORY,
    UZI,
    extract_page_texts,
    get_checked_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)
from support.generated_chapters import PRIVATE_WORD, find_lost_words, generate_chapter

FIRST_CHAPTER_PAGE = 5
# Words in the cases that are markup, an image's description, or private.
UNPRINTED_SOURCE = re.compile(
    r"```metadata.*?```|%%.*?%%|!\[.*?[\])]+(?:\{.*?\})?$|!\[die\]|\]\(.*?\)|\[!tip|\{\{note", re.S | re.M
)


def load_case(name):
    return madminute.load(shutil.copytree(CASES_DIRECTORY / "chapters" / name, name))


def write_project(chapters, *weapons, blurb=""):
    for name, text in chapters.items():
        write_text_file(name, text)
    write_text_file("madminute.toml", f"[book]\nchapters = {json.dumps([*chapters])}\nblurb = {json.dumps(blurb)}\n")
    write_spreadsheet("raw/weapons.csv", make_grid(*(weapons or [make_weapon_row()])))


@pytest.mark.parametrize(
    ("name", "expected_text", "expected_findings"),
    [
        ("footnotes", r"forty crates\.1 Half were empty\.2 1 ?Estimated\. 2 ?The clerk", []),
        ("not-front-matter", "Caution: one shot can kill", []),
        ("links", r"repair chapter \(page 6\) and its fees \(page 6\).*See these examples\. Fees", []),
        (
            "dead-link",
            r"Hammerhead \(page 6\), the Mako \(page 6\) and this\.",
            [("dead-link", 3), ("possibly-stale-figure", 3)],
        ),
        ("obsidian", r"Ambush High ground Shoot first from the ridge\. The guide is friendly\. 5", []),
        ("homebrewery", r"5 .*1 Docks Wet powder will not fire\. Tide turns", [("ignored-markup", 12)]),
        ("image-sizes", r"Add one for each aim\. 5", []),
        ("root-image-path", "1 Maps", []),
    ],
)
def test_every_word_of_a_case_is_printed_or_reported(name, expected_text, expected_findings):
    book = load_case(name)
    assert [(finding.code, finding.line) for finding in book.findings] == expected_findings
    pdf = book.render("book")["book.pdf"]
    text = extract_pdf_text(pdf)
    assert re.search(expected_text, text) and not re.search(r"betrays|Dock Rats|[{}\\]|\[[\[!^]", text)
    for path in Path(name).glob("*.md"):
        source = UNPRINTED_SOURCE.sub(lambda match: "\n" * match[0].count("\n"), path.read_text(encoding="utf-8"))
        reported_lines = {line for code, line in expected_findings if code == "ignored-markup"}
        assert find_lost_words(source, text, reported_lines, re.compile("[A-Za-z]+")) == []
    if name == "links":
        assert read_link_targets(pdf, 5) + read_link_targets(pdf, 6) == [6, 6, 6]
    page = pypdfium2.PdfDocument(pdf)[FIRST_CHAPTER_PAGE - 1]
    bounds = [image.get_bounds() for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
    assert len(bounds) == (name in ("obsidian", "image-sizes", "root-image-path"))
    if name == "image-sizes":
        assert bounds[0][2] - bounds[0][0] == pytest.approx(0.2 * (page.get_width() - 88), abs=1)


def test_an_extra_table_cell_is_an_error():
    book = load_case("table-extra-cells")
    assert not book.ok and [(finding.code, finding.line) for finding in book.findings] == [("extra-table-cell", 5)]


def test_every_word_of_a_generated_chapter_is_in_the_pdf_or_reported():
    source = "# A\n\n" + re.sub(r"(?m)^(?:> )?\| w\w+ \|$", "", generate_chapter(seed=1, block_count=120))
    write_project({"a.md": source})
    book = madminute.load()
    reported_lines = {finding.line for finding in book.findings if finding.code == "unprinted-text"}
    reported_lines |= {finding.line for finding in book.findings if finding.message.startswith("“{{w")}
    text = extract_pdf_text(book.render("book")["book.pdf"])
    assert find_lost_words(source, text, reported_lines) == [] and not PRIVATE_WORD.search(text)


def test_each_form_of_link_finds_its_target():
    links = {
        "[](#luger)": "Luger",
        "[](#Old-Name)": "Uzi",
        "[](#notes)": "Notes",
        "[](../rules/Field%20repair.md)": "Repair",
        "[](/rules/Field%20repair.md#fees-1)": "Fees",
        "[](#prices)": "Costs",
        "[[Field repair#Fees]]": "Fees",
        "[[Luger|the pistol]]": "the pistol",
    }
    chapters = {
        "text/a.md": f"# A\n\n{' '.join(links)}\n\n## Notes\n\n[](#twice) [x](b.md#lost)",
        "rules/Field repair.md": "# Repair\n\n## Notes\n\n## Fees\n\n## Fees\n\n## Costs {#prices}\n\n## Twice",
        "b.md": "## Twice",
    }
    write_project(chapters, make_weapon_row(), UZI | {"Formerly": "Old name"})
    prose = BookProse.from_catalogue(get_checked_book(madminute.load()).build_catalogue())
    [first, repair, _], findings = prose.parse_chapters()
    spans = [span for span in flatten_blocks(first.elements) if span.page_reference]
    _, fees, second_fees, costs, _ = repair.elements
    anchors = ["luger", "uzi", first.elements[1].id, repair.id, second_fees.id, costs.id, fees.id, "luger"]
    assert [(span.text, span.link[1:]) for span in spans] == list(zip(links.values(), anchors, strict=True))
    assert [finding.message for finding in findings] == [
        "The link to “#twice” matches 2 chapters.",
        "The link to “b.md#lost” leads nowhere in this book.",
    ]


def test_a_link_to_a_weapon_outside_a_subset_prints_no_page():
    pdf = render_book_with_chapter("# A\n\nSee [](#uzi).", make_weapon_row(), UZI, filters={"types": ["HG"]})
    assert "See Uzi." in extract_page_texts(pdf)[FIRST_CHAPTER_PAGE - 1]


@pytest.mark.parametrize(
    ("front_matter", "is_printed"),
    [("title: Hidden\ntags:\n  - a\n", False), ("Author: Hidden\n", False), ("Caution: Hidden traps.\n", True)],
)
def test_only_front_matter_is_omitted(front_matter, is_printed):
    write_project({"a.md": f"---\n{front_matter}---\n\n# A"})
    [file] = get_checked_book(madminute.load()).build_catalogue().manuscript.files
    assert ("Hidden" in "".join(file.lines)) == is_printed


def test_check_the_api_and_a_build_give_the_same_findings():
    description = "![a](lost.png) [b](#lost) [c](#a) **d 銃"
    write_project(
        {"a.md": "# A\n\n[e](#lost)"}, make_weapon_row(Description=description), blurb="![f](lost.png)\n\n[](#g)"
    )
    book = madminute.load()
    with pytest.raises(madminute.DataError) as error:
        book.render("book")
    assert book.findings == error.value.findings and not book.ok
    checked = json.loads(run_cli("check", "--format", "json").stdout)["findings"]
    assert [finding["message"] for finding in checked] == [finding.message for finding in book.findings]
    assert [(finding.file, finding.code) for finding in book.findings] == [
        ("a.md", "dead-link"),
        *(("madminute.toml", code) for code in ("bad-image", "dead-link")),
        *(("raw/weapons.csv", code) for code in ("bad-image", "dead-link", "missing-character", "raw-markup")),
    ]


def test_check_reports_figures_in_a_book_without_chapters():
    write_project({}, make_weapon_row(Notes="It beats {Lugre: PEN}."))
    assert run_cli("check").exit_code == 1 and not madminute.load().ok


def test_a_marker_in_an_obsidian_comment_is_not_printed():
    write_project({"a.md": "# A\n\n%%\n<!-- madminute: table -->\n<!-- /madminute -->\n%%"})
    [chapter], findings = BookProse.from_catalogue(
        get_checked_book(madminute.load()).build_catalogue()
    ).parse_chapters()
    assert (chapter.elements, findings) == ([], [])


def test_an_embedded_image_is_found_and_watched_in_any_directory():
    write_project({"text/a.md": "![[ridge.png]]"})
    Path("attachments").mkdir()
    write_solid_image("attachments/ridge.png", 40, 30)
    book = madminute.load()
    assert not book.findings
    assert Path("attachments/ridge.png").resolve() in set(iter_referenced_paths(get_checked_book(book)))


def test_a_character_reference_is_reported_at_its_line():
    book = load_case("entity-location")
    with pytest.raises(madminute.DataError) as error:
        book.render("book")
    assert book.findings == error.value.findings
    assert [(Path(finding.file).name, finding.line) for finding in book.findings] == [("a.md", 3)]


def test_the_catalogue_and_the_merge_files_get_the_same_markdown(page):
    description = '> [!tip] Aim\n> Beats the [](#old-name).^[Once.] See [](a.md).\n\n![](map.png "The quay")'
    write_solid_image("map.png", 40, 30)
    write_project({"a.md": "# Repair"}, make_weapon_row(Description=description), UZI | {"Formerly": "Old name"})
    files = madminute.load().render("html", "merge")
    assert "Aim Beats the Uzi. (Once.) See Repair." in files["merge/weapons-affinity.csv"].decode()
    Path("index.html").write_bytes(files["index.html"])
    page.goto(f"{Path('index.html').resolve().as_uri()}#luger")
    text = " ".join(page.locator(".prose").inner_text().split())
    assert text == "Aim Beats the Uzi. (Once.) See Repair. Picture in the book: The quay"
    assert page.locator(".prose blockquote a").get_attribute("href") == "#uzi"


def test_catalogue_reuses_expanded_cells_and_rereads_chapters():
    write_project({"intro.md": "It has PEN {Luger: PEN}."}, make_weapon_row(Description="It has DC {DC}."))
    book = get_checked_book(madminute.load())
    first_catalogue = book.build_catalogue()
    write_text_file("intro.md", "It has DC {Luger: DC}.")
    second_catalogue = book.build_catalogue()
    assert first_catalogue.manuscript.files[0].lines[0] == "It has PEN 4."
    assert second_catalogue.manuscript.files[0].lines[0] == "It has DC 2."
    assert second_catalogue.weapons[0] is first_catalogue.weapons[0]
    assert second_catalogue.weapons[0].description == "It has DC 2."


def test_dead_links_past_the_suggestion_limit_are_still_reported():
    write_project({"intro.md": "[](#lugar)\n\n" * 1001})
    hints = [finding.hint for finding in madminute.load().findings if finding.code == "dead-link"]
    assert ["Did you mean #luger?" in hint for hint in hints] == [True] * 1000 + [False]
