"""`madminute codes`."""

import click

from madminute.findings.errors import MadminuteError
from madminute.findings.messages import format_suggestion
from madminute.findings.registry import CODES


@click.command()
@click.argument("code", required=False)
def codes(code: str | None) -> None:
    """Explain a finding's code, or list them all.

    \b
    Example:
      madminute codes contradicts-rules
    """
    requested_code = (code or "").lower().strip("[]")
    if requested_code and requested_code not in CODES:
        raise MadminuteError(
            f"There is no code {code}. {format_suggestion(requested_code, list(CODES))}`madminute codes` lists them."
        )
    definitions = [CODES[requested_code]] if requested_code else list(CODES.values())
    for definition in definitions:
        click.echo(f"{click.style(definition.code, bold=True)} ({definition.severity})")
        click.echo(click.wrap_text(definition.explanation, initial_indent="  ", subsequent_indent="  "))
