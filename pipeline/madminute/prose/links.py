"""Resolving links to weapons, headings and chapter files."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from madminute.config.chapters import strip_language_suffix
from madminute.config.labels import Labels
from madminute.findings import prose_codes
from madminute.findings.messages import format_suggestion, quote_value
from madminute.findings.problem import Problem
from madminute.models.records.weapon import WeaponRecord
from madminute.prose.blocks import Heading
from madminute.prose.document import Document, Link
from madminute_schemas.notation.text import normalize_line

_WEB_ADDRESS = re.compile(r"(?:https?://|mailto:)\S{1,2000}", re.IGNORECASE)
# Each suggestion scans every address, so an unlimited count would take quadratic time.
_MAX_SUGGESTION_COUNT = 1000


class _Target(NamedTuple):
    anchor: str
    name: str


class LinkResolver:
    """Register every chapter file with `add_file` before the first call of `resolve_links`."""

    def __init__(self, weapons: Mapping[str, WeaponRecord], labels: Labels) -> None:
        self._weapons, self._labels = weapons, labels
        # By path and then by slug. The empty slug is the start of the file.
        self._headings: dict[Path, dict[str, _Target]] = {}
        self._file_indexes, self._dead_link_indexes = count(), count()

    def add_file(self, path: Path, headings: Iterable[Heading]) -> None:
        """Set the `id` of each of `headings`. As on GitHub, a repeated slug gets the suffix `-1`, `-2` and so on."""
        file_index = next(self._file_indexes)
        targets = self._headings[path] = {}
        slug_counts: Counter[str] = Counter()
        for heading_index, heading in enumerate(headings):
            slug = _create_slug(heading.text)
            repeat_count = slug_counts[slug]
            slug_counts[slug] += 1
            aliases = ["", f"{slug}-{repeat_count}" if repeat_count else slug, _create_slug(heading.id)]
            heading.id = f"heading:{file_index}:{heading_index}"
            for alias in aliases:
                targets.setdefault(alias, _Target(heading.id, heading.text))

    def resolve_links(self, document: Document, path: Path | None = None) -> None:
        """Complete the spans of each link in `document`, the chapter at `path`, and add a problem for each dead one."""
        before_page, _, after_page = self._labels.format("prose.page_reference", page="\0").partition("\0")
        for link in document.links:
            if _WEB_ADDRESS.fullmatch(link.target):
                _set_link(link, link.target, default_text=link.target)
                continue
            address = unquote(link.target)
            targets = self._find_targets(address, path)
            if len(targets) != 1:
                document.problems.append((self._create_dead_link_problem(address, targets), link.line_index))
                _set_link(link, "", address.lstrip("#"))
                continue
            _set_link(link, f"#{targets[0].anchor}", default_text=targets[0].name)
            if link.spans:
                link.spans[-1].page_reference = (f" {before_page}", after_page)

    def _find_targets(self, address: str, path: Path | None) -> list[_Target]:
        """Return the best matches for `address`. More than one means that it is ambiguous."""
        file_name, _, fragment = address.partition("#")
        if not file_name:
            return self._find_by_name(fragment, path)
        # Obsidian writes `Note#Heading#Subheading`, and `Note#^id` for a paragraph, which has no anchor here.
        slug = "" if fragment.startswith("^") else _create_slug(fragment.rpartition("#")[2])
        if files := self._find_files(file_name, path):
            return [self._headings[file][slug] for file in files if slug in self._headings[file]]
        return [] if fragment else self._find_by_name(file_name, path)

    def _find_by_name(self, name: str, path: Path | None) -> list[_Target]:
        slug = _create_slug(name)
        if not slug:
            return []
        weapon = self._weapons.get(slug)
        if not weapon and path and slug in self._headings[path]:
            return [self._headings[path][slug]]
        if weapon := weapon or self._weapons_by_alias.get(slug):
            return [_Target(weapon.id, normalize_line(weapon.name))]
        return self._headings_by_slug.get(slug, [])

    def _find_files(self, name: str, path: Path | None) -> list[Path]:
        """Match `name` relative to `path`, or else against the end of each file's path, with or without a suffix."""
        if path and (relative_path := Path(os.path.abspath(path.parent / name))) in self._headings:
            return [relative_path]
        parts = tuple(part for part in PurePosixPath(name.casefold()).parts if part not in ("/", ".."))
        return self._files_by_trailing_parts.get(parts, [])

    @cached_property
    def _files_by_trailing_parts(self) -> dict[tuple[str, ...], list[Path]]:
        files = defaultdict(list)
        for path in self._headings:
            original = strip_language_suffix(path, self._labels.language)
            for variant in dict.fromkeys([path, path.with_suffix(""), original, original.with_suffix("")]):
                parts = tuple(part.casefold() for part in variant.parts)
                for start in range(len(parts)):
                    files[parts[start:]].append(path)
        return files

    @cached_property
    def _weapons_by_alias(self) -> dict[str, WeaponRecord]:
        """A current name takes precedence over a former one."""
        weapons = self._weapons.values()
        former = {_create_slug(name): weapon for weapon in weapons for name in (*weapon.formerly, *weapon.former_ids)}
        originals = {_create_slug(weapon.original_name): weapon for weapon in weapons if weapon.original_name}
        return former | originals | {_create_slug(weapon.name): weapon for weapon in weapons}

    @cached_property
    def _headings_by_slug(self) -> dict[str, list[_Target]]:
        headings = defaultdict(list)
        for targets in self._headings.values():
            for slug, target in targets.items():
                headings[slug].append(target)
        return headings

    @cached_property
    def _addresses_by_slug(self) -> dict[str, str]:
        return {slug: f"#{slug}" for slug in (*self._weapons, *self._headings_by_slug) if slug}

    def _create_dead_link_problem(self, address: str, targets: list[_Target]) -> Problem:
        if targets:
            why, suggestion = f"matches {len(targets)} chapters", "Put the file's path before any #. "
        else:
            why, suggestion = "leads nowhere in this book", ""
            if next(self._dead_link_indexes) < _MAX_SUGGESTION_COUNT:
                suggestion = format_suggestion(address.rpartition("#")[2], self._addresses_by_slug)
        return prose_codes.DEAD_LINK(value=quote_value(address), cause=why, suggestion=suggestion)


def _set_link(link: Link, address: str, default_text: str) -> None:
    for span in link.spans:
        span.link = address
    if len(link.spans) == 1 and not link.spans[0].text:
        link.spans[0].text = default_text


def _create_slug(text: str) -> str:
    """Return the id that GitHub gives a heading with `text`."""
    return re.sub(r"[^\w -]", "", text.strip().lower()).replace(" ", "-")
