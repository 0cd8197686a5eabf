"""The two designs, and what a deck can hold besides one card for each weapon."""

import ctypes
import io
import json
import math
import zipfile

import pypdfium2
import pytest
from PIL import Image

import madminute
from support.card_decks import extract_face_texts, load_sample_book, render_deck, render_densest_cards
from support.factories import (
    KNIFE,
    UZI,
    extract_page_texts,
    make_book,
    make_weapon_row,
    write_spreadsheet,
    write_text_file,
)
from support.pdf_geometry import find_overlapping_text, find_text_box

THEMES = ["default", "low-ink", "dossier", "chrome"]
RIFLE = make_weapon_row(Name="Rifle", Type="RIF", ACT="BA", CAL=".303 British", CAP="10", RNG="800m/yd", ACC="+2")


def iter_font_sizes(pdf):
    for page in pypdfium2.PdfDocument(pdf):
        for run in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]):
            matrix, size = run.get_matrix(), ctypes.c_float()
            pypdfium2.raw.FPDFTextObj_GetFontSize(run, size)
            yield round(size.value * math.hypot(matrix.a, matrix.b), 2)


@pytest.fixture(scope="module")
def sample_deck():
    return render_deck(load_sample_book(), cards_key_card=True)


def test_a_front_prints_the_caption_of_each_headline_stat():
    shotgun = make_weapon_row(Name="Pump", Type="SHG", ACT="PA", CAL="12ga", RNG="32m/yd", Feed="tube")
    fronts, backs = extract_page_texts(render_deck(make_book(UZI, shotgun)))
    assert "ROF 2 an Action AUTO 20 a Round" in fronts and "PEN 1–4 by shot" in fronts
    assert "Point Blank 9 to 1 Close 14 to 12 Short 19 to 25" in backs


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"cards_design": "illustrated"},
        {"cards_back": "common"},
        {"cards_fronts_only": True, "cards_details": ["Mad Minute"]},
    ],
)
def test_a_muzzle_loaders_card_says_rushed_with_its_cost_and_the_careful_time(settings):
    musket = make_weapon_row(Type="MZL", ACT="SS", ACC="0", CAL=".45 ACP", CAP="1", Feed="", Fires_as="rifle")
    text = " ".join(extract_face_texts(musket, **settings))
    assert "MAD MINUTE 4 (rushed)" in text
    assert "Rushed loading: ACC -1, PEN 2, REL B. Careful loading: 24 Actions, for the stats as printed." in text


def test_a_full_back_keeps_its_loads_notes_its_tick_boxes_and_the_band_names_of_two_sights():
    _, back = extract_page_texts(render_deck(load_sample_book(), names=["special operations"]))
    for expected in ("Very Far 35 (+4/0) to 500", "Tracer 5 2 Tracer: It shows", "AMMUNITION loads of 30"):
        assert expected in back


def test_the_boxes_are_for_the_same_magazine_as_the_figures():
    back = extract_face_texts(make_weapon_row(UZI, CAP="47/97"))[1]
    assert ("shots, CAP 47" in back, "loads of 47" in back, "97" in back) == (True, True, False)


def test_the_sample_has_no_degenerate_phrase_and_no_continuation_card(sample_deck):
    text = " ".join(extract_page_texts(sample_deck))
    assert [phrase for phrase in (" 0 to 0", "1 a load", "loads of 1 ", "None", "CONTINUED") if phrase in text] == []


def test_a_grenade_has_no_called_shot():
    grenade = make_weapon_row(KNIFE, Type="THR", ACT="", RNG="25m/yd", ROF="1", Blast_radius="10m/yd")
    front, back = extract_face_texts(grenade)
    assert ("BLAST RADIUS 10m/yd" in front, "Eye" in back) == (True, False)
    assert "Eye" in extract_face_texts(make_weapon_row(grenade, Blast_radius=""))[1]


@pytest.mark.parametrize("count", [2, 6, 60])
def test_every_load_is_printed_however_many_there_are(count):
    loads = [[f"Load-{n}-x", ".303 British", "9", "3"] for n in range(count)]
    write_spreadsheet("book/loads.csv", [["Ammunition", "Calibre", "PEN", "DC"], *loads])
    make_book(make_weapon_row(RIFLE, Fitted="telescopic sight"), file_name="book/weapons.csv")
    text = " ".join(extract_page_texts(render_deck(madminute.load("book"), cards_size="bridge", theme="dossier")))
    assert [name for name, *_ in loads if name not in text] == []


def assert_legible(pdf):
    assert min(iter_font_sizes(pdf)) == 6.5
    assert [pair for page in pypdfium2.PdfDocument(pdf) for pair in find_overlapping_text(page)] == []


def test_no_text_in_the_sample_is_too_small_or_overlaps(sample_deck):
    assert_legible(sample_deck)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(("size", "design"), [("bridge", "illustrated"), ("poker", "stats")])
def test_no_text_on_a_dense_card_is_too_small_or_overlaps(theme, size, design):
    assert_legible(
        render_densest_cards(load_sample_book(), theme=theme, cards_size=size, cards_design=design, cards_key_card=True)
    )


@pytest.mark.parametrize("design", ["stats", "illustrated"])
def test_an_image_of_any_shape_moves_nothing_else(design):
    def find_text_boxes(image):
        front = pypdfium2.PdfDocument(
            render_deck(make_book(make_weapon_row(Image=image, Notes="A note.")), cards_design=design)
        )[0]
        return [find_text_box(front, expected) for expected in ("Luger", "ACC", "RNG", "A note.", "$1,200")]

    Image.new("RGB", (100, 900), "red").save("tall.png")
    Image.new("RGB", (900, 100), "red").save("wide.png")
    assert find_text_boxes("tall.png") == find_text_boxes("wide.png") == find_text_boxes("")


def test_details_choose_what_the_front_prints():
    front = extract_face_texts(
        make_weapon_row(Nation="Germany", Year="1908", Crew="2"), cards_details=["nation", "Year", "CAP", "Burst"]
    )[0]
    assert "NATION Germany YEAR 1908 CAP 8" in front
    assert not {"RNG", "BURST", "CREW"} & set(front.split())


def test_crew_and_burst_print_where_a_weapon_has_them():
    book = make_book(make_weapon_row(UZI, Burst="3", Crew="2"))
    assert "BURST 3 CREW 2" in extract_page_texts(render_deck(book))[0]
    assert "CREW BURST" in extract_page_texts(book.render("sheets")["sheets.pdf"])[1]
    assert not {"BURST", "CREW"} & set(extract_face_texts(UZI)[0].split())


def test_sheets_print_the_chosen_columns():
    pdf = make_book(make_weapon_row(Nation="Germany")).render("sheets", sheets_columns=["Nation", "pen"])["sheets.pdf"]
    assert "NAME NATION PEN Luger Germany 4" in extract_page_texts(pdf)[1]


def test_copies_repeat_a_card_or_leave_it_out():
    book = make_book(
        make_weapon_row(Name="None-x", Copies="0"),
        make_weapon_row(Name="Three-x", Copies="3"),
        make_weapon_row(Name="One-x"),
    )
    fronts, backs = extract_page_texts(render_deck(book))
    assert [[side.count(name) for name in ("None-x", "Three-x", "One-x")] for side in (fronts, backs)] == [
        [0, 3, 1]
    ] * 2
    assert (fronts.count("NO. 1"), fronts.count("NO. 2")) == (3, 1)
    files = book.render("tts", "png")
    [saved] = json.loads(files["tts/deck.json"])["ObjectStates"]
    assert saved["DeckIDs"] == [100, 100, 100, 101]
    assert sum(name.startswith("png/") for name in files) == 4


def test_a_card_keeps_its_number_in_a_subset_build():
    book = make_book(make_weapon_row(), UZI)
    assert "NO. 2" in extract_page_texts(render_deck(book, names=["Uzi"]))[0]
    assert "NO." not in extract_page_texts(render_deck(book, cards_numbers=False))[0]


def test_a_title_card_a_key_card_and_a_common_back():
    settings = {"title": "Armoury", "cards_title_card": True, "cards_key_card": True}
    fronts, backs = extract_page_texts(render_deck(make_book(make_weapon_row()), **settings))
    assert fronts.index("Armoury") < fronts.index("Reading a card") < fronts.index("Luger")
    assert "Making an attack" in backs
    _, backs = extract_page_texts(render_deck(make_book(make_weapon_row()), cards_back="common", **settings))
    assert backs == "Armoury Armoury Armoury"


@pytest.mark.parametrize("fronts_only", [False, True])
def test_each_card_has_the_logo_and_the_credit_line(fronts_only):
    write_text_file("madminute.toml", 'logo = "logo.png"\n[cards]\ncredit = "© Smith & Sons"')
    Image.new("RGB", (300, 200), "red").save("logo.png")
    pdf = render_deck(make_book(make_weapon_row(Source="Rulebook"), UZI), cards_fronts_only=fronts_only)
    assert " ".join(extract_page_texts(pdf)).count("© Smith & Sons") == 2
    *_, last = pypdfium2.PdfDocument(pdf)
    assert len(list(last.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) == 2


def test_a_dark_theme_leaves_word_tables_readable():
    def render_word_styles(theme):
        docx = make_book(make_weapon_row()).render("docx", theme=theme)["tables.docx"]
        return zipfile.ZipFile(io.BytesIO(docx)).read("word/styles.xml")

    assert render_word_styles("chrome") == render_word_styles("default") != render_word_styles("dossier")


@pytest.mark.parametrize("theme", ["default", "dossier"])
@pytest.mark.parametrize("design", ["stats", "illustrated"])
def test_a_weapon_with_everything_fits_the_smallest_card(theme, design):
    everything = make_weapon_row(
        UZI,
        Name="Heckler & Koch G36 with AG36 grenade launcher and drum magazine",
        Type="RIF",
        CAL="5.56mm NATO",
        CAP="30/100/150+1",
        RNG="50-3000m/yd",
        Burst="3",
        Crew="2",
        Blast_radius="10m/yd",
        Lethal="no",
        Fitted="telescopic sight; laser sight; Folding bipod; Sound suppressor",
        Price="12,500 gold crowns",
        Source="PEN and DC are the rulebook's. The other figures are estimates.",
        Notes="It has all that a weapon can have.",
    )
    write_spreadsheet("book/kit.csv", [["Accessory", "ACC"], ["Folding bipod", "1"], ["Sound suppressor", "-1"]])
    write_spreadsheet(
        "book/loads.csv", [["Ammunition", "Calibre", "PEN", "DC"], ["Armour-piercing", "5.56mm NATO", "9", "3"]]
    )
    make_book(everything, file_name="book/weapons.csv")
    pdf = render_deck(madminute.load("book"), cards_size="bridge", cards_design=design, theme=theme)
    assert min(iter_font_sizes(pdf)) == 6.5
    for expected in ("Sound suppressor", "BLAST", "Armour-piercing", "a weapon can have", "nothing nearer than 50"):
        assert expected in " ".join(extract_page_texts(pdf))


def test_weapons_with_no_cards_stop_a_build_only_if_cards_are_asked_for():
    book = make_book(make_weapon_row(Copies="0"), UZI)
    files = book.render(names=["luger"])
    assert "book.pdf" in files and "cards.pdf" not in files
    with pytest.raises(madminute.MadminuteError, match="no cards to make"):
        book.render("cards", names=["luger"])


def test_a_long_credit_line_is_on_the_back_and_the_key_card_and_adds_no_card():
    credit = "Licensed-x under the community licence of Lead and Chrome. " + "All rights are reserved. " * 4
    text = " ".join(extract_face_texts(make_weapon_row(), cards_credit=credit.strip(), cards_key_card=True))
    assert text.count("Licensed-x") == 3 and "continued" not in text.lower()


def collect_error_findings(**settings):
    with pytest.raises(madminute.MadminuteError) as error:
        render_deck(make_book(make_weapon_row()), **settings)
    return error.value.findings


@pytest.mark.parametrize("has_title_card", [False, True])
def test_a_credit_line_that_cannot_fit_is_reported_once_by_the_name_of_its_setting(has_title_card):
    credit = "All rights are reserved. " * 24
    [finding] = collect_error_findings(cards_credit=credit, cards_key_card=True, cards_title_card=has_title_card)
    assert finding.file == "madminute.toml"
    assert finding.message.startswith("The setting [cards] credit, “All rights are reserved.")


def test_an_overflowing_title_in_the_footer_is_reported_by_its_setting():
    findings = collect_error_findings(title="A long title " * 45, cards_key_card=True)
    assert {finding.message.partition(",")[0] for finding in findings} == {"The setting title"}


def test_the_hint_names_a_credit_line_that_makes_a_card_overflow():
    [finding] = collect_error_findings(cards_credit="All rights are reserved. " * 60)
    assert finding.weapon == "Luger" and "Shorten the setting [cards] credit" in finding.hint
