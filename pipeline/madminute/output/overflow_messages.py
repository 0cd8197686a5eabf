"""Builds the `does-not-fit` problem for an overflow."""

from madminute.config.settings import Settings
from madminute.findings import output_codes
from madminute.findings.messages import quote_value
from madminute.findings.problem import Problem
from madminute.renderers.cards.blocks import MAX_CREDIT_LENGTH
from madminute.renderers.results import Overflow
from madminute.renderers.text_origin import PRINTED_SETTINGS, SETTING_KEY_PREFIX


def describe_overflow(overflow: Overflow, settings: Settings) -> Problem:
    container_phrase, remedy = overflow.container_phrase, "Shorten it"
    setting_key = _find_responsible_setting(overflow, settings)
    if overflow.weapon_id and not overflow.text:
        subject = "Everything about this weapon"
        remedy = "Shorten this row's longest cells, or the rule table's or template's wording"
        if setting_key:
            name = PRINTED_SETTINGS[setting_key]
            remedy = f"Shorten the setting {name}, which is on every card, or this row's longest cells"
    elif setting_key:
        subject = f"The setting {PRINTED_SETTINGS[setting_key]}, {quote_value(getattr(settings, setting_key))},"
        # The credit line is on several faces. With one phrase for all of them, it is reported once.
        container_phrase = "on the cards" if setting_key == "cards_credit" else container_phrase
    elif overflow.text:
        subject = quote_value(overflow.text)
    else:
        subject, remedy = "Everything in the template", "Shorten its wording or the rule tables'"
    advice = f"{remedy}, or choose a narrower font or a larger size in madminute.toml."
    return output_codes.DOES_NOT_FIT(value=subject, container=container_phrase, hint=advice)


def _find_responsible_setting(overflow: Overflow, settings: Settings) -> str | None:
    """Return the setting that `overflow.text` came from or, if a whole face overflows, its overlong footer setting."""
    if overflow.text:
        field_key = overflow.field_key or ""
        return field_key.removeprefix(SETTING_KEY_PREFIX) if field_key.startswith(SETTING_KEY_PREFIX) else None
    footer_key = "cards_credit" if settings.cards_credit else "title"
    return footer_key if len(getattr(settings, footer_key)) > MAX_CREDIT_LENGTH else None
