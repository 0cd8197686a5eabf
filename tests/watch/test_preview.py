"""The preview's page, in a real browser."""

import re
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from support.factories import UZI, make_grid, make_weapon_row, write_spreadsheet, write_text_file
from support.page_polling import wait_until_true
from support.shared_watch import write_watched_project
from support.watch_process import start_watch

UP_TO_DATE = re.compile("Up to date")


def save_deck(weapon_count, **edits):
    """Write `weapon_count` numbered weapons, with `edits` applied to the fourth from last."""
    weapons = [make_weapon_row(Name=f"Gun {number}") for number in range(1, weapon_count + 1)]
    weapons[-4] |= edits
    write_spreadsheet("raw/a.csv", make_grid(*weapons))


@pytest.fixture
def book():
    write_watched_project()


def open_preview(page, watcher, view=""):
    page.goto(watcher.url + view)
    expect(page.locator("#status")).to_have_text(UP_TO_DATE)
    return page


def test_save_keeps_scroll_position_and_zoom_and_shows_the_changed_card(book, page):
    save_deck(40)
    with start_watch() as watcher:
        open_preview(page, watcher).fill("#zoom", "120")
        assert page.locator("#deck img").count() < 40
        tile = page.locator("#deck .card", has_text="Gun 25")
        tile.evaluate("tile => tile.scrollIntoView()")
        expect(tile.locator("img")).to_have_count(2)
        before = tile.bounding_box()

        save_deck(40, Price="$5")
        expect(page.locator("#changed figcaption")).to_have_text(["Gun 37"])
        expect(page.locator("#changed img")).to_have_count(2)
        after = tile.bounding_box()
        assert (after["y"], after["width"]) == pytest.approx((before["y"], before["width"]), abs=2)

        front = page.locator("#changed img").first
        first_image_url = front.get_attribute("src")
        save_deck(40, Price="$6")
        expect(front).not_to_have_attribute("src", first_image_url)
        page.get_by_role("button", name="Show in the deck").press("Enter")
        expect(page.locator("#deck .is-changed img").first).to_be_in_viewport()


def test_theme_change_rerenders_the_visible_cards(shared_watcher, page):
    front = open_preview(page, shared_watcher).locator("#deck img").first
    before = front.get_attribute("src")
    write_text_file("madminute.toml", 'theme = "chrome"')
    expect(front).not_to_have_attribute("src", before)
    page.fill("#find", "uzi")
    expect(page.locator("#deck figcaption:visible")).to_have_text(["Uzi"])


def test_every_pdf_has_a_view_that_keeps_its_scroll_position(shared_watcher, page):
    save_deck(40)
    shared_watcher.wait_until(lambda: b"Gun 40" in shared_watcher.get("/index.html")[1])
    open_preview(page, shared_watcher)
    for label, file in [("Book", "book.pdf"), ("Sheets", "sheets.pdf"), ("Reference", "rules.pdf")]:
        page.get_by_role("button", name=label, exact=True).click()
        expect(page.locator(f"[data-file='{file}'] img").first).to_be_visible()
    page.get_by_role("button", name="Card sheets").click()
    ninth = page.locator("[data-file='cards.pdf'] .page").nth(8)
    ninth.scroll_into_view_if_needed()
    image_url, bounds = ninth.locator("img").get_attribute("src"), ninth.bounding_box()
    save_deck(40, Price="$5")
    expect(ninth.locator("img")).not_to_have_attribute("src", image_url)
    assert ninth.bounding_box() == bounds


def test_catalogue_keeps_its_rows_order_selection_and_scroll_position(shared_watcher, page):
    save_deck(105)
    shared_watcher.wait_until(lambda: b"Gun 105" in shared_watcher.get("/index.html")[1])
    page.goto(f"{shared_watcher.url}#catalogue")
    catalogue = page.frame_locator("iframe")
    catalogue.locator("#reverse").check()
    catalogue.locator("#more").click()
    checkbox = catalogue.get_by_label("Compare Gun 3", exact=True)
    checkbox.check()
    bounds = checkbox.bounding_box()
    save_deck(105, Price="$5")
    expect(catalogue.locator("tr", has_text="Gun 102")).to_contain_text("$5")
    expect(checkbox).to_be_checked()
    expect(catalogue.locator("tbody a").last).to_have_text("Gun 1")
    shared_watcher.wait_until(lambda: checkbox.bounding_box()["y"] == pytest.approx(bounds["y"], abs=2))


def test_errors_replace_the_views_until_they_are_fixed(shared_watcher, page):
    open_preview(page, shared_watcher, "#catalogue")
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(REL="<b>Z")))
    expect(page.locator("#findings article")).to_contain_text(["REL is “<b>Z”"])
    expect(page.locator("#findings code")).to_have_text(
        f"error [{shared_watcher.state['findings']['listed'][0]['code']}]"
    )
    expect(page.locator("iframe")).to_be_hidden()
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Name="Mended")))
    expect(page.frame_locator("iframe").get_by_role("link", name="Mended")).to_be_visible()


def test_page_shows_the_title_warnings_and_skipped_files(book, page):
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Feed="")))
    write_text_file("raw/ideas.csv", "Idea,Who\nMore guns,me\n")
    with start_watch() as watcher:
        open_preview(page, watcher)
        assert page.title() == f"Frontier Arms ({Path.cwd().name}): preview"
        expect(page.locator("#banner")).to_contain_text(re.compile("1 warning.*Feed.*Skipped: raw/ideas.csv"))
        page.get_by_role("button", name="Show", exact=True).click()
        expect(page.locator("#findings h2")).to_have_text("1 warning, 1 skipped")


def test_status_is_not_up_to_date_until_the_build_is_written(shared_watcher, page):
    open_preview(page, shared_watcher)
    page.evaluate("""() => {
        const status = document.getElementById("status");
        window.statusTexts = [];
        new MutationObserver(() => statusTexts.push(status.textContent)).observe(status, { childList: true });
    }""")
    save_deck(30)
    wait_until_true(page, "() => statusTexts.includes('Building…')")
    expect(page.locator("#status")).to_have_text(UP_TO_DATE)
    assert "Gun 30" in Path("build/tables.md").read_text(encoding="utf-8")
    assert not any(map(UP_TO_DATE.match, page.evaluate("statusTexts")[:-1]))


@pytest.mark.skipif(sys.platform == "win32", reason="The program is a launcher there, and its child would run on.")
def test_status_reports_a_suspended_process(shared_watcher, page):
    open_preview(page, shared_watcher)
    process = psutil.Process(shared_watcher.process.pid)
    process.suspend()
    try:
        expect(page.locator("#status")).to_have_text("Not answering")
    finally:
        process.resume()
    expect(page.locator("#status")).to_have_text(UP_TO_DATE)


def test_page_reconnects_after_a_restart_and_back_navigation(book, page):
    catalogue = page.frame_locator("iframe")
    with start_watch() as watcher:
        open_preview(page, watcher, "#catalogue")
        catalogue.get_by_role("link", name="Luger").click()
        write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Price="$77"), UZI))
        expect(catalogue.locator("dialog")).to_contain_text("$77")
    expect(page.locator("#banner")).to_contain_text("Start it again")
    page.evaluate("history.back()")
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Name="Mauser")))
    with start_watch() as restarted_watcher:
        assert restarted_watcher.url == watcher.url
        expect(catalogue.get_by_role("link", name="Mauser")).to_be_visible()
        expect(page.locator("#banner")).to_be_hidden()


def test_watch_starts_with_invalid_settings(book, page):
    write_text_file("madminute.toml", "papre = 1")
    with start_watch() as watcher:
        page.goto(watcher.url)
        expect(page.locator("#findings")).to_contain_text("bad-setting")
        write_text_file("madminute.toml", "")
        expect(page.locator("#deck img").first).to_be_visible()


def test_write_error_does_not_hide_the_views(book, page):
    Path("build/cards.pdf").mkdir(parents=True)
    with start_watch() as watcher:
        page.goto(f"{watcher.url}#sheets.pdf")
        expect(page.locator("#banner")).to_contain_text("Could not write build/cards.pdf")
        expect(page.locator("[data-file='sheets.pdf'] img").first).to_be_visible()
        Path("build/cards.pdf").rmdir()
        expect(page.locator("#status")).to_have_text(UP_TO_DATE)
