"""The roster of characters, and the state that each weapon keeps without one."""

import pytest
from playwright.sync_api import expect

from support.catalogue_page import open_catalogue_page
from support.factories import KNIFE, make_book, make_weapon_row
from support.page_polling import wait_until_true

READ_STATE = """() => Object.fromEntries(
    [...document.querySelectorAll("#attack :is([name=skill], [name=stat], [name=mode], [name=load], #left)")]
        .map((control) => [control.name || control.id, control.value])
)"""
AK_STATE = {"skill": "6", "stat": "8", "mode": "long-burst", "left": "10"}
GLOCK_STATE = {"skill": "2", "stat": "5", "mode": "two-handed", "load": "Hollow point", "left": "3"}


@pytest.fixture
def phone_page(browser):
    """A page whose context outlives it, so that another tab can share its local storage."""
    context, errors = browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True), []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert not errors


def set_state(page, state):
    for name, value in state.items():
        control = page.locator(f"#attack :is([name={name}], #{name})")
        (control.select_option if name in ("mode", "load") else control.fill)(value)


def add_character(page, name):
    page.get_by_role("button", name="Add character").press("Enter")
    page.keyboard.insert_text(name)
    page.keyboard.press("Enter")


def list_characters(page):
    return page.locator("main .roster b").all_text_contents()


def test_each_weapon_keeps_its_own_state(page, sample_url):
    for weapon_id, state in (("ak-47", AK_STATE), ("glock-17", GLOCK_STATE)):
        page.goto(f"{sample_url}#{weapon_id}")
        set_state(page, state)
    for navigate, title, state in ((page.go_back, "AK-47", AK_STATE), (page.go_forward, "Glock 17", GLOCK_STATE)):
        navigate()
        expect(page.locator("#panel-title")).to_have_text(title)
        assert page.evaluate(READ_STATE) == state
    page.goto(f"{sample_url}#imi-uzi")
    assert page.input_value("[name=skill]") == GLOCK_STATE["skill"]


def test_characters_are_one_tap_apart_and_outlive_the_tab(phone_page, sample_url):
    second_ak_state = {"skill": "1", "stat": "3", "mode": "single", "left": "29"}
    characters = {
        "Mira": ("glock-17", GLOCK_STATE),
        "Boris": ("ak-47", AK_STATE),
        "<b>Ivan": ("ak-47", second_ak_state),
    }
    for name, (weapon_id, state) in characters.items():
        phone_page.goto(f"{sample_url}#{weapon_id}")
        set_state(phone_page, state)
        add_character(phone_page, name)
    page = phone_page.context.new_page()
    phone_page.close()
    page.goto(sample_url)
    page.get_by_role("button", name="Boris").tap()
    for name, (_, state) in characters.items():
        character_button = page.locator("dialog").get_by_role("button", name=name)
        expect(character_button).to_be_in_viewport(ratio=1)
        character_button.tap()
        expect(character_button).to_have_attribute("aria-current", "true")
        assert page.evaluate(READ_STATE) == state
    page.get_by_role("button", name="Fire 4").tap()
    assert page.locator("dialog .shots-left").all_inner_texts() == ["3", "10", "25"]
    page.keyboard.press("Escape")
    wait_until_true(page, "() => !location.hash")
    expect(page.get_by_role("button", name="Boris")).to_be_focused()


def test_character_can_be_renamed_and_removed_without_losing_another_tabs(phone_page, sample_url):
    page, other_page = phone_page, phone_page.context.new_page()
    for tab in (page, other_page):
        tab.goto(f"{sample_url}#ak-47")
    add_character(page, "Boris")
    expect(other_page.locator("dialog .roster b")).to_have_text(["Boris"])
    add_character(other_page, "Ivan")
    expect(page.locator("dialog .roster b")).to_have_text(["Boris", "Ivan"])
    page.get_by_role("button", name="Edit character").click()
    for name, expected_names in ((" ", ["Boris", "Ivan"]), ("Olga", ["Olga", "Ivan"])):
        page.get_by_label("Character's name").fill(name)
        page.keyboard.press("Enter")
        assert list_characters(page) == expected_names
    page.keyboard.press("Enter")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove").click()
    assert list_characters(page) == ["Ivan"]


def test_roster_survives_a_rebuild_that_renames_or_removes_a_weapon(page):
    open_catalogue_page(page, make_book(make_weapon_row(), KNIFE), "#luger")
    page.fill("#left", "5")
    add_character(page, "Mira")
    page.goto(page.url.partition("#")[0] + "#knife")
    add_character(page, "Boris")
    open_catalogue_page(page, make_book(make_weapon_row(Name="P08", Formerly="Luger")))
    assert "“knife” is not in this book" in page.get_by_role("button", name="Boris").inner_text()
    page.get_by_role("button", name="Mira").click()
    assert (page.text_content("#panel-title"), page.input_value("#left")) == ("P08", "5")


def test_roster_works_until_the_page_closes_if_storage_is_refused(page, sample_url):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); };")
    page.goto(f"{sample_url}#ak-47")
    set_state(page, AK_STATE)
    add_character(page, "Boris")
    assert (list_characters(page), page.evaluate(READ_STATE)) == (["Boris"], AK_STATE)


def test_secondary_attack_has_its_own_shot_count(page, sample_url):
    page.goto(f"{sample_url}#lemat-revolver")
    add_character(page, "Mira")
    page.get_by_role("button", name="Fire 1").click()
    page.select_option("[name=weapon]", label="LeMat shot barrel")
    page.reload()
    assert page.input_value("#left") == "1"
    page.select_option("[name=weapon]", label="LeMat revolver")
    assert page.input_value("#left") == "8"
