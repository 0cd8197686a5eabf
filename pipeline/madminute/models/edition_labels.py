"""The labels of one edition of a project."""

from functools import lru_cache
from pathlib import Path

from madminute.config.editions import list_label_paths
from madminute.config.labels import Labels, create_labels, load_labels
from madminute.config.languages import ENGLISH
from madminute.config.settings import Settings
from madminute.readers.label_files import read_label_texts


def load_edition_labels(root: Path, settings: Settings) -> Labels:
    """Return the labels for `settings.language`, with the changes of the project at `root`.

    Equal labels are one object, because the record caches and `watch` compare them by identity.
    """
    if settings.language == ENGLISH and not (settings.libraries or list_label_paths(root)):
        return load_labels(settings.units)
    return _create_cached_labels(tuple(read_label_texts(root, settings).items()), settings.language, settings.units)


@lru_cache(maxsize=8)
def _create_cached_labels(texts: tuple[tuple[str, str], ...], language: str, units: str) -> Labels:
    labels = load_labels(units)
    if language == ENGLISH and all(key in labels and labels.format(key) == text for key, text in texts):
        return labels
    return create_labels(dict(texts), language, units)
