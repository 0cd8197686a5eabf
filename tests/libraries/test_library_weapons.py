"""The weapons that a book takes from its libraries."""

import json
import random
from pathlib import Path

import pytest
from PIL import Image

import madminute
from support.factories import (
    KNIFE,
    LUGER,
    UZI,
    export_weapons,
    get_checked_book,
    make_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)
from support.library_books import list_locations_and_codes, load_library_book, write_project

CELL_CHOICES = {
    "REL": ["A", "B"],
    "ACC": ["0", "+2", "-1"],
    "RNG": ["50m/yd", "150m/yd"],
    "CAL": ["9mmP", ".45 ACP", ".32 ACP"],
    "CAP": ["7", "8+1", "10/15"],
    "WT": ["1kg", "3lb"],
    "Price": ["$90", "£3 10s", "200 credits"],
    "Features": ["compensator", "light", ""],
    "Adjust": ["PEN +1: long barrel", ""],
    "Fitted": ["Telescopic sight", "Laser sight", ""],
    "Section": ["Pistols", "Sidearms", ""],
    "Notes": ["Jams in mud.", "Two\nlines.", ""],
    "Notes (fr)": ["S'enraye.", ""],
    "Description": ["A *famous* gun.", ""],
    "Copies": ["2", ""],
    "Maker": ["DWM", "IMI", ""],
}


def test_library_weapon_with_changes_equals_the_row_typed_in_full():
    generator = random.Random(23)
    library_rows, changed_rows, full_rows = [], [], []
    for index in range(120):
        name = {"Name": f"Gun {index}"}
        row = generator.choice([LUGER, UZI]) | name
        row |= {header: generator.choice(choices) for header, choices in CELL_CHOICES.items()}
        headers = generator.sample(list(CELL_CHOICES), generator.randrange(6))
        changes = {header: generator.choice(CELL_CHOICES[header]) or "-" for header in headers}
        library_rows.append(row)
        if index % 4:
            changed_rows.append(name | changes)
            stale_translation = {"Notes (fr)": ""} if "Notes" in changes else {}
            cells = row | stale_translation | changes
            # A dash in a custom column is text, unless it clears an inherited value.
            full_rows.append(cells | ({"Maker": ""} if cells["Maker"] == "-" and row["Maker"] else {}))
    write_project("core", *library_rows)
    actual, expected = export_weapons(load_library_book(*changed_rows)), export_weapons(make_book(*full_rows))
    assert len(actual) == 90
    assert actual == expected


@pytest.mark.parametrize(
    ("file_name", "rows"),
    [
        ("a.csv", [["Name"], ["LUGER"]]),
        ("a.xlsx", [["My book"], [], ["Weapon"], ["LUGER"]]),
        ("a.tsv", [["Name", "Price"], ["LUGER", ""]]),
        ("a.xlsx", [["Name", "Type", "CAL"], ["LUGER", "", ""]]),
    ],
)
def test_name_alone_reprints_the_weapon(file_name, rows):
    write_project("core", LUGER, UZI)
    write_spreadsheet(f"book/raw/{file_name}", rows, delimiter="\t" if file_name.endswith("tsv") else ",")
    book = load_library_book()
    assert book.findings == []
    assert [(weapon["name"], weapon["cal"]) for weapon in export_weapons(book)] == [("LUGER", "9mm Parabellum")]


def test_book_heading_replaces_the_library_section():
    write_project("core", LUGER | {"Section": "Pistols"}, UZI | {"Section": "Automatics"})
    book = load_library_book(weapons="Name\nUzi\nSIDEARMS\nLuger\n")
    assert [weapon["section"] for weapon in export_weapons(book)] == ["Automatics", "SIDEARMS"]


def test_unknown_name_gets_one_finding_with_a_suggestion():
    write_project("core", LUGER, UZI)
    book = load_library_book({"Name": "Uzi", "Price": "$1"}, {"Name": "Lugar", "Price": "$2"})
    assert list_locations_and_codes(book) == [("book/raw/weapons.csv A3", "unknown-library-weapon")]
    assert "Did you mean Luger?" in book.findings[0].hint


def test_unlisted_weapons_reach_no_output_and_the_workbook_reads_back_alone():
    bayonet = KNIFE | {
        "Name": "Bayonet",
        "Description": "Sentinelx",
        "Section": "Sentinelx",
        "Formerly": "Sentinelx knife",
    }
    write_project(
        "core",
        LUGER
        | {
            "Name": "Sentinelx base",
            "Notes": "Sentinelx",
            "CAL": "10mm Core",
            "Fitted": "Grip",
            "Sentinelx column": "",
        },
        UZI | {"Name": "Sentinelx gun", "CAL": "Sentinelx calibre", "Sentinelx column": "x"},
        bayonet,
        calibres="Calibre,PEN,DC,Aliases\n10mm Core,3,3,\nSentinelx calibre,2,2,\n.45 ACP,,,Sentinelx alias\n",
        loads="Ammunition,Calibre,PEN\nAP,10mm Core; Sentinelx calibre,5\nSentinelx load,Sentinelx calibre,4\n",
        accessories="Accessory,ACC\nGrip,+1\nSentinelx accessory,+1\n",
        numbers="Rule,Value\nInsert magazine,2\nBelt,7\n",
    )
    book = load_library_book({"Name": "Duellist", "Based on": "Sentinelx base", "Fitted": "Grip; Bayonet"})
    assert book.findings == []
    files = book.render("json", "html", "markdown", "xlsx")
    assert [name for name, data in files.items() if b"sentinelx" in data.lower() and name != "weapons.xlsx"] == []
    export = json.loads(files["weapons.json"])
    assert export["house_rules"] == ["insert magazine is 2, not 1"]
    [weapon] = export["weapons"]
    assert [attack["name"] for attack in weapon["secondary_attacks"]] == ["Bayonet"]
    assert [load["name"] for load in weapon["ammunition"]] == ["AP"]

    Path("weapons.xlsx").write_bytes(files["weapons.xlsx"])
    copy = madminute.load("weapons.xlsx")
    assert copy.findings == []
    tables = get_checked_book(copy).read_result.tables
    assert [text for table in tables for text, _ in table.iter_cells() if "Sentinelx" in text] == []
    [copied_weapon] = export_weapons(copy)
    for key in ("profile", "mad_minute", "reload", "ranges", "ammunition", "fitted", "particulars"):
        assert copied_weapon[key] == weapon[key]


def test_library_variant_follows_the_book_version_of_its_base():
    write_project("core", LUGER, {"Name": "Artillery", "Based on": "Luger", "CAP": "32"})
    base, variant = export_weapons(load_library_book({"Name": "Luger", "Price": "$5"}, {"Name": "Artillery"}))
    assert (variant["based_on"], variant["price"]) == ("luger", base["price"])


def test_library_error_is_reported_once_at_its_cell():
    write_project("core", LUGER | {"PEN": "9"}, UZI | {"REL": "Z"})
    book = load_library_book({"Name": "Luger", "Based on": ""}, {"Name": "Copy", "Based on": "Luger"})
    assert [location for location, _ in list_locations_and_codes(book)] == [
        "core/raw/weapons.csv H2",
        "core/raw/weapons.csv D3",
    ]
    with pytest.raises(madminute.DataError):
        book.explain("Luger")


def test_book_rules_apply_only_to_the_cells_that_the_book_takes():
    write_project("core", LUGER | {"PEN": "4"}, UZI | {"PEN": "4"})
    calibres = "Calibre,PEN\n9mmP,3\n"
    [finding] = load_library_book({"Name": "Luger"}, calibres=calibres).findings
    assert (str(finding.location), finding.severity) == ("core/raw/weapons.csv H2", "error")
    assert "book/raw/weapons.csv A2" in finding.hint

    variant = {"Name": "Variant", "Based on": "Luger"}
    assert [finding.file for finding in load_library_book(variant).findings] == ["book/raw/weapons.csv"]
    for row in ({"Name": "Luger"}, variant):
        assert export_weapons(load_library_book(row | {"PEN": "-"}))[0]["pen"] == 3


def test_library_project_keeps_its_reading_settings_and_images():
    settings = (
        'currency = "£"\nweight_unit = "lb"\nencoding = "cp1251"\nskip = ["drafts"]\nprivate_columns = ["Secret"]'
    )
    write_project("core", settings=settings, drafts="Name,Type\nDraft,nonsense\n")
    row = make_weapon_row(Price="7", WT="2", Notes="Люгер", Secret="x", Image="art/a.png", Description="![](art/b.png)")
    write_spreadsheet("core/raw/weapons.csv", make_grid(row), encoding="cp1251")
    Path("core/art").mkdir()
    for name in "ab":
        Image.new("RGB", (600, 400)).save(f"core/art/{name}.png")
    book_row = make_weapon_row(Name="Own", Price="7", WT="2")
    book = load_library_book({"Name": "Luger"}, book_row, settings='currency = "$"\nweight_unit = "kg"')
    assert book.findings == []
    luger, book_weapon = export_weapons(book)
    assert (luger["printed"]["price"], luger["wt"]["lb"], luger["notes"], luger["extra"]) == ("£7", 2, "Люгер", {})
    assert (book_weapon["printed"]["price"], book_weapon["wt"]["kg"]) == ("$7", 2)
    assert get_checked_book(book).image_paths == {0: Path("core/art/a.png").resolve()}
    Path("weapons.xlsx").write_bytes(book.render("xlsx")["weapons.xlsx"])
    assert madminute.load("weapons.xlsx").to_dataframe()["name"].tolist() == ["Luger", "Own"]


def test_file_inside_the_book_sources_is_read_only_as_a_library():
    write_spreadsheet("book/raw/shared.csv", make_grid(LUGER | {"Price": "7"}, UZI))
    book = load_library_book({"Name": "Luger"}, libraries=["raw/shared.csv"], settings='currency = "$"')
    assert [weapon["printed"]["price"] for weapon in export_weapons(book)] == ["$7"]


def test_lone_translation_column_translates_the_library_text():
    write_project("core", LUGER | {"Notes": "Jams."})
    [weapon] = export_weapons(load_library_book({"Name": "Luger", "Notes (fr)": "S'enraye."}))
    assert (weapon["notes"], weapon["translations"]["fr"]["notes"]) == ("Jams.", "S'enraye.")


def test_explain_names_the_file_of_each_value():
    write_project("core", LUGER | {"CAL": "10mm Core"})
    write_text_file("core/rules/calibres.csv", "Calibre,PEN,DC\nUnused,1,1\n10mm Core,3,3\n")
    load_library_book({"Name": "Luger", "Price": "$5"})
    text = " ".join(run_cli("explain", "luger", "book").stdout.split())
    assert "book/raw/weapons.csv Name (A2), Price (B2) core/raw/weapons.csv Type (B2), ACT (C2)" in text
    assert "core/rules/calibres.csv Calibre 10mm Core (A3)" in text
    assert "Unused" not in text


def test_library_labels_translate_its_equipment_unless_the_book_does():
    write_project("core", LUGER | {"Fitted": "Grip; Sling"}, accessories="Accessory,ACC\nGrip,+1\nSling,0\n")
    write_text_file("core/labels/fr.csv", "Label,Original,Text\ntext,Grip,Poignée\ntext,Sling,Sangle\n")
    write_text_file("book/labels/fr.csv", "Label,Original,Text\ntext,Sling,Bretelle\n")
    [weapon] = export_weapons(load_library_book({"Name": "Luger"}, settings='language = "fr"'))
    assert [accessory["name"] for accessory in weapon["fitted"]] == ["Poignée", "Bretelle"]
