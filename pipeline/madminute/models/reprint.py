"""The subset of a deck to reprint."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from madminute.models.catalogue import Catalogue

# The ids of the title and key cards. No weapon id has two consecutive hyphens.
TITLE_CARD_ID, KEY_CARD_ID = "deck--title", "deck--key"


@dataclass(frozen=True, eq=False)
class Reprint(Catalogue):
    """A catalogue subset that can include the title and key cards, and can have no weapons."""

    # How many to print of each card, by its id.
    copies: Mapping[str, int] = field(default_factory=dict)


def create_reprint(catalogue: Catalogue, copies: Mapping[str, int]) -> Reprint:
    subset = catalogue.filter_weapons(lambda weapon: weapon.id in copies)
    contents = {catalogue_field.name: getattr(subset, catalogue_field.name) for catalogue_field in fields(Catalogue)}
    contents["parent_catalogue"] = catalogue.full_catalogue
    return Reprint(**contents, copies=copies)
