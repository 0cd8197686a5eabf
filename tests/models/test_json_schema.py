import json

import pytest
from jsonschema import Draft202012Validator

from madminute.models.json_schema import build_weapons_json_schema
from madminute_schemas.weapons import COLUMNS
from support.direct_rules import derive_record
from support.factories import CASES_DIRECTORY, STORED_RELEASES, UZI

SCHEMA = build_weapons_json_schema()
FIELDS = SCHEMA["properties"]["weapons"]["items"]["properties"]


def test_schema_is_valid_and_accepts_the_stored_exports():
    Draft202012Validator.check_schema(SCHEMA)
    for release in STORED_RELEASES:
        Draft202012Validator(SCHEMA).validate(json.loads((CASES_DIRECTORY / release / "weapons.json").read_bytes()))


def test_every_weapon_field_has_a_description():
    assert [name for name, field in FIELDS.items() if not field.get("description")] == []
    for key, column in COLUMNS.items():
        assert FIELDS[key]["title"] == column.header
        # The cell holds a name, but the field an id.
        assert key == "based_on" or FIELDS[key]["description"] == column.description


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("type", "LASER"),
        ("type", None),
        ("rel", "Z"),
        ("features", ["gold-plated"]),
        ("family", "cutlery"),
        ("acc", 6),
        ("rm", 0.5),
        ("pen", "deep"),
        ("cap", {"sizes": [20]}),
        ("origins", {"pen": {"origin": "guessed", "working": []}}),
    ],
)
def test_schema_rejects_an_invalid_code_value_or_shape(field, value):
    export = {"format": 1, "title": "Guns", "house_rules": [], "weapons": [derive_record(UZI)]}
    validator = Draft202012Validator(SCHEMA)
    assert validator.is_valid(export)
    export["weapons"][0][field] = value
    assert not validator.is_valid(export)
