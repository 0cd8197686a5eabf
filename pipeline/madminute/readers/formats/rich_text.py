"""Fonts and text runs, and their effect on the text of a cell."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from madminute_schemas.notation.text import SUPERSCRIPTS

VerticalAlignment = Literal["baseline", "raised", "lowered"]

# On the scale of weights where 400 is regular and 700 is bold.
MIN_BOLD_WEIGHT = 600
SUPERSCRIPT_TRANSLATION = str.maketrans("0123456789", SUPERSCRIPTS)
_SUBSCRIPT_TRANSLATION = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Font(NamedTuple):
    """The font properties that affect how a cell is read."""

    is_struck: bool = False
    vertical_alignment: VerticalAlignment = "baseline"
    is_bold: bool = False
    is_italic: bool = False

    @property
    def affects_text(self) -> bool:
        return self.is_struck or self.vertical_alignment != "baseline"

    @property
    def has_emphasis(self) -> bool:
        return self.is_bold or self.is_italic


PLAIN_FONT = Font()


class TextRun(NamedTuple):
    """A substring of a cell that has a single font."""

    text: str
    font: Font


def is_struck_out(runs: Sequence[TextRun]) -> bool:
    non_blank_runs = [run for run in runs if run.text.strip()]
    return bool(non_blank_runs) and all(run.font.is_struck for run in non_blank_runs)


def normalize_runs(runs: Sequence[TextRun]) -> list[TextRun]:
    """Drop struck-through runs, and convert superscript and subscript digits to their Unicode forms.

    Otherwise 20 with a footnote 1 would be read as 201, and a struck-through 7 before an 8 as 78.
    """
    unstruck_runs = [run for run in runs if not run.font.is_struck]
    non_blank_runs = [run for run in unstruck_runs if run.text.strip()]
    if len({run.font.vertical_alignment for run in non_blank_runs}) < 2:
        # A vertical alignment that applies to all of the text has no meaning.
        return unstruck_runs
    return [
        TextRun(_translate_vertical_alignment(run, is_last=run is non_blank_runs[-1]), run.font)
        for run in unstruck_runs
    ]


def _translate_vertical_alignment(run: TextRun, *, is_last: bool) -> str:
    if run.font.vertical_alignment == "lowered":
        return run.text.translate(_SUBSCRIPT_TRANSLATION)
    if run.font.vertical_alignment == "baseline":
        return run.text
    mark = run.text.strip()
    if is_last and len(mark) == 1 and mark.isalpha():
        # A footnote letter. Without brackets it would become part of the value: 15 would be read as 15d.
        return f"[{mark}]"
    return run.text.translate(SUPERSCRIPT_TRANSLATION)
