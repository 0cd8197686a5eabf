import csv
import io
from pathlib import Path

import pytest
from PIL import Image

import madminute
from support.factories import SPECIAL_CHARACTERS, UZI, make_book, make_weapon_row, run_cli, write_text_file
from support.weapon_rows import MUSKET

MAKAROV = "Пистолет Макарова"


def parse_records(data, encoding, delimiter):
    return list(csv.DictReader(io.StringIO(data.decode(encoding), newline=""), delimiter=delimiter))


def test_merge_files_have_one_record_per_line_and_adjacent_images():
    Image.new("RGB", (60, 40), "red").save("art.webp")
    write_text_file("book/loads.csv", "Ammunition,Calibre,PEN,DC\nAP,9mmP,6,1\n")
    Path("art.webp").rename("book/art.webp")
    make_book(
        make_weapon_row(Name=MAKAROV, Image="art.webp", Notes="One\nTwo\tthree", Picture_of="=1+1"),
        make_weapon_row(UZI, Name=SPECIAL_CHARACTERS),
        file_name="book/a.csv",
    )
    files = madminute.load("book").render("merge")
    indesign_data = files["merge/weapons-indesign.txt"]
    assert indesign_data.startswith(b"\xff\xfe") and len(indesign_data.decode("utf-16").splitlines()) == 3
    for (first, second), image_field in (
        (parse_records(indesign_data, "utf-16", "\t"), "@Picture"),
        (parse_records(files["merge/weapons-affinity.csv"], "utf-8-sig", ","), "Picture"),
    ):
        assert [first[field] for field in ("Name", "ACC", "Notes", "Ammunition")] == [
            *(MAKAROV, "+1", "One Two three", "AP (PEN 6, DC 1)")
        ]
        assert (first[image_field], first["Picture of"]) == ("pistolet-makarova.png", "\u200b=1+1")
        assert (second["Name"], second["RM"], second["ROF"], second[image_field]) == (
            SPECIAL_CHARACTERS,
            "-1/2",
            "2/20",
            "",
        )
    assert Image.open(io.BytesIO(files["merge/pistolet-makarova.png"])).size == (60, 40)
    assert parse_records(files["merge/ammunition-affinity.csv"], "utf-8-sig", ",")[0]["PEN"] == "6"


@pytest.mark.parametrize(
    ("description", "merged"),
    [
        ("A **fine** [pistol](https://example.org).\nIt \\*jams\\*.", "A fine pistol. It *jams*."),
        ("Stamped <Erfurt>.<br>Rare.<!-- check this -->", "Stamped <Erfurt>. Rare."),
        ("<Erfurt>\nMade in 1917.", "<Erfurt> Made in 1917."),
        ("Rare. ![A Luger](luger.png)", "Rare."),
    ],
)
def test_description_is_converted_to_plain_text(description, merged):
    files = make_book(make_weapon_row(Description=description)).render("merge")
    [record] = parse_records(files["merge/weapons-affinity.csv"], "utf-8-sig", ",")
    assert record["Description"] == merged


def test_an_image_in_a_description_is_reported_and_an_icon_is_not():
    make_book(make_weapon_row(Description="Add ![a die](d.png) now.\n> ![A Luger](d.png)"))
    Image.new("RGB", (60, 40), "red").save("d.png")
    output = " ".join(run_cli("build", "weapons.csv", "--only", "merge").output.split())
    assert "“A Luger” is not printed" in output and "unprinted-text" in output and "a die" not in output


def test_muzzle_loader_has_its_condition_and_rules_and_a_custom_field_keeps_its_name():
    def render_record(row):
        return parse_records(make_book(row).render("merge")["merge/weapons-affinity.csv"], "utf-8-sig", ",")[0]

    record = render_record(MUSKET)
    assert (record["Mad Minute"], record["RM"], record["Crew"]) == ("4 (rushed)", "–", "")
    assert "Careful loading: 24 Actions" in record["Special rules"]
    assert render_record(make_weapon_row(Special_rules="Custom"))["Special rules"] == "Custom"
