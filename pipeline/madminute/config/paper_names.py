"""The paper sizes of the `paper` setting and `--paper`. This module has no imports, to keep `--help` fast."""

PAPER_NAMES = ("a4", "letter")
