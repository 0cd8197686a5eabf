import pytest

import madminute
from madminute.chapters.prose_figures import FigureProcessor
from madminute.findings.finding import SourceLocation
from support.factories import (
    KNIFE,
    SAMPLE_DIRECTORY,
    UZI,
    get_checked_book,
    make_book,
    make_weapon_row,
    write_text_file,
)
from support.figure_books import load_figure_book, load_figure_catalogue, write_figure_project

# Each sentence, with the correct value for `@`.
CHECKED_SENTENCES = [
    ("The Luger fires @ shots in a Mad Minute.[^1]", "56"),
    ("The *Luger* fires\n**@** shots in a Mad\nMinute.", "56"),
    ("The Luger fires @ shots in a Mad Minute, more than most.", "56"),
    ("In a Mad Minute, the Luger manages @ shots.", "56"),
    ("The Parabellum's Mad Minute is @.", "56"),
    ("[^1]: A [Luger](#luger) has a penetration of only @.", "4"),
    ("The [](#luger) is a pistol with PEN @.", "4"),
    ("Made in 1908, the Luger holds 8 rounds and has @ PEN.", "4"),
    ("The Luger has DC {Luger: DC} and PEN @.", "4"),
    ("The Uzi is loud if you fire it. The Luger has an RNG of @m.", "200"),
    ("He owns an Uzi (PEN 4) and a Luger (PEN @).", "4"),
]
UNREPORTED_SENTENCES = [
    "The Luger has PEN 6.",
    "With AP, the Luger has PEN 9.",
    "The Luger has CAP 32.",
    "The Trench Luger has CAP 8.",
    "The Luger Carbine has PEN 9.",
    "An Artillery Luger has PEN 9.",
    "The Uzi has CAP 25, ROF 20 and RM -½.",
    "The Uzi has RM −1/2, WT 2.25lb and RNG 0.2km.",
    "The Uzi has a rate of fire of 650 rounds a minute.",
    "The Peacemaker reaches ROF 2.",
    "With a drum,\nthe Uzi fires 999 shots in a Mad Minute.",
    "At 150m the Luger has PEN 3.",
    "The Luger is weaker than anything of PEN 9.",
    "The Luger and the Knife have PEN 9.",
    "The Luger's bullet has PEN 9.",
    "A wall of PEN 9 stops the Luger.",
    "Repairing a Luger is a DC 15 task.",
    "The Luger has PEN 3-5, DC 2D6 and PEN +1.",
    "The Luger has a penetration of 12 inches.",
    "It has PEN 9.",
]


def check_chapter(markdown):
    location = SourceLocation("a.md", line=1)
    return FigureProcessor(load_figure_catalogue()).process_document(markdown, location).findings


def proof_chapter(markdown):
    findings = load_figure_book().proof(write_text_file("a.md", markdown)).findings
    return [finding for finding in findings if finding.code != "nothing-to-proof"]


@pytest.mark.parametrize("get_findings", [check_chapter, proof_chapter])
@pytest.mark.parametrize(("sentence", "value"), CHECKED_SENTENCES)
def test_only_a_stale_figure_is_reported(get_findings, sentence, value):
    [finding] = get_findings(f"# One\n\n{sentence.replace('@', '99')}")
    expected_line = 3 + sentence.partition("@")[0].count("\n")
    assert (finding.code, finding.weapon, finding.line) == ("possibly-stale-figure", "Luger", expected_line)
    assert "“99" in finding.message
    assert f"gives “{value}" in finding.message
    assert get_findings(sentence.replace("@", value)) == []


@pytest.mark.parametrize("get_findings", [check_chapter, proof_chapter])
@pytest.mark.parametrize("sentence", UNREPORTED_SENTENCES)
def test_conditional_or_unrelated_figure_is_not_reported(get_findings, sentence):
    assert get_findings(sentence) == []


def test_figure_of_any_drill_or_magazine_is_current():
    for weapon_id in ("uzi", "peacemaker"):
        weapon = load_figure_catalogue().records[weapon_id]
        shot_counts = {count for drill in weapon.mad_minute.drills for count in drill.shots}
        assert len(shot_counts) > 1
        for count in shot_counts:
            assert check_chapter(f"The {weapon.name} fires {count} shots in a Mad Minute.") == []


def test_code_and_comments_are_not_checked():
    assert check_chapter("`The Luger has PEN 9.` %% The Luger has PEN 9. %%\n\n    The Luger has PEN 9.") == []


def test_proof_expands_live_figures():
    markdown = "## Luger\n\n- PEN: {Luger: PEN}\n\n|Name|REL|WT|\n|-|-|-|\n|Uzi|{Uzi: REL}|{Uzi: WT}|\n\n{Lugar: DC}"
    assert [(finding.code, finding.line) for finding in proof_chapter(markdown)] == [("bad-live-figure", 9)]


def test_proof_checks_the_line_of_a_secondary_attack_against_that_attack():
    book = make_book(make_weapon_row(Fitted="Knife"), KNIFE | {"Features": "integral"})
    markdown = book.render("markdown")["tables.md"].decode()
    [finding] = book.proof(write_text_file("a.md", markdown.replace("PEN 1, DC 1", "PEN 1, DC 2"))).findings
    assert (finding.code, finding.weapon) == ("possibly-stale-figure", "Knife")


def test_cells_and_blurb_are_checked():
    luger = make_weapon_row(Notes="Old.\nFires 99 shots in a Mad Minute.", Description="The Uzi has CAP 99.")
    uzi = UZI | {"Notes": "Its scope has RNG 900. It beats the Luger, having PEN 9.", "Description": "Its PEN is 4."}
    write_figure_project([luger, uzi], '[book]\nblurb = "The Luger has DC 9."')
    findings = get_checked_book(madminute.load()).build_catalogue().manuscript.errors
    assert [(str(finding.location), finding.weapon) for finding in findings] == [
        ("raw/weapons.csv R2", "Luger"),
        ("raw/weapons.csv S2", "Uzi"),
        ("madminute.toml", "Luger"),
    ]


def test_sample_has_no_findings():
    assert not get_checked_book(madminute.load(SAMPLE_DIRECTORY)).build_catalogue().manuscript.errors
