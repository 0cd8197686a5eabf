"""Opening `index.html` in a real browser."""

from pathlib import Path


def open_catalogue_page(page, book, fragment=""):
    assert book.ok, book.findings
    Path("index.html").write_bytes(book.render("html")["index.html"])
    page.goto("about:blank")
    page.goto(Path("index.html").resolve().as_uri() + fragment)
    return page


def get_listed_names(page):
    return page.locator("#weapons tbody a").all_text_contents()


def get_link(page, name):
    return page.get_by_role("link", name=name, exact=True)
