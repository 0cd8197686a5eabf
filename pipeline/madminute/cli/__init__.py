"""The command line. Each command imports the library only when it runs, so that `--help` is instant."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Any

import click

from madminute.cli import (
    attack,
    balance,
    build,
    check,
    codes,
    compare,
    copy,
    diff,
    explain,
    init,
    proof,
    pull,
    sync,
    watch,
)
from madminute.cli.findings_report import print_error
from madminute.findings.errors import DataError, MadminuteError
from madminute.version import __version__


class CommandGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (MadminuteError, OSError) as error:
            print_error(error, ctx.meta.get("format", "text"))
            ctx.exit(1 if isinstance(error, DataError) else 2)
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(2)


@click.group(cls=CommandGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="madminute")
def main() -> None:
    """Check Lead and Chrome weapon spreadsheets, work out ROF and Mad Minutes, and print sheets and cards.

    Exit status: 0 clean or warnings only, 1 errors in the data, 2 could not run.

    \b
    Example:
      madminute init my-book
      madminute build my-book
    """


for command in (
    init.init, pull.pull, check.check, build.build, watch.watch, explain.explain, attack.attack,
    compare.compare, balance.balance, proof.proof, sync.sync, diff.diff, copy.copy, codes.codes,
):  # fmt: skip
    main.add_command(command)


def run() -> None:
    """The entry point of the `madminute` executable."""
    # A build allocates many objects and few cycles. Rare collection saves 0.2 s of CPU time for 500 weapons.
    gc.set_threshold(400_000, 20, 20)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    exit_code = 1
    # Exit handlers run in reverse order, so this one runs last. The lambda reads the final `exit_code`.
    atexit.register(lambda: _exit_without_cleanup(exit_code))
    try:
        main(prog_name="madminute")
    except SystemExit as system_exit:
        exit_code = int(system_exit.code or 0)
        raise


def _exit_without_cleanup(exit_code: int) -> None:
    """Skip the interpreter's deallocation of every object, which takes 0.3 s of CPU time after 500 weapons."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(exit_code)
