"""Rejecting a source that belongs to another project, if that project's settings would withhold part of it."""

from functools import cache
from pathlib import Path

from madminute.config.project import Project, find_project_root, format_path, list_source_paths
from madminute.config.settings import SETTINGS_FILE, Settings, read_settings
from madminute.findings.errors import MadminuteError
from madminute.findings.messages import quote_value
from madminute.readers.tables.table import ReadResult
from madminute.validation.private_columns import find_withheld_headers


def raise_if_withheld_by_owner(project: Project, read_result: ReadResult) -> None:
    """Raise `MadminuteError` if `project` would publish content that a source's nearest settings file withholds."""
    find_root, read_owner_settings = cache(find_project_root), cache(_read_root_settings)
    withheld_headers = find_withheld_headers(read_result.tables, project.settings)
    for table in read_result.tables:
        path = read_result.files[table.header_location.file]
        root = find_root(path.resolve().parent)
        if root is None or root == project.root.resolve():
            continue
        settings = read_owner_settings(root)
        reasons = [
            f"withholds the column {quote_value(header)}"
            for header in find_withheld_headers([table], settings)
            if header not in withheld_headers and settings.private_columns
        ]
        reasons += [f"skips {quote_value(name)}" for name in settings.skip if name not in project.settings.skip]
        sources = [*list_source_paths(root, settings), root / "rules"]
        sources += (source for source in project.sources if source.resolve().is_relative_to(root) and source != root)
        if not any(path.resolve().is_relative_to(source.resolve()) for source in sources):
            reasons.append("does not list it under sources")
        if reasons:
            raise MadminuteError(
                f"{format_path(path)} belongs to the project of {format_path(root / SETTINGS_FILE)}, which "
                f"{reasons[0]}, but it would be read with other settings. Name {format_path(root)} as the first path, "
                "list it under libraries, or copy that setting."
            )


def _read_root_settings(root: Path) -> Settings:
    return read_settings(root / SETTINGS_FILE, format_path(root / SETTINGS_FILE))
