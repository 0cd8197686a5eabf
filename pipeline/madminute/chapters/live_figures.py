"""Replacing references such as `{Luger P08: Mad Minute}` with the values that they name."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from madminute.chapters.literal_text import mask_literal_text
from madminute.chapters.weapon_names import WeaponNameIndex
from madminute.findings import figure_codes
from madminute.findings.messages import format_suggestion, quote_value
from madminute.findings.problem import Problem
from madminute.models.catalogue import Catalogue, LiveFigure, replace_live_figures
from madminute.models.records.weapon import WeaponRecord
from madminute.presentation.columns import CUSTOM_KEY_PREFIX
from madminute.presentation.rule_tables import build_calibre_view
from madminute.presentation.weapon_view import build_weapon_view
from madminute.readers.tables.headers import match_header
from madminute_schemas.column import TableKind
from madminute_schemas.notation.text import DASH, normalize_equipment_name, normalize_line
from madminute_schemas.rule_tables import CALIBRES
from madminute_schemas.weapons import COLUMNS, WEAPONS

# `document` is a chapter or the blurb. All but `notes` are Markdown.
ProseKind = Literal["notes", "description", "document"]
PROSE_KEYS: tuple[ProseKind, ...] = ("notes", "description")
# Single braces that are not escaped. An editor's word wrap may put one line break between them.
REFERENCE = re.compile(r"(?<![{\\])\{(?P<head>[^{}\n]{1,250}+)(?:(?P<wrap>\n[ \t>]*+)(?P<tail>[^{}\n]{1,250}+))?\}")
# What the Markdown escaper leaves: `%%`, `==`, and a parenthesis that would complete a link.
_REMAINING_SYNTAX = re.compile(r"(?<=%)%|(?<==)=|^\(")
_LIST_NUMBER_END = re.compile(r"[.)](?:\s|$)")
_LINE_PREFIX = re.compile(r"(?:^|\n)[ \t>*+-]*\Z")
_MAX_LINE_PREFIX_LENGTH = 40


class ExpandedText(NamedTuple):
    text: str
    # Each problem, after the zero-based index of its line.
    problems: list[tuple[int, Problem]]


class _Value(NamedTuple):
    text: str
    weapon_id: str | None = None
    calibre: str | None = None


class FigureExpander:
    """Builds its indexes on first use, so that text without references costs nothing."""

    def __init__(self, catalogue: Catalogue, withheld_headers: Iterable[str] = ()) -> None:
        self._catalogue = catalogue
        unprintable_headers = (*withheld_headers, *(COLUMNS[key].header for key in PROSE_KEYS))
        self._unprintable_headers = set(map(normalize_equipment_name, unprintable_headers))

    def expand_text(self, text: str, kind: ProseKind, row_weapon: WeaponRecord | None = None) -> ExpandedText:
        """Replace each valid reference in `text`. One without a name, such as `{PEN}`, refers to `row_weapon`."""
        figures, problems = self.resolve_references(text, kind, row_weapon)
        return ExpandedText(replace_live_figures(text, figures), problems)

    def resolve_references(
        self, text: str, kind: ProseKind, row_weapon: WeaponRecord | None = None
    ) -> tuple[list[LiveFigure], list[tuple[int, Problem]]]:
        """Return the valid references in `text`, and the problems of the others as in `ExpandedText`."""
        if "{" not in text:
            return [], []
        figures: list[LiveFigure] = []
        problems: list[tuple[int, Problem]] = []
        counted_offset = line_index = 0
        for match in REFERENCE.finditer(mask_literal_text(text, is_cell=kind != "document")):
            content = normalize_line(f"{match['head']} {match['tail'] or ''}")
            result = self._resolve_reference(content, kind, row_weapon)
            if isinstance(result, Problem):
                line_index += text.count("\n", counted_offset, match.start())
                counted_offset = match.start()
                problems.append((line_index, result))
            elif result is not None:
                replacement = _format_replacement(normalize_line(result.text), match, kind)
                figures.append(LiveFigure(*match.span(), replacement, result.weapon_id, result.calibre))
        return figures, problems

    def _resolve_reference(
        self, content: str, kind: ProseKind, row_weapon: WeaponRecord | None
    ) -> _Value | Problem | None:
        """Return the value for the `content` of a pair of braces, or None if the braces are ordinary text."""
        name, _, header = (part.strip() for part in content.rpartition(":"))
        reference = quote_value(f"{{{content}}}")
        weapon_key = self._custom_keys.get(normalize_equipment_name(header)) or _find_column_key(WEAPONS, header)
        if not name:
            if kind == "document" or header != content:
                return None
            if not weapon_key:
                is_unprintable = normalize_equipment_name(header) in self._unprintable_headers
                return self._describe_unknown_column(reference, header) if is_unprintable else None
            if not row_weapon:
                return figure_codes.BAD_LIVE_FIGURE(
                    reference=reference,
                    reason="in the Notes of a load or an accessory, it must name a weapon or calibre",
                    hint="Put the name and a colon before the column.",
                )
            text = self._get_weapon_value(row_weapon, weapon_key)
            return _Value(text) if text else _describe_blank(reference, row_weapon.name, header)
        weapon, calibre = self._names.find_exact(name), self._catalogue.rule_set.calibre_index.find(name)
        calibre_key = _find_column_key(CALIBRES, header)
        if not (weapon_key or calibre_key):
            return self._describe_unknown_column(reference, header) if weapon or calibre else None
        if weapon:
            text = self._get_weapon_value(weapon, weapon_key)
            return _Value(text, weapon_id=weapon.id) if text else _describe_blank(reference, weapon.name, header)
        if calibre:
            text = self._calibre_cells[calibre].get(calibre_key or "", DASH)
            return _describe_blank(reference, calibre, header) if text == DASH else _Value(text, calibre=calibre)
        return self._describe_unknown_name(reference, name)

    def _get_weapon_value(self, weapon: WeaponRecord, key: str | None) -> str | None:
        line = build_weapon_view(weapon, self._catalogue.labels).get_column(key) if key else None
        return line.text if line else None

    def _describe_unknown_name(self, reference: str, name: str) -> Problem:
        weapon = self._names.find_closest_match(name)
        suggestion = f"Did you mean {weapon.name}? " if weapon else format_suggestion(name, self._calibre_spellings)
        return figure_codes.BAD_LIVE_FIGURE(
            reference=reference,
            reason=f"the book has no weapon or calibre called {quote_value(name)}",
            hint=f"{suggestion}If it was renamed, put the old name under Formerly.",
        )

    def _describe_unknown_column(self, reference: str, header: str) -> Problem:
        headers = [column.header for key, column in COLUMNS.items() if key not in PROSE_KEYS]
        headers += (key.removeprefix(CUSTOM_KEY_PREFIX) for key in self._custom_keys.values())
        return figure_codes.UNKNOWN_FIGURE_COLUMN(
            reference=reference, column=quote_value(header), suggestion=format_suggestion(header, headers)
        )

    @cached_property
    def _names(self) -> WeaponNameIndex:
        return WeaponNameIndex(self._catalogue.source_weapons)

    @cached_property
    def _custom_keys(self) -> dict[str, str]:
        """The view key of each custom column, by normalized header. The records have no withheld columns."""
        headers = {header: None for weapon in self._catalogue.source_weapons for header in weapon.extra}
        return {normalize_equipment_name(header): CUSTOM_KEY_PREFIX + header for header in headers}

    @cached_property
    def _calibre_cells(self) -> dict[str, dict[str, str]]:
        view = build_calibre_view(self._catalogue.rules.calibres, self._catalogue.labels)
        return {line.label: dict(line.cells) for line in view.lines}

    @cached_property
    def _calibre_spellings(self) -> dict[str, str]:
        calibres = self._catalogue.rules.calibres
        return {name.casefold(): name for calibre in calibres for name in (calibre.name, calibre.abbreviation)}


def _find_column_key(kind: TableKind, header: str) -> str | None:
    """Return the key for `header`. A qualifier other than a unit, as in `PEN (AP)`, names a different value."""
    match = match_header(kind, header)
    if match is None or match.column.key in PROSE_KEYS or (match.qualifier and not match.column.notation.takes_unit):
        return None
    return match.column.key


def _describe_blank(reference: str, name: str, header: str) -> Problem:
    return figure_codes.BAD_LIVE_FIGURE(
        reference=reference, reason=f"{name} has no {header}", hint="Fill in that column, or reword the sentence."
    )


def _format_replacement(value: str, match: re.Match[str], kind: ProseKind) -> str:
    """Return `value` as the text to put in place of `match`, such that Markdown parses it as plain text."""
    if kind == "notes":
        return value
    # This imports Jinja, which `check` does not otherwise need.
    from madminute.renderers.jinja.escaping import ESCAPERS_BY_LANGUAGE

    markdown = _REMAINING_SYNTAX.sub(r"\\\g<0>", ESCAPERS_BY_LANGUAGE["md"](value))
    prefix_start = max(0, match.start() - _MAX_LINE_PREFIX_LENGTH)
    is_line_start = _LINE_PREFIX.search(match.string, prefix_start, match.start())
    if value.isdigit() and is_line_start and _LIST_NUMBER_END.match(match.string, match.end()):
        # `4. ` would start a list.
        markdown = f"&#{ord(value[0])};{value[1:]}"
    # A comment retains the line break, so that later findings have the right line numbers.
    return f"{markdown}<!--{match['wrap']}-->" if match["wrap"] and kind == "document" else markdown
