"""`RenderContext`: the argument of every output's render function."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from madminute.config.project import format_path
from madminute.config.settings import SETTINGS_FILE
from madminute.findings.finding import SourceLocation
from madminute.findings.progress import ProgressCallback
from madminute.models.catalogue import Catalogue
from madminute.renderers.jinja.template_variables import build_catalogue_variables, build_common_variables
from madminute.renderers.resources import RenderResources
from madminute.renderers.typst.compiler import CompileResult
from madminute.renderers.typst.missing_glyphs import build_glyph_probe, get_missing_characters
from madminute.renderers.typst.source import TypstSource

T = TypeVar("T")
R = TypeVar("R")
# Limits memory if results are consumed slowly. `Executor.map` has no such limit before Python 3.14.
_MAX_PENDING_RESULTS = 16


class RenderContext:
    def __init__(
        self, catalogue: Catalogue, resources: RenderResources, progress: ProgressCallback | None = None
    ) -> None:
        self.catalogue = catalogue
        self.settings = catalogue.settings
        self.resources = resources
        self._progress = progress
        self.settings_location = SourceLocation(format_path(resources.project.root / SETTINGS_FILE))

    @cached_property
    def common_variables(self) -> dict[str, Any]:
        return build_common_variables(self.catalogue)

    @cached_property
    def _catalogue_variables(self) -> dict[str, Any]:
        return build_catalogue_variables(self.catalogue)

    def render_template(self, template: str, **variables: Any) -> str:
        """Render `template` with the whole catalogue's variables, and `variables`."""
        return self.resources.templates.render(template, self._catalogue_variables | variables)

    def iter_with_progress(self, label: str, items: Sequence[T]) -> Iterator[T]:
        """Yield `items`, and report progress under `label` after each."""
        for done_count, item in enumerate(items, 1):
            yield item
            if self._progress:
                self._progress(label, done_count, len(items))

    def map_in_threads(self, label: str, function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
        """Yield `function`'s result for each of `items`, computed in two threads. Report progress under `label`."""
        pool = ThreadPoolExecutor(2)
        submissions = (pool.submit(function, item) for item in items)
        try:
            futures = deque(islice(submissions, _MAX_PENDING_RESULTS))
            for _ in self.iter_with_progress(label, items):
                futures.extend(islice(submissions, 1))
                yield futures.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)

    def start_compile(self, source: TypstSource) -> Future[CompileResult]:
        """Start compiling `source`, unless its result is cached."""
        return self.resources.cache.get_or_compute(source, lambda: self.resources.compiler.submit(source))

    def find_missing_glyphs(self, characters: Collection[str]) -> set[str]:
        """Return those of `characters` that no font has."""
        if not characters:
            return set()
        return get_missing_characters(self.start_compile(build_glyph_probe(set(characters))).result())
