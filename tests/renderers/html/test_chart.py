"""The chart of one numeric series against another."""

from support.catalogue_page import open_catalogue_page
from support.factories import KNIFE, make_book, make_weapon_row


def test_chart_lists_outliers_and_counts_omitted_weapons(page):
    on_trend = [make_weapon_row(Name=f"Gun {cap}", CAP=str(cap), Price=f"${cap * 100}") for cap in range(5, 15)]
    open_catalogue_page(
        page, make_book(*on_trend, make_weapon_row(Name="Bargain", CAP="13", Price="$50"), KNIFE), "#?view=chart"
    )
    page.select_option("#x", label="CAP")
    assert page.locator(".dot").count() == 11
    assert page.locator("#chart-notes ol li").first.inner_text() == "Bargain\nPrice $50, CAP 13"
    assert "blank figure: 1 weapon." in page.inner_text("#chart-notes")
    page.check("#logy")
    assert page.locator("#plot text[text-anchor=end]").all_text_contents()[:4] == ["10", "100", "1,000", "10,000"]

    page.locator(".dot").last.hover()
    assert page.inner_text("#tip").startswith("Bargain")
    page.locator("#plot > svg").focus()
    page.mouse.move(0, 0)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert page.text_content("#panel-title") == "Gun 6"


def test_every_series_can_be_plotted_for_a_single_weapon(page):
    open_catalogue_page(page, make_book(make_weapon_row(ACC="0")), "#?view=chart&logx=true")
    for index in range(page.locator("#x option").count()):
        page.select_option("#x", index=index)
        page.select_option("#y", index=index)
        assert "NaN" not in page.inner_html("#plot")


def test_chart_applies_filters_and_is_not_paginated(page, large_book_url):
    page.goto(f"{large_book_url}#?view=chart&x=kg&type=HG")
    assert page.locator(".dot").count() == page.locator(".dot.HG").count() == int(page.inner_text("#count").split()[0])
    assert page.locator(".dot").count() > 100


def test_chart_and_limits_default_to_the_commonest_currency(page, custom_book_url):
    page.goto(f"{custom_book_url}#?view=chart")
    assert (page.input_value("#y"), page.input_value("#x"), page.locator(".dot").count()) == ("price$", "mad_minute", 3)
    assert "a price in another currency: 1 weapon" in page.inner_text("#chart-notes")
    page.fill("#search", "webley")
    assert (page.input_value("#y"), page.locator(".dot").count()) == ("price£", 1)
    page.click("#add-limit")
    assert page.get_by_label("Figure to limit").input_value() == "price$"
