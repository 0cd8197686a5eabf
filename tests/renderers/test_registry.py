"""An output is one module and one registry entry."""

import subprocess
import sys
from pathlib import Path

from madminute.renderers.registry import OUTPUTS, OutputSpec, format_output_help
from support.factories import UZI, make_book, make_weapon_row, run_cli, write_text_file

ROSTER_MODULE = """
from madminute.presentation.weapon_view import build_weapon_view
from madminute.renderers.results import Overflow, RenderResult


def render_roster(context):
    views = [build_weapon_view(weapon, context.catalogue.labels) for weapon in context.catalogue.weapons]
    text = "".join(f"{view.name} {view.format_cell('cap')}\\n" for view in views)
    caps = {view.id: view.format_cell("cap") for view in views}
    problems = [Overflow(cap, "in the roster", weapon_id, "cap") for weapon_id, cap in caps.items() if len(cap) > 3]
    yield RenderResult({"roster.txt": text.encode()}, problems)
"""


def test_a_registered_output_is_built_listed_in_the_help_and_has_its_problems_located(monkeypatch):
    monkeypatch.syspath_prepend(write_text_file("modules/roster_output.py", ROSTER_MODULE).parent.resolve())
    monkeypatch.setitem(OUTPUTS, "roster", OutputSpec("roster", "roster_output:render_roster", ("roster.txt",)))
    assert format_output_help().endswith(", roster.")

    make_book(make_weapon_row())
    assert run_cli("build", "weapons.csv", "--only", "roster").exit_code == 0
    assert Path("build/roster.txt").read_bytes() == b"Luger 8\n"

    make_book(make_weapon_row(), UZI)
    result = run_cli("build", "weapons.csv", "--only", "roster")
    assert result.exit_code == 1 and "K3" in result.output and "in the roster" in result.output


def test_the_registry_imports_no_renderer():
    script = "import sys, madminute.renderers.registry; print(*(m for m in sys.modules if 'renderers.' in m))"
    result = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True)
    assert result.stdout.split() == ["madminute.renderers.registry"]
