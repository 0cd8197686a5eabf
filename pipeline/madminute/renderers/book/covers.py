"""The data for the covers, the title page and the credits page."""

from collections import Counter
from collections.abc import Iterable
from operator import itemgetter

import msgspec

from madminute.config.labels import Labels
from madminute.models.catalogue import Catalogue
from madminute.models.records.weapon import WeaponRecord
from madminute.prose.blocks import Block
from madminute.prose.smart_quotes import apply_smart_quotes
from madminute.renderers.book.images import LOGO_BOX, BookImages, serialize_image
from madminute.renderers.cell_text import format_cell_text
from madminute.renderers.image_store import TypstImage
from madminute.renderers.render_context import RenderContext
from madminute.renderers.silhouettes import load_silhouette

_MAX_LONG_SILHOUETTES, _MAX_COVER_IMAGES = 3, 4
# A silhouette with a smaller aspect ratio shares its row.
_MIN_LONG_ASPECT_RATIO = 2.4


class WeaponArt(msgspec.Struct):
    image: dict[str, object] | None
    alt: str


class CoverData(msgspec.Struct):
    title: str
    subtitle: str
    author: str
    # Such as "81 weapons".
    count: str
    # Each is a role and a name.
    credits: list[tuple[str, str]]
    blurb: list[Block]
    art: dict[str, object] | None
    art_alt: str
    # Whether the title is printed over the art.
    lettered: bool
    logo: dict[str, object] | None
    logo_alt: str
    # Rows of silhouettes, for a cover with no art.
    rack: list[list[str]]
    # Weapons' images, which are used in preference to `rack`.
    weapon_art: list[WeaponArt]


def build_cover_data(context: RenderContext, images: BookImages) -> CoverData:
    settings, labels = context.settings, context.catalogue.labels
    return CoverData(
        title=_format_prose(settings.title, labels),
        subtitle=_format_prose(settings.subtitle, labels),
        author=_format_prose(settings.book_author, labels),
        count=format_weapon_count(len(context.catalogue.records), labels),
        credits=[_parse_credit_line(line, labels) for line in settings.book_credits],
        blurb=images.load_blurb(),
        art=images.load_setting_image("[book] cover", settings.book_cover, images.cover_box),
        art_alt=labels.format("book.cover_alt", title=_format_prose(settings.title, labels)),
        lettered=settings.book_cover_title,
        logo=images.load_setting_image("logo", settings.logo, LOGO_BOX),
        logo_alt=labels.format("book.logo_alt"),
        rack=_choose_cover_silhouettes(context.catalogue),
        weapon_art=choose_weapon_art(context.catalogue.weapons, images, _MAX_COVER_IMAGES),
    )


def choose_weapon_art(weapons: Iterable[WeaponRecord], images: BookImages, max_count: int) -> list[WeaponArt]:
    """Return distinct images of `weapons`: the first of each section, then the second of each, and so on."""
    section_counts: Counter[str] = Counter()
    ranked_art: dict[TypstImage, tuple[int, WeaponArt]] = {}
    for weapon in weapons:
        if (image := images.weapon_images.get(weapon.id)) and image not in ranked_art:
            art = WeaponArt(serialize_image(image), format_cell_text(weapon.name))
            ranked_art[image] = section_counts[weapon.section_title], art
            section_counts[weapon.section_title] += 1
    return [art for _, art in sorted(ranked_art.values(), key=itemgetter(0))[:max_count]]


def format_weapon_count(count: int, labels: Labels) -> str:
    return labels.format("book.weapon_count", count=labels.format_number(count))


def _format_prose(text: str, labels: Labels) -> str:
    return format_cell_text(apply_smart_quotes(text, labels))


def _parse_credit_line(line: str, labels: Labels) -> tuple[str, str]:
    role, colon, name = _format_prose(line, labels).partition(": ")
    return (role, name) if colon else ("", role)


def _choose_cover_silhouettes(catalogue: Catalogue) -> list[list[str]]:
    """Return rows of names: the commonest long silhouettes, longest first, and one row of two short ones."""
    counts = Counter(weapon.silhouette for weapon in catalogue.weapons if weapon.silhouette)
    # Melee and thrown weapons count as short_names, so that a knife is not drawn at a rifle's length.
    melee_names = {weapon.silhouette for weapon in catalogue.weapons if weapon.family in ("melee", "thrown")}
    short_names, rows = [], []
    for name, _ in counts.most_common():
        if name in melee_names or _get_aspect_ratio(name) < _MIN_LONG_ASPECT_RATIO:
            short_names.append(name)
        else:
            rows.append([name])
    rows = sorted(rows[:_MAX_LONG_SILHOUETTES], key=lambda row: _get_aspect_ratio(row[0]), reverse=True)
    if short_names:
        rows.insert(2, short_names[:2])
    return rows


def _get_aspect_ratio(name: str) -> float:
    silhouette = load_silhouette(name)
    return silhouette.width / silhouette.height
