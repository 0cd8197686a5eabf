"""Reading the page sizes of a PDF, and locating its headings and weapons."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
import pypdfium2

from madminute.models.records.weapon import WeaponRecord
from madminute.renderers.pdfium import PDFIUM_LOCK

_WORD = re.compile(r"[^\W_]+")
# An occurrence of a name that is set smaller than this fraction of its largest occurrence is a mention, not an entry.
_MIN_RELATIVE_FONT_SIZE = 0.85


class Anchor(msgspec.Struct, frozen=True):
    """The top left corner of a heading or of a weapon's name."""

    # Identifies the same content in the next version of the PDF.
    key: str
    title: str
    weapon_id: str | None
    page_index: int
    # Fractions of the page's width and height, from its top left corner.
    x: float
    y: float


class PdfLayout(msgspec.Struct, frozen=True):
    # Each page's width and height in points.
    page_sizes: Sequence[tuple[float, float]]
    # Sorted by page. Within a page, bookmarks are in reading order.
    anchors: Sequence[Anchor]


class _Point(NamedTuple):
    """A position in PDF coordinates: points from the bottom left corner of the page."""

    page_index: int
    left: float
    top: float


class _Bookmark(NamedTuple):
    title: str
    ancestor_titles: list[str]
    point: _Point


class _Occurrence(NamedTuple):
    starts_line: bool
    font_size: float
    point: _Point


def read_pdf_layout(pdf: bytes, weapons: Sequence[WeaponRecord]) -> PdfLayout:
    """Locate each of `weapons` by its bookmark, or by its name in the text if it has no bookmark."""
    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
        page_sizes = [document.get_page_size(index) for index in range(len(document))]
        bookmarks = list(_iter_bookmarks(document))

    def create_anchor(key: str, title: str, weapon_id: str | None, point: _Point) -> Anchor:
        width, height = page_sizes[point.page_index]
        return Anchor(key, title, weapon_id, point.page_index, point.left / width, 1 - point.top / height)

    def create_weapon_anchor(weapon: WeaponRecord, point: _Point) -> Anchor:
        return create_anchor(f"weapon:{weapon.id}", weapon.name, weapon.id, point)

    weapons_by_bookmark = _match_bookmarks(bookmarks, weapons)
    anchors, title_counts = [], Counter[str]()
    for index, (title, _, point) in enumerate(bookmarks):
        if weapon := weapons_by_bookmark.get(index):
            anchors.append(create_weapon_anchor(weapon, point))
        else:
            title_counts[title] += 1
            anchors.append(create_anchor(f"heading:{title_counts[title]}:{title}", title, None, point))

    bookmarked_ids = {weapon.id for weapon in weapons_by_bookmark.values()}
    if remaining_weapons := [weapon for weapon in weapons if weapon.id not in bookmarked_ids]:
        points = _locate_names(pdf, {_normalize_name(weapon.name) for weapon in weapons})
        anchors += [
            create_weapon_anchor(weapon, points[name])
            for weapon in remaining_weapons
            if (name := _normalize_name(weapon.name)) in points
        ]
    return PdfLayout(page_sizes, sorted(anchors, key=lambda anchor: anchor.page_index))


def _normalize_name(text: str) -> str:
    """Remove what typesetting can change: case, ligatures, spaces, hyphens and quotation marks."""
    return "".join(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


def _iter_bookmarks(document: pypdfium2.PdfDocument) -> Iterator[_Bookmark]:
    titles: list[str] = []
    for bookmark in document.get_toc():
        titles[bookmark.level :] = [bookmark.get_title()]
        destination = bookmark.get_dest()
        # Typst writes only XYZ destinations.
        _, (left, top, _) = destination.get_view()
        yield _Bookmark(titles[-1], titles[:-1], _Point(destination.get_index(), left, top))


def _match_bookmarks(bookmarks: Sequence[_Bookmark], weapons: Sequence[WeaponRecord]) -> dict[int, WeaponRecord]:
    """Return the weapons by bookmark index. A heading can have a weapon's name, so the candidates are ranked."""
    indices_by_name = defaultdict(list)
    for index, bookmark in enumerate(bookmarks):
        indices_by_name[_normalize_name(bookmark.title)].append(index)
    weapons_by_index = {}
    for weapon in weapons:
        section_name = _normalize_name(weapon.section_title)
        ranks = {
            index: (
                section_name in map(_normalize_name, bookmarks[index].ancestor_titles),
                bookmarks[index].title == weapon.name,
                len(bookmarks[index].ancestor_titles),
            )
            for index in indices_by_name[_normalize_name(weapon.name)]
        }
        if ranks:
            weapons_by_index[max(ranks, key=ranks.__getitem__)] = weapon
    return weapons_by_index


def _locate_names(pdf: bytes, names: set[str]) -> dict[str, _Point]:
    """Return the position of each of the normalized `names` that occurs in the text of `pdf`."""
    prefixes = {name[:length] for name in names for length in range(1, len(name) + 1)}
    occurrences = defaultdict(list)
    with PDFIUM_LOCK:
        document = pypdfium2.PdfDocument(pdf)
        page_count = len(document)
    try:
        for page_index in range(page_count):
            # The lock is released between pages, so that a long document does not block page images or the build.
            with PDFIUM_LOCK:
                page = document[page_index]
                text_page = page.get_textpage()
                text = text_page.get_text_range()
                for name, offset in _iter_name_offsets(text, names, prefixes):
                    char_index = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(text_page, offset)
                    left, _, _, top = text_page.get_charbox(char_index, loose=True)
                    font_size = pypdfium2.raw.FPDFText_GetFontSize(text_page, char_index)
                    starts_line = offset == 0 or text[offset - 1] == "\n"
                    occurrences[name].append(_Occurrence(starts_line, font_size, _Point(page_index, left, top)))
                page.close()
    finally:
        with PDFIUM_LOCK:
            document.close()
    return {name: _select_entry(candidates).point for name, candidates in occurrences.items()}


def _iter_name_offsets(text: str, names: set[str], prefixes: set[str]) -> Iterator[tuple[str, int]]:
    """Yield the longest of `names` that starts at each word of `text`, with its offset."""
    matches = list(_WORD.finditer(text))
    words = [_normalize_name(match[0]) for match in matches]
    line_offsets = [text.rfind("\n", 0, match.start()) for match in matches]

    def iter_completions(prefix: str, index: int) -> Iterator[str]:
        if index == len(words) or (candidate := prefix + words[index]) not in prefixes:
            return
        if candidate in names:
            yield candidate
        # A name that wraps in a table cell continues on the next line, after the text of the other cells.
        for next_index in {index + 1, bisect_right(line_offsets, line_offsets[index])}:
            yield from iter_completions(candidate, next_index)

    for index, match in enumerate(matches):
        if name := max(iter_completions("", index), key=len, default=None):
            yield name, match.start()


def _select_entry(occurrences: Sequence[_Occurrence]) -> _Occurrence:
    """Return the first prominent occurrence. Those that start a line take precedence."""
    candidates = [occurrence for occurrence in occurrences if occurrence.starts_line] or occurrences
    min_font_size = _MIN_RELATIVE_FONT_SIZE * max(candidate.font_size for candidate in candidates)
    return next(candidate for candidate in candidates if candidate.font_size >= min_font_size)
