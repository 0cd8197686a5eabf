import msgspec
import pytest
from PIL import Image

import madminute
from madminute.models.records.export import Export
from madminute.models.records.weapon import Printed, WeaponRecord
from madminute_schemas.weapons import COLUMNS
from support.factories import SAMPLE_DIRECTORY, UZI, get_checked_book, make_book, make_weapon_row, write_text_file


def test_every_column_has_a_field_and_a_printed_form_in_the_same_order():
    assert Printed.__struct_fields__ == tuple(COLUMNS)
    assert WeaponRecord.__struct_fields__[1 : len(COLUMNS) + 1] == tuple(COLUMNS)


def test_every_column_fills_its_record_field():
    Image.new("RGB", (8, 8)).save("uzi.png")
    uzi = make_weapon_row(
        UZI, Clip="10", Crew="1", Burst="3", Features="heavy", Fires_as="smg", Base_ACC="+1", Image="uzi.png"
    )
    uzi = make_weapon_row(
        uzi, PEN="5", Override="PEN: long barrel", Produced="500,000", Section="A", Notes="B", Source="C"
    )
    revolver = make_weapon_row(Name="Webley", ACT="DA", CAP="6", Feed="top-break", Loader="strip")
    variant = make_weapon_row(
        {"Name": "Flare pistol"}, Based_on="Webley", Fitted="laser", Reload_Actions="3", Blast_radius="2"
    )
    variant = make_weapon_row(variant, Lethal="no", Formerly="Very pistol", Copies="0", Description="D")
    variant = make_weapon_row(variant, Adjust="PEN -1", Silhouette="derringer")
    weapons = get_checked_book(make_book(uzi, revolver, variant)).build_catalogue().weapons
    assert [key for key in COLUMNS if not any(weapon.has_value(key) for weapon in weapons)] == []


def test_records_are_frozen():
    [weapon] = get_checked_book(make_book(make_weapon_row())).build_catalogue().weapons
    for record, field in ((weapon, "pen"), (weapon.printed, "pen"), (weapon.mad_minute, "shots")):
        with pytest.raises(AttributeError):
            setattr(record, field, 9)


def test_export_decodes_to_the_original_records():
    book = madminute.load(SAMPLE_DIRECTORY)
    export = msgspec.json.decode(book.render("json")["weapons.json"], type=Export)
    assert export.weapons == get_checked_book(book).build_catalogue().weapons


def test_locate_field_returns_the_source_cell():
    book = get_checked_book(make_book(make_weapon_row(), UZI))
    assert str(book.locate_field("uzi", "cap")) == "weapons.csv K3"


def test_printed_in_both_units_ignores_the_units_setting():
    catalogue = get_checked_book(make_book(make_weapon_row())).build_catalogue(units="metric")
    printed, both_units = catalogue.records["luger"].printed, catalogue.printed_in_both_units["luger"]
    assert (printed.rng, printed.wt, both_units.rng, both_units.wt) == ("200m", "1kg", "200m/yd", "1kg/2.25lb")


def test_templates_get_plain_data_as_in_the_export():
    lines = [
        '{{ weapons[0]["name"] }} {{ weapons[0].printed["cap"] }} {{ weapons[0].cap.sizes + [1] }}',
        "{{ weapons[0].wt.items() | list }} {{ weapons[0].rof | tojson }}",
        '{{ rules.numbers["Round Actions"] }} {{ calibres[0].abbreviation }} {{ sections[0].weapons[0] | first }}',
    ]
    write_text_file("templates/custom.txt.j2", "\n".join(lines))
    assert make_book(UZI).render("custom")["custom.txt"].decode().splitlines() == [
        "Uzi 20/25/32 [20, 25, 32, 1]",
        """[('kg', 1), ('lb', 2.25)] {"single":2,"auto":20}""",
        "2 9mmP id",
    ]
