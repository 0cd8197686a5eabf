"""A custom template's JSON or TOML output must parse."""

import json
import re
from pathlib import Path

import pytest

from support.factories import ROOT, UZI, make_grid, make_weapon_row, run_cli, write_spreadsheet, write_text_file


def build_export(template_name, source):
    write_spreadsheet("raw/weapons.csv", make_grid(make_weapon_row(), UZI))
    write_text_file("madminute.toml", "")
    write_text_file(f"templates/{template_name}", source)
    return run_cli("build", "--only", "json" if template_name == "weapons.json.j2" else "foundry")


@pytest.mark.parametrize(
    ("template_name", "source"),
    [
        ("foundry.json.j2", '[{% for w in weapons %}{"name":{{ w.name }}}{{ "," if not loop.last }}{% endfor %}]'),
        ("foundry.json.j2", "[{% for w in weapons %}{{ w.name }},{% endfor %}]"),
        ("foundry.json.j2", "[NaN]"),
        ("weapons.json.j2", '{"name": "{{ weapons[0].name }}"}'),
        ("foundry.toml.j2", 'name = "{{ weapons[0].name }}"'),
    ],
)
def test_unparsable_output_is_an_error_that_names_the_template(template_name, source):
    result = build_export(template_name, source)
    assert result.exit_code == 2
    assert f"templates/{template_name}" in result.output and "output is not valid" in result.output
    assert not Path("build", template_name.removesuffix(".j2")).exists()


def test_the_manuals_separator_example_writes_valid_json():
    manual = (ROOT / "docs" / "templates.md").read_text(encoding="utf-8")
    [source] = re.findall(r"```jinja\n(\[.*?)```", manual, flags=re.DOTALL)
    assert build_export("foundry.json.j2", source).exit_code == 0
    assert [item["name"] for item in json.loads(Path("build/foundry.json").read_bytes())] == ["Luger", "Uzi"]
