"""Selecting weapons by type, section or name."""

from collections.abc import Callable, Iterable

from madminute.findings.errors import MadminuteError
from madminute.findings.messages import format_suggestion, quote_value
from madminute.models.catalogue import Catalogue
from madminute.models.records.weapon import WeaponRecord
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.notation.vocabularies import TYPES

FilterTerms = str | Iterable[str]
_MAX_LISTED_LABELS = 30


class WeaponSelector:
    """Indexes a catalogue once for repeated selections."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._indexes_by_id = {weapon_id: position for position, weapon_id in enumerate(catalogue.records)}
        # In a translated edition, a term may be in either language.
        weapons = [*catalogue.untranslated.weapons, *(catalogue.weapons if catalogue.original_catalogue else ())]
        self._types = _LabelIndex("type", catalogue.weapons, lambda weapon: weapon.type)
        self._sections = _LabelIndex("section", weapons, lambda weapon: weapon.section_title)
        self._names = _LabelIndex("name", weapons, lambda weapon: weapon.name)

    def select(self, types: FilterTerms = (), sections: FilterTerms = (), names: FilterTerms = ()) -> Catalogue:
        """Return the weapons that match one term of each non-empty argument.

        Raise `MadminuteError` if a term, or the combination, matches no weapon.
        """
        codes = [TYPES.parse_code(part.strip()) for term in _to_list(types) for part in term.split(",")]
        filters = ((self._types, codes), (self._sections, _to_list(sections)), (self._names, _to_list(names)))
        matches = [
            {weapon.id for term in terms for weapon in index.find_weapons(term)} for index, terms in filters if terms
        ]
        ids = set.intersection(*matches) if matches else set(self._indexes_by_id)
        if not ids:
            raise MadminuteError("No weapon matches the type, section and name together.")
        return self._catalogue.create_subset(sorted(ids, key=self._indexes_by_id.__getitem__))


class _LabelIndex:
    """Weapons grouped by their case-folded type, section or name."""

    def __init__(
        self, label_kind: str, weapons: Iterable[WeaponRecord], get_label: Callable[[WeaponRecord], str]
    ) -> None:
        self._label_kind, self._get_label = label_kind, get_label
        self._groups: dict[str, list[WeaponRecord]] = {}
        for weapon in weapons:
            self._groups.setdefault(get_label(weapon).casefold(), []).append(weapon)

    def find_weapons(self, term: str) -> list[WeaponRecord]:
        """Return the weapons whose label equals `term`, or else matches it without spacing and punctuation."""
        if term.casefold() in self._groups:
            return self._groups[term.casefold()]
        normalized_term = normalize_key(term)
        loose_matches = [
            label
            for label in self._groups
            if normalized_term and self._is_loose_match(normalized_term, normalize_key(label))
        ]
        if not loose_matches:
            raise self._create_no_match_error(term)
        return [weapon for label in loose_matches for weapon in self._groups[label]]

    def _is_loose_match(self, term: str, label: str) -> bool:
        """Return whether `term` equals `label` or, for a name, is a substring of it."""
        return term in label if self._label_kind == "name" else term == label

    def _create_no_match_error(self, term: str) -> MadminuteError:
        labels = [self._get_label(weapons[0]) for weapons in self._groups.values()]
        hint = format_suggestion(term, labels)
        if self._label_kind != "name":
            hint += f"The book has: {', '.join(labels[:_MAX_LISTED_LABELS])}."
        return MadminuteError(f"No weapon has the {self._label_kind} {quote_value(term)}. {hint}".strip())


def _to_list(terms: FilterTerms) -> list[str]:
    return [terms] if isinstance(terms, str) else list(terms)
