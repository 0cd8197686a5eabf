"""What `WeaponView` says about a weapon."""

import pytest

import madminute
from madminute.presentation.weapon_view import build_weapon_view
from madminute_schemas.weapons import COLUMNS
from support.card_decks import load_sample_book
from support.factories import (
    BOW,
    KNIFE,
    SAMPLE_DIRECTORY,
    UZI,
    get_checked_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
)

MUSKET = make_weapon_row(Type="MZL", ACT="SS", ACC="0", CAL=".45 ACP", CAP="1", Feed="", Fires_as="rifle")
ROWS = {
    "Luger": make_weapon_row(Nation="Germany"),
    "Clumsy": make_weapon_row(ACC="-2"),
    "Uzi": UZI,
    "Full auto": make_weapon_row(UZI, ROF="20"),
    "Slow": make_weapon_row(Type="EW", CAL="", PEN="4", DC="2", ROF="1/3"),
    "Shotgun": make_weapon_row(Type="SHG", ACT="PA", CAL="12ga", RNG="32m/yd", Feed="tube"),
    "Musket": MUSKET,
    "Mortar": make_weapon_row(MUSKET, Reload_Actions="2: drop a bomb", RNG="50-200m/yd"),
    "Overridden": make_weapon_row(Mad_Minute="20", Override="Mad Minute: jams"),
    "Knife": make_weapon_row(KNIFE, Lethal="no"),
    "Bow": BOW,
    "Repeated": make_weapon_row(Notes="It jams in mud.", Description="Fine, but *it jams*\nin mud."),
    "Distinct": make_weapon_row(Notes="It jams in mud.", Description="A fine gun."),
    "Variant": {"Based on": "Luger", "CAP": "32"},
}


def build_views(book):
    catalogue = get_checked_book(book).build_catalogue()
    return {weapon.name: build_weapon_view(weapon, catalogue.labels) for weapon in catalogue.weapons}


@pytest.fixture(scope="module")
def views(tmp_path_factory):
    grid = make_grid(*(row | {"Name": name} for name, row in ROWS.items()))
    return build_views(madminute.load(write_spreadsheet(tmp_path_factory.mktemp("book") / "weapons.csv", grid)))


@pytest.fixture(scope="module")
def sample_views():
    return build_views(load_sample_book())


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Luger", "DC 2 ROF 2 an Action"),
        ("Uzi", "DC 2 ROF 2 an Action AUTO 20 a Round"),
        ("Full auto", "DC 2 AUTO 20 a Round"),
        ("Slow", "ROF 1/3 1 in 3 Actions"),
        ("Shotgun", "PEN 1–4 by shot"),
        ("Knife", "DC 1 non-lethal"),
    ],
)
def test_a_headline_stat_says_what_it_counts(views, name, expected):
    lines = views[name].headline.lines
    assert expected in " ".join(text for line in lines for text in (line.label, line.value, line.caption) if text)


@pytest.mark.parametrize(("name", "expected"), [("Luger", ["9", "14", "19"]), ("Clumsy", ["12", "17", "22"])])
def test_the_number_to_hit_counts_acc(views, name, expected):
    rows = views[name].ranges.list_rows("band", "up_to", "to_hit")[:3]
    assert rows == list(map(list, zip(["Point Blank", "Close", "Short"], ["1", "12", "25"], expected, strict=True)))


def test_a_column_has_a_long_form_and_a_table_form(views):
    view = views["Luger"]
    assert (view.get_column("rel").long_text, view.format_cell("rel")) == ("Average (A)", "A")
    assert (view.get_column("crew"), view.format_cell("crew")) == (None, "–")
    assert view.format_line(view.get_column("extra.Nation")) == "Nation: Germany"


def test_a_muzzle_loader_says_rushed_with_its_cost_and_the_careful_time(views):
    view = views["Musket"]
    assert (view.format_cell("mad_minute"), view.reloads.lines[0].text) == ("4 (rushed)", "12 Actions (rushed)")
    assert view.other_minutes.summary == "Careful loading: 2; Unfamiliar user: 2 (rushed)"
    assert view.special_rules.remarks == [
        "Rushed loading: ACC -1, PEN 2, REL B.",
        "Careful loading: 24 Actions, for the stats as printed.",
    ]


def test_a_typed_reload_is_not_called_rushed(views):
    view = views["Mortar"]
    assert (view.reloads.summary, view.get_column("mad_minute").condition) == ("2 Actions, drop a bomb", "")
    assert view.special_rules.remarks[0] == "Minimum range: nothing nearer than 50m/yd can be attacked."


def test_fanning_changes_only_the_reliability_as_in_attack(sample_views):
    view = sample_views["Colt 1851 Navy"]
    assert "Fanning: REL B." in view.special_rules.remarks
    report = run_cli("attack", "navy", SAMPLE_DIRECTORY, "--range", "10", "--mode", "fanning").stdout
    assert f"ACC {view.format_cell('acc')} " in " ".join(report.split())
    assert f"PEN {view.format_cell('pen')}, DC {view.format_cell('dc')}" in report


def test_an_overridden_mad_minute_has_no_other_minutes_beside_it(views):
    assert views["Luger"].other_minutes and not views["Overridden"].other_minutes
    assert views["Overridden"].format_cell("mad_minute") == "20"


def test_a_knife_and_a_bow_have_attack_modifiers_and_no_reloads(views):
    assert [group.key for group in views["Knife"].rule_groups] == ["attack_modifiers"]
    assert [group.key for group in views["Bow"].rule_groups] == ["ranges", "attack_modifiers"]


def test_the_notes_follow_a_description_that_does_not_repeat_them(views):
    assert [line.key for line in views["Distinct"].prose] == ["description", "notes"]
    assert [line.key for line in views["Repeated"].prose] == ["description"]


def test_a_variant_lists_its_differences(views):
    variant = views["Variant"].variant
    assert (variant.title, variant.lines[0].label, variant.lines[0].value) == ("A variant of Luger", "CAP", "32")


def test_a_conditional_accessory_is_worded_and_not_counted(sample_views):
    view = sample_views["Bren gun"]
    assert view.accessories.summary == "Bipod (+1 to hit, prone)"
    assert view.ranges.remarks == ["Not counted: Bipod (+1 to hit, prone)."]


def test_line_keys_are_unique_and_start_with_a_column_key(sample_views):
    for view in sample_views.values():
        lines = [line for group in view.groups for line in group.lines]
        assert len({line.key for line in lines}) == len(lines), view.name
        assert {line.column_key for line in lines} <= {*COLUMNS, "extra"}


def test_a_group_can_list_chosen_lines_first(views):
    keys = [line.key for line in views["Luger"].details.list_lines("cap", "crew", "rng")]
    assert keys == ["cap", "rng", "rel", "cal", "mad_minute"]
