"""Searching, limiting and sorting."""

import pytest

from support.catalogue_page import get_listed_names, open_catalogue_page
from support.factories import UZI, make_book, make_weapon_row


def test_search_ignores_case_accents_spaces_and_punctuation(page):
    pump = make_weapon_row(Name="Trench gun", Type="SHG", ACT="PA", CAL="12ga", Feed="tube", Features="slam-fire")
    others = [make_weapon_row(Name=name, CAL=".45 ACP") for name in ("AK-47", "MAC 10", "Łucznik", "Dragon’s Breath")]
    open_catalogue_page(
        page, make_book(make_weapon_row(Description="It has a **togg**le lock.", Nation="Côte d’Or"), pump, *others)
    )
    expected_by_query = {
        "ak47": ["AK-47"],
        "mac10": ["MAC 10"],
        "9x19mm": ["Luger"],
        "9×19": ["Luger"],
        "lucznik": ["Łucznik"],
        "ŁUCZ": ["Łucznik"],
        "slam-fire": ["Trench gun"],
        "Dragon's": ["Dragon’s Breath"],
        "toggle PARABELLUM cote": ["Luger"],
        "toggle trench": [],
    }
    for query, expected_names in expected_by_query.items():
        page.fill("#search", query)
        assert get_listed_names(page) == expected_names, query
    assert page.inner_text("#count") == "No weapon matches."


def test_numeric_ordinal_and_custom_columns_can_be_filtered(page):
    light = make_weapon_row(Name="Light", WT="0.5kg", Price="$100", CON="P", Year="1910")
    open_catalogue_page(
        page,
        make_book(make_weapon_row(Year="1908"), light, make_weapon_row(UZI, WT="4kg", Price="$900", CON="L", Year="")),
    )
    page.click("#add-limit")
    page.get_by_label("Price ($) to").fill("900")
    assert get_listed_names(page) == ["Light", "Uzi"]
    page.click("#add-limit")
    page.get_by_label("Figure to limit").last.select_option(label="WT (kg)")
    page.get_by_label("WT (kg) from").fill("0.6")
    assert get_listed_names(page) == ["Uzi"]
    page.click("#reset")
    page.click("#add-limit")
    page.get_by_label("Figure to limit").select_option(label="CON")
    page.get_by_label("CON to").select_option(index=3)
    assert get_listed_names(page) == ["Luger", "Light"]
    page.get_by_label("Figure to limit").select_option(label="Year")
    page.get_by_label("Year to").fill("1909")
    assert get_listed_names(page) == ["Luger"]


def test_sections_that_differ_in_case_are_merged(page):
    open_catalogue_page(
        page,
        make_book(
            make_weapon_row(Section="Pistols"),
            make_weapon_row(UZI, Section="SMGs"),
            make_weapon_row(Name="Colt", Section="PISTOLS"),
        ),
    )
    assert page.locator("#section option").all_text_contents() == ["All", "Pistols", "SMGs"]
    page.select_option("#section", "Pistols")
    assert get_listed_names(page) == ["Luger", "Colt"]


@pytest.mark.parametrize(
    ("header", "sorted_values"),
    [
        ("Price", ["$90", "$1,000", "£5", "£200"]),
        ("Price", ["$90", "2d", "5s 6d", "15s", "£1", "£3 10s"]),
        ("CAL", ["5.56mm NATO", "7.62mm NATO", ".32 ACP", "9mmP", ".45 ACP", ".50 BMG", "20ga", "12ga"]),
        ("Year", ["950", "1908", "2,020", "unknown"]),
        ("Model", ["M2", "m16", "M60"]),
    ],
)
def test_columns_sort_by_value_not_text(page, header, sorted_values):
    shuffled = sorted_values[1::2] + sorted_values[::2]
    open_catalogue_page(page, make_book(*(make_weapon_row(Name=f"Gun {text}", **{header: text}) for text in shuffled)))
    page.locator("#weapons thead").get_by_role("button", name=header).click()
    assert get_listed_names(page) == [f"Gun {text}" for text in sorted_values]


def test_text_and_blanks_sort_last_in_reverse_order(page):
    shotgun = make_weapon_row(Name="Shotgun", Type="SHG", CAL="12ga")
    open_catalogue_page(
        page,
        make_book(shotgun, make_weapon_row(), make_weapon_row(Name="Rifle", Type="RIF", CAL=".303")),
        "#?sort=pen&reverse=true",
    )
    assert get_listed_names(page) == ["Rifle", "Luger", "Shotgun"]


def test_calibre_matches_from_its_start(sample_page):
    ak, m4, colt, glock = "AK-47", "Colt M4", "Colt M1911A1", "Glock 17"
    cases = [
        (["9mm", "9 mm", "9 x 19"], [glock]),
        ([".45", "45acp", "(.45)", "1911"], [colt]),
        (["5.56", "556", "5,56", "5.56x45mm"], [m4]),
        (["7.62x39", "47"], [ak]),
        (["39mm", "45mm", ".62", "4.5"], []),
    ]
    for queries, expected_names in cases:
        for query in queries:
            sample_page.fill("#search", query)
            listed_names = [name for name in get_listed_names(sample_page) if name in (ak, m4, colt, glock)]
            assert listed_names == expected_names, query


def test_calibre_does_not_match_inside_a_number_in_prose(page, custom_book_url):
    page.goto(custom_book_url)
    for query, expected_names in {".45": ["Colt M1911"], "45": ["Colt M1911"], "5.45": ["Luger"]}.items():
        page.fill("#search", query)
        assert get_listed_names(page) == expected_names, query
