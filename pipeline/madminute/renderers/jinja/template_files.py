"""Finds the built-in and the custom templates."""

import os
import re
from functools import cache
from pathlib import Path

import madminute_templates
from madminute.config.project import Project, format_path
from madminute.findings import output_codes
from madminute.findings.errors import MadminuteError
from madminute.findings.finding import SourceLocation, create_finding

BUILT_IN_DIRECTORY = Path(madminute_templates.__file__).parent
TEMPLATE_SUFFIX = ".j2"
_PACKAGE_IMPORT = re.compile(r'"@\w+/')


@cache
def find_built_in_templates() -> dict[str, Path]:
    """Return each path by its file name, since users name a template without its directory."""
    paths = [path for path in BUILT_IN_DIRECTORY.glob(f"*/*{TEMPLATE_SUFFIX}") if path.parent.name != "starter"]
    return dict(sorted((path.name, path) for path in paths))


def get_template_language(name: str) -> str:
    return os.path.splitext(name.removesuffix(TEMPLATE_SUFFIX))[1].lstrip(".").lower()


def create_template_error(reason: str, location: SourceLocation) -> MadminuteError:
    return MadminuteError(
        "A template has a mistake.", [create_finding(output_codes.TEMPLATE_ERROR(reason=reason), location)]
    )


def read_custom_templates(project: Project) -> dict[str, str]:
    """Return the text of each `.j2` file in the project's `templates` directory, by file name."""
    sources = {}
    for path in sorted(project.templates_directory.glob(f"*{TEMPLATE_SUFFIX}")):
        if path.name.startswith((".", "~")):
            continue
        if not project.contains_path(path):
            raise create_template_error(
                "The template is a link to a file outside the project.", SourceLocation(format_path(path))
            )
        try:
            sources[path.name] = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise create_template_error("The template is not UTF-8 text.", SourceLocation(format_path(path))) from None
        if get_template_language(path.name) == "typ" and (package := _PACKAGE_IMPORT.search(sources[path.name])):
            location = SourceLocation(format_path(path), line=package.string.count("\n", 0, package.start()) + 1)
            raise create_template_error("Typst packages cannot be used, since they would be downloaded.", location)
    return sources
