import random

import pytest
from PIL import Image

import madminute
from support.factories import (
    LUGER,
    UZI,
    export_weapons,
    list_cells_and_codes,
    make_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

VARIANT_FIELDS = ("based_on", "inherited", "differences", "particulars", "origins")


def make_variant(base="Luger", name="Variant", **cells):
    return make_weapon_row({"Name": name, "Based on": base}, **cells)


def generate_cell_groups(rng, previous_groups=None):
    """Return the cell groups of a valid row with blank derived stats. Most are copied from `previous_groups`."""
    groups = [
        [{"Type": code} for code in ("HG", "SMG", "CAR", "RIF", "HVY")],
        [{"CAL": name} for name in (".22LR", "9mmP", ".44 Magnum", "5.56mm", ".303", ".50 BMG", "12ga")],
        [{"CAP": size} for size in ("1", "2", "8+1", "20/32")],
        [
            *({"ACT": code} for code in ("SL", "BA", "SS", "DA")),
            *({"ACT": "AU", "RM": "-1", "RPM": rate} for rate in ("600", "900")),
            {"ACT": "GA", "RM": "-1", "RPM": "600"},
        ],
        [
            *({"Feed": code} for code in ("box", "pan", "belt")),
            {"Feed": "belt", "Crew": "2"},
            {"Feed": "clip", "Clip": "5"},
            {"Feed": "swing-out", "Loader": "strip"},
            {"Reload Actions": "7: refill"},
        ],
        [{}, {"Features": "heavy"}, {"Features": "light"}, {"Features": "heavy, compensator"}],
        [{"Base ACC": "0"}, {"Base ACC": "+2"}],
        [{"Produced": "5,000"}, {"Produced": "500,000"}],
        [{}, {"Fires as": "handgun"}, {"Fires as": "shotgun"}],
        [{}, {"Fitted": "laser"}, {"Lethal": "no", "Blast radius": "5m"}, {"Nation": "France"}],
        [{"RNG": "200m", "REL": "A", "CON": "N", "WT": "3kg", "Price": price} for price in ("$5", "£3 10s")],
    ]
    return [
        previous_groups[index] if previous_groups and rng.random() < 0.8 else rng.choice(group)
        for index, group in enumerate(groups)
    ]


def test_a_variant_equals_the_equivalent_explicit_row():
    rng = random.Random(1915)
    weapon_groups = [generate_cell_groups(rng)]
    for _ in range(400):
        weapon_groups.append(generate_cell_groups(rng, previous_groups=weapon_groups[-1]))
    explicit_rows = [
        {"Name": f"Gun {number}"} | {header: text for group in groups for header, text in group.items()}
        for number, groups in enumerate(weapon_groups)
    ]
    expected = export_weapons(make_book(*explicit_rows))

    # Each row is based on the previous row. Half also have explicit stats, which the next must not inherit stale.
    keys_by_header = {"PEN": "pen", "DC": "dc", "ROF": "rof", "ACC": "acc", "AV": "av", "Mad Minute": "mad_minute"}
    rows = [explicit_rows[0]]
    for base, row, record in zip(explicit_rows, explicit_rows[1:], expected[1:], strict=False):
        changes = {header: row.get(header, "-") for header in base | row if row.get(header) != base.get(header)}
        if "CAP" in changes and "Reload Actions" in row:
            changes["Reload Actions"] = row["Reload Actions"]
        if rng.random() < 0.5:
            changes |= {header: record["printed"][key] for header, key in keys_by_header.items()}
        rows.append(changes | {"Based on": base["Name"]})
    rng.shuffle(rows)
    actual_by_name = {weapon["name"]: weapon for weapon in export_weapons(make_book(*rows))}

    assert sum("mad_minute" in weapon["inherited"] for weapon in actual_by_name.values()) > 20
    for weapon in expected:
        actual = actual_by_name[weapon["name"]]
        actual["printed"]["based_on"] = ""
        assert actual | dict.fromkeys(VARIANT_FIELDS) == weapon | dict.fromkeys(VARIANT_FIELDS)


def test_a_variant_names_its_base_what_it_inherits_and_what_differs():
    base = make_weapon_row(Notes="N", Description="D", Copies="2", Formerly="P08", Section="Pistols")
    record = export_weapons(make_book(make_variant("LUGER", CAP="32"), base))[0]
    assert (record["based_on"], record["section"], record["printed"]["based_on"]) == ("luger", "Pistols", "Luger")
    assert [record[key] for key in ("notes", "description", "copies", "formerly")] == [None, None, None, []]
    assert {"type", "cal", "price"} <= set(record["inherited"]) and "cap" not in record["inherited"]
    assert [(item["label"], item["value"]) for item in record["differences"]] == [("CAP", "32"), ("Mad Minute", "72")]


def test_an_override_is_inherited_only_while_its_stats_inputs_are_unchanged():
    base = make_weapon_row(PEN="5", Override="PEN: long barrel")
    same, rechambered = export_weapons(
        make_book(base, make_variant(CAP="9"), make_variant(name="Other", CAL=".45 ACP"))
    )[1:]
    assert (same["pen"], same["override"]) == (5, {"PEN": "long barrel"})
    assert (rechambered["pen"], rechambered["override"]) == (3, None)


def test_single_shot_and_automatic_rof_are_inherited_independently():
    cases = [
        ({"RPM": "", "ROF": "2/20"}, {"CAL": ".22LR"}, "3/20"),
        ({"RPM": "", "ROF": "20"}, {"CAL": ".22LR"}, "20"),
        ({"RPM": "", "ROF": "2/20"}, {"Features": "auto-only"}, "20"),
        ({"RPM": "", "ROF": "2/20"}, {"ACT": "SL", "RM": "-"}, "2"),
        ({"ROF": "1/20", "Override": "ROF: stiff"}, {"RPM": "900"}, "1/30"),
        ({"ROF": "1/20", "Override": "ROF: stiff"}, {"CAL": ".22LR"}, "3/20"),
    ]
    rows = []
    for index, (base_cells, changes, _) in enumerate(cases):
        rows += [
            UZI | base_cells | {"Name": f"Uzi {index}"},
            make_variant(f"Uzi {index}", f"Variant {index}", **changes),
        ]
    book = make_book(*rows)
    assert book.findings == []
    assert [weapon["printed"]["rof"] for weapon in export_weapons(book)[1::2]] == [rof for _, _, rof in cases]


@pytest.mark.parametrize(
    "invalid_cells", [{"CAL": "9mmQ"}, {"Type": "Gun"}, {"WT": "heavy"}, {"ROF": "4"}, {"REL": ""}, {"Image": "no.png"}]
)
def test_an_error_in_the_base_is_reported_once_at_its_cell(invalid_cells):
    book = make_book(make_variant("Middle"), make_variant(name="Middle"), LUGER | invalid_cells)
    assert [finding.weapon for finding in book.findings] == ["Luger"]


def test_a_missing_column_is_not_reported_again_for_a_variant():
    base = {header: text for header, text in LUGER.items() if header != "REL"}
    assert list_cells_and_codes(make_book(base, make_variant())) == [("A1", "missing-stat")]


def test_an_inherited_cell_that_no_longer_fits_says_how_to_clear_it():
    [finding] = make_book(make_weapon_row(Feed="clip", Clip="8"), make_variant(Feed="tube")).findings
    assert finding.weapon == "Variant"
    assert finding.hint.startswith("Clip is inherited from Luger. Type a value for this row, or a dash")


def test_an_unknown_base_or_a_cycle_is_one_error():
    [finding] = make_book(LUGER, make_variant("Lugar"), make_variant("Variant", "Next")).findings
    assert (finding.code, finding.hint[:20]) == ("unknown-base", "Did you mean Luger? ")
    cyclic_book = make_book(LUGER, make_variant("B", "A"), make_variant("A", "B"), make_variant("B", "C"))
    assert list_cells_and_codes(cyclic_book) == [("R3", "based-on-itself")]
    assert "Put these right first" in run_cli("explain", "C", "weapons.csv").stderr


def test_a_variant_file_needs_only_changed_columns_and_inherits_the_image_path():
    write_spreadsheet("raw/pistols/base.csv", make_grid(make_weapon_row(Image="luger.png")))
    Image.new("RGB", (8, 8)).save("raw/pistols/luger.png")
    write_text_file("raw/variants.csv", "Name,Based on,CAP\nLong Luger,Luger,32\n")
    book = madminute.load("raw")
    assert (book.findings, export_weapons(book)[1]["image"]) == ([], "luger.png")


def test_explain_and_diff_say_what_was_inherited():
    old, new = (
        write_spreadsheet(f"{name}.csv", make_grid(make_weapon_row(REL=rel), make_variant(CAP="9")))
        for name, rel in (("old", "A"), ("new", "G"))
    )
    assert "Inherited: Type, ACT, REL" in run_cli("explain", "variant", new).stdout
    assert "REL: A -> G (inherited from Luger)" in run_cli("diff", old, new).stdout


def test_a_variant_of_a_weapon_in_error_is_not_explained():
    result = run_cli(
        "explain", "variant", write_spreadsheet("weapons.csv", make_grid(make_weapon_row(CAL="9mmQ"), make_variant()))
    )
    assert (result.exit_code, "Where the figures" in result.stdout) == (1, False)


def test_a_dash_clears_a_weight_that_is_typed_in_two_columns():
    base = {header: cell for header, cell in LUGER.items() if header != "WT"} | {"WT (kg)": "1", "WT (lb)": "2.25"}
    book = make_book(base, make_variant(name="Kept"), make_variant(name="Cleared") | {"WT (kg)": "-", "WT (lb)": "-"})
    assert [weapon["wt"] for weapon in export_weapons(book)[1:]] == [{"kg": 1, "lb": 2.25}, None]


def test_a_missing_stat_that_is_independent_of_the_base_is_reported_at_the_variant():
    book = make_book(
        make_weapon_row(CAL=".40 S&W", DC="3"),
        make_variant(name="Same"),
        make_variant(name="Ten", CAL="10mm Auto", DC="3"),
    )
    assert list_cells_and_codes(book) == [("H2", "missing-stat"), ("H4", "missing-stat")]
    assert "none for 10mm Auto" in book.findings[1].hint


def test_a_variant_in_another_calibre_gets_a_separate_missing_rof_finding():
    book = make_book(
        make_weapon_row(Type="CAR", CAL=".40 S&W"), make_variant(name="Same"), make_variant(CAL="10mm Auto")
    )
    assert [item.weapon for item in book.findings if item.message.startswith("ROF")] == ["Luger", "Variant"]
