"""Finding a calibre by any of its names."""

import re
from collections.abc import Iterable

from madminute_schemas.notation.text import find_closest_matches, normalize_stat

_DIAMETER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_BARE_DIAMETER = re.compile(rf"({_DIAMETER.pattern})(?:mmr?|cal\.?|calibre|caliber)?")
_AS_NUMBER = re.compile(r"0[.,]([0-9]+)")


def normalize_calibre_name(name: str) -> str:
    """Return the lookup key for `name`, which ignores case, spaces, the form of `x` and a leading point."""
    key = normalize_stat(name).casefold().replace(" ", "").replace("×", "x").replace("х", "x").replace("*", "x")
    key = re.sub(r"(?<=[0-9]),(?=[0-9])", ".", key)
    key = re.sub(r"mm(?=x[0-9])|(?<=[a-z])[-.]|-(?=[a-z])|^0?\.(?=[0-9])", "", key)
    return re.sub(r"(x[0-9]+)mm", r"\1", key)


class CalibreIndex:
    def __init__(self, spellings: Iterable[tuple[str, str]]) -> None:
        """Index the (spelling, calibre) pairs in `spellings`. The first calibre with a spelling keeps it."""
        self._calibres: dict[str, str] = {}
        self._diameters: dict[str, dict[str, None]] = {}
        for spelling, calibre in spellings:
            self.add(spelling, calibre)

    def add(self, spelling: str, calibre: str) -> str:
        """Index `spelling` for `calibre` unless it is taken. Return the calibre that `spelling` resolves to."""
        key = normalize_calibre_name(spelling)
        if diameter := _DIAMETER.match(key):
            self._diameters.setdefault(diameter[0], {})[calibre] = None
        return self._calibres.setdefault(key, calibre)

    def find(self, text: str) -> str | None:
        if is_ambiguous_decimal(text):
            return None
        if calibre := self._calibres.get(normalize_calibre_name(text)):
            return calibre
        halves = {self._calibres.get(normalize_calibre_name(half)) for half in text.removesuffix(")").split("(")}
        return halves.pop() if len(halves) == 1 else None

    def find_by_bare_diameter(self, text: str) -> list[str]:
        """Return the calibres that `text` could mean, if it is only a diameter such as `.45`."""
        match = _BARE_DIAMETER.fullmatch(normalize_calibre_name(text))
        if not match:
            return []
        diameters = [match[1]]
        if is_ambiguous_decimal(text):
            diameters += [match[1].ljust(2, "0"), match[1].ljust(3, "0")]
        return list(dict.fromkeys(name for diameter in diameters for name in self._diameters.get(diameter, ())))

    def find_with_same_diameter(self, text: str) -> list[str]:
        diameter = _DIAMETER.match(normalize_calibre_name(text))
        return list(self._diameters.get(diameter[0], ())) if diameter else []

    def find_similar(self, text: str, min_similarity_percent: int = 75) -> list[str]:
        keys = find_closest_matches(
            normalize_calibre_name(text), self._calibres.keys(), min_similarity_percent=min_similarity_percent, limit=3
        )
        return list(dict.fromkeys(self._calibres[key] for key in keys))


def is_ambiguous_decimal(text: str) -> bool:
    """Return whether `text` is a number such as 0.38, to which a spreadsheet converts both .38 and .380."""
    match = _AS_NUMBER.fullmatch(text)
    return match is not None and len(match[1]) < 3
