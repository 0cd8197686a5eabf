"""The attack panel, compared with the results of `madminute attack`."""

import json
import random
import shutil
from collections import Counter
from fractions import Fraction

import pytest
from playwright.sync_api import expect

import madminute
from madminute.rules.attack import resolve_attack
from madminute.rules.loadout import collect_weapon_loads
from madminute.rules.situation import InvalidAttackError, Situation
from support.catalogue_page import get_link, open_catalogue_page
from support.factories import (
    SAMPLE_DIRECTORY,
    UZI,
    get_checked_book,
    make_book,
    make_grid,
    make_weapon_row,
    run_cli,
    write_spreadsheet,
    write_text_file,
)

# Sets the open panel's controls from `randoms`, a list of numbers from 0 to 1, and returns their state and the result.
RUN_TRIAL = """({ metres, randoms }) => {
    const panel = document.getElementById("attack");
    const named = (name) => [...panel.querySelectorAll(`[name=${name}]`)];
    const pick = (select) => { select.selectedIndex = Math.floor(randoms.pop() * select.length); };
    panel.querySelector("form.modifiers").reset();
    for (const select of [...named("mode"), ...named("load")]) pick(select);
    const [sight] = named("sight");
    const fitted = sight.querySelector("[selected]");
    if (randoms.pop() < 0.5) pick(sight); else fitted.selected = true;
    for (const control of panel.querySelectorAll("form select, form input")) {
        if (randoms.pop() > 0.25) continue;
        if (control.type === "checkbox") control.checked = !control.checked; else pick(control);
    }
    [named("metres")[0].value, named("skill")[0].value, named("stat")[0].value] = [metres, 7, 9];
    sight.dispatchEvent(new Event("input", { bubbles: true }));

    const texts = (selector) => [...panel.querySelectorAll(selector)].map((each) => each.textContent);
    const form = new FormData(panel.querySelector("form.modifiers"));
    return {
        mode: named("mode")[0].value,
        load: named("load")[0]?.value || null,
        sight: fitted.selected ? null : sight.selectedOptions[0].text,
        modifiers: form.getAll("modifier").filter(Boolean),
        accessories: named("accessory").map((box) => [box.value, box.defaultChecked, box.checked]),
        rushed: form.has("rushed"),
        phase: Number(form.get("phase")),
        displayed: {
            refusal: texts(".refusal"), needed: texts(".needed"), chance: texts(".chance"), hit: texts(".damage b"),
        },
    };
}"""
OPEN_WEAPON = """(name) => {
    [...document.querySelectorAll("#weapons tbody a")].find((link) => link.textContent === name).click();
    return document.getElementById("panel-title").textContent;
}"""
BAND_BOUNDARIES = [0, 1, 1.5, 12, 12.5, 25, 26, 50, 50.5, 99, 100, 101, 200, 201, 400, 401, 800, 1600, 3000, 9000]
HOUSE_RULES = {
    "rules/general.csv": "Rule,Value\nTelescope bands,2\nTelescope beyond,30\nSecond Action,-4\n",
    "rules/modifiers.csv": "Modifier,Value,Group,Meaning\nhip,-4,hold,Hip\ndrunk,-2,,Drunk\npeep,1,sight,peep\n",
}


def build_situation(weapon, metres, controls):
    """Return the `Situation` that corresponds to the state of the panel's `controls`."""
    numeric_modifiers = dict(modifier.split("=") for modifier in controls["modifiers"] if "=" in modifier)
    modifiers = [modifier for modifier in controls["modifiers"] if "=" not in modifier]
    modifiers += [name for name, _, is_on in controls["accessories"] if is_on]
    without = [name for name, is_fitted, is_on in controls["accessories"] if is_fitted and not is_on]
    if controls["sight"] == "Open sights":
        without += [accessory.name for accessory in weapon.fitted if accessory.sight]
    elif controls["sight"]:
        modifiers.append(controls["sight"].removesuffix(" (at night)"))
    return Situation(
        metres=Fraction(metres),
        mode=controls["mode"].replace("two-handed", "single"),
        two_handed=controls["mode"] == "two-handed",
        modifiers=tuple(modifiers),
        without=tuple(without),
        load=controls["load"],
        rushed=controls["rushed"],
        phase=controls["phase"] + 1 if controls["phase"] else None,
        dim_light=int(numeric_modifiers.get("dim-light", 0)),
        target_agility=int(numeric_modifiers["target-agility"]) if "target-agility" in numeric_modifiers else None,
        skill_and_stat=16,
    )


def format_expected_result(rules, weapon, situation):
    try:
        result = resolve_attack(rules, weapon, situation)
    except InvalidAttackError as refusal:
        return {"refusal": [str(refusal)], "needed": [], "chance": [], "hit": []}
    load = collect_weapon_loads(rules, weapon).get(situation.load)
    remark = ". ".join(filter(None, [load.lethal == "no" and "Non-lethal", load.notes])) if load else ""
    damage = f"PEN {result.damage.pen}, DC {result.damage.dc}".replace("None", "–").replace("1/2", "½")
    return {
        "refusal": [],
        "needed": [str(shot.needed) for shot in result.shots],
        "chance": [f"{float(shot.chance * 100):.4g}%" for shot in result.shots],
        "hit": [f"{damage} ({remark.removesuffix('.')})" if remark else damage],
    }


@pytest.mark.parametrize("house_rules", [{}, HOUSE_RULES], ids=["core rules", "house rules"])
def test_panel_matches_resolve_attack_for_every_weapon_in_random_situations(page, house_rules):
    shutil.copytree(SAMPLE_DIRECTORY, "book")
    write_spreadsheet(
        "book/more.csv",
        make_grid(make_weapon_row(UZI, Name="Twice sighted", Fitted="laser; Compact 4x scope; Bipod; Starlight")),
    )
    write_text_file("book/sights.csv", "Accessory,Sight,ACC,When\nStarlight,scope,+2,at night\n")
    for name, text in house_rules.items():
        write_text_file(f"book/{name}", text)
    book = madminute.load("book")
    # Only text is read, so skip layout and painting.
    open_catalogue_page(page, book).add_style_tag(content="html { display: none; }")
    generator, counts, rules = random.Random(1), Counter(), get_checked_book(book).rules
    for weapon in get_checked_book(book).weapons.values():
        if weapon.entry.type == "MEL" or weapon.is_integral:
            continue
        assert page.evaluate(OPEN_WEAPON, weapon.entry.name) == weapon.entry.name
        max_metres = float(weapon.entry.rng.to_metres(1000, 1600))
        distances = [max_metres, max_metres + 0.5, *(boundary for boundary in BAND_BOUNDARIES if boundary < max_metres)]
        trials = [
            {"metres": generator.choice(distances), "randoms": [generator.random() for _ in range(60)]}
            for _ in range(200 if weapon.fitted else 20)
        ]
        # One JSON string crosses to the browser much faster than nested values.
        script = f"trials => JSON.stringify(JSON.parse(trials).map({RUN_TRIAL}))"
        results = json.loads(page.evaluate(script, json.dumps(trials)))
        for trial, controls in zip(trials, results, strict=True):
            situation = build_situation(weapon, trial["metres"], controls)
            expected_result = format_expected_result(rules, weapon, situation)
            assert controls["displayed"] == expected_result, (weapon.entry.name, situation)
            counts.update(["refused" if controls["displayed"]["refusal"] else controls["mode"]])
            counts.update(name for name in ("load", "sight", "rushed", "phase") if controls[name])
    assert counts.keys() >= {"single", "two-handed", "long-burst", "fanning", "refused", "load", "rushed", "phase"}
    assert counts["single"] > 500


def test_panel_matches_the_attack_command(sample_page):
    get_link(sample_page, "AK-47").click()
    sample_page.get_by_label("Range (m/yd)").fill("120")
    shots = json.loads(run_cli("attack", "AK-47", SAMPLE_DIRECTORY, "--range", 120, "--format", "json").stdout)["shots"]
    assert sample_page.locator(".needed").all_inner_texts() == [str(shot["needed"]) for shot in shots]
    assert [shot["needed"] for shot in shots] == [26, 27, 31, 32]
    assert "Roll 2D10 + skill + stat" in sample_page.inner_text("#result")
    sample_page.get_by_label("Range (m/yd)").fill("")
    assert sample_page.inner_text("#result") == "Give the range to the target."


def test_shot_counter_decrements_persists_and_reloads(page):
    open_catalogue_page(page, make_book(make_weapon_row(UZI, CAP="20/32+1")), "#uzi")
    page.select_option("[name=mode]", "long-burst")
    assert page.input_value("#left") == "21"
    page.get_by_role("button", name="Fire 20").click()
    assert (page.input_value("#left"), page.locator(".shot:not(.is-empty)").count()) == ("1", 1)
    page.reload()
    page.get_by_role("button", name="Fire 20").click()
    assert page.input_value("#left") == "0"
    page.get_by_role("button", name="Reload 2 Actions").click()
    assert page.input_value("#left") == "20"
    page.select_option("#capacity", "32")
    assert page.input_value("#left") == "33"
    page.select_option("#capacity", "20")
    assert page.input_value("#left") == "20"


def test_reload_keeps_a_chambered_cartridge_and_changing_cap_keeps_the_count(page, sample_url):
    page.goto(f"{sample_url}#glock-17")
    for shots_before, shots_after in (("18", "18"), ("3", "18"), ("0", "17")):
        page.fill("#left", shots_before)
        page.get_by_role("button", name="Reload").click()
        assert page.input_value("#left") == shots_after
    page.goto(f"{sample_url}#imi-uzi")
    page.get_by_role("button", name="Fire 4").click()
    for capacity, shots_left in (("32", "32"), ("20", "16")):
        page.select_option("#capacity", capacity)
        assert page.input_value("#left") == shots_left


def test_range_is_kept_when_the_next_weapon_cannot_reach_it(page, sample_url):
    page.goto(f"{sample_url}#ak-47")
    page.fill("[name=metres]", "120")
    page.goto(f"{sample_url}#glock-17")
    assert page.input_value("[name=metres]") == "120"
    assert page.inner_text("#result") == "The target is out of range: RNG is 100m/yd."


def test_custom_sight_is_offered_only_for_weapons_that_have_it_fitted(page, sample_url):
    def list_sights(weapon_id):
        page.goto(f"{sample_url}#{weapon_id}")
        return page.locator("[name=sight] option").all_text_contents()

    common_sights = list_sights("imi-uzi")
    assert (common_sights[0], len(common_sights)) == ("Open sights", 5)
    assert list_sights("colt-m4-special-operations") == [
        *common_sights,
        "Compact 4x scope",
        "The best of Compact 4x scope and Laser sight (fitted)",
    ]


def test_invalid_stat_is_rejected(page, sample_url):
    page.goto(f"{sample_url}#ak-47")
    page.fill("[name=skill]", "6")
    for stat, is_valid in (("-40", False), ("0", True), ("2.5", False), ("1001", False), ("8", True)):
        page.fill("[name=stat]", stat)
        assert page.locator(".chance").count() == (4 if is_valid else 0), stat
        assert ("whole numbers from 0 to 1000" in page.inner_text("#attack")) != is_valid, stat


def test_fire_is_on_a_phones_first_screen_and_a_bursts_tail_is_collapsed(page, sample_url):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{sample_url}#ak-47")
    expect(page.get_by_role("button", name="Fire 1")).to_be_in_viewport(ratio=1)
    for name, value in (("metres", "25"), ("skill", "6"), ("stat", "8")):
        page.fill(f"[name={name}]", value)
    page.select_option("[name=mode]", "long-burst")
    expect(page.get_by_role("button", name="Fire 20")).to_be_in_viewport(ratio=1)
    assert page.locator(".chance:visible").all_inner_texts() == ["85%", "64%", "36%", "15%", "3%"]
    page.get_by_text("Shots 6 to 20 cannot hit").click()
    assert page.locator(".chance:visible").all_inner_texts()[5:] == ["0%"] * 15
    page.fill("[name=stat]", "")
    assert page.inner_text("#result summary") == "Shots 8 to 20 need 42 or more"
