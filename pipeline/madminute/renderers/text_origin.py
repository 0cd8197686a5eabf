"""The weapon field or setting that a printed text came from, so that an overflow can be reported there."""

from typing import NamedTuple, Self

from madminute.config.settings import Settings

SETTING_KEY_PREFIX = "setting."
# The settings that are printed verbatim, with their names in madminute.toml.
PRINTED_SETTINGS = {
    "cards_credit": "[cards] credit",
    "credit": "credit",
    "title": "title",
    "subtitle": "subtitle",
    "book_author": "[book] author",
}


class TextOrigin(NamedTuple):
    """The `origin` argument of `fit`, `wrap` and `report` in `typst/fitting.typ`."""

    # None for a setting. Also None on a card, whose face identifies the weapon.
    weapon_id: str | None
    # A column key, a `StatLine.key`, or `SETTING_KEY_PREFIX` and a key of `PRINTED_SETTINGS`.
    field_key: str


class TracedText(str):
    """A string that keeps its origin while a template passes it to a block."""

    origin: TextOrigin

    def __new__(cls, text: str, origin: TextOrigin) -> Self:
        traced = super().__new__(cls, text)
        traced.origin = origin
        return traced


def get_text_origin(value: object) -> TextOrigin | None:
    return value.origin if isinstance(value, TracedText) else None


def get_setting_origin(setting_key: str) -> TextOrigin:
    return TextOrigin(None, SETTING_KEY_PREFIX + setting_key)


def trace_printed_settings(settings: Settings) -> Settings:
    """Return `settings` with each of `PRINTED_SETTINGS` as a `TracedText`."""
    texts = {key: TracedText(getattr(settings, key), get_setting_origin(key)) for key in PRINTED_SETTINGS}
    return settings._replace(**texts)  # type: ignore[arg-type]
