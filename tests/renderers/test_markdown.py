from markdown_it import MarkdownIt

from support.factories import make_book, make_weapon_row


def test_homebrewery_pagination_keeps_every_line():
    book = make_book(*(make_weapon_row(Name=f"Gun^{number}") for number in range(90)))
    plain, paged = (book.render("markdown", markdown_homebrewery=on)["tables.md"].decode() for on in (False, True))
    assert "\\page" not in plain and r"Gun\^7" in plain
    pages = paged.split("\n\\page\n")
    for page in pages:
        assert page.count("\n| Gun") < 40 and page.count("**Gun") < 30
        assert page.count("{{wide") == page.count("\n}}") and not page.strip().endswith("**")
        assert ("| Gun" in page) == ("<table>" in MarkdownIt("commonmark").enable("table").render(page))
    assert [line for line in paged.splitlines() if "Gun" in line] == [
        line for line in plain.splitlines() if "Gun" in line
    ]
