"""A comparison's rows by range band and their chart, compared with the results of `madminute compare`."""

import json
import random

from madminute.config.labels import load_labels
from support.factories import SAMPLE_DIRECTORY, run_cli

# Returns the text of each cell, by weapon, metric and band.
READ_CELLS = """() => JSON.stringify([...document.querySelectorAll(".comparison thead a")].map((_, index) =>
    Object.fromEntries(["to_hit", "round", "mad_minute"].map((key) => [
        key, [...document.querySelectorAll(`[data-metric=${key}]`)].map((row) => row.cells[index + 1].textContent),
    ]))
))"""


def format_hits(best_hits):
    if best_hits is None:
        return "–"
    mode = load_labels().format(f"fire_mode.{best_hits['mode']}")
    return f"{best_hits['hits']:.2f} {mode}" if best_hits["hits"] else "0.00"


def test_rows_match_the_compare_command_for_every_weapon(page, sample_url):
    page.goto(sample_url)
    names, ids = zip(
        *page.locator("#weapons tbody a").evaluate_all("links => links.map(a => [a.textContent, a.hash.slice(1)])"),
        strict=True,
    )
    page.goto(f"{sample_url}#{','.join(ids)}")
    generator, best_modes = random.Random(1), set()
    for _ in range(3):
        skill, stat = generator.randint(0, 10), generator.randint(1, 10)
        page.fill("[name=skill]", str(skill))
        page.fill("[name=stat]", str(stat))
        result = run_cli(
            "compare", *names, "--from", SAMPLE_DIRECTORY, "--skill", skill, "--stat", stat, "--format", "json"
        )
        for weapon, cells in zip(
            json.loads(result.stdout)["weapons"], json.loads(page.evaluate(READ_CELLS)), strict=True
        ):
            bands = weapon["bands"]
            padding = ["–"] * (len(cells["to_hit"]) - len(bands))
            numbers_to_hit = [int(word) if (word := text.split()[0]).isdigit() else None for text in cells["to_hit"]]
            assert numbers_to_hit == [band["to_hit"] for band in bands] + [None] * len(padding), weapon["name"]
            for period in ("round", "mad_minute"):
                assert cells[period] == [format_hits(band[period]) for band in bands] + padding, weapon["name"]
                best_modes.update(band[period]["mode"] for band in bands if band[period])
    assert best_modes >= {"single", "long-burst", "short-burst", "fanning"}


def test_chart_plots_the_selected_rows(page, sample_url):
    def read_markers():
        markers = page.locator(".range-chart > svg .series").last.locator(".marker")
        return markers.evaluate_all("markers => markers.map(marker => [marker.textContent, marker.getBBox().y])")

    page.goto(f"{sample_url}#ak-47,glock-17")
    assert page.locator(".range-chart li").all_inner_texts() == ["AK-47", "Glock 17"]
    assert page.locator("[data-metric=to_hit] td").all_text_contents()[-2:] == ["36 to 600m/yd", "–"]
    (_, near_y), *_, (far_title, far_y) = read_markers()
    assert far_title == "Glock 17, Long: 29" and far_y < near_y
    page.fill("[name=skill]", "6")
    page.fill("[name=stat]", "8")
    assert read_markers()[-1][0] == "Glock 17, Long: 0.37 Single shots"
    page.get_by_label("Chart of").select_option("mad_minute")
    (_, near_y), *_, (far_title, far_y) = read_markers()
    assert far_title == "Glock 17, Long: 6.15 Single shots" and far_y > near_y
