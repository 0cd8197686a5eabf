"""The public pandera schemas, alone and as the source of the findings."""

import os
import subprocess
import sys

import pandas as pd
import pandera.pandas as pa
import pytest
from pandera.errors import SchemaErrors

import madminute
import madminute_schemas
from madminute.rules.rulebook import build_rules
from madminute.validation.weapon_messages import build_weapon_problem_factories
from madminute_schemas import range_schema, weapon_schema
from madminute_schemas.pandera_schemas.dataframes import build_dataframe
from madminute_schemas.pandera_schemas.rule_tables import SCHEMA_BUILDERS
from madminute_schemas.rule_tables import RULE_TABLES
from support.factories import (
    CASES_DIRECTORY,
    SAMPLE_DIRECTORY,
    collect_finding_codes,
    make_book,
    make_weapon_row,
    write_text_file,
)

LUGER = {"name": "Luger", "type": "HG", "act": "SL", "cal": "9mm Parabellum", "cap.sizes": [8]}


def collect_failed_checks(schema, *rows):
    try:
        schema.validate(pd.DataFrame(rows), lazy=True)
    except SchemaErrors as errors:
        return set(errors.failure_cases["check"])
    return set()


def run_python(code, **environment):
    result = subprocess.run([sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_external_dataframe_is_validated_and_coerced():
    valid = weapon_schema().validate(pd.DataFrame([LUGER | {"acc": 1, "wt.kg": 1}]))
    assert [str(valid[label].dtype) for label in ("type", "acc", "wt.kg")] == ["category", "Int64", "float64"]


def test_book_dataframe_passes():
    frame = madminute.load(SAMPLE_DIRECTORY).to_dataframe()
    assert set(weapon_schema().columns) <= set(frame.columns)
    assert len(weapon_schema().validate(frame, lazy=True)) == len(frame)


@pytest.mark.parametrize(
    ("change", "check"),
    [
        ({"rel": "Z"}, "REL is one of its codes"),
        ({"acc": 9}, "ACC is from -5 to +5"),
        ({"pen": "lots"}, "PEN is from 0 to 100"),
        ({"cap.sizes": [8, 0]}, "CAP is from 1 to 10,000"),
        ({"features": ["shiny"]}, "Features lists only its codes"),
        ({"rm": -1}, "only automatics have RM"),
        ({"feed": "clip"}, "Feed clip has the size of one Clip"),
        ({"name": None}, "not_nullable"),
    ],
)
def test_a_failed_check_is_named_for_its_rule(change, check):
    assert collect_failed_checks(weapon_schema(), LUGER | change) == {check}


def test_calibres_are_checked_when_they_are_given():
    assert collect_failed_checks(weapon_schema(calibres=["12-gauge"]), LUGER) == {"CAL is a known calibre"}


def test_missing_required_column_fails():
    assert [label for label, column in weapon_schema().columns.items() if column.required] == ["name", "type"]
    assert "column_in_dataframe" in collect_failed_checks(weapon_schema(), {"name": "Luger"})
    assert collect_failed_checks(range_schema(), {"name": "Close", "up_to": 12}) == {"column_in_dataframe"}


@pytest.mark.parametrize("name", madminute_schemas.__all__)
def test_every_schema_is_typed_and_takes_no_arguments(name):
    schema = getattr(madminute_schemas, name)()
    assert isinstance(schema, pa.DataFrameSchema)
    assert all(column.dtype is not None for column in schema.columns.values())


@pytest.mark.parametrize("kind", RULE_TABLES, ids=lambda kind: kind.name)
def test_core_table_passes_its_schema(kind):
    rows = build_rules(()).tables[kind].values()
    frame = build_dataframe(kind, {key: [getattr(row, key) for row in rows] for key in kind.columns})
    assert len(SCHEMA_BUILDERS[kind]().validate(frame, lazy=True)) == len(rows) > 0


def test_every_weapon_row_check_has_a_message():
    assert {metadata.row_check for metadata in weapon_schema(accessories=[]).metadata.values()} == set(
        build_weapon_problem_factories(build_rules(()))
    )


@pytest.mark.parametrize(
    ("table", "weapon", "code"),
    [
        ("", make_weapon_row(REL="Z"), "unknown-code"),
        ("", make_weapon_row(ACC="+9"), "out-of-range"),
        ("", make_weapon_row(RM="-1"), "not-applicable"),
        ("", make_weapon_row(WT="100kg"), "unlikely-figure"),
        ("Rule,Value\nbelt,0", make_weapon_row(), "out-of-range"),
        ("Range band,Up to\nClose,25", make_weapon_row(), "rules-disagree"),
        ("Recoil up to,Handgun ROF\n9,1", make_weapon_row(), "missing-value"),
        ("ROF level,ROF\n7,99", make_weapon_row(), "out-of-range"),
        ("Modifier,Value\nlaser,3", make_weapon_row(), "not-applicable"),
        ("Shot size,PEN\nSlug,6\nslug,7", make_weapon_row(), "duplicate"),
        ("Melee example,PEN\nPike,3", make_weapon_row(), "missing-value"),
        ("Likely for,Least kg\nMEL,99", make_weapon_row(), "rules-disagree"),
        ("Calibre,PEN,Aliases\nWildcat,4,.45 ACP", make_weapon_row(), "duplicate"),
    ],
)
def test_findings_disappear_when_pandera_validation_is_stubbed(table, weapon, code, monkeypatch):
    if table:
        write_text_file("rules/custom.csv", table + "\n")
    assert collect_finding_codes(weapon) == [code]
    monkeypatch.setattr(pa.DataFrameSchema, "validate", lambda _schema, frame, **_options: frame)
    assert collect_finding_codes(weapon) == []


def test_integer_that_overflows_its_dtype_is_out_of_range():
    assert [finding.code for finding in make_book(make_weapon_row(ACC="9" * 30, Produced="-" + "9" * 30)).findings] == [
        "out-of-range"
    ] * 2


def test_package_imports_pandas_lazily_and_never_the_pipeline():
    code = """
import sys, madminute_schemas, madminute_schemas.rule_tables
print("pandas" in sys.modules)
madminute_schemas.weapon_schema(), madminute_schemas.calibre_schema()
print("pandas" in sys.modules, "madminute" in sys.modules)
"""
    assert run_python(code).split() == ["False", "True", "False"]


@pytest.mark.parametrize(
    ("preamble", "depth"), [("", "misspelt"), ("import pandera.pandas", "SCHEMA_ONLY")], ids=["alone", "after pandera"]
)
def test_panderas_environment_variables_change_nothing(preamble, depth):
    path = CASES_DIRECTORY / "errors.csv"
    code = f"{preamble}\nimport madminute\nprint(*(each.code for each in madminute.load({str(path)!r}).findings))"
    output = run_python(
        code, PANDERA_VALIDATION_ENABLED="False", PANDERA_VALIDATION_DEPTH=depth, PANDERA_USE_NARWHALS_BACKEND="True"
    )
    assert output.split() == [finding.code for finding in madminute.load(path).findings]
