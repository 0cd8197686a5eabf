"""Card images for the preview, rendered on request."""

import contextlib
import threading
from functools import lru_cache

from madminute.findings.errors import MadminuteError
from madminute.models.catalogue import Catalogue
from madminute.output.renderer import Renderer
from madminute.pipeline import CheckedBook
from madminute.renderers.cards.card_sizes import CARD_SIZES
from madminute.watch.preview.change_tracker import ChangeTracker
from madminute.watch.preview.state import DeckSummary, SaveReporter, WeaponItem, generate_version_token
from madminute.watch.renderer_cache import RendererCache

# Sufficient for 200% zoom on a standard display.
_PPI = 220
_MAX_CACHED_CARDS = 100
# No weapon id contains consecutive hyphens.
_OPENING_CARDS = WeaponItem("deck--opening", "The deck’s own cards")


class CardPreview:
    """Every save clears the image cache, because all cards depend on the shared design and numbering."""

    def __init__(self) -> None:
        # A separate renderer, so that a card is not queued behind the build.
        self._renderer_cache = RendererCache()
        self._renderer: Renderer | None = None
        self._lock = threading.Lock()
        self._current_book: tuple[CheckedBook, Catalogue] | None = None
        self._card_ids: set[str] = set()
        self._change_tracker = ChangeTracker()
        self._render_cached = lru_cache(_MAX_CACHED_CARDS)(self._render_card)

    def close(self) -> None:
        with self._lock:
            self._current_book = None
            self._render_cached.cache_clear()
            self._renderer_cache.close()

    def update_deck(self, book: CheckedBook, catalogue: Catalogue, reporter: SaveReporter) -> None:
        """Render the first changed card, and publish the cards and the changed weapons through `reporter`."""
        weapons = [weapon for weapon in catalogue.weapons if weapon.copies != 0]
        card_ids = {weapon.id for weapon in weapons}
        change = self._change_tracker.record_save(book, catalogue)
        changed_ids = [weapon.id for weapon in change.weapons if weapon.id in card_ids] if change else []
        with self._lock:
            self._current_book, self._card_ids, self._renderer = (book, catalogue), card_ids, None
            self._render_cached.cache_clear()
            # The background build reports these errors.
            with contextlib.suppress(MadminuteError, OSError):
                if changed_ids:
                    self._render_cached(changed_ids[0])

        settings = catalogue.settings
        cards = [WeaponItem(weapon.id, weapon.name) for weapon in weapons]
        if settings.cards_title_card or settings.cards_key_card:
            cards.insert(0, _OPENING_CARDS)
        size = CARD_SIZES[settings.cards_size]
        deck = DeckSummary(generate_version_token(), reporter.save_number, size.width / size.height, cards, changed_ids)
        reporter.report_weapons(catalogue.weapons, deck, change)

    def get_card_images(self, card_id: str) -> list[bytes] | None:
        """Return one PNG per face, or None if `card_id` is unknown."""
        with self._lock:
            return self._render_cached(card_id)

    def _render_card(self, card_id: str) -> list[bytes] | None:
        is_opening = card_id == _OPENING_CARDS.id
        if self._current_book is None or not (is_opening or card_id in self._card_ids):
            return None
        book, catalogue = self._current_book
        if self._renderer is None:
            self._renderer = self._renderer_cache.get_renderer(book.project, catalogue.settings)
        images = self._renderer.render_card_images(catalogue, None if is_opening else card_id, _PPI)
        self._renderer.evict_unused()
        return images
