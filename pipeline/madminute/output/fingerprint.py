"""Digests the inputs of each output file, so that a build can report the earlier files that may be stale.

A digest covers parsed content, so it is equal on every system and after a spreadsheet is saved again. It covers every
setting, so a changed digest does not prove that a file is stale: `build --check` renders the file to decide.
"""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

import msgspec

from madminute.config.editions import list_label_paths
from madminute.config.themes import load_theme
from madminute.findings.errors import InvalidImageError
from madminute.images.lookup import ImageFinder
from madminute.output.book_dependencies import iter_book_dependencies
from madminute.output.content_comparison import compute_content_digest
from madminute.pipeline import CheckedBook
from madminute.renderers.typst.fonts import FONT_SUFFIXES
from madminute.version import __version__
from madminute_schemas.notation.text import normalize_paragraphs
from madminute_schemas.weapons import WEAPONS

# The outputs that read the chapters and their images.
_BOOK_OUTPUTS = ("book", "press")
_SCHEMA_FILE = "weapons.schema.json"
_CARD_IMAGE = re.compile(r"png/(?P<id>.+)-(front|back)\.png")
_QUOTED_IMAGE_NAME = re.compile(r"""["']([^"'\n]{1,250}\.(?:png|jpe?g|gif|webp|svg))["']""", re.IGNORECASE)


class InputFingerprint:
    def __init__(self, book: CheckedBook) -> None:
        self._book = book

    def compute_digest(self, output_name: str, file_name: str) -> str:
        if file_name == _SCHEMA_FILE:
            return _hash_value(__version__)
        project = self._book.project
        # One weapon's image can select the design of every card.
        inputs = [self._shared_digest, bool(self._book.image_paths), self._hash_weapon_inputs(output_name, file_name)]
        if output_name in _BOOK_OUTPUTS:
            inputs += self._book_dependency_digests
        if output_name == "press":
            inputs += self._hash_project_files([project.root / project.settings.press_profile])
        return _hash_value(inputs)

    def _hash_weapon_inputs(self, output_name: str, file_name: str) -> str | None:
        has_custom_template = any(path.name.startswith(f"{output_name}.") for path in self._template_paths)
        if output_name == "calibration" and not has_custom_template:
            return None
        # The house rules that the reference lists depend on the weapons.
        if output_name == "rules" and not has_custom_template and not self._book.rules.house_rules:
            return _hash_value(sorted(set(filter(None, self._book.rows.values["cal"]))))
        if card := _CARD_IMAGE.fullmatch(file_name):
            return self._weapon_digests.get(card["id"], self._all_weapons_digest)
        return self._all_weapons_digest

    @cached_property
    def _weapon_digests(self) -> dict[str, str]:
        """The digest of each weapon by its id, including its card number."""
        book, digests = self._book, {}
        settings = book.project.settings
        card_count = 0
        for row, weapon in book.weapons.items():
            if weapon.entry.copies != 0 and book.is_listed(row):
                card_count += 1
            image_digest = _hash_image(book.image_paths[row]) if row in book.image_paths else None
            card_number = card_count if settings.cards_numbers else None
            digests[book.weapon_ids[row]] = _hash_value(
                [weapon, list(book.rows.get_custom_values(row).items()), image_digest, card_number]
            )
        return digests

    @cached_property
    def _all_weapons_digest(self) -> str:
        return _hash_value(list(self._weapon_digests.values()))

    @cached_property
    def _shared_digest(self) -> str:
        rule_tables = [
            {key: [column.unit, *map(normalize_paragraphs, column.cells)] for key, column in table.columns.items()}
            for table in self._book.read_result.tables
            if table.kind is not WEAPONS
        ]
        theme = load_theme(self._book.project, self._book.project.settings)
        templates = {path.name: _hash_file(path) for path in self._template_paths}
        fonts = [
            path for path in self._book.project.fonts_directory.rglob("[!.]*") if path.suffix.lower() in FONT_SUFFIXES
        ]
        projects = [self._book.project, *self._book.project.list_libraries()]
        label_paths = [path for project in projects for path in list_label_paths(project.root)]
        asset_digests = sorted(map(_hash_file, [*fonts, *self._iter_design_images(), *label_paths]))
        return _hash_value([__version__, self._book.project.settings, rule_tables, templates, theme, asset_digests])

    @cached_property
    def _book_dependency_digests(self) -> list[str]:
        return self._hash_project_files(iter_book_dependencies(self._book))

    def _hash_project_files(self, paths: Iterable[Path]) -> list[str]:
        return [_hash_file(path) for path in paths if os.path.isfile(path) and self._book.project.contains_path(path)]

    @cached_property
    def _template_paths(self) -> list[Path]:
        return [path for path in self._book.project.templates_directory.glob("[!.~]*.j2") if path.is_file()]

    def _iter_design_images(self) -> Iterator[Path]:
        finder, names = ImageFinder(self._book.project), [self._book.project.settings.logo]
        for template in self._template_paths:
            names += _QUOTED_IMAGE_NAME.findall(template.read_text(encoding="utf-8", errors="replace"))
        for name in filter(None, names):
            with contextlib.suppress(InvalidImageError):
                yield finder.locate(name)


def _hash_file(path: Path) -> str:
    return compute_content_digest(path.read_bytes())


def _hash_image(path: Path) -> str:
    """Return the digest that validation computed. The local import keeps Pillow out of books without images."""
    from madminute.images.preparation import validate_image_file

    try:
        return validate_image_file(path)
    except InvalidImageError as error:
        # The file became invalid after validation.
        return str(error)


def _hash_value(value: object) -> str:
    return compute_content_digest(msgspec.json.encode(value, enc_hook=str, order="deterministic"))
