"""Calling the rules and record builders directly, without files, pandera or rendering."""

import csv

import msgspec

from madminute.config.labels import load_labels
from madminute.models.weapons import build_weapon_record
from madminute.rules.attack import resolve_attack
from madminute.rules.rulebook import build_rules
from madminute.rules.situation import Situation
from madminute.validation.cell_parser import parse_cell
from madminute.validation.derivation.stat_derivation import WeaponDeriver
from madminute_schemas.equipment import EQUIPMENT_TABLES
from madminute_schemas.notation.text import normalize_key
from madminute_schemas.rule_tables import RULE_TABLES
from madminute_schemas.weapons import WEAPONS
from support.factories import make_book

CORE_RULES = build_rules(())


def parse_row(kind, row, rules=CORE_RULES):
    """Parse `row`, which maps headers to valid cell text, into the row type of `kind`."""
    values = dict.fromkeys(kind.columns)
    for header, text in row.items():
        column = kind.columns_by_spelling[normalize_key(header)]
        values[column.key], problem = parse_cell(column, str(text), None, rules.calibre_index.find)
        assert problem is None
    return kind.row_type(**values)


def make_rules(*csv_tables):
    """Return the core rules merged with `csv_tables`. Each table's first header selects its kind."""
    kinds = {kind.key_column.header: kind for kind in (*RULE_TABLES, *EQUIPMENT_TABLES)}
    custom_rows = []
    for table in csv_tables:
        kind = kinds[table.partition(",")[0]]
        custom_rows.append((kind, tuple(parse_row(kind, row) for row in csv.DictReader(table.splitlines()))))
    return build_rules(tuple(custom_rows))


def derive_weapon(row, rules=CORE_RULES):
    weapon, problems = WeaponDeriver(rules).derive(parse_row(WEAPONS, row, rules))
    assert [problem for problem in problems.values() if problem.severity == "error"] == []
    return weapon


def derive_record(row, rules=CORE_RULES, labels=None):
    """Return the record of `row` as decoded JSON."""
    record = build_weapon_record(rules, derive_weapon(row, rules), "weapon", (), "both", labels or load_labels())
    return msgspec.json.decode(msgspec.json.encode(record))


def compute_attack(row, metres, *modifiers, rules=CORE_RULES, **situation):
    return resolve_attack(rules, derive_weapon(row, rules), Situation(metres, modifiers=modifiers, **situation))


def collect_codes_by_row(rows):
    """Validate `rows` as one book, and return the list of finding codes for each row."""
    codes = {f"Weapon {index}": [] for index in range(len(rows))}
    for finding in make_book(*(row | {"Name": name} for row, name in zip(rows, codes, strict=True))).findings:
        codes[finding.weapon].append(finding.code)
    return list(codes.values())
