"""Renders a book's outputs and writes them to its output directory."""

from collections.abc import Sequence
from pathlib import Path

from madminute.config.editions import open_edition
from madminute.config.project import Project
from madminute.findings.errors import MadminuteError
from madminute.findings.progress import ProgressCallback
from madminute.models.catalogue import Catalogue
from madminute.models.reprint import Reprint
from madminute.output.directory import BuildResult, OutputDirectory
from madminute.output.renderer import Renderer
from madminute.pipeline import CheckedBook

_CARD_OUTPUTS = {"cards", "png", "tts"}


def build_book(
    book: CheckedBook,
    catalogue: Catalogue,
    output_names: Sequence[str],
    *,
    changed_since: str | Path | None = None,
    check: bool = False,
    overwrite: bool = False,
    strict: bool = False,
    progress: ProgressCallback | None = None,
) -> BuildResult:
    """Write the outputs of `catalogue`, which is `book` or a subset of it. With `check`, only compare them."""
    with Renderer(book.project, catalogue.settings, strict=strict) as renderer:
        directory = book.project.output_directory
        if changed_since:
            directory = _get_reprint_directory(book.project)
            output_names = renderer.resolve_output_names(output_names or ["cards"])
            catalogue = _select_changed_cards(book, catalogue, output_names, str(changed_since), renderer)
            if not catalogue.copies:
                return BuildResult(files=[], stale_outputs={})
        output_directory = OutputDirectory(book, directory, is_subset_build=_is_subset_build(book, catalogue))
        files = renderer.render_files(book, catalogue, output_names, progress)
        result = (
            output_directory.check_up_to_date(files)
            if check
            else output_directory.write_files(files, overwrite=overwrite)
        )
        return result._replace(warnings=[*renderer.warnings, *result.warnings])


def _get_reprint_directory(project: Project) -> Path:
    """Return the output directory or, if that is the default one and so holds the full deck, its `reprint`."""
    default_directory = open_edition(
        project.requested_paths or [project.root], None, project.settings.language
    ).output_directory
    is_default = project.output_directory.resolve() == default_directory.resolve()
    return project.output_directory / "reprint" if is_default else project.output_directory


def _select_changed_cards(
    book: CheckedBook, catalogue: Catalogue, output_names: Sequence[str], version_name: str, renderer: Renderer
) -> Reprint:
    from madminute.diffing.changed_cards import select_changed_cards
    from madminute.diffing.versions import create_version, load_version

    if unsupported_names := set(output_names) - _CARD_OUTPUTS:
        raise MadminuteError(f"Only cards, png and tts can be narrowed to what changed, not {min(unsupported_names)}.")
    return select_changed_cards(
        catalogue,
        load_version(version_name, book.project.requested_paths, book.project.settings.language),
        create_version(book),
        renderer,
    )


def _is_subset_build(book: CheckedBook, catalogue: Catalogue) -> bool:
    omits_backs = catalogue.settings.cards_fronts_only and not book.project.settings.cards_fronts_only
    return omits_backs or isinstance(catalogue, Reprint) or len(catalogue.weapons) < book.counts["weapon"]
