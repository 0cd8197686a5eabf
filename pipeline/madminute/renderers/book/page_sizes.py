"""The sizes of the book's pages."""

from madminute.config.settings import Settings
from madminute.renderers.paper_sizes import PAPER_SIZES, PaperSize

PAGE_SIZES = PAPER_SIZES | {"a5": PaperSize(419.528, 595.276), "6x9": PaperSize(432.0, 648.0)}


def get_book_page_size(settings: Settings) -> PaperSize:
    return PAGE_SIZES[settings.book_size or settings.paper]
