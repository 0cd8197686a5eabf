"""`madminute balance`."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from madminute.cli import options
from madminute.cli.report_output import add_report_options, emit_report, encode_json, encode_text, resolve_format
from madminute.cli.terminal_escaping import escape_terminal_text
from madminute.findings.messages import format_count

if TYPE_CHECKING:
    from madminute.analysis.balance import Dominated, Duplicates, PriceOutlier
    from madminute.analysis.balance_report import BalanceReport

Entry = TypeVar("Entry")

_MAX_ENTRIES, _MAX_NAMES = 50, 5
_JSON_FIELDS = ("dominated", "duplicates", "price_outliers", "incomparable", "names")


@click.command()
@options.paths
@add_report_options("json", "xlsx")
def balance(paths: tuple[Path, ...], output_format: str, out: Path | None, overwrite: bool) -> None:
    """List dominated weapons, duplicates and odd prices.

    A weapon is dominated if another of its Type is at least as good in every stat, Price included, and better in one.
    This is a report: nothing in it is a finding, or changes the exit status.

    \b
    Example:
      madminute balance --out balance.xlsx
    """
    from madminute.analysis.balance_report import BalanceReport
    from madminute.pipeline import check_paths

    output_format = resolve_format(output_format, out)
    book = check_paths(*paths)
    report = BalanceReport(book.build_catalogue())
    if output_format == "json":
        data = encode_json({field: getattr(report, field) for field in _JSON_FIELDS})
    else:
        data = report.render_workbook() if output_format == "xlsx" else encode_text(_format_lines(report))
    emit_report(data, output_format, out, book.project, overwrite=overwrite)


def _format_lines(report: "BalanceReport") -> Iterator[str]:
    def format_dominated(entry: "Dominated") -> Iterator[str]:
        yield report.names[entry.id]
        yield f"  by {report.names[entry.dominated_by[0]]}: {report.describe_advantages(entry)}"
        if ignored_stats := report.describe_ignored_stats(entry):
            yield f"  not counted: {ignored_stats}"
        if entry.dominator_count > 1:
            yield f"  also by {report.format_names(entry.dominated_by[1:], _MAX_NAMES, entry.dominator_count - 1)}"

    def format_duplicates(entry: "Duplicates") -> Iterator[str]:
        yield report.format_names(entry.ids, _MAX_NAMES)

    def format_outlier(entry: "PriceOutlier") -> Iterator[str]:
        price, median_price = (report.format_stat(weapon_id, "price") for weapon_id in (entry.id, entry.median_peer))
        factor = f"{entry.ratio:,.1f} times" if entry.ratio > 1 else f"{entry.ratio * 100:.2g}% of"
        yield f"{report.names[entry.id]}: {price} is {factor} its peers' median of {median_price}"
        yield f"  peers: {report.describe_peers(entry)}"

    yield from _format_section("Dominated weapons", report.dominated, format_dominated)
    yield from _format_section("Duplicates under other names", report.duplicates, format_duplicates)
    yield from _format_section("Prices furthest from their peers'", report.price_outliers, format_outlier)
    yield f"Compared {len(report.names) - len(report.incomparable):,} of {format_count(len(report.names), 'weapon')}."
    if report.incomparable:
        names = report.format_names(report.incomparable, _MAX_NAMES)
        yield escape_terminal_text(f"No other weapon has the Type, currency and set of stats of: {names}.")


def _format_section(
    title: str, entries: Sequence[Entry], format_entry: Callable[[Entry], Iterator[str]]
) -> Iterator[str]:
    yield click.style(f"{title}: {len(entries):,}" if entries else f"{title}: none", bold=True)
    yield from (escape_terminal_text(f"  {line}") for entry in entries[:_MAX_ENTRIES] for line in format_entry(entry))
    if len(entries) > _MAX_ENTRIES:
        yield f"  ... and {len(entries) - _MAX_ENTRIES:,} more. --out balance.xlsx lists them all."
    yield ""
