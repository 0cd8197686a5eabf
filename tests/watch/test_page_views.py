"""How the preview follows the book across saves, in a real browser."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.factories import extract_page_texts, make_grid, make_weapon_row, write_spreadsheet, write_text_file
from support.watch_process import start_watch

NAMES = [f"Gun {number}" for number in range(1, 15)]
BOOK = "[data-file='book.pdf']"
SETTINGS = '[book]\nsize = "a5"\n'


def write_weapons(**edits_by_name):
    rows = [make_weapon_row(Name=name, **edits_by_name.get(name.replace(" ", "_"), {})) for name in NAMES]
    write_spreadsheet("raw/a.csv", make_grid(*rows))


@pytest.fixture(scope="module")
def module_watcher(tmp_path_factory):
    directory = tmp_path_factory.mktemp("book")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(directory)
        write_text_file("madminute.toml", SETTINGS)
        write_weapons()
        with start_watch() as watcher:
            patch.undo()
            watcher.directory = directory
            watcher.wait_for_phase("done")
            yield watcher


@pytest.fixture
def watcher(module_watcher, monkeypatch):
    """Tests do not restore the project, to save builds. Each makes edits that no other test makes."""
    monkeypatch.chdir(module_watcher.directory)
    return module_watcher


def save_and_wait(watcher, write_files):
    previous_save = watcher.state["save"]
    write_files()
    watcher.wait_until(
        lambda: (state := watcher.state)["save"] > previous_save and state["phase"] in ("done", "not-built")
    )
    assert watcher.state["phase"] == "done", watcher.state["findings"]


def open_view(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def open_book(page, watcher):
    page.goto(f"{watcher.url}#book.pdf")
    wait_for_book(page, watcher)
    return page.locator(BOOK)


def wait_for_book(page, watcher):
    version = watcher.state["files"]["book.pdf"]["version"]
    expect(page.locator(f"{BOOK} img[data-version='{version}']").first).to_be_visible()


def get_anchor(watcher, name):
    anchors = json.loads(watcher.get("/.pages/book.pdf")[1])["anchors"]
    return next(anchor for anchor in anchors if anchor["title"] == name)


def get_entry_top(page, watcher, name):
    """Return the distance in pixels from the top of the book's viewport to the entry of the weapon `name`."""
    anchor = get_anchor(watcher, name)
    bounds = page.locator(f"{BOOK} .page > div").nth(anchor["page_index"]).bounding_box()
    return bounds["y"] + anchor["y"] * bounds["height"] - page.locator(f"{BOOK} .scroller").bounding_box()["y"]


def assert_marked_entry(page, watcher, name, file="book.pdf"):
    marked_page = page.locator(f"[data-file='{file}'] .page:has(.entry-marker)")
    expect(marked_page.locator(".entry-marker")).to_be_in_viewport()
    page_text = extract_page_texts(watcher.get(f"/{file}")[1])[int(marked_page.get_attribute("data-number")) - 1]
    assert re.search(rf"{name}\b", page_text)


def test_changed_weapon_leads_to_its_entry(watcher, page):
    book = open_book(page, watcher)
    open_view(page, "Cards")
    save_and_wait(watcher, lambda: write_weapons(Gun_12={"Description": "Rewritten."}))
    expect(page.locator("#changed figcaption")).to_have_text(["Gun 12"])
    open_view(page, "Book")
    wait_for_book(page, watcher)
    assert_marked_entry(page, watcher, "Rewritten")

    book.get_by_label("Page", exact=True).fill("1")
    page.keyboard.press("Enter")
    open_view(page, "Cards")
    open_view(page, "Book")
    expect(book.locator(".page").first).to_be_in_viewport()
    book.get_by_role("button", name="Gun 12").click()
    assert_marked_entry(page, watcher, "Rewritten")

    book.get_by_role("searchbox").fill("gun 2")
    open_view(page, "Cards")
    page.get_by_role("button", name="Show in the book").click()
    assert_marked_entry(page, watcher, "Rewritten")


@pytest.mark.parametrize("file", ["book.pdf", "sheets.pdf", "cards.pdf"])
def test_search_reveals_each_match(watcher, page, file):
    page.goto(f"{watcher.url}#{file}")
    view = page.locator(f"[data-file='{file}']")
    expect(view.locator("img").first).to_be_visible()
    view.get_by_role("searchbox").fill("GUN-1")
    expect(view.locator("output")).to_have_text("1 of 6: Gun 1")
    assert_marked_entry(page, watcher, "Gun 1", file)
    page.keyboard.press("Shift+Enter")
    expect(view.locator("output")).to_have_text("6 of 6: Gun 14")
    assert_marked_entry(page, watcher, "Gun 14", file)
    view.get_by_role("searchbox").fill("halberd")
    expect(view.locator("output")).to_have_text("No match")


def test_page_box_and_spreads(watcher, page):
    book = open_book(page, watcher)
    pages, page_box = book.locator(".page"), book.get_by_label("Page", exact=True)
    cover, verso, recto = (pages.nth(index).bounding_box() for index in range(3))
    assert cover["x"] == recto["x"] == pytest.approx(verso["x"] + verso["width"], abs=3)
    assert cover["y"] < verso["y"] == recto["y"]
    for typed_number, expected_number in [(5, 5), (999, pages.count()), (0, 1)]:
        page_box.fill(str(typed_number))
        page_box.press("Enter")
        expect(pages.nth(expected_number - 1)).to_be_in_viewport(ratio=0.6)
        expect(page_box).to_have_value(str(expected_number))
    pages.nth(3).evaluate("page => page.scrollIntoView()")
    expect(page_box).to_have_value("4")
    book.get_by_label("Spreads").uncheck()
    assert len({pages.nth(index).bounding_box()["x"] for index in range(3)}) == 1
    expect(pages.nth(3)).to_be_in_viewport(ratio=0.6)


def test_book_position_is_kept_by_content(watcher, page):
    book = open_book(page, watcher)
    book.get_by_role("searchbox").fill("gun 8")
    book.locator(".scroller").evaluate("element => element.scrollBy(0, 50)")
    page.evaluate("new Promise(requestAnimationFrame)")
    expected_top = pytest.approx(get_entry_top(page, watcher, "Gun 8"), abs=2)

    page.reload()
    wait_for_book(page, watcher)
    assert get_entry_top(page, watcher, "Gun 8") == expected_top
    for width in (500, 1400):
        page.set_viewport_size({"width": width, "height": 900})
        watcher.wait_until(lambda: get_entry_top(page, watcher, "Gun 8") == expected_top)

    previous_page_index = get_anchor(watcher, "Gun 8")["page_index"]
    write_text_file("one.md", "# One\n\n" + "A paragraph that adds pages.\n\n" * 150)
    save_and_wait(watcher, lambda: write_text_file("madminute.toml", f'{SETTINGS}chapters = ["one.md"]'))
    wait_for_book(page, watcher)
    assert get_anchor(watcher, "Gun 8")["page_index"] > previous_page_index + 1
    assert get_entry_top(page, watcher, "Gun 8") == expected_top

    Path("one.md").unlink()
    save_and_wait(watcher, lambda: write_text_file("madminute.toml", '[book]\nsize = "a4"\nlayout = "compact"'))
    wait_for_book(page, watcher)
    assert get_entry_top(page, watcher, "Gun 8") == expected_top


def test_deck_position_is_kept_by_content(watcher, page):
    page.goto(watcher.url)
    page.get_by_role("searchbox", name="Find a card").wait_for()
    card = page.locator("#deck .card", has_text="Gun 9")
    card.evaluate("card => card.scrollIntoView()")
    expect(card.locator("img").first).to_be_visible()
    page.reload()
    expect(card).to_be_in_viewport(ratio=0.9)
    page.set_viewport_size({"width": 600, "height": 900})
    expect(card).to_be_in_viewport(ratio=0.9)


def test_catalogue_state_survives_a_reload(watcher, page):
    page.goto(f"{watcher.url}#catalogue")
    catalogue = page.frame_locator("iframe")
    catalogue.get_by_role("link", name="Gun 7").click()
    expect(catalogue.locator("dialog")).to_contain_text("Gun 7")
    page.reload()
    expect(catalogue.locator("dialog")).to_contain_text("Gun 7")


def test_stale_page_is_dimmed_until_its_replacement_arrives(watcher, page):
    book = open_book(page, watcher)
    book.get_by_role("searchbox").fill("gun 3")
    image = book.locator(".page:has(.entry-marker) img")
    expect(image).to_have_css("opacity", "1")
    held_routes = []
    page.route(re.compile(r"/book\.pdf/\d+"), lambda route: held_routes.append(route))
    save_and_wait(watcher, lambda: write_weapons(Gun_3={"Price": "$33"}))
    expect(book).to_have_attribute("data-build", "current")
    watcher.wait_until(lambda: page.evaluate("true") and held_routes)
    expect(book.locator("img").first).to_have_css("opacity", "0.45")
    expect(book.locator("img:not(.is-stale)")).to_have_count(0)
    page.unroute_all()
    expect(image).to_have_css("opacity", "1")


def test_broken_template_removes_only_its_own_view(watcher, page):
    tabs = page.locator("#tabs button")
    built_in_labels = ["Cards", "Book", "Sheets", "Reference", "Card sheets", "Catalogue", "Findings"]
    save_and_wait(watcher, lambda: write_text_file("templates/poster.typ.j2", "Poster"))
    page.goto(f"{watcher.url}#poster.pdf")
    expect(page.locator("[data-file='poster.pdf'] img")).to_be_visible()

    # One fails in Jinja, before the other outputs start, and the other in Typst.
    write_text_file("templates/rules.typ.j2", "#undefined-function()")
    write_text_file("templates/sheets.typ.j2", "{{ undefined_name }}")
    expect(tabs).to_have_text(["Cards", "Book", "Card sheets", "poster.pdf", "Catalogue", "Findings: 2 errors"])
    expect(page.locator("[data-file='poster.pdf'] img")).to_have_css("opacity", "1")
    assert "Gun 1" in " ".join(extract_page_texts(Path("build/sheets.pdf").read_bytes()))

    for path in Path("templates").iterdir():
        path.unlink()
    expect(tabs).to_have_text(built_in_labels)
    expect(page.locator("#deck img").first).to_be_visible()
    expect(page.locator("[data-file='poster.pdf']")).to_have_count(0)


def test_template_that_stops_every_output_leaves_the_views_dimmed(watcher, page):
    book = open_book(page, watcher)
    template = Path("templates/card_bak.typ.j2")
    write_text_file(template, "")
    expect(book).to_have_attribute("data-build", "failed")
    expect(book.locator("img").first).to_have_css("opacity", "0.45")
    save_and_wait(watcher, template.unlink)
    expect(book.locator("img").first).to_have_css("opacity", "1")


def test_just_changed_stays_hidden_and_clears(watcher, page):
    panel, show_button = page.locator("#changed"), page.get_by_role("button", name="Show changes")
    page.goto(watcher.url)
    save_and_wait(watcher, lambda: write_weapons(Gun_5={"Price": "$51"}))
    panel.get_by_role("button", name="Hide").click()
    save_and_wait(watcher, lambda: write_weapons(Gun_5={"Price": "$52"}))
    page.reload()
    expect(show_button).to_be_visible()
    expect(panel).to_be_hidden()
    open_view(page, "Book")
    wait_for_book(page, watcher)
    expect(page.locator(f"{BOOK} .change-links")).to_be_hidden()
    show_button.click()
    expect(page.locator(f"{BOOK} .change-links")).to_contain_text("Gun 5")

    save_and_wait(watcher, Path("raw/a.csv").touch)
    assert watcher.state["deck"]["changed"] == ["gun-5"]
    save_and_wait(watcher, lambda: write_text_file("madminute.toml", 'title = "Retitled"'))
    expect(page.locator(f"{BOOK} .change-links")).to_be_hidden()
    open_view(page, "Cards")
    expect(panel).to_be_hidden()
    expect(page.locator("#deck .is-changed")).to_have_count(0)


def test_book_without_cards_is_built(watcher):
    save_and_wait(watcher, lambda: write_weapons(**{name.replace(" ", "_"): {"Copies": "0"} for name in NAMES}))
    state = watcher.state
    assert "cards.pdf" not in state["files"] and len(state["change"]["weapons"]) == len(NAMES)
    save_and_wait(watcher, write_weapons)
