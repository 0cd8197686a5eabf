"""Conversion of fill, stroke, text and image colours to CMYK."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from madminute.prepress import swop
from madminute.prepress.icc_profile import IccProfile
from madminute.prepress.oklab import convert_srgb_to_oklab

# Components from 0 to 1: one for grey, three for sRGB, four for CMYK.
Colour = tuple[float, ...]
Cmyk = tuple[float, float, float, float]

# 240%, where a solid ink is 255.
MAX_TOTAL_INK = 612
# In points. Misregistration blurs text and strokes up to these sizes if they use several inks.
MAX_SMALL_TYPE_SIZE, MAX_THIN_LINE_WIDTH = 24, 2
# Lightness and chroma in Oklab.
_MAX_BLACK_LIGHTNESS, _MIN_WHITE_LIGHTNESS = 0.36, 0.93
_MAX_NEUTRAL_CHROMA, _MAX_GREY_CHROMA, _MAX_BLACK_CHROMA = 0.02, 0.045, 0.08
# A PDF reader may round each of the four channels up.
_ROUNDING_MARGIN = 4


class CmykConverter:
    """Fills and images use the same conversion, so that an image's background matches an adjacent fill."""

    def __init__(self, profile: IccProfile | None) -> None:
        self.profile = profile
        # A book has few colours, and each conversion calls Pillow and NumPy.
        self.convert_fill = cache(self._convert_fill)

    def convert_image(self, image: Image.Image) -> Image.Image:
        """Convert the sRGB `image` to CMYK, without limiting its total ink."""
        return image.point(self.profile.srgb_to_cmyk) if self.profile else image.filter(swop.build_separation_table())

    def convert_text_colour(self, colour: Colour, font_size: float) -> Cmyk:
        black = find_black_tint(colour) if font_size <= MAX_SMALL_TYPE_SIZE else None
        return self.convert_fill(colour) if black is None else (0, 0, 0, black)

    def convert_stroke(self, colour: Colour, width: float) -> Cmyk:
        """Use pure black only for a thin neutral stroke: a chromatic one may be a pattern on a dark background."""
        lightness, chroma = _compute_lightness_and_chroma(colour)
        if width <= MAX_THIN_LINE_WIDTH and lightness < _MAX_BLACK_LIGHTNESS and chroma < _MAX_NEUTRAL_CHROMA:
            return (0, 0, 0, 1)
        return self.convert_fill(colour)

    def _convert_fill(self, colour: Colour) -> Cmyk:
        if len(colour) == 1:
            return (0, 0, 0, 1 - colour[0])
        values = bytes(round(255 * value) for value in colour)
        pixel = Image.frombytes("CMYK" if len(colour) == 4 else "RGB", (1, 1), values)
        pixel = limit_total_ink(pixel if len(colour) == 4 else self.convert_image(pixel))
        cyan, magenta, yellow, black = (value / 255 for value in pixel.tobytes())
        return cyan, magenta, yellow, black


# This is called for each distinct line of text, and takes longer than parsing it.
@cache
def find_black_tint(colour: Colour) -> float | None:
    """Return the black tint (0 to 1) that replaces `colour` in small text, or None if its chroma is too high."""
    if len(colour) == 4 and not any(colour[:3]):
        return colour[3]
    lightness, chroma = _compute_lightness_and_chroma(colour)
    if lightness < _MAX_BLACK_LIGHTNESS and chroma < _MAX_BLACK_CHROMA:
        return 1
    if chroma >= _MAX_GREY_CHROMA:
        return None
    return 0 if lightness > _MIN_WHITE_LIGHTNESS else swop.compute_black_tint(lightness)


def _compute_lightness_and_chroma(colour: Colour) -> tuple[float, float]:
    if len(colour) == 4:
        lightness, *hue = swop.predict_printed_colour(np.array([colour]))[0]
    else:
        lightness, *hue = convert_srgb_to_oklab(np.broadcast_to(colour, 3))
    return lightness, math.hypot(*hue)


def compute_total_ink(image: Image.Image) -> NDArray[np.uint16]:
    cyan, magenta, yellow, black = (np.asarray(ink) for ink in image.split())
    return np.asarray(cyan.astype(np.uint16) + magenta + yellow + black)


def limit_total_ink(image: Image.Image, max_total_ink: int = MAX_TOTAL_INK - _ROUNDING_MARGIN) -> Image.Image:
    """Replace cyan, magenta and yellow with black in the pixels that exceed `max_total_ink`."""
    total = compute_total_ink(image).ravel()
    indexes = np.flatnonzero(total > max_total_ink)
    if not indexes.size:
        return image
    pixels = np.array(image).reshape(-1, 4)
    inks, total = pixels.take(indexes, axis=0), total[indexes]
    cmy_total = (total - inks[:, 3]).astype(np.float32)
    # Removing three units of CMY is offset by adding about half a unit of black.
    inks[:, 3] = black = np.minimum(255, inks[:, 3] + (total - max_total_ink) // 5)
    inks[:, :3] = inks[:, :3] * ((max_total_ink - black) / cmy_total)[:, None]
    pixels[indexes] = inks
    return Image.frombytes("CMYK", image.size, pixels.tobytes())
