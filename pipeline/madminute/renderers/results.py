"""What an output's render function returns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from madminute.findings.finding import Finding
from madminute.findings.problem import Problem


class FieldProblem(NamedTuple):
    """A problem with a weapon's field. The renderer locates its cell."""

    problem: Problem
    weapon_id: str
    field_key: str


class Overflow(NamedTuple):
    """Text that does not fit. If `text` is None, the parts of a card fit one by one but not together."""

    text: str | None
    # Such as `on its card`.
    container_phrase: str
    weapon_id: str | None = None
    # As in `TextOrigin`. If it is None, the overflow is reported at the weapon's name.
    field_key: str | None = None


class RareCharacters(NamedTuple):
    """Printed characters that the fonts may lack. The caller checks those of all outputs at once."""

    characters: frozenset[str]


RenderProblem = Finding | FieldProblem | Overflow | RareCharacters


class RenderResult(NamedTuple):
    # The content of each file, by its path from the output directory.
    files: Mapping[str, bytes] = {}
    problems: Sequence[RenderProblem] = ()


# An output returns its results one at a time, to limit memory. A function stands for one that Typst is still
# compiling: it is called once every output has started.
RenderResults = Iterable[RenderResult | Callable[[], RenderResult]]
