"""Where the file of an image in Markdown is looked for."""

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from madminute.config.project import Project
from madminute.prose.document import ImageReference


class ImageSearchPaths:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._index_entries = cache(self._index_directories_by_entry)

    def resolve_reference(self, reference: ImageReference, directories: Sequence[Path]) -> tuple[str, list[Path]]:
        """Return the name and the directories to pass to `ImageFinder.locate`, which tries the project root last."""
        name = reference.name
        root = (self._project.find_owner(directories[0]) if directories else self._project).root
        if name.startswith("/") and not Path(name).is_relative_to(root):
            return name.removeprefix("/"), [root]
        if reference.is_embed:
            return name, [*directories, root, *self._index_entries(root).get(name.split("/")[0], ())]
        return name, list(directories)

    def _index_directories_by_entry(self, root: Path) -> dict[str, list[Path]]:
        """Map each file or directory name under `root` to its parents, except hidden ones and the output directory."""
        directories = defaultdict(list)
        for parent, subdirectories, file_names in os.walk(root):
            subdirectories[:] = sorted(
                name
                for name in subdirectories
                if not name.startswith(".") and Path(parent, name) != self._project.output_directory
            )
            for name in (*subdirectories, *file_names):
                directories[name].append(Path(parent))
        return directories
