"""Loading the book's images and the prose that names them. Each is resampled for its largest printed size."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from madminute.findings import output_codes
from madminute.findings.errors import InvalidImageError
from madminute.findings.finding import create_finding
from madminute.images.bounding_box import BoundingBox
from madminute.prose.blocks import Block
from madminute.prose.book_prose import BookProse, Chapter
from madminute.prose.document import ImageReference
from madminute.prose.image_lookup import ImageSearchPaths
from madminute.renderers.book.page_sizes import get_book_page_size
from madminute.renderers.image_store import TypstImage
from madminute.renderers.render_context import RenderContext
from madminute.renderers.results import FieldProblem, RenderProblem
from madminute.renderers.weapon_images import load_print_images

_DPI = 300
# In points. These match the limits in `typst/book_entries.typ`, `book_prose.typ` and `book_front.typ`.
_TOTAL_SIDE_MARGINS, _MAX_ENTRY_IMAGE_HEIGHT, _MAX_BLEED = 88, 190, 18
# A fraction of the page's height, which an image with a requested width may reach.
_MAX_PROSE_IMAGE_HEIGHT = 0.75
LOGO_BOX = BoundingBox(150, 48, _DPI)


def serialize_image(image: TypstImage | None) -> dict[str, object] | None:
    return image._asdict() if image else None


class BookImages:
    """Loads images. An invalid image is omitted, and its problem is added to `problems`."""

    def __init__(self, context: RenderContext) -> None:
        self._context = context
        width, height = get_book_page_size(context.settings)
        self.prose_box = BoundingBox(width - _TOTAL_SIDE_MARGINS, height * _MAX_PROSE_IMAGE_HEIGHT, _DPI)
        self.cover_box = BoundingBox(width + 2 * _MAX_BLEED, height + 2 * _MAX_BLEED, _DPI, crop_to_fill=True)
        self._prose = BookProse.from_catalogue(context.catalogue, self._load_prose_image)
        self._search_paths = ImageSearchPaths(context.resources.project)
        self._source_directories = context.resources.project.source_directories
        self.problems: list[RenderProblem] = []

    @cached_property
    def weapon_images(self) -> dict[str, TypstImage]:
        """The images by weapon id."""
        box = BoundingBox(self.prose_box.width, _MAX_ENTRY_IMAGE_HEIGHT, _DPI)
        images, problems = load_print_images(self._context, dict.fromkeys(self._context.catalogue.records, box))
        self.problems += problems
        return images

    def load_chapters(self) -> list[Chapter]:
        chapters, findings = self._prose.parse_chapters()
        self.problems += findings
        return chapters

    def load_description(self, weapon_id: str) -> list[Block]:
        blocks, problems = self._prose.parse_description(weapon_id, self._source_directories)
        self.problems += [FieldProblem(problem, weapon_id, "description") for problem in problems]
        return blocks

    def load_blurb(self) -> list[Block]:
        blocks, findings = self._prose.parse_blurb(self._context.settings.book_blurb, self._context.catalogue.root)
        self.problems += findings
        return blocks

    def _load_prose_image(self, reference: ImageReference, directories: Sequence[Path]) -> TypstImage:
        name, search_directories = self._search_paths.resolve_reference(reference, directories)
        return self._context.resources.image_store.load_by_name(name, self.prose_box, *search_directories)

    def load_setting_image(self, setting: str, name: str, box: BoundingBox) -> dict[str, object] | None:
        """Return the serialized image `name`, which is the value of `setting`, or None if it is blank or invalid."""
        try:
            return serialize_image(self._context.resources.image_store.load_by_name(name, box)) if name else None
        except InvalidImageError as error:
            problem = output_codes.create_bad_image_problem(name, error, setting)
            self.problems.append(create_finding(problem, self._context.settings_location))
            return None
