"""Copying built-in rule tables, templates and themes into a project."""

from collections.abc import Sequence
from pathlib import Path

from madminute.config.project import Project
from madminute.config.themes import find_theme_file
from madminute.findings.errors import MadminuteError
from madminute.findings.messages import format_suggestion
from madminute.readers.sources import read_sources
from madminute.renderers.jinja.template_files import find_built_in_templates
from madminute.rules.rulebook import list_core_table_files, normalize_row_name
from madminute.scaffold.new_files import UTF8_BOM, create_new_files
from madminute_schemas.rule_tables import CALIBRES


def copy_rule_tables(project: Project, names: Sequence[str]) -> list[Path]:
    """Copy the tables in `names`. If it is empty, copy all but the calibres, which a project usually defines itself."""
    tables = {path.stem: path for path in list_core_table_files()}
    requested_names = [_validate_choice(name.removesuffix(".csv"), list(tables), "rule table") for name in names]
    files = {}
    for name in requested_names or [name for name in tables if name != CALIBRES.name]:
        lines = tables[name].read_text(encoding="utf-8").splitlines(keepends=True)
        if name == CALIBRES.name:
            name_columns = (
                table.columns["name"].cells for table in read_sources(project).tables if table.kind is CALIBRES
            )
            custom_names = {normalize_row_name(CALIBRES, cell) for cells in name_columns for cell in cells}
            lines = [line for line in lines if line.partition(",")[0] not in custom_names]
        files[project.rules_directory / f"{name}.csv"] = (UTF8_BOM + "".join(lines)).encode()
    return create_new_files(files)


def copy_template(project: Project, name: str) -> list[Path]:
    templates = {template.partition(".")[0]: template for template in find_built_in_templates()}
    template = templates[_validate_choice(name.partition(".")[0].replace("-", "_"), list(templates), "template")]
    return create_new_files({project.templates_directory / template: find_built_in_templates()[template].read_bytes()})


def copy_theme(project: Project, name: str, new_name: str | None) -> list[Path]:
    """If `new_name` is None, the copy overrides the built-in theme `name`."""
    path = find_theme_file(project, name)
    return create_new_files({project.themes_directory / f"{Path(new_name or path.name).stem}.toml": path.read_bytes()})


def _validate_choice(name: str, choices: list[str], kind_name: str) -> str:
    if name.lower() not in choices:
        raise MadminuteError(
            f"There is no {kind_name} {name}. {format_suggestion(name, choices)}Choose from: {', '.join(choices)}."
        )
    return name.lower()
