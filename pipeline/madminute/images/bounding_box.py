"""The target size and resolution of a printed image."""

import math
from typing import NamedTuple


class BoundingBox(NamedTuple):
    """The maximum printed size of an image, in points."""

    width: float
    height: float
    # The default suits cards. A book uses 300, which halves the file size.
    dpi: int = 450
    # Whether the image covers the box and is cropped, rather than fitting inside it.
    crop_to_fill: bool = False

    def compute_pixel_size(self, width: int, height: int) -> tuple[int, int]:
        """Return the pixel size for an image of `width` by `height` pixels. The image is never enlarged."""
        fit = max if self.crop_to_fill else min
        scale = min(1, fit(self.width / width, self.height / height) * self.dpi / 72)
        # Rounding before `ceil` prevents floating-point error from adding a pixel.
        return max(1, math.ceil(round(width * scale, 6))), max(1, math.ceil(round(height * scale, 6)))
