"""`madminute watch`."""

import contextlib
import time
from pathlib import Path

import click

from madminute.cli import options
from madminute.cli.findings_report import print_error, print_findings
from madminute.cli.output_report import print_stale_outputs
from madminute.cli.progress import open_progress_bars
from madminute.cli.terminal_escaping import escape_terminal_text
from madminute.config.project import find_project_directory, format_path


@click.command()
@options.paths
@options.out
@options.language
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="The preview's port. Default: the same one each time for a book, if it is free.",
)
@click.option("--no-preview", is_flag=True, help="Only check and build.")
@options.overwrite
def watch(
    paths: tuple[Path, ...], out: Path | None, language: str | None, port: int | None, no_preview: bool, overwrite: bool
) -> None:
    """Check and rebuild on every save, with a live preview.

    The preview can be reached from this computer alone. Press Ctrl+C to stop.

    \b
    Example:
      madminute watch
    """
    from madminute.output.directory import BuildResult
    from madminute.watch.listener import WatchListener
    from madminute.watch.preview.card_preview import CardPreview
    from madminute.watch.preview.router import Router
    from madminute.watch.preview.server import list_candidate_ports, serve_preview
    from madminute.watch.preview.state import PreviewState
    from madminute.watch.watcher import Watcher

    def print_build_result(build: BuildResult, output_directory: Path) -> None:
        if build.warnings:
            print_findings(build.warnings, "text")
        print_stale_outputs(build.stale_outputs, output_directory)
        now = time.strftime("%H:%M:%S")
        click.secho(
            escape_terminal_text(f"{now} Wrote to {format_path(output_directory)}. Waiting for a save."), fg="green"
        )

    listener = WatchListener(
        on_checked=lambda book: print_findings(book.findings, "text", book),
        on_built=print_build_result,
        on_error=print_error,
        open_progress=open_progress_bars,
    )
    project_directory = find_project_directory(paths)
    preview_state, card_preview = PreviewState(project_directory.name), None
    with contextlib.suppress(KeyboardInterrupt), contextlib.ExitStack() as stack:
        if no_preview:
            click.echo("Watching.")
        else:
            card_preview = stack.enter_context(contextlib.closing(CardPreview()))
            url = stack.enter_context(
                serve_preview(
                    Router(preview_state, card_preview),
                    list_candidate_ports(project_directory) if port is None else [port],
                )
            )
            click.echo(f"Preview: {url}")
        Watcher(
            paths,
            out,
            listener,
            preview_state=preview_state,
            card_preview=card_preview,
            overwrite=overwrite,
            language=language,
        ).run()
