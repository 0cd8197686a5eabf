import json
from pathlib import Path

import madminute
from support.factories import (
    SAMPLE_DIRECTORY,
    UZI,
    export_weapons,
    extract_page_texts,
    make_book,
    make_grid,
    make_weapon_row,
    write_spreadsheet,
    write_text_file,
)

DESCRIPTION = "  # History\n\nIt was *good*,  \nand = 2.\n\n\n- one\n\t- two\n"


def round_trip_workbook(book, **options):
    Path("again.xlsx").write_bytes(book.render("xlsx", **options)["weapons.xlsx"])
    return madminute.load("again.xlsx")


def export_values(book):
    """Return the exported data without origins, since a derived value is read back as a typed one."""
    export = json.loads(book.render("json")["weapons.json"])
    return list(map(omit_origins, export["weapons"])), export["ammunition"], export["accessories"]


def omit_origins(weapon):
    attacks = list(map(omit_origins, weapon["secondary_attacks"]))
    return weapon | {"origins": None, "inherited": None, "secondary_attacks": attacks}


def test_sample_survives_a_round_trip():
    book = madminute.load(SAMPLE_DIRECTORY)
    expected = export_values(book)
    for units in ("both", "metric"):
        reloaded = round_trip_workbook(book, units=units)
        assert (reloaded.findings, export_values(reloaded)) == ([], expected), units


def test_variant_keeps_cleared_cells_or_is_expanded_without_its_base():
    base = make_weapon_row(UZI, Fitted="laser", Nation="Israel")
    carbine = {"Name": "Carbine", "Based on": "Uzi", "Type": "CAR", "ACT": "SL", "RM": "-", "RPM": "-"}
    book = make_book(base, carbine | {"Fitted": "-", "Nation": "-"})
    reloaded = round_trip_workbook(book)
    assert (export_values(reloaded), "cal" in export_weapons(reloaded)[1]["inherited"]) == (export_values(book), True)
    [standalone] = export_weapons(round_trip_workbook(book, types="CAR"))
    assert (standalone["based_on"], standalone["profile"]) == (None, export_weapons(book)[1]["profile"])


def test_description_survives_a_round_trip_except_for_line_endings():
    book = make_book(
        make_weapon_row(Description=DESCRIPTION.replace("\n", "\r\n"), Formerly="P08, long; Parabellum", Copies="0")
    )
    for record in (*export_weapons(book), *export_weapons(round_trip_workbook(book))):
        assert (record["description"], record["formerly"], record["copies"]) == (
            DESCRIPTION,
            ["P08, long", "Parabellum"],
            0,
        )


def test_rules_pdf_omits_absent_loaders():
    def render_rules_text(absent):
        write_text_file("madminute.toml", f"absent_loaders = {absent}")
        return " ".join(extract_page_texts(make_book(make_weapon_row()).render("rules")["rules.pdf"]))

    text = render_rules_text(["strip"])
    assert "Speed Strip" not in text and "Speed-loader †" in text
    text = render_rules_text(["speed-loader", "full-moon"])
    assert "Speed Strip" in text and "†" not in text


COLT = make_weapon_row(Name="Colt", ACT="DA", CAL=".38 Special", CAP="6", Feed="swing-out")


def list_drill_ids(book):
    return [drill["id"] for drill in export_weapons(book)[0]["mad_minute"]["variants"]]


def test_absent_loaders_survive_a_round_trip():
    write_text_file("book/madminute.toml", 'absent_loaders = ["strip", "full-moon"]')
    write_spreadsheet("book/raw/a.csv", make_grid(COLT))
    Path("weapons.xlsx").write_bytes(madminute.load("book").render("xlsx")["weapons.xlsx"])
    standalone = madminute.load("weapons.xlsx")
    assert (standalone.findings, list_drill_ids(standalone)) == ([], ["standard", "speed-loader", "unfamiliar"])
    assert "Speed Strip" not in " ".join(extract_page_texts(standalone.render("rules")["rules.pdf"]))
    Path("again.xlsx").write_bytes(standalone.render("xlsx")["weapons.xlsx"])
    assert list_drill_ids(madminute.load("again.xlsx")) == list_drill_ids(standalone)


def test_absent_loader_table_extends_the_setting_and_is_validated():
    write_text_file("madminute.toml", 'absent_loaders = ["strip"]')
    write_spreadsheet("raw/a.csv", make_grid(COLT))
    write_text_file("raw/loaders.csv", "Absent loader,Meaning\nSpeed loader,\n")
    assert list_drill_ids(madminute.load()) == ["standard", "unfamiliar"]
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(COLT, Loader="speed-loader")))
    write_text_file("raw/loaders.csv", "Absent loader,Meaning\nspeed-loader,\nstirp,\n")
    assert [finding.code for finding in madminute.load().findings] == ["not-applicable", "unknown-code"]
