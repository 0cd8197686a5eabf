"""`madminute attack`."""

from pathlib import Path
from typing import Any

import click

from madminute.cli import options
from madminute.cli.findings_report import print_json
from madminute.findings.errors import RefusedAttackError
from madminute.rules.mode_names import MODE_NAMES

_STAT_RANGE = click.IntRange(0, 1000)


@click.command()
@click.argument("name")
@options.paths
@click.option("--range", "distance", metavar="METRES", required=True, help="The distance to the target.")
@click.option(
    "--mode",
    metavar="MODE",
    type=click.Choice(MODE_NAMES, case_sensitive=False),
    help=f"One of {', '.join(MODE_NAMES)}. Default: single.",
)
@click.option(
    "--with",
    "modifiers",
    metavar="NAME,NAME",
    multiple=True,
    help="Modifiers from the list below, the project's own modifiers and accessories, or a fitted weapon.",
)
@click.option("--without", metavar="NAME,NAME", multiple=True, help="Fitted accessories to leave off.")
@click.option("--load", metavar="NAME", help="A load from the ammunition table, or a size of shot.")
@click.option("--two-handed", is_flag=True, help="Hold a handgun in both hands.")
@click.option("--rushed", is_flag=True, help="A muzzle-loader was loaded in a rush.")
@click.option("--phase", metavar="N", type=click.IntRange(1), help="Hold fire until this phase, as after reloading.")
@click.option("--dim-light", metavar="N", type=int, help="The penalty for dim light, from 1 to 5.")
@click.option("--target-agility", metavar="N", type=_STAT_RANGE, help="The Agility of a target that runs or evades.")
@click.option(
    "--skill", metavar="N", type=_STAT_RANGE, help="The shooter's skill. With --stat, gives the chance to hit."
)
@click.option("--stat", metavar="N", type=_STAT_RANGE, help="The stat that goes with it.")
@options.create_format_option("json")
def attack(name: str, paths: tuple[Path, ...], output_format: str, **situation: Any) -> None:
    """Work out the number needed for each shot of a Round.

    Fitted accessories count without being named, except those with a When. Of two fitted sights, the better one at
    that range is used. To attack with a fitted weapon, such as a launcher, give part of its name to --with.

    \b
    Modifiers for --with:
      Aim        aiming, unaimed, rest, hip, two-weapons, second-target
      Pressure   no-stress, ambush
      Seeing     darkness, smoke, glare
      Sights     telescopic, laser, cybersight, cybersight-reticule
      Shooter    walking, running, prone, passenger, driving
      Target     target-still, target-walking, huge, very-large, large, small, tiny
      Location   chest, abdomen, arm, leg, hand, foot, heart, head, eye

    \b
    Example:
      madminute attack luger --range 30 --with aiming,chest --skill 4 --stat 5
    """
    from madminute.cli.attack_report import format_attack_lines, serialize_attack
    from madminute.cli.weapon_query import open_book_for_query

    with open_book_for_query(paths) as book:
        explanation = book.explain(name)
        try:
            result = book.attack(name, **situation)
        except RefusedAttackError as error:
            if output_format == "json":
                print_json({"weapon": error.weapon, "allowed": False, "reason": error.reason})
            raise
        if output_format == "json":
            print_json(serialize_attack(explanation, result))
        else:
            click.echo("\n".join(format_attack_lines(explanation, result)))
