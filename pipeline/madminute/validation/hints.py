"""Replacing the generic hint of an invalid-value finding with one that is specific to the cell's text."""

import re

from madminute.findings import cell_codes
from madminute.findings.finding import Finding
from madminute.rules.equipment import find_accessory
from madminute.rules.rate_of_fire import derive_automatic_rate
from madminute.rules.rulebook import Rules
from madminute.rules.stat_value import unwrap_stat
from madminute.validation.parsed_rows import ParsedRows
from madminute_schemas.notation.stats import parse_cyclic_rate
from madminute_schemas.notation.text import MAX_STAT_LENGTH, NotationError, normalize_key, normalize_stat
from madminute_schemas.notation.vocabularies import FEATURES

_INVALID_VALUE_CODES = (cell_codes.UNREADABLE_VALUE.code, cell_codes.UNKNOWN_CODE.code, cell_codes.OUT_OF_RANGE.code)
_ACCESSORY_KEYWORD = re.compile("bipod|tripod|mount|bayonet|scope|sight|silencer|suppressor|sling|stock|torch")
_ZERO = re.compile(r"[-+]?0(?:[.,]0+)?")
_TWO_RATES = re.compile(r"(.+?) ?(?:-|/| to | or ) ?([0-9].*)")
# By column key: a hint for each regular expression that the cell's text may match.
_HINTS_BY_COLUMN = {
    "type": {
        "mortar|launcher|cannon": "Its Type is HVY. Put cannon under Fires as, so that it has the right ranges.",
        "flame": "Its Type is HVY. Type its PEN, DC and ROF, and it needs no CAL or ACT.",
        "grenade|bomb": "A hand grenade is Type THR. Give its blast in a column headed Blast radius.",
    },
    "feed": {
        "internal|fixed|integral": "Say how it is filled: clip for stripper clips, en-bloc, or tube for one at a time.",
        "throw|discard|once|one.?(shot|use)": "If it is never reloaded, type disposable.",
        "tank|fuel|hose": "Leave Feed blank, and give the time in a column headed Reload Actions.",
    },
    "price": {"^[0-9]+/[0-9]+$": "Type one price. Shillings and pence are written like 2s 6d."},
}


def apply_specific_hints(rows: ParsedRows, rules: Rules) -> None:
    rows.findings = [_apply_specific_hint(rows, rules, finding) for finding in rows.findings]


def _apply_specific_hint(rows: ParsedRows, rules: Rules, finding: Finding) -> Finding:
    if finding.code not in _INVALID_VALUE_CODES or finding not in rows.cells_by_finding:
        return finding
    index, key = rows.cells_by_finding[finding]
    hint = _find_specific_hint(rules, key, normalize_stat(rows.get_raw_value(index, key))[:MAX_STAT_LENGTH])
    if hint is None:
        return finding
    updated_finding = finding._replace(hint=hint)
    rows.cells_by_finding[updated_finding] = (index, key)
    return updated_finding


def _find_specific_hint(rules: Rules, key: str, text: str) -> str | None:
    if key == "features":
        return _build_accessory_as_feature_hint(rules, text)
    if key == "rm" and _ZERO.fullmatch(text):
        return "If it has no recoil, leave RM blank and put recoilless under Features."
    if key == "rpm":
        return _build_two_cyclic_rates_hint(rules, text)
    for pattern, hint in _HINTS_BY_COLUMN.get(key, {}).items():
        if re.search(pattern, text.lower()):
            return hint
    return None


def _build_accessory_as_feature_hint(rules: Rules, text: str) -> str | None:
    try:
        unknown_feature = FEATURES.find_first_unknown(FEATURES.parse_codes(text)) or ""
    except NotationError:
        return None
    instruction = f"Move “{unknown_feature}” to a column headed Fitted"
    if find_accessory(rules, unknown_feature):
        return f"{instruction}: it is an accessory."
    if _ACCESSORY_KEYWORD.search(normalize_key(unknown_feature)):
        return f"{instruction}, and give it a row in a worksheet or file with the headers Accessory and ACC."
    return None


def _build_two_cyclic_rates_hint(rules: Rules, text: str) -> str | None:
    match = _TWO_RATES.fullmatch(text)
    if match is None:
        return None
    try:
        first, second = map(parse_cyclic_rate, match.groups())
    except NotationError:
        return None
    first_rof, second_rof = (unwrap_stat(derive_automatic_rate(rules, rate)) for rate in (first, second))
    if first_rof == second_rof:
        return f"Type one rate. Both {first} and {second} give automatic ROF {first_rof}."
    return f"Type one rate: {first} gives automatic ROF {first_rof}, and {second} gives {second_rof}."
