"""`madminute copy`."""

import click

from madminute.cli.output_report import print_written_paths
from madminute.config.project import open_current_project


@click.group()
def copy() -> None:
    """Copy rule tables, labels, a template or a theme into the project, to change."""


@copy.command()
@click.argument("names", metavar="[TABLE]...", nargs=-1)
def rules(names: tuple[str, ...]) -> None:
    """Copy rule tables to the project's rules directory.

    The tables are reloading, firing, general, recoil, levels, ranges, modifiers, shot, melee, likely and
    calibres. With no TABLE, all but the calibres are copied. Change what you like and delete the other rows, or
    leave them.

    \b
    Example:
      madminute copy rules reloading
    """
    from madminute.scaffold.copy_defaults import copy_rule_tables

    print_written_paths(copy_rule_tables(open_current_project(), names))


@copy.command()
@click.argument("language", required=False)
def labels(language: str | None) -> None:
    """Copy the printed words to the project's labels directory, to reword or translate.

    LANGUAGE is a code such as fr. With none, it is the book's own. Change or fill in the Text column, and delete
    the other rows or leave them.

    \b
    Example:
      madminute copy labels es
    """
    from madminute.scaffold.copy_labels import copy_labels

    print_written_paths(copy_labels(open_current_project(), language))


@copy.command()
@click.argument("name", required=False)
def template(name: str | None) -> None:
    """Copy one template to the project's templates directory.

    With no NAME, list the templates.

    \b
    Example:
      madminute copy template card_front
    """
    from madminute.renderers.jinja.template_files import find_built_in_templates
    from madminute.scaffold.copy_defaults import copy_template

    if name:
        print_written_paths(copy_template(open_current_project(), name))
    else:
        click.echo("\n".join(file_name.partition(".")[0] for file_name in find_built_in_templates()))


@copy.command()
@click.argument("name")
@click.argument("new_name", required=False)
def theme(name: str, new_name: str | None) -> None:
    """Copy a theme to the project's themes directory.

    NAME is default, low-ink, dossier or chrome. To use the copy, name it as the theme in madminute.toml.

    \b
    Example:
      madminute copy theme dossier trenches
    """
    from madminute.scaffold.copy_defaults import copy_theme

    print_written_paths(copy_theme(open_current_project(), name, new_name))
