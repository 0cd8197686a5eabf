"""The card numbers in the digests of card images."""

from madminute.output.fingerprint import InputFingerprint
from support.factories import KNIFE, LUGER, get_checked_book, make_book


def test_integral_weapon_takes_no_card_number():
    def compute_card_digest(*preceding_weapons):
        book = get_checked_book(make_book(*preceding_weapons, LUGER))
        return InputFingerprint(book).compute_digest("png", "png/luger-front.png")

    assert compute_card_digest(KNIFE | {"Features": "integral"}) == compute_card_digest()
    assert compute_card_digest(KNIFE) != compute_card_digest()
