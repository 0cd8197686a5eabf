"""The options that apply to a whole deck."""

from typing import NamedTuple

from madminute.findings.errors import InvalidImageError, MadminuteError
from madminute.images.bounding_box import BoundingBox
from madminute.presentation.table_columns import TableColumn, resolve_columns
from madminute.renderers.render_context import RenderContext
from madminute.renderers.text_origin import trace_printed_settings

# A longer `credit` setting is printed on title pages only.
_MAX_SHARED_CREDIT_LENGTH = 70
# The logo is at its largest on the title card.
_LOGO_BOX = BoundingBox(110, 72)


class DeckOptions(NamedTuple):
    """The card templates' `deck` variable."""

    design: str
    # The image's path in Typst.
    logo: str | None
    credit: str
    # Whether each card has an individual back, which then carries the credit line.
    has_own_backs: bool


def build_deck_options(context: RenderContext, *, include_backs: bool) -> DeckOptions:
    settings = trace_printed_settings(context.settings)
    short_credit = settings.credit if len(settings.credit) <= _MAX_SHARED_CREDIT_LENGTH else ""
    return DeckOptions(
        design=settings.cards_design or ("illustrated" if context.catalogue.image_paths else "stats"),
        logo=_load_logo_path(context),
        credit=settings.cards_credit or short_credit,
        has_own_backs=include_backs and settings.cards_back == "own",
    )


def _load_logo_path(context: RenderContext) -> str | None:
    name = context.settings.logo
    try:
        return context.resources.image_store.load_by_name(name, _LOGO_BOX).path if name else None
    except InvalidImageError as error:
        raise MadminuteError(f"The logo is “{name}”, {error}.") from None


def resolve_detail_columns(context: RenderContext) -> tuple[TableColumn, ...] | None:
    """Return the columns in `[cards] details`, or None if it is unset."""
    headers = context.settings.cards_details
    return tuple(resolve_columns(headers, context.catalogue.full_catalogue.custom_headers)) if headers else None
