"""Lists the input files that only the source book depends on."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from madminute.config.chapters import list_chapter_paths
from madminute.config.labels import load_labels
from madminute.config.project import Project
from madminute.images.lookup import list_candidate_paths
from madminute.pipeline import CheckedBook
from madminute.validation.parsed_rows import is_description_header


class _MarkdownText(NamedTuple):
    markdown: str
    # Where its images are looked for, before the project root.
    directories: Sequence[Path]
    is_cell: bool = False


def iter_book_dependencies(book: CheckedBook) -> Iterator[Path]:
    """Yield the chapters, and every candidate path of each image that `book` names. A path need not exist."""
    project, settings = book.project, book.project.settings
    for name in filter(None, [settings.book_cover, settings.logo]):
        yield from list_candidate_paths(project, name)
    library_directories = book.find_description_directories()
    texts: list[_MarkdownText] = []
    for index, weapon in book.weapons.items():
        directories = library_directories.get(book.weapon_ids[index], project.source_directories)
        translations = [
            text for header, text in book.rows.get_custom_values(index).items() if is_description_header(header)
        ]
        texts += (_MarkdownText(text or "", directories, True) for text in (weapon.entry.description, *translations))
    texts.append(_MarkdownText(settings.book_blurb, ()))
    for chapter in list_chapter_paths(project):
        yield chapter
        with contextlib.suppress(OSError, ValueError):
            if project.contains_path(chapter):
                texts.append(_MarkdownText(chapter.read_text(encoding="utf-8-sig"), [chapter.parent]))
    if texts := [text for text in texts if "![" in text.markdown]:
        yield from _iter_image_paths(project, texts)


def _iter_image_paths(project: Project, texts: Sequence[_MarkdownText]) -> Iterator[Path]:
    # These import the Markdown parser.
    from madminute.prose.document import ImageReference, ParseOptions
    from madminute.prose.image_lookup import ImageSearchPaths
    from madminute.prose.parser import parse_document

    search_paths = ImageSearchPaths(project)
    for text in texts:
        references: list[ImageReference] = []
        parse_document(text.markdown, ParseOptions(load_labels(), references.append, text.is_cell))
        for reference in references:
            name, directories = search_paths.resolve_reference(reference, text.directories)
            yield from list_candidate_paths(project, name, *directories)
