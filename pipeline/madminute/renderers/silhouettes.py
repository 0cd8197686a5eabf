"""Loads the weapon silhouettes as SVG paths, for outputs that do not use Typst."""

from typing import NamedTuple
from xml.etree import ElementTree

from madminute.renderers.jinja.template_files import BUILT_IN_DIRECTORY


class SilhouetteSvg(NamedTuple):
    """For `<svg viewBox="0 0 width height"><path fill-rule="evenodd" d="path"/></svg>`."""

    # The alternative text.
    title: str
    width: int
    height: int
    path: str


def load_silhouette(silhouette: str) -> SilhouetteSvg:
    svg = ElementTree.parse(BUILT_IN_DIRECTORY / "silhouettes" / f"{silhouette}.svg").getroot()
    title, path = svg
    _, _, width, height = svg.attrib["viewBox"].split()
    return SilhouetteSvg(title.text or "", int(width), int(height), " ".join(path.attrib["d"].split()))
