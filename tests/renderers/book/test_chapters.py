"""Markdown chapters, and the markers in them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import madminute
from madminute.watch.input_tracker import iter_referenced_paths
from support.book_pdfs import (
    capture_error_findings,
    count_page_images,
    extract_pdf_text,
    read_bookmarks,
    read_link_targets,
    render_book_pdf,
    render_book_with_chapter,
    write_solid_image,
)
from support.factories import (
    UZI,
    extract_page_texts,
    get_checked_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

CHAPTER = "chapters/one.md"


def format_region(request, content=""):
    return f"<!-- madminute: {request} -->\n{content}\n<!-- /madminute -->\n"


def test_every_kind_of_block_is_printed():
    text = extract_pdf_text(
        render_book_with_chapter(
            "---\nauthor: hidden\n---\n# Powder\n\nOne\nline.<!-- hidden -->\n\n<!--\nhidden\n-->\n\n"
            "3. three\n   - inner\n\n"
            '> An aside.\n\n```\n"code"\n```\n\n| Grain | Use |\n|--|--:|\n| *Fine* | Pan<br>only |\n\n'
            "<div>A tag</div>\n\n"
            "| a | b | c | d | e | f | g |\n|-|-|-|-|-|-|-|\n| 1 | 2 | 3 | 4 | 5 | 6 | 7 |\n"
        )
    )
    assert 'Powder One line. 3. three • inner An aside. "code" GRAIN USE Fine Pan only <div>A tag</div>' in text
    assert "A B C D E F G 1 2 3 4 5 6 7" in text and "hidden" not in text


def test_chapters_come_in_order_and_headings_skip_no_level():
    write_text_file("02-black-powder.md", "No title.\n\n#### Deep\n\nText.\n\n# Second\n\n\\page\n\n## Later\n\nText.")
    write_text_file("01.md", "\ufeff# First\r\n\r\nText.\r\n")
    bookmarks = read_bookmarks(render_book_pdf(book_chapters=["01.md", "02-black-powder.md"]))
    assert bookmarks[1:6] == [
        (1, "First", 5),
        (1, "Black powder", 6),
        (2, "Deep", 6),
        (1, "Second", 7),
        (2, "Later", 8),
    ]


def test_a_marker_gives_current_stats_and_ignores_its_region():
    pdf = render_book_with_chapter(
        "# A\n\n- Before.\n" + format_region("table columns=PEN,DC", "| Luger | 99 |") + "After."
    )
    assert "Before. NAME PEN DC Luger 4 2 After." in extract_page_texts(pdf)[4] and "99" not in extract_pdf_text(pdf)


def test_an_entry_in_a_chapter_leaves_its_section_and_the_index_follows_it():
    pdf = render_book_with_chapter(
        "# A\n\n" + format_region("profiles name=Luger name=Uzi") * 2,
        make_weapon_row(),
        make_weapon_row(Name="Mauser"),
        UZI,
    )
    outline = [title for _, title, _ in read_bookmarks(pdf)]
    assert outline[1:7] == ["A", "Luger", "Uzi", "Handguns", "Mauser", "Tables"]
    assert "SEE ALSO Luger, page 5." in extract_pdf_text(pdf) and "Luger 5" in extract_page_texts(pdf)[-1]


def test_a_build_of_some_weapons_leaves_the_others_out_of_the_markers():
    pdf = render_book_with_chapter(
        "# A\n\n" + format_region("table profiles name=Uzi"), make_weapon_row(), UZI, filters={"types": ["HG"]}
    )
    assert "Uzi" not in extract_pdf_text(pdf)


def test_links_lead_to_the_web_to_weapons_and_to_headings_only():
    links = "[a](https://example.org/x) [b](#luger) [c](#the-end) [d](#lost) [e](file:///x) [f](page:1)"
    pdf = render_book_with_chapter(f"# A\n\n{links}\n\n# The end\n\nText.")
    assert read_link_targets(pdf, 5) == ["https://example.org/x", 7, 6]


def test_a_image_is_found_beside_its_chapter_or_in_the_project():
    Path("chapters").mkdir()
    write_solid_image("chapters/my gun.png", 90, 30)
    write_solid_image("top.png", 90, 20)
    pdf = render_book_with_chapter('# A\n\n![](my%20gun.png "The caption") ![Words](top.png)')
    assert count_page_images(pdf, 5) == 2 and "The caption" in extract_pdf_text(pdf)


def test_a_problem_is_reported_at_its_line():
    codes_by_text = {
        "![a](lost.png)": "bad-image",
        "![a](../../outside.png)": "bad-image",
        "![a](https://example.org/a.png)": "bad-image",
        "A 銃.": "missing-character",
        format_region("table name=Lugre"): "bad-marker",
        format_region("table columns=Colour"): "bad-marker",
    }
    chapter, expected = "# A\n\nSome\ntext\n", []
    for text, code in codes_by_text.items():
        expected.append((CHAPTER, f"line {chapter.count(chr(10)) + 1}", code))
        chapter += f"{text}\n"
    assert capture_error_findings(render_book_with_chapter, chapter) == expected


def test_an_unclosed_marker_is_reported_at_its_line():
    chapter = "# A\n\nSome\ntext\n<!-- madminute: table -->\n"
    assert capture_error_findings(render_book_with_chapter, chapter) == [(CHAPTER, "line 5", "bad-marker")]


def test_an_unreadable_chapter_stops_only_the_book():
    Path("latin.md").write_bytes("# Minié".encode("cp1252"))
    write_text_file("madminute.toml", '[book]\nchapters = ["lost.md", "../outside.md", "weapons.csv", "latin.md"]\n')
    assert capture_error_findings(render_book_pdf) == [("madminute.toml", None, "bad-chapter")] * 4
    assert run_cli("build", "--only", "json").exit_code == 0


def run_check(*paths):
    result = run_cli("check", *paths, "--format", "json")
    findings = json.loads(result.stdout)["findings"]
    assert result.exit_code == (1 if findings else 0)
    return findings


def write_invalid_project(*weapons):
    write_text_file("madminute.toml", f'[book]\nchapters = ["{CHAPTER}", "lost.md"]\n')
    write_text_file(
        CHAPTER, f"# A\n\n![a](lost.png)\n\n{format_region('table name=Lugre')}\n`![b](code.png)` ![c](here.png)\n"
    )
    write_solid_image("chapters/here.png", 40, 30)
    write_spreadsheet("raw/a.csv", make_grid(*weapons))


def test_check_reports_what_a_build_would_find_in_the_chapters():
    write_invalid_project(make_weapon_row())
    findings = run_check()
    assert [(finding["code"], finding["line"]) for finding in findings] == [
        ("bad-image", 3),
        ("bad-marker", 5),
        ("bad-chapter", None),
    ]
    with pytest.raises(madminute.MadminuteError) as error:
        madminute.load().render("book")
    assert [finding["message"] for finding in findings] == [finding.message for finding in error.value.findings]


def test_check_reports_chapters_beside_errors_in_the_spreadsheets_but_looks_up_no_weapon():
    write_invalid_project(make_weapon_row(ACT="XX"))
    assert {finding["code"] for finding in run_check()} == {"bad-image", "bad-chapter", "unknown-code"}


def test_a_check_of_one_file_skips_the_chapters():
    write_invalid_project(make_weapon_row())
    write_spreadsheet("raw/b.csv", make_grid(UZI))
    assert run_check("raw/b.csv") == []


def test_check_does_not_import_the_book_renderer_without_chapters():
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row()))
    command = [sys.executable, "-X", "importtime", "-m", "madminute", "check"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "madminute.pipeline" in imports
    assert "madminute.renderers.book" not in imports and "madminute.prose" not in imports


def write_project(chapter_text):
    write_text_file("madminute.toml", f'[book]\nchapters = ["{CHAPTER}"]\n')
    write_text_file(CHAPTER, chapter_text)
    write_spreadsheet("weapons.csv", make_grid(make_weapon_row()))


def test_a_chapter_is_not_read_for_weapons():
    table = "\n".join("| " + " | ".join(row) + " |" for row in make_grid(make_weapon_row(Name="Stray")))
    write_project("# A\n\n" + table.replace("\n", "\n" + "|-" * len(make_weapon_row()) + "|\n"))
    book = madminute.load()
    assert not book.findings and len(book.to_dataframe()) == 1


def test_a_change_to_a_chapter_or_its_image_leaves_only_the_book_out_of_date():
    write_solid_image("a.png", 20, 20)
    write_project("# A\n\n![a](a.png)")
    for change in (lambda: write_solid_image("a.png", 30, 20), lambda: write_text_file(CHAPTER, "# B")):
        run_cli("build", "--only", "book,markdown")
        change()
        assert "last changed: book.pdf\n" in run_cli("build", "--only", "json").output


def test_watch_follows_chapters_and_images_that_are_missing():
    write_text_file("madminute.toml", '[book]\nchapters = ["one.md", "two.md"]\ncover = "cover.png"\n')
    write_text_file("one.md", "![a](a.png)")
    write_spreadsheet("weapons.csv", make_grid(make_weapon_row(Description="![b](b.png)")))
    watched_names = {path.name for path in iter_referenced_paths(get_checked_book(madminute.load()))}
    assert watched_names == {"one.md", "two.md", "cover.png", "a.png", "b.png"}
