import io
import json
import random
from collections import Counter

import openpyxl
import pytest

import madminute
from madminute.analysis.weapon_comparison import WeaponComparison
from madminute.rules.expected_hits import count_minute_penalties
from madminute.rules.mode_names import MODE_NAMES
from support.factories import KNIFE, LUGER, UZI, get_checked_book, make_book, make_weapon_row, run_cli
from support.shared_books import load_sample
from support.weapon_rows import MUSKET


def compare_weapons(book, *names, skill_and_stat=9):
    return WeaponComparison(get_checked_book(book), names, skill_and_stat)


def resolve_attacks_by_mode(book, name, metres, **options):
    attacks = {}
    for mode in MODE_NAMES:
        try:
            attacks[mode] = book.attack(name, metres, mode=mode, **options)
        except madminute.RefusedAttackError:
            continue
    return attacks


def test_compare_agrees_with_attack_in_seeded_situations():
    book, generator, best_modes = load_sample(), random.Random(24), Counter()
    names = [weapon.name for weapon in get_checked_book(book).build_catalogue().weapons]
    for _ in range(40):
        skill, stat = generator.randint(0, 10), generator.randint(1, 10)
        for weapon in compare_weapons(book, *generator.sample(names, 3), skill_and_stat=skill + stat).weapons:
            for band in weapon.bands:
                attacks = resolve_attacks_by_mode(book, weapon.name, band.up_to, skill=skill, stat=stat)
                if not attacks:
                    assert (band.to_hit, band.round, band.mad_minute) == (None, None, None)
                    continue
                best = max(attacks.values(), key=lambda attack: attack.expected_hits)
                assert (band.band, band.to_hit) == (best.band, best.shots[0].needed)
                assert (band.round.mode, band.round.shots) == (best.mode, len(best.shots))
                assert band.round.hits == float(best.expected_hits)
                best_modes[best.mode] += 1
    assert best_modes.keys() >= {"single", "long-burst", "fanning"}


def test_the_minute_fires_as_many_shots_as_the_published_drills():
    catalogue = get_checked_book(load_sample()).build_catalogue()
    records = [record for record in catalogue.weapons if record.mad_minute and not record.mad_minute.overridden]
    assert len(records) > 40
    for record in records:
        penalties = count_minute_penalties(catalogue.rule_set, catalogue.derived_weapons[record.id])
        shot_counts = {sum(counts.values()) for counts in penalties.values()}
        assert record.mad_minute.shots[0] in shot_counts <= {drill.shots[0] for drill in record.mad_minute.drills}


def test_the_minute_is_the_sum_of_the_attacks_in_its_rounds():
    book = make_book(LUGER, make_weapon_row(Name="Pocket", CAP="2"), MUSKET)
    luger, pocket, musket = (weapon.bands[2] for weapon in compare_weapons(book, "luger", "pocket", "musket").weapons)

    def compute_hits(name, **options):
        return book.attack(name, 25, skill=4, stat=5, **options).expected_hits

    # Two Rounds of fire, then a Round of reloading.
    assert luger.mad_minute.hits == float(14 * compute_hits("luger"))
    # Each cycle is three Actions, so its attack alternates between the phases.
    assert pocket.mad_minute.hits == float(7 * compute_hits("pocket") + 7 * compute_hits("pocket", phase=2))
    # The shots are in Actions 1, 14, 27 and 40.
    rushed_hits = compute_hits("musket", rushed=True) + 2 * compute_hits("musket", rushed=True, phase=2)
    assert musket.mad_minute.hits == float(compute_hits("musket") + rushed_hits)


def test_text_shows_stats_truncated_bands_and_unknown_minutes():
    overridden = make_weapon_row(Name="Short", RNG="30m/yd", Mad_Minute="50", Override="Mad Minute: stiff")
    make_book(UZI, overridden, KNIFE)
    result = run_cli("compare", "uzi", "short", "knife", "--from", "weapons.csv", "--skill", 4, "--stat", 5)
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert {"Mad Minute 200/175/224 50 –", "Medium (to 50m/yd) 24 24 (to 30m/yd) –"} <= set(lines)
    assert "Short: its Mad Minute is overridden" in result.stdout and "Uzi: with CAP 20." in lines
    assert "Expected" not in run_cli("compare", "uzi", "short", "--from", "weapons.csv").stdout


def test_json_and_workbook_hold_the_same_numbers_and_names_stay_text():
    book = make_book(make_weapon_row(Name="=1+1"), UZI)
    arguments = ["--from", "weapons.csv", "--skill", 4, "--stat", 5, "--format", "json"]
    weapons = json.loads(run_cli("compare", "=1+1", "uzi", *arguments).stdout)["weapons"]
    workbook = openpyxl.load_workbook(io.BytesIO(compare_weapons(book, "=1+1", "uzi").render_workbook()))
    assert workbook.sheetnames == ["Stats", "To hit", "Round", "Mad Minute"]
    header, *rows = workbook["Round"].iter_rows(min_row=4)
    assert (header[1].value, header[1].data_type, weapons[1]["stats"]["rof"]) == ("=1+1", "s", "2/20")
    assert [row[3].value for row in rows] == pytest.approx([band["round"]["hits"] for band in weapons[1]["bands"]])


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["luger", "lug"], "two different weapons"),
        (["luger", "uzzi"], "Did you mean Uzi?"),
        (["luger", "uzi", "--skill", 3], "both the skill and the stat"),
        (["luger", "uzi", "--format", "xlsx"], "needs a file"),
        (["luger", "uzi", "--out", "a.pdf"], "must end in"),
        (["luger", "uzi", "--out", "a.xlsx", "--format", "json"], "does not match"),
    ],
)
def test_invalid_arguments_are_rejected(arguments, expected_message):
    make_book(LUGER, UZI)
    result = run_cli("compare", *arguments, "--from", "weapons.csv")
    assert (result.exit_code, expected_message in result.stderr) == (2, True)
