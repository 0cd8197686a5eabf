"""The types that declare a column and a table."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from madminute_schemas.notation import text
from madminute_schemas.notation.vocabularies import Vocabulary

Dtype = Literal["string", "category", "boolean", "Int64", "float64", "object"]
# Where a weapon's column is printed:
# - identity: its name and kind.
# - headline: large, on its card and in its entry.
# - details: on its card, in its entry, and under its profile unless the profile has it.
# - logistics: in the foot of its card, and in its entry.
# - technical: in the catalogue, and wherever a setting names it.
# - notes: as prose.
# - editorial: only where a setting names it, or as part of another line.
ColumnGroup = Literal["identity", "headline", "details", "logistics", "technical", "notes", "editorial"]


@dataclass(frozen=True)
class ColumnPart:
    """One column of a DataFrame. A compound value is spread over several, as WT is over `wt.kg` and `wt.lb`."""

    dtype: Dtype
    # The label's suffix after `key.`. It is empty unless the value is compound.
    name: str = ""
    extract: Callable[[Any], Any] = lambda value: value
    # Returns the numbers to check against the column's bounds, if the part is not a single number.
    extract_bounded_values: Callable[[Any], tuple[float, ...]] | None = None
    is_bounded: bool = True


@dataclass(frozen=True, eq=False, kw_only=True)
class Notation:
    """How one type of value is parsed, formatted and stored in a DataFrame."""

    parse: Callable[..., Any]
    format_value: Callable[[Any], str] = str
    parts: tuple[ColumnPart, ...]
    normalize_text: Callable[[str], str] = text.normalize_stat
    # Whether normalized text denotes a blank cell.
    is_blank: Callable[[str], bool] = text.is_blank_value
    vocabulary: Vocabulary | None = None
    # Whether `parse` takes the default unit from the header or the settings.
    takes_unit: bool = False
    # Whether a value is a plausible original of a cell that a spreadsheet converted to a date.
    is_plausible: Callable[[Any], bool] = lambda _value: True

    @property
    def is_text(self) -> bool:
        return self.normalize_text is not text.normalize_stat

    @property
    def is_numeric(self) -> bool:
        """Whether values are parsed as numbers, and not as text, codes or calibres."""
        return not (self.is_text or self.vocabulary or self.parse is str)


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    notation: Notation
    description: str
    group: ColumnGroup = field(default="details", kw_only=True)
    examples: str = field(default="", kw_only=True)
    # Other headers, separated by commas.
    aliases: str = field(default="", kw_only=True)
    # Aliases that the manual omits.
    unlisted_aliases: tuple[str, ...] = field(default=(), kw_only=True)
    bounds: tuple[float, float] | None = field(default=None, kw_only=True)
    bounds_text: str = field(default="", kw_only=True)
    # The inputs from which a blank cell is derived, as a phrase for messages.
    derived_from: str = field(default="", kw_only=True)
    # The field's name in the row type. `TableKind` fills it in.
    key: str = field(default="", kw_only=True)

    @cached_property
    def parts(self) -> dict[str, ColumnPart]:
        """The DataFrame columns, by label."""
        return {f"{self.key}.{part.name}" if part.name else self.key: part for part in self.notation.parts}

    def is_part_within_bounds(self, part: ColumnPart, part_value: Any) -> bool:
        if self.bounds is None or part_value is None or not part.is_bounded:
            return True
        numbers = part.extract_bounded_values(part_value) if part.extract_bounded_values else (part_value,)
        return all(self.bounds[0] <= number <= self.bounds[1] for number in numbers)

    def is_within_bounds(self, value: Any) -> bool:
        return all(self.is_part_within_bounds(part, part.extract(value)) for part in self.notation.parts)

    @property
    def spellings(self) -> list[str]:
        return [self.header, *filter(None, self.aliases.split(", ")), *self.unlisted_aliases]

    @property
    def bounds_description(self) -> str:
        """The bounds as a phrase for messages and the manual."""
        if self.bounds is None:
            return ""
        minimum, maximum = self.bounds
        return self.bounds_text or f"from {minimum:,} to {maximum:,}"

    @property
    def allowed_values_description(self) -> str:
        """The codes, or the bounds and examples, as a phrase for messages and the manual."""
        if self.notation.vocabulary:
            labels = self.notation.vocabulary.labels
            return ", ".join(f"{code} ({word.lower()})" if code.isupper() else code for code, word in labels.items())
        examples = f"such as {self.examples}" if self.examples else ""
        return ", ".join(filter(None, [self.bounds_description, examples]))


@dataclass(frozen=True, eq=False)
class TableKind:
    """A kind of table. Its row type declares each column once, as `Annotated[type, Column(...)]`."""

    name: str
    row_type: type[NamedTuple]
    # The columns that a row must fill unless it changes a core row. The first column names the row.
    required: tuple[str, ...] = ()
    # Whether the table affects only warnings. A change to such a table is not a house rule.
    is_advisory: bool = False

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {key: replace(hint.__metadata__[0], key=key) for key, hint in self.row_type.__annotations__.items()}

    @cached_property
    def key_column(self) -> Column:
        return next(iter(self.columns.values()))

    @cached_property
    def columns_by_spelling(self) -> dict[str, Column]:
        return {
            text.normalize_key(spelling): column for column in self.columns.values() for spelling in column.spellings
        }
