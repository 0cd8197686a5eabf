"""The `--out` option of `compare`, `balance` and `diff`, and printing or saving their reports."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

from madminute.cli import options
from madminute.cli.terminal_escaping import escape_terminal_text

if TYPE_CHECKING:
    from madminute.config.project import Project

_SUFFIXES_BY_FORMAT = {
    "text": (".txt", ""),
    "markdown": (".md", ".markdown"),
    "pdf": (".pdf",),
    "json": (".json",),
    "xlsx": (".xlsx",),
    "csv": (".csv",),
}
_SPREADSHEET_FORMATS = {"xlsx", "csv"}


def add_report_options(*formats: str) -> Callable[[Any], Any]:
    """Return a decorator that adds `--format`, for text and `formats`, and `--out` and `--overwrite`."""
    out = click.option(
        "--out",
        metavar="FILE",
        type=click.Path(path_type=Path, dir_okay=False),
        help="Write to this file. Unless --format is given, the end of its name chooses the format.",
    )
    overwrite = click.option(
        "--overwrite", is_flag=True, help="Replace the --out file even if it has content that madminute did not write."
    )
    return lambda command: options.create_format_option(*formats)(out(overwrite(command)))


def resolve_format(output_format: str, out: Path | None) -> str:
    """Return `output_format` if `--format` was given, or else the format for the suffix of `out`."""
    context = click.get_current_context()
    if out is None:
        if output_format in ("pdf", "xlsx"):
            raise click.UsageError(f"--format {output_format} needs a file. Add --out report.{output_format}.")
        return output_format
    choice = next(parameter.type for parameter in context.command.params if parameter.name == "output_format")
    assert isinstance(choice, click.Choice)
    formats_by_suffix = {suffix: name for name in choice.choices for suffix in _SUFFIXES_BY_FORMAT[name]}
    suffix_format: str | None = formats_by_suffix.get(out.suffix.lower())
    if suffix_format is None:
        raise click.UsageError(f"--out must end in one of {', '.join(filter(None, formats_by_suffix))}.")
    if context.get_parameter_source("output_format") is click.core.ParameterSource.DEFAULT:
        return suffix_format
    if output_format != suffix_format and _SPREADSHEET_FORMATS & {output_format, suffix_format}:
        raise click.UsageError(f"--format {output_format} does not match the suffix of --out.")
    return output_format


def encode_text(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def encode_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


def emit_report(
    data: bytes,
    output_format: str,
    out: Path | None,
    project: "Project",
    *,
    overwrite: bool,
    versions: Sequence[str] = (),
    find_unrecognized_lines: Callable[[bytes], list[str]] | None = None,
) -> None:
    """Print `data`, or save it to `out`. Markdown, PDF and XLSX `data` must already have a checksum."""
    from madminute.config.project import format_path
    from madminute.output.checksums import embed_checksum
    from madminute.output.report_files import save_report

    if out is None:
        # Click strips styles from a `str` only.
        click.echo(data.decode() if output_format == "text" else data, nl=False)
        return
    if output_format == "text":
        data = click.unstyle(data.decode()).encode()
    if output_format in ("text", "json", "csv"):
        data = embed_checksum(data, output_format)
    save_report(out, data, project, versions, find_unrecognized_lines, overwrite=overwrite)
    click.echo(escape_terminal_text(f"Wrote {format_path(out)}."))
