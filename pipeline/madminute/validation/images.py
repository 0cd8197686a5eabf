"""Locating and validating the files that the Image column names."""

import unicodedata
from collections.abc import Mapping
from pathlib import Path

from madminute.config.project import Project
from madminute.findings import output_codes
from madminute.findings.errors import InvalidImageError
from madminute.images.lookup import ImageFinder
from madminute.validation.parsed_rows import ParsedRows


def check_images(
    rows: ParsedRows, projects: Mapping[str, Project], source_paths: Mapping[str, Path]
) -> dict[int, Path]:
    """Map each row index to its image's path. A missing or invalid image is reported in `rows` and omitted.

    `projects` and `source_paths` are by source file name. An image is located in the project whose cell names it.
    """
    row_indexes = [index for index, name in enumerate(rows.values["image"][: rows.listed_count]) if name]
    if not row_indexes:
        return {}
    # Deferred, so that checking a book without images does not import Pillow.
    from madminute.images.preparation import find_invalid_images

    def report_invalid_image(index: int, error: BaseException) -> None:
        rows.report(output_codes.BAD_IMAGE(value=rows.quote_raw_value(index, "image"), cause=error), index, "image")

    finders, paths_by_index = {project.root: ImageFinder(project) for project in projects.values()}, {}
    for index in row_indexes:
        file = rows.get_location(rows.get_source_row_index(index, "image"), "image").file
        try:
            paths_by_index[index] = finders[projects[file].root].locate(
                _get_raw_image_name(rows, index), source_paths[file].parent
            )
        except InvalidImageError as error:
            report_invalid_image(index, error)

    errors_by_path = find_invalid_images(set(paths_by_index.values()))
    for index, path in list(paths_by_index.items()):
        if path in errors_by_path:
            report_invalid_image(index, errors_by_path[path])
            del paths_by_index[index]
    return paths_by_index


def _get_raw_image_name(rows: ParsedRows, index: int) -> str:
    """Return the Image value without the parser's NFC normalization, since macOS stores file names in NFD."""
    parsed_value: str = rows.values["image"][index]
    raw_value = rows.get_raw_value(index, "image").strip()
    return raw_value if unicodedata.normalize("NFC", raw_value) == parsed_value else parsed_value
