"""Findings about the theme's fonts."""

from madminute.findings.problem import FindingCode

# fmt: off
MISSING_FONT_FACE = FindingCode(
    "warning", "missing-font-face", "The font “{family}” has no {faces} face, so such text would print without it.",
    "Put the family's {faces} .ttf or .otf files in the project's fonts directory, or choose another font.",
    "Bold and italic are never synthesised. A font for body text or prose needs bold, italic and bold italic faces, "
    "and a font for headings or labels needs a bold one.")
# fmt: on
