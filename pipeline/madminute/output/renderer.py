"""`Renderer`: the interface between the commands and the outputs."""

import contextlib
import pkgutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from madminute.config.project import Project
from madminute.config.settings import Settings
from madminute.findings.errors import DataError
from madminute.findings.finding import Finding, has_errors
from madminute.findings.messages import quote_value
from madminute.findings.progress import ProgressCallback
from madminute.models.catalogue import Catalogue
from madminute.output.render_findings import collect_render_findings
from madminute.pipeline import CheckedBook
from madminute.renderers.cards.face_images import build_weapon_cards, render_face_pngs
from madminute.renderers.cards.faces import CardBuilder
from madminute.renderers.documents.pdf import build_template_document, start_pdf
from madminute.renderers.output_selection import select_outputs
from madminute.renderers.registry import OutputSpec
from madminute.renderers.render_context import RenderContext
from madminute.renderers.resources import RenderResources
from madminute.renderers.results import Overflow, RareCharacters, RenderProblem, RenderResult
from madminute.renderers.typst.missing_glyphs import format_characters


class RenderedFile(NamedTuple):
    # The name for `--only`.
    output_name: str
    # The POSIX path relative to the output directory.
    name: str
    data: bytes


def _iter_results(context: RenderContext, outputs: Iterable[OutputSpec]) -> Iterator[tuple[str, RenderResult]]:
    """Yield each result with its output's name. Deferred results are awaited after every output has started."""
    deferred_results = []
    for output in outputs:
        for result in pkgutil.resolve_name(output.render)(*output.arguments, context):
            if callable(result):
                deferred_results.append((output.name, result))
            else:
                yield output.name, result
    for output_name, wait_for_result in deferred_results:
        yield output_name, wait_for_result()


class Renderer(contextlib.AbstractContextManager["Renderer"]):
    """Renders with one project's templates, fonts and settings. It caches the previous render's results."""

    def __init__(self, project: Project, settings: Settings, *, strict: bool = False) -> None:
        """With `strict`, `render_files` raises for warnings too."""
        self._resources, self._strict = RenderResources(project, settings), strict
        # From the last call of `render_files`.
        self.warnings: list[Finding] = []

    def __exit__(self, *exception: object) -> None:
        self._resources.__exit__(*exception)

    def stop(self) -> None:
        """Abort a render that is running on another thread. The renderer cannot be used afterwards."""
        self._resources.close_compiler()

    def resolve_output_names(self, requested_names: Sequence[str]) -> list[str]:
        """Return the outputs in `requested_names` in render order, or else the default outputs."""
        return list(select_outputs(self._resources.templates, requested_names))

    def render_files(
        self,
        book: CheckedBook,
        catalogue: Catalogue,
        output_names: Sequence[str],
        progress: ProgressCallback | None = None,
    ) -> Iterator[RenderedFile]:
        """Yield each file as it is finished. If rendering finds errors, raise `DataError` after the last file."""
        context = RenderContext(catalogue, self._resources, progress)
        outputs = select_outputs(self._resources.templates, output_names)
        if not output_names and all(weapon.copies == 0 for weapon in catalogue.weapons):
            # An empty deck is an error only if cards are requested by name.
            del outputs["cards"]
        problems: list[RenderProblem] = []
        for output_name, result in _iter_results(context, outputs.values()):
            problems += result.problems
            yield from (RenderedFile(output_name, name, data) for name, data in result.files.items())
        findings = collect_render_findings(book, context, problems)
        if has_errors(findings):
            raise DataError("The book cannot be printed as it is.", findings)
        if findings and self._strict:
            raise DataError("Nothing was written.", findings)
        self.warnings = findings

    def render_card_images(self, catalogue: Catalogue, weapon_id: str | None, ppi: float) -> list[bytes]:
        """Return a PNG of each face of a weapon's cards, ignoring overflows. None selects the title and key cards."""
        if weapon_id is None:
            context = RenderContext(catalogue, self._resources)
            cards = list(CardBuilder(context).iter_opening_cards())
        else:
            context = RenderContext(catalogue.create_subset([weapon_id]), self._resources)
            cards = build_weapon_cards(context)
        return render_face_pngs(context, cards, ppi)

    def render_card_sources(self, catalogue: Catalogue) -> dict[str, list[str]]:
        """Return the Typst source and the carried paragraphs of each card, by card id."""
        if not catalogue.records:
            return {}
        cards = CardBuilder(RenderContext(catalogue, self._resources)).iter_initial_cards("cards")
        return {
            card.id: [text for face in card.faces for text in (face.source, *face.pending_paragraphs)] for card in cards
        }

    def render_pdf(self, template: str, catalogue: Catalogue, preamble: str, variables: Mapping[str, Any]) -> bytes:
        """Render `template` to a PDF. Its text has no source cells, so the first problem raises `DataError`."""
        context = RenderContext(catalogue, self._resources)
        document = build_template_document(context, template, preamble, **variables)
        files, problems = start_pdf(context, template, document)()
        for problem in problems:
            if isinstance(problem, Overflow):
                raise DataError(f"{quote_value(problem.text or '')} does not fit on the page. Shorten it.")
            if isinstance(problem, RareCharacters) and (missing := context.find_missing_glyphs(problem.characters)):
                raise DataError(
                    f"No font has {format_characters(missing)}. Put one that does in the project's fonts directory."
                )
        return files[template]

    def render_text(self, template: str, variables: Mapping[str, Any]) -> str:
        return self._resources.templates.render(template, variables)

    @property
    def referenced_image_paths(self) -> Iterable[Path]:
        """The images that settings, chapters and templates have loaded so far."""
        return self._resources.image_store.referenced_paths

    def is_up_to_date(self, project: Project, settings: Settings) -> bool:
        """Return whether `project` and `settings` would produce an identical renderer."""
        return self._resources.is_up_to_date(project, settings)

    def evict_unused(self) -> None:
        self._resources.cache.evict_unused()
