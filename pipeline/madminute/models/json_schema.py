"""The JSON Schema of `weapons.json`, generated from the record types and the column declarations."""

from typing import Any

import msgspec

from madminute.models.records.export import FORMAT_VERSION, Export
from madminute_schemas.column import Column
from madminute_schemas.weapon_types import WEAPON_TYPES
from madminute_schemas.weapons import COLUMNS

JsonSchema = dict[str, Any]


def build_weapons_json_schema() -> JsonSchema:
    (root,), definitions = msgspec.json.schema_components([Export], ref_template="{name}")
    # A secondary attack is a weapon record, so this recursive reference cannot be inlined.
    definitions["WeaponRecord"]["properties"]["secondary_attacks"]["items"] = {}
    schema: JsonSchema = _resolve_references(root, definitions)
    schema["title"] = "madminute weapons"
    schema["properties"]["format"] = {"const": FORMAT_VERSION}

    fields = schema["properties"]["weapons"]["items"]["properties"]
    fields["secondary_attacks"]["items"] = {"$ref": "#/properties/weapons/items"}
    fields["family"]["enum"] = list(dict.fromkeys(kind.family for kind in WEAPON_TYPES.values()))
    for key, column in COLUMNS.items():
        fields[key] = {"title": column.header, "description": column.description, **fields[key]}
        for subschema in fields[key].get("anyOf", [fields[key]]):
            _add_column_constraints(subschema, column)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _resolve_references(node: Any, definitions: dict[str, JsonSchema]) -> Any:
    """Return `node` with each `$ref` replaced by its entry in `definitions`."""
    if isinstance(node, list):
        return [_resolve_references(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        node = definitions[node["$ref"]] | node
        # The title would be the name of a Python class.
        del node["$ref"], node["title"]
    return {name: _resolve_references(value, definitions) for name, value in node.items()}


def _add_column_constraints(subschema: JsonSchema, column: Column) -> None:
    """Add the codes or bounds of `column` to `subschema`, which is one of its field's types."""
    kind, vocabulary = subschema.get("type"), column.notation.vocabulary
    if vocabulary and kind == "string":
        subschema["enum"] = list(vocabulary.labels)
    elif vocabulary and kind == "array":
        subschema["items"]["enum"] = list(vocabulary.labels)
    elif column.bounds and kind in ("integer", "number"):
        subschema["minimum"], subschema["maximum"] = column.bounds
