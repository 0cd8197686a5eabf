"""Profiles in chapters."""

import pytest

import madminute
from support.factories import export_weapons, list_cells_and_codes, write_text_file
from support.readers import FAULTS_DIRECTORY, PROFILE, list_weapon_names


def test_profiles_in_markdown():
    wrapped = PROFILE.replace("9mmP • ", "9mmP •\n")
    text = (
        f"## Pistols\n\nName • Type • ACT • REL • ACC\n\n**One**\n{PROFILE}\n\n### Two\n\n{wrapped}\n\n- "
        f"Three • {PROFILE}\n"
    )
    weapons = export_weapons(madminute.load(write_text_file("a.md", text)))
    assert [(weapon["name"], weapon["section"], weapon["profile"]) for weapon in weapons] == [
        (name, "Pistols", PROFILE) for name in ("One", "Two", "Three")
    ]
    assert list_cells_and_codes(madminute.load(write_text_file("a.md", f"Short\n\n{PROFILE[:-9]}\n"))) == [
        ("line 3", "ragged-row")
    ]


def test_prose_around_profiles_does_not_hide_or_rename_them():
    aside = "Guns differ in size, calibre, penetration, and more.\nPistol • Rifle • Shotgun • Bow\nCalibre\tPEN\tDC\n"
    assert (
        export_weapons(madminute.load(write_text_file("a.txt", f"Luger\n-----\n{PROFILE}.\n\n{aside}")))[0]["name"]
        == "Luger"
    )
    sentence = "The German service pistol of both world wars."
    text = (
        f"## Luger\n\n{sentence}\n\n{PROFILE}\n\n**Star** "
        f"(1920)\n![picture](a.png)\n{PROFILE}\n\n{sentence}\n{PROFILE}\n"
    )
    book = madminute.load(write_text_file("a.md", text))
    assert [weapon["name"] for weapon in export_weapons(book)] == ["Luger", "Star (1920)", sentence]
    assert ("line 12", "doubtful-name") in list_cells_and_codes(book)


def read_names_and_codes(text):
    book = madminute.load(write_text_file("a.md", text.replace("@", PROFILE)))
    return list_weapon_names(book), [finding.code for finding in book.findings if finding.code != "missing-feed"]


def test_a_blurb_between_a_heading_and_its_profile_is_not_the_name():
    book = madminute.load(FAULTS_DIRECTORY / "chapters/blurb.md")
    assert [(weapon["name"], weapon["section"]) for weapon in export_weapons(book)] == [
        ("Tomahawk", "Thrown"),
        ("Francisca", "Thrown"),
    ]
    assert book.findings == []


@pytest.mark.parametrize(
    "preceding_text",
    [
        "### Luger\n\n42",
        "### Luger\n\n- p. 42 -",
        "### Luger\n\n\\column",
        "Luger\n\n\\page\n\n{{wide",
        "1. Luger",
        "2. **Luger**",
        "### 3. Luger",
        "### [Luger](https://example.org/wiki/Luger_(pistol))",
        "**Luger**\n\nIt's old.",
        "<b>Luger</b><br>",
        "Luger\n<!--\nMauser\n@\n-->",
        "### ~~Mauser~~ Luger",
    ],
)
def test_page_numbers_and_markup_are_not_names(preceding_text):
    assert read_names_and_codes(f"{preceding_text}\n\n@\n") == (["Luger"], [])


@pytest.mark.parametrize(
    "text",
    [
        "### Luger\n\n[See the picture](a.png)\n\n@",
        "### Luger\n\nGermany, 1908\n\n@",
        "Luger\n\nA fine gun.\n\n@",
        "### Luger\nGerman pistol\n@\n\n### Colt\nAmerican pistol\n@",
        "**Luger**\nGerman pistol\n@",
    ],
)
def test_ambiguous_name_gets_a_warning(text):
    assert "doubtful-name" in read_names_and_codes(text)[1]


def test_plain_names_under_a_section_get_no_warning():
    text = "## Pistols\n\nColt Govt.\n@\n\nIt is heavy.\n\nPistol, No. 2\n@\n\n## Rifles\n\n*Mauser*\n@\n\n1911\n@"
    assert read_names_and_codes(text) == (["Colt Govt.", "Pistol, No. 2", "Mauser", "1911"], [])


def test_a_profile_with_hyphens_for_bullets_is_read():
    assert list_weapon_names(madminute.load(FAULTS_DIRECTORY / "chapters/other-separator.md")) == [
        "Tomahawk",
        "Javelin",
    ]


@pytest.mark.parametrize("separator", [" | ", " / ", "; ", ", ", " – "])
def test_other_separators_give_the_same_profile(separator):
    book = madminute.load(write_text_file("a.md", f"Luger\n{PROFILE.replace(' • ', separator)}\n"))
    assert export_weapons(book)[0]["profile"] == PROFILE


def test_profiles_in_table_cells_are_read():
    text = "| Weapon | Stats |\n|---|---|\n| Luger | @ |\n| **Colt**<br>@ | Heavy |\n"
    assert read_names_and_codes(text) == (["Luger", "Colt"], [])


@pytest.mark.parametrize("stats", [PROFILE.replace(" •", ""), f"| Colt | {PROFILE.replace('•', '|')} |"])
def test_stats_in_a_form_that_is_not_read_get_a_warning(stats):
    assert read_names_and_codes(f"Luger\n@\n\n{stats}\n") == (["Luger"], ["unread-profile"])


def test_struck_out_profile_is_omitted():
    assert read_names_and_codes("Luger\n@\n\n~~Colt~~\n@\n") == (["Luger"], ["struck-out"])
