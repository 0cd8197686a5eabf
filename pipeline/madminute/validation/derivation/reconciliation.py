"""Choosing between a typed figure and a derived one."""

from typing import NamedTuple

from madminute.findings import row_codes
from madminute.findings.problem import FindingCode, Problem
from madminute.rules.stat_value import StatValue
from madminute_schemas.weapons import COLUMNS

ENTERED_VALUE_PRECEDENCE_NOTE = "A typed figure wins over an assumed one."


class ReconciledStat(NamedTuple):
    """The figure that is kept, if any."""

    stat: StatValue | None
    problem: Problem | None = None


class EnteredStat(NamedTuple):
    """What a row says of one figure."""

    key: str
    value: object
    # From the row's Override.
    override_reason: str | None


def reconcile_stat(entered: EnteredStat, derived: StatValue | None, *, is_near: bool = True) -> ReconciledStat:
    """`is_near` says whether the typed figure is close to the derived one, which matters if that is assumed."""
    entered_value = entered.value
    if entered_value is None:
        return resolve_agreement(entered, derived, "the cell is blank")
    if derived is None:
        return resolve_agreement(entered, StatValue(entered_value, "typed"), "the rules give no figure to depart from")
    if entered_value == derived.value:
        figure = StatValue(entered_value, "typed", (*derived.derivation, "The typed figure agrees."))
        return resolve_agreement(entered, figure, "the typed figure agrees with the rules")
    formatted_value = COLUMNS[entered.key].notation.format_value(derived.value)
    if derived.origin != "assumed":
        code = row_codes.AVAILABILITY_DIFFERS if entered.key == "av" else row_codes.CONTRADICTS_RULES
        return resolve_conflict(entered, code, formatted_value, derived.derivation)
    if not is_near:
        return resolve_conflict(entered, row_codes.FAR_FROM_ASSUMED, formatted_value, derived.derivation)
    figure = StatValue(entered_value, "typed", (*derived.derivation, ENTERED_VALUE_PRECEDENCE_NOTE))
    return resolve_agreement(entered, figure, "a typed figure wins over an assumed one that is near it")


def resolve_agreement(
    entered: EnteredStat, stat_value: StatValue | None, unused_override_reason: str
) -> ReconciledStat:
    """Nothing is in dispute. `why` says so, should the row have an override."""
    if entered.override_reason:
        return ReconciledStat(
            stat_value, row_codes.UNUSED_OVERRIDE(column=COLUMNS[entered.key].header, cause=unused_override_reason)
        )
    return ReconciledStat(stat_value)


def resolve_conflict(
    entered: EnteredStat, code: FindingCode, derived_text: str, derivation: tuple[str, ...]
) -> ReconciledStat:
    """The typed figure departs from the `derived` one. It is kept if there is an override, or only a warning."""
    is_assumed = code is row_codes.FAR_FROM_ASSUMED
    if entered.override_reason:
        conclusion = (
            f"The rules {'assume' if is_assumed else 'give'} {derived_text}. Overridden: {entered.override_reason}"
        )
        return ReconciledStat(StatValue(entered.value, "overridden", (*derivation, conclusion)))
    column = COLUMNS[entered.key]
    entered_value = column.notation.format_value(entered.value)
    problem = code(column=column.header, raw_value=entered_value, derived=derived_text, derivation=" ".join(derivation))
    if problem.severity == "error":
        return ReconciledStat(None, problem)
    if is_assumed:
        derivation = (*derivation, ENTERED_VALUE_PRECEDENCE_NOTE)
    return ReconciledStat(StatValue(entered.value, "typed", derivation), problem)
