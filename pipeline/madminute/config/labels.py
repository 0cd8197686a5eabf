"""The labels table: every label and phrase that is printed for a book's readers."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

import madminute_templates
from madminute.config.languages import ENGLISH, strip_region
from madminute_schemas.equipment import EQUIPMENT_TABLES
from madminute_schemas.notation import vocabularies
from madminute_schemas.notation.stats import BY_SHOT
from madminute_schemas.notation.text import normalize_line
from madminute_schemas.weapons import WEAPONS

LABELS_DIRECTORY = Path(madminute_templates.__file__).parent / "labels"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
# The `Label` of a row that translates one of the book's or the rule tables' texts, and is identified by its `Original`.
TEXT_LABEL = "text"
_ENGLISH_NUMBER = re.compile(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")
# The languages in which a noun has a capital in mid-sentence.
_CAPITALIZING_LANGUAGES = ("de", "gsw", "lb", "nds")


class Labels:
    """Label texts by key, and the conventions of their `language`. A text may hold `{name}` placeholders."""

    def __init__(self, texts: Mapping[str, str], language: str = ENGLISH) -> None:
        self._texts, self.language = texts, language
        self.is_english = strip_region(language) == ENGLISH

    def __contains__(self, key: str) -> bool:
        return key in self._texts

    def format(self, key: str, /, **values: object) -> str:
        """Return the text for `key` with its placeholders replaced by `values`.

        A label with plural forms has rows such as `key.one` and `key.other`, and the value `count` selects one.
        """
        if key not in self._texts and "count" in values:
            key = self._select_plural_key(key, str(values["count"]))
        text = self._texts[key]
        return PLACEHOLDER.sub(lambda match: str(values[match[1]]), text) if values else text

    def format_list(self, items: Iterable[str]) -> str:
        """Join `items` as in `a, b and c`."""
        *first_items, last_item = items
        return self.format("list", first=", ".join(first_items), last=last_item) if first_items else last_item

    def join_items(self, items: Iterable[str]) -> str:
        """Join `items` as in `a; b; c`."""
        return self.format("list.separator").join(items)

    def format_number(self, number: float) -> str:
        return self.convert_numbers(f"{number:,}")

    def convert_numbers(self, notation: str) -> str:
        """Convert the separators of each number in `notation`, such as `1,200m/yd`, from the English ones."""
        if self.is_english:
            return notation
        from madminute.config.locale_formats import convert_number

        return _ENGLISH_NUMBER.sub(lambda match: convert_number(match[0], self.language), notation)

    def translate(self, original: str) -> str:
        """Return the translation of a text that has no key, such as a range band's name, or else `original`."""
        return self._texts.get(to_text_key(original), original)

    def to_lower_case(self, text: str) -> str:
        """Return the noun phrase `text` as it is written in mid-sentence."""
        return text if strip_region(self.language) in _CAPITALIZING_LANGUAGES else text.lower()

    def _select_plural_key(self, key: str, count: str) -> str:
        """`count` may have group separators, or be several numbers with slashes between."""
        category = "one" if count == "1" else "other"
        if category == "other" and not self.is_english and "/" not in count:
            from madminute.config.locale_formats import get_plural_category

            category = get_plural_category(int(re.sub(r"\D", "", count) or 0), self.language)
        return f"{key}.{category}" if f"{key}.{category}" in self._texts else f"{key}.other"


def to_text_key(original: str) -> str:
    """Return the key of the translation of `original`, which ignores spacing."""
    return f"{TEXT_LABEL}:{normalize_line(original)}"


@cache
def load_labels(units: str = "both") -> Labels:
    """Load the English labels."""
    return create_labels({}, ENGLISH, units)


def create_labels(texts: Mapping[str, str], language: str, units: str) -> Labels:
    """Return `texts` over the English labels. `units` is the setting that selects the text of `distance_unit`."""
    texts = {**load_built_in_texts(ENGLISH), **texts}
    aliases = {"distance_unit": texts[f"distance_unit.{units}"], to_text_key(BY_SHOT): texts["pen.by_shot"]}
    return Labels(texts | aliases, language)


@cache
def load_built_in_texts(language: str) -> Mapping[str, str]:
    """Return the texts that are shipped for `language`, by key. It is empty for most languages."""
    texts = dict(_iter_declared_labels()) if language == ENGLISH else {}
    for path in sorted((LABELS_DIRECTORY / language).glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                texts[to_text_key(row["Original"]) if row["Label"] == TEXT_LABEL else row["Label"]] = row["Text"]
    return texts


def _iter_declared_labels() -> Iterator[tuple[str, str]]:
    """Yield the rows that follow from the column declarations, such as `weapons.rel` and `weapons.rel.A`."""
    for kind in (WEAPONS, *EQUIPMENT_TABLES):
        for key, column in kind.columns.items():
            yield f"{kind.name}.{key}", column.header
            if vocabulary := column.notation.vocabulary:
                yield from ((f"{kind.name}.{key}.{code}", text) for code, text in vocabulary.labels.items())
    yield from ((f"weapons.type.{code}", text) for code, text in vocabularies.MACHINE_GUNS.labels.items())
