"""The findings that building the book would give for its Markdown."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from madminute.chapters.loader import read_chapters
from madminute.config.labels import load_labels
from madminute.config.project import Project
from madminute.findings import prose_codes
from madminute.findings.finding import Finding, create_finding
from madminute.images.lookup import ImageFinder
from madminute.models.catalogue import Catalogue
from madminute.pipeline import CheckedBook
from madminute.prose.blocks import Block, Heading, flatten_blocks
from madminute.prose.book_prose import BookProse, ImageLoader
from madminute.prose.document import ImageReference
from madminute.prose.image_lookup import ImageSearchPaths
from madminute.renderers.book.chapter_roles import assign_chapter_roles

# As `rare` in `typst/glyphs.typ`. Only these characters are worth starting Typst for.
_RARE_CHARACTER = re.compile("[^\x00-\u017e\u0400-\u045f–—‘’‚“”„…•†€⅓⅙−≤]")


def check_markdown(book: CheckedBook, catalogue: Catalogue) -> list[Finding]:
    project = book.project
    prose = BookProse.from_catalogue(catalogue, _create_image_validator(project))
    chapters, findings = prose.parse_chapters()
    findings += assign_chapter_roles(chapters, project, catalogue).findings
    blocks, blurb_findings = prose.parse_blurb(catalogue.settings.book_blurb, project.root)
    findings += blurb_findings
    for chapter in chapters:
        blocks += [Heading(1, chapter.title), *(element for element in chapter.elements if isinstance(element, Block))]
    characters = _find_rare_characters(blocks)
    directories = project.source_directories
    for weapon in catalogue.weapons:
        blocks, problems = prose.parse_description(weapon.id, directories)
        characters |= _find_rare_characters(blocks)
        findings += [
            create_finding(problem, book.locate_field(weapon.id, "description"), weapon.name) for problem in problems
        ]
    return findings + (_check_glyphs(book, catalogue, characters) if characters else [])


def check_chapters_alone(project: Project) -> list[Finding]:
    """Check the chapters of a book that has errors, and so no catalogue in which to look up markers and links."""
    manuscript = read_chapters(project, lambda _request: [])
    _, findings = BookProse(manuscript.files, {}, load_labels(), _create_image_validator(project)).parse_chapters()
    return [*manuscript.errors, *(finding for finding in findings if finding.code != prose_codes.DEAD_LINK.code)]


def _create_image_validator(project: Project) -> ImageLoader:
    finder, search_paths = ImageFinder(project), ImageSearchPaths(project)

    def validate_image(reference: ImageReference, directories: Sequence[Path]) -> None:
        # Prose without images does not need Pillow.
        from madminute.images.preparation import validate_image_file

        name, search_directories = search_paths.resolve_reference(reference, directories)
        validate_image_file(finder.locate(name, *search_directories))

    return validate_image


def _find_rare_characters(blocks: Iterable[Block]) -> set[str]:
    texts = [part.text for span in flatten_blocks(blocks) for part in (span, *(span.footnote or ()))]
    return set(_RARE_CHARACTER.findall("".join(texts)))


def _check_glyphs(book: CheckedBook, catalogue: Catalogue, characters: set[str]) -> list[Finding]:
    # These import Typst.
    from madminute.output.render_findings import collect_render_findings
    from madminute.renderers.render_context import RenderContext
    from madminute.renderers.resources import RenderResources
    from madminute.renderers.results import RareCharacters

    with RenderResources(book.project, catalogue.settings) as resources:
        context = RenderContext(catalogue, resources)
        return collect_render_findings(book, context, [RareCharacters(frozenset(characters))])
