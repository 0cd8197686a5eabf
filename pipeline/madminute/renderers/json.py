"""The `json` output: `weapons.json` and its schema."""

from collections.abc import Iterator

import msgspec

from madminute.models.json_schema import build_weapons_json_schema
from madminute.renderers.jinja.template_variables import WeaponDict
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import RenderResult
from madminute.renderers.safe_code import SafeCode


def _format_weapon_json(weapon: WeaponDict) -> SafeCode:
    """Return `weapon` with one field on each line, which gives small diffs and a compact file."""
    lines = [b'   "%s": %s' % (key.encode(), msgspec.json.encode(value)) for key, value in weapon.items()]
    return SafeCode((b"  {\n%s\n  }" % b",\n".join(lines)).decode())


def render_json(context: RenderContext) -> Iterator[RenderResult]:
    weapons = context.render_template("weapons.json.j2", field_by_field=_format_weapon_json).encode()
    schema = msgspec.json.format(msgspec.json.encode(build_weapons_json_schema())) + b"\n"
    yield RenderResult({"weapons.json": weapons, "weapons.schema.json": schema})
