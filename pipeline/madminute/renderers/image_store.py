"""Resamples and caches a project's images. Most books have none, so Pillow is imported on first use."""

import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from madminute.config.project import Project
from madminute.findings.errors import InvalidImageError
from madminute.images.bounding_box import BoundingBox
from madminute.images.lookup import ImageFinder
from madminute.renderers.typst.compiler import TypstCompiler
from madminute.renderers.typst.missing_glyphs import build_glyph_probe, format_characters, get_missing_characters
from madminute.renderers.web_assets import to_data_uri


class TypstImage(NamedTuple):
    # The argument for Typst's `image`.
    path: str
    # Width divided by height.
    aspect: float
    # None for an SVG, which is sharp at any size.
    pixels_wide: int | None


class WebImage(NamedTuple):
    """For an `<img>`."""

    data: bytes
    media_type: str
    aspect: float

    @property
    def data_uri(self) -> str:
        return to_data_uri(self.media_type, self.data)


class ImageStore:
    """The methods are thread-safe, and raise `InvalidImageError` for an image that cannot be published."""

    def __init__(self, project: Project, get_compiler: Callable[[], TypstCompiler]) -> None:
        self._project, self._get_compiler = project, get_compiler
        # `get_compiler` creates the compiler on its first call, which must happen only once.
        self._lock = threading.Lock()
        # Keyed by the image's content hash and its target size.
        self._print_cache: dict[tuple[str, BoundingBox], TypstImage] = {}
        self._web_cache: dict[tuple[str, int], WebImage] = {}
        self._typst_files: set[tuple[Path, str]] = set()
        self._referenced_images: dict[tuple[Path, BoundingBox], TypstImage] = {}

    def prepare_for_print(self, path: Path, box: BoundingBox) -> TypstImage:
        from madminute.images.encoding import encode_image_for_typst
        from madminute.images.preparation import prepare_image, validate_image_file

        key = (validate_image_file(path), box)
        if key not in self._print_cache:
            image = prepare_image(path, box, encode_image_for_typst)
            with self._lock:
                compiler = self._get_compiler()
                stored_path = compiler.store_data(image.encoded.data)
            _raise_if_glyphs_missing(compiler, image.text)
            self._print_cache[key] = TypstImage(stored_path, image.aspect_ratio, image.pixel_width)
        self._typst_files.add((path, self._print_cache[key].path))
        return self._print_cache[key]

    def iter_typst_images(self) -> Iterator[tuple[Path, bytes]]:
        """Yield the path and the encoded data of each image that `prepare_for_print` has returned."""
        return ((path, self._get_compiler().read_stored_data(stored_path)) for path, stored_path in self._typst_files)

    def prepare_for_web(self, path: Path, max_pixels: int) -> WebImage:
        from madminute.images.encoding import encode_image_for_web
        from madminute.images.preparation import prepare_image, validate_image_file

        key = (validate_image_file(path), max_pixels)
        if key not in self._web_cache:
            image = prepare_image(path, BoundingBox(max_pixels, max_pixels, dpi=72), encode_image_for_web)
            self._web_cache[key] = WebImage(image.encoded.data, image.encoded.media_type, image.aspect_ratio)
        return self._web_cache[key]

    def prepare_for_data_merge(self, path: Path, box: BoundingBox) -> WebImage:
        """Apply the EXIF orientation and encode as PNG, JPEG or SVG, which any layout program can import."""
        from madminute.images.encoding import encode_png_or_jpeg
        from madminute.images.preparation import prepare_image

        image = prepare_image(path, box, encode_png_or_jpeg)
        return WebImage(image.encoded.data, image.encoded.media_type, image.aspect_ratio)

    def load_by_name(self, name: str, box: BoundingBox, *directories: Path) -> TypstImage:
        """Find the image `name` in `directories` or else in the project, and prepare it for print."""
        path = ImageFinder(self._project).locate(name, *directories)
        self._referenced_images[path, box] = self.prepare_for_print(path, box)
        return self._referenced_images[path, box]

    @property
    def referenced_paths(self) -> Iterable[Path]:
        return [path for path, _ in self._referenced_images]

    def are_references_unchanged(self) -> bool:
        try:
            return all(
                self.prepare_for_print(path, box) == image for (path, box), image in self._referenced_images.items()
            )
        except InvalidImageError:
            return False


def _raise_if_glyphs_missing(compiler: TypstCompiler, text: str) -> None:
    """Raise if no font has a character of `text`, since Typst would print a box for it."""
    characters = {character for character in text if not character.isascii() and not character.isspace()}
    if not characters:
        return
    if missing := get_missing_characters(compiler.submit(build_glyph_probe(characters)).result()):
        raise InvalidImageError(f"but no font has {format_characters(missing)} for its text. Convert its text to paths")
