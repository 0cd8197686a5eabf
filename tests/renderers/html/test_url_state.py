"""The URL's state, the browser history and links."""

import pytest
from playwright.sync_api import expect

from support.catalogue_page import get_link, get_listed_names, open_catalogue_page
from support.factories import UZI, export_weapons, make_book, make_weapon_row
from support.page_polling import wait_until_true


def test_url_holds_search_filters_sort_and_selection(sample_page):
    sample_page.fill("#search", "colt")
    sample_page.select_option("#type", "HG")
    sample_page.select_option("#sort", "price")
    sample_page.check("#reverse")
    sample_page.click("#add-limit")
    sample_page.get_by_label("Price ($) to").fill("900")
    sample_page.locator("#weapons tbody input").first.check()
    listed, url = get_listed_names(sample_page), sample_page.url
    assert 1 < len(listed) < 10

    sample_page.goto("about:blank")
    for navigate in (sample_page.go_back, sample_page.reload):
        navigate()
        assert (get_listed_names(sample_page), sample_page.url) == (listed, url)
        assert [sample_page.input_value(selector) for selector in ("#search", "#type", "[name=max]")] == [
            "colt",
            "HG",
            "900",
        ]
        assert sample_page.locator("#weapons tbody input").first.is_checked()


def test_back_restores_the_controls_and_the_list(sample_page):
    all_names = get_listed_names(sample_page)
    sample_page.get_by_role("button", name="Chart").click()
    sample_page.select_option("#type", "HVY")
    sample_page.go_back()
    assert (sample_page.input_value("#type"), get_listed_names(sample_page)) == ("", all_names)


def test_closing_the_panel_leaves_no_history_entry(sample_page):
    for close in (
        sample_page.get_by_role("button", name="Close", exact=True).click,
        lambda: sample_page.keyboard.press("Escape"),
    ):
        get_link(sample_page, "AK-47").click()
        assert sample_page.url.endswith("#ak-47")
        close()
        wait_until_true(sample_page, "() => !location.hash")
        expect(sample_page.locator("dialog")).to_be_hidden()
    sample_page.go_back()
    assert sample_page.url == "about:blank"


def test_closing_a_panel_opened_by_url_stays_on_the_page(page):
    open_catalogue_page(page, make_book(make_weapon_row()), "#luger").get_by_role(
        "button", name="Close", exact=True
    ).click()
    assert get_listed_names(page) == ["Luger"] and not page.is_visible("dialog")


def test_selection_can_be_cleared_and_resets_after_a_comparison(page):
    open_catalogue_page(
        page, make_book(make_weapon_row(), UZI, make_weapon_row(Name="Colt"), make_weapon_row(Name="Mauser"))
    )
    page.get_by_label("Compare Colt").check()
    page.fill("#search", "uzi")
    page.get_by_label("Compare Uzi").check()
    assert page.locator("#ticked li").all_inner_texts() == ["Colt ×", "Uzi ×"]
    page.get_by_role("button", name="Clear").click()
    page.fill("#search", "")
    for pair in (["Luger", "Uzi"], ["Colt", "Mauser"]):
        for name in pair:
            page.get_by_label(f"Compare {name}").check()
        page.click("#compare")
        assert page.locator("dialog thead a").all_inner_texts() == pair
        page.go_back()
    page.go_forward()
    page.get_by_role("button", name="Change the choice").click()
    expect(page.locator("#ticked li")).to_have_text(["Colt ×", "Mauser ×"])


def test_url_with_unknown_parts_shows_a_notice(page):
    book = make_book(make_weapon_row(), UZI)
    assert "no weapon “mauser”" in open_catalogue_page(page, book, "#luger,mauser,uzi").inner_text("dialog")
    assert page.locator("dialog thead a").all_inner_texts() == ["Luger", "Uzi"]
    notice = open_catalogue_page(page, book, "#%E0mauser?section=Gone&max.nothing=1").inner_text("#notice")
    assert all(text in notice for text in ("mauser", "section=Gone", "max.nothing=1"))
    assert (page.input_value("#section"), get_listed_names(page)) == ("", ["Luger", "Uzi"])


def test_names_that_share_a_slug_have_distinct_links(page):
    book = make_book(make_weapon_row(Name="M1+"), make_weapon_row(Name="M1*"), make_weapon_row(Name="Маузер"))
    for weapon in export_weapons(book):
        assert open_catalogue_page(page, book, f"#{weapon['id']}").text_content("#panel-title") == weapon["name"]
    assert open_catalogue_page(page, book, "#m1").locator("#notice a").all_inner_texts() == ["M1+", "M1*"]
    page.locator("#notice a").last.click()
    assert page.text_content("#panel-title") == "M1*"


def test_former_name_resolves_in_a_link(page):
    open_catalogue_page(page, make_book(make_weapon_row(Formerly="Pistole 08")), "#pistole-08")
    assert page.text_content("#panel-title") == "Luger"


@pytest.mark.parametrize(
    ("fragment", "title", "link_name"),
    [("#ak-47,glock-17", "Side by side", "Glock 17"), ("#colt-m4", "Colt M4", "Colt M4, special operations")],
)
def test_back_returns_to_the_previous_panel(page, sample_url, fragment, title, link_name):
    page.goto(sample_url + fragment)
    link = get_link(page.locator("dialog"), link_name)
    link.click()
    assert page.text_content("#panel-title") == link_name
    page.go_back()
    expect(page.locator("#panel-title")).to_have_text(title)
    link.press("Enter")
    page.keyboard.press("Escape")
    wait_until_true(page, "() => !location.hash")
    expect(page.locator("dialog")).to_be_hidden()


def test_close_removes_the_history_entries_of_any_number_of_panels(sample_page):
    get_link(sample_page, "Colt M4").click()
    sample_page.evaluate("() => { for (let i = 0; i < 60; i++) document.querySelector('.variants a').click(); }")
    sample_page.keyboard.press("Escape")
    wait_until_true(sample_page, "() => !location.hash")
    sample_page.go_back()
    assert sample_page.url == "about:blank"


@pytest.mark.parametrize("width", [390, 1400])
def test_double_click_on_compare_leaves_the_comparison_open(page, custom_book_url, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{custom_book_url}#?ticked=luger,uzi")
    page.evaluate("() => { window.popCount = 0; addEventListener('popstate', () => popCount++); }")
    page.dblclick("#compare")
    get_link(page.locator("dialog"), "Uzi").click()
    assert (page.text_content("#panel-title"), page.evaluate("popCount")) == ("Uzi", 0)


def test_unknown_ticked_id_is_reported_and_the_others_are_kept(page, custom_book_url):
    page.goto(f"{custom_book_url}#?ticked=luger,mauser,old-webley,uzi")
    assert page.locator("#ticked li").all_inner_texts() == ["Luger ×", "Webley ×", "Uzi ×"]
    assert "“ticked=mauser”" in page.inner_text("#notice")
