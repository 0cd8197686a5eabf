"""The precedence of a book's rows and its libraries' rows."""

from support.factories import LUGER, UZI, export_weapons
from support.library_books import list_locations_and_codes, load_library_book, write_project

TWO_LIBRARIES = ["../core", "../other"]


def test_book_rows_replace_the_library_rows():
    write_project(
        "core",
        LUGER | {"CAL": "10C", "Fitted": "Grip"},
        UZI,
        calibres="Calibre,PEN,DC,Abbreviation\n10mm Core,3,3,10C\n",
        loads="Ammunition,Calibre,PEN\nAP,10C; 9mmP,5\n",
        accessories="Accessory,ACC\nGrip,+1\n",
        numbers="Rule,Value\nInsert magazine,2\n",
    )
    book = load_library_book(
        {"Name": "Luger"},
        {"Name": "Uzi"},
        calibres="Calibre,PEN,DC\n10 MM core,4,2\n",
        loads="Ammunition,Calibre,PEN\nap,10mm Core,6\n",
        accessories="Accessory,ACC\ngrip,+2\n",
        numbers="Rule,Value\ninsert magazine,3\n",
    )
    assert book.findings == []
    luger, uzi = export_weapons(book)
    assert (luger["pen"], luger["dc"], luger["fitted"][0]["acc"], luger["reload"][0]["actions"]) == (4, 2, 2, 4)
    assert [[load["pen"] for load in weapon["ammunition"]] for weapon in (luger, uzi)] == [[6], [5]]


def test_libraries_that_disagree_are_an_error_until_the_book_has_its_own_row():
    write_project("core", LUGER, calibres="Calibre,PEN,DC\n10mm Core,3,1/2\n11mm Core,3,3\n")
    write_project("other", calibres="Calibre,DC,PEN\n10mm Core,½,3\n11mm Core,3,4\n")
    book = load_library_book({"Name": "Luger"}, libraries=TWO_LIBRARIES)
    assert list_locations_and_codes(book) == [("other/raw/calibres.csv C3", "library-conflict")]
    assert "core/raw/calibres.csv B3" in book.findings[0].message
    assert load_library_book(libraries=TWO_LIBRARIES, calibres="Calibre,PEN,DC\n11mm Core,5,3\n").findings == []


def test_conflicting_weapon_is_an_error_only_if_the_book_uses_it():
    write_project("core", LUGER, UZI)
    write_project("other", LUGER | {"CAP": "9"}, UZI)
    assert load_library_book({"Name": "Uzi"}, libraries=TWO_LIBRARIES).findings == []
    book = load_library_book({"Name": "Copy", "Based on": "Luger"}, libraries=TWO_LIBRARIES)
    assert list_locations_and_codes(book) == [("other/raw/weapons.csv K2", "library-conflict")]


def test_library_overrides_its_own_library():
    write_project("core", LUGER | {"CAL": "10mm Core"}, calibres="Calibre,PEN,DC\n10mm Core,3,3\n")
    calibres = "Calibre,PEN,DC\n10mm Core,4,3\n"
    write_project("other", {"Name": "Luger", "Price": "$5"}, libraries=["../core"], calibres=calibres)
    [weapon] = export_weapons(load_library_book({"Name": "Luger", "CAP": "9"}, libraries=TWO_LIBRARIES))
    assert (weapon["pen"], weapon["printed"]["price"], weapon["printed"]["cap"]) == (4, "$5", "9")
