"""Resolving calibre names, abbreviations and aliases."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from madminute_schemas.notation.calibres import CalibreIndex
from madminute_schemas.rule_tables import Calibre


class SpellingConflict(NamedTuple):
    """A spelling that already belongs to another calibre."""

    spelling: str
    existing_calibre: str


def build_calibre_index(calibres: Iterable[Calibre]) -> CalibreIndex:
    return CalibreIndex((spelling, calibre.name) for calibre in calibres for _, spelling in calibre.list_spellings())


class CalibreNameResolver:
    """Indexes the `core` calibres and then the `custom` rows, and records spelling conflicts."""

    def __init__(self, core: Iterable[Calibre], custom: Mapping[int, Calibre]) -> None:
        self.index = build_calibre_index(core)
        # A row changes a core calibre under any of that calibre's names.
        self.names_by_row = {row: self.index.find(calibre.name) or calibre.name for row, calibre in custom.items()}
        # By row and column.
        self.conflicts: dict[tuple[int, str], SpellingConflict] = {}
        for row, calibre in custom.items():
            for key, spelling in calibre.list_spellings():
                existing_calibre = self.index.add(spelling, self.names_by_row[row])
                if existing_calibre != self.names_by_row[row]:
                    self.conflicts.setdefault((row, key), SpellingConflict(spelling, existing_calibre))

    def find_first_unknown(self, names: Iterable[str]) -> str | None:
        return next((name for name in names if not self.index.find(name)), None)
