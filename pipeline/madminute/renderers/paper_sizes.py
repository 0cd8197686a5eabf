"""The paper sizes."""

from typing import NamedTuple

POINTS_PER_MM = 72 / 25.4


class PaperSize(NamedTuple):
    """In points."""

    width: float
    height: float


PAPER_SIZES = {"a4": PaperSize(595.276, 841.89), "letter": PaperSize(612.0, 792.0)}
