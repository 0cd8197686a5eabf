import io
import json
import re

import pytest
from PIL import Image

from madminute.renderers.typst.compiler import TypstCompiler
from support.factories import UZI, make_book, make_weapon_row, write_text_file

MAKAROV = "Пистолет Макарова"


def test_png_names_are_transliterated_and_unique_in_any_selection():
    book = make_book(make_weapon_row(Name=MAKAROV), make_weapon_row(Name="Наган"), make_weapon_row(Name="Nagan"))
    names = sorted(book.render("png", cards_fronts_only=True))
    assert names[2] == "png/pistolet-makarova-front.png"
    assert all(re.fullmatch("png/nagan-[0-9a-f]{8}-front.png", name) for name in names[:2]) and len(names) == 3
    assert set(book.render("png", names="Наган", cards_fronts_only=True)) < set(names)


def test_tts_sheet_url_changes_only_with_its_content_and_cards_have_profiles():
    def render_tts_cards(**cells):
        files = make_book(make_weapon_row(Name="[b]Luger", **cells), UZI).render("tts")
        return json.loads(files["tts/deck.json"])["ObjectStates"][0]["ContainedObjects"]

    (luger, uzi), (cheaper, _) = render_tts_cards(), render_tts_cards(Price="$5")
    before, after = luger["CustomDeck"]["1"], cheaper["CustomDeck"]["1"]
    assert (before["FaceURL"] == after["FaceURL"], before["BackURL"] == after["BackURL"]) == (False, True)
    assert uzi["Description"].startswith("SMG • AU • A • +1 • -1/2 •") and "200/175/224" in uzi["Description"]
    assert "[b]" not in luger["Nickname"]


@pytest.mark.parametrize(
    ("card_size", "png_size", "slot_size"),
    [("poker", (822, 1122), (400, 560)), ("bridge", (747, 1122), (369, 574)), ("tarot", (897, 1497), (330, 570))],
)
def test_card_images_have_exact_sizes_and_are_cropped_symmetrically(card_size, png_size, slot_size):
    write_text_file("templates/card_front.typ.j2", "#place(center + horizon, circle(radius: 36pt, fill: black))")
    files = make_book(make_weapon_row()).render("png", "tts", cards_size=card_size, png_printer="makeplayingcards")
    front = Image.open(io.BytesIO(files["png/luger-front.png"]))
    [sheet] = (Image.open(io.BytesIO(data)) for name, data in files.items() if name.startswith("tts/fronts"))
    assert (front.size, (sheet.width / 2, sheet.height / 2)) == (png_size, slot_size)
    assert front.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    for image in (front, sheet.crop((0, 0, *slot_size))):
        left, top, right, bottom = image.convert("L").point(lambda grey: grey < 128).getbbox()
        assert (left + right, top + bottom) == pytest.approx(image.size, abs=1)


def test_each_tts_slot_shows_its_own_card_across_chunks_even_with_fronts_only():
    for template, green in (("card_front", 0), ("card_back", 255)):
        source = f"#rect(width: 100%, height: 90%, fill: rgb(int({{{{ weapon.name | length }}}}), {green}, 0))"
        write_text_file(f"templates/{template}.typ.j2", source)
    files = make_book(*(make_weapon_row(Name="x" * length) for length in range(1, 31))).render(
        "tts", cards_fronts_only=True
    )
    cards = json.loads(files["tts/deck.json"])["ObjectStates"][0]["ContainedObjects"]
    assert len(cards) == 30
    for url_key, green in (("FaceURL", 0), ("BackURL", 255)):
        sheet = Image.open(io.BytesIO(files["tts/" + cards[0]["CustomDeck"]["1"][url_key]]))
        for card in cards:
            row, column = divmod(card["CardID"] % 100, 10)
            assert sheet.getpixel((400 * column + 200, 560 * row + 280)) == (len(card["Nickname"]), green, 0)
        # The hidden card's slot has the theme's band colour.
        assert sheet.getpixel((sheet.width - 1, sheet.height - 1)) == (0x1F, 0x25, 0x2D)


def test_png_and_tts_share_one_compilation(monkeypatch):
    sources, submit = [], TypstCompiler.submit
    monkeypatch.setattr(TypstCompiler, "submit", lambda self, source: sources.append(source) or submit(self, source))
    make_book(make_weapon_row(), UZI).render("png", "tts")
    assert sum(b"luger front" in source.data for source in sources) == 1
