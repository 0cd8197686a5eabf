"""The card sizes."""

from typing import NamedTuple


class CardSize(NamedTuple):
    """The trimmed size in points, and the scale factor for its type."""

    width: int
    height: int
    scale: float
    # The height of the illustrated design's window. It is the maximum height of any card image.
    window: int


CARD_SIZES = {
    "poker": CardSize(180, 252, 1.0, window=74),
    "bridge": CardSize(162, 252, 0.96, window=74),
    "tarot": CardSize(198, 342, 1.15, window=141),
}
