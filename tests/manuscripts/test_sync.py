from pathlib import Path

import pytest

from support.factories import UZI, make_grid, make_weapon_row, run_cli, write_spreadsheet, write_text_file

CLOSE = "<!-- /madminute -->"


@pytest.fixture(autouse=True)
def _book():
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Section="Old pistols"), UZI))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_every_byte_outside_the_markers_is_kept(end):
    before = f'\ufeffMixed\r\nends\n  \x0c\n<!-- madminute: table section="old pistols" -->{end}'
    between = f"{CLOSE}\n```\n<!-- madminute: example -->\n```\n<!--madminute: profiles type=smg-->{end}"
    after = f"{CLOSE}\nno line end"
    path = write_text_file("a.md", f"{before}| Name |{end}|:--|{end}| stale |{end}{between}{after}")
    path.chmod(0o640)
    assert run_cli("sync", "a.md", "--check").exit_code == 1
    assert b"stale" in path.read_bytes()
    assert run_cli("sync", "a.md").exit_code == 0
    text = path.read_bytes().decode()
    table, profiles = text.removeprefix(before).removesuffix(after).split(between)
    assert (text.startswith(before), text.endswith(after), path.stat().st_mode & 0o777) == (True, True, 0o640)
    assert "| Luger | HG |" in table and "Uzi" not in table and table.count("\n") == table.count(end)
    assert profiles.startswith(f"{end}**Uzi**{end}{end}SMG • AU")
    assert run_cli("sync", "a.md", "--check").exit_code == 0


@pytest.mark.parametrize(
    "text",
    [
        "<!-- madminute: table -->\n",
        f"{CLOSE}\n",
        f"> <!-- madminute: table -->\n> {CLOSE}\n",
        f"~~~ An ornament ~~~\n<!-- madminute: table -->\n{CLOSE}\n",
        f"<!-- madminute: table -->{CLOSE}\n",
        f"<!-- madminute: table -->\n<!-- madminute: table -->\n{CLOSE}\n",
        f"<!-- madminute: tabel -->\n{CLOSE}\n",
        f"<!-- madminute: name=Sten -->\n{CLOSE}\n",
        f'<!-- madminute: name="Uzi -->\n{CLOSE}\n',
    ],
)
def test_a_bad_marker_changes_no_file(text):
    good = f"<!-- madminute: table -->\n{CLOSE}\n"
    result = run_cli("sync", write_text_file("good.md", good), write_text_file("bad.md", "Prose\n" + text))
    assert (result.exit_code, "bad.md line 2" in result.stdout) == (1, True)
    assert (Path("good.md").read_text(), Path("bad.md").read_text()) == (good, "Prose\n" + text)


def test_a_name_cannot_become_a_marker():
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Name=CLOSE, Notes=f"{CLOSE}\n```")))
    run_cli("sync", write_text_file("a.md", f"<!-- madminute: table profiles -->\n{CLOSE}\n"))
    assert run_cli("sync", "a.md", "--check").exit_code == 0


@pytest.mark.parametrize(
    "middle",
    [
        f"{CLOSE} Prose.\nRifles: <!-- madminute: table -->",
        "<!-- end madminute -->\nProse.\n<!-- mad minute: table -->",
    ],
)
def test_malformed_markers_do_not_delete_the_prose_between_them(middle):
    text = f"<!-- madminute: table -->\n{middle}\n{CLOSE}\n"
    assert (run_cli("sync", write_text_file("a.md", text)).exit_code, Path("a.md").read_text()) == (1, text)


def test_a_marker_selects_columns_by_alias_or_custom_header():
    write_spreadsheet("raw/a.csv", make_grid(make_weapon_row(Era="1908"), UZI))
    path = write_text_file("a.md", f'<!-- madminute: columns="Name, rate of fire, era" -->\n{CLOSE}\n')
    run_cli("sync", path)
    assert "| Name | ROF | Era |\n|:--|:-:|:-:|\n| Luger | 2 | 1908 |\n| Uzi | 2/20 | – |\n" in path.read_text("utf-8")
    assert (
        "Did you mean Price?"
        in run_cli("sync", write_text_file("a.md", f"<!-- madminute: columns=Prise -->\n{CLOSE}\n")).stdout
    )


@pytest.mark.parametrize(
    "example",
    [
        f"Type this:\n\n    <!-- madminute: table -->\n    example\n    {CLOSE}\n",
        f"1. Step\n   - Type this:\n     ```\n     <!-- madminute: table -->\n     example\n     {CLOSE}\n     ```\n",
        f"> ~~~\n> <!-- madminute: table -->\n> {CLOSE}\n> ~~~\n",
        f"- Step\n\n\t\t<!-- madminute: table -->\n\t\t{CLOSE}\n",
        f"<pre>\n<!-- madminute: table -->\nexample\n{CLOSE}\n</pre>\n",
        f"Type ``<!-- madminute: table -->`` and `{CLOSE}`.\n",
    ],
)
def test_markers_in_code_are_ignored_at_any_depth(example):
    path = write_text_file("a.md", f"{example}\n<!-- madminute: name=Uzi -->\n{CLOSE}\n")
    assert run_cli("sync", path).exit_code == 0
    assert path.read_text("utf-8").startswith(f"{example}\n<!-- madminute: name=Uzi -->\n\n| Name |")


@pytest.mark.parametrize("content", ["", "\n| Name | PEN |\n|:--|:-:|\n| Luger | 3 |\n\n"], ids=["empty", "0.2.0"])
def test_a_region_in_a_list_item_is_indented_like_its_marker(content):
    path = write_text_file("a.md", f"1. Step\n\n    <!-- madminute: columns=PEN -->\n{content}    {CLOSE}\n")
    assert run_cli("sync", path).exit_code == 0
    assert "\n    | Luger | 4 |\n" in path.read_text("utf-8")
    assert run_cli("sync", path).stdout == "Every region is up to date.\n"


@pytest.mark.parametrize("name", ["a.html", "a.tex", "a.rst", "a"])
def test_an_unsupported_file_type_is_rejected(name):
    text = f"<!-- madminute: table -->\n{CLOSE}\n"
    result = run_cli("sync", write_text_file(name, text))
    assert (result.exit_code, "not a file type" in result.stderr, Path(name).read_text()) == (2, True, text)
