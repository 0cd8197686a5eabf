"""A translated edition of one workbook."""

import json
import re
from pathlib import Path

import pypdf
import pytest

import madminute
from madminute.config.labels import load_built_in_texts
from support.factories import (
    BOW,
    KNIFE,
    LUGER,
    UZI,
    export_weapons,
    extract_page_texts,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

PISTOL = LUGER | {
    "Name": "Old pistol", "Name (fr)": "Vieux pistolet", "Section": "Sidearms", "Fitted": "Bayonet; Stock",
    "Notes": "It weighs {WT}.", "Notes (fr)": "Il pèse {WT}.",
    "Description": "First.", "Description (fr)": "Un.\n\nDeux. <!-- secret -->",
}  # fmt: skip
VARIANT = {"Name": "Long pistol", "Name (fr)": "Pistolet long", "Based on": "Old pistol", "ACC": "+2"}
BAYONET = KNIFE | {"Name": "Bayonet", "Name (fr)": "Baïonnette", "Features": "integral"}
TEXTS = {"Arms": "Armes à feu", "Sidearms": "Armes de ceinture", "Stock": "Crosse"}


def write_project(*weapons):
    write_text_file("madminute.toml", 'title = "Arms"\n[book]\nchapters = ["one.md", "two.md"]\nsize = "a5"\n')
    write_spreadsheet("raw/weapons.csv", make_grid(*weapons or [PISTOL, VARIANT, BAYONET]))
    write_spreadsheet("raw/accessories.csv", [["Accessory", "ACC"], ["Stock", "+1"]])
    write_spreadsheet("labels/fr.csv", [["Label", "Original", "Text"], *(["text", *pair] for pair in TEXTS.items())])
    for name, text in {
        "one.md": "# One\n\nEnglish.",
        "two.md": "# Two\n\nEnglish.",
        "two.fr.md": "# Deux\n\nFin.",
        "one.fr.md": '# Un\n\n"Halte" : [](#old-pistol), [](two.md), {Old pistol: Price}, {Pistolet long: ACC}.\n\n'
        '<!-- madminute: table section="Sidearms" -->\n<!-- /madminute -->\n',
    }.items():
        write_text_file(name, text)


def test_edition_has_translated_text_and_the_same_ids_and_stats():
    write_project()
    original_book, book = madminute.load(), madminute.load(language="fr")
    assert original_book.findings == book.findings == []
    originals, (pistol, variant) = export_weapons(original_book), export_weapons(book)
    for key in ("id", "based_on", "pen", "dc", "rof", "price", "wt", "translations"):
        assert [pistol[key], variant[key]] == [original[key] for original in originals]
    assert (originals[0]["name"], originals[0]["extra"]) == ("Old pistol", {})
    assert originals[1]["translations"] == {"fr": {"name": "Pistolet long"}}
    assert (pistol["name"], pistol["original_name"]) == ("Vieux pistolet", "Old pistol")
    assert (pistol["notes"], pistol["description"]) == ("Il pèse 1kg/2,25lb.", "Un.\n\nDeux.")
    assert (pistol["section_title"], pistol["printed"]["fitted"]) == ("Armes de ceinture", "Crosse; Baïonnette")
    assert [attack["name"] for attack in pistol["secondary_attacks"]] == ["Baïonnette"]
    assert (variant["printed"]["based_on"], variant["notes"]) == ("Vieux pistolet", None)


def test_subset_of_an_edition_keeps_its_accessories():
    write_project(PISTOL, BAYONET, UZI)
    export = json.loads(madminute.load(language="fr").render("json", names="Vieux")["weapons.json"])
    assert [accessory["name"] for accessory in export["accessories"]] == ["Crosse"]


def test_edition_is_written_beside_the_original():
    write_project()
    assert run_cli("build", "--only", "json").exit_code == 0
    result = run_cli("build", "--language", "FR", "--only", "json,book", "--strict")
    assert result.exit_code == 0, result.output
    titles = [json.loads(Path(directory, "weapons.json").read_bytes())["title"] for directory in ("build", "build/fr")]
    assert titles == ["Arms", "Armes à feu"]
    assert run_cli("build", "--only", "json", "--check").exit_code == 0
    assert pypdf.PdfReader("build/fr/book.pdf").root_object["/Lang"] == "fr"
    text = " ".join(extract_page_texts("build/fr/book.pdf"))
    assert re.search(r"« Halte » : Vieux pistolet \(page \d+\), Deux \(page \d+\), 1 200 \$, \+2\.", text), text
    assert not re.search("English|Old pistol|Sidearms|Stock", text)


def test_reprint_of_an_edition_has_only_its_changed_cards():
    write_project()
    write_spreadsheet("old/raw/weapons.csv", make_grid(PISTOL, VARIANT | {"Name (fr)": "Long"}, BAYONET))
    for name in ("madminute.toml", "labels/fr.csv", "raw/accessories.csv"):
        write_text_file(f"old/{name}", Path(name).read_text(encoding="utf-8"))
    result = run_cli("build", "--language", "fr", "--changed-since", "old", "--fronts-only")
    assert result.exit_code == 0, result.output
    assert " ".join(extract_page_texts("build/fr/reprint/cards.pdf")).count("MINUTE FOLLE") == 1


def test_errata_are_in_the_edition_language():
    write_project()
    Path("old.json").write_bytes(madminute.load(language="fr").render("json")["weapons.json"])
    write_project(PISTOL | {"Price": "$1,500"}, VARIANT, BAYONET)
    errata = run_cli("diff", "old.json", ".", "--language", "fr", "--format", "markdown").output
    assert re.search(r"Vieux pistolet.*Prix.*1\s500", errata, re.DOTALL), errata
    assert not re.search("Price|Old pistol|Stock", errata)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_workbook_round_trip_keeps_originals_and_translations(language):
    write_project()
    Path("copy").mkdir()
    expected = export_weapons(madminute.load())
    workbook = madminute.load(language=language).render("xlsx")["weapons.xlsx"]
    for path in Path("raw").iterdir():
        path.unlink()
    Path("raw/copy.xlsx").write_bytes(workbook)
    for key in ("name", "translations", "profile", "notes"):
        assert [weapon[key] for weapon in export_weapons(madminute.load())] == [weapon[key] for weapon in expected]


def test_untranslated_text_is_reported_only_in_its_edition():
    write_project(PISTOL | {"Notes (fr)": "", "Section": "Pistols"}, BAYONET)
    Path("two.fr.md").unlink()
    assert madminute.load().findings == []
    findings = madminute.load(language="fr").findings
    assert {finding.code for finding in findings} == {"untranslated-text"}
    assert [(finding.file, finding.weapon) for finding in findings] == [
        ("labels/fr.csv", None),
        ("raw/weapons.csv", "Old pistol"),
        ("two.md", None),
    ]
    assert findings[1].cell == "V2"


def test_bad_live_figure_is_reported_at_the_translation_cell():
    write_project(PISTOL | {"Notes (fr)": "{Inconnu: PEN}"}, VARIANT, BAYONET)
    result = run_cli("check", "--language", "fr")
    assert result.exit_code == 1
    assert re.search(r"V2.*bad-live-figure", result.output), result.output


@pytest.mark.parametrize(
    ("cells", "expected_notes", "expected_languages"),
    [
        ({"Notes (fr)": "Seule"}, "Seule", []),
        ({"Name (fr)": "Nom", "Notes (fr)": "Seule"}, None, ["fr"]),
        ({"Notes (en)": "First", "Notes [FR]": "Seconde"}, "First", ["fr"]),
        ({"Name (UK)": "Other", "Name (pt_br)": "Nome"}, None, ["pt-BR"]),
    ],
)
def test_headers_that_are_translations(cells, expected_notes, expected_languages):
    [weapon] = export_weapons(madminute.load(write_spreadsheet("weapons.csv", make_grid(LUGER | cells))))
    assert (weapon["notes"], list(weapon["translations"])) == (expected_notes, expected_languages)


def test_no_english_is_printed_when_every_label_is_replaced():
    """Every label and text becomes Cyrillic, so any Latin word in an output was written in the code."""
    musket = {"Type": "MZL", "ACT": "SS", "CAL": "12ga", "CAP": "1", "Feed": "muzzle", "Source": "Rulebook"}
    weapons = [
        make_weapon_row(Name="Ж1", Fitted="Ж4; Telescopic sight", Features="compensator", Lethal="no"),
        make_weapon_row(UZI, Name="Ж2", Burst="3", Produced="1,000,000"),
        make_weapon_row(Name="Ж3", **musket),
        make_weapon_row(KNIFE, Name="Ж4"),
        make_weapon_row(BOW, Name="Ж5"),
        {"Name": "Ж6", "Based on": "Ж2", "ACT": "SL", "RM": "-", "RPM": "-", "Burst": "-"},
    ]
    write_text_file(
        "madminute.toml",
        'language = "ru"\n[book]\ndetails = ["Feed", "Features", "Lethal"]\n'
        '[sheets]\ncolumns = ["Feed", "PEN", "Lethal"]\n[cards]\nkey_card = true\ntitle_card = true\n',
    )
    write_spreadsheet("raw/weapons.csv", make_grid(*weapons))
    write_spreadsheet("raw/ammunition.csv", [["Ammunition", "Calibre", "PEN", "Lethal"], ["Ж7", "9mmP", "1", "no"]])
    write_spreadsheet("rules/numbers.csv", [["Rule", "Value"], ["insert magazine", "2"]])
    rows = [["Label", "Original", "Text"]]
    for key, text in load_built_in_texts("en").items():
        rows.append([key, "", " ".join(["Щ", *re.findall(r"\{\w+\}", text)])])
    rows += (["text", key.removeprefix("text:"), "Щ"] for key in load_built_in_texts("fr") if key.startswith("text:"))
    write_spreadsheet("labels/ru.csv", rows)
    book = madminute.load()
    old_export = write_text_file("old.json", book.render("json")["weapons.json"].decode())
    files = book.render("book", "cards", "sheets", "rules", "calibration", "markdown")
    texts = {
        name: " ".join(extract_page_texts(data)) if name.endswith(".pdf") else re.sub("<!--.*?-->", "", data.decode())
        for name, data in files.items()
    }
    write_spreadsheet("raw/weapons.csv", make_grid(weapons[0] | {"CAP": "9", "Feed": "tube"}, *weapons[1:4]))
    Path("rules/numbers.csv").unlink()
    texts["errata"] = re.sub("<!--.*?-->", "", madminute.diff(old_export, ".").errata_markdown())

    # The rulebook's codes, unit symbols, the calibre's name and the setting `offset_x_mm` stay.
    notation = {*"HG SMG CAR RIF SHG HVY MZL THR BOW XBW EW MEL SS SA DA SC LA PA BA SL AU GA".split()}  # noqa: SIM905
    notation |= {"kg", "lb", "yd", "mm", "mmP", "Parabellum", "offset"}
    words = {name: set(re.findall("[A-Za-z]{2,}", text)) - notation for name, text in texts.items()}
    assert {name: found for name, found in words.items() if found} == {}
    assert all("Щ" in text for text in texts.values())


def test_unchanged_edition_reprints_no_key_card():
    write_project()
    write_text_file("madminute.toml", "[cards]\nkey_card = true\ntitle_card = true\n")
    write_text_file("old.json", madminute.load(language="fr").render("json")["weapons.json"].decode())
    for version in (".", "old.json"):
        result = run_cli("build", "--language", "fr", "--changed-since", version)
        assert result.exit_code == 0, result.output
        assert not Path("build/fr/reprint/cards.pdf").exists()


def test_catalogue_has_the_language_tag_and_translated_range_bands():
    write_project()
    page = madminute.load(language="fr").render("html")["index.html"].decode()
    assert '<html lang="fr"' in page
    assert "Bout portant" in page
    assert "Point Blank" not in page


@pytest.mark.parametrize("language", ["fr", "de"])
def test_proof_accepts_a_manuscript_synced_in_the_same_language(language):
    write_project()
    manuscript = "draft.md"
    write_text_file(manuscript, '<!-- madminute: table profiles type="HG" -->\n<!-- /madminute -->\n')
    assert run_cli("sync", manuscript, "--language", language).exit_code == 0
    text = Path(manuscript).read_text(encoding="utf-8")
    assert "2,25lb" in text
    result = json.loads(run_cli("proof", manuscript, "--language", language, "--format", "json").output)
    assert [finding for finding in result["findings"] if finding["code"] != "unchecked-columns"] == []
    assert (result["summary"]["profiles"], result["summary"]["tables"]) == (2, 1)
    write_text_file(manuscript, text.replace("2,25lb", "3,25lb"))
    assert run_cli("proof", manuscript, "--language", language).exit_code == 1


def test_weapons_in_a_labels_directory_are_read():
    write_text_file("madminute.toml", "")
    write_spreadsheet("labels/pistols.csv", make_grid(LUGER))
    write_spreadsheet("labels/old/machine-pistols.csv", make_grid(UZI))
    write_spreadsheet("labels/en.csv", [["Label", "Text"], ["weapons.type.HG", "Sidearm"]])
    book = madminute.load()
    assert (book.findings, {weapon["name"] for weapon in export_weapons(book)}) == ([], {LUGER["Name"], UZI["Name"]})


@pytest.mark.parametrize(
    ("file_name", "rows", "expected_code"),
    [("uk.csv", make_grid(UZI), "bad-label"), ("french.csv", [["Label", "Text"], ["reload", "X"]], "unknown-label")],
)
def test_misnamed_file_in_the_labels_directory_is_reported(file_name, rows, expected_code):
    write_project()
    write_spreadsheet(f"labels/{file_name}", rows)
    assert [finding.code for finding in madminute.load().findings] == [expected_code]


def test_french_sheets_have_french_separators_and_reliability_words():
    musket = make_weapon_row(Name="Musket", Type="MZL", ACT="SS", REL="A", CAL="12ga", CAP="1", Feed="muzzle")
    minigun = make_weapon_row(UZI, Name="Minigun", CAP="2000", RPM="6000", ROF="")
    write_project(PISTOL, BAYONET, musket, minigun)
    text = " ".join(extract_page_texts(madminute.load(language="fr").render("sheets")["sheets.pdf"]))
    assert "REL Mauvaise (B)" in text
    assert "Seconde Action -3 ; En marchant" in text
    assert re.search(r"Minigun \(SMG\) \d \d{3}", text), text
