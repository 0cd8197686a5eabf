"""The size that an author requests for an image, in the syntax of pandoc, the Homebrewery or Obsidian."""

import re
from typing import NamedTuple

_POINTS_PER_UNIT = {"": 0.75, "px": 0.75, "pt": 1, "em": 10, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72}
_DIMENSION = re.compile(
    r"""(?<![\w-])(?:(?P<percent>width)|width|(?P<height>height))[:=]\ ?["']?
    (?P<number>[0-9]{1,5}(?:\.[0-9]+)?|\.[0-9]+)(?P<unit>px|pt|em|mm|cm|in|(?(percent)%)|)["']?(?![^\s,;])""",
    re.VERBOSE,
)
_ALT_SIZE = re.compile(r"\|([0-9]{1,5})(?:x([0-9]{1,5}))?$")


class ImageSize(NamedTuple):
    """The fields of `Image`, and the attributes that are not a valid size."""

    width: float
    relative_width: float
    unsupported_attributes: str


def split_alt_size(alt: str, *, is_embed: bool) -> tuple[str, str]:
    """Split Obsidian's `alt|300x200` into the text and the equivalent attributes. An embed may have a size alone."""
    text = f"|{alt}" if is_embed else alt
    match = _ALT_SIZE.search(text)
    if not match:
        return alt, ""
    return text[: match.start()].removeprefix("|"), f"width={match[1]}" + (f" height={match[2]}" if match[2] else "")


def parse_image_size(attributes: str, aspect: float) -> ImageSize:
    """An image keeps its `aspect`, so with both a width and a height it takes the smaller size."""
    widths, relative_width = [], 0.0
    for match in _DIMENSION.finditer(attributes):
        if match["unit"] == "%":
            relative_width = float(match["number"]) / 100
        else:
            widths.append(float(match["number"]) * _POINTS_PER_UNIT[match["unit"]] * (aspect if match["height"] else 1))
    return ImageSize(min(widths, default=0), relative_width, _DIMENSION.sub("", attributes).strip(" ,;"))
