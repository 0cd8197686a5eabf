"""Generating weapon ids and file stems from names."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Mapping, Sequence

from anyascii import anyascii

_MAX_SLUG_LENGTH = 80


def generate_weapon_ids(names: Sequence[str]) -> list[str]:
    """Return a slug for each of `names`. Colliding slugs get a digest, so that no id depends on row order."""
    return _deduplicate_slugs(names, [_create_slug(name) for name in names])


def generate_file_stems(names_by_id: Mapping[str, str]) -> dict[str, str]:
    """Return each weapon's file stem by id. Unlike an id, a stem transliterates non-Latin letters."""
    slugs = [_create_slug(_transliterate(name)) for name in names_by_id.values()]
    return dict(zip(names_by_id, _deduplicate_slugs(list(names_by_id.values()), slugs), strict=True))


def generate_former_ids(former_names: Sequence[str], current_ids: Container[str]) -> list[str]:
    """Return the ids for `former_names`. A slug that is in `current_ids` gets a digest, as it did when it collided."""
    ids = []
    for name in former_names:
        slug = _create_slug(name)
        ids.append(slug if slug and slug not in current_ids else _append_name_digest(slug, name))
    return [former_id for former_id in dict.fromkeys(ids) if former_id not in current_ids]


def _deduplicate_slugs(names: Sequence[str], slugs: Sequence[str]) -> list[str]:
    slug_counts = Counter(slugs)
    return [
        slug if slug and slug_counts[slug] == 1 else _append_name_digest(slug, name)
        for name, slug in zip(names, slugs, strict=True)
    ]


def _append_name_digest(slug: str, name: str) -> str:
    return f"{slug or 'weapon'}-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


def _transliterate(name: str) -> str:
    return "".join(anyascii(character) if character.isalpha() else character for character in name)


def _create_slug(name: str) -> str:
    letters = "".join(
        letter for letter in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(letter)
    )
    return re.sub("[^a-z0-9]+", "-", letters).strip("-")[:_MAX_SLUG_LENGTH]
