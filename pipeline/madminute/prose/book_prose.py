"""All the Markdown of a book, parsed with its links resolved. `check` and the renderers share it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from madminute.config.labels import Labels
from madminute.config.project import format_path
from madminute.config.settings import SETTINGS_FILE
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.problem import Problem
from madminute.models.catalogue import Catalogue
from madminute.models.chapters import ChapterFile, LiveEntries, LiveTable
from madminute.models.records.weapon import WeaponRecord
from madminute.prose.blocks import Block, Heading, PageBreak, Paragraph, Span, renumber_heading_levels
from madminute.prose.document import Document, ImageReference, LoadedImage, ParseOptions
from madminute.prose.links import LinkResolver
from madminute.prose.parser import format_plain_text, parse_document
from madminute_schemas.notation.text import normalize_line

ChapterElement = Block | LiveTable | LiveEntries | PageBreak
# Takes a reference and the directories to search before the project root. See `ParseOptions.load_image`.
ImageLoader = Callable[[ImageReference, Sequence[Path]], LoadedImage | None]


class Chapter(NamedTuple):
    title: str
    # The anchor that links to the chapter.
    id: str
    elements: list[ChapterElement]
    # The chapter's source file.
    path: Path


class BookProse:
    """Without `load_image`, the blocks suit an output that has neither images nor footnotes."""

    def __init__(
        self,
        files: Sequence[ChapterFile],
        weapons: Mapping[str, WeaponRecord],
        labels: Labels,
        load_image: ImageLoader | None = None,
        description_directories: Mapping[str, Sequence[Path]] | None = None,
    ) -> None:
        self._files, self._weapons, self._labels, self._load_image = files, weapons, labels, load_image
        self._description_directories = description_directories or {}

    @classmethod
    def from_catalogue(cls, catalogue: Catalogue, load_image: ImageLoader | None = None) -> Self:
        files, records = catalogue.manuscript.files, catalogue.full_catalogue.records
        return cls(files, records, catalogue.labels, load_image, catalogue.description_directories)

    def parse_chapters(self) -> tuple[list[Chapter], list[Finding]]:
        """Call this once: it resolves the links of the cached documents in place."""
        chapters, findings = [], []
        for file, document in zip(self._files, self._chapter_documents, strict=True):
            self._link_resolver.resolve_links(document, file.path)
            chapters += _split_into_chapters(file, document)
            path = format_path(file.path)
            findings += [
                create_finding(problem, SourceLocation(path, line=line_index + 1))
                for problem, line_index in dict.fromkeys(document.problems)
            ]
        return chapters, findings

    def parse_description(self, weapon_id: str, directories: Sequence[Path] = ()) -> tuple[list[Block], list[Problem]]:
        """Images are searched for in `directories`, unless the Description is a library's."""
        options = self._create_options(self._description_directories.get(weapon_id, directories))._replace(is_cell=True)
        return self._parse_text(self._weapons[weapon_id].description or "", options)

    def format_plain_description(self, weapon_id: str) -> str:
        """Return the Description as one paragraph, without markup, and with its quotation marks as they were typed."""
        options = ParseOptions(self._labels, is_cell=True, has_smart_quotes=False)
        return format_plain_text(self._parse_text(self._weapons[weapon_id].description or "", options)[0])

    def parse_blurb(self, blurb: str, root: Path) -> tuple[list[Block], list[Finding]]:
        """A cover has no outline and no footnotes. `root` is the project's directory."""
        blocks, problems = self._parse_text(blurb, self._create_options(())._replace(allows_footnotes=False))
        location = SourceLocation(format_path(root / SETTINGS_FILE))
        blocks = [Paragraph([Span(block.text, bold=True)]) if isinstance(block, Heading) else block for block in blocks]
        return blocks, [create_finding(problem, location) for problem in problems]

    def _parse_text(self, text: str, options: ParseOptions) -> tuple[list[Block], list[Problem]]:
        if not text:
            return [], []
        document = parse_document(text, options)
        if document.links:
            self._link_resolver.resolve_links(document)
        for heading in _list_headings(document.elements):
            heading.id = ""
        return document.blocks, list(dict.fromkeys(problem for problem, _ in document.problems))

    def _create_options(self, directories: Sequence[Path]) -> ParseOptions:
        if not (load_image := self._load_image):
            return ParseOptions(self._labels)
        return ParseOptions(self._labels, lambda reference: load_image(reference, directories), allows_footnotes=True)

    @cached_property
    def _chapter_documents(self) -> list[Document]:
        return [self._parse_file(file) for file in self._files]

    @cached_property
    def _link_resolver(self) -> LinkResolver:
        resolver = LinkResolver(self._weapons, self._labels)
        for file, document in zip(self._files, self._chapter_documents, strict=True):
            resolver.add_file(file.path, _list_headings(document.elements))
        return resolver

    def _parse_file(self, file: ChapterFile) -> Document:
        """Each marker is parsed as a page break, which `_split_into_chapters` replaces with its live content."""
        lines = ["\\page" if index in file.live_content_by_line else line for index, line in enumerate(file.lines)]
        options = self._create_options([file.path.parent])._replace(allows_page_breaks=True)
        document = parse_document("\n".join(lines), options)
        for element in document.elements:
            if isinstance(element, Heading) and element.level == 1:
                break
            if not isinstance(element, PageBreak) or element.line_index in file.live_content_by_line:
                document.elements.insert(0, Heading(1, _derive_title_from_path(file.path)))
                break
        return document


def _list_headings(elements: Iterable[ChapterElement]) -> list[Heading]:
    return [element for element in elements if isinstance(element, Heading)]


def _split_into_chapters(file: ChapterFile, document: Document) -> list[Chapter]:
    chapters: list[Chapter] = []
    for element in document.elements:
        if isinstance(element, Heading) and element.level == 1:
            chapters.append(Chapter(element.text, element.id, [], file.path))
        elif isinstance(element, PageBreak) and element.line_index in file.live_content_by_line:
            chapters[-1].elements.extend(file.live_content_by_line[element.line_index])
        elif chapters:
            chapters[-1].elements.append(element)
    for chapter in chapters:
        renumber_heading_levels(_list_headings(chapter.elements), top_level=2)
    return chapters


def _derive_title_from_path(path: Path) -> str:
    """`02-black-powder.md` gives "Black powder"."""
    words = normalize_line(re.sub(r"^[0-9]+[\W_]+|[-_]", " ", path.stem)) or path.name
    return words[0].upper() + words[1:]
