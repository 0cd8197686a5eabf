"""`madminute compare`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from madminute.cli.report_output import add_report_options, emit_report, encode_json, encode_text, resolve_format
from madminute.cli.terminal_escaping import escape_terminal_text
from madminute.cli.terminal_table import format_table_lines
from madminute.findings.errors import DataError

if TYPE_CHECKING:
    from madminute.analysis.weapon_comparison import WeaponComparison

_STAT_RANGE = click.IntRange(0, 1000)


@click.command()
@click.argument("names", metavar="NAME NAME...", nargs=-1, required=True)
@click.option(
    "--from",
    "paths",
    metavar="PATH",
    multiple=True,
    type=click.Path(path_type=Path, readable=False),
    help="A file or directory of the book. Default: the current project.",
)
@click.option("--skill", metavar="N", type=_STAT_RANGE, help="The shooter's skill. With --stat, gives expected hits.")
@click.option("--stat", metavar="N", type=_STAT_RANGE, help="The stat that goes with it.")
@add_report_options("json", "xlsx")
def compare(
    names: tuple[str, ...],
    paths: tuple[Path, ...],
    skill: int | None,
    stat: int | None,
    output_format: str,
    out: Path | None,
    overwrite: bool,
) -> None:
    """Set weapons side by side, at each range.

    Any part of a name will do if only one weapon has it. With --skill and --stat, it adds the expected hits in a
    Round and in a Mad Minute, in each weapon's best mode.

    \b
    Example:
      madminute compare luger "imi uzi" --skill 4 --stat 5
    """
    from madminute.analysis.queries import sum_skill_and_stat
    from madminute.analysis.weapon_comparison import WeaponComparison
    from madminute.pipeline import check_paths

    output_format, skill_and_stat = resolve_format(output_format, out), sum_skill_and_stat(skill, stat)
    book = check_paths(*paths)
    comparison = WeaponComparison(book, names, skill_and_stat)
    if output_format == "json":
        data = encode_json({"skill_and_stat": skill_and_stat, "weapons": comparison.weapons})
    else:
        data = comparison.render_workbook() if output_format == "xlsx" else encode_text(_format_lines(comparison))
    emit_report(data, output_format, out, book.project, overwrite=overwrite)
    if not book.ok:
        raise DataError("Other weapons have errors. `madminute check` lists them.")


def _format_lines(comparison: "WeaponComparison") -> Iterator[str]:
    for index, table in enumerate(comparison.build_tables()):
        if index:
            yield ""
        yield click.style(table.title, bold=True)
        yield from map(escape_terminal_text, format_table_lines([table.headers, *table.rows]))
        yield from (click.style(escape_terminal_text(f"  {note}"), dim=True) for note in table.notes)
