"""The order of names in an index."""

import re
import unicodedata
from functools import cache

from anyascii import anyascii

from madminute.config.languages import strip_region

_DIGITS = re.compile("[0-9]+")
# For each language, a basic letter and then the letters that follow it in the alphabet as separate letters.
_EXTRA_LETTERS = {
    **dict.fromkeys(["da", "nb", "nn", "no"], "zæøå"),
    **dict.fromkeys(["fi", "sv"], "zåäö"),
    **dict.fromkeys(["es", "gl"], "nñ"),
    "cs": "cč rř sš zž",
    "hu": "oö uü",
    "pl": "aą cć eę lł nń oó sś zźż",
    "ro": "aăâ iî sș tț",
    "tr": "cç gğ oö sş uü",
}
# `initial-of` in `book_listings.typ` recognises an extra letter by a private-use character before it.
_FIRST_RANK = 0xE000


def compute_index_sort_key(name: str, language: str) -> str:
    """Return a key for dictionary order: Ø among the Os, M2 before M16, and with no regard to case or punctuation."""
    extra_keys = _build_extra_letter_keys(strip_region(language))
    words = "".join(
        extra_keys.get(character.lower())
        or "".join(map(_normalize_character, unicodedata.normalize("NFKD", character))).casefold()
        for character in unicodedata.normalize("NFC", name)
    )
    words = " ".join(words.split())
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), words)


@cache
def _build_extra_letter_keys(language: str) -> dict[str, str]:
    return {
        letter: letters[0] + chr(_FIRST_RANK + rank) + letter
        for letters in _EXTRA_LETTERS.get(language, "").split()
        for rank, letter in enumerate(letters[1:])
    }


def _normalize_character(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Zs", "Pd") or character == "/":
        return " "
    if category[0] not in "LN":
        return ""
    # Other scripts keep their own order, after the Latin one.
    return anyascii(character) if unicodedata.name(character, "").startswith("LATIN") else character
