import pytest

from madminute.rules.rulebook import build_rules
from support.factories import (
    BOW,
    KNIFE,
    UZI,
    derive_weapon_json,
    export_weapons,
    extract_page_texts,
    get_checked_book,
    list_cells_and_codes,
    make_book,
    make_weapon_row,
    run_cli,
    write_text_file,
)

REVOLVER = make_weapon_row(ACT="DA", CAL=".38 Special", CAP="6", Feed="swing-out", Loader="speed-loader")


def test_a_speed_loader_of_one_action_gives_48_in_every_output():
    write_text_file("madminute.toml", "")
    assert run_cli("copy", "rules").exit_code == 0
    assert derive_weapon_json(REVOLVER)["mad_minute"]["shots"] == [42]
    table = write_text_file("rules/reloading.csv", "Rule,Value\nSpeed Loader,1\n")
    book = make_book(REVOLVER)
    files = book.render("markdown", "cards", "rules", "html")
    assert export_weapons(book)[0]["mad_minute"]["shots"] == [48]
    assert b"| 48 |" in files["tables.md"]
    assert "MAD MINUTE 48" in extract_page_texts(files["cards.pdf"])[0]
    assert "Speed-loader † 1" in extract_page_texts(files["rules.pdf"])[0]
    assert b"Actions to load from a speed-loader: 1 instead of 2" in files["index.html"]
    assert (run_cli("copy", "rules", "reloading").exit_code, table.read_text()) == (2, "Rule,Value\nSpeed Loader,1\n")


def test_a_calibre_is_merged_field_by_field():
    write_text_file("rules/calibres.csv", "Calibre,PEN,DC\n5.7x28mm,6,1\n.303 British,8,\n")
    pistol = derive_weapon_json(make_weapon_row(CAL="5.7mm FN"))
    assert (pistol["pen"], pistol["rof"]["single"]) == (6, 2)
    assert get_checked_book(make_book(make_weapon_row())).rules.calibres["5.7mm FN"].source is None
    origins = derive_weapon_json(make_weapon_row(Type="RIF", CAL=".303"))["origins"]
    assert (origins["pen"]["origin"], origins["dc"]["origin"]) == ("table", "assumed")


def test_copy_rules_omits_calibres_that_the_project_defines():
    write_text_file("raw/calibres.csv", "Calibre,PEN,DC\n.50 AE,5,5\n")
    write_text_file("madminute.toml", "")
    make_book(make_weapon_row(), file_name="raw/weapons.csv")
    assert run_cli("copy", "rules", "calibres").exit_code == run_cli("check", "--strict").exit_code == 0


def test_rule_tables_accept_partial_overrides_and_new_rows():
    write_text_file("rules/ranges.csv", "Range band,Up to,Handgun\nClose,10,\nShort,,N/A\n")
    write_text_file("rules/shot.csv", "Shot size,PEN\nSlug,6\n")
    write_text_file("rules/modifiers.csv", "Modifier,Value,Group\nhead,-8,\nfast-draw,-2,\n")
    bands = derive_weapon_json(make_weapon_row())["ranges"]["bands"]
    assert [(band["up_to"], band["difficulty"]) for band in bands[1:3]] == [(10, 15), (25, None)]
    assert list(derive_weapon_json(make_weapon_row(Type="SHG", CAL="12ga"))["shot_pen"].values()) == [4, 3, 2, 1, 6]
    assert derive_weapon_json(KNIFE)["handling"]["body_locations"]["Head"] == "-8"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Rule,Value\nspeedloder,1", ("A2", "unknown-rule")),
        ("Rule,Value\nbelt,0", ("B2", "out-of-range")),
        ("Rule,Value\nbelt,x", ("B2", "unreadable-value")),
        ("Rule,Value\nbelt,3\nBelt,5", ("A3", "duplicate")),
        ("Rule,Value\nCommon from,5", ("B2", "rules-disagree")),
        ("Range band,Up to\nClose,25", ("B2", "rules-disagree")),
        ("Range band,Up to\nHorizon,9000", ("A2", "missing-value")),
        ("Modifier,Value\nlaser,3", ("A2", "not-applicable")),
        ("Range band,Pistol,Rifle\nClose,10,18", ("B1", "unknown-header")),
        ("Rule,Actions\nbelt,3", (None, "no-rule-table")),
        ("Calibre,PEN,DC\n9mm Parabelum,5,2", ("A2", "similar-calibre")),
        ("Calibre,Type,PEN,DC,Abbreviation\n.410 bore,Shotgun,*,4,0.41", ("E2", "unreadable-value")),
        ("Calibre,PEN,DC\n9mmP,101,2", ("B2", "out-of-range")),
        ("Calibre,PEN,DC\n9mmP,4,2\n9x19mm,4,2", ("A3", "duplicate")),
        ("Calibre,PEN,DC,Aliases\nWildcat,4,2,.45 ACP", ("D2", "duplicate")),
        ("Calibre,PEN,DC,Compatible\nWildcat,4,2,Tomcat", ("D2", "unknown-calibre")),
    ],
)
def test_an_invalid_house_rule_gets_one_finding_at_its_cell(table, expected):
    write_text_file("rules/custom.csv", table + "\n")
    book = make_book(make_weapon_row(PEN="4", Mad_Minute="56"))
    assert (list_cells_and_codes(book), book.findings[0].file) == ([expected], "rules/custom.csv")


@pytest.mark.parametrize("bound_index", [0, 1], ids=["min", "max"])
def test_a_book_builds_with_every_rule_at_its_min_or_max(bound_index):
    numbers = next(iter(build_rules(()).tables.values())).values()
    write_text_file(
        "rules/all.csv",
        "Rule,Value\n" + "".join(f"{row.name},{row.allowed.split(' to ')[bound_index]}\n" for row in numbers),
    )
    book = make_book(
        REVOLVER,
        make_weapon_row(UZI, Burst="3"),
        KNIFE,
        BOW,
        make_weapon_row(Name="Musket", Type="MZL", ACT="SS", CAP="1", Feed="", Fires_as="rifle"),
    )
    assert {"book.pdf", "cards.pdf", "rules.pdf", "sheets.pdf"} <= set(book.render())


def test_the_reference_has_two_to_four_pages_with_the_rule_values():
    text = extract_page_texts(make_book(make_weapon_row(CAL=".357 Magnum")).render("rules")["rules.pdf"])
    assert 2 <= len(text) <= 4
    for phrase in (
        "lasts 3 seconds", "2 Actions", "Agility × 3 m/yd", "Large buckshot 4", "Small birdshot 1",
        "Switch-blade knife 1 ½", "Dagger or hunting knife 1 1", "Bowie knife 1 2", "cutlass or sabre 2 4",
        "battleaxe 3 3", ".357 Magnum 4 3 2 – .38 Special",
    ):  # fmt: skip
        assert phrase in " ".join(text)
    assert "9mm Parabellum" not in " ".join(text)


def test_the_reference_groups_its_modifiers_and_states_the_rules_that_have_no_table():
    write_text_file("rules/custom.csv", "Modifier,Value,Group\nfast-draw,-2,hold\n")
    text = " ".join(extract_page_texts(make_book(make_weapon_row()).render("rules")["rules.pdf"]))
    for phrase in (
        "HOLD Weapon on a rest +2 From the hip -2 fast-draw -2", "blind -10 Dim light -1 to -5", "Mad Minute of 42",
        "no idea", "one band nearer", "flexible and rigid armour", "take no loader",
    ):  # fmt: skip
        assert phrase in text
    assert "ALSO FIRES" not in text
