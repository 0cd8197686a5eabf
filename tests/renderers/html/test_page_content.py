"""What the catalogue shows, on every size of screen and in print."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import madminute
from support.catalogue_page import get_link, get_listed_names, open_catalogue_page
from support.factories import (
    CASES_DIRECTORY,
    KNIFE,
    SAMPLE_DIRECTORY,
    UZI,
    export_weapons,
    extract_page_texts,
    make_book,
    make_weapon_row,
    write_text_file,
)
from support.page_polling import wait_until_true
from support.weapon_rows import MUSKET


def test_page_requests_no_other_file(page, sample_url):
    requested_urls = []
    page.on("request", lambda request: requested_urls.append(request.url))
    page.goto(sample_url)
    assert len(get_listed_names(page)) == len(export_weapons(madminute.load(SAMPLE_DIRECTORY)))
    assert [url for url in requested_urls if not url.startswith("data:")] == [page.url]


def test_panel_shows_derivations_and_timeline(sample_page):
    get_link(sample_page, "AK-47").click()
    panel = sample_page.locator("dialog")
    assert "600 RPM / 30 is 20" in panel.inner_text()
    assert sum(map(int, panel.locator("svg .shots").all_text_contents())) == 210
    assert "216" in panel.locator("tr", has_text="Best possible").inner_text()


def test_panel_shows_image_description_variants_loads_and_shot_sizes(page):
    Image.new("RGB", (3000, 1500), "red").save("art.png")
    write_text_file("raw/loads.csv", "Ammunition,Calibre,PEN,DC\nSlug,12ga,5,6\n")
    shotgun = make_weapon_row(
        Name="Pump", Type="SHG", CAL="12ga", Image="art.png", Description="A *fine* gun. See [it](#sawn)."
    )
    make_book(shotgun, {"Name": "Sawn", "Based on": "Pump", "CAP": "3"}, make_weapon_row(), file_name="raw/weapons.csv")
    panel = open_catalogue_page(page, madminute.load("raw"), "#pump").locator("dialog")
    expect(panel.locator("img")).to_have_js_property("naturalWidth", 640)
    assert panel.locator(".prose em").inner_text() == "fine"
    assert panel.locator("tr", has_text="Slug").inner_text().split("\t")[2:4] == ["5", "6"]
    assert panel.locator("[data-group=shot_sizes] td").count() == 4
    assert "CAP 3" in panel.locator(".variants").inner_text()
    get_link(page, "it").click()
    assert "A variant of Pump" in panel.inner_text()
    assert page.locator("#weapons tr", has_text="Luger").locator("svg path").count() == 1


def test_key_explains_the_roll_and_the_codes(sample_page):
    sample_page.get_by_role("button", name="Key").click()
    assert all(text in sample_page.inner_text("#key") for text in ("2D10 + skill + stat", "Damage Class", "Handgun"))


@pytest.mark.parametrize("custom_column_count", [0, 8])
def test_no_viewport_width_clips_a_column(page, sample_url, custom_column_count):
    custom_cells = {f"Column {number}": "Some words of mine" for number in range(custom_column_count)}
    if custom_cells:
        open_catalogue_page(page, make_book(make_weapon_row(Name="W" * 60, **custom_cells), UZI), "#?sort=own.Column 7")
    else:
        page.goto(sample_url)
    for width in (320, 768, 1024, 1280, 1920):
        page.set_viewport_size({"width": width, "height": 800})
        wait_until_true(page, "width => innerWidth === width && document.body.scrollWidth <= width", arg=width)
        lead = page.locator("#weapons td.lead").first.bounding_box()
        assert lead["x"] + lead["width"] <= width
        if width >= 1024:
            expect(page.locator("#weapons thead").get_by_text("Mad Minute")).to_be_in_viewport(ratio=1)


def test_table_headers_are_sticky(sample_page):
    sample_page.locator("#weapons tbody tr").last.scroll_into_view_if_needed()
    expect(sample_page.locator("#weapons thead")).to_be_in_viewport()


def test_phone_layout_labels_stats_and_aligns_the_sorted_column(page):
    page.set_viewport_size({"width": 360, "height": 700})
    open_catalogue_page(page, make_book(make_weapon_row(), make_weapon_row(UZI, Price="$5")), "#?sort=price")
    label = "cell => getComputedStyle(cell, '::before').content"
    assert page.locator("#weapons td", has_text="20/25/32").evaluate(label) == '"CAP"'
    leads = page.locator("#weapons td.lead")
    assert (leads.all_inner_texts(), leads.first.evaluate(label)) == (["$5", "$1,200"], '"Price"')
    assert leads.first.bounding_box()["x"] == leads.last.bounding_box()["x"] > 240
    get_link(page, "Uzi").click()
    assert page.evaluate("document.querySelector('dialog').scrollWidth <= 360")


def test_phone_comparison_has_sticky_labels_and_custom_columns(page):
    page.set_viewport_size({"width": 360, "height": 500})
    open_catalogue_page(
        page,
        make_book(*(make_weapon_row(Name=name, Year=f"190{index}") for index, name in enumerate("abcde"))),
        "#a,b,c,d,e",
    )
    year = page.locator("dialog .differs")
    assert year.locator("td").all_inner_texts() == ["1900", "1901", "1902", "1903", "1904"]
    year.locator("td").last.scroll_into_view_if_needed()
    expect(year.get_by_role("rowheader", name="Year")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("dialog thead a").last).to_be_in_viewport()


def test_page_is_operable_by_keyboard(sample_page):
    def press_tab_until(selector):
        for _ in range(40):
            sample_page.keyboard.press("Tab")
            if sample_page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab does not reach {selector}.")

    sample_page.keyboard.press("/")
    sample_page.keyboard.type(".38 service revolver")
    press_tab_until("tbody input")
    for key in ("Space", "Tab", "Tab", "Space", "Tab", "Enter"):
        sample_page.keyboard.press(key)
    assert sample_page.inner_text("#panel-title") == ".38 service revolver, loose cartridges"
    press_tab_until(".triggers button")
    sample_page.keyboard.press("Enter")
    assert sample_page.input_value("#left") == "5"
    sample_page.keyboard.press("Escape")
    sample_page.wait_for_url(lambda url: "#?" in url)
    expect(get_link(sample_page, ".38 service revolver, loose cartridges")).to_be_focused()
    press_tab_until("#compare")
    sample_page.keyboard.press("Enter")
    assert sample_page.locator("dialog .differs", has_text="Mad Minute").locator("td").all_inner_texts() == ["42", "24"]


def test_list_has_keyboard_shortcuts_and_focus_returns_after_escape(sample_page):
    def press_keys(*keys):
        for key in keys:
            sample_page.keyboard.press(key)

    sample_page.keyboard.type("/colt")
    first_link, second_link = (get_link(sample_page, name) for name in get_listed_names(sample_page)[:2])
    press_keys("Enter")
    expect(first_link).to_be_focused()
    press_keys("Enter", "Escape")
    sample_page.wait_for_url(lambda url: "#?" in url)
    expect(first_link).to_be_focused()
    press_keys("Space", "ArrowDown", "Space", "c")
    assert sample_page.text_content("#panel-title") == "Side by side"
    press_keys("Escape")
    sample_page.wait_for_url(lambda url: "#?" in url)
    expect(second_link).to_be_focused()


def test_compare_precedes_the_list_in_tab_order(page, sample_url):
    page.goto(f"{sample_url}#?ticked=ak-47,glock-17")
    page.focus("#search")
    for _ in range(9):
        page.keyboard.press("Tab")
    expect(page.locator("#compare")).to_be_focused()
    for key in ("Enter", "Escape"):
        page.keyboard.press(key)
    expect(get_link(page.locator("#weapons"), "Glock 17")).to_be_focused()


def test_black_art_has_a_light_background_in_the_dark_scheme(page, custom_book_url):
    page.emulate_media(color_scheme="dark")
    for fragment, selector in (("", "#weapons img"), ("#webley", "dialog img"), ("#webley,uzi", "dialog img")):
        page.goto(custom_book_url + fragment)
        image = Image.open(io.BytesIO(page.locator(selector).screenshot())).convert("L")
        assert image.getpixel((image.width // 2, image.height // 2)) > 200, fragment


def test_custom_sentence_is_not_squeezed(page, custom_book_url):
    count_lines = """element => {
        const range = new Range();
        range.selectNodeContents(element);
        return range.getClientRects().length;
    }"""
    for fragment in ("", "#?sort=own.History"):
        page.goto(custom_book_url + fragment)
        for width in (360, 1024, 1400):
            page.set_viewport_size({"width": width, "height": 800})
            wait_until_true(page, "width => innerWidth === width && document.body.scrollWidth <= width", arg=width)
            assert 1 <= page.get_by_text("It was issued").evaluate(count_lines) <= 2, (fragment, width)


def test_user_text_is_not_interpreted_as_html(page):
    name = '</script><img src=x onerror="document.title=1"><!--'
    description = "<img src=x> [a](javascript:alert(1))"
    open_catalogue_page(
        page, make_book(make_weapon_row(Name=name, Notes=name, Section=name, Description=description, **{name: name}))
    )
    page.click("#weapons tbody a")
    assert (get_listed_names(page), page.text_content("#panel-title")) == ([name], name)
    assert (page.inner_text(".prose"), page.locator("img, dialog a").count()) == (description, 0)


def test_print_contains_the_open_panel_or_else_the_list(page):
    open_catalogue_page(page, make_book(make_weapon_row(), UZI), "#uzi")
    printed = " ".join(extract_page_texts(page.pdf()))
    assert "Roll 2D10" in printed and "Luger" not in printed
    page.get_by_role("button", name="Close", exact=True).click()
    printed = " ".join(extract_page_texts(page.pdf()))
    assert "Roll 2D10" not in printed and "Luger" in printed


def test_large_list_is_paginated_but_prints_in_full_with_repeated_headers(page, large_book_url):
    page.set_viewport_size({"width": 400, "height": 800})
    page.goto(large_book_url)
    assert len(get_listed_names(page)) == 100
    page.click("#more")
    page.reload()
    assert len(get_listed_names(page)) == 400
    page.select_option("#type", "HG")
    count = int(page.inner_text("#count").split()[0])
    page_texts = extract_page_texts(page.pdf(prefer_css_page_size=True))
    assert count > 100 and " ".join(page_texts).count(" HG ") == count
    assert all("NAME TYPE ACT" in text and "MINUTE" in text for text in page_texts if " HG " in text)


def test_rushed_accompanies_a_muzzle_loaders_reload_and_mad_minute(page):
    open_catalogue_page(page, make_book(MUSKET, UZI), "#musket")
    assert page.locator("#weapons td.lead").all_text_contents() == ["4 (rushed)", "200/175/224"]
    assert page.locator(".stats div", has_text="Mad Minute").locator("dd").inner_text() == "4 rushed"
    assert page.locator("[data-group=reloads] td").first.inner_text() == "12 (rushed)"
    assert "12 Actions (rushed)" in page.inner_text(".triggers")
    assert "Careful loading: 24 Actions" in page.inner_text(".rest")
    assert "Round by Round (rushed)" in page.text_content(".rest")
    page.goto(page.url + ",uzi")
    for label in ("Mad Minute", "Reload"):
        row = page.locator(".comparison tr", has=page.get_by_role("rowheader", name=label, exact=True))
        expect(row.locator("td").first).to_contain_text("rushed")
    page.goto(page.url.partition("#")[0] + "#?view=chart&x=reload&y=mad_minute")
    page.locator("#plot > svg").press("ArrowLeft")
    assert page.inner_text("#tip").endswith("Mad Minute 4 (rushed), Actions to reload 12 (rushed)")


def test_panel_has_description_and_notes_without_repeating_the_notes(page):
    notes = "Minus 5 to hear the shot."
    descriptions = {"distinct": "A quiet gun.", "repeated": f"A quiet gun. *{notes}*"}
    rows = [make_weapon_row(Name=name, Notes=notes, Description=text) for name, text in descriptions.items()]
    open_catalogue_page(page, make_book(*rows))
    for name in descriptions:
        get_link(page, name).dispatch_event("click")
        assert page.text_content("#panel-title") == name
        assert [page.inner_text(".rest").count(text) for text in ("A quiet gun.", notes)] == [1, 1]


def test_melee_panel_has_its_modifiers_once(page):
    open_catalogue_page(page, make_book(KNIFE), "#knife")
    assert page.locator("#attack [data-group] h3").all_text_contents() == ["Attacking", "Called blows"]
    assert page.locator("[data-group=called_shots]").count() == 1


def test_released_index_template_has_the_roster_and_the_comparison(page):
    write_text_file("templates/index.html.j2", (CASES_DIRECTORY / "templates-0.2.0/index.html.j2").read_text("utf-8"))
    write_text_file("madminute.toml", "")
    open_catalogue_page(page, make_book(make_weapon_row(), UZI), "#uzi?ticked=luger,uzi")
    assert page.locator("body > #ticked").count() == 1
    page.get_by_role("button", name="Add character").click()
    page.keyboard.type("Mira\n")
    page.get_by_role("button", name="Close", exact=True).click()
    expect(page.get_by_role("button", name="Mira")).to_be_visible()
    page.keyboard.press("c")
    expect(page.locator(".range-chart > svg")).to_be_visible()
