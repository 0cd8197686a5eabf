"""Formatting the result of `attack`, as text and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from madminute.analysis.queries import Explanation
from madminute.cli.terminal_table import format_table_lines
from madminute.findings.messages import format_count
from madminute.models.equipment import format_load_remark
from madminute.rules.attack import Attack, Shot, Term, sum_terms
from madminute.rules.rulebook import Rules
from madminute_schemas.notation.numbers import format_decimal, format_signed, format_vulgar_fraction, to_json_number
from madminute_schemas.notation.text import DASH

_MIN_COLLAPSED_SHOTS = 4


def format_attack_lines(explanation: Explanation, attack: Attack) -> Iterator[str]:
    name = " with ".join(filter(None, [explanation.weapon.name, attack.secondary_attack]))
    mode = explanation.labels.format(f"fire_mode.{attack.mode}").lower()
    yield click.style(f"{name} at {format_decimal(attack.metres)}m/yd: {mode}", bold=True)
    yield from format_table_lines(
        [
            (f"Difficulty at {attack.band} range", attack.difficulty),
            *((term.reason, format_signed(term.value)) for term in attack.terms),
            ("Sum of modifiers", format_signed(sum_terms(attack.terms))),
        ]
    )
    if attack.uncounted:
        yield f"  Not counted unless --with names it: {'; '.join(attack.uncounted)}."
    yield ""
    yield from _format_shot_lines(attack.shots, explanation.rules)
    yield ""
    pen, dc, load = attack.damage
    hit = f"Each hit with {load}" if load else "Each hit"
    yield f"  {hit}: PEN {DASH if pen is None else pen}, DC {DASH if dc is None else format_vulgar_fraction(dc)}."
    if remark := _get_load_remark(explanation, attack):
        yield f"  {remark}"
    if attack.expected_hits is not None:
        yield f"  Expected hits: {float(attack.expected_hits):.2f} from {format_count(len(attack.shots), 'shot')}."


def _get_load_remark(explanation: Explanation, attack: Attack) -> str:
    """Return the lethality and notes of the load that `attack` fires, without the load's name."""
    host = explanation.weapon
    weapon = next((weapon for weapon in host.secondary_attacks if weapon.name == attack.secondary_attack), host)
    loads = [load for load in weapon.ammunition if load.printed.name == attack.damage.load]
    return format_load_remark(loads[0], explanation.labels) if loads else ""


def _format_shot_lines(shots: Sequence[Shot], rules: Rules) -> Iterator[str]:
    dice = f"{rules.numbers.dice}D{rules.numbers.die_sides}"
    headers = ["Shot", "Phase", "Also", f"Needs on {dice} + skill + stat"]
    has_chances = shots[0].chance is not None
    if has_chances:
        headers += [f"On {dice} alone", "Chance"]
    listed_count = _count_shots_to_list(shots, rules)
    yield from format_table_lines(
        [headers, *(_format_shot_row(number, shot) for number, shot in enumerate(shots[:listed_count], 1))]
    )
    if collapsed_shots := shots[listed_count:]:
        requirement = f"need {min(shot.needed for shot in collapsed_shots)} or more"
        yield f"  Shots {listed_count + 1} to {len(shots)} {requirement}{', and cannot hit' if has_chances else ''}."


def _count_shots_to_list(shots: Sequence[Shot], rules: Rules) -> int:
    """Return how many `shots` precede the final run of those with no chance or above the maximum difficulty."""
    max_difficulty = max(difficulty for band in rules.bands for difficulty in band.list_difficulties())

    def is_infeasible(shot: Shot) -> bool:
        return shot.needed > max_difficulty if shot.chance is None else shot.chance == 0

    listed_count = len(shots)
    while listed_count > 1 and is_infeasible(shots[listed_count - 1]):
        listed_count -= 1
    return listed_count if len(shots) - listed_count >= _MIN_COLLAPSED_SHOTS else len(shots)


def _format_shot_row(number: int, shot: Shot) -> list[object]:
    modifiers = ", ".join(f"{term.reason} {format_signed(term.value)}" for term in shot.terms)
    row: list[object] = [number, shot.phase, modifiers or DASH, shot.needed]
    if shot.chance is not None:
        row += [shot.roll, f"{float(shot.chance * 100):.4g}%"]
    return row


def serialize_attack(explanation: Explanation, attack: Attack) -> dict[str, Any]:
    return {
        "weapon": explanation.weapon.name,
        "secondary_attack": attack.secondary_attack,
        "allowed": True,
        "range": to_json_number(attack.metres),
        "mode": attack.mode,
        "band": attack.band,
        "difficulty": attack.difficulty,
        "modifiers": _serialize_terms(attack.terms),
        "sum": sum_terms(attack.terms),
        "uncounted": attack.uncounted,
        "load": attack.damage.load,
        "load_remark": _get_load_remark(explanation, attack),
        "pen": attack.damage.pen,
        "dc": None if attack.damage.dc is None else to_json_number(attack.damage.dc),
        "expected_hits": None if attack.expected_hits is None else float(attack.expected_hits),
        "shots": [
            {
                "phase": shot.phase,
                "modifiers": _serialize_terms(shot.terms),
                "needed": shot.needed,
                "roll": shot.roll,
                "chance": None if shot.chance is None else float(shot.chance),
            }
            for shot in attack.shots
        ],
    }


def _serialize_terms(terms: list[Term]) -> list[dict[str, Any]]:
    return [{"reason": term.reason, "value": term.value} for term in terms]
