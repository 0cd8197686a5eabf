"""Cards, as the real PDFs and images show them."""

import io
import json
import shutil
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

import madminute
from madminute.config.settings import Settings
from madminute.renderers.cards.imposition import Imposition
from support.card_decks import render_densest_cards
from support.factories import (
    BOW,
    KNIFE,
    SAMPLE_DIRECTORY,
    SPECIAL_CHARACTERS,
    UZI,
    extract_page_texts,
    list_cells_and_codes,
    make_book,
    make_grid,
    make_weapon_row,
    write_spreadsheet,
    write_text_file,
)
from support.pdf_geometry import find_overlapping_text, find_text_box

MM = 72 / 25.4
LONGEST_NAME = " ".join(["Wmw"] * 22)


def make_numbered_book(count):
    return make_book(*(make_weapon_row(KNIFE, Name=f"Gun-{n}-x") for n in range(count)))


def list_character_boxes(page):
    text = page.get_textpage()
    return [text.get_charbox(n) for n in range(text.count_chars()) if text.get_text_range(n, 1).strip()]


def find_title_band(page, name):
    """Return the left, bottom, right and top of the band that `name` is printed on, in points."""
    text = page.get_textpage()
    left, bottom, right, top = text.get_charbox(sum(text.search(name).get_next()) - 1)
    x, y = (left + right) / 2, (bottom + top) / 2
    shapes = (shape.get_bounds() for shape in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]))
    # The clipped footer of the card above contains the point too.
    return min((s for s in shapes if s[0] < x < s[2] and s[1] < y < s[3]), key=lambda s: s[3] - s[1])


def test_a_front_has_the_whole_profile_and_a_back_what_a_player_needs():
    front, back = extract_page_texts(
        make_book(make_weapon_row(UZI, Notes="A note.", Source="Rulebook")).render("cards")["cards.pdf"]
    )
    for expected in ("Uzi", "SUBMACHINE GUN", "ACC +1 PEN 4 DC 2 ROF 2", "9mmP", "20/25/32", "200m/yd", "1kg/2.25lb",
                  "Average", "Jacket", "Common", "-1/2", "200/175/224", "$1,200", "A note.", "Rulebook"):  # fmt: skip
        assert expected in front
    for expected in (
        "Very Long 29 to 200",
        "Single shots 0, -1 -5, -6",
        "Remove the magazine 1",
        "Semi-automatic 68",
        "AMMUNITION",
    ):
        assert expected in back


def test_a_remark_clears_the_rule_under_its_heading():
    pdf = madminute.load(SAMPLE_DIRECTORY).render("cards", names=["Brown Bess"])["cards.pdf"]
    back = pypdfium2.PdfDocument(pdf)[1]
    heading_bottom, remark_top = find_text_box(back, "SECONDARY")[1], find_text_box(back, "Socket bayonet")[3]
    shapes = (shape.get_bounds() for shape in back.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]))
    rule_bottom = max(bottom for _, bottom, _, _ in shapes if bottom < heading_bottom)
    assert rule_bottom - remark_top > 1.5


def test_melee_weapons_and_bows_have_no_gun_fields():
    for weapon in (KNIFE, BOW):
        text = " ".join(extract_page_texts(make_book(weapon).render("cards")["cards.pdf"]))
        assert not {"CAL", "CAP", "RM", "RELOAD", "–"} & set(text.split())
    assert "While prone not allowed" in text


@pytest.mark.parametrize(
    ("size", "paper", "cards_per_sheet", "sheet"),
    [
        ("poker", "a4", 9, (595, 842)), ("poker", "letter", 9, (612, 792)), ("bridge", "a4", 10, (842, 595)),
        ("bridge", "letter", 9, (612, 792)), ("tarot", "a4", 4, (595, 842)), ("tarot", "letter", 4, (612, 792)),
    ],
)  # fmt: skip
def test_cards_are_true_size(size, paper, cards_per_sheet, sheet):
    pdf = make_numbered_book(cards_per_sheet + 1).render("cards", cards_size=size, paper=paper, cards_fronts_only=True)[
        "cards.pdf"
    ]
    first, _ = pypdfium2.PdfDocument(pdf)
    assert tuple(map(round, first.get_size())) == sheet
    corner, adjacent, last = (find_title_band(first, f"Gun-{n}-x") for n in (0, 1, cards_per_sheet - 1))
    width, height = {"poker": (180, 252), "bridge": (162, 252), "tarot": (198, 342)}[size]
    assert adjacent[0] - corner[0] == pytest.approx(width, abs=0.1)
    assert corner[3] - last[3] == pytest.approx(height * (2 if cards_per_sheet == 9 else 1), abs=0.1)


@pytest.mark.parametrize("flip", ["long-edge", "short-edge"])
@pytest.mark.parametrize(("paper", "bleed"), [("a4", 0), ("letter", 0), ("a4", 3), ("letter", 3)])
def test_backs_meet_their_fronts_on_a_part_filled_sheet_too(flip, paper, bleed):
    settings = {
        "cards_flip": flip,
        "paper": paper,
        "cards_bleed_mm": bleed,
        "cards_offset_x_mm": 2,
        "cards_offset_y_mm": -1,
    }
    sheets = list(pypdfium2.PdfDocument(make_numbered_book(11).render("cards", **settings)["cards.pdf"]))
    assert len(sheets) == 4
    width, height = sheets[0].get_size()
    flips_horizontally = (flip == "long-edge") == (height > width)
    for n in range(11):
        page_index = next(index for index in (0, 2) if sheets[index].get_textpage().search(f"Gun-{n}-x").get_next())
        front, back = (find_title_band(sheets[page_index + side], f"Gun-{n}-x") for side in (0, 1))
        # The band's top corner is a fixed distance from the card's.
        expected = (width - front[2], front[3]) if flips_horizontally else (front[0], height - front[3])
        actual = (back[0] - 2 * MM, back[3 if flips_horizontally else 1] - MM)
        assert actual == pytest.approx(expected, abs=0.1)


def test_a_folded_back_lies_beside_its_front():
    [page] = pypdfium2.PdfDocument(make_numbered_book(1).render("cards", cards_layout="fold")["cards.pdf"])
    text = page.get_textpage()
    search = text.search("Gun-0-x")
    front, back = (text.get_charbox(search.get_next()[0]) for _ in range(2))
    assert back[0] - front[0] == pytest.approx(180, abs=0.5)


def test_the_calibration_sheet_moves_with_the_offset():
    def find_scale_label(**settings):
        back = pypdfium2.PdfDocument(make_numbered_book(1).render("calibration", **settings)["calibration.pdf"])[
            1
        ].get_textpage()
        return back.get_charbox(back.search("+10").get_next()[0])

    assert find_scale_label(cards_offset_x_mm=3)[0] - find_scale_label()[0] == pytest.approx(3 * MM, abs=0.01)


@pytest.fixture(scope="module")
def worst_case_book(tmp_path_factory):
    worst_case = make_weapon_row(
        UZI,
        Name=LONGEST_NAME,
        CAP="100/200/300/1000/2000+1",
        Burst="3",
        RNG="3km/1.875mi",
        WT="1234.5kg/2721.5lb",
        Price="1,200,000 gold crowns",
        Notes="word " * 300,
        Source="credit " * 40,
        Type="HVY",
        Feed="belt",
    )
    directory = shutil.copytree(SAMPLE_DIRECTORY, tmp_path_factory.mktemp("project") / "raw")
    write_spreadsheet(directory / "worst_case.csv", make_grid(worst_case))
    return madminute.load(directory)


@pytest.mark.parametrize("size", ["poker", "bridge", "tarot"])
def test_all_text_stays_inside_the_safe_area_and_none_overlaps(worst_case_book, size):
    pdf = render_densest_cards(worst_case_book, LONGEST_NAME, cards_size=size)
    sheet = Imposition(Settings(cards_size=size))
    width, height, *_ = sheet.card_size
    left, bottom = (sheet.width - sheet.column_count * width) / 2, (sheet.height - sheet.row_count * height) / 2
    for page in pypdfium2.PdfDocument(pdf):
        for x, y, right, top in list_character_boxes(page):
            assert (x - left) % width >= 9 and (right - left) % width <= width - 9
            assert (y - bottom) % height >= 8.5 and (top - bottom) % height <= height - 9
        assert find_overlapping_text(page) == []


@pytest.mark.parametrize("fronts_only", [False, True])
def test_long_notes_continue_and_lose_no_word(fronts_only):
    words = [f"w{n}" for n in range(900)]
    pdf = make_book(make_weapon_row(Notes=" ".join(words))).render("cards", cards_fronts_only=fronts_only)["cards.pdf"]
    assert sorted(word for word in " ".join(extract_page_texts(pdf)).split() if word in set(words)) == sorted(words)


def test_text_that_cannot_fit_is_an_error_at_its_cell():
    with pytest.raises(madminute.DataError) as error:
        make_book(make_weapon_row(), make_weapon_row(Name="Endless " * 60)).render("cards")
    assert list_cells_and_codes(error.value) == [("A3", "does-not-fit")]


def test_a_character_that_no_font_has_is_an_error_until_a_font_is_added():
    book = make_book(make_weapon_row(Name="Наган ⅙"), make_weapon_row(Name="Nambu", Notes="南"))
    with pytest.raises(madminute.DataError) as error:
        book.render("cards")
    assert list_cells_and_codes(error.value) == [("R3", "missing-character")]
    assert "fonts" in error.value.findings[0].hint

    pen, font = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0)), pen.lineTo((500, 700)), pen.lineTo((1000, 0)), pen.closePath()
    font.setupGlyphOrder([".notdef", "south"])
    font.setupCharacterMap({ord("南"): "south"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "south": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (1000, 0), "south": (1000, 0)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangle", "styleName": "Regular", "psName": "Triangle"})
    font.setupOS2(), font.setupPost()
    font.save(write_text_file("fonts/triangle.ttf", ""))
    assert "南" in extract_page_texts(book.render("cards")["cards.pdf"])[0]


def test_special_characters_in_a_name_print_verbatim():
    files = make_book(make_weapon_row(Name=SPECIAL_CHARACTERS, Section=SPECIAL_CHARACTERS)).render(
        "cards", "sheets", "rules", title=SPECIAL_CHARACTERS
    )
    for pdf in files.values():
        assert SPECIAL_CHARACTERS.replace(" ", "") in "".join(extract_page_texts(pdf)).replace(" ", "")


def test_an_image_is_drawn_but_only_from_inside_the_project():
    write_text_file("book/madminute.toml", "")
    Image.new("RGB", (300, 200), "red").save("book/art.png")
    shutil.copy("book/art.png", "outside.png")
    Path("book/link.png").symlink_to("../outside.png")
    write_text_file("book/fake.png", "text")
    front = pypdfium2.PdfDocument(
        make_book(make_weapon_row(Image="art.png"), file_name="book/a.csv").render("cards")["cards.pdf"]
    )[0]
    assert len(list(front.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) == 1
    for name in ("../outside.png", str(Path("outside.png").resolve()), "link.png", "absent.png", "fake.png"):
        assert list_cells_and_codes(make_book(make_weapon_row(Image=name), file_name="book/a.csv")) == [
            ("R2", "bad-image")
        ]


@pytest.mark.parametrize(("printer", "size"), [("game-crafter", (825, 1125)), ("makeplayingcards", (822, 1122))])
def test_images_for_print_on_demand_have_bleed(printer, size):
    files = make_book(make_weapon_row()).render("png", png_printer=printer)
    images = {name: Image.open(io.BytesIO(data)).convert("RGB") for name, data in files.items()}
    assert {name: image.size for name, image in images.items()} == {
        "png/luger-front.png": size,
        "png/luger-back.png": size,
    }
    assert images["png/luger-front.png"].getpixel((0, 0)) == (0x1F, 0x25, 0x2D)


@pytest.mark.parametrize(("count", "sheets"), [(1, 1), (70, 2)])
def test_a_deck_for_tabletop_simulator(count, sheets):
    for template in ("card_front", "card_back"):
        write_text_file(f"templates/{template}.typ.j2", "")
    files = make_numbered_book(count).render("tts", tts_base_url="https://example.org/deck")
    [saved] = json.loads(files["tts/deck.json"])["ObjectStates"]
    cards = saved.get("ContainedObjects", [saved])
    assert (saved["Name"], len(saved["CustomDeck"])) == ("Card" if count == 1 else "DeckCustom", sheets)
    assert [card["Nickname"] for card in cards] == [f"Gun-{n}-x" for n in range(count)]
    assert count == 1 or saved["DeckIDs"] == [card["CardID"] for card in cards]
    # A sheet is filled with 69 cards before the next is started.
    assert [card["CardID"] for card in cards] == [*range(100, 169), 200][:count]
    for card in cards:
        sheet = saved["CustomDeck"][str(card["CardID"] // 100)]
        assert card["CardID"] % 100 < sheet["NumWidth"] * sheet["NumHeight"] - 1
    for sheet in saved["CustomDeck"].values():
        for url in (sheet["FaceURL"], sheet["BackURL"]):
            image = Image.open(io.BytesIO(files[url.replace("https://example.org/deck", "tts")]))
            assert (image.mode, image.size) == ("RGB", (400 * sheet["NumWidth"], 560 * sheet["NumHeight"]))


def test_an_overridden_mad_minute_is_not_contradicted_by_its_own_card():
    front, back = extract_page_texts(
        make_book(make_weapon_row(Mad_Minute="20", Override="Mad Minute: jams")).render("cards")["cards.pdf"]
    )
    assert ("MAD MINUTE 20" in front, "firing" in front, "MAD MINUTES" in back) == (True, False, False)


def test_a_sixteen_bit_image_keeps_its_greys_and_a_damaged_image_is_reported_at_its_cell():
    Image.new("I;16", (60, 40), 0x4000).save("grey.png")
    front = pypdfium2.PdfDocument(make_book(make_weapon_row(Image="grey.png")).render("cards")["cards.pdf"])[0]
    [art] = front.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert art.get_bitmap().to_pil().convert("L").getpixel((5, 5)) == pytest.approx(64, abs=1)
    for name in ("cut.png", "cut.jpg"):
        Image.effect_noise((200, 200), 50).save(name)
        Path(name).write_bytes(Path(name).read_bytes()[:5000])
        with pytest.raises(madminute.DataError) as error:
            make_book(make_weapon_row(Image=name)).render("cards")
        assert list_cells_and_codes(error.value) == [("R2", "bad-image")]


def test_a_deck_of_several_chunks_has_the_same_bytes_each_time(no_cache):
    first, second = (make_numbered_book(30).render("cards")["cards.pdf"] for _ in range(2))
    assert first == second
    assert len(pypdf.PdfReader(io.BytesIO(first), strict=True).pages) == 8


def test_an_overflow_is_reported_at_the_cell_it_came_from_though_another_cell_has_the_same_text():
    price = "1 " + "W" * 60
    with pytest.raises(madminute.DataError) as error:
        make_book(make_weapon_row(Name=price, Price=price)).render("cards")
    assert list_cells_and_codes(error.value) == [("P2", "does-not-fit")]


def test_a_bare_string_that_overflows_is_reported_at_the_weapons_name():
    write_text_file("templates/card_front.typ.j2", '{{ card.footer("", weapon.printed.price) }}')
    with pytest.raises(madminute.DataError) as error:
        make_book(make_weapon_row(Price="1 " + "W" * 60)).render("cards")
    assert list_cells_and_codes(error.value) == [("A2", "does-not-fit")]
